# yaml-language-server: $schema=../../schemas/pack.json
# Links to neighbouring pages, and where this page stands among them.
format: 2

imports:
  page-parts: [parts]
exports: [next_links]

words:
  hint_paging: ['*paginat*', '*pager', 'paging*', 'pagenav*', 'pagenavi', page nav*, page numbers, page links, page link, pages, 'pagelink*', 'pagebar', 'paginac*', 'paginaz*']
  hint_next: ['next*', '*next', forward]
  hint_previous: [prev, 'previous*', 'prevpage', 'prevlink', '*prev']
  hint_current: [current, active, selected, curr, cur, 'on']
  hint_far_end: [last, first, end]
  hint_not_paging: ['*calendar*', 'datepicker*', gallery, lightbox, tabs, rating, stars, 'footnote*', size, sizes, limiter, per page, perpage, wizard]
  hint_post_number: [post number, post num, post no, postnum*, postcount*, post counter, permalink, floor]
  hint_other_story: [post navigation, nav single, next post, prev post, previous post, next article, next product, next thread, next topic]
  gap_mark: ['=…', '=...']
  arrow_forward: ['=>', '=›', '=»', '=→', '=▶', '=►', '=❯', '=〉', '=＞', '=▸', '=⟩', '=>>', '=››', '=⇒', '=≫']
  arrow_back: ['=<', '=‹', '=«', '=←', '=◀', '=◄', '=❮', '=〈', '=＜', '=◂', '=⟨', '=<<', '=‹‹', '=⇐', '=≪']

groups:
  pagination:
    heading: Pagination
    lines:
      page: 'Page {current}< of {total}>'
      next: 'Next: {next_ref|next}'
      previous: 'Previous: {previous_ref|previous}'
      older: 'Older items: {older_ref}'

