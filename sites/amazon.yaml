# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: amazon
hosts: [amazon.*]
evidence: synthetic
# Each price is written twice: once for screen readers, and once in pieces.
hidden: .a-offscreen, .aok-offscreen, .aok-hidden, .a-popover-preload

types:
  product_detail: {signals: {site-address: "+30 if path('*/dp/*', '/gp/product/*')"}}
  listing: {signals: {site-address: "+30 if path('*/b', '*/b/*', '*/zgbs/*', '/gp/bestsellers*')"}}
  search_results: {signals: {site-address: "+30 if path('/s', '*/s/*', '*/s')"}}

let:
  unavailable: css('#outOfStock')
  price_block: css('#corePriceDisplay_desktop_feature_div').first()
  choices: assigned('variationValues').first()

set:
  buy_buttons: css('#add-to-cart-button').visible() ?? $usual_buy_buttons
  tiles: css('[data-component-type=s-search-result]') ?? css('#gridItemRoot, .dcl-product')
  # A heading outside the link is the brand.
  tile_names: "[css('a h2, h2 a, .dcl-product-label, [class*=p13n-sc-css-line-clamp]'), css('h2')]"
  tile_prices: css('.a-price:not(.a-text-price) .a-offscreen, [class*=p13n-sc-price_]')
  # The amounts on the page of an unavailable product are those of other products.
  prices: {signals: {unavailable: -100 if $unavailable}}

fields:
  product.name:
    from:
      product-title: css('#productTitle')
  product.price:
    from:
      to-pay: $price_block.css('.priceToPay').money()
      buying-options: css('.twister-plus-buying-options-price-data').json().find('priceAmount').first().money()
      price-block: "css('#priceblock_dealprice, #priceblock_saleprice, #priceblock_ourprice').money()"
      other-sellers: "css('#olp_feature_div .a-color-price').when(not $unavailable and not css('#add-to-cart-button')).money()"
  product.original_price:
    from:
      list-price: ($price_block.css('[data-a-strike] .a-offscreen') ?? css('.priceBlockStrikePriceString')).money()
  product.availability:
    from:
      buy-box: "'out_of_stock'.when($unavailable) ?? 'in_stock'.when(css('#add-to-cart-button'))"
  product.brand:
    from:
      overview: css('.po-brand td:last-child')
      byline: >-
        css('a#bylineInfo')
        .replace('^.*: |^(Visit the|Besuchen Sie den|Visita la tienda de|Visiter la boutique|Visita lo Store di) |[ -]Store$|のストアを表示$', '')
  product.sku:
    from:
      asin: css('input#ASIN').attr('value') ?? url('path').capture('/dp/([0-9A-Z]{10})')
  product.rating:
    from:
      stars: css('#acrPopover').first().attr('title').capture('[0-9][.,][0-9]').number()
  product.review_count:
    from:
      ratings: css('#acrCustomerReviewText').number()
  product.options:
    from:
      variations: >-
        $choices.keys().each($choices.at(it).each({name: assigned('variationDisplayLabels').at(outer), value: it,
        selected: true.when(it == assigned('selected_variations').at(outer))}))
      controls: null
  product.images:
    from:
      gallery: assigned('colorImages').get('initial').each(it.get('hiRes') ?? it.get('large'))
  list.items:
    from:
      results: $tile_items

tests:
  - page: tests/pages/amazon/product.html
    url: https://www.amazon.com/Harbor-Kettle/dp/B0TEST0001
    expect:
      type: product_detail
      name: Harbor Gooseneck Kettle, 2 Pack
      price: '64.50'
      original_price: '80.00'
      availability: in_stock
      brand: Harbor
      sku: B0TEST0001
      rating: 4.4
      review_count: 1208
      options: [{name: Color, value: Black, selected: null}, {name: Color, value: Copper, selected: true}]
      images: [https://m.media-amazon.com/images/I/front.jpg, https://m.media-amazon.com/images/I/side.jpg]
  - page: tests/pages/amazon/product-2021.html
    url: https://www.amazon.de/dp/B0TEST0002
    expect: {price: '18.90', original_price: '24.90', currency: EUR, brand: Talwerk, sku: B0TEST0002}
  - page: tests/pages/amazon/buying-options.html
    url: https://www.amazon.com/dp/B0TEST0003
    expect: {price: '12.75'}
  - html: <h1 id=productTitle>Fan heater</h1><div id=olp_feature_div>New from <span class=a-color-price>$41.20</span></div>
    url: https://www.amazon.com/dp/B0TEST0007
    expect: {price: '41.20'}
  - page: tests/pages/amazon/unavailable.html
    url: https://www.amazon.co.uk/dp/B0TEST0004
    expect: {price: null, availability: out_of_stock}
  - page: tests/pages/amazon/search.html
    url: https://www.amazon.com/s?k=kettle
    expect:
      type: search_results
      items: [{name: Gooseneck Kettle, price: '64.50'}, {name: Travel Kettle, price: '19.99'}]
  - {html: '<p>Loading</p>', url: 'https://www.amazon.com/Best-Sellers/zgbs/kitchen', expect: {type: listing}}
  - {html: '<h1>Guide</h1><p>Read this first.</p>', url: 'https://docs.aws.amazon.com/lambda/latest/dg/', expect: {type: documentation}}
