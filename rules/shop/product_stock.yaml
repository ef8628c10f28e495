# yaml-language-server: $schema=../../schemas/pack.json
# What a product's data and its page say of its stock.
format: 2

imports:
  page-parts: [parts, dialogs]
  product_subject: [product_blocks, live_buy_buttons, scripted_product]
  product_options: [variant_controls]
exports: [buy_box, stock_lines, in_stock_notice]

words:
  hint_stock: [stock, availability, inventory, soldout, sold out, outofstock]
  # The values of schema.org's ItemAvailability, and of shopping feeds.
  hint_in_stock:
    [instock, in stock, limitedavailability, onlineonly, instoreonly, madetoorder, =available, available for order]
  hint_preorder: [preorder, pre order, presale, backorder]
  hint_out_of_stock: [outofstock, out of stock, soldout, sold out, discontinued, =oos]

let:
  # The short lines around the title and the price.
  buy_box: >-
    $product_blocks.visible()
    .where(it.gap([$product_title, $prices.first(), $buy_buttons.first()]) < 600 and it.measure('chars') < 200)
    .outside($dialogs)
  declared_stock: >-
    ($offers.get('availability').text() ?? $whole_product.get('availability').text()
     ?? meta('product:availability', 'og:availability')
     ?? css('[itemprop=availability]').outside($off_product).first().attr('href', 'content'))
    .which('hint_out_of_stock', 'hint_preorder', 'hint_in_stock')
  stock_lines: >-
    [$buy_box, $buy_buttons,
     $product_blocks.visible().within($parts.hinted('hint_stock')).where(it.gap($product_title) < 3000)]
    .where(it.measure('chars') < 200).outside($variant_controls).outside($product_title).outside($dialogs)
  in_stock_notice: $stock_lines.says('in_stock').where(not it.says('out_of_stock', 'stock_aside', 'restock_alert'))
  # "Sold out: tell me when it is back" is a notice, for all its "when".
  sold_out_lines: >-
    $stock_lines.says('out_of_stock').where(not it.holding($variant_controls))
    .where((it.says('restock_alert').replace(' ?[-–—:,|.!] .*', '').says('out_of_stock') ?? it.replace('[.!。] .*', ''))
    .where(not it.says('stock_aside')))
  # Some shops leave the button working, and say under a label that there is nothing to buy.
  stated_sold_out: >-
    $buy_box.says('stock_label').where(it.labelled('stock_label').says('out_of_stock') and not it.says('stock_aside'))
    .when(not $declared_stock == 'hint_in_stock')
  # A button far below the notice is that of an accessory or a substitute.
  near_buy_buttons: >-
    $live_buy_buttons.where(it.gap([$product_title, $sold_out_lines]) < 1500 or $declared_stock == 'hint_in_stock')
  restock_buttons: >-
    controls().visible().outside([$off_product, $dialogs, $variant_controls])
    .where(it.gap([$product_title, $prices.first()]) < 600).says('restock_alert')
  scripted_stock:
    - >-
      $scripted_product.first().get('available', 'isAvailable', 'inStock', 'isInStock', 'in_stock', 'is_in_stock').text()
      .lower().replace('^true$', 'in stock').replace('^false$', 'sold out')
    - >-
      $scripted_product.first().get('soldOut', 'isSoldOut', 'outOfStock', 'isOutOfStock').text().lower()
      .replace('^true$', 'sold out')
    - $scripted_product.first().get('availability', 'stockStatus', 'stock_status', 'availabilityStatus').text()

set:
  sold_out_notice: ($sold_out_lines.when(not $near_buy_buttons) ?? $stated_sold_out).when(not $in_stock_notice)

fields:
  product.availability:
    from:
      sold-out-notice: >-
        if $sold_out_notice and ($declared_stock != 'hint_in_stock' or not $declared_stock or $buy_buttons or $restock_buttons
        or $sold_out_notice.gap($product_title) < 300) then 'out_of_stock'
      preorder: >-
        if $live_buy_buttons.first().says('preorder')
        or $declared_stock == 'hint_preorder' and not $declared_stock == 'hint_in_stock' then 'preorder'
      data-in-stock: if $declared_stock == 'hint_in_stock' then 'in_stock'
      in-stock-notice: if $in_stock_notice and ($live_buy_buttons or not $declared_stock) then 'in_stock'
      # One offer may stand for a size that is gone while others are left.
      data-sold-out: >-
        if $declared_stock == 'hint_out_of_stock' and ($variant or not $live_buy_buttons
        or not $variant_controls) then 'out_of_stock'
      buy-button: if $live_buy_buttons then 'in_stock'
      # With sizes to choose from, the alert may be for one of them.
      restock-alert: if $restock_buttons and not $variant_controls then 'out_of_stock'
      script: if $scripted_stock.says('hint_out_of_stock') and not $scripted_stock.says('hint_in_stock') then 'out_of_stock'

tests:
  - name: sold-out
    html: <h1>Oak stool</h1><p>€60.00</p><p>Sold out</p><button disabled>Add to cart</button>
    expect: {$sold_out_notice: Sold out, $in_stock_notice: null}
  - name: one-size-gone
    html: <h1>Wool hat</h1><p>€24.00</p><p>Some sizes are sold out</p><p>In stock</p><button>Add to cart</button>
    expect: {$sold_out_notice: null, $in_stock_notice: In stock}
  - name: labelled-beside-a-working-button
    html: >-
      <h1>Oak stool</h1> <p>€60.00</p><ul><li>Availability: <b>Out Of Stock</b></ul> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  - name: notice-with-an-alert
    html: >-
      <meta property=og:type content=product><h1>Oak stool</h1> <p>€60.00</p><p>Sold out - notify me when it is back in
      stock</p>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  - name: only-an-alert
    html: >-
      <html lang=es><meta property=og:type content=product><h1>Oak stool</h1> <p>€60.00</p><button>Avísame</button>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  - name: an-alert-beside-the-button
    html: >-
      <h1>Oak stool</h1> <p>€60.00</p><button>Notify me of price drops</button> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {availability: in_stock}
  - name: switched-off-by-a-class
    html: >-
      <meta property=og:type content=product><h1>Oak stool</h1> <p>€60.00</p><p>Unavailable</p><a href=#
      class=btn-disabled>Add to cart</a>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  - name: gone-in-a-script
    html: >-
      <meta property=og:type content=product> <script id=__NEXT_DATA__ type=application/json>{"product": {"name": "Oak
      stool", "price": 60.5, "inStock": false}}</script> <h1>Oak stool</h1> <p>€60.00</p>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  - name: sold-by-is-not-sold
    html: >-
      <meta property=og:type content=product><h1>Oak stool</h1> <p>€60.00</p><p>Sold by Joinery</p>
    url: https://shop.example.com/products/41
    expect: {availability: null}
