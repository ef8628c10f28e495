# yaml-language-server: $schema=../../schemas/pack.json
# What a page is about, for a schema that asks for its properties, and the facts about it that no map shows.
format: 2

imports:
  page-parts: [related]
  headline: [headline, article, responses, is_story]
  recipe: [declared_recipe]
  product_subject: [site_chrome]
  product_stock: [buy_box, in_stock_notice, stock_lines]

groups:
  # Only schemas read these fields.
  schema: {when: 'false'}

let:
  is_product: $type == 'product_detail'
  is_list: "['listing', 'search_results'] == $type"
  own_title: $product_title.when($is_product) ?? $headline ?? $heading
  # A job, a film or a course is the subject if it has the page's name. A site and its owner never are.
  named_data: >-
    [jsonld('*'), microdata('*')].when(not $is_list).where(it.get('name', 'title', 'headline').like($own_title) > 0.85)
    .where(not it.get('@type').matches('^(WebSite|Organization|Brand|ListItem|BreadcrumbList|ImageObject|Offer|Review|Thing)$'))
  # Each variant may be declared as a product of the same name, with a colour and a code of its own.
  has_siblings: >-
    $is_product and ($whole_product.get('color').text().lower().unique().count() > 1
    or $whole_product.where(not it.get('hasVariant')).get('sku').text().unique().count() > 1)
  own_data: >-
    if $has_siblings then [$variant, $whole_product.where(it.get('hasVariant'))]
    else [$declared_recipe, [$variant, $whole_product].when($is_product), $article.when(not $is_product), $named_data]
  description_heads: >-
    blocks().says('description_heading').where(it.measure('chars') < 32).outside($off_subject).outside('a, button, li, [role=tab]')
  headed_description: >-
    $description_heads.is('h2, h3, h4, h5').first().section().blocks().skip(1).outside($off_subject)
    .until(css('h2, h3, h4, table, form')).take(40)
  options: field('product.options').when($is_product)

  card_lines: $listed_cards.when($is_list).blocks().visible().where(it.measure('chars') < 60)
  stocked_lines: $card_lines.says('in_stock').where(not it.says('out_of_stock', 'stock_aside'))
  stocked_links: $stocked_lines.closest($listed_cards).css('a[href]').link()
  cart_links: >-
    $listed_cards.when($is_list).where(it.controls().visible().except('[disabled], .disabled').says('add_to_cart')
    and not it.blocks().visible().says('out_of_stock', 'preorder')).css('a[href]').link()
  counted_lines: $card_lines.says('in_stock', 'stock_left').matches('[0-9]').take(500)
  card_stock:
    with: field('list.items').when($is_list)
    fields:
      availability: >-
        if it.entry('available') == 'false' then 'out_of_stock'
        else if it.entry('url') == [$stocked_links, $cart_links] then 'in_stock'
      stock_remark: $counted_lines.where(it.closest($listed_cards).css('a[href]').link() == outer.entry('url')).text()
      currency: field('list.currency').when(it.entry('price'))

set:
  subject: $own_data.take(6)
  subject_kinds:
    - "['page', 'details']"
    - "['product', 'book', 'item'].when($is_product)"
    - "'recipe'.when($declared_recipe or field('recipe.ingredients'))"
    - "['article', 'item'].when($is_story or $type == 'documentation')"
    - "'video'.when($type == 'video')"
    - $subject.get('@type').text()
  off_subject: >-
    [if $is_product then $off_product else [$site_chrome, $sidebar.outside('main, article'), $related, $responses],
     $listed_cards.when($is_list)]

fields:
  schema.url: {from: {address: url('href')}}
  schema.canonical_url: {from: {link: "css('link[rel=canonical]').link()"}}
  schema.links: {many: true, from: {shown: "css('a[href]').visible().link().matches('^http').unique()"}}
  schema.page_title: {from: {title: title()}}
  schema.page_heading: {from: {heading: $heading}}
  schema.page_language: {from: {locale: $locale}}
  schema.own_name:
    from:
      data: $subject.when(not $is_product).get('title').where(it.like($own_title) > 0.85)
  schema.shown_description:
    many: true
    from:
      under-its-heading: $headed_description.when(not $subject.get('description').text())
  schema.trail_category:
    from:
      # The first step is the home page, and the last may be the page itself.
      breadcrumbs: >-
        field('trail.breadcrumbs').when($is_product and not $subject.get('category')).skip(1).entry('name')
        .where(it.like($own_title) < 0.6 and not $own_title.mentions(it).where(it.length() < outer.length() * 2))
        .where(not it.like(field('product.brand')) > 0.9).last()
      heading: $heading.when($type == 'listing' and $priced_cards)
  schema.stock_wording:
    from:
      in-stock: $in_stock_notice.when($is_product and field('product.availability') == 'in_stock')
      sold-out: $sold_out_notice.when($is_product and field('product.availability') == 'out_of_stock')
  schema.stock_remark:
    from:
      shown: >-
        $stock_lines.when($is_product and field('product.availability') == 'in_stock').says('in_stock', 'stock_left')
        .where(it.measure('chars') < 48).matches('[0-9]')
  schema.net_price: {from: {said-so: "field('product.price').when($is_product and field('product.price_before_tax'))"}}
  schema.gross_price:
    from:
      said-so: field('product.price').when($is_product and $buy_box.says('after_tax') and not field('product.price_before_tax'))
  schema.on_sale:
    from:
      former-price: true.when($is_product and field('product.original_price'))
  schema.colours:
    many: true
    from:
      options: $options.where(it.entry('name').says('colour')).entry('value').unique()
  schema.chosen_colour:
    from:
      option: $options.where(it.entry('name').says('colour') and it.entry('selected') == 'true').entry('value')
  schema.sizes:
    many: true
    from:
      options: $options.where(it.entry('name').says('size')).entry('value').unique()
  schema.items:
    many: true
    from:
      cards-and-data: $card_stock

tests:
  - name: a-product-and-its-neighbour
    html: >-
      <script type=application/ld+json>[{"@type": "Product", "name": "Pine shelf"}, {"@type": "Product", "name": "Oak stool"}]</script>
      <h1>Oak stool</h1><p>€60.00</p><p>Only 3 left in stock</p><button>Add to cart</button><h2>Description</h2><p>Three legs.</p>
      <section><h2>You may also like</h2><a href=/p/9>Pine shelf</a></section>
    expect:
      $subject.get('name').unique(): Oak stool
      field('schema.stock_remark'): Only 3 left in stock
      field('schema.shown_description'): Three legs.
      $off_subject.css('a'): Pine shelf
  - name: variants-of-one-name
    html: >-
      <script type=application/ld+json>[{"@type": "Product", "name": "Oak stool", "color": "Red", "sku": "OS-1"},
      {"@type": "Product", "name": "Oak stool", "color": "Blue", "sku": "OS-2"}]</script>
      <h1>Oak stool</h1><p>€60.00</p><button>Add to cart</button>
    expect: {type: product_detail, $subject: null}
