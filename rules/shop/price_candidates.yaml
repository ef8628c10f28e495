# yaml-language-server: $schema=../../schemas/pack.json
# The amounts on a product's page that may be its price.
# Types and barriers read these rules, so nothing here may read `$type` or `$barriers`.
format: 2

imports:
  page-parts: [parts, dialogs]
  shown_amounts: [bare_amounts, shown_amounts, shipping_phrases, side_amounts, plain_amounts, undercut_amounts, old_amounts]
  cards: [item_links, pictures, priced_cores]
  product_subject: [site_chrome]
  amount_kinds: [untaxed_amounts, net_amounts, gross_amounts, lowest_amounts, bid_amounts, others_amounts]
  declared_prices: [declared_prices, tagged_prices]

let:
  stated_prices: '[$declared_prices, $tagged_prices]'
  rival_amounts: $plain_amounts.outside($priced_cards).take(60)

set:
  # The amounts that may be the product's price, likeliest first.
  prices:
    among: $shown_amounts.where(it.measure('struck') == 0 and it.money() > 0).outside($priced_cards).take(400)
    threshold: 2
    signals:
      as-declared: +5 if it.money() == $stated_prices
      with-tax: +5 if it.is($gross_amounts) and $net_amounts.money() == $stated_prices and not it.money() == $stated_prices
      near-title: +3 times it.gap($product_title).ramp(1500, 0)
      next-to-title: +1 times it.gap($product_title).ramp(200, 0)
      after-title: +0.5 if it.after($product_title)
      near-buy-button: +2 times it.gap($buy_buttons.first()).ramp(800, 0)
      named-price: +1.5 if [it, it.ancestors().take(2)].hinted('hint_price')
      named-current: +1 if [it, it.parent()].hinted('hint_new_price')
      labelled-price: +1 if it.phrases(amounts()).says('price')
      beside-struck: +1.5 if it.gap($old_amounts) < 30 and not it.is($old_amounts)
      large-print: +2 times it.measure('font_size').ramp(14, 26)
      in-a-sentence: -3 times it.phrases(amounts()).first().length().ramp(25, 60)
      side-cost: -4 if it.is($side_amounts)
      shipping-charge: -6 if it.is($side_amounts) and it.phrases(amounts()).all(it == $shipping_phrases)
      side-cost-against-data: -4 if it.is($side_amounts) and $stated_prices and not it.money() == $stated_prices
      declared-with-tax: >-
        -8 if it.is($untaxed_amounts) and $stated_prices.where(it > outer.money() * 1.02 and it < outer.money() * 1.28)
      before-tax: -10 if it.is($net_amounts)
      another-sellers: -12 if it.is($others_amounts) and $buy_buttons
      a-bid: -2 if it.is($bid_amounts) and $buy_buttons.says('add_to_cart')
      where-bids-began: -4 if it.is($lowest_amounts) and $bid_amounts.outside($off_product).money() > it.money()
      old-price: -8 if it.is($old_amounts)
      called-old: >-
        -2 if it.phrases(amounts()).all(it.says('old_price')) or it.money() == $old_amounts.outside($priced_cards).money()
      called-old-beside-less: >-
        -3 if it.phrases(amounts()).all(it.says('old_price')) and
        $rival_amounts.where(it.gap(outer) < 150).money().where(it < outer.money() and it * 4 > outer.money())
      a-fraction: >-
        -2.5 if it.is($rival_amounts.after($product_title).skip(1))
        and $rival_amounts.where(it.gap(outer) < 100).money().max() > it.money().first() * 6
      first-after-title: +0.5 if it.is($rival_amounts.except($old_amounts).after($product_title).first())
      undercut: -1.5 if it.is($undercut_amounts)
      # Embedded data is overruled only by a price that stands where prices do.
      not-as-declared: -1.5 if $offers.get('price', 'lowPrice').count() and not it.money() == $stated_prices
      of-an-option: -2 if it.within($parts.hinted('hint_option').is('li, label, button'))
      in-a-teaser: >-
        -3.5 if it.within($priced_cores.holding($pictures.within($item_links)).where(it.measure('chars') < 300))
      no-currency: -1.5 if it.is($bare_amounts)
      a-link: -1.5 if it.within('a[href]:not([href^="#"], [href^=javascript])')
      in-chrome: -5 if it.within($site_chrome)
      elsewhere: -4 if it.within($suggestions) or it.within($dialogs)

tests:
  - name: declared-amount-first
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "offers": {"price": "60.00"}}</script>
      <h1>Oak stool</h1><p>Cushion €25.00</p><p>The seat is turned from one piece of oak.</p><p>€60.00</p><button>Add to cart</button>
    expect:
      $declared_prices.unique(): '60.00'
      $prices.first().money(): '60.00'
