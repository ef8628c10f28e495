# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: walmart
hosts: [walmart.com, walmart.ca]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/ip/*')"}}
  listing: {signals: {site-address: "+30 if path('*/browse/*')"}}
  search_results: {signals: {site-address: "+30 if path('*/search')"}}

let:
  state: css('#__NEXT_DATA__').json().get('props.pageProps.initialData')

set:
  buy_buttons: css('[data-automation-id=atc]').visible() ?? $usual_buy_buttons
  tiles: css('[data-item-id]')
  tile_names: css('[data-automation-id=product-title]')
  tile_prices: css('[data-automation-id=product-price]')
  records: >-
    $state.get('searchResult.itemStacks.items').each({name: it.get('name'), url: it.get('canonicalUrl').link(),
    price: it.get('priceInfo.linePrice').money() ?? it.get('price').money().where(it > 0), image: it.get('imageInfo.thumbnailUrl')})

fields:
  product.name:
    from:
      state: $state.get('data.product.name')
  product.price:
    from:
      state: $state.get('data.product.priceInfo.currentPrice.price').money()
  product.original_price:
    from:
      state: $state.get('data.product.priceInfo.wasPrice.price').money()
  list.items:
    from:
      item-stacks: $record_items
      grid: $tile_items

tests:
  - page: tests/pages/walmart/product.html
    url: https://www.walmart.com/ip/Box-Fan/5550001
    expect: {type: product_detail, name: 'Breezeway 20-Inch Box Fan, White', price: '21.88', original_price: '27'}
  - page: tests/pages/walmart/search.html
    url: https://www.walmart.com/search?q=fan
    expect: {type: search_results, items: [{name: Box Fan, price: '21.88'}, {name: Desk Fan, price: '9.97'}]}
  - page: tests/pages/walmart/listing.html
    url: https://www.walmart.ca/en/browse/fans/100
    expect: {type: listing, items: [{name: Tower Fan, price: '54.97'}]}
