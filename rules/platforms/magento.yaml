# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: magento
when: css('body.catalog-product-view, body.catalog-category-view, body.catalogsearch-result-index')
evidence: synthetic
struck: .old-price

types:
  product_detail: {signals: {platform-page: "+30 if css('body.catalog-product-view')"}}
  listing: {signals: {platform-page: "+30 if css('body.catalog-category-view')"}}
  search_results: {signals: {platform-page: "+30 if css('body.catalogsearch-result-index')"}}

let:
  price_box: css('.product-info-main .price-box').outside($off_product).first()

set:
  buy_buttons: css('#product-addtocart-button').visible() ?? $usual_buy_buttons
  # Versions 2 and 1.
  tiles: css('.product-item').holding('.product-item-link').outside($sidebar) ?? css('.products-grid .item')
  tile_names: css('.product-item-link, .product-name')
  tile_prices: css('[data-price-type=finalPrice]')

fields:
  product.price:
    from:
      final-price: $price_box.css('[data-price-type=finalPrice]').money()
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/magento/product.html
    url: https://shop.example.com/canvas-duffle.html
    expect: {type: product_detail, price: '34.00', original_price: '45.00'}
  - page: tests/pages/magento/category.html
    url: https://shop.example.com/bags.html
    expect: {type: listing, items: [{name: Canvas Duffle, price: '34.00'}]}
  - {html: '<body class=catalogsearch-result-index>', url: 'https://shop.example.com/catalogsearch/result/', expect: {type: search_results}}
