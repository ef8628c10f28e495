# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: coupang
hosts: [coupang.com]
language: ko
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/vp/products/#*', '/vm/products/#*')"}}
  listing: {signals: {site-address: "+30 if path('/np/categories/*', '/np/campaigns/*')"}}
  search_results: {signals: {site-address: "+30 if path('/np/search*')"}}

set:
  buy_buttons: css('button.prod-cart-btn').visible() ?? $usual_buy_buttons
  # Widgets around the list use the same cards.
  tiles: "css('#product-list > li[class*=ProductUnit_productUnit], #productList > li') ?? css('li[class*=ProductUnit_productUnit], li.baby-product')"
  tile_names: css('[class*=productName], li .name')
  tile_prices: "[css('.price-value'), css('[class*=PriceArea_priceArea]').amounts().outside('del')]"

fields:
  product.name:
    from:
      product-title: css('h1.product-title, .prod-buy-header__title')
  product.price:
    from:
      final-price: css('.final-price-amount, .total-price strong').visible().money()
  list.items:
    from:
      results: $tile_items

tests:
  - page: tests/pages/coupang/product.html
    url: https://www.coupang.com/vp/products/1000001?itemId=2
    expect: {type: product_detail, name: 스테인리스 텀블러 500ml, price: '12900', currency: KRW}
  - page: tests/pages/coupang/search.html
    url: https://www.coupang.com/np/search?q=텀블러
    expect: {type: search_results, items: [{name: 스테인리스 텀블러 500ml, price: '12900'}]}
  - page: tests/pages/coupang/search-2024.html
    url: https://www.coupang.com/np/search?q=텀블러
    expect: {items: [{name: 스테인리스 텀블러 500ml, price: '12900'}]}
  - {html: '<p>Loading</p>', url: 'https://www.coupang.com/np/categories/100', expect: {type: listing}}
