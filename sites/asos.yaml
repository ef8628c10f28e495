# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: asos
hosts: [asos.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/prd/#*')"}}
  listing: {signals: {site-address: "+30 if path('*/cat/', '*/cat')"}}
  search_results: {signals: {site-address: "+30 if path('*/search/', '*/search')"}}

let:
  goods: assigned('asos.pdp.config.product')
  # The response also prices other products.
  offer: assigned('asos.pdp.config.stockPriceResponse').where(it.get('productId') == $goods.get('id'))

set:
  tiles: css('li[id^=product-]')
  tile_names: css('[class*=productDescription]')
  tile_prices: css('[class*=saleAmount]')

fields:
  product.name:
    from:
      config: $goods.get('name')
  product.price:
    from:
      stock-price: $offer.get('productPrice.current.value').money()
  product.original_price:
    from:
      stock-price: $offer.get('productPrice.previous.value').money().where(it > field('product.price'))
  product.options:
    from:
      sizes: >-
        $goods.get('variants').unique_by(it.get('size')).each({name: 'Size', value: it.get('size'),
        available: $offer.get('variants').where(it.get('id') == outer.get('variantId')).get('isInStock') == true})
  list.items:
    from:
      grid: $tile_items
  list.total_results:
    from:
      search-data: assigned('asos.plp._data').get('search.itemCount').number()

tests:
  - page: tests/pages/asos/product.html
    url: https://www.asos.com/asos-design/satin-slip-skirt/prd/2001
    expect:
      type: product_detail
      name: Satin slip skirt in rust
      price: '18'
      original_price: '30'
      options: [{value: UK 8, available: true}, {value: UK 10, available: false}]
  - page: tests/pages/asos/search.html
    url: https://www.asos.com/search/?q=skirt
    expect:
      type: search_results
      total_results: 940
      items: [{name: Satin slip skirt in rust, price: '18.00'}, {name: Denim skirt, price: '26.00'}]
  - {html: '<p>Loading</p>', url: 'https://www.asos.com/women/skirts/cat/?cid=100', expect: {type: listing}}
