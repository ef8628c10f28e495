# yaml-language-server: $schema=../../schemas/pack.json
# What a product's data and its page say of its stock.
format: 2

imports:
  page-parts: [parts, dialogs]
  product_subject: [product_blocks, live_buy_buttons]
  product_options: [variant_controls]
exports: [buy_box, declared_stock, in_stock_notice]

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
    ($offers.get('availability') ?? $whole_product.get('availability')
     ?? meta('product:availability', 'og:availability'))
    .which('hint_out_of_stock', 'hint_preorder', 'hint_in_stock')
  stock_lines: >-
    [$buy_box, $buy_buttons,
     $product_blocks.visible().within($parts.hinted('hint_stock')).where(it.gap($product_title) < 3000)]
    .where(it.measure('chars') < 200).outside($variant_controls).outside($product_title).outside($dialogs)
  in_stock_notice: $stock_lines.says('in_stock').where(not it.says('out_of_stock', 'stock_aside'))

set:
  sold_out_notice: >-
    $stock_lines.says('out_of_stock')
    .where(not it.replace('[.!。] .*', '').says('stock_aside') and not it.holding($variant_controls))
    .when(not $live_buy_buttons and not $in_stock_notice)

tests:
  - name: sold-out
    html: <h1>Oak stool</h1><p>€60.00</p><p>Sold out</p><button disabled>Add to cart</button>
    expect: {$sold_out_notice: Sold out, $in_stock_notice: null}
  - name: one-size-gone
    html: <h1>Wool hat</h1><p>€24.00</p><p>Some sizes are sold out</p><p>In stock</p><button>Add to cart</button>
    expect: {$sold_out_notice: null, $in_stock_notice: In stock}
