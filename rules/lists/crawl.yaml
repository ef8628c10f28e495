# yaml-language-server: $schema=../../schemas/pack.json
# Where `pagelens crawl` goes on from a page. It reads every source of these fields, so a pack adds one to add to them.
format: 2

imports:
  cards: [item_links]
  own-text: [headlines, title_parts, notices, own_length, has_subject]

groups:
  # No map shows these fields.
  crawl: {when: 'false'}

words:
  hint_person_link: [author, avatar, user, username, member, poster, profile]

let:
  links: css('a[href]')
  short_links: $links.where(it.measure('chars') < 32)
  # "Remove stains" is an article, and "Remove" or "Remove item 7" is not.
  removals: >-
    [$short_links.says('remove').where(not it.text().matches('\s') or it.attr('href').matches('[?]|/[0-9]+(/|$)')),
    $links.where(it.attr('href').matches('(?i)/(delete|remove|destroy)(/[0-9]|([.][a-z]+)?/?[?])|[0-9]/(delete|remove|destroy)/?$'))]
  acting: >-
    [$short_links.says('sign_out', 'add_to_cart'), $removals,
    $links.is('[data-method]:not([data-method=get i]), [data-turbo-method]:not([data-turbo-method=get i]), [data-confirm], [onclick*="confirm("]')]

  own_links: $item_links.outside([$chrome, $sidebar, $suggestions]).except($acting)
  mapped_items: field('list.items').entry('url')
  # The map leaves out rows whose names are too short to tell a list by. Their links lie where those of the others do.
  mapped_links: $own_links.where(it.link() == $mapped_items)
  item_shapes: $mapped_links.link().matches('//[^/]+/.*[0-9]').replace('[0-9]+', '0').unique()
  further_rows: >-
    $own_links.when($item_shapes.count() == 1).where(it.link().replace('[0-9]+', '0') == $item_shapes)
  # A row with a very short title may be named after its author, though it has a link like the others'.
  lesser_items: >-
    $mapped_items.when($further_rows).where(not it.replace('[0-9]+', '0') == $item_shapes)
    .where($listed_cards.holding($mapped_links.where(it.link() == outer)).all(it.holding($further_rows)))
  # Where the map has no items: the most links that differ only in a number, or else the longest link of each of some like rows.
  named_links: >-
    $own_links.outside('[role=tablist], [role=menu]').where(not it.attr('href').matches('^[?]') and it.measure('chars') > 3)
    .where(not it.link() == [$next, field('pagination.previous')] and not it.says('last_page'))
  numbered: $named_links.link().matches('[/=_-][0-9]+(/|[.][a-z]+)?$').unique().take(300)
  number_shapes: $numbered.replace('[0-9]+', '0')
  usual_shape: $number_shapes.unique().sort_by(0 - $number_shapes.where(it == outer).count()).first()
  numbered_rows: $numbered.where(it.replace('[0-9]+', '0') == $usual_shape)
  plain_rows: $named_links.closest('li, tr, article, dt, [role=row], [role=listitem]').unique().alike(2)
  row_links: $plain_rows.each(it.controls().is($named_links).sort_by(0 - it.measure('chars')).first()).link()
  # With the rows whose titles are too short to tell the shape by.
  usual_rows: >-
    $own_links.link().where(it.replace('[0-9]+', '0') == $usual_shape)
    .where(not it == [$next, field('pagination.previous')] and (it == $numbered_rows or not it.matches('[?]')))
  unmapped_items: >-
    $usual_rows.when($numbered_rows.count() * 2 > $row_links.count() and ($numbered_rows.count() > 1 or $numbered_rows.mentions(url('path'))))
    ?? $row_links
  items: ([$mapped_items.where(not it == $lesser_items), $further_rows.link()] ?? $unmapped_items).unique()
  more_links: $own_links.says('load_more').where(it.attr('href').matches('(?i)[?&/](page|p|offset|start|cursor|after)[=/-]'))
  next: field('pagination.older') ?? field('pagination.next') ?? $more_links.last().link()
  # Some shops show the whole product again over a form for a review.
  is_copy: url('path').matches('(?i)./(reviews?|questions?|alerts?)(/(add|new|create|write))?/?$') and $is_goods
  is_goods: $type == 'product_detail'
  is_detail: $type == ['product_detail', 'article', 'news', 'video', 'forum', 'documentation']
  has_goods: not $is_goods and field('list.items').entry('price')
  is_list: $type == ['listing', 'search_results'] or not $is_detail and ($has_goods or $next and $items.count() > 4)
  # A ticket's events and a thread's posts look like a list, but lead to people and to other tickets.
  own_shape: url('href').replace('[0-9]+', '0')
  lower_items: >-
    $items.where(not it.replace('[0-9]+', '0') == $own_shape and not it.matches('#'))
    .where(not url('href').mentions(it.replace('[?].*', '/')))
  people: $mapped_links.where([it, it.css('img')].hinted('hint_person_link')).link()
  leads_to_items: >-
    $has_goods or $next or $lower_items.mentions(url('path')).count() > 1
    or $lower_items.where(it == $mapped_items and not it == $people).count() > 1
    or $lower_items.where(it == $numbered_rows).count() > 2

