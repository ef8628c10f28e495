# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: ssense
hosts: [ssense.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/product/*/#')"}}
  listing: {signals: {site-address: "+30 if path('*/designers/*', '/*/men', '/*/women') or ($tiles and not path('*/product/*'))"}}

set:
  buy_buttons: css('[data-test=pdpAddToBagButton]').visible() ?? $usual_buy_buttons
  tiles: css('.plp-products__product-tile')
  tile_names: css('[data-test^=productName]')
  tile_prices: css('[data-test^=productCurrentPrice]')

fields:
  product.name:
    from:
      # The heading is the brand.
      product-name: css('[data-test=pdpProductNameText]')
  product.options:
    from:
      sizes: >-
        css('[data-test=pdpSizeDropdown]').first().css('option').where(it.attr('value'))
        .each({name: 'Size', value: it.replace(' - .*', ''), available: not it.is('[disabled]')})
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/ssense/product.html
    url: https://www.ssense.com/en-ca/men/product/atelier-nord/grey-wool-scarf/1000001
    expect: {type: product_detail, name: Grey Wool Scarf, options: [{value: S, available: false}, {value: M, available: true}]}
  - page: tests/pages/ssense/listing.html
    url: https://www.ssense.com/en-ca/men/designers/atelier-nord
    expect: {type: listing, items: [{name: Grey Wool Scarf, price: '140'}]}
