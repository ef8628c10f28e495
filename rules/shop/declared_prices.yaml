# yaml-language-server: $schema=../../schemas/pack.json
# The prices that a product's embedded data and tags declare, each in the currency of its own offer.
# Types and barriers read these rules, so nothing here may read `$type` or `$barriers`.
format: 2

imports:
  product_title: [site_names]
  shown_amounts: [shown_amounts]
exports: [price_specifications, declared_prices, declared_currency, tagged_prices, declared_range]

words:
  hint_list_price: [listprice, strikethroughprice, msrp, srp, minimumadvertisedprice, invoiceprice]
  # The values of schema.org's PriceComponentTypeEnumeration, and the kinds of PriceSpecification that are charges.
  hint_part_price:
    [installment, downpayment, activationfee, cleaningfee, distancefee, deliverychargespecification,
     paymentchargespecification]
  # The UN/CEFACT codes and the words for one piece.
  hint_piece: [=c62, =h87, =ea, =nar, =pce, =ct, =each, =piece, =item, =unit]
  hint_used: [usedcondition, refurbishedcondition, damagedcondition]

let:
  # Rules have no clock. A day is past if it is before this pack was written, or before one that the page's data gives.
  latest_known_day: >-
    [20260101, jsonld('*').take(200).get('dateModified', 'datePublished').date().replace('-', '').number()].max()
  # The shop's own new and current offers come first.
  all_offers: >-
    $offers.sort_by([0, 1.when(it.get('seller.name').like($site_names) < 0.6), 2.when(it.get('itemCondition')
    .says('hint_used')),
    4.when(it.get('validThrough', 'priceValidUntil').date().replace('-', '').number() < $latest_known_day)].sum())
  # Of one piece, for anybody. With a `valueReference`, the quantity is that of the pack itself.
  whole_specifications: >-
    $all_offers.get('priceSpecification')
    .where(not it.get('validForMemberTier') and not it.get('eligibleQuantity.minValue').number() > 1)
    .where(not it.get('@type', 'priceComponentType', 'priceType').says('hint_part_price') and not it.get('name')
    .says('side_cost', 'per_unit'))
  unexpired_specifications: >-
    $whole_specifications.where(not it.get('validThrough').date().replace('-', '').number() < $latest_known_day)
  piece_specifications: >-
    $unexpired_specifications.where(it.get('referenceQuantity.valueReference')
    or it.get('referenceQuantity.unitCode', 'referenceQuantity.unitText', 'unitCode', 'unitText').all(it.says('hint_piece'))
    or it.get('referenceQuantity.value').number().where(not it == [1, 10, 100, 1000]))
  price_specifications: >-
    $piece_specifications.where(not it.get('billingDuration')) ?? $piece_specifications.when(not $offers.get('price'))
  current_specifications: >-
    $price_specifications.where(not it.get('priceType').says('hint_list_price'))
    .sort_by(if it.get('valueAddedTaxIncluded').text().lower() == 'false' then 1 else 0)
  offer_currencies: >-
    [$offers, $offers.get('priceSpecification'), $whole_product].get('priceCurrency').currency().unique()
  # What an offer without a currency of its own is in.
  declared_currency: $offer_currencies.when($offer_currencies.count() == 1)
  priced_objects:
    - >-
      $current_specifications.where(it.get('valueAddedTaxIncluded').text().lower() == 'true')
      .when($current_specifications.count() > 1)
    - $all_offers.where(it.get('price'))
    - $current_specifications
    - $all_offers.where(it.get('lowPrice'))
    - $whole_product
  # A property without a `content` is text for people, whose point may group thousands.
  printed_amounts:
    - $shown_amounts.money()
    - >-
      css('[itemprop=price], [property=price]').except('[content]').visible().money()
      .when(not $declared_currency == ['BHD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND'])
  # Some shops do group thousands with a point here, and then the page shows the same number.
  declared_prices: >-
    $priced_objects.each(
    it.get('price').matches('[.][0-9]{3}$').money().where(it == $printed_amounts).text()
    .declared(it.get('priceCurrency') ?? $declared_currency)
    ?? it.get('price', 'minPrice', 'lowPrice').first().declared(it.get('priceCurrency') ?? $declared_currency)).where(it > 0)
  declared_range: >-
    [$offers, $current_specifications].where(not it.get('price'))
    .where(it.get('lowPrice', 'minPrice').declared($declared_currency) < it.get('highPrice', 'maxPrice')
    .declared($declared_currency)).first()
  tagged_currency: >-
    [meta('product:price:currency', 'og:price:currency', 'priceCurrency'), css('[itemprop=priceCurrency]').attr('content')]
  price_property: css('[itemprop=price]').outside($off_product).first()
  price_tags:
    - meta('product:sale_price:amount', 'product:price:amount', 'og:price:amount', 'product:price')
    - $price_property.attr('content') ?? $price_property.money().first().text()
  tagged_prices: >-
    $price_tags.each(it.matches('[.][0-9]{3}$').money().where(it == $printed_amounts).text() ?? it)
    .declared($tagged_currency).where(it > 0)