let:
  paging_controls: controls().is('a, button, [role=button], [role=link]').where(it.measure('chars') < 70).except([css('[disabled], [aria-disabled=true], .disabled'), css('.disabled').children()])
  marked_pagers: >-
    [$parts.hinted('hint_paging'), css('nav[aria-label]').where(it.attr('aria-label').says('hint_paging', 'page_number'))]
    .where(it.measure('chars') < 600)
  named_next: $paging_controls.is($parts.hinted('hint_next').where(it.measure('elements') < 8).each([it, it.children(), it.parent()]))
  named_previous: $paging_controls.is($parts.hinted('hint_previous').where(it.measure('elements') < 8).each([it, it.children(), it.parent()]))
  # "Per page: 25 | 50 | more" makes this page longer, and leads to no other.
  size_choices: >-
    $paging_controls.where(it.measure('chars') < 16 and (it.matches('^[0-9]*[05]$') or it.says('older_items')))
    .where(it.ancestors().take(3).where(it.measure('chars') < 90 and not it.holding($step_controls)).says('per_page') or it.is($resizing_links))
  step_controls: "[$paging_controls.says('next_page', 'previous_page', 'arrow_forward'), $paging_controls.matches('^[1-4]$')]"
  resizing_links: >-
    $paging_controls.where(it.attr('href').capture('(?i-u)[?&](?:show|limit|[a-z_]*size|[a-z_]*per[-_]?page|pp|count|num|rows|n)=([0-9]+)')
    .where(not url('query').capture('=([0-9]+)') == it and (outer.text() == it or not outer.number()))).except($later_addresses)
  later_addresses: $paging_controls.where(it.attr('href').matches('(?i-u)[?&/](page|p|pg)[=/-]([2-9]|[1-9][0-9])|[?&](start|offset|from|skip)=0*[1-9]|(cursor|after|next|before)='))
  numerals: >-
    $paging_controls.where(it.measure('chars') < 16).matches('^([Pp]age )?[\[(| ]*[0-9]{1,5}[\])|., ]*$').take(500).except($size_choices)
    .where(not it.ancestors().take(5).hinted('hint_not_paging', 'hint_slider') or it.within($marked_pagers))
  # The number of the page in hand may be a link too.
  current_numerals: >-
    $numerals.where([it, it.parent()].is('[aria-current]:not([aria-current=false])') or [it, it.parent().where(it.measure('chars') < 16)].hinted('hint_current')
    or it.link() == url('href') and not it.is('[href^="#"]'))
  other_numerals: $numerals.except($current_numerals)
  paging_candidates:
    - $numerals
    - $paging_controls.says('next_page', 'previous_page', 'older_items', 'newer_items', 'arrow_forward', 'arrow_back')
    - css('[rel~=next], [rel~=prev]')
    - $named_next
    - $named_previous
  paged_addresses: >-
    $paging_candidates.where(it.attr('href')
    .matches('(?i-u)(page|pagina|seite|[-_/?&;.]pg|[-_/?&;.]p|start|offset|from|skip|index)[a-z_]{0,7}[-_=/]?[0-9]|cursor=|after=|updated-m'))
  # A thread's row in a forum has a pager of its own.
  other_items: css('tr, li, article').holding($numerals).where(it.measure('repeats') > 3 and it.measure('chars') > 60)
  own_numerals: $other_numerals.outside($other_items).outside('sup').where(not it.is($numerals_of_others))
  # Footnotes, the numbers of posts, and the pages of other threads and boards.
  own_id: url('path').capture('[0-9]{5,}').last().when(not $cards.count() > 9 or $type == 'forum')
  lone_numerals: $numerals.where(not [$numerals.before(it).last(), $numerals.after(it).first()].where(it.gap(outer) < 30))
  numerals_of_others:
    - $other_numerals.where(it.link().matches('#.') and not it.is('[href^="#"]') and it.link().replace('#.*', '') == url('href').replace('#.*', ''))
    - $other_numerals.where(url('host') and it.link().matches('^http') and not it.link().mentions(url('host').replace('^(www|m)[.]', '')))
    - $other_numerals.where($own_id and it.link() and not it.is('[href^="#"]') and not it.link().capture('[0-9]{5,}') == $own_id)
    - $other_numerals.outside($marked_pagers).where(not it.ancestors().take(3).where(it.measure('chars') < 120).text().matches('[0-9][^0-9:/]{0,8}[0-9]'))
    - $lone_numerals.where($lone_numerals.before(it).last().number() + 1 == it.number())
    - $other_numerals.outside($marked_pagers).where([it, it.parent()].hinted('hint_post_number') or it.attr('href').matches('(?i-u)#(p|post|msg|comment|reply)[-_]?[0-9]|[?&/](post|reply)s?[=/][0-9]'))
  # In "1-50 [51-100] [101-150]", the next page starts where the range that is no link ends.
  ranges: $paging_controls.matches('^[0-9]+ ?[-–] ?[0-9]+$').take(200).where(it.within($marked_pagers) or it.is($later_addresses))
  other_ranges: $ranges.where(not it.is('[aria-current]') and not [it, it.parent().where(it.measure('chars') < 16)].hinted('hint_current') and not it.link() == url('href'))
  next_range: >-
    $other_ranges.where(it.ancestors().take(3).where(it.measure('chars') < 600).capture('[0-9] ?[-–] ?([0-9]+)').number() == it.capture('^[0-9]+').number() - 1)
    .where(not $other_ranges.capture('[0-9]+$').number() == it.capture('^[0-9]+').number() - 1)
  counting_numerals: >-
    $own_numerals.where(it.link() and not it.is('[href^="#"]'))
    .where($numerals.after(it).first().where(it.gap(outer) < 12).number() - 1 == it.number()
    or $numerals.before(it).last().where(it.gap(outer) < 12).number() + 2 == it.number())
  page_numerals: $own_numerals.where(it.is($paged_addresses) or it.within($marked_pagers) or it.is($counting_numerals))
  # In "1 … 6 [7] 8", the page after this one follows a gap of exactly one number, or a number that is no link.
  after_a_skip: $page_numerals.where(it.number() - 2 == $other_numerals.before(it).last().where(it.gap(outer) < 40).number())
  after_plain_number: >-
    $page_numerals.where((it.previous() ?? it.parent().previous())
    .where(it.measure('chars') < 16 and not it.holding($other_numerals)).number() == it.number() - 1)
  after_a_gap: $page_numerals.is([$after_a_skip, $after_plain_number]).where(not (it.previous() ?? it.parent().previous()).says('gap_mark'))
  numbered_next: $after_a_gap ?? $page_numerals.where(it.number() == 2 and not $other_numerals.before(it).last().where(it.gap(outer) < 40))
  pagers: "[$marked_pagers, $numbered_next.each(it.ancestors().take(3).where(it.measure('chars') < 200))]"
  shown_page: >-
    ($numbered_next.first().number() - 1) ?? $current_numerals.within($pagers).first().number()
    ?? $marked_pagers.css('[aria-current], .current, .active, .selected, strong').matches('^[0-9]+$').first().number()
  numbered_previous: $other_numerals.within($pagers).where(it.number() == $shown_page - 1)
  # The pages of one story share its name.
  own_name: url('path').capture('[^/]+').replace('[.][a-z]{3,5}$', '').where(it.matches('[A-Za-z][-_][^/]*[-_]')).last().replace('[-_,]((page|seite|p)[-_]?)?[0-9]{1,2}$', '')
  is_story: $own_name and $type == ['article', 'news'] and not $numbered_next
  older_link: $previous_links.says('older_items').first()
  page_of_total: >-
    [$pagers, $pagers.previous(), $next_links.first().ancestors().take(2)].where(it.measure('chars') < 200).says('page_number').text()
    .capture('(?:^|[^-–0-9,.])([0-9]{1,5} ?(?:/|[a-zа-я]{1,3}) ?[0-9][0-9,.]*)').first()

