# yaml-language-server: $schema=../../schemas/pack.json
# Builds a list from the hooks that a site or platform pack fills: its tiles, or its records.
format: 2

imports:
  cards: [item_links]
  listed_cards: [named_tiles]
  card_parts: [best_names]
  listing: [has_target, listed_items]

set:
  # The sources of `list.items` that a pack then names.
  tile_items: if $named_tiles then $listed_items
  record_items:
    with: $records.where(it.entry('name')).take(500)
    fields:
      ref: $best_names.where(it.text() == outer.entry('name')).first().closest($listed_cards).controls().is($item_links).ref()
      wanted: >-
        if $has_target and $target_product.all(outer.entry('name').mentions(it))
        and $target_brand.all([outer.entry('name'), outer.entry('brand')].mentions(it))
        and $target_max_price.all(outer.entry('price').money() <= it) then true

tests:
  - name: unset
    html: <h1>Search results</h1><div><a href=/p/1><img src=/1.jpg alt=""></a><h2><a href=/p/1>Stovetop kettle</a></h2><p>€39.00</p></div>
    url: https://shop.example.com/search?q=kettle
    expect: {$tile_items: null, $record_items: null, $listed_items: [{name: Stovetop kettle, price: '39.00'}]}
