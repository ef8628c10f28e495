# yaml-language-server: $schema=../schemas/pack.json
# The generic rules read the product's JSON-LD.
format: 2
site: bestbuy
hosts: [bestbuy.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/product/*', '/site/*/#.p')"}}
  listing: {signals: {site-address: "+30 if path('/site/*.c')"}}
  search_results: {signals: {site-address: "+30 if path('/site/searchpage.jsp')"}}

set:
  tiles: css('.sku-item')
  tile_names: css('.sku-header, .sku-title')
  tile_prices: css('.priceView-customer-price')

fields:
  list.items:
    from:
      results: $tile_items

tests:
  - html: <h1>Tonal - 2.1 Soundbar</h1>
    url: https://www.bestbuy.com/site/tonal-soundbar/6000001.p
    expect: {type: product_detail}
  - page: tests/pages/bestbuy/search.html
    url: https://www.bestbuy.com/site/searchpage.jsp?st=soundbar
    expect: {type: search_results, items: [{name: Tonal - 2.1 Soundbar, price: '149.99'}]}
  - {html: '<p>Loading</p>', url: 'https://www.bestbuy.com/site/audio/soundbars/abcat0205007.c', expect: {type: listing}}
