# yaml-language-server: $schema=../../schemas/pack.json
# Amounts that look like the price and are not all of it: before tax, the lowest of several, a bid or another seller's.
format: 2

imports:
  page-parts: [parts]
  shown_amounts: [side_phrases, plain_amounts, old_amounts]
exports:
  [untaxed_amounts, net_amounts, gross_amounts, joint_amounts, lesser_phrases, lowest_amounts, price_ranges, bid_amounts,
   others_amounts]

words:
  hint_before_tax: [excluding tax, excl tax, ex tax, without tax, tax excl, ex vat, exc vat, excl vat, exvat, net, netto]
  hint_after_tax: [including tax, incl tax, inc tax, with tax, tax incl, inc vat, incl vat, incvat, gross, brutto]
  hint_other_sellers:
    [other seller*, otherseller*, other offer*, other merchant*, more seller*, more offer*, more buying, marketplace offer*,
     olp, used offer*, third party]

let:
  current_amounts: $plain_amounts.except($old_amounts)
  joint_amounts: $plain_amounts.where(it.money().count() > 1)
  worded_as_net: >-
    $current_amounts.where(it.phrases(amounts()).all(it.says('before_tax') or it.matches('[+]').replace('.*[+]', '')
    .says('tax')))
  # In "65 € net 78 € gross" the second amount gets both words.
  untaxed_amounts: $worded_as_net.where(not it.phrases(amounts()).says('after_tax'))
  maybe_net: >-
    [$worded_as_net, $current_amounts.where([it, it.parent()].hinted('hint_before_tax').where(it.measure('chars') < 60))]
  # Words after the last of two amounts may be about both, as in "48 € 60 € with tax".
  taxed_amounts: >-
    $current_amounts.where([it, it.parent()].hinted('hint_after_tax') or it.phrases(amounts()).says('after_tax')
    .where(it.says('before_tax') or not it.matches('^[^\pL]*[0-9]') or it.matches('[)）]$')))
  tax_words: >-
    [$maybe_net, $taxed_amounts, $current_amounts.where(it.phrases(amounts()).says('after_tax'))].unique().take(300)
  beside_tax_words: $current_amounts.where(it.gap($tax_words) < 120).take(300)
  # No sales tax is above 27%.
  net_amounts: >-
    $beside_tax_words.where(
      ($beside_tax_words.when(it.is($maybe_net)) ?? $taxed_amounts).within(it.ancestors().take(4).last())
      .where(it.gap(outer) < 120).each(it.money().first())
      .where(it > outer.money().first() * 1.02 and it < outer.money().first() * 1.28))
  gross_amounts: $current_amounts.except($net_amounts).where(it.gap($net_amounts) < 120).is($tax_words)
  net_phrases: >-
    $joint_amounts.where(it.says('before_tax', 'after_tax') and not it.says('old_price'))
    .each(it.phrases(amounts()).where(not it == $side_phrases)
    .where(outer.money().max() > it.money() * 1.02 and outer.money().max() < it.money() * 1.28))
  # The amounts to pass over in an element that holds several.
  lesser_phrases: '[$side_phrases, $net_phrases, $joint_amounts.phrases(amounts()).says("other_sellers")]'

  rising_pairs: >-
    [$joint_amounts, $current_amounts.each(it.ancestors().take(3).where(it.measure('chars') < 60 and it.amounts()
    .count() == 2))]
    .unique().where(it.measure('chars') < 60 and it.money().count() == 2 and it.money().first() < it.money().last())
  price_ranges: >-
    $rising_pairs.where(it.matches('^[^0-9]*[0-9][0-9., ]*[^0-9]{0,5}[-–—~〜～] ?[^0-9 ]{0,3} ?[0-9][0-9.,]*(?:$|[^0-9.,%])')
    or it.capture('[0-9][^ ]*(?: [^ ]{1,3})? (\pL+(?: la)?) [^0-9 ]{0,3} ?[0-9]').says('up_to'))
  worded_as_lowest: >-
    $current_amounts.where(it.phrases(amounts()).first().where(
      it.replace('[0-9].*', '').says('price_from').length() < 32
      or it.replace('^[^0-9]*', '').clip(24).says('price_upwards') or it.matches('[0-9][^0-9 ]{0,2} ?[~〜～]'))
    .where(not it.says('old_price', 'discount', 'shipping')))
  lowest_amounts: '[$worded_as_lowest, $current_amounts.within($price_ranges)]'
  bid_amounts: $current_amounts.where(it.phrases(amounts()).says('bid'))
  others_labels: >-
    blocks().where(it.measure('chars') < 60).says('other_sellers').where(not it.holding($plain_amounts)
    and it.measure('link_share') < 0.5)
  others_offers: >-
    [$parts.hinted('hint_other_sellers'),
     $others_labels.each(it.section().where(it.holding($plain_amounts)).first())
     .where(it.gap($others_labels) < 20)].where(not it.holding($product_title))
  others_amounts: $plain_amounts.where(it.within($others_offers) or it.phrases(amounts()).all(it.says('other_sellers')))

