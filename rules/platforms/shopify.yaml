# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: shopify
# Not the CDN's address, which articles and headless shops also use.
when: css('#shopify-features, meta[name=shopify-digital-wallet]') and path('*/products/*', '*/collections/*', '*/search')
evidence: synthetic

types:
  product_detail: {signals: {platform-page: +30 if $analytics.get('page.pageType') == 'product'}}
  listing: {signals: {platform-page: +30 if $analytics.get('page.pageType') == 'collection'}}
  search_results: {signals: {platform-page: "+30 if path('*/search')"}}

let:
  # Themes differ, but every shop has the same analytics.
  analytics: assigned('var meta')
  shop_variants: assigned('initData').get('productVariants')
  shop_variant: >-
    $shop_variants.where(it.get('id') == (param('variant') ?? $cart_form.css('input[name=id], [name=id] [selected]').attr('value')).first())
    ?? $shop_variants.when($shop_variants.count() == 1)
  cart_form: css('form[action*="/cart/add"]').outside($off_product).first()

set:
  buy_buttons: $cart_form.css('[name=add]').visible() ?? $usual_buy_buttons
  records: >-
    assigned('events').find('collection').get('productVariants').each({name: it.get('product.title'),
    price: it.get('price.amount').money(), url: it.get('product.url').link(), image: it.get('image.src').link()})

fields:
  product.price:
    from:
      variant: ($shop_variant ?? $shop_variants).first().get('price.amount').money()
    # Apps add discounts and subscriptions that the variant's price lacks.
    confirm: $shown_price
  product.currency:
    from:
      variant: $shop_variants.get('price.currencyCode').when(field('product.price') == $shop_variants.get('price.amount'))
  product.brand:
    from:
      vendor: $analytics.get('product.vendor')
  product.sku:
    from:
      variant: $shop_variant.get('sku')
  # The two rules below are for themes that draw their controls and cards by script.
  product.options:
    from:
      variant-titles: >-
        $shop_variants.when($shop_variants.count() > 1 and not $option_controls and not $whole_product.get('hasVariant')).take(60)
        .each({value: it.get('title'), selected: true.when(it.get('id') == $shop_variant.get('id'))})
  list.items:
    from:
      collection-event: $record_items.when(not $priced_cards)

tests:
  - page: tests/pages/shopify/product.html
    url: https://shop.example.com/products/house-blend?variant=12
    expect:
      type: product_detail
      price: '34.00'
      currency: CAD
      brand: Kiln Roasters
      sku: HB-1KG
      options: [{value: 250 g}, {value: 1 kg, selected: true}]
  - page: tests/pages/shopify/collection.html
    url: https://shop.example.com/collections/grinders
    expect: {type: listing, items: [{name: Hand grinder, price: '58.00', url: 'https://shop.example.com/products/hand-grinder'}]}
  # An article that only shows a shop's picture.
  - html: <h1>Ten grinders</h1><img src="https://cdn.shopify.com/s/files/1.jpg" alt="">
    url: https://blog.example.com/products/ten-grinders
    applies: false
  - {html: '<meta name=shopify-digital-wallet>', url: 'https://shop.example.com/search', expect: {type: search_results}}
