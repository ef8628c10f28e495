# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: bigcommerce
when: css('meta[name=platform][content^=bigcommerce]')
evidence: synthetic
struck: .price--rrp, .price--non-sale

types:
  product_detail: {signals: {platform-page: +30 if $attributes.get('price')}}

let:
  attributes: assigned('BCData').get('product_attributes')

set:
  buy_buttons: css('#form-action-addToCart').visible() ?? $usual_buy_buttons
  tiles: css('.productGrid .card')
  tile_names: css('.card-title')
  tile_prices: css('[data-product-price-with-tax], [data-product-price-without-tax]')

fields:
  product.price:
    from:
      attributes: $attributes.get('price.with_tax.value', 'price.without_tax.value').money()
  product.original_price:
    from:
      attributes: >-
        $attributes.get('price').get('non_sale_price_with_tax', 'non_sale_price_without_tax', 'rrp_with_tax', 'rrp_without_tax')
        .get('value').money().where(it > field('product.price'))
  product.sku:
    from:
      attributes: $attributes.get('sku')
  product.availability:
    from:
      attributes: "'out_of_stock'.when($attributes.get('instock') == false) ?? 'in_stock'.when($attributes.get('purchasable') == true)"
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/bigcommerce/product.html
    url: https://shop.example.com/oak-side-table/
    expect: {type: product_detail, price: '180', original_price: '240', sku: OST-1, availability: out_of_stock}
  - page: tests/pages/bigcommerce/category.html
    url: https://shop.example.com/tables/
    expect: {items: [{name: Oak Side Table, price: '180.00'}, {name: Ash Desk}, {name: Elm Bench}, {name: Pine Shelf}]}
