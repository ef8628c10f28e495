# yaml-language-server: $schema=../schemas/pack.json
# From public scraper code: no saved page was available.
format: 2
site: ssg
hosts: [ssg.com]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/item/itemView.ssg')"}}
  listing: {signals: {site-address: "+30 if path('/disp/category.ssg')"}}
  search_results: {signals: {site-address: "+30 if path('/search.ssg')"}}

set:
  tiles: css('li.cunit_t232')
  tile_names: css('em.tx_ko')
  tile_prices: css('em.ssg_price')

fields:
  product.name:
    from:
      panel: css('.cdtl_info_tit_txt')
  product.brand:
    from:
      panel: css('.cdtl_info_tit_link')
  product.price:
    from:
      panel: css('.cdtl_new_price .ssg_price').money()
  product.original_price:
    from:
      panel: css('.cdtl_old_price .ssg_price').money()
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/ssg/product.html
    url: https://www.ssg.com/item/itemView.ssg?itemId=1000000000001
    expect: {type: product_detail, name: 제주 감귤 3kg, brand: 한라농원, price: '15900', original_price: '19900'}
  - page: tests/pages/ssg/search.html
    url: https://emart.ssg.com/search.ssg?target=all&query=감귤
    expect: {type: search_results, items: [{name: 제주 감귤 3kg, price: '15900'}]}
  - {html: '<p>Loading</p>', url: 'https://www.ssg.com/disp/category.ssg?ctgId=100', expect: {type: listing}}
