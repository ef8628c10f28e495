# yaml-language-server: $schema=../../schemas/pack.json
# A recipe, on a page of any type: from its embedded data, or else as the page shows it.
format: 2

imports:
  page-parts: [parts, related]
  headline: [headline]
  recipe-shown: [shown_ingredients, shown_steps, is_shown, measured_share]
exports: [declared_recipe]

words:
  hint_total_time: [total time, totaltime, time total, recipe duration]

groups:
  recipe:
    when: $is_recipe
    key: recipe
    heading: Recipe
    lines:
      name: 'Name: {name}'
      time: 'Total time: {total_minutes} min'
    rows:
      ingredients: {title: 'Ingredients:', line: '- {.}', whole: true}
      steps: {title: 'Steps:', line: '{.}', numbered: true, whole: true}

# Its ingredients and the cards of other recipes make a recipe look like a list.
types:
  listing:
    signals:
      one-recipe: -5 if $filled.where(it.get('recipeIngredient') and it.get('recipeInstructions')).get('name').text().unique().count() == 1

let:
  all_declared: "[jsonld('Recipe'), microdata('Recipe'), rdfa('Recipe')]"
  filled: $all_declared.where(it.get('recipeIngredient', 'ingredients', 'recipeInstructions'))
  # Cards that link to recipes declare them too, and a collection declares many. The page's own has the page's name.
  candidates: $filled ?? $all_declared
  titled: $candidates.where(it.get('name').like([$headline, title()]) > 0.8 or [$headline, title()].mentions(it.get('name')))
  declared: if $candidates.get('name').text().unique().count() < 3 then [$titled, $candidates].first() else $titled.first()
  # The same recipe may be declared twice, each time in part.
  twins: "[$declared, $all_declared.where(it.get('name').text() == $declared.get('name').text())]"
  declared_recipe: $twins.when($is_recipe)

  declared_ingredients: >-
    $twins.where(it.get('recipeIngredient', 'ingredients')).first().each(it.get('recipeIngredient') ?? it.get('ingredients'))
    .each(it.get('text') ?? it.get('name') ?? it)
  all_ingredients: if $declared_ingredients.count() == 1 then $declared_ingredients.lines() else $declared_ingredients.text()
  # A page with a layout for each screen may declare the whole list twice.
  ingredient_lines: if $all_ingredients.count() == $all_ingredients.unique().count() * 2 then $all_ingredients.unique() else $all_ingredients
  lacks_amounts: $ingredient_lines and not $ingredient_lines.matches('^[0-9¼-¾⅐-⅞]|[0-9] ?[^0-9 ]{0,4}$') and $measured_share > 0.5
  lacks_a_part: >-
    $ingredient_lines and $shown_ingredients.count() > $ingredient_lines.count() + 2 and $shown_ingredients.count() < $ingredient_lines.count() * 2
    and $measured_share > 0.7 and $ingredient_lines.all($shown_ingredients.mentions(it))

  instructions: $twins.where(it.get('recipeInstructions')).first().get('recipeInstructions')
  sections: $instructions.where(it.get('name') and it.get('itemListElement')).when($instructions.count() > 1)
  step_data: $instructions.each(it.get('itemListElement') ?? it).each(it.get('itemListElement') ?? it.get('item') ?? it)
  # A step's name is mostly its number, or its start over again.
  worded_steps:
    each: $step_data
    fields:
      section: $sections.where(it.get('itemListElement').first().get('text').text() == outer.get('text').text()).get('name').text()
      name: it.get('name').where(not it.says('step') and it.matches('\pL') and outer.get('text').overlap(it) < 0.9).text()
      text: it.get('text').text() ?? it.get('description').text() ?? it.get('name').text() ?? it.text()
  declared_steps: >-
    if $step_data.count() == 1 then $step_data.each(it.get('text') ?? it.get('description') ?? it).lines()
    else $worded_steps.each([[it.entry('section'), it.entry('name')].replace('[ :.]+$', ''), it.entry('text')].join(': '))
  # Microdata gives an element's text on one line.
  marked_steps: css('[itemprop=recipeInstructions]').when(not jsonld('Recipe') and $declared).where(not it.holding('[itemscope]')).outermost()

  is_recipe: ($declared and ($ingredient_lines or $declared_steps or $shown_ingredients)) or ($is_shown and not $filled)

  time_lines: blocks().where(it.measure('chars') < 160).outside($chrome).outside($related)
  written_times:
    each: "['totalTime', 'prepTime', 'cookTime']"
    fields:
      key: it
      # Templates leave out a part of the form, or keep a letter without its number.
      written: >-
        $twins.at(it).each(it.get('maxValue') ?? it).replace('^P?TH?|^P([0-9]+M)$', 'PT$1').replace('MS$|(H[0-9]+)$', '${1}M').matches('[1-9]')
  times:
    with: $written_times
    fields:
      # `1:30` is an hour and a half here, and a bare number is minutes.
      minutes: >-
        it.entry('written').each(if it.matches('^[0-9]+$') then it.number() else if it.matches('^[0-9]+:[0-9]+$') then it.duration() else it.duration() / 60)
        .where(it >= 5 or it >= 1 and it == it.round(0)).round(0)
  shown_total: >-
    $time_lines.says('total_time')
    .each(it.past('total_time').matches('^[^0-9]{0,9}[0-9]').clip(30).duration() ?? it.where(not it.past('total_time').matches('\pL')).next().clip(25).duration())
  shown_parts:
    - $time_lines.says('prep_time').each(it.past('prep_time').clip(25).duration() ?? it.where(it.length() < 25).next().clip(25).duration()).first()
    - $time_lines.says('cook_time').each(it.past('cook_time').clip(25).duration() ?? it.where(it.length() < 25).next().clip(25).duration()).first()

