# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: prestashop
when: css('body#product, body#category, body#search') and assigned('var prestashop')
evidence: synthetic

types:
  product_detail: {signals: {platform-page: "+30 if css('body#product')"}}
  listing: {signals: {platform-page: "+30 if css('body#category')"}}
  search_results: {signals: {platform-page: "+30 if css('body#search')"}}

let:
  # It is drawn again for each combination that the buyer picks.
  details: css('#product-details').attr('data-product').json()

set:
  buy_buttons: css('[data-button-action=add-to-cart]').outside('.product-miniature').visible() ?? $usual_buy_buttons
  tiles: css('.product-miniature')
  tile_names: css('.product-miniature .product-title')

fields:
  product.price:
    from:
      details: $details.get('price_amount').money()
  product.original_price:
    from:
      details: $details.where(it.get('has_discount') == true).get('price_without_reduction').number().round(2).money()
  product.sku:
    from:
      details: $details.get('reference')
  product.availability:
    from:
      details: "'out_of_stock'.when($details.get('availability') == 'unavailable') ?? 'in_stock'.when($details.get('availability'))"
  list.items:
    from:
      miniatures: $tile_items

tests:
  - page: tests/pages/prestashop/product.html
    url: https://shop.example.com/cuisine/12-poele.html
    expect: {type: product_detail, price: '39', original_price: '52', sku: PO-28, availability: out_of_stock}
  - page: tests/pages/prestashop/category.html
    url: https://shop.example.com/3-cuisine
    expect: {type: listing, items: [{name: Poêle en fer, price: '39.00'}]}
  - {html: '<body id=search><script>var prestashop = {}</script>', url: 'https://shop.example.com/recherche', expect: {type: search_results}}