picks:
  next_links:
    among: >-
      [$paging_controls.says('next_page', 'older_items', 'newer_items', 'arrow_forward'), css('a[rel~=next], link[rel~=next]'),
      $named_next, $paging_controls.is('[title]').where(it.attr('title').says('next_page')), $numbered_next, $next_range].unique().except($size_choices)
    threshold: 4
    signals:
      declared: +3 if it.is('[rel~=next]')
      in-head: +1 if it.is('link')
      worded: +3.5 if [it, it.attr('title'), it.css('img').attr('alt')].says('next_page')
      named: +2 if it.is($named_next)
      arrow: +1 if it.text().says('arrow_forward') or it.matches('[»→›>]$')
      older: +2.5 if it.says('older_items')
      following-number: +2 if it.is($numbered_next)
      following-range: +5 if it.is($next_range)
      agrees-with-numbers: +3 if it.link() == $numbered_next.link()
      agrees-with-head: +2 if it.is('a') and it.link() == css('link[rel~=next]').link()
      in-pager: +1.5 if it.within($pagers)
      paged-address: +2 if it.is($paged_addresses)
      no-address: -1 if not it.link() or it.is('[href^="#"]')
      loose-button: -3 if (not it.link() or it.is('[href^="#"]')) and not it.within($pagers) and not $numerals.where(it.gap(outer) < 20)
      hidden: -1 if it.is('a, button') and not it.visible()
      this-page: -6 if it.link() == url('href') and not it.is('[href^="#"]')
      far-end: -5 if it.says('last_page') or it.attr('title').says('last_page') or not it.is($numerals) and not it.says('next_page') and [it, it.parent()].hinted('hint_far_end')
      skips-pages: -3 if $numbered_next and it.link() == $other_numerals.except($numbered_next).link() and not it.link() == $numbered_next.link()
      backward: -6 if it.says('previous_page') or it.matches('^[«←‹<]') or it.is($named_previous.except($named_next))
      slider: -5 if it.ancestors().take(4).hinted('hint_slider', 'hint_not_paging') and not it.is($paged_addresses) or it.hinted('hint_slider')
      another-story: -5 if not it.is($paged_addresses) and (it.measure('chars') > 30 or [it, it.ancestors().take(3)].hinted('hint_other_story') or it.is('link') and css('body.single'))
      off-the-story: -7 if $is_story and not it.link().where(it.mentions($own_name) or it.matches('(?i-u)[?&/](page|paged|seite|pagina)[-=/]?[0-9]'))
      submits: -3 if it.is('button') and it.within('form') and not it.within($pagers)
  previous_links:
    among: >-
      [$paging_controls.says('previous_page', 'older_items', 'newer_items', 'arrow_back'), css('a[rel~=prev], link[rel~=prev], a[rel~=previous]'),
      $named_previous, $paging_controls.is('[title]').where(it.attr('title').says('previous_page')), $numbered_previous].unique()
    threshold: 4
    signals:
      declared: +3 if it.is('[rel~=prev], [rel~=previous]')
      in-head: +1 if it.is('link')
      worded: +3 if [it, it.attr('title'), it.css('img').attr('alt')].says('previous_page')
      named: +2 if it.is($named_previous)
      arrow: +1 if it.text().says('arrow_back') or it.matches('^[«←‹<]')
      newer: +2.5 if it.says('newer_items')
      preceding-number: +1 if it.is($numbered_previous)
      agrees-with-numbers: +3 if it.link() == $numbered_previous.link()
      in-pager: +1.5 if it.within($pagers) or it.gap($next_links) < 10
      paged-address: +2 if it.is($paged_addresses)
      no-address: -1 if not it.link() or it.is('[href^="#"]')
      loose-button: -3 if (not it.link() or it.is('[href^="#"]')) and not it.within($pagers) and not $numerals.where(it.gap(outer) < 20)
      hidden: -1 if it.is('a, button') and not it.visible()
      first-page: -9 if $shown_page == 1
      this-page: -6 if it.link() == url('href') and not it.is('[href^="#"]')
      far-end: -3 if not it.is($numerals) and not it.says('previous_page') and [it, it.parent()].hinted('hint_far_end')
      forward: -9 if it.is($next_links) or not it.is('[href^="#"]') and it.link() == $next_links.first().link()
      slider: -5 if it.ancestors().take(4).hinted('hint_slider', 'hint_not_paging') and not it.is($paged_addresses) or it.hinted('hint_slider')
      another-story: -5 if not it.is($paged_addresses) and (it.measure('chars') > 30 or [it, it.ancestors().take(3)].hinted('hint_other_story') or it.is('link') and css('body.single'))
      off-the-story: -7 if $is_story and not it.link().where(it.mentions($own_name) or it.matches('(?i-u)[?&/](page|paged|seite|pagina)[-=/]?[0-9]'))

