# yaml-language-server: $schema=../../schemas/pack.json
# The dates that a page shows as its own, among those of its comments, its teasers and its subject.
format: 2

imports:
  page-parts: [parts, related]
  headline: [headline, is_story, off_story, story_end, story_box, responses]
exports: [shown_published, shown_modified, opening_date, stray_published, stray_modified]

words:
  hint_date: [date, datum, published, pubdate, posted, dateline, timestamp, time, meta, postmeta, submitted, byline]
  hint_count: [comment*, replies, respond, views, eye, like, likes, heart, count, share, shares]

let:
  near: $headline ?? $prose.first()
  stamps: css('time[datetime], abbr.published[title], [itemprop~=datePublished], [itemprop~=dateModified]')
  stamped: $stamps.where(it.attr('datetime', 'content', 'title').date() or it.date())
  digit_lines: blocks().where(it.measure('chars') > 5 and it.measure('chars') < 200).matches('[0-9]{2}')
  numbered_lines: $digit_lines.outside($off_story)
  # A count with an icon in place of its word reads like a day.
  counts: >-
    $numbered_lines.where(it.date()).css('*').matches('^[0-9]{1,2}$').where(it.attr('href').says('hint_count')
    or [it, it.children(), it.previous(), it.next()].where(not it.matches('\pL')).hinted('hint_count'))
  lines: $numbered_lines.where(it.pieces().date() or it.date() and not it.holding($counts))
  changes: >-
    $stamped.where(it.caption($stamped).past('updated').mentions(it) or it.says('updated')
    or it.is('[itemprop~=dateModified], .updated, .modified') and not it.is('[itemprop~=datePublished], .published, .entry-date'))
  line_changes: $lines.says('updated').where(not it.split('updated').first().date() or not it.past('updated').date() or it.past('updated').date() == it.date())
  shown_published: >-
    $dates.each(it.is($lines).says('updated').past('published').split('updated').first().date()
    ?? it.except([$changes, $line_changes]).each(it.attr('datetime', 'content', 'title').date() ?? it.pieces().date() ?? it.date())).first()
  shown_modified: >-
    $dates.each(it.is($changes).each(it.attr('datetime', 'content').date() ?? it.date()) ?? it.past('updated').date() ?? it.is($line_changes).date()).first()
  # `Leeds, 14 March 2024 - The bridge…`
  opening_date: >-
    $prose.take(3).where(it.gap($near) < 700).capture('^(?:[^,.]{2,25}, |[(])?([0-9][^:)–]{4,18}?[0-9]{4})(?:[).:]| [-–—|])').date().first()
  # Far from the text, a date counts if no other has its label, or if a story's page has no other at all.
  all_lines: >-
    $digit_lines.outside([$responses, $related, $cards])
    .where(it.date() and not it.holding($counts) and not it.says('other_date', 'picture_credit'))
  teasers: css('article').is($off_story)
  page_lines: $all_lines.outside($sidebar).outside($teasers)
  labelled_days: $page_lines.past('published').clip(45).each(it.split('updated').first()).date().unique()
  changed_days: $page_lines.past('updated').clip(45).date().unique()
  stamped_days: >-
    $stamped.except($changes).outside($off_story).is('[itemprop~=datePublished], [pubdate], .published')
    .each(it.attr('datetime', 'content', 'title').date() ?? it.date()).unique()
  bare_days: $all_lines.when($is_story).outside([$off_story, $chrome]).where(it.undated().length().sum() < 25 and not it.says('updated')).date()
  stray_published: >-
    $labelled_days.when($labelled_days.count() == 1) ?? $stamped_days.when($stamped_days.count() == 1)
    ?? $bare_days.when($all_lines.outside($off_story).date().unique().count() == 1 and not field('event.start_date'))
  stray_modified: $changed_days.when($changed_days.count() == 1)

