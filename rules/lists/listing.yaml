# yaml-language-server: $schema=../../schemas/pack.json
# The items of a listing or of search results, from its cards (cards.yaml) and its embedded data.
# The controls that narrow, sort and extend them are in listing_controls.yaml.
format: 2

imports:
  page-parts: [parts, footer, dialogs]
  embedded-data: [script_state]
  shown_amounts: [bare_amounts, shown_amounts, side_amounts, undercut_amounts, old_amounts]
  cards: [item_links, pictures, priced_cores]
exports: [named_tiles, filter_panels, best_names, has_target, listed_items]

words:
  hint_item_name: [title, name, headline, heading, productname, description]
  hint_item_extra:
    [brand, vendor, badge, label, tag, tags, category, subtitle, rating, review, reviews, color, colour, swatch, promo,
     seller, shop, store, author, date, meta]
  hint_filter: [filter, filters, facet, facets, refinement, refinements, refine, layered]

groups:
  list:
    types: [listing, search_results]
    heading: Items
    lines:
      query: 'Query: {query}'
      total_results: 'Results: {total_results}'
      currency: 'Prices in {currency}'
      sort: 'Sort: {sort.ref}< = {sort.value}>'
      filters: 'Filters: {filters.name}'
      load_more: 'Load more: {load_more}'
    rows:
      items:
        line: '<{ref} link: >{name}< — {price}>< (was {original_price})>< (sold out){!available}>< (ad){sponsored}>'
        amount: price
        keep: wanted

