# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: nike
hosts: [nike.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/t/*')"}}
  listing: {signals: {site-address: "+30 if path('*/w/*') and not param('q')"}}
  search_results: {signals: {site-address: "+30 if path('*/w', '*/w/*') and param('q')"}}

let:
  state: css('#__NEXT_DATA__').json().get('props.pageProps')
  selected: $state.get('selectedProduct')

set:
  tiles: css('[data-testid=product-card]')
  tile_names: css('.product-card__title, [data-testid=product-card__link-overlay]')
  tile_prices: "[css('[data-testid=product-price-reduced]'), css('[data-testid=product-price]')]"

fields:
  product.name:
    from:
      # JSON-LD adds the subtitle.
      product-title: css('h1#pdp_product_title')
  product.price:
    from:
      selected: $selected.get('prices.currentPrice').money()
  product.original_price:
    from:
      selected: $selected.get('prices.initialPrice').money().where(it > field('product.price'))
  product.sku:
    from:
      style: $selected.get('styleColor')
  product.options:
    from:
      # They are not in the served markup.
      sizes: "$selected.get('sizes').each({name: 'Size', value: it.get('localizedLabel') ?? it.get('label')})"
  list.items:
    from:
      wall: $tile_items
  list.total_results:
    from:
      wall: $state.get('initialState.Wall.pageData.totalResources').number()

tests:
  - page: tests/pages/nike/product.html
    url: https://www.nike.com/t/ridge-3-trail-shoes-AbCdEf/AB1234-001
    expect:
      type: product_detail
      name: Nike Ridge 3
      price: '97.97'
      original_price: '130'
      sku: AB1234-001
      options: [{value: M 9 / W 10.5}]
  - page: tests/pages/nike/listing.html
    url: https://www.nike.com/w/trail-shoes-7sboy
    expect: {type: listing, total_results: 37, items: [{name: Nike Ridge 3, price: '97.97'}]}
  - {html: '<p>Loading</p>', url: 'https://www.nike.com/w?q=trail', expect: {type: search_results}}
