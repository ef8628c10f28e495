# yaml-language-server: $schema=../../schemas/pack.json
# A product's options, and which of its variants the page shows.
# `options` is a list of records `{name?, value, available?, selected?}`, one for each value: {name: Size, value: M}.
format: 2

imports:
  page-parts: [parts, dialogs, text_length]
exports: [option_groups, chosen_buttons, variant_controls, size_controls, colour_controls]

words:
  hint_size: [size, sizes]
  hint_colour: [color, colors, colour, colours]
  hint_option: [option, options, variant, variants, variation, variations, swatch, swatches, attribute, attributes]
  hint_not_an_option:
    [quantity, qty, sort, country, currency, language, locale, rating, review, reviews, guide, chart, shipping, delivery,
     store, search, filter, page, icon, font, arrow, prev, next, more]
  hint_unavailable:
    [disabled, unavailable, soldout, sold out, out of stock, outofstock, oos, unselectable, not available, no stock]
  hint_picker: [picker, selector, select, chooser, choice, choices]
  hint_chosen: [selected, active, checked, current]

let:
  # A group's variants, or the offers of a product that has one for each variant.
  variants: >-
    $whole_product.get('hasVariant')
    ?? $whole_product.get('offers', 'offers.offers').where(it.get('sku', 'url', 'name'))
    .when($whole_product.first().get('offers', 'offers.offers').count() > 1)
  variant_by_address: >-
    $variants.where(it.get('url', 'offers.url').link() == url('href'))
    .when(url('query') or $variants.get('url', 'offers.url').unique().count() > 1)
  variant_by_code: $variants.where(it.get('sku', 'gtin', 'gtin13') == url('query').capture('=([^&]+)'))
  variant_by_id: $variants.where(it.get('url', 'offers.url').capture('[?&]variant=([^&]+)') == param('variant'))
  variant_by_controls: $variants.where(it.get('size', 'color', 'name') == $chosen_values and it.get('size', 'color').all(it == $chosen_values))
  chosen_values: "[$option_selects.value(), $option_buttons.is($chosen_buttons).each(it.name() ?? it.text())]"

  buy_forms: $buy_buttons.closest('form').where(it.measure('page_share') < 0.7 or $text_length < 1500)
  near_selects: >-
    css('select').outside($off_product).outside($dialogs).where(it.within($buy_forms) or it.gap($product_title) < 1500)
    .where(not it.hinted('hint_not_an_option') and not it.name().says('quantity', 'sort'))
  likely_selects: >-
    $near_selects.where(it.within($buy_forms) or it.name().says('size', 'colour') or it.hinted('hint_size', 'hint_colour', 'hint_option'))
  field_groups: css('fieldset, [role=radiogroup], [role=listbox]')
  size_groups: $field_groups.where([it.attr('aria-label'), it.blocks().first().text(), it.previous().text()].clip(40).says('size'))
  colour_groups: $field_groups.where([it.attr('aria-label'), it.blocks().first().text(), it.previous().text()].clip(40).says('colour'))
  likely_groups:
    - $parts.hinted('hint_size', 'hint_colour', 'hint_option')
    - $field_groups.where(it.within($buy_forms) or it.is([$size_groups, $colour_groups]))
  # What holds a row of swatches or radio buttons.
  option_groups: >-
    $likely_groups.unique().visible().where(it.gap([$product_title, $buy_buttons.first()]) < 1000 and it.measure('chars') < 800)
    .outside($off_product).outside($dialogs)
    .where(not it.holding([$product_title, $buy_buttons]) and not it.hinted('hint_not_an_option'))
  option_radios: $option_groups.css('input[type=radio], [role=radio], [role=option]').where(it.name().length() < 40)
  # Style classes say size and colour too, so a label or the form must agree.
  swatch_rows: >-
    $option_groups.hinted('hint_size', 'hint_colour').where(not it.holding($option_radios))
    .where(it.within($buy_forms) or it.hinted('hint_option', 'hint_picker')
    or [it.previous(), it.parent().blocks().first()].clip(40).says('size', 'colour'))
  swatch_shapes: $swatch_rows.css('button, a, label, li, [data-value]').visible().outside('select').innermost().alike(2)
  option_swatches: >-
    $swatch_shapes.where((it.attr('aria-label', 'title', 'data-value') ?? it.css('img').attr('alt')
    ?? it.where(it.measure('chars') > 0).text()).first().length() < 40)
  chosen_buttons: >-
    $option_buttons.where(it.ticked() or [it, it.parent()].hinted('hint_chosen')
    or it.is('[aria-selected=true], [aria-pressed=true], [aria-current]:not([aria-current=false])'))
  variant_controls: >-
    [$option_selects, $option_buttons, $option_buttons.closest('li, label'),
     $option_buttons.is('input').next().is('label')]
  size_controls: >-
    [$option_selects, $option_buttons].where([it, it.ancestors().take(4)].hinted('hint_size')
    or it.is('select').name().says('size') or it.closest($field_groups).is($size_groups))
  colour_controls: >-
    [$option_selects, $option_buttons].where([it, it.ancestors().take(4)].hinted('hint_colour')
    or it.is('select').name().says('colour') or it.closest($field_groups).is($colour_groups))
  variant_colours: $variants.get('color').text().unique()
  variant_sizes: $variants.each(it.get('size.name') ?? it.get('size')).text().unique()
  # Embedded variants know their stock, so a control adds only what they leave out.
  declared_controls: '[$size_controls.when($variant_sizes), $colour_controls.when($variant_colours)]'

  # A value is available if any of its variants is, so `sort_by` puts `true` first. Without word of stock it is neither.
  declared_colours:
    each: $variant_colours
    fields:
      name: "'Color'"
      value: it
      available: $variants.where(it.get('color') == outer).get('offers.availability').each(not it.says('hint_out_of_stock')).sort_by(0 - it)
      selected: if it == $variant.get('color') then true
  variants_in_colour: $variants.where(it.get('color') == $variant.get('color') or not $variant.get('color'))
  declared_sizes:
    each: $variant_sizes
    fields:
      name: "'Size'"
      value: it
      available: >-
        $variants_in_colour.where(it.get('size', 'size.name') == outer).get('offers.availability')
        .each(not it.says('hint_out_of_stock')).sort_by(0 - it)
      selected: if it == $variant.get('size', 'size.name') then true
  dropdown_values:
    each: >-
      $option_selects.except($declared_controls).each(it.css('option').except('[value=""]')
      .where(it.text() and not it.says('choose') and not it == [$variant_colours, $variant_sizes]).take(60))
    fields:
      name: >-
        it.closest('select').each(
        it.name().replace('[ :*]+$', '').where(it.length() < 30 and not it.says('choose') and not it.matches('^[a-z]'))
        ?? if it.is($size_controls) then 'Size' else if it.is($colour_controls) then 'Color')
      value: it.text()
      available: not it.is('[disabled]') and not it.says('out_of_stock')
      selected: if it.text() == it.closest('select').value() then true
  # Buttons often only repeat a dropdown.
  covered_controls:
    - $declared_controls
    - if $size_controls.is('select') then $size_controls
    - if $colour_controls.is('select') then $colour_controls
  button_values:
    each: >-
      $option_buttons.except($covered_controls)
      .where(not it.name() == [$variant_colours, $variant_sizes, $option_selects.css('option').text()])
      .unique_by(it.name() ?? it.text() ?? it.attr('title', 'data-value')).take(60)
    fields:
      name: >-
        it.closest('fieldset').css('legend').first().replace('[:：].*', '').where(it.length() < 30 and not it.says('choose'))
        ?? if it.is($size_controls) then 'Size' else if it.is($colour_controls) then 'Color'
        else it.closest('[role=radiogroup], [role=listbox]').attr('aria-label').clip(30)
      value: it.name() ?? it.text() ?? it.attr('title', 'data-value') ?? it.css('img').attr('alt')
      available: >-
        not it.is('[disabled], [aria-disabled=true]') and not [it, it.parent()].hinted('hint_unavailable') and not it.says('out_of_stock')
      selected: if it.is($chosen_buttons) then true