let:
  # Tiles without names are a sign that the markup has changed, and leave the list to the generic rules.
  named_tiles: $tiles.holding($tile_names).readable() ?? $tiles.holding($tile_names)
  filter_panels: >-
    $parts.hinted('hint_filter').where(not it.holding($cards)).outside([$cards, $footer, $parts.hinted('hint_consent')])
    .outermost()
  small_sliders: $parts.hinted('hint_slider').holding($cards).where(it.measure('page_share') < 0.3).outside($cards)
  main_cards: $cards.outside([$suggestions, $sidebar, $dialogs, $small_sliders])
  # A list without headings or pictures: many long links in a row.
  linked_rows: >-
    $item_links.visible().outside([$chrome, $sidebar, $suggestions])
    .where(it.measure('chars') > 24 and it.measure('chars') < 250).alike(8).widen().where(it.measure('chars') < 1000)
  # Cards that a script opens have no address.
  unlinked_cards: >-
    $shown_amounts.outside([$chrome, $sidebar, $suggestions, $dialogs])
    .closest($pictures.ancestors().where(it.measure('chars') < 600)).innermost().alike(4).widen()
    .where(it.measure('chars') < 1000)
  # One or two results are too few to be told by their likeness.
  lone_cards: $priced_cores.outside([$suggestions, $sidebar, $dialogs]).where(it.amounts().length() < 30)
  likeliest_cards: >-
    (if $main_cards.count() > 2 then $main_cards) ?? $cards.outside($suggestions) ?? $unlinked_cards ?? $lone_cards
    ?? $linked_rows ?? $cards
  # What follows "nothing found" is not what was found.
  found_cards: >-
    $likeliest_cards.where(not it.after($nothing_found))
    .unique_by([it.controls().is($item_links).first().link(), it.text(), it.css('img').first().image()].join(' '))
  # A notice that is no heading, and has none between it and the cards, is a template that a style sheet hides.
  nothing_found: >-
    blocks().visible().outside([$chrome, $sidebar, $dialogs, $filter_panels, $cards]).take(30)
    .where(it.measure('chars') < 200).says('no_results').first()
    .where(it.is($heading) or css('h2, h3, h4').visible().outside($cards).after(it).before($cards))

  # A headline may mention an amount and still be a name.
  price_tags: >-
    $shown_amounts.within($listed_cards)
    .where(it.measure('chars') < 50 and not (it.is('h2, h3, h4, h5, a') and it.measure('chars') > 24))
  # What most cards say is no card's name.
  boilerplate: >-
    $listed_cards.take(2).blocks().text().unique().when($listed_cards.count() > 3)
    .where($listed_cards.take(12).mentions(it).count() > $listed_cards.take(12).count() * 0.7)
  best_names: ($tile_names.within($named_tiles) ?? $card_names).unique_by(it.closest($listed_cards))
  best_prices: >-
    [$tile_prices.within($named_tiles).where(it.money() > 0), $card_prices].unique_by(it.closest($listed_cards))
  best_links: >-
    $listed_cards.each(
      (it.css('*').is($name_links) ?? it.controls().is($item_links) ?? it.closest($item_links)).first())
  name_links: $best_names.each(it.closest($item_links) ?? it.controls().is($item_links))

  scripted_items: >-
    $script_state.objects('price', 'salePrice', 'currentPrice').take(2000)
    .where(it.get('name', 'title', 'productName') and it.get('url', 'link', 'href', 'slug', 'handle'))
    .unique_by(it.get('url', 'link', 'href', 'slug', 'handle')).take(500)
  declared_items: >-
    $listed_data ?? jsonld('Product').when(jsonld('Product').count() > 2)
    ?? if not $listed_cards and $scripted_items.count() > 3 then $scripted_items
  uncarded_items: >-
    $declared_items.where(not it.get('name') == $best_names.text()
    and not it.get('url', 'offers.url').link().replace('[?#].*', '') == $best_links.link().replace('[?#].*', ''))
  # Cards that match nothing in a much longer embedded list are something else.
  cards_are_listed: >-
    $uncarded_items.count() < $declared_items.count() or $listed_cards.count() * 2 > $declared_items.count()
  links_to_data: $item_links.where(it.link() == $uncarded_items.get('url').link()).unique_by(it.link()).take(60)
  has_target: $target_product or $target_brand or $target_max_price.count()
  sold_out_cards: >-
    $listed_cards.where(it.blocks().visible().where(it.measure('chars') < 40).says('out_of_stock')
    and not it.controls().visible().says('add_to_cart'))
  wanted_cards: >-
    if $has_target then $listed_cards.where($target_product.all(outer.mentions(it)) and $target_brand.all(outer.mentions(it))
    and $target_max_price.all(outer.css('*').is($best_prices).money().min() <= it))
  card_items:
    each: if $cards_are_listed then $listed_cards.where(it.holding($best_names) or it.css('img').attr('alt'))
    fields:
      name: ([it.blocks(), it.css('*'), it].is($best_names).text() ?? it.css('img').attr('alt')).clip(200)
      price: it.css('*').is($best_prices).each(it.money().min().when(it.says('old_price')) ?? it.money())
      original_price: it.amounts().is($old_amounts).money().where(it > outer.css('*').is($best_prices).money().min())
      available: if it.is($sold_out_cards) then false
      sponsored: if it.blocks().visible().says('sponsored') then true
      url: (it.controls().is($best_links) ?? it.closest($item_links)).link()
      image: it.css('img').image()
      ref: (it.controls().is($best_links) ?? it.closest($item_links) ?? it.controls().visible()).ref()
      wanted: if it.is($wanted_cards) then true
  data_adds_items: $uncarded_items.count() < $declared_items.count() or not $listed_cards or not $cards_are_listed
  data_items:
    each: $uncarded_items.when($data_adds_items)
    fields:
      name: it.get('name', 'title', 'productName')
      # A whole number with no currency beside it may be in cents.
      price: >-
        [it.get('offers.price', 'offers.lowPrice', 'offers.priceSpecification.price', 'price.value', 'price.amount'),
        it.get('salePrice', 'currentPrice', 'price').where(it.matches('[^0-9]') or outer.get('currency', 'currencyCode', 'priceCurrency'))]
        .money().where(it > 0)
      available: if it.get('offers.availability').first().says('hint_out_of_stock') then false
      url: it.get('url', 'offers.url', 'link', 'href').link()
      image: (it.get('image.url') ?? it.get('image')).link()
      ref: $links_to_data.where(it.link() == outer.get('url').link()).ref()
      wanted: >-
        if $has_target and $target_product.all(outer.get('name', 'title', 'productName').mentions(it))
        and $target_brand.all(outer.get('name', 'title', 'productName', 'brand', 'brand.name').mentions(it))
        and $target_max_price.all(outer.get('offers.price', 'offers.lowPrice', 'price').money() <= it) then true
  listed_items: [$card_items, $data_items]

  card_texts:
    - $listed_cards.blocks()
    - $listed_cards.css('a[href], [itemprop=name]').where(it.blocks().count() < 2)
    - $listed_cards.blocks().holding($price_tags).css('*').where(it.parent().holding($price_tags))
    - $listed_cards.is('a').where(not it.blocks())
  result_lines: >-
    blocks().visible().outside([$cards, $chrome]).where(it.measure('chars') < 120 and it.measure('link_share') < 0.5)
    .says('results').where(not it.says('cart', 'per_page') and not it.amounts() and not it.date())
    .where(it.gap([$listed_cards.first(), $listed_cards.last(), $heading]) < 1500)
  # The greatest number of "Showing 1-24 of 312 results", less any in the quoted query.
  result_counts: >-
    $result_lines.each(it.replace('["“«„‘].*["”»“’]', '').capture('[0-9][0-9.,]*(?: [0-9]{3})*').number()
    .where(not it == param('q').number()).max())