set:
  # The offers for the variant shown, or else all of the product's.
  offers: >-
    ($variant.get('offers') ?? $variant)
    ?? [$whole_product.get('offers', 'offers.offers'), $whole_product.get('hasVariant.offers')]
    ?? css('[itemtype$="/Offer"], [itemtype$="/AggregateOffer"], [typeof$=Offer]').outside($off_product).first().item()

tests:
  - name: a-point-is-decimal
    html: >-
      <html lang=de><script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price":
      "249.000", "priceCurrency": "EUR"}}</script> <h1>Oak stool</h1>  <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '249.00', currency: EUR}
  - name: a-point-in-a-tag
    html: >-
      <meta property=product:price:amount content=7.125><meta property=product:price:currency content=KWD> <h1>Oak
      stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '7.125', currency: KWD}
  - name: a-currency-without-decimals
    html: >-
      <html lang=es><script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price":
      "19.990", "priceCurrency": "CLP"}}</script> <h1>Oak stool</h1>  <button>Añadir al carrito</button>
    url: https://shop.example.com/products/41
    expect: {price: '19990', currency: CLP}
  - name: the-page-shows-thousands
    html: >-
      <html lang=de><script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price":
      "1.299", "priceCurrency": "EUR"}}</script> <h1>Oak stool</h1> <p>1.299 €</p> <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '1299', currency: EUR}
  - name: its-own-currency
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": [{"price": "60.00",
      "priceCurrency": "USD"}, {"price": "80.00", "priceCurrency": "CAD"}]}</script> <h1>Oak stool</h1> <p>$80.00</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '80.00', currency: CAD}
  - name: one-amount-in-two-currencies
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": [{"price": "52.00",
      "priceCurrency": "EUR"}, {"price": "52.00", "priceCurrency": "CHF"}]}</script> <h1>Oak stool</h1> <p>CHF 52.00</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '52.00', currency: CHF}
  - name: charges-and-instalments
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"@type": "DeliveryChargeSpecification", "price": 4.95, "priceCurrency": "EUR"}, {"priceComponentType":
      "https://schema.org/Installment", "price": 5, "priceCurrency": "EUR"}, {"billingDuration": 12, "price": 6,
      "priceCurrency": "EUR"}, {"price": "60.00", "priceCurrency": "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', original_price: null}
  - name: by-weight-and-in-bulk
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"price": 25.8, "referenceQuantity": {"value": 1, "unitCode": "KGM"}, "priceCurrency": "EUR"}, {"price": 9.9,
      "eligibleQuantity": {"minValue": 10}, "priceCurrency": "EUR"}, {"price": 12.9, "referenceQuantity": {"value": 1,
      "unitCode": "C62"}, "priceCurrency": "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.90'}
  - name: only-by-the-litre
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"price": 25.8, "unitCode": "LTR", "priceCurrency": "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {price: null}
  - name: expired
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"price": "45.00", "validThrough": "2019-12-31T23:59:59Z", "priceCurrency": "EUR"}, {"price": "60.00",
      "priceCurrency": "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00'}
  - name: not-yet-expired
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"price": "45.00", "validThrough": "2099-12-31", "priceCurrency": "EUR"}, {"price": "60.00", "priceCurrency":
      "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '45.00'}
  - name: declared-with-and-without-tax
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"priceSpecification":
      [{"price": "50.00", "valueAddedTaxIncluded": false, "priceCurrency": "EUR"}, {"price": "60.00",
      "valueAddedTaxIncluded": true, "priceCurrency": "EUR"}]}}</script> <h1>Oak stool</h1>  <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', price_before_tax: null}
  - name: a-used-offer-first
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": [{"price": "11.20",
      "itemCondition": "https://schema.org/UsedCondition"}, {"price": "18.50"}]}</script> <h1>Oak stool</h1>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '18.50'}
  - name: a-declared-range
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"lowPrice": "12.00",
      "highPrice": "48.00", "priceCurrency": "GBP"}}</script> <h1>Oak stool</h1>  <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.00', price_is_lowest: true, highest_price: '48.00'}
  - name: the-shops-own-offer
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": [{"price": "11.20", "seller":
      {"name": "Bargain Barn"}}, {"price": "18.50", "seller": {"name": "Example"}}]}</script> <h1>Oak stool</h1>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '18.50'}
  - name: thousands-in-a-visible-property
    html: >-
      <main itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Oak stool</h1> <p itemprop=offers itemscope
      itemtype=https://schema.org/Offer><meta itemprop=priceCurrency content=COP> <span
      itemprop=price>129.900</span></p><button>Add to cart</button></main>
    url: https://shop.example.com/products/41
    expect: {price: '129900'}
  - name: decimals-in-a-visible-property
    html: >-
      <main itemscope itemtype=https://schema.org/Product><h1 itemprop=name>Oak stool</h1> <p itemprop=offers itemscope
      itemtype=https://schema.org/Offer><meta itemprop=priceCurrency content=KWD> <span
      itemprop=price>129.900</span></p><button>Add to cart</button></main>
    url: https://shop.example.com/products/41
    expect: {price: '129.90'}
