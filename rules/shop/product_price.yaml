# yaml-language-server: $schema=../../schemas/pack.json
# What a product costs now, what it cost before, and its shipping.
format: 2

imports:
  shown_amounts: [shown_amounts, side_amounts, old_amounts]
  product_subject: [scripted_product]
  price_candidates: [price_specifications, declared_prices, tagged_prices]
  product_stock: [buy_box]

let:
  beside_price: $shown_amounts.outside($off_product).where(it.gap($prices.first()) < 120)
  scripted_prices: $scripted_product.each(it.get('salePrice', 'currentPrice', 'finalPrice', 'price', 'prices'))
  declared_old_prices:
    - $price_specifications.where(it.get('priceType').says('hint_list_price')).get('price')
    - meta('product:original_price:amount', 'og:price:standard_amount', 'product:price:normal_price')
    - if meta('product:sale_price:amount') then meta('product:price:amount')

set:
  # Where a product is gone, the nearest amount is often that of a substitute.
  shown_price: >-
    $prices.first()
    .when(not $sold_out_notice or $buy_buttons or $whole_product or $prices.first().gap($product_title) < 200)
    .each(it.money().min().when(it.says('old_price')) ?? it.money().first())

fields:
  product.price:
    confirm: $shown_price
    # An amount in a sentence, as on a page whose price is not drawn yet, contradicts no site's data.
    allow: >-
      $shown_amounts.where(it.measure('struck') == 0).money()
      .when($prices.first().except($side_amounts).caption(amounts()).length() < 25)
    from:
      data: $declared_prices
      tags: $tagged_prices
      shown: $shown_price
      # A whole number with no currency beside it may be in cents.
      script: >-
        $scripted_prices.each(
        it.get('current.value', 'current', 'currentPrice', 'promo.value', 'sale.value', 'sale', 'base.value', 'value', 'amount')
        ?? it.where(it.matches('[^0-9]') or $scripted_product.get('currency', 'currencyCode', 'priceCurrency'))).money().where(it > 0)
  product.original_price:
    from:
      shown: >-
        [$beside_price.is($old_amounts), $prices.first().says('old_price')].money().where(it > field('product.price'))
      labelled: $beside_price.where(it.caption(amounts()).says('old_price')).money().where(it > field('product.price'))
      data: $declared_old_prices.money().where(it > field('product.price'))
      # Two amounts and the percentage between them.
      by-percentage: >-
        $beside_price.money().where(it > field('product.price')).where(
          $buy_box.capture('([0-9]{1,2}) ?%').number()
          .where((it - 100 + field('product.price') / outer * 100).abs() < 1))
  product.currency:
    from:
      data: >-
        [$offers, $price_specifications, $whole_product].get('priceCurrency').currency()
        .when(field('product.price') == $declared_prices or not $prices)
      tags: >-
        [meta('product:price:currency', 'og:price:currency', 'priceCurrency'),
         css('[itemprop=priceCurrency]').attr('content')]
        .currency().when(field('product.price') == $tagged_prices)
      shown: field('product.price').currency() ?? $shown_price.currency()
      any-offer: >-
        [$offers.get('priceCurrency'),
         $scripted_product.get(
           'currency', 'currencyCode', 'price.currency', 'price.currencyCode', 'prices.currency',
           'prices.base.currency.code')]
        .currency()
  product.discount:
    from:
      worked-out: (100 - field('product.price') / field('product.original_price') * 100).round(0).where(it > 0) + '%'
      shown: >-
        $buy_box.where(it.gap($prices.first()) < 60 and it.measure('chars') < 50)
        .each(it.capture('[-−] ?([0-9]{1,2}) ?%') ?? it.says('discount').capture('^[^0-9]*([0-9]{1,2}) ?%')) + '%'
  product.shipping:
    from:
      shown: >-
        $buy_box.says('shipping').where(it.amounts() or it.says('free')).except($prices.first().closest($buy_box))
        .clip(120)
      data: >-
        $offers.get('shippingDetails.shippingRate').first()
        .each(if it.get('value').number() == 0 then 'free' else (it.get('value').money() + ' ') + it.get('currency'))

tests:
  # Without a style sheet, only their order of size tells the two prices apart.
  - page: tests/pages/product/scrambled.html
    url: https://shop.example.com/products/41
    expect:
      price: '135.00'
      original_price: '180.00'
      currency: EUR
      discount: 25%
      shipping: Delivery €4.95, in 2 to 3 days
  # The embedded price is stale.
  - page: tests/pages/product/swatches.html
    url: https://shop.example.com/products/41
    expect: {price: '56.00', original_price: '70.00', discount: 20%, shipping: 3.90 EUR}
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "Oak stool",
      "offers": {"@type": "AggregateOffer", "lowPrice": "40.00", "highPrice": "75.00", "priceCurrency": "NZD"}}</script>
      <h1>Oak stool</h1><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '40.00', currency: NZD, original_price: null}
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification": [
      {"priceType": "https://schema.org/StrikethroughPrice", "price": "60.00", "priceCurrency": "EUR"},
      {"price": "48.00", "priceCurrency": "EUR"}]}}</script>
      <h1>Oak stool</h1><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00', currency: EUR}
  # Both prices in one text.
  - html: >-
      <h1>Oak stool</h1><p>Was £60.00, now £48.00</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00'}
  # A saving and a unit price are lower than the price, and are not it.
  - html: >-
      <h1>Olive oil, 2 litres</h1><p><span>Save £3.00</span> <s>£15.00</s> <b>£12.00</b> <small>£6.00 per litre</small></p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.00', original_price: '15.00'}
  # The script has not drawn the price yet, and shipping is no stand-in for it.
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "Oak stool", "offers": {"price": 60.00, "priceCurrency": "EUR"}}</script>
      <h1>Oak stool</h1><p>Shipping: €4.95</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00'}
  # A style sheet draws the currency.
  - html: >-
      <h1>Oak stool</h1><p><span class="price">1,290</span></p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '1290', currency: null}
  # The digits of a name do not borrow the sign of a split price.
  - html: >-
      <div><h1>Cup 4oz</h1><p><span>$</span><span>9.50</span></p></div><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '9.50'}
  # The page bears out the tagged price, though another amount is nearer.
  - html: >-
      <meta property="og:price:amount" content="60.00"><meta property="og:price:currency" content="CAD">
      <h1>Oak stool</h1><p>Cushion: $25.00</p><p>The seat is turned from one piece of oak and finished with oil.</p>
      <p>$60.00</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', currency: CAD}
  - html: >-
      <h1>Oak stool</h1><p>Price: €48.00</p><p>Turned from one piece of oak, and oiled twice.</p><p>RRP: €60.00</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00'}
  - html: >-
      <h1>Oak stool</h1><p>€48.00</p><p>20% less until the end of our summer sale, down from</p><p>€60.00</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00'}
  - html: >-
      <h1>Oak stool</h1><p>€48.00</p><p>-20%</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: null, discount: 20%}
  # A substitute's price is not that of a product that is gone.
  - html: >-
      <meta property="og:type" content="product"><h1>Oak stool</h1><p>No longer available</p>
      <div><a href="/p/9"><img src="/9.jpg" alt="">Pine stool</a><p>€25.00</p></div>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock, price: null}