picks:
  dates:
    among: "[$stamped.readable(), $lines.where(not it.holding($stamped) or it.says('updated'))]"
    threshold: 3
    signals:
      under-the-headline: +3.5 times it.gap($near).ramp(900, 100)
      next-to-it: +1 times it.gap($near).ramp(80, 10)
      before-the-text: +1.8 if $is_story and it.after($near) and it.gap($near) >= 600 and it.gap($near) < 1500 and it.portion('earlier', $prose) < 0.15
      at-the-end: +1.6 times it.when($is_story).where(it.gap($near) >= 400).gap($story_end).ramp(900, 300)
      last-line: +1.5 if $is_story and it.after($story_end) and it.within($story_box) and it.gap($story_end) < 100
      labelled: +2.2 if it.says('published', 'updated') or it.parent().where(it.measure('chars') < 80).says('published', 'updated')
      marked: +1.5 if it.is('[itemprop~=datePublished], [pubdate], .published, .entry-date')
      named: +1.5 if it.is('time') or it.within($parts.hinted('hint_date').where(it.measure('chars') < 300)) or it.css('[class]').hinted('hint_date')
      wordy: -2 times it.undated().length().sum().ramp(30, 120)
      sentence: -1.5 if it.matches('[^0-9 .]{3}[.!?]$') and not it.says('published', 'updated')
      of-something-else: -3 if it.says('other_date', 'picture_credit')
      elsewhere: -5 if it.within($off_story)
      frame: -2 if it.within($chrome) and it.gap($near) > 60
      above: -1 if it.before($near) and it.gap($near) > 80
      in-the-headline: -1.5 if it.is($headline)
      no-story: -2.9 if not $is_story or field('event.start_date')

tests:
  - name: story-then-comment
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p><p>Posted on 14 March 2024</p></article>
      <ol class=comment-list><li><time datetime=2024-06-02>2 June 2024</time> A great improvement.</li></ol>
    expect: {date_published: '2024-03-14'}
  - name: changed-before-published
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=de><article><h1>Steg wird wieder geöffnet</h1><p>Aktualisiert: 09:15 20.03.24 | Veröffentlicht: 14.03.24</p>
      <p>Der Steg über den Mühlgraben wird am Freitag wieder geöffnet, acht Monate nachdem die Flut ihn mit sich gerissen hat.</p>
      <p>Die Stadt hat ihn aus Lärche neu gebaut und um einen halben Meter angehoben, damit auch Äste darunter passen.</p></article>
    expect: {date_published: '2024-03-14', date_modified: '2024-03-20'}
  - name: only-changed
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>Last updated <time datetime=2024-03-20>20 March</time></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: null, date_modified: '2024-03-20'}
  - name: opening-words
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>Eastby, 14 March 2024 – The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: '2024-03-14'}
  - name: count-deadline-and-teaser
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=fr><article><h1>La passerelle rouvre</h1><p class=date>12 commentaires, mai 2024</p><p>Ouvert jusqu'au 30 juin 2024</p>
      <p>La passerelle du moulin rouvrira vendredi, huit mois après la crue qui avait emporté sa travée centrale dans la nuit.</p>
      <p>Les ingénieurs ont refait le tablier en mélèze et l'ont relevé de cinquante centimètres pour laisser passer les branches.</p></article>
      <div class=related><a href=/bac>Le bac reprend</a> <time>2 avril 2024</time></div>
    expect: {date_published: null}
  - name: comments-without-classes
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p><footer>14 March 2024</footer></article>
      <section><h2>2 responses</h2><div><b>Walker</b> <time datetime=2024-06-02>2 June 2024</time><p>At last.</p></div></section>
    expect: {date_published: '2024-03-14'}
  - name: count-with-an-icon
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p class=date><a href=#comments>12</a> <span>May 2024</span></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: null}
  - name: day-in-an-element
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p class=date><b>12</b> <span>May 2024</span></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: '2024-05-12'}
  - name: changed-in-the-footer
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <main><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></main><footer><h2>Eastby Courier</h2><p>This page was last edited on 20 March 2024.</p></footer>
    expect: {date_published: null, date_modified: '2024-03-20'}
