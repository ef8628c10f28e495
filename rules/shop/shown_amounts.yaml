# yaml-language-server: $schema=../../schemas/pack.json
# The amounts that a page shows, and which of them are side costs or former prices.
format: 2

imports:
  page-parts: [parts]
exports:
  [bare_amounts, shown_amounts, side_phrases, unit_phrases, shipping_phrases, side_amounts, plain_amounts, undercut_amounts,
   old_amounts]

words:
  hint_price: ['*price', '*prices', amount]
  hint_old_price:
    [old, was, oldprice, wasprice, original, orig, origin, regular, compare, list price, listprice, rrp, msrp, before,
     previous, former, strike*, crossed, through, retail]
  hint_new_price:
    [sale, special, final, current, now, actual, selling, saleprice, our price, ourprice, main price, new price,
     price new]
  hint_side_cost:
    [shipping, delivery, installment*, instalment*, financ*, saving, savings, save, unit price, price unit, per unit,
     coupon, warranty, klarna, afterpay, affirm, minicart, mini cart, future, upcoming, tax amount, ecotax, eco tax,
     unitprice, base price unit, price per, per month, monthly, logistics, postage]

let:
  # Where a style sheet or a picture draws the currency, only the element's name tells a price.
  bare_amounts: >-
    $parts.hinted('hint_price').where(it.measure('chars') > 0 and it.measure('chars') < 16)
    .matches('^[^0-9A-Za-z]{0,2}[0-9][0-9., ]*-?$').outermost()
    .where(not it.within(amounts()) and not it.holding(amounts()) and not it.parent().children().holding(amounts()))
  shown_amounts: '[amounts(), $bare_amounts].visible()'
  # One element may hold a price and a side cost, so each amount is judged by its own words.
  worded_phrases: $shown_amounts.phrases(amounts()).unique().matches('\pL|[-−+×]')
  unit_phrases:
    - $worded_phrases.says('per_unit')
    - >-
      $worded_phrases.matches('(?i)[0-9].{0,8}/ ?(?:10*|[0-9]+[.,]?[0-9]* ?)? ?(?:[kкmм]?[gг]|[mcмd]?[lл]|ltr|lt|lit[er]{2}|kilo|lb|(?:fl\.? ?)?oz|[mм][²³23]?|qm|sq\.? ?ft|count|ct|公?斤|千?克|升)(?:$|[^\pL])')
    - $worded_phrases.matches('(?i)^[^0-9]{0,12}10* ?(?:k?g|m?l|кг|л|m[²2]?) ?[=:]')
  # In "$8.95 shipping" the word names the amount. In "$140 + shipping" and "$140, free shipping" it does not.
  shipping_phrases: >-
    $worded_phrases.says('shipping').where(not it.says('free') and it.length() < 48)
    .where(not it.replace('^[^0-9]*', '').says('on_top') and not it.matches('[0-9].*(?:[+]|[.,;] )'))
  # In "$19.99 Save 20%" the words are about the percentage.
  side_phrases:
    - $worded_phrases.says('side_cost').where(not it.matches('^[^0-9%]*[0-9][^%(]*[0-9] ?%'))
    - $worded_phrases.where(it.replace('[0-9].*', '').says('side_cost'))
    - >-
      $worded_phrases.matches('^[-−+] ?[^ ]{0,4}[0-9]|(?:^|[^0-9.,])[0-9]{1,2} ?[x×] ?(?:\pL{2} )?[^ 0-9]{0,3} ?[0-9]+[.,]|[x×] ?[0-9]{1,2}$')
    - $unit_phrases
    - $shipping_phrases
  # In "$2 off orders over $15" the words are about both amounts.
  vouchers: >-
    $shown_amounts.says('side_cost').innermost().where(it.money().first() < it.money().last())
    .where(not it.says('old_price') and not it.matches('[0-9][^0-9]*(?:[(（;|+]|, )'))
  # Shipping, instalments, savings and the price per litre.
  side_amounts: >-
    $shown_amounts.where(
      it.phrases(amounts()).all(it == $side_phrases) or it.is($vouchers) or it.matches('^[-−+] ?[^ ]{0,4}[0-9]')
      or it.within($parts.hinted('hint_side_cost').where(it.measure('chars') < 150)))
  plain_amounts: $shown_amounts.except($side_amounts).where(it.measure('struck') == 0 and it.money() > 0)
  price_rows: $plain_amounts.each(it.ancestors().take(4).where(it.measure('chars') < 200).last()).outermost()
  untaxed_twins: $plain_amounts.where(it.phrases(amounts()).says('before_tax'))
  # Amounts with a lower one right beside them, which is how a sale looks without its style sheet.
  undercut_amounts: >-
    $plain_amounts.where(
      it.closest($price_rows).css('*').is($plain_amounts).where(
        it.measure('chars') < 22 and it.gap(outer) < 40 and it.money().first() < outer.money().first()
        and it.money().first() * 11 > outer.money().first() and (outer.is($untaxed_twins) or not it.is($untaxed_twins))))
  # Those from which the row's percentage leads to the lower amount.
  reduced_amounts: >-
    $undercut_amounts.where(not it.ancestors().take(3).hinted('hint_new_price').where(it.amounts().count() < 2)).where(
      ((it.closest($price_rows).amounts().money() / it.money().first()) * 100
       + it.closest($price_rows).capture('([0-9]{1,2}) ?%').number())
      .where(it > 99 and it < 101))
  old_amounts: >-
    [$shown_amounts.where(it.measure('struck') == 1), $reduced_amounts,
     $undercut_amounts.where(it.phrases(amounts()).all(it.says('old_price'))
       or [it, it.ancestors().take(2)].hinted('hint_old_price').where(it.amounts().count() < 2))]

