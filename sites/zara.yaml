# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: zara
hosts: [zara.com]
evidence: synthetic
hidden: .offleft

types:
  product_detail: {signals: {site-address: "+30 if path('*-p#.html')"}}
  listing: {signals: {site-address: "+30 if path('*-l#.html')"}}

let:
  goods: (assigned('zara.viewPayload') ?? assigned('zara.dataLayer')).get('product.detail')
  # JSON-LD has a product for each colour and size, at differing prices. The address says which colour is on show.
  colour: $goods.get('colors').where(it.get('productId') == param('v1')) ?? $goods.get('colors').first()
  cents: 1.when(assigned('currencyDecimals') == 0) ?? 100

set:
  buy_buttons: css('[data-qa-action=add-to-cart], button.add-to-cart-btn').visible() ?? $usual_buy_buttons
  tiles: css('li.product-grid-product')
  tile_names: css('.product-grid-product-info__name')
  tile_prices: css('[data-qa-qualifier=price-amount-current]')
  prices: {signals: {not-yet: "-9 if it.within('[data-qa-qualifier=price-future-promotion]')"}}

fields:
  product.price:
    from:
      colour: $colour.get('price').money() / $cents
  product.original_price:
    from:
      colour: $colour.get('oldPrice').money() / $cents
  product.sku:
    from:
      # The sku in JSON-LD names one size, not the article.
      reference: $goods.get('displayReference')
  product.availability:
    from:
      sizes: "'in_stock'.when($colour.get('sizes.availability') != 'out_of_stock') ?? $colour.get('sizes.availability')"
  product.options:
    from:
      # Sizes are drawn only after the cart button is pressed.
      colours-and-sizes: >-
        [$goods.get('colors').each({name: 'Color', value: it.get('name'), selected: true.when(it.get('id') == $colour.get('id'))}),
        $colour.get('sizes').each({name: 'Size', value: it.get('name'), available: it.get('availability') != 'out_of_stock'})]
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/zara/product.html
    url: https://www.zara.com/ie/en/linen-overshirt-p04310221.html?v1=502
    expect:
      type: product_detail
      price: '35.95'
      original_price: '59.95'
      sku: 4310/221
      availability: in_stock
      options:
        - {name: Color, value: Sand, selected: null}
        - {name: Color, value: Navy, selected: true}
        - {name: Size, value: S, available: false}
        - {name: Size, value: M, available: true}
  - page: tests/pages/zara/product-2020.html
    url: https://www.zara.com/jp/en/cedar-100-ml-p20110077.html
    expect: {name: CEDAR 100 ML, price: '2990', sku: 0110/077, availability: out_of_stock}
  - page: tests/pages/zara/listing.html
    url: https://www.zara.com/ie/en/man-shirts-l737.html
    expect:
      type: listing
      items: [{name: LINEN OVERSHIRT, price: '35.95'}, {name: POPLIN SHIRT, price: '29.95'}]
  # The data is stale, so the generic rules take over. They leave out the price of a coming sale.
  - html: >-
      <h1>POPLIN SHIRT</h1><del>29.95 EUR</del> <b>19.95 EUR</b> <b data-qa-qualifier=price-future-promotion>9.95 EUR</b>
      <script>zara.viewPayload = {product: {detail: {colors: [{price: 2995}]}}}</script>
    url: https://www.zara.com/ie/en/poplin-shirt-p07545300.html
    expect: {price: '19.95'}
    inherited: [price]
