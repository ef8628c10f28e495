# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: ikea
hosts: [ikea.com, ikea.cn]
evidence: synthetic
hidden: '[class*=price__sr-text]'

types:
  product_detail: {signals: {site-address: "+30 if path('/*/p/*')"}}
  listing: {signals: {site-address: "+30 if path('/*/cat/*')"}}
  search_results: {signals: {site-address: "+30 if path('/*/search/*')"}}

set:
  tiles: css('.plp-mastercard')
  # The heading has the series and the kind of product; neither is a name alone.
  tile_names: css('.plp-mastercard h3')
  tile_prices: css('.plp-price-module__primary-currency-price')

fields:
  product.price:
    from:
      page-data: css('[data-product-price][data-product-type]').first().attr('data-product-price').money()
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/ikea/product.html
    url: https://www.ikea.com/us/en/p/lindvik-stool-birch-10020030/
    expect: {type: product_detail, price: '24.99'}
  - page: tests/pages/ikea/listing.html
    url: https://www.ikea.com/us/en/cat/stools-10728/
    expect: {type: listing, items: [{name: 'LINDVIK Stool, birch', price: '24.99'}]}
  - {html: '<p>Loading</p>', url: 'https://www.ikea.com/us/en/search/', expect: {type: search_results}}
