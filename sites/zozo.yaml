# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: zozo
hosts: [zozo.jp]
language: ja
evidence: synthetic
struck: .u-text-style-strike

types:
  product_detail: {signals: {site-address: "+30 if path('*/goods/#*', '*/goods-sale/#*')"}}
  listing: {signals: {site-address: "+30 if $tiles and not path('*/goods/*', '*/goods-sale/*', '*/search/*')"}}
  search_results: {signals: {site-address: "+30 if path('*/search/*')"}}

set:
  buy_buttons: css('.p-goods-add-cart__action button').visible() ?? $usual_buy_buttons
  tiles: css('li.o-grid-catalog__item')
  tile_names: css('li.o-grid-catalog__item img[alt]')
  tile_prices: "[css('.c-catalog-body__price--discount'), css('.c-catalog-body__price')]"

fields:
  product.price:
    from:
      goods-price: (css('.p-goods-information__price--discount') ?? css('.p-goods-information__price')).money()
  product.options:
    from:
      # Each colour and size has a row, with a cart button while it is in stock.
      cart-rows: >-
        css('.p-goods-add-cart-list__item').each({available: it.css('.p-goods-add-cart__action form[action*=cart]').count() > 0,
        value: it.closest('dl').css('.p-goods-add-cart__color').text() + ' / ' + it.attr('data-size')})
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/zozo/product.html
    url: https://zozo.jp/shop/kumo/goods-sale/10000001/
    expect:
      type: product_detail
      price: '5500'
      original_price: '7700'
      options: [{value: ネイビー / S, available: true}, {value: ネイビー / M, available: false}]
  - page: tests/pages/zozo/search.html
    url: https://zozo.jp/search/?p_keyv=shirt
    expect: {type: search_results, items: [{name: リネンシャツ, price: '5500'}]}
  - {page: tests/pages/zozo/search.html, url: 'https://zozo.jp/category/tops/', expect: {type: listing}}
