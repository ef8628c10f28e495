# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: shopify
# Not the CDN's address, which articles and headless shops also use.
when: css('#shopify-features, meta[name=shopify-digital-wallet]') and path('*/products/*', '*/collections/*', '*/search')
evidence: synthetic
# The stock themes write every badge and both forms of a price, and their style sheet shows those that apply.
hidden: >-
  .price:not(.price--sold-out) .price__badge-sold-out, .price:not(.price--sold-out) .price__badge--sold-out,
  .price:not(.price--on-sale) .price__badge-sale, .price:not(.price--on-sale) .price__badge--sale,
  .price--on-sale .price__regular, .price:not(.price--on-sale) .price__regular ~ .price__sale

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
  list.currency:
    from:
      active: assigned('Shopify.currency').get('active').currency().when(not amounts().within($listed_cards).matches('[A-Z]{3}|[€£]'))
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
  - name: badges-that-do-not-apply
    html: >-
      <meta name=shopify-digital-wallet><script>Shopify.currency = {"active": "CAD"};</script><h1>Search</h1><ul>
      <li><a href=/products/a><img src=/a.jpg alt=""><h2>Hand grinder</h2></a>
      <div class=price><p class=price__regular>$58.00</p><p class=price__badge--sold-out>Sold out</p></div></li>
      <li><a href=/products/b><img src=/b.jpg alt=""><h2>Burr set</h2></a>
      <div class="price price--sold-out"><p class=price__regular>$21.00</p><p class=price__badge--sold-out>Sold out</p></div></li>
      <li><a href=/products/c><img src=/c.jpg alt=""><h2>Brush</h2></a><div class=price><p>$6.00</p></div></li></ul>
    url: https://shop.example.com/search?q=grinder
    inherited: [items]
    expect: {currency: CAD, items: [{available: null}, {available: false}, {available: null}]}
