# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: target
hosts: [target.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/p/*')"}}
  listing: {signals: {site-address: "+30 if path('/c/*', '/b/*')"}}
  search_results: {signals: {site-address: "+30 if path('/s', '/s/*')"}}

let:
  # The price is drawn by scripts, from the queries that the page was served with.
  goods: assigned('deepFreeze').get('__PRELOADED_QUERIES__.queries').find('product').where(it.get('price')).first()

set:
  tiles: css('[data-test="@web/site-top-of-funnel/ProductCardWrapper"]')
  tile_names: css('[data-test="@web/ProductCard/title"], [data-test=product-title]')
  tile_prices: css('[data-test=current-price]')

fields:
  product.price:
    from:
      query: $goods.get('price.current_retail').money()
  product.original_price:
    from:
      query: $goods.get('price.reg_retail').money().where(it > field('product.price'))
  product.currency:
    from:
      dollars: "'USD'"
  product.brand:
    from:
      query: $goods.find('primary_brand').get('name')
  product.rating:
    from:
      query: $goods.get('ratings_and_reviews.statistics.rating.average').number().where(it > 0)
  product.review_count:
    from:
      query: $goods.get('ratings_and_reviews.statistics.rating.count').number()
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/target/product.html
    url: https://www.target.com/p/enamel-pot/-/A-10000001
    expect: {type: product_detail, price: '39.99', original_price: '49.99', currency: USD, brand: Hearthline, rating: 4.7, review_count: 88}
  - page: tests/pages/target/listing.html
    url: https://www.target.com/c/cookware/-/N-5xtrm
    expect: {type: listing, items: [{name: Enamel Pot, price: '39.99'}]}
  - {html: '<p>Loading</p>', url: 'https://www.target.com/s', expect: {type: search_results}}
