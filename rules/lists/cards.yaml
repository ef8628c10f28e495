# yaml-language-server: $schema=../../schemas/pack.json
# The cards of a page: repeated elements that each lead to one thing. They are found by shape, whatever their classes.
# Types and barriers read these rules, so nothing here may read `$type` or `$barriers`.
format: 2

imports:
  page-parts: [related]
  shown_amounts: [shown_amounts]
exports: [page_amounts, item_links, pictures, priced_cores]

words:
  hint_card_foot: [card footer, tile footer, item footer, product footer, teaser footer]

let:
  # A card's own footer is not the site's.
  page_amounts: $shown_amounts.outside($chrome.except($chrome.hinted('hint_card_foot')))
  item_links: css('a[href]:not([href=""], [href^="#"], [href^="javascript:"])').readable()
  link_holders: $item_links.outside($chrome).ancestors().where(it.measure('chars') < 1500)
  pictures: css('img, picture, [style*=background-image], [data-bg], [role=img]:not(svg)')

  # The smallest elements around a price, a link and a picture; or, in a list without pictures, around the first two.
  priced_cores: >-
    $page_amounts.closest($link_holders.holding($pictures)).innermost()
    .where(not it.holding($product_title))
  plain_cores: >-
    $page_amounts
    .closest([$item_links, $link_holders].where(it.measure('chars') > 20 and it.measure('chars') < 600)).innermost()
    .where(not it.holding($product_title) and it.measure('repeats') > 2 and it.controls().is($item_links).length() > 8)
  # The columns of a layout also lie at one depth, but their first links do not.
  card_frames: >-
    ($priced_cores.holding($priced_cores.each(it.controls().is($item_links).first()).alike(3)).alike(3)
     ?? $plain_cores.holding($plain_cores.each(it.controls().is($item_links).first()).alike(3)).alike(3))
    .widen().where(it.measure('chars') < 2500 and not it.holding($product_title))
  # The siblings of cards that lack a price, or whose picture has not loaded.
  card_siblings: >-
    $card_frames.parent().children().except($card_frames).holding($item_links)
    .where(it.holding($shown_amounts) or it.holding($pictures))
  partial_cards: >-
    $card_siblings.where(it.tag() == $card_frames.tag().unique() and it.measure('repeats') > 1 and it.measure('chars') < 1000)
    .where(not it.holding([$product_title, $card_frames]))

  # Articles, recipes, jobs and the like: a linked heading, or a link with a picture and a text.
  headed_cards: >-
    css('h2, h3, h4, h5').visible().where(it.measure('link_share') > 0.6).outside($chrome).alike(3).widen()
    .where(it.measure('chars') < 2500 and not it.holding($heading))
  pictured_cards: >-
    $pictures.closest($link_holders.where(it.measure('chars') > 10 and it.measure('chars') < 1000)).innermost()
    .visible().alike(3).widen()
    .where(it.measure('repeats') > 2 and it.measure('chars') < 2500 and not it.holding($heading))

set:
  priced_cards: [$card_frames, $partial_cards]
  # Other things, offered beside the page's own.
  suggestions: >-
    [$related,
     css('h2, h3, h4').where(it.measure('chars') < 80).says('suggestions')
     .each(it.ancestors().take(3).holding($item_links).first().where(it.blocks().first().within(outer)))]
    .where(not it.holding($product_title))
  # Every card of the page's prevailing kind, in page order.
  cards:
    among: >-
      ($priced_cards.when($priced_cards.count() * 3 > $headed_cards.count())
       ?? $headed_cards.when($headed_cards.count() * 2 > $pictured_cards.count())
       ?? $pictured_cards).sort_by(it.measure('position'))

tests:
  # An amount in a headline is no price.
  - page: tests/pages/listing/articles.html
    url: https://example.com/category/notes
    expect:
      items:
        - {name: How we fixed a tent for €5 and an hour, price: null, url: https://example.com/notes/1}
        - {name: Reading the weather on a ridge}
        - ...
  # Rows without pictures.
  - html: >-
      <h1>Search results</h1><table>
      <tr><td><a href="/p/6">Hex bolt M6 x 40</a></td><td>Zinc plated</td><td>€0.12</td></tr>
      <tr><td><a href="/p/8">Hex bolt M8 x 40</a></td><td>Zinc plated</td><td>€0.19</td></tr>
      <tr><td><a href="/p/10">Hex bolt M10 x 40</a></td><td>Zinc plated</td><td>€0.31</td></tr></table>
    url: https://shop.example.com/search?q=bolt
    expect: {items: [{name: Hex bolt M6 x 40, price: '0.12'}, {price: '0.19'}, {price: '0.31'}]}
  # The cards under a product are not the page's list.
  - page: tests/pages/product/scrambled.html
    url: https://shop.example.com/products/41
    expect: {type: product_detail, price: '135.00', items: null}
  - name: price-in-the-cards-footer
    html: >-
      <h1>Search results</h1><div><a href=/p/1><img src=/1.jpg alt=""></a><h2><a href=/p/1>Stovetop kettle</a></h2>
      <div class=card-footer>€39.00</div></div><div class=site-footer><a href=/help><img src=/van.png alt="">Delivery</a> €4.95</div>
    url: https://shop.example.com/search?q=kettle
    expect: {items: [{name: Stovetop kettle, price: '39.00'}]}
