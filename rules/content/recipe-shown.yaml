# yaml-language-server: $schema=../../schemas/pack.json
# A recipe as the page shows it: a list with amounts, and steps. Headings, class names or shape tell which is which.
format: 2

imports:
  page-parts: [parts, related]
exports: [shown_ingredients, shown_steps, is_shown, measured_share]

words:
  hint_ingredients: [ingredien*, ingred]
  hint_method: [instruction*, direction*, method, steps, preparation, procedure]
  hint_remarks: [comment, comments, review, reviews]

let:
  elsewhere: "[$chrome, $related, css('footer'), $parts.hinted('hint_remarks').where(not it.holding($heading))].where(not it.holding($heading))"
  labels: blocks().where(it.measure('chars') < 70 and it.measure('link_share') < 0.9)
  ingredient_labels: $labels.says('ingredients').outside($elsewhere).take(12)
  # `Preparation: 20 min` is a time.
  method_labels: >-
    $labels.says('method').except('h1').where(not it.duration() and not it.matches('[.!]$')).outside($elsewhere).take(12)
  step_labels: >-
    $labels.says('step').matches('^[^0-9 ]+ ?[0-9]+(?: ?[^0-9 ]+ ?[0-9]+)?[.:]?$').outside($elsewhere)
  asides: $labels.says('recipe_aside').where(it.measure('chars') < 40 and not it.matches('[.!]$')).outside('ol')
  # `Tip: …` may stand between two steps.
  notes: blocks().where(it.measure('chars') < 600).says('recipe_aside').matches('^[^ ]+ ?[^ ]* ?[:：]').outside('li').take(30)
  ends: >-
    [$asides, $elsewhere, $notes.where(not $step_labels.after(it) and not blocks().after(it).first().matches('^[0-9]'))]
  stops: [$ingredient_labels, $method_labels, $step_labels.first(), $ends]
  headings: css('h1, h2, h3, h4, h5, h6, th, dt')

  # Lines that start with an amount, or end in one. A step's number is none.
  yields: $labels.says('servings').where(it.measure('chars') < 40)
  led_by_amount: >-
    blocks().where(it.measure('chars') < 1500).matches('[0-9¼-¾⅐-⅞]').except($yields)
    .where(it.lines().take(3).clip(251).matches('^[ ▢□☐•*~–-]*(?:[0-9]+(?:[^0-9.):]|[.][0-9]|$)|[¼-¾⅐-⅞])').where(it.length() < 200))
  ending_in_amount: >-
    blocks().where(it.measure('chars') < 80).when($type != 'product_detail').except($yields).matches('[^0-9][0-9]+(?:[.,/][0-9]+)? ?[^0-9 ,.:)%]{0,4}[.]?$')
  foods: >-
    $led_by_amount.where(it.says('kitchen') or it.matches('[0-9] ?(?:k?g|[mcd]l)\b'))
  measured: [$led_by_amount, $ending_in_amount.except($led_by_amount)]

  # An essay on the ingredients, or a table of contents, has the same label and no amounts under it.
  ingredient_label: >-
    $ingredient_labels.where(blocks().after(it).until($stops).take(15).is($measured).lines().count() > 1)
    .sort_by(0 - [blocks().after(it).until($stops).take(15).is($measured).lines().count(), 3].min()).first()
  # Further labels head the parts of one list, but the same label again heads a copy.
  ingredient_stops: "[$stops.except($ingredient_labels), $ingredient_labels.where(it.text() == $ingredient_label.text())]"
  after_ingredient_label: blocks().after($ingredient_label).until($ingredient_stops).take(120)
  ingredient_box: $ingredient_label.ancestors().holding($after_ingredient_label.is($measured).take(2).last()).first()
  # Without a label, the lists that their class names or their amounts give away.
  amount_lists: >-
    $led_by_amount.outside($elsewhere).closest('ul, table').outside('ol')
    .where(it.blocks().count() > 2 and it.blocks().is($measured).count() * 2 >= it.blocks().count() and it.holding($foods))
  hinted_list: $parts.hinted('hint_ingredients').outside($elsewhere).where(it.blocks().is($measured).count() > 1).first()
  near_lists: $amount_lists.where(it.gap($amount_lists.first()) < 400)
  unlabelled_run: blocks().where(not it.before($near_lists) and not it.after($near_lists.last())).when($near_lists).until($method_labels)
  # A long paragraph is no ingredient.
  essays: $after_ingredient_label.matches('[.!。]$').where(it.measure('chars') > 250).outside('li').except($measured)
  ingredient_run: >-
    $after_ingredient_label.within($ingredient_box).until($essays)
    ?? $hinted_list.blocks().until($asides) ?? $unlabelled_run
  last_amount: $ingredient_run.is($measured).last()
  # An amount that is a block of its own shares a row with its ingredient.
  bare_amounts: $ingredient_run.is($measured).where(it.measure('chars') < 12 and not it.matches('[^0-9 ]{5}')).outside('li, tr')
  rows: $bare_amounts.parent().where(it.measure('chars') < 150 and it.blocks().count() < 5)
  # A list without amounts belongs to it only before the last that has some.
  listed_blocks: $ingredient_run.where(it.before($last_amount) or it.within([$last_amount.closest('ul, ol, table'), $rows]))
  listed_ingredients: >-
    $listed_blocks.except([$headings, $yields]).closest([css('li, tr'), $rows]).except($ingredient_label.ancestors()).innermost()
    .where((not it.holding('th') or it.holding('td')) and it.css('button').count() < 2)
  loose_ingredients: $ingredient_run.until($headings.after($last_amount)).except([$headings, $yields]).where(it.measure('chars') < 1500).lines()
  shown_ingredients: >-
    (if $ingredient_run.is($measured).within($listed_ingredients).count() * 2 > $ingredient_run.is($measured).count()
    then $listed_ingredients.text() else $loose_ingredients).where(not it.matches('[:：]$')).replace('^[▢□☐•*–-]+ *', '').matches('\pL')
  food_share: $shown_ingredients.where(it.says('kitchen') or it.matches('[0-9] ?(?:k?g|[mcd]l)\b')).count() / $shown_ingredients.count()
  measured_share: $shown_ingredients.matches('[0-9¼-¾⅐-⅞]').count() / $shown_ingredients.count()

  sentences: >-
    blocks().where((it.measure('chars') > 25 or it.matches('\pL[.!。]$') or it.within('ol')) and it.measure('link_share') < 0.6)
    .except($headings).outside('figcaption, button')
  # The label nearest to the ingredients, of those that have steps under them.
  method_label: >-
    $method_labels.where(blocks().after(it).until([$ingredient_labels, $ends]).take(6).is($sentences).except($led_by_amount.within($ingredient_run)))
    .sort_by(it.gap($last_amount ?? $heading) + (if it.before($last_amount) then 300 else 0)).first()
  hinted_method: $parts.hinted('hint_method').outside($elsewhere).where(it.blocks().is($sentences) and not it.holding($ingredient_run)).first()
  numbered_list: css('ol').readable().after($last_amount).outside($elsewhere).where(it.blocks().is($sentences) and it.gap($last_amount) < 600).first()
  method_start: $method_label ?? $step_labels.first()
  after_method_start: >-
    blocks().after($method_start).until([$ingredient_labels, $ends, $method_labels.where(it.text() == $method_start.text())]).take(200)
  # With a label for each step, the box must hold the second as well.
  method_box: $method_start.ancestors().holding($after_method_start.is($step_labels).first() ?? $after_method_start.is($sentences).first()).first()
  # A heading over more steps starts a part of the method.
  next_section: >-
    $after_method_start.is($headings).except([$step_labels, $method_labels]).outside('li')
    .where(it.tag().number() <= ($method_start.tag().number() ?? 6) and not blocks().after(it).first().is($sentences).within('li'))
  method_run: >-
    $after_method_start.within($method_box).until($next_section.after($after_method_start.is($sentences).first()))
    ?? $hinted_method.blocks().until($asides) ?? $numbered_list.blocks()
  step_blocks: $method_run.is($sentences).except([$step_labels, $method_labels, $notes, $yields])
  step_items: $step_blocks.closest('li').except($method_start.ancestors()).outermost()
  shown_steps: >-
    if $step_blocks.within($step_items).measure('chars').sum() * 2 > $step_blocks.measure('chars').sum()
    then $step_items.each(it.blocks().is($step_blocks).join(' ') ?? it.text()) else $step_blocks.lines()
  # A collection has a list and steps for each of its dishes.
  is_collection: $ingredient_labels.count() > 2 and $method_labels.count() > 2 and $method_labels.text().unique().count() < $method_labels.count() - 1
  is_food: $measured_share >= 0.3 and $food_share >= (if $ingredient_label then 0.2 else 0.4)
  is_shown: >-
    ($ingredient_labels or $method_labels or $step_labels or $parts.hinted('hint_ingredients')) and $shown_ingredients.count() > 1
    and $is_food and not $is_collection and ($shown_steps or $shown_ingredients.count() > 4 and $food_share > 0.6 and ['article', 'news'] == $type)

