# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: etsy
hosts: [etsy.com]
evidence: synthetic
hidden: .wt-screen-reader-only, .wt-display-none
struck: .wt-text-strikethrough

types:
  product_detail: {signals: {site-address: "+30 if path('*/listing/#*')"}}
  listing: {signals: {site-address: "+30 if path('*/market/*', '*/c/*', '*/shop/*')"}}
  search_results: {signals: {site-address: "+30 if path('*/search', '*/search/*')"}}

set:
  buy_buttons: css('[data-add-to-cart-button] button, [data-selector=add-to-cart-button] button').visible() ?? $usual_buy_buttons
  tiles: css('.v2-listing-card')
  tile_names: css('.v2-listing-card__title')

fields:
  product.price:
    from:
      buy-box: css('[data-buy-box-region=price]').first().money()
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/etsy/product.html
    url: https://www.etsy.com/listing/100200300/walnut-spoon
    expect: {type: product_detail, price: '18.00', original_price: '24.00'}
  - page: tests/pages/etsy/listing.html
    url: https://www.etsy.com/market/wooden_spoon
    expect: {type: listing, items: [{name: Carved walnut spoon, price: '18.00'}]}
  - {html: '<p>Loading</p>', url: 'https://www.etsy.com/search', expect: {type: search_results}}