fields:
  recipe.name:
    from:
      data: $declared.get('name')
      card: css('.hrecipe .fn, .h-recipe .p-name').readable()
      heading: $headline ?? $heading
      open-graph: meta('og:title')
  recipe.ingredients:
    many: true
    from:
      fuller: $shown_ingredients.when($lacks_amounts or $lacks_a_part)
      data: $ingredient_lines.replace('[(][(](.*)[)][)]', '($1)')
      shown: $shown_ingredients
  recipe.steps:
    many: true
    from:
      marked: $marked_steps.readable().lines().where(not it.says('method') or it.length() > 30).replace('^[0-9]{1,2}[.)] ', '').matches('\pL').unique()
      data: $declared_steps.replace('^[0-9]{1,2}[.)] ', '').matches('\pL')
      shown: $shown_steps.replace('^[0-9]{1,2}[.)] ', '')
  recipe.total_minutes:
    from:
      data: $times.where(it.entry('key') == 'totalTime').entry('minutes').number()
      # A total below the sum of its parts is another recipe's.
      shown: ($shown_total / 60).where(it >= 1 and it >= $times.entry('minutes').number().sum())
      parts: $times.entry('minutes').number().sum().where(it > 0)
      hinted: ($parts.hinted('hint_total_time').outside($related).where(it.measure('chars') < 60).first().duration() / 60).where(it >= 1)
      shown-parts: ($shown_parts.sum() / 60).when($shown_parts.count() == 2)

tests:
  - name: linked-data-in-sections
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <script type=application/ld+json>{"@type": "Recipe", "name": "Oat scones", "totalTime": "PT1H5M",
      "recipeIngredient": ["200 g flour", "50 g butter ((cold))", "Milk"], "recipeInstructions": [
      {"@type": "HowToSection", "name": "Dough", "itemListElement": [{"name": "Step 1", "text": "Rub the butter into the flour with cold fingers until it looks like coarse sand, lifting it as you go to let in air. Stir in the
      oats, make a well in the middle, and pour in nearly all of the milk. Bring it together with a knife, and add the rest only if dry
      crumbs remain. Do not knead it, or the scones will be tough."}]},
      {"@type": "HowToSection", "name": "Baking", "itemListElement": [{"text": "Cut rounds."}, {"name": "Bake", "text": "Bake until golden."}]}]}
      </script><h1>Oat scones</h1>
    expect:
      recipe: {name: Oat scones, total_minutes: 65, ingredients: [200 g flour, 50 g butter (cold), Milk]}
      field('recipe.steps').clip(24): ['Dough: Rub the butter…', 'Baking: Cut rounds.', Bake until golden.]
  - name: steps-in-one-text
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <script type=application/ld+json>{"@type": "Recipe", "name": "Oat scones", "prepTime": "PT10M", "cookTime": "0:15", "totalTime": "PT0M",
      "recipeIngredient": "200 g flour\n1 egg", "recipeInstructions": "<p>1. Mix it all.</p><p>2. Bake.</p>"}</script><h1>Oat scones</h1>
    expect: {recipe: {total_minutes: 25, ingredients: [200 g flour, 1 egg], steps: [Mix it all., Bake.]}}
  - name: microdata-without-amounts
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <html lang=de><div itemscope itemtype=https://schema.org/Recipe><h1 itemprop=name>Haferbrei</h1><p>Gesamtzeit: 1 Std. 5 Min.</p>
      <h2>Zutaten</h2><ul><li>50 g <span itemprop=recipeIngredient>Haferflocken</span><li>200 ml <span itemprop=recipeIngredient>Milch</span></ul>
      <ol itemprop=recipeInstructions><li>Aufkochen.<li>Quellen lassen.</ol></div>
    expect: {recipe: {name: Haferbrei, total_minutes: 65, ingredients: [50 g Haferflocken, 200 ml Milch], steps: [Aufkochen., Quellen lassen.]}}
  - name: own-recipe-among-others
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <script type=application/ld+json>[{"@type": "Recipe", "name": "Lemon curd", "recipeIngredient": ["2 lemons"]},
      {"@type": "Recipe", "name": "Oat scones", "recipeIngredient": ["200 g flour"]}]</script><h1>Oat scones</h1>
    expect: {recipe: {name: Oat scones, ingredients: [200 g flour], steps: null, total_minutes: null}}
  - name: links-to-recipes
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <script type=application/ld+json>{"@type": "ItemList", "itemListElement": [{"item": {"@type": "Recipe", "name": "Oat scones", "totalTime": "PT25M"}},
      {"item": {"@type": "Recipe", "name": "Lemon curd"}}]}</script><h1>Teatime</h1><a href=/r/1>Oat scones</a> <a href=/r/2>Lemon curd</a>
    expect: {recipe: null}
  - name: broken-times
    url: https://crumb.example/recipes/oat-scones
    html: >-
      <script type=application/ld+json>{"@type": "Recipe", "name": "Oat scones", "recipeIngredient": ["200 g flour"],
      "totalTime": "PTM", "prepTime": "P20M", "cookTime": "PT1H10"}</script><h1>Oat scones</h1>
    expect: {recipe: {total_minutes: 90}}
