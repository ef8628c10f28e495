# yaml-language-server: $schema=../schemas/pack.json
# From public scraper code: no saved page was available.
format: 2
site: 29cm
hosts: [29cm.co.kr]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/products/#', '/catalog/#')"}}
  listing: {signals: {site-address: "+30 if path('/store/brand/*')"}}
  search_results: {signals: {site-address: "+30 if path('/store/search*')"}}

set:
  buy_buttons: css('#pdp_shopping_basket').visible() ?? $usual_buy_buttons

fields:
  product.price:
    from:
      product-price: css('#pdp_product_price').money()

tests:
  - page: tests/pages/29cm/product.html
    url: https://www.29cm.co.kr/products/1000001
    expect: {type: product_detail, price: '46000'}
  - {html: '<p>Loading</p>', url: 'https://www.29cm.co.kr/store/brand/100', expect: {type: listing}}
  - {html: '<p>Loading</p>', url: 'https://www.29cm.co.kr/store/search', expect: {type: search_results}}