fields:
  pagination.next:
    from:
      link: $next_links.except('[href^="#"]').link()
  pagination.next_ref:
    from:
      control: $next_links.visible().where(not it.link() or it.is('[href^="#"]') or it.link() == field('pagination.next')).ref()
  pagination.previous:
    from:
      link: $previous_links.except('[href^="#"]').link()
  pagination.previous_ref:
    from:
      control: $previous_links.visible().where(not it.link() or it.is('[href^="#"]') or it.link() == field('pagination.previous')).ref()
  # Some blogs count time, not pages: their "next" leads to newer posts, so the way further back is given too.
  pagination.older:
    from:
      link: $older_link.link()
  pagination.older_ref:
    from:
      control: $older_link.visible().ref()
  pagination.current:
    from:
      numbers: $shown_page.when($next_links or $previous_links)
      stated: $page_of_total.number()
      address: url('href').capture('(?i-u)[/?&](?:page|paged|pagina|seite|pg)[-=/]?([0-9]{1,5})(?:$|[/&#.])').number().where(it > 0).when($next_links or $previous_links)
  pagination.total:
    from:
      stated: $page_of_total.capture('[0-9][0-9,.]*$').number().where(it >= field('pagination.current'))
      # Without a jump to it, the highest number may only be the edge of a window.
      after-a-jump: >-
        $numerals.within($pagers).last().where(it.number() > $shown_page + 1 and it.number() - 1 > $numerals.before(it).last().number()).number()
      last-link: >-
        $paging_controls.within($pagers).where([it, it.attr('title')].says('last_page')).link()
        .capture('(?i-u)[/?&](?:page|paged|pagina|seite|pg|p)[-=/]?([0-9]{1,5})(?:$|[/&#.])').number().where(it > $shown_page)
      on-last-page: $shown_page.when($previous_links and not $next_links)