tests:
  - name: tax-in-two-lines
    html: >-
      <h1>Oak stool</h1> <p class=price>£50.00 ex VAT</p><p>£60.00 inc VAT</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', original_price: null, price_before_tax: null}
  - name: tax-in-one-text
    html: >-
      <html lang=fr><h1>Oak stool</h1> <p class=price>50,00 € HT 60,00 € TTC</p> <button>Ajouter au panier</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', original_price: null}
  - name: net-price-is-declared
    html: >-
      <html lang=de><script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price":
      "100.00", "priceCurrency": "EUR"}}</script> <h1>Oak stool</h1> <p><b class=price>100,00 €</b> netto <small>119,00
      €</small> brutto</p> <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '119.00', currency: EUR}
  - name: tax-in-brackets
    html: >-
      <html lang=ja><h1>Oak stool</h1> <p>1,000円（税込1,100円）</p> <button>カートに入れる</button>
    url: https://shop.example.com/products/41
    expect: {price: '1100'}
  - name: tax-by-class
    html: >-
      <h1>Oak stool</h1> <p><span class=price-excluding-tax>$50.00</span> <span
      class=price-including-tax>$55.00</span></p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '55.00'}
  - name: only-before-tax
    html: >-
      <h1>Oak stool</h1> <p class=price>£50.00 + VAT</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '50.00', price_before_tax: true}
  - name: a-former-price-with-tax
    html: >-
      <html lang=de><h1>Oak stool</h1> <p><b>48,00 €</b> <span class=old-price>60,00 €</span> inkl. MwSt.</p> <button>In
      den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00'}
  - name: lowest-by-a-word
    html: >-
      <html lang=de><h1>Oak stool</h1> <p>Ab <b>12,00 €</b></p> <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.00', price_is_lowest: true, highest_price: null}
  - name: lowest-by-a-word-after
    html: >-
      <html lang=ko><h1>Oak stool</h1> <p>12,000원부터</p> <button>장바구니 담기</button>
    url: https://shop.example.com/products/41
    expect: {price: '12000', price_is_lowest: true}
  - name: a-range
    html: >-
      <h1>Oak stool</h1> <p class=price><span>$12.00</span> – <span>$48.00</span></p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.00', price_is_lowest: true, highest_price: '48.00', original_price: null}
  - name: a-range-in-words
    html: >-
      <h1>Oak stool</h1> <p class=price>£12.00 to £48.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '12.00', highest_price: '48.00'}
  - name: reduced-from
    html: >-
      <h1>Oak stool</h1> <p class=price>£48.00, reduced from £60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '48.00', original_price: '60.00', price_is_lowest: null}
  - name: a-starting-bid
    html: >-
      <h1>Oak stool</h1> <p>Starting bid: <b class=price>$5.00</b></p><button>Place bid</button>
    url: https://shop.example.com/products/41
    expect: {price: '5.00', price_is_bid: true}
  - name: a-bid-and-a-fixed-price
    html: >-
      <html lang=de><h1>Oak stool</h1> <p>Startgebot: <b class=price>5,00 €</b></p><p>Preis: <b class=price>45,00
      €</b></p> <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {price: '45.00', price_is_bid: null}
  - name: other-sellers-in-a-line
    html: >-
      <html lang=fr><script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"@type":
      "AggregateOffer", "lowPrice": "11.20", "highPrice": "18.50", "priceCurrency": "EUR"}}</script> <h1>Oak stool</h1>
      <p>Autres vendeurs : 3 à <b class=price>11,20 €</b></p><p><b class=price>18,50 €</b></p> <button>Ajouter au
      panier</button>
    url: https://shop.example.com/products/41
    expect: {price: '18.50', price_is_lowest: null}
  - name: other-sellers-under-a-heading
    html: >-
      <h1>Oak stool</h1> <section><h2>More buying choices</h2><p>Sawmill <b class=price>$11.20</b></p></section>
      <div><b>$18.50</b></div> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '18.50'}
  - name: only-data-has-the-tax
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price": "60.00"}}</script>
      <h1>Oak stool</h1> <p class=price>£50.00 ex VAT</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', price_before_tax: null}