tests:
  - name: headed-lists
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <h1>Oat scones</h1><p>Prep time: 10 min | Cook time: 15 min</p><h2>Ingredients</h2><p>Good oats matter most.</p>
      <h2>Ingredients</h2><p>Serves 4</p><ul><li>200 g flour<li>Salt</ul><h3>For the top</h3><ul><li>1 egg<li>Oats</ul>
      <h2>Method</h2><ol><li>Rub it all together.<li>Bake until golden.</ol><h2>Notes</h2><ul><li>They freeze well, for a month or so.</ul>
    expect:
      recipe:
        name: Oat scones
        ingredients: [200 g flour, Salt, 1 egg, Oats]
        steps: [Rub it all together., Bake until golden.]
        total_minutes: 25
  - name: lines-and-numbered-steps
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <html lang=fr><h1>Crêpes</h1><p><b>Ingrédients :</b></p><p>250 g de farine<br>3 œufs<br>Une pincée de sel</p>
      <h3>Étape 1</h3><p>Mélangez le tout.</p><p>Astuce : laissez reposer la pâte.</p><h3>Étape 2</h3><p>Faites cuire à feu vif.</p>
      <h2>Vos avis</h2><p>Très bonnes, merci pour la recette.</p>
    expect:
      recipe: {ingredients: [250 g de farine, 3 œufs, Une pincée de sel], steps: [Mélangez le tout., Faites cuire à feu vif.]}
  - name: table-with-amounts-last
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <html lang=ja><h1>だし巻き卵</h1><h2>材料（2人分）</h2><table><tr><td>卵<td>3個<tr><td>砂糖<td>10g<tr><td>塩<td>少々</table>
      <h2>作り方</h2><ol><li>卵を溶く。<li>巻きながら焼く。</ol>
    expect: {recipe: {name: だし巻き卵, ingredients: [卵 3個, 砂糖 10g, 塩 少々], steps: [卵を溶く。, 巻きながら焼く。]}}
  - name: card-without-labels
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <h1>Oat scones</h1><div class=card-ingredients><div><div>200 g</div><div>flour</div></div><div><div>1</div><div>egg</div></div></div>
      <div class=card-instructions><p>Rub it all together.</p><p>Bake until golden.</p></div>
    expect: {recipe: {ingredients: [200 g flour, 1 egg], steps: [Rub it all together., Bake until golden.]}}
  - name: shelf-to-build
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <h1>A shelf in an hour</h1><h2>What you need</h2><ul><li>2 brackets<li>6 screws<li>1 board</ul>
      <h2>Instructions</h2><ol><li>Mark the wall.<li>Fix the brackets.</ol>
    expect: {recipe: null}
  - name: label-of-a-product
    url: https://kiln.example/p/soap
    html: >-
      <meta property=og:type content=product><h1>Oat soap</h1><p>£4.00</p><button>Add to basket</button>
      <h2>Ingredients</h2><ul><li>Oat milk 20 g<li>Sea salt 2 g</ul><h2>Directions</h2><p>Lather with warm water and rinse.</p>
    expect: {recipe: null}