tests:
  - page: tests/pages/pagination/worded.html
    url: https://www.example.com/oars?page=2
    expect:
      {pagination: {next: 'https://www.example.com/oars?page=3', previous: 'https://www.example.com/oars?page=1',
       next_ref: 2, current: 2, total: 14}}
  - page: tests/pages/pagination/numbers-only.html
    url: https://www.example.com/oars?page=7
    expect:
      {pagination: {next: 'https://www.example.com/oars?page=8', previous: 'https://www.example.com/oars?page=6',
       current: 7, total: 30}}
  - page: tests/pages/pagination/current-is-a-link.html
    url: https://www.example.com/oars
    expect: {pagination: {next: 'https://www.example.com/oars?page=2', previous: null, current: 1}}
  - page: tests/pages/pagination/arrows.html
    url: https://www.example.com/oars?page=3
    expect:
      {pagination: {next: 'https://www.example.com/oars?page=4', previous: 'https://www.example.com/oars?page=2',
       current: 3}}
  - page: tests/pages/pagination/last-page.html
    url: https://www.example.com/oars?page=3
    expect: {pagination: {next: null, next_ref: null, current: 3, total: 3}}
  - page: tests/pages/pagination/head-only.html
    url: https://www.example.com/oars
    expect: {pagination: {next: 'https://www.example.com/oars/page/2', next_ref: null}}
  - page: tests/pages/pagination/buttons.html
    url: https://www.example.com/oars
    expect: {pagination: {next: null, next_ref: 4, current: 1}}
  - page: tests/pages/pagination/older-and-newer.html
    url: https://www.example.com/blog/page/2
    expect:
      {pagination: {next: 'https://www.example.com/blog/page/3', previous: 'https://www.example.com/blog/page/1',
       current: 2}}
  - page: tests/pages/pagination/in-time-order.html
    url: https://www.example.com/blog
    expect: {pagination: {next: null, older: 'https://www.example.com/blog/page/2'}}
  - page: tests/pages/pagination/japanese.html
    url: https://www.example.com/oars?page=2
    expect:
      {pagination: {next: 'https://www.example.com/oars?page=3', previous: 'https://www.example.com/oars?page=1'}}
  - page: tests/pages/pagination/slider-and-calendar.html
    url: https://www.example.com/oars
    expect: {pagination: {next: null, next_ref: null, current: null}}
  - page: tests/pages/pagination/next-story.html
    url: https://www.example.com/oars
    expect: {pagination: {next: null}}
  - name: ranges
    html: >-
      <h1>Papers</h1><p><a href=?skip=0>1-20</a> <b>21-40</b> <a href=?skip=40>41-60</a> … <a href=?skip=380>381-400</a></p> <p><a
      href="?skip=0&show=10">fewer</a> <a href="?skip=0&show=40">more</a></p> <ul><li><a href=/abs/1>On the folding of paper
      boats</a><li><a href=/abs/2>On the sinking of paper boats</a></ul>
    url: https://papers.example.com/list?skip=20
    expect: {pagination: {next: 'https://papers.example.com/list?skip=40'}}
  - name: page-sizes-de
    html: >-
      <html lang=de><h1>Aufsätze</h1> <div class=paging>Treffer pro Seite: <b>8</b> <a href="?page=1&anzahl=10">10</a> <a
      href="?page=1&anzahl=50">50</a> <a href="?page=1&anzahl=99">more</a></div> <ul><li><a href=/abs/1>On the folding of paper
      boats</a><li><a href=/abs/2>On the sinking of paper boats</a></ul>
    url: https://papers.example.com/list
    expect: {pagination: {next: null, next_ref: null}}
  - name: more-of-the-same-size
    html: >-
      <h1>Papers</h1> <ul><li><a href=/abs/1>On the folding of paper boats</a><li><a href=/abs/2>On the sinking of paper
      boats</a></ul> <a href="?limit=20&offset=20">More</a>
    url: https://papers.example.com/list?limit=20
    expect: {pagination: {next: 'https://papers.example.com/list?limit=20&offset=20'}}
  - name: numbers-of-posts
    html: >-
      <h1>Chain skips</h1> <div class=post><div><a href=/u/m1 class=username>m1x</a> #<a href="/t/chain?p=1">1</a></div> <p>My chain
      skips on the two smallest sprockets when I stand on the pedals.</p></div> <div class=post><div><a href=/u/m2
      class=username>m2x</a> #<a href="/t/chain?p=2">2</a></div> <p>The sprockets wore to fit the old chain, so the cassette has to go
      as well.</p></div> <div class=post><div><a href=/u/m3 class=username>m3x</a> #<a href="/t/chain?p=3">3</a></div> <p>That was it,
      and it has not skipped once in a week of hills.</p></div>
    url: https://forum.example.com/t/chain
    expect: {pagination: {next: null, next_ref: null}}
  - name: pages-of-another-thread
    html: >-
      <h1>Chain skips</h1> <div class=post><div><a href=/u/m1 class=username>m1x</a> #<a href="#p1">1</a></div> <p>My chain skips on
      the two smallest sprockets when I stand on the pedals.</p></div> <h2>Similar threads</h2> <a href=/threads/brakes.48811/>Brakes
      squeal</a> <span class=pagelinks><a href=/threads/brakes.48811/page-2>2</a> <a href=/threads/brakes.48811/page-3>3</a></span>
    url: https://forum.example.com/threads/chain.51200/
    expect: {pagination: {next: null, next_ref: null}}
  - name: footnotes
    html: >-
      <h1>Chains</h1><p>They stretch.<a href=https://a.example/?p=7>[1]</a> <a href=https://b.example/?p=9>[2]</a> <a
      href=/notes#n3>[3]</a>
    url: https://example.com/notes
    expect: {pagination: {next: null, next_ref: null}}
  - name: next-post
    html: >-
      <meta property=og:type content=article><article><h1>Why chains skip</h1><p>By Ro Vance, 4 January 2025</p> <p>My chain skips on
      the two smallest sprockets when I stand on the pedals. The sprockets wore to fit the old chain, so the cassette has to go as
      well. That was it, and it has not skipped once in a week of hills.</p></article> <a rel=next
      href=/blog/why-brakes-squeal/>Next</a>
    url: https://example.com/blog/why-chains-skip/
    expect: {type: article, pagination: {next: null}}
  - name: next-page-of-a-post
    html: >-
      <meta property=og:type content=article><article><h1>Why chains skip</h1><p>By Ro Vance, 4 January 2025</p> <p>My chain skips on
      the two smallest sprockets when I stand on the pedals. The sprockets wore to fit the old chain, so the cassette has to go as
      well. That was it, and it has not skipped once in a week of hills.</p></article> <a rel=next
      href=/blog/why-chains-skip/2/>Next</a>
    url: https://example.com/blog/why-chains-skip/
    expect: {type: article, pagination: {next: 'https://example.com/blog/why-chains-skip/2/'}}