set:
  variant: ($variant_by_address ?? $variant_by_code ?? $variant_by_id ?? $variant_by_controls).first()
  # One that counts from 1 asks for a quantity.
  option_selects: >-
    $likely_selects.where(it.css('option').count() > 1 and not it.css('option').take(3).join(' ') == '1 2 3')
    .unique_by(it.css('option').join(' '))
  option_buttons: >-
    [$option_radios, $option_swatches]
    .where(not it.hinted('hint_not_an_option') and not it.says('size_guide') and not it.matches('^[+]'))

fields:
  product.options:
    many: true
    from:
      variants-and-controls: [$declared_colours, $declared_sizes, $dropdown_values, $button_values]
      offers:
        each: if $variants.get('name').unique().count() > 1 then $variants.where(it.get('name')).unique_by(it.get('name')).take(60)
        fields:
          value: it.get('name')
          available: it.get('availability', 'offers.availability').each(not it.says('hint_out_of_stock'))
          selected: if it.get('name') == $variant.get('name') then true

tests:
  - page: tests/pages/product/swatches.html
    url: https://shop.example.com/products/41
    expect:
      availability: in_stock
      options:
        - {name: Sleeve, value: Short, available: true}
        - {name: Sleeve, value: Long – sold out, available: false}
        - {name: Colour, value: Navy, available: true, selected: true}
        - {name: Colour, value: Rust, available: false, selected: null}
        - {name: Size, value: S, available: true, selected: true}
        - {name: Size, value: M, available: false}
        - {name: Size, value: L, available: true}
  # A size is in stock or not in the colour shown.
  - page: tests/pages/product/variants.html
    url: https://shop.example.com/products/trail-sock?variant=ML
    expect:
      sku: TS-ML
      price: '15.00'
      options:
        - {name: Color, value: Grey, available: true, selected: null}
        - {name: Color, value: Moss, available: true, selected: true}
        - {name: Size, value: S, available: false}
        - {name: Size, value: L, available: true, selected: true}
  - page: tests/pages/product/variants.html
    url: https://shop.example.com/products/trail-sock?variant=MS
    expect: {sku: TS-MS, price: '14.00', availability: out_of_stock}
  # One offer for each variant.
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "House blend", "offers": [
      {"name": "250 g", "price": "8.00", "priceCurrency": "EUR", "availability": "OutOfStock"},
      {"name": "1 kg", "price": "26.00", "priceCurrency": "EUR", "availability": "InStock"}]}</script>
      <h1>House blend</h1><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect:
      availability: in_stock
      options: [{value: 250 g, available: false}, {value: 1 kg, available: true}]
  # Style classes and a choice of country are no options.
  - html: >-
      <ul class="text-size-small"><li><a href="/home">Home</a></li><li><a href="/seats">Seats</a></li></ul>
      <h1>Oak stool</h1><p>€60.00</p><form><select name="country"><option>France</option><option>Spain</option></select>
      <button>Add to cart</button></form>
    url: https://shop.example.com/products/41
    expect: {price: '60.00', options: null}