set:
  listed_cards: $named_tiles ?? $found_cards
  card_names:
    among: $card_texts.unique().visible().where(it.measure('chars') > 1 and not it.holding($price_tags) and not it.within($price_tags))
    threshold: -2
    signals:
      marked: +4 if it.is('[itemprop=name]')
      heading: +3 if it.within('h1, h2, h3, h4, h5, h6')
      named-so: +2 if [it, it.parent(), it.children()].hinted('hint_item_name')
      like-the-picture: >-
        +3 times it.like(it.closest($listed_cards).css('img[alt], a[title], a[aria-label]').take(4)
        .attr('alt', 'title', 'aria-label')).ramp(0.5, 0.95)
      linked: +1.5 if it.within($item_links) or it.measure('link_share') > 0.6
      long-enough: +2 times it.measure('chars').ramp(4, 40)
      prose: -4 times it.measure('chars').ramp(150, 350)
      an-extra: -2.5 if [it, it.parent()].hinted('hint_item_extra') and it.measure('chars') < 40
      on-every-card: -5 if it == $boilerplate
      a-control: -4 if it.within('button, label') or it.says('add_to_cart', 'out_of_stock', 'sponsored')
      a-remark: -2 if it.measure('chars') < 50 and it.says('shipping', 'review', 'rating', 'discount')
  card_prices:
    among: $price_tags.where(it.measure('struck') == 0 and it.money() > 0)
    threshold: -4
    signals:
      named-price: +1 if [it, it.ancestors().take(2)].hinted('hint_price')
      named-current: +1 if [it, it.parent()].hinted('hint_new_price')
      side-cost: -3 if it.is($side_amounts)
      old-price: -6 if it.is($old_amounts)
      undercut: -1 if it.is($undercut_amounts)
      in-a-sentence: -2 times it.measure('chars').ramp(20, 60)
      no-currency: -1 if it.is($bare_amounts)

fields:
  list.items:
    many: true
    from:
      cards-and-data: $listed_items
  list.currency:
    from:
      cards: $best_prices.money().currency()
      data: $declared_items.get('offers.priceCurrency', 'currency', 'currencyCode').currency()
  list.query:
    from:
      address: >-
        param(
          'q', 'query', 'search', 'keyword', 'keywords', 'search_query', 'searchTerm', 'searchText', 'term', 'text',
          'k', 's')
      search-box: inputs('query').value()
  list.total_results:
    from:
      shown: $result_counts.where(it >= $listed_cards.count() * 0.7 and it == it.round(0))
      data: jsonld('ItemList').get('numberOfItems').number().where(it >= $listed_cards.count() * 0.7)

