# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: naver
hosts: [smartstore.naver.com, brand.naver.com, shopping.naver.com]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/products/#')"}}
  listing: {signals: {site-address: "+30 if path('/*/category/*')"}}
  search_results: {signals: {site-address: "+30 if path('/search/*', '*/search')"}}

let:
  state: assigned('__PRELOADED_STATE__')
  # The same keys occur elsewhere in the state, with the value 0.
  goods: $state.get('simpleProductForDetailPage.A').where(it.get('name'))
  drawn_ids: css('[data-shp-area="list.pd"]').attr('data-shp-contents-id')

set:
  # The state stays that of the first page when the visitor turns to another.
  records:
    each: >-
      $state.get('categoryProducts').where(not $drawn_ids or it.get('simpleProducts.id').first() == $drawn_ids).get('simpleProducts')
    fields:
      name: it.get('name')
      price: (it.get('benefitsView.discountedSalePrice') ?? it.get('salePrice')).money()
      url: (url('path').capture('^/[^/]+') + '/products/' + it.get('id')).link()

fields:
  product.name:
    from:
      state: $goods.get('name')
  product.price:
    from:
      state: ($goods.get('benefitsView.discountedSalePrice') ?? meta('kakao:commerce:price')).money()
  product.original_price:
    from:
      state: ($goods.get('salePrice') ?? meta('kakao:commerce:regular_price')).money().where(it > field('product.price'))
  product.currency:
    from:
      won: "'KRW'"
  product.brand:
    from:
      state: $goods.get('naverShoppingSearchInfo.brandName') ?? meta('kakao:commerce:brand_name')
  product.availability:
    from:
      stock: "'in_stock'.when($goods.get('stockQuantity') > 0) ?? 'out_of_stock'.when($goods.get('stockQuantity') == 0)"
  list.items:
    from:
      state: $record_items
  list.total_results:
    from:
      state: $state.get('categoryProducts.totalCount').number().where(it > 0)

tests:
  - page: tests/pages/naver/product.html
    url: https://smartstore.naver.com/sodam/products/1000001
    expect: {type: product_detail, name: 린넨 앞치마, price: '27000', original_price: '30000', currency: KRW, brand: 소담, availability: in_stock}
  - page: tests/pages/naver/listing.html
    url: https://smartstore.naver.com/sodam/category/50000001
    expect:
      type: listing
      total_results: 41
      items: [{name: 린넨 앞치마, price: '27000', url: 'https://smartstore.naver.com/sodam/products/1000001'}]
  - {html: '<p>Loading</p>', url: 'https://search.shopping.naver.com/search/all', expect: {type: search_results}}
