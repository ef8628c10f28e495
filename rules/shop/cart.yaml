# yaml-language-server: $schema=../../schemas/pack.json
# What `add_to_cart` reads and does.
# `$value` is one wanted option as `name=value`; in `cart.quantity` the number; after the click, the text of an alert.
format: 2

imports:
  page-parts: [parts, dialogs]
  product_options: [option_groups, chosen_buttons, size_controls, colour_controls]

words:
  hint_cart: [cart, basket, bag, minicart, shoppingcart, shoppingbag]
  hint_notice: [toast, notification, notice, alert, message, snackbar, error, success]

groups:
  # No map shows these fields.
  cart: {when: 'false'}

let:
  quantity_field: >-
    css('input, select').visible().outside($off_product).where(it.says('quantity') or it.hints().says('quantity'))
    .is('select, [type=number], [type=text], [type=tel], input:not([type])').sort_by(it.distance($cart_button)).first()

  wanted_name: $value.capture('^([^=]*)=')
  wanted_value: $value.capture('=(.*)$')
  wanted_size: $wanted_value.which('size_xxl', 'size_xl', 'size_xs', 'size_s', 'size_m', 'size_l')
  is_option_unfolded: css('[aria-expanded=true]').any(it.says('size', 'colour') or it.hinted('hint_size', 'hint_colour'))
  # An open list or drawer of sizes or colours. A map does not count its options among the product's.
  option_drawers: >-
    css('[role=listbox], [role=menu], [role=dialog], dialog').visible()
    .where(it.is('[role=listbox]') and $is_option_unfolded
    or [it.attr('aria-label'), it.blocks().first().text()].clip(40).says('size', 'colour'))
  revealed_options: >-
    $option_drawers.each(it.css('[role=option], [role=menuitemradio]') ?? it.css('button').alike(2)).visible()
    .where(it.name().length() < 40 and not it.says('size_guide', 'dismiss', 'add_to_cart'))
  option_picks: '[$option_buttons, $revealed_options].visible().each(it.controls().first() ?? it.closest(controls())).unique()'
  option_rows: >-
    [$option_groups, $revealed_options.parent(), $revealed_options.closest('[role=listbox], [role=menu], [role=dialog], dialog')]
    .where($option_picks.within(it).count() > 1)
  folded_controls: >-
    controls().visible().outside($off_product).except([$option_picks, $buy_buttons]).except('select, a[href*="/"], [aria-expanded=true]')
    .where(it.is('[aria-haspopup], [aria-expanded], [role=combobox]') or it.says('choose'))
  option_openers: >-
    $folded_controls.where((it.says('size', 'colour') or it.hinted('hint_size', 'hint_colour')) and not it.says('size_guide'))
  sold_out_choices: >-
    $option_choices.where(it.is('[disabled], [aria-disabled=true]')
    or [it, it.parent().is('li, label')].hinted('hint_unavailable') or it.says('out_of_stock'))
  selected_choices: >-
    $option_choices.where(it.is('option').text() == it.closest('select').value() or it.is($chosen_buttons) or it.ticked()
    or it.is('[aria-selected=true], [aria-checked=true], [aria-pressed=true]'))

  # The ways in which a choice may answer the wanted value, best first.
  candidates: if $wanted_value then $option_choices
  same_text: $candidates.where((it.name() ?? it.text()).like($wanted_value) == 1)
  any_size: >-
    if $wanted_size then $candidates.where((it.name() ?? it.text()).says('size_xxl', 'size_xl', 'size_xs', 'size_s', 'size_m', 'size_l'))
  same_size: $any_size.where((it.name() ?? it.text()).which('size_xxl', 'size_xl', 'size_xs', 'size_s', 'size_m', 'size_l') == $wanted_size)
  same_start: $candidates.where((it.name() ?? it.text()).capture('^[^ (/]+').like($wanted_value) == 1)
  same_word: $candidates.where((it.name() ?? it.text()).capture('[^ ()/]+').like($wanted_value) == 1)
  # A number that is nearly right is wrong.
  wanted_words: $wanted_value.where(not it.matches('[0-9]'))
  holds_it: if $wanted_words.length() > 3 then $candidates.where((it.name() ?? it.text()).mentions($wanted_words))
  nearly_same: if $wanted_words.length() > 4 then $candidates.where((it.name() ?? it.text()).like($wanted_words) > 0.85)
  # The dropdowns and buttons of the option with the wanted name.
  rightly_named: >-
    $candidates.each(it.closest('select') ?? it).where(
    it.is($size_controls) and $wanted_name.says('size') or it.is($colour_controls) and $wanted_name.says('colour')
    or [it.is('select').name(), it.closest('fieldset').css('legend').text()].mentions($wanted_name))

  cart_badges: >-
    [controls().where(it.says('cart') or it.hinted('hint_cart') or it.attr('href').says('hint_cart')), $parts.hinted('hint_cart')]
    .visible().where(it.measure('chars') < 40 and not it.says('add_to_cart') and not it.holding($buy_buttons)).outside($cards)
  cart_messages: >-
    [blocks().visible().where(it.measure('chars') < 200).text(), $buy_buttons.name(), $value]

