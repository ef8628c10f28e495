# yaml-language-server: $schema=../../schemas/pack.json
# The dates that a page shows as its own, among those of its comments, its teasers and its subject.
format: 2

imports:
  page-parts: [parts]
  headline: [headline, is_story, off_story, story_end]
exports: [shown_published, shown_modified, opening_date]

words:
  hint_date: [date, datum, published, pubdate, posted, dateline, timestamp, time, meta, postmeta, submitted, byline]

let:
  near: $headline ?? $prose.first()
  stamps: css('time[datetime], abbr.published[title], [itemprop~=datePublished], [itemprop~=dateModified]')
  stamped: $stamps.where(it.attr('datetime', 'content', 'title').date() or it.date())
  lines: blocks().where(it.measure('chars') > 5 and it.measure('chars') < 200).matches('[0-9]{2}').where(it.date() or it.pieces().date())
  changes: >-
    $stamped.where(it.caption($stamped).past('updated').mentions(it) or it.says('updated')
    or it.is('[itemprop~=dateModified], .updated, .modified') and not it.is('[itemprop~=datePublished], .published, .entry-date'))
  line_changes: $lines.says('updated').where(not it.split('updated').first().date() or not it.past('updated').date() or it.past('updated').date() == it.date())
  shown_published: >-
    $dates.each(it.is($lines).says('updated').past('published').split('updated').first().date()
    ?? it.except([$changes, $line_changes]).each(it.attr('datetime', 'content', 'title').date() ?? it.date() ?? it.pieces().date())).first()
  shown_modified: >-
    $dates.each(it.is($changes).each(it.attr('datetime', 'content').date() ?? it.date()) ?? it.past('updated').date() ?? it.is($line_changes).date()).first()
  # `Leeds, 14 March 2024 - The bridge…`
  opening_date: >-
    $prose.take(3).when($is_story).where(it.gap($near) < 700).capture('^(?:[^,.]{2,25}, |[(])?([0-9][^:)–]{4,18}?[0-9]{4})(?:[).:]| [-–—|])').date().first()

picks:
  dates:
    among: "[$stamped.readable(), $lines.where(not it.holding($stamped) or it.says('updated'))]"
    threshold: 3
    signals:
      under-the-headline: +3.5 times it.gap($near).ramp(900, 100)
      next-to-it: +1 times it.gap($near).ramp(80, 10)
      before-the-text: +1.8 if $is_story and it.after($near) and it.gap($near) >= 600 and it.gap($near) < 1500 and it.portion('earlier', $prose) < 0.15
      at-the-end: +1.6 if $is_story and it.gap($story_end) < 300 and it.gap($near) >= 400
      labelled: +2.2 if it.says('published', 'updated') or it.parent().where(it.measure('chars') < 80).says('published', 'updated')
      marked: +1.5 if it.is('[itemprop~=datePublished], [pubdate], .published, .entry-date')
      named: +1.5 if it.is('time') or it.within($parts.hinted('hint_date').where(it.measure('chars') < 300)) or it.css('[class]').hinted('hint_date')
      wordy: -2 times it.undated().length().sum().ramp(30, 120)
      sentence: -1.5 if it.matches('\pL{3}[.!?]$') and not it.says('published', 'updated')
      of-something-else: -3 if it.says('other_date', 'picture_credit')
      elsewhere: -5 if it.within($off_story)
      frame: -2 if it.within($chrome) and it.gap($near) > 60
      above: -1 if it.before($near) and it.gap($near) > 80
      in-the-headline: -1.5 if it.is($headline)
      no-story: -3.2 if not $is_story or field('event.start_date')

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