fields:
  # Links that do something, and so are never followed.
  crawl.acting: {many: true, from: {signs: $acting}}
  # The links of the page's own content.
  crawl.sections: {many: true, from: {links: $own_links.link()}}
  crawl.items: {many: true, from: {rows: $items}}
  crawl.next: {from: {pager: $next}}
  # The list goes on behind a control that has no address.
  crawl.has_more: {from: {button: "not $next and [field('pagination.next_ref'), field('list.load_more')].count()"}}
  # The page shows what another does, and names no canonical address to say so.
  crawl.is_copy: {from: {review-form: $is_copy}}
  crawl.is_list: {from: {signs: $is_list}}
  # Whether it is one though it was reached as an item.
  crawl.is_inner_list: {from: {signs: $is_list and $leads_to_items}}
  # Whether it may be one, where one is expected.
  crawl.may_be_list: {from: {signs: "not $is_goods and $items and ($next or not $type == 'landing')"}}
  crawl.is_goods: {from: {type: $is_goods}}
  crawl.has_goods: {from: {prices: $has_goods}}
  # A list's page past its last item.
  crawl.is_exhausted: {from: {barrier: "$barriers == 'empty_results'"}}
  # A page with a good status is taken for an error only on its own word: number 404 of a catalogue is none.
  crawl.is_error: {from: {words: "[$title_parts, $headlines, $notices].says('not_found', 'server_fault', 'error_title')"}}
  # A wall that no page type stands for.
  crawl.is_gate: {from: {age: "$barriers == 'age_verification' and $own_length < 600 and not $has_subject"}}
  # What two copies of a page have in common.
  crawl.subject: {from: {heading: $heading.text() ?? title()}}

tests:
  - name: a-row-with-a-short-title
    html: >-
      <h1>Tickets</h1><ul><li><a href=/t/1>No sound</a><li><a href=/t/2>Ok</a><li><a href=/t/3>Crash at start</a></ul>
    url: https://example.com/t
    expect:
      $items: [https://example.com/t/1, https://example.com/t/2, https://example.com/t/3]
  - name: links-that-act
    html: >-
      <html lang=de><a href=/tschuess>Abmelden</a> <a href=/k?p=7>In den Warenkorb</a> <a href=/notes/7/delete>x</a>
      <a href=/notes/8 data-method=delete>Weg</a> <a href=/tipps/flecken>Flecken entfernen</a> <a href=/api/delete>DELETE requests</a>
    url: https://example.com/
    expect:
      $acting.attr('href'): [/tschuess, /k?p=7, /notes/7/delete, /notes/8]
  - name: rows-with-short-names
    html: >-
      <nav><ul><li><a href=/>Home</a><li><a href=/about>About</a></ul></nav><h1>Tickets</h1><ul>
      <li><a href=/t/1>No sound</a> by <a href=/u/anna>Anna</a><li><a href=/t/2>Crash at start</a> by <a href=/u/ben>Ben</a></ul>
    url: https://example.com/t
    expect:
      $items: [https://example.com/t/1, https://example.com/t/2]
  - name: rows-that-differ-in-a-number
    html: >-
      <div><a href=/app>Code</a> <a href=/app/tickets>Tickets</a></div> <a href=/app/tickets/new>New ticket</a>
      <div><a href=/app/tickets/9>No sound</a> <a href=/anna>Anna</a> <a href=/app/milestone/1>First release</a></div>
      <div><a href=/app/tickets/8>Crash</a> <a href=/ben>Benny</a> <a href=/app/milestone/1>First release</a></div>
    url: https://example.com/app/tickets
    expect:
      $items: [https://example.com/app/tickets/9, https://example.com/app/tickets/8]
