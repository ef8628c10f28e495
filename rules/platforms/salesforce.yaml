# yaml-language-server: $schema=../../schemas/pack.json
# Salesforce Commerce Cloud, in the markup of its reference storefront (SFRA).
format: 2
platform: salesforce
when: css('[data-action=Product-Show], [data-action=Search-Show]')
evidence: synthetic
struck: .strike-through

types:
  product_detail: {signals: {platform-page: "+30 if css('[data-action=Product-Show]')"}}
  listing: {signals: {platform-page: "+30 if css('[data-action=Search-Show]') and $tiles and not param('q')"}}
  search_results: {signals: {platform-page: "+30 if css('[data-action=Search-Show]') and param('q')"}}

let:
  product_root: css('.product-detail[data-pid]').first()

set:
  buy_buttons: $product_root.css('button.add-to-cart').outside($tiles).visible() ?? $usual_buy_buttons
  tiles: css('.product-tile')
  tile_names: css('.pdp-link')
  tile_prices: css('.sales .value')

fields:
  product.price:
    from:
      sales: $product_root.css('.prices .sales .value').outside($tiles).first().attr('content').money()
  product.sku:
    from:
      product-id: $product_root.css('.product-id').first() ?? $product_root.attr('data-pid')
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/salesforce/product.html
    url: https://shop.example.com/trail-cap/TC-204.html
    expect: {type: product_detail, price: '22.00', original_price: '30.00', sku: TC-204}
  - page: tests/pages/salesforce/search.html
    url: https://shop.example.com/search?q=cap
    expect: {type: search_results, items: [{name: Trail Cap, price: '22.00'}]}
  - {page: tests/pages/salesforce/search.html, url: 'https://shop.example.com/hats/', expect: {type: listing}}