tests:
  - name: former-and-side-amounts
    html: <h1>Oak stool</h1><p><s>€60.00</s> <b>€48.00</b></p><p>It is turned from one piece.</p><p>Shipping €4.95</p>
    expect:
      $old_amounts.money(): '60.00'
      $side_amounts.money(): '4.95'
      $plain_amounts.money(): '48.00'
  - name: each-amount-has-its-words
    html: >-
      <p>£32.00 (RRP £40.00, you save £8.00)</p><p><b>€2.49</b> plus <i>€4.95</i> shipping</p> <p>Was <s>$9.00</s> now
      $7.00 <small>$1.40/kg</small></p>
    url: https://shop.example.com/products/41
    expect:
      {'amounts().phrases(amounts())': [£32.00, RRP £40.00, you save £8.00), €2.49, plus €4.95 shipping, now $7.00, Was
       $9.00, $1.40/kg]}
  - name: words-about-another-thing
    html: >-
      <p>$19.99 Save 20%</p><p>$140.00 + shipping</p><p>$60.00 free delivery</p><p>$12.00 / 16 pieces</p> <p>$8.95
      shipping</p><p>12 x $5.50</p><p>$0.31/fl oz</p>
    url: https://shop.example.com/products/41
    expect: {$side_amounts.money(): ['8.95', '5.50', '0.31']}
  - name: split-numbers
    html: >-
      <p><i> $ </i> <b> 18 <i> . </i> </b> <i> 75 </i></p><p><b>$21</b> <i>.</i> <i>40</i></p> <p><b>34,</b> <i>95
      €</i></p><p><b>27</b> <sup>€90</sup></p><p><span><b>$84</b></span> <sup>97</sup></p>
    url: https://shop.example.com/products/41
    expect: {amounts().money(): ['18.75', '21.40', '34.95', '27.90', '84.97']}
  - name: a-count-is-no-cents
    html: >-
      <div><p><b>$18</b></p><p><span>12</span> <span>reviews</span></p></div>
    url: https://shop.example.com/products/41
    expect: {amounts().money(): '18'}
  - name: three-decimals
    html: >-
      <p>12,500 DT</p><p>KD 4.750</p><p>1,250 KWD</p><p>BHD 1,250.500</p><p>25.000 IQD</p><p>€1.299</p>
    url: https://shop.example.com/products/41
    expect: {amounts().money(): ['12.50', '4.75', '1250', '1250.50', '25000', '1299']}
  - name: three-decimals-after-a-comma
    html: >-
      <html lang=de><p>4,750 JOD</p><p>1.250,500 TND</p>
    url: https://shop.example.com/products/41
    expect: {amounts().money(): ['4.75', '1250.50']}
  - name: ninety-per-cent-off
    html: <h1>Tin Pilot</h1><div><div>-90%</div><div><div>€29.99</div><div>€2.99</div></div></div>
    expect: {$old_amounts: €29.99}