set:
  # Never a button that orders at once.
  cart_button: >-
    $buy_buttons.where(not it.says('buy_now', 'checkout') and (it.says('cart', 'add') or it.hinted('hint_cart')))
    .sort_by(it.is('[disabled], [aria-disabled=true]').count()).first()
  # The choices of a dropdown are its `option` elements.
  option_choices: >-
    [$option_selects.visible().css('option').except('[value=""]').where(it.text() and not it.says('choose')), $option_picks]

fields:
  cart.stage:
    from:
      checkout: if $type == 'checkout' and not url('path').says('hint_cart') and not $heading.says('cart') then 'checkout'
      cart: if $type == 'checkout' or url('path').says('hint_cart') and $heading.says('cart') then 'cart'
      product: if $type == 'product_detail' then 'product'
  cart.button:
    from:
      button: $cart_button.ref()
  cart.sold_out:
    from:
      product: if field('product.availability') == 'out_of_stock' then true
  # One record for each value on offer. `fit` is how well it answers `$value`: the greatest wins, and a tie is refused.
  cart.choices:
    many: true
    from:
      controls:
        each: $option_choices
        fields:
          control: (it.closest('select') ?? it).ref()
          set: (it.closest('select') ?? $option_picks.within(it.closest($option_rows)).first() ?? it).ref()
          dropdown: if it.is('option') then true
          name: >-
            it.closest('select').name() ?? it.closest('fieldset').css('legend').first().clip(30)
            ?? if it.is($size_controls) then 'Size' else if it.is($colour_controls) then 'Color'
          value: it.name() ?? it.text()
          sold_out: if it.is($sold_out_choices) then true
          selected: if it.is($selected_choices) then true
          fit: >-
            (if it.is($same_text) then 8
            else if it.is($any_size) then (if it.is($same_size) then 6)
            else if it.is($same_start) then 5
            else if it.is($same_word) then 4
            else if it.is($holds_it) then 3
            else if it.is($nearly_same) then 2)
            + if (it.closest('select') ?? it).is($rightly_named) then 10 else 0
  cart.count:
    from:
      badge: >-
        $cart_badges.each([it.css('*').matches('^[(]?[0-9]{1,3}[)]?$').text(), it.attr('data-count'), it.name(), it.text()])
        .capture('(?:^|[ (:])([0-9]{1,3})(?:[ )]|$)').number()
  # Those that are new after the click count as evidence.
  cart.confirmations:
    many: true
    from:
      message: $cart_messages.says('added_to_cart').where(not it.says('cart_refusal'))
      drawer: >-
        $dialogs.where(it.hinted('hint_cart') or it.blocks().first().says('cart')).blocks().visible().mentions($product_title).text()
  cart.complaints:
    many: true
    from:
      message: >-
        [$cart_messages.says('cart_refusal'),
         [css('[role=alert]'), $parts.hinted('hint_notice')].visible().where(it.measure('chars') < 200).says('choose', 'out_of_stock').text(),
         $value.says('choose', 'out_of_stock')]

flows:
  # Brings out options that are folded away.
  cart.open:
    steps:
      - click: >-
          $option_openers.where(it.says('size') and $wanted_name.says('size') or it.says('colour') and $wanted_name.says('colour'))
          ?? $option_openers.says('choose') ?? $option_openers.when($value)
  cart.quantity:
    steps:
      - {select: $quantity_field.is('select'), value: $value, optional: true}
      - {type: $quantity_field.is('input'), value: $value, optional: true}
    done: $quantity_field.value().number() == $value.number() or ($value == '1' and not $quantity_field)
  cart.add:
    steps:
      - click: $cart_button

tests:
  - name: choices
    html: >-
      <header><a href=/cart>Cart (2)</a></header><h1>Wool hat</h1><p>€24.00</p>
      <form><select name=size aria-label=Size><option value="">Choose<option>S<option selected>M<option disabled>L</select>
      <input type=number name=qty aria-label=Quantity value=1><button>Buy now</button><button>Add to cart</button></form>
    url: https://shop.example.com/products/wool-hat
    expect:
      $cart_button: Add to cart
      $quantity_field.attr('name'): qty
      field('cart.stage'): product
      field('cart.count'): 2
      field('cart.choices'):
        - {name: Size, value: S, dropdown: true, selected: null, sold_out: null}
        - {value: M, selected: true}
        - {value: L, sold_out: true}
