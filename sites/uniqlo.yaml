# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: uniqlo
hosts: [uniqlo.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/products/E#-#*')"}}
  listing: {signals: {site-address: "+30 if $tiles and not path('*/products/*', '*/search')"}}
  search_results: {signals: {site-address: "+30 if path('*/search')"}}

let:
  products: assigned('__PRELOADED_STATE__').get('entity.pdpEntity.*.product')
  goods: $products.where(url('path').mentions(it.get('productId'))).first()

set:
  tiles: css('a.fr-ec-product-tile')
  tile_names: css('.fr-ec-title')
  tile_prices: css('.fr-ec-price-text')

fields:
  product.name:
    from:
      state: $goods.get('name')
  product.price:
    from:
      state: ($goods.get('prices.promo.value') ?? $goods.get('prices.base.value')).money()
  product.original_price:
    from:
      state: $goods.get('prices.base.value').money().where(it > field('product.price'))
  product.currency:
    from:
      state: $goods.get('prices.base.currency.code')
  product.brand:
    from:
      own-label: "'UNIQLO'"
  product.sku:
    from:
      state: $goods.get('productId')
  product.rating:
    from:
      state: $goods.get('rating.average').number().where(it > 0)
  product.review_count:
    from:
      state: $goods.get('rating.count').number()
  product.options:
    from:
      state: >-
        [$goods.get('colors').each({name: 'Color', value: it.get('name')}), $goods.get('sizes').each({name: 'Size', value: it.get('name')})]
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/uniqlo/product.html
    url: https://www.uniqlo.com/ca/en/products/E400100-000/00
    expect:
      type: product_detail
      name: Waffle Crew Neck
      price: '19.90'
      original_price: '29.90'
      currency: CAD
      brand: UNIQLO
      sku: E400100-000
      rating: 4.6
      review_count: 52
      options: [{value: OLIVE}, {value: S}, {value: M}]
  - page: tests/pages/uniqlo/listing.html
    url: https://www.uniqlo.com/ca/en/men/tops
    expect: {type: listing, items: [{name: Waffle Crew Neck, price: '19.90'}]}
  - {html: '<p>Loading</p>', url: 'https://www.uniqlo.com/ca/en/search', expect: {type: search_results}}
