# yaml-language-server: $schema=../../schemas/pack.json
# What a product costs now, what it cost before, and its shipping.
format: 2

imports:
  shown_amounts: [shown_amounts, side_amounts, old_amounts]
  amount_kinds: [untaxed_amounts, joint_amounts, lesser_phrases, lowest_amounts, price_ranges, bid_amounts, others_amounts]
  product_subject: [scripted_product]
  declared_prices: [price_specifications, declared_prices, declared_currency, tagged_prices, declared_range]
  product_stock: [buy_box]

let:
  beside_price: $shown_amounts.outside($off_product).where(it.gap($prices.first()) < 120)
  scripted_prices: $scripted_product.each(it.get('salePrice', 'currentPrice', 'finalPrice', 'price', 'prices'))
  scripted_currency: $scripted_product.get('currency', 'currencyCode', 'priceCurrency')
  declared_old_prices:
    - $price_specifications.where(it.get('priceType').says('hint_list_price')).get('price').text()
    - meta('product:original_price:amount', 'og:price:standard_amount', 'product:price:normal_price')
    - if meta('product:sale_price:amount') then meta('product:price:amount')
  # The element that shows the price that was settled on.
  price_tag: $prices.take(3).where(it.money() == field('product.price')).first()
  # Many currencies share these signs, so data knows better than the page's region which is meant.
  sure_currency: >-
    $price_tag.where(it.matches('[A-Z]{3}') or not it.matches('[$¥￥元₨﷼]|(?i)kr|rs|lei|bs|руб|р[.]'))
    .money().where(it == field('product.price')).currency()
  is_declared_least: >-
    $declared_range.get('lowPrice', 'minPrice').declared($declared_currency) == field('product.price')
    and ($price_tag.is([$lowest_amounts, $others_amounts]) or not $price_tag)

set:
  # Where a product is gone, the nearest amount is often that of a substitute.
  shown_price: >-
    $prices.first()
    .when(not $sold_out_notice or $buy_buttons or $whole_product or $prices.first().gap($product_title) < 200)
    .each(it.is($joint_amounts).phrases(amounts()).where(not it == $lesser_phrases)
    .sort_by(it.says('old_price').count()).money() ?? it.money()).first()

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
        ?? it.where(it.matches('[^0-9]') or $scripted_currency)).declared($scripted_currency).where(it > 0)
  product.price_is_lowest:
    from:
      shown: true.when($price_tag.is($lowest_amounts))
      data: true.when($is_declared_least)
  product.highest_price:
    from:
      shown: $price_tag.closest($price_ranges).money().where(it > field('product.price'))
      data: $declared_range.when($is_declared_least).get('highPrice', 'maxPrice').declared($declared_currency)
  product.price_is_bid:
    from:
      shown: true.when($shown_amounts.is($bid_amounts).outside($off_product).money() == field('product.price'))
      button: true.when(field('product.price') and $buy_buttons.says('bid') and not $buy_buttons.says('add_to_cart'))
  product.price_before_tax:
    from:
      shown: true.when($price_tag.is($untaxed_amounts))
      data: >-
        true.when(not $price_tag and $price_specifications.where(it.get('price').money() == field('product.price'))
        .get('valueAddedTaxIncluded').text().lower() == 'false')
  product.price_wording:
    from:
      shown: $price_tag.is($side_amounts).phrases(amounts()).first().where(it == $lesser_phrases).clip(60)
      another-sellers: $price_tag.is($others_amounts).phrases(amounts()).says('other_sellers').clip(60)
  product.original_price:
    from:
      shown: >-
        [$beside_price.is($old_amounts).money(), $prices.first().says('old_price').phrases(amounts())
        .where(not it == $lesser_phrases).money()]
        .where(it > field('product.price'))
      labelled: $beside_price.phrases(amounts()).says('old_price').money().where(it > field('product.price'))
      data: $declared_old_prices.declared(field('product.currency')).where(it > field('product.price'))
      # Two amounts and the percentage between them.
      by-percentage: >-
        $beside_price.money().where(it > field('product.price')).where(
          $buy_box.capture('([0-9]{1,2}) ?%').number()
          .where((it - 100 + field('product.price') / outer * 100).abs() < 1))
  product.currency:
    from:
      sign: $sure_currency
      data: $declared_prices.where(it == field('product.price')).currency() ?? $declared_currency.when(not $prices)
      tags: $tagged_prices.where(it == field('product.price')).currency()
      shown: field('product.price').currency() ?? $shown_price.currency()
      any-offer: >-
        [$declared_currency,
         $scripted_product.get(
           'currency', 'currencyCode', 'price.currency', 'price.currencyCode', 'prices.currency',
           'prices.base.currency.code')]
        .currency()
  product.discount:
    from:
      worked-out: (100 - field('product.price') / field('product.original_price') * 100).round(0).where(it > 0) + '%'
      # A link, or a count after the percentage, offers a discount that this price lacks.
      shown: >-
        $buy_box.where(it.gap($prices.first()) < 60 and it.measure('chars') < 50 and it.measure('link_share') < 0.5)
        .where(it.amounts() or not it.matches('%.*[0-9]'))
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
  - name: saving-first-in-one-text
    html: >-
      <html lang=de><h1>Oak stool</h1> <p class=price>Sie sparen 8,00 €, 32,00 € statt 40,00 €</p> <button>In den
      Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '32.00', original_price: '40.00'}
  - name: recommended-price-in-a-table
    html: >-
      <html lang=fr><h1>Oak stool</h1> <table><tr><th>Prix conseillé<td>40,00 €<tr><th>Prix<td>32,00 €</table>
      <button>Ajouter au panier</button>
    url: https://shop.example.com/products/41
    expect: {price: '32.00', original_price: '40.00'}
  - name: unit-price-in-the-same-text
    html: >-
      <h1>Oak stool</h1> <p class=price>€2.49 (€4.98/kg)</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '2.49', original_price: null, price_wording: null}
  - name: only-by-the-metre
    html: >-
      <h1>Oak stool</h1> <p class=price>€24.90/m²</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '24.90', price_wording: €24.90/m²}
  - name: only-shipping
    html: >-
      <meta property=og:type content=product><h1>Oak stool</h1> <p class=price>Shipping: €4.95</p> <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {price: null}
  - name: an-instalment-against-data
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price": "60.00"}}</script>
      <h1>Oak stool</h1> <p class=price>€5.00 a month</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00'}
  - name: three-decimals-in-a-script
    html: >-
      <script id=__NEXT_DATA__ type=application/json>{"product": {"name": "Oak stool", "price": "19.990"}}</script>
      <h1>Oak stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '19.99'}
  - name: a-discount-on-four-or-more
    html: <h1>Oak stool</h1> <p>€60.00</p> <p>Save 10% on 4+</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', discount: null}
