# yaml-language-server: $schema=../../schemas/pack.json
# The items of a listing or of search results, from its cards (card_parts.yaml) and its embedded data.
# The controls that narrow, sort and extend them are in listing_controls.yaml.
format: 2

imports:
  embedded-data: [script_state]
  shown_amounts: [side_phrases, old_amounts]
  amount_kinds: [untaxed_amounts, joint_amounts, lesser_phrases, lowest_amounts, bid_amounts]
  cards: [item_links]
  listed_cards: [list_headings]
  card_parts:
    [price_tags, side_tags, labelled_old, best_names, glued_names, best_prices, best_links, cards_named_by_picture,
     card_details]
exports: [has_target, listed_items]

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
        line: >-
          <{ref} link: >{name}< — {price}>< (from this price up){price_is_lowest}>< (a bid){price_is_bid}><
          (before tax){price_before_tax}>< (shown as "{price_wording}")>< (was {original_price})><
          (sold out){!available}>< (ad){sponsored}>
        details: ' | {details}'
        heading: 'List: {list}'
        amount: price
        keep: wanted

let:
  scripted_items: >-
    $script_state.objects('price', 'salePrice', 'currentPrice').take(2000)
    .where(it.get('name', 'title', 'productName') and it.get('url', 'link', 'href', 'slug', 'handle'))
    .unique_by(it.get('url', 'link', 'href', 'slug', 'handle')).take(500)
  named_products: jsonld('Product').where(it.get('name').text())
  declared_items: >-
    $listed_data ?? $named_products.when($named_products.count() > 2)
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
  # An advert among the goods has no price, and leads to another part of the site.
  cards_with_prices: $listed_cards.holding($price_tags)
  goods_folders: $best_links.within($cards_with_prices).link().capture('^[a-z]+://[^/]+/[^/?#]*').unique()
  promotions: >-
    $listed_cards.when($goods_folders.count() < 3 and $cards_with_prices.count() > $listed_cards.count() * 0.7)
    .except([$cards_with_prices, $sold_out_cards])
    .where(not it.controls().is($best_links).link().capture('^[a-z]+://[^/]+/[^/?#]*') == $goods_folders)
  named_cards: $listed_cards.except($promotions).where(it.holding($best_names) or it.css('img').attr('alt'))
  first_cards: >-
    $named_cards.unique_by(
      [it.controls().is($best_links).link().replace('#.*|[?&](?:view|mode|layout|display|ref|pos|utm_[a-z]+)=[^&]*', ''),
       [it.blocks(), it.css('*')].is($best_names).first().clip(16), $list_headings.before(it).last().text()].join(' '))
  # A list may be there twice, as a grid and as rows. A few cards that lead to one product show it in other colours.
  distinct_cards: >-
    $first_cards.when($first_cards.count() < $named_cards.count() * 0.7 and $first_cards.count() > $named_cards.count() * 0.3)
    ?? $named_cards
  wanted_cards: >-
    if $has_target then $listed_cards.where($target_product.all(outer.mentions(it)) and $target_brand.all(outer.mentions(it))
    and $target_max_price.all(outer.css('*').is($best_prices).money().min() <= it))
  sold_out_badges: $sold_out_cards.blocks().where(it.measure('chars') < 16).says('out_of_stock')
  lowest_prices: $best_prices.is($lowest_amounts)
  bid_prices: $best_prices.is($bid_amounts)
  untaxed_prices: $best_prices.is($untaxed_amounts)
  old_tags: '[$old_amounts, $labelled_old]'
  side_prices: $best_prices.is($side_tags)
  card_items:
    each: if $cards_are_listed then $distinct_cards
    fields:
      name: >-
        (it.is($cards_named_by_picture).css('img').attr('alt')
        ?? [it.blocks(), it.css('*'), it].is($best_names).each(it.is($glued_names).css('*').innermost().join(' ') ?? it.text())
        ?? it.css('img').attr('alt')).clip(200)
      price: >-
        it.css('*').is($best_prices).each(it.is($joint_amounts).phrases(amounts()).where(not it == $lesser_phrases)
        .sort_by(it.says('old_price').count()).money() ?? it.money())
      price_is_lowest: true.when(it.holding($lowest_prices))
      price_is_bid: true.when(it.holding($bid_prices))
      price_before_tax: true.when(it.holding($untaxed_prices))
      price_wording: it.css('*').is($side_prices).phrases(amounts()).first().where(it == $side_phrases).clip(60)
      original_price: >-
        it.amounts().is($old_tags).each(it.phrases(amounts()).says('old_price').money() ?? it.is($old_amounts).money())
        .where(it > outer.css('*').is($best_prices).each(it.is($old_tags).phrases(amounts())
        .where(not it == $lesser_phrases).money().min() ?? it.money().first()))
      available: if it.is($sold_out_cards) then false
      sponsored: if it.blocks().visible().says('sponsored') then true
      url: (it.controls().is($best_links) ?? it.closest($item_links)).link()
      image: it.css('img').image()
      ref: (it.controls().is($best_links) ?? it.closest($item_links) ?? it.controls().visible()).ref()
      wanted: if it.is($wanted_cards) then true
      details: it.blocks().is($card_details).except($sold_out_badges).take(12).text().unique().join(' | ').clip(300)
      list: $list_headings.before(it).last().text()
  data_adds_items: $uncarded_items.count() < $declared_items.count() or not $listed_cards or not $cards_are_listed
  part_prices: >-
    $uncarded_items.where(not it.get('offers.price')).get('offers.priceSpecification')
    .where(it.get('referenceQuantity', 'priceComponentType') or it.get('@type', 'priceType')
    .says('hint_part_price', 'hint_list_price'))
    .get('price')
  has_currency: $uncarded_items.get('currency', 'currencyCode', 'priceCurrency', 'price.value', 'price.amount')
  data_items:
    each: $uncarded_items.when($data_adds_items)
    fields:
      name: it.get('name', 'title', 'productName')
      # A whole number with no currency beside it may be in cents.
      price: >-
        [it.get('offers.price', 'offers.lowPrice', 'offers.priceSpecification.price').where(not it == $part_prices),
        it.get('price.value', 'price.amount', 'salePrice', 'currentPrice', 'price')
        .where(it.matches('[^0-9]') or $has_currency)]
        .declared(it.find('priceCurrency')).where(it > 0)
      price_is_lowest: >-
        true.when(it.get('offers.lowPrice').money() < it.get('offers.highPrice').money() and not it.get('offers.price'))
      available: if it.get('offers.availability').first().says('hint_out_of_stock') then false
      url: it.get('url', 'offers.url', 'link', 'href').link()
      image: (it.get('image.url') ?? it.get('image')).link()
      ref: $links_to_data.where(it.link() == outer.get('url').link()).ref()
      wanted: >-
        if $has_target and $target_product.all(outer.get('name', 'title', 'productName').mentions(it))
        and $target_brand.all(outer.get('name', 'title', 'productName', 'brand', 'brand.name').mentions(it))
        and $target_max_price.all(outer.get('offers.price', 'offers.lowPrice', 'price').money() <= it) then true
  listed_items: [$card_items, $data_items]

  result_lines: >-
    blocks().visible().outside([$cards, $chrome]).where(it.measure('chars') < 120 and it.measure('link_share') < 0.5)
    .says('results').where(not it.says('cart', 'per_page') and not it.amounts() and not it.date())
    .where(it.gap([$listed_cards.first(), $listed_cards.last(), $heading]) < 1500)
  # The greatest number of "Showing 1-24 of 312 results", less any in the quoted query.
  result_counts: >-
    $result_lines.each(it.replace('["“«„‘].*["”»“’]', '').capture('[0-9][0-9.,]*(?: [0-9]{3})*').number()
    .where(not it == param('q').number()).max())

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
      shown: $result_counts.where(it >= $distinct_cards.count() * 0.7 and it == it.round(0))
      data: jsonld('ItemList').get('numberOfItems').number().where(it >= $distinct_cards.count() * 0.7)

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
  - name: grid-and-rows
    html: >-
      <h1>Furniture</h1><div> <div><a href=/p/stool><img src=/stool.jpg alt="">Oak stool</a> <b>€60</b></div> <div><a
      href=/p/bench><img src=/bench.jpg alt="">Ash bench</a> <b>€90</b></div> <div><a href=/p/shelf><img src=/shelf.jpg
      alt="">Elm shelf</a> <b>€40</b></div></div><div> <div><a href="/p/stool?view=list"><img src=/stool.jpg alt="">Oak
      stool</a> <b>€60</b><p>Made by hand.</p></div> <div><a href="/p/bench?view=list"><img src=/bench.jpg alt="">Ash
      bench</a> <b>€90</b><p>Made by hand.</p></div> <div><a href="/p/shelf?view=list"><img src=/shelf.jpg alt="">Elm
      shelf</a> <b>€40</b><p>Made by hand.</p></div></div>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{name: Oak stool}, {name: Ash bench}, {name: Elm shelf}]}
  - name: an-advert-in-the-grid
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/stool><img src=/a.jpg alt=""></a><h3><a
      href=/p/stool>Stool</a></h3><p>€40.00</p></li> <li><a href=/p/bench><img src=/a.jpg alt=""></a><h3><a
      href=/p/bench>Bench</a></h3><p>€50.00</p></li> <li><a href=/club/join><img src=/a.jpg alt=""></a><h3><a
      href=/club/join>Join</a></h3></li> <li><a href=/p/shelf><img src=/a.jpg alt=""></a><h3><a
      href=/p/shelf>Shelf</a></h3><p>€60.00</p></li> <li><a href=/p/chest><img src=/a.jpg alt=""></a><h3><a
      href=/p/chest>Chest</a></h3><p>€70.00</p></li> <li><a href=/p/table><img src=/a.jpg alt=""></a><h3><a
      href=/p/table>Table</a></h3><p>€80.00</p></li> <li><a href=/p/bed><img src=/a.jpg alt=""></a><h3><a
      href=/p/bed>Bed</a></h3></li></ul>
    url: https://shop.example.com/search?q=wood
    expect:
      {items: [{name: Stool}, {name: Bench}, {name: Shelf}, {name: Chest}, {name: Table}, {name: Bed, price: null}]}
  - name: embedded-products-without-names
    html: >-
      <script type=application/ld+json>[{"@type": "Product", "name": ""}, {"@type": "Product", "name": ""}, {"@type":
      "Product", "name": ""}, {"@type": "Product", "name": ""}, {"@type": "Product", "name": ""}, {"@type": "Product",
      "name": ""}, {"@type": "Product", "name": ""}]</script> <h1>Furniture</h1><ul> <li><a href=/p/stool><img
      src=/a.jpg alt=""></a><h3><a href=/p/stool>Stool</a></h3><p>€40.00</p></li> <li><a href=/p/bench><img src=/a.jpg
      alt=""></a><h3><a href=/p/bench>Bench</a></h3><p>€50.00</p></li> <li><a href=/p/shelf><img src=/a.jpg
      alt=""></a><h3><a href=/p/shelf>Shelf</a></h3><p>€60.00</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{name: Stool}, {name: Bench}, {name: Shelf}]}