tests:
  - page: tests/pages/listing/shop.html
    url: https://shop.example.com/search?q=kettle+2000
    expect:
      query: kettle 2000
      total_results: 48
      currency: EUR
      items:
        - name: Stovetop kettle
          price: '39.00'
          original_price: '49.00'
          url: https://shop.example.com/p/stovetop-kettle
          image: https://shop.example.com/img/stovetop-kettle.jpg
        - {name: Gooseneck kettle, price: '64.00', original_price: '80.00'}
        - {name: Travel kettle, price: '22.50', available: false}
        - {name: Whistling kettle, price: '31.90', sponsored: true}
        - {name: Copper kettle, price: '120.00', image: null}
  # Two of the items are only in the embedded list.
  - page: tests/pages/listing/item-list.html
    url: https://shop.example.com/collections/lamps
    expect:
      total_results: 5
      items:
        - {name: Desk lamp, price: '45.00'}
        - {name: Floor lamp}
        - {name: Wall lamp}
        - {name: Clip lamp, price: '19.00', url: https://shop.example.com/p/clip-lamp}
        - {name: Pendant lamp}
  - page: tests/pages/listing/nothing-found.html
    url: https://shop.example.com/search?q=tin+whistle
    expect: {type: search_results, query: tin whistle, items: null}
  # One result.
  - html: >-
      <h1>Search results</h1>
      <div><a href="/p/1"><img src="/1.jpg" alt=""></a><h2><a href="/p/1">Stovetop kettle</a></h2><p>€39.00</p></div>
    url: https://shop.example.com/search?q=kettle+2000
    expect: {items: [{name: Stovetop kettle, price: '39.00'}]}
  # The script has not drawn its cards yet.
  - html: >-
      <h1>Search results</h1><script id="__NEXT_DATA__" type="application/json">{"hits": [
      {"name": "Stovetop kettle", "price": 39.5, "url": "/p/1"}, {"name": "Travel kettle", "price": 22.5, "url": "/p/2"},
      {"name": "Glass kettle", "price": 44.5, "url": "/p/3"}, {"name": "Copper kettle", "price": 99.5, "url": "/p/4"}]}</script>
    url: https://shop.example.com/search?q=kettle+2000
    expect: {items: [{name: Stovetop kettle, price: '39.50', url: https://shop.example.com/p/1}, ...]}
  # A list of plain links.
  - html: >-
      <form role="search"><input type="search" name="words" value="rope"></form><h1>Search results</h1><ol>
      <li><a href="/1">Tying a bowline with one hand</a></li>
      <li><a href="/2">Coiling a rope without kinks</a></li>
      <li><a href="/3">When to retire a climbing rope</a></li>
      <li><a href="/4">Whipping the end of a cut rope</a></li>
      <li><a href="/5">Splicing an eye in three strands</a></li>
      <li><a href="/6">Washing a rope in the bath tub</a></li>
      <li><a href="/7">Choosing a rope for a glacier</a></li>
      <li><a href="/8">Marking the middle of a rope</a></li></ol>
    url: https://example.com/search
    expect: {query: rope, items: [{name: Tying a bowline with one hand, url: https://example.com/1}, ...]}
  - html: >-
      <h1>Search results</h1><div>
      <div onclick="show(0)"><img src="/0.jpg" alt=""><p>Desk lamp</p><p>€45.00</p></div>
      <div onclick="show(1)"><img src="/1.jpg" alt=""><p>Floor lamp</p><p>€120.00</p></div>
      <div onclick="show(2)"><img src="/2.jpg" alt=""><p>Wall lamp</p><p>€38.00</p></div>
      <div onclick="show(3)"><img src="/3.jpg" alt=""><p>Clip lamp</p><p>€19.00</p></div></div>
    url: https://shop.example.com/search?q=lamp
    expect: {items: [{name: Desk lamp, price: '45.00', url: null}, {name: Floor lamp}, {name: Wall lamp}, {name: Clip lamp}]}
