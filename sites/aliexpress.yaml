# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: aliexpress
hosts: [aliexpress.com, aliexpress.us, aliexpress.ru]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/item/#.html')"}}
  search_results: {signals: {site-address: "+30 if path('/w/wholesale-*', '/wholesale*', '/popular/*')"}}

set:
  buy_buttons: css('[class*=add-to-cart--addtocart--]').visible() ?? $usual_buy_buttons
  # aliexpress.ru has markup of its own.
  tiles: css('[data-product-id]') ?? css('a.search-card-item')
  tile_names: css('[class*=RedSnippet__title], a.search-card-item h3')
  tile_prices: css('[class*=RedSnippet__priceNew]')
  # The data holds the whole page, of which only the first cards are drawn.
  records: >-
    assigned('itemList').get('content').each({name: it.get('title.displayTitle'), price: it.get('prices.salePrice.minPrice').money(),
    url: ('/item/' + it.get('productId') + '.html').link(), image: it.get('image.imgUrl').link()})

fields:
  product.name:
    from:
      # The first heading is the shop's name, which JSON-LD also appends.
      product-title: css('h1[data-pl=product-title]')
  product.price:
    from:
      current: css('[class*=price-default--current--]').money()
  product.original_price:
    from:
      original: css('[class*=price-default--original--]').money()
  product.options:
    from:
      sku-grid: >-
        css('[data-sku-col]').each({value: it.attr('title') ?? it.css('img').attr('alt'), selected: true.when(it.is('[class*=sku-item--selected]'))})
  list.items:
    from:
      item-list: $record_items
      results: $tile_items
  list.total_results:
    from:
      page-info: assigned('totalResults').number()

tests:
  - page: tests/pages/aliexpress/product.html
    url: https://www.aliexpress.com/item/1005000000000001.html
    expect:
      type: product_detail
      name: USB-C Hub with Card Reader
      price: '11.42'
      original_price: '23.80'
      options: [{value: 5 ports, selected: true}, {value: 8 ports, selected: null}]
  - page: tests/pages/aliexpress/search.html
    url: https://www.aliexpress.com/w/wholesale-hub.html
    expect:
      type: search_results
      total_results: 812
      items: [{name: USB-C Hub, price: '11.42'}, {name: Bicycle Hub, price: '27.05'}]
  - page: tests/pages/aliexpress/search-ru.html
    url: https://aliexpress.ru/popular/hub
    expect: {items: [{name: USB-C Hub, price: '940'}]}
