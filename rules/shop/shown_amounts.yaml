# yaml-language-server: $schema=../../schemas/pack.json
# The amounts that a page shows, and which of them are side costs or former prices.
format: 2

imports:
  page-parts: [parts]
exports: [bare_amounts, shown_amounts, side_amounts, plain_amounts, undercut_amounts, old_amounts]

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
     tax, coupon, warranty, klarna, afterpay, affirm, minicart, mini cart, future, upcoming]

let:
  # Where a style sheet or a picture draws the currency, only the element's name tells a price.
  bare_amounts: >-
    $parts.hinted('hint_price').where(it.measure('chars') > 0 and it.measure('chars') < 16)
    .matches('^[^0-9A-Za-z]{0,2}[0-9][0-9., ]*-?$').outermost()
    .where(not it.within(amounts()) and not it.holding(amounts()) and not it.parent().children().holding(amounts()))
  shown_amounts: '[amounts(), $bare_amounts].visible()'
  # Shipping, instalments, savings and the price per litre.
  side_amounts: >-
    $shown_amounts.where(
      it.caption(amounts()).says('side_cost')
      or it.within($parts.hinted('hint_side_cost').where(it.measure('chars') < 150))
      or it.matches('^[-−+] ?[^ ]{0,4}[0-9]') or it.caption(amounts()).matches('[0-9] ?[x×] ?[^ 0-9]{0,3} ?[0-9]+[.,]'))
  plain_amounts: $shown_amounts.except($side_amounts).where(it.measure('struck') == 0 and it.money() > 0)
  price_rows: $plain_amounts.each(it.ancestors().take(4).where(it.measure('chars') < 200).last()).outermost()
  # Amounts with a lower one right beside them, which is how a sale looks without its style sheet.
  undercut_amounts: >-
    $plain_amounts.where(
      it.closest($price_rows).css('*').is($plain_amounts).where(
        it.measure('chars') < 22 and it.gap(outer) < 40 and it.money().first() < outer.money().first()
        and it.money().first() * 10 > outer.money().first()))
  # Those from which the row's percentage leads to the lower amount.
  reduced_amounts: >-
    $undercut_amounts.where(not it.ancestors().take(3).hinted('hint_new_price').where(it.amounts().count() < 2)).where(
      ((it.closest($price_rows).amounts().money() / it.money().first()) * 100
       + it.closest($price_rows).capture('([0-9]{1,2}) ?%').number())
      .where(it > 99 and it < 101))
  old_amounts: >-
    [$shown_amounts.where(it.measure('struck') == 1), $reduced_amounts,
     $undercut_amounts.where(it.caption(amounts()).says('old_price')
       or [it, it.ancestors().take(2)].hinted('hint_old_price').where(it.amounts().count() < 2))]

tests:
  - name: former-and-side-amounts
    html: <h1>Oak stool</h1><p><s>€60.00</s> <b>€48.00</b></p><p>It is turned from one piece.</p><p>Shipping €4.95</p>
    expect:
      $old_amounts.money(): '60.00'
      $side_amounts.money(): '4.95'
      $plain_amounts.money(): '48.00'
