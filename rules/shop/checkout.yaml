# yaml-language-server: $schema=../../schemas/pack.json
# The lines and totals of a cart or a checkout.
format: 2

imports:
  page-parts: [related]

groups:
  checkout:
    types: [checkout]
    heading: Order
    lines:
      subtotal: 'Subtotal: {subtotal}'
      discount: 'Discount: {discount}'
      shipping: 'Shipping: {shipping}'
      tax: 'Tax: {tax}'
      total: 'Total: {total}< {currency}>'
    rows:
      lines: {line: '- {name}< × {quantity}> — {price}'}

let:
  order_amounts: amounts().visible().where(it.measure('struck') == 0).outside($chrome).outside($related)
  # For each amount, the nearest element that also says what it is for. In a definition list that is the term before it.
  order_labels: >-
    $order_amounts.each(it.closest('dd').previous() ?? [it, it.ancestors().take(5)].where(it.matches('[^ 0-9.,:$€£¥₩+−-]{2}')
    and it.blocks().count() < 8 and it.length() > outer.length() + 1).first() ?? it).unique()
  order_sums: $order_labels.where(it.length() < 60 and not it.css('a, img, input, select')).says('subtotal', 'total', 'shipping', 'tax', 'discount')
  order_lines: $order_labels.except($order_sums).where(not it.is('dt') and not it.holding($order_sums)).outside('button, label').outermost()

fields:
  checkout.lines:
    many: true
    from:
      shown:
        each: $order_lines
        fields:
          name: >-
            it.css('h2, h3, h4, a').visible().where(not it.says('remove')).sort_by(it.measure('chars').ramp(1, 0)).text().first()
            ?? it.css('*').visible().where(not it.amounts() and it.matches('[^ 0-9]{3}')).except(controls()).first() ?? it
          quantity: "it.css('input, select').value().number() ?? it.capture('[×x] ?([0-9]+)(?: |$)|(?:^| )([0-9]+) ?[×x] ').number()"
          price: it.amounts().is($order_amounts).last().money()
  checkout.subtotal:
    from:
      shown: $order_sums.says('subtotal').each(it.amounts() ?? it.next().amounts()).money()
  checkout.discount:
    from:
      shown: $order_sums.where(it.which('total', 'discount') == 'discount').each(it.amounts() ?? it.next().amounts()).money()
  checkout.shipping:
    from:
      shown: $order_sums.where(it.which('total', 'shipping') == 'shipping').each(it.amounts() ?? it.next().amounts()).money()
  checkout.tax:
    from:
      shown: $order_sums.where(it.which('subtotal', 'total', 'tax') == 'tax').each(it.amounts() ?? it.next().amounts()).money()
  checkout.total:
    from:
      shown: $order_sums.where(it.which('subtotal', 'total') == 'total').last().each(it.amounts() ?? it.next().amounts()).money()
  checkout.currency:
    from:
      shown: field('checkout.total').currency() ?? $order_amounts.money().currency()

tests:
  - page: tests/pages/checkout/table.html
    url: https://shop.example.com/cart
    expect:
      type: checkout
      lines: [{name: Wool scarf, quantity: 2, price: '48.00'}, {name: Field jacket, quantity: 1, price: '89.00'}]
      subtotal: '137.00'
      discount: '10.00'
      shipping: '4.90'
      total: '131.90'
      currency: EUR
  - page: tests/pages/checkout/summary.html
    url: https://shop.example.de/checkout
    expect:
      type: checkout
      lines: [{name: Teekanne, quantity: 3, price: '1047.00'}]
      subtotal: '1047.00'
      tax: '167.17'
      total: '1047.00'
