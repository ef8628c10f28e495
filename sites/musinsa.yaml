# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: musinsa
hosts: [musinsa.com]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/products/#*', '/app/goods/#*')"}}
  listing: {signals: {site-address: "+30 if path('/category/*', '/main/*/ranking')"}}
  search_results: {signals: {site-address: "+30 if path('/search/*')"}}

let:
  # As served, the page has no visible text.
  goods: assigned('__MSS_FE__.product.state') ?? css('#__NEXT_DATA__').json().get('props.pageProps.meta.data')

set:
  buy_buttons: css('[data-button-id="1depth_buy_btn"]').visible() ?? $usual_buy_buttons
  prices: {signals: {recommended: "-100 if it.within('[data-item-id][data-price]')"}}

fields:
  product.name:
    from:
      state: $goods.get('goodsNm')
  product.price:
    from:
      state: $goods.get('goodsPrice.salePrice').money()
  product.original_price:
    from:
      state: ($goods.get('goodsPrice.normalPrice') ?? meta('product:price:normal_price')).money().where(it > field('product.price'))
  product.currency:
    from:
      won: "'KRW'.when($goods)"
  product.brand:
    from:
      state: $goods.get('brandInfo.brandName')
  product.sku:
    from:
      state: $goods.get('styleNo')
  product.availability:
    from:
      state: "'out_of_stock'.when($goods.get('isOutOfStock') == true) ?? 'in_stock'.when($goods.get('isOutOfStock') == false)"

tests:
  - page: tests/pages/musinsa/product.html
    url: https://www.musinsa.com/products/1000001
    expect:
      type: product_detail
      name: 와이드 코튼 팬츠
      price: '39000'
      original_price: '52000'
      currency: KRW
      brand: 노을
      sku: NL-PT01
      availability: out_of_stock
  - {html: '<p>Loading</p>', url: 'https://www.musinsa.com/category/001', expect: {type: listing}}
  - {html: '<p>Loading</p>', url: 'https://www.musinsa.com/search/goods', expect: {type: search_results}}
