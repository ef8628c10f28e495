# yaml-language-server: $schema=../../schemas/pack.json
# Which cards (cards.yaml) make up the page's own list, and the headings of its lists where it has several.
format: 2

imports:
  false-alarms: [dormant_notices]
  page-parts: [parts, footer, dialogs]
  cards: [page_amounts, item_links, pictures, priced_cores]
exports: [named_tiles, filter_panels, list_headings]

words:
  hint_list_title: [section title, section heading, block title, shelf title, carousel title]
  hint_filter: [filter, filters, facet, facets, refinement, refinements, refine, layered]

let:
  # Tiles without names are a sign that the markup has changed, and leave the list to the generic rules.
  named_tiles: $tiles.holding($tile_names).readable() ?? $tiles.holding($tile_names)
  filter_panels: >-
    $parts.hinted('hint_filter').where(not it.holding($cards)).outside([$cards, $footer, $parts.hinted('hint_consent')])
    .outermost()
  small_sliders: $parts.hinted('hint_slider').holding($cards).where(it.measure('page_share') < 0.3).outside($cards)
  main_cards: $cards.outside([$suggestions, $sidebar, $dialogs, $small_sliders])
  # A list without headings or pictures: many long links in a row.
  linked_rows: >-
    $item_links.visible().outside([$chrome, $sidebar, $suggestions])
    .where(it.measure('chars') > 24 and it.measure('chars') < 250).alike(8).widen().where(it.measure('chars') < 1000)
  # Cards that a script opens have no address.
  unlinked_cores: >-
    $page_amounts.outside([$sidebar, $suggestions, $dialogs])
    .closest($pictures.ancestors().where(it.measure('chars') < 600)).innermost()
  unlinked_cards: $unlinked_cores.alike(4).widen().where(it.measure('chars') < 1000)
  # One or two results are too few to be told by their likeness.
  lone_cards: >-
    ($priced_cores.outside([$suggestions, $sidebar, $dialogs]) ?? $unlinked_cores.alike(2)).where(it.amounts().length() < 30)
  likeliest_cards: >-
    (if $main_cards.count() > 2 then $main_cards) ?? $cards.outside($suggestions) ?? $unlinked_cards ?? $lone_cards
    ?? $linked_rows ?? $cards
  # The heading of an advert in a grid does not head the cards after it.
  inserts: >-
    $likeliest_cards.parent().children().holding($pictures).where(not it.holding($likeliest_cards))
  lead_ins: >-
    [css('h1, h2, h3, h4, [role=heading]'), $parts.hinted('hint_list_title').innermost()].visible()
    .outside([$likeliest_cards, $inserts, $chrome, $sidebar, $dialogs, $filter_panels])
    .where(it.measure('chars') > 1 and it.measure('chars') < 100 and it.gap($likeliest_cards) < 1000)
  ordered_lead_ins: $lead_ins.sort_by(it.measure('position')).take(100)
  card_headings: $likeliest_cards.take(600).each($ordered_lead_ins.before(it).last()).unique()
  # One heading is the page's own, and one for each card is the card's.
  list_headings: $card_headings.when($card_headings.count() > 1 and $card_headings.count() * 2 <= $likeliest_cards.count())
  # What follows "nothing found" is not what was found.
  found_cards: >-
    $likeliest_cards.where(not it.after($nothing_found)).unique_by(
      [it.controls().is($item_links).first().link(), it.text(), it.css('img').first().image(),
       $list_headings.before(it).last().text()].join(' '))
  # A notice that is no heading, and has none between it and the cards, is a template that a style sheet hides.
  nothing_found: >-
    blocks().visible().outside([$chrome, $sidebar, $dialogs, $filter_panels, $cards]).take(30)
    .where(it.measure('chars') < 200).says('no_results').except($dormant_notices).first()
    .where(it.is($heading) or css('h2, h3, h4').visible().outside($cards).after(it).before($cards))

set:
  listed_cards: $named_tiles ?? $found_cards

tests:
  - name: two-lists
    html: >-
      <h1>Furniture</h1><h2>New in</h2><div> <div><a href=/p/stool><img src=/stool.jpg alt="">Oak stool</a>
      <b>€60</b></div> <div><a href=/p/bench><img src=/bench.jpg alt="">Ash bench</a> <b>€90</b></div> <div><a
      href=/p/shelf><img src=/shelf.jpg alt="">Elm shelf</a> <b>€40</b></div></div><h2>Best sellers</h2><div> <div><a
      href=/p/chest><img src=/chest.jpg alt="">Yew chest</a> <b>€120</b></div> <div><a href=/p/stool><img src=/stool.jpg
      alt="">Oak stool</a> <b>€60</b></div> <div><a href=/p/table><img src=/table.jpg alt="">Fir table</a>
      <b>€75</b></div></div>
    url: https://shop.example.com/search?q=wood
    expect:
      {items: [{list: New in}, {list: New in}, {list: New in}, {name: Yew chest, list: Best sellers}, {name: Oak stool,
       list: Best sellers}, {list: Best sellers}]}
  - name: two-cards-without-links
    html: >-
      <h1>Search results</h1><div> <div><img src=/a.jpg alt=""><p>Oak stool</p><p>€40.00</p></div> <div><img src=/a.jpg
      alt=""><p>Ash bench</p><p>€40.00</p></div></div>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{name: Oak stool}, {name: Ash bench}]}
