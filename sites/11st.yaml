# yaml-language-server: $schema=../schemas/pack.json
# From public scraper code: no saved page with products was available.
format: 2
site: 11st
hosts: [11st.co.kr]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/products/*')"}}
  listing: {signals: {site-address: "+30 if path('/browsing/BestSeller.tmall')"}}
  search_results: {signals: {site-address: "+30 if path('/Search.tmall') or url('host') == 'search.11st.co.kr'"}}

set:
  tiles: css('.c-card-item')
  tile_names: css('.c-card-item__name dd')
  tile_prices: css('.c-card-item__price .value')

fields:
  product.name:
    from:
      info-title: css('.c_product_info_title h1')
  product.price:
    from:
      final-price: css('#finalDscPrcArea .price .value').money()
  product.original_price:
    from:
      regular-price: css('.price_regular del').money()
  list.items:
    from:
      grid: $tile_items
  list.query:
    from:
      keyword: param('kwd')

tests:
  - page: tests/pages/11st/product.html
    url: https://www.11st.co.kr/products/1000001
    expect: {type: product_detail, name: 접이식 캠핑 의자, price: '24800', original_price: '31000'}
  - page: tests/pages/11st/search.html
    url: https://search.11st.co.kr/Search.tmall?kwd=의자
    expect: {type: search_results, query: 의자, items: [{name: 접이식 캠핑 의자, price: '24800'}]}
  - {html: '<p>Loading</p>', url: 'https://www.11st.co.kr/browsing/BestSeller.tmall', expect: {type: listing}}
