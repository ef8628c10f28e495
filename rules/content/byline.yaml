# yaml-language-server: $schema=../../schemas/pack.json
# The names of a page's authors, from its data, its byline and its `meta` tags.
format: 2

imports:
  page-parts: [parts]
  headline: [headline, article, site_names, is_story, off_story, story_end]
exports: [declared_authors, shown_authors, tagged_authors]

words:
  hint_about: [bio, description, role, job, position, modal]

let:
  near: $headline ?? $prose.first()
  short_lines: blocks().where(it.measure('chars') > 4 and it.measure('chars') < 220)
  lines: >-
    [$short_lines.where(it.gap([$near, $story_end]) < 900), $short_lines.when($is_story).says('byline', 'credit').take(20)]
    .outside($off_story)
  author_links: >-
    css('a[rel~=author], [itemprop~=author], [itemprop~=creator], .vcard .fn, a[href*="/author/"], a[href*="/autor/"], a[href*="/authors/"]')
  # `By` may be a block of its own, with the name in the next.
  lead_boxes: >-
    $lines.says('byline').where(not it.past('byline').matches('\pL'))
    .each(it.ancestors().take(3).where(it.length() > outer.length() + 2).first()).where(it.measure('chars') < 220)
  hinted: $parts.hinted('hint_byline').where(it.measure('chars') < 220)
  # `¦` stands for a tag. The word before the names starts a line, or follows a date, a bar, a comma or a tag.
  leads: >-
    [$lines, $lead_boxes, $hinted.outside($off_story)].unique()
    .where(it.pieces().join(' ¦ ').undated().capture('[^|•·]+').each([it, it.capture('[¦,–-](.*)'), it.capture('¦.*?¦(.*)')])
    .any(it.says('byline', 'credit') or it.past('credit_label').matches('^¦? ?[:：/]')))
  own_leads: $leads.is($lines)
  # `Ann Lee, political editor`
  titled: >-
    $lines.where(it.measure('chars') < 70).says('job_title').where(it.pieces().join(', ').matches('^\p{Lu}\S+(?: \p{Lu}\S*)+ ?[,|–—-]|^[一-龥가-힣]{2,4} [一-龥가-힣]{2,4}$'))
  bare_lines: >-
    $lines.when($is_story).where(it.gap($near) < 300 and it.date() and it.measure('link_share') == 0)
    .where(not it.says('outlet', 'published', 'updated'))
  # `Ann Lee | 14 March 2024`. Before a comma it may be a town, and in a link a section.
  dated_names: >-
    $bare_lines.where(it.undated().join('|').matches('^[ |•·–—]*\p{Lu}\p{Ll}+(?: .[.])? \p{Lu}[^ ,]+ *[|•·–—][ |]*$|^[|•·–—][ |•·–—]*\p{Lu}\p{Ll}+ \p{Lu}\S+$'))

  # Each source's text goes through the same steps, down to the names in it.
  declared: ($article.where(it.get('author')) ?? jsonld('WebPage').when($is_story)).first().get('author')
  written:
    - each: $declared.first()
      fields:
        source: "'data'"
        text: $declared.each(it.get('name') ?? it).text().where(not it.matches('^http|@')).unique().each(it.past('byline') ?? it).join(', ')
        is_name: "'yes'"
    - each: $bylines.take(4)
      fields:
        source: "'shown'"
        led: >-
          it.is($leads).pieces().join(' ¦ ').undated().capture('[^|•·]+').each([it, it.capture('[¦,–-](.*)'), it.capture('¦.*?¦(.*)')])
          .each(it.past('byline', 'credit') ?? it.past('credit_label').matches('^¦? ?[:：/]'))
        linked: it.is($author_links).closest($lines).css('*').is($author_links).innermost().text().unique().join(', ')
        text: it.is($dated_names).pieces().undated().capture('[^|•·–—]+').matches('\pL..').first() ?? it.pieces().join(' ¦ ')
        is_name: it.is('[rel~=author], .fn').tag()
        is_account: it.holding($author_links).tag()
    - each: >-
        [meta('citation_author').join(', '), meta('parsely-author').join(', '), meta('author').unique().join(', '),
        meta('article:author', 'og:article:author', 'dc.creator', 'dc:creator', 'dcterms.creator', 'sailthru.author', 'article_author', 'byl')]
      fields:
        source: "'meta'"
        text: it.where(not it.matches('^http|@|\[at\]|www[.]')).each(it.past('byline') ?? it)
    - each: meta('twitter:data1').when(meta('twitter:label1').says('byline', 'credit'))
      fields:
        source: "'meta'"
        text: it
  cut:
    with: $written
    fields:
      clause: (it.entry('led') ?? it.entry('linked') ?? it.entry('text')).replace('^[^\pL\pN]+', '').undated().first()
  # `Ann Lee in Leeds and Bo Ek in Oslo`
  placed:
    with: $cut
    fields:
      placed: >-
        it.entry('clause').says('and').split('and').when(it.entry('clause').split('and').all(it.says('after_name')))
        .each(it.split('after_name').first()).join(', ')
  listed:
    with: $placed
    fields:
      # In some languages an initial is also the word between two names.
      list: >-
        (it.entry('placed') ?? it.entry('clause').each(it.matches(' [AEIY][.] ') ?? it.split('and')).join(', '))
        .replace('[ ¦]*[,;&、][ ¦,]*', ', ')
        .capture('^[^¦|•·(/@–—:©]+').replace(' - .*', '').split('after_name').first()
  led_by_name:
    with: $listed
    fields:
      first: >-
        it.entry('list').capture('^[^,]+')
        .each(it.says('job_title').split('job_title').matches('^\pL\S* \pL|^[一-龥가-힣]{2,4}$').last()
        ?? it.where($declared.get('name').mentions(it) or not it.says('job_title'))).matches('\pL.')
      # After the first name may come what its bearer is, or where.
      others: >-
        it.entry('list').capture('[^,]+').skip(1).where(it.length() < 45 and not it.says('job_title', 'outlet') and (it.like($site_names) ?? 0) < 0.8)
        .matches('^(?:\p{Lu}\S*(?: (?:\p{Lu}\S*|\S{1,3}))* \p{Lu}\S*|[一-龥가-힣]{2,4})$').join(', ')
      # Data that lists its authors may give some by one word.
      short: >-
        $declared.when(it.entry('source') == 'data').skip(1).get('name').text()
        .where(not it.says('job_title', 'no_author') and it.matches('^[^ ,@\p{Lo}]+$') and (it.like($site_names) ?? 0) < 0.8).join(', ')
      # One word is a name only where something says so.
      word: it.entry('led').capture('^[^\pL\pN]*¦ (\S+)') ?? it.entry('led').capture('^[ :：/]*([\p{Lu}\p{Lo}]\S*)') ?? it.entry('text').capture('^(\S+)(?:$| ¦)')
  named: >-
    $led_by_name.where(it.entry('is_name') and it.entry('first').length() < 60 or it.entry('word').mentions(it.entry('first'))
    or it.entry('first').length() < 45 and it.entry('first').matches('^[一-龥가-힣]{2,4}$|^[\p{Lu}\p{Lo}]\S*(?: (?:\p{Lu}\S*|\S{1,3}))* [\p{Lu}\p{Lo}]\S*$'))
  authors:
    each: $named.where(not it.entry('first').says('no_author', 'byline') and not it.entry('first').matches('^[0-9]'))
    fields:
      source: it.entry('source')
      is_account: it.entry('is_account')
      names: "[it.entry('first'), it.entry('others'), it.entry('short')].join(', ')"
      site: it.entry('first').where(it.like($site_names) > 0.85 or $site_names.take(1).mentions(it) and it.length() > 15)
  # A site that one person publishes may bear that person's name.
  is_personal: $article.get('publisher.@type') == 'Person'
  declared_authors: $authors.where(it.entry('source') == 'data' and ($is_personal or not it.entry('site'))).entry('names')
  firms: jsonld('Organization', 'NewsMediaOrganization', 'Corporation').where(not it.get('@type') == 'Person').get('name')
  first_shown: >-
    $authors.where(it.entry('source') == 'shown' and not it.entry('site').like($firms) > 0.85)
    .where(not it.entry('site') or it.entry('is_account') or it.entry('site').matches(' ') and not it.entry('site').says('outlet')).entry('names').first()
  # Several authors may each have an element, with no word between them. Those are alike in their classes or their addresses.
  name_nodes: >-
    [$author_links, $hinted.innermost(), $bylines.take(4).css('a[href]')].unique().readable().outside($off_story)
    .where(it.gap($bylines.first()) < 100 and it.length() < 45 and not it.says('job_title', 'outlet', 'byline', 'no_author'))
    .matches('^\p{Lu}\S*(?: (?:\p{Lu}\S*|\S{1,3}))* \p{Lu}\S*$')
  first_nodes: $name_nodes.where($first_shown.mentions(it))
  # Those who checked, edited or updated the text have a label of their own.
  helpers: >-
    $name_nodes.where(it.caption($name_nodes).past('picture_credit', 'updated').mentions(it)
    or it.ancestors().take(3).where(not it.holding($first_nodes)).says('picture_credit'))
  fellows: >-
    $name_nodes.except($helpers).where(it.is('[rel~=author]') and $first_nodes.is('[rel~=author]') or it.hints() == $first_nodes.is($hinted).hints()
    or it.link().capture('//[^/]+/[^/]+/.').replace('.$', '') == $first_nodes.link().capture('//[^/]+/[^/]+/.').replace('.$', ''))
  shown_authors: "[$first_shown, $fellows.sort_by(it.measure('position')).text().unique().where(not $first_shown.mentions(it))].join(', ')"
  tagged_authors: $authors.where(it.entry('source') == 'meta' and not it.entry('site')).entry('names')

picks:
  bylines:
    among: "[$leads, $author_links, $hinted.innermost(), $titled, $dated_names].unique().readable().where(it.measure('chars') > 1 and it.measure('chars') < 220)"
    threshold: 4
    signals:
      lead: +3.2 if it.is($leads)
      only-lead: +1 if $is_story and it.is($own_leads) and $own_leads.count() == 1 and it.after($near) and it.says('credit', 'byline')
      link: +2.8 if it.is($author_links)
      named: +2.4 if it.within($hinted)
      job: +1.6 if it.is([$titled, $dated_names])
      under-the-headline: +3 times it.gap($near).ramp(700, 50)
      at-the-end: +1.7 if $is_story and it.gap($near) >= 400 and it.gap($story_end) < (if it.within($hinted) then 900 else 250)
      elsewhere: -5 if it.within($off_story)
      frame: -2 if it.within($chrome) and it.gap($near) > 60
      picture: -4 if it.says('picture_credit') and not it.says('credit', 'byline') or it.within('figure')
      about: -2 if it.hinted('hint_about') or it.matches('[?”]$|^.{80,}[.] ') or it.within('h1, button')
      headline: -9 if it.holding($headline) or it.within($headline)
      no-story: -1.5 if not $is_story

tests:
  - name: two-links
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>By <a rel=author href=/p/1>Orla Venn</a> and <a rel=author href=/p/2>Davit Marsh</a></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: 'Orla Venn, Davit Marsh'}
  - name: after-a-date
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=de><article><h1>Steg wird wieder geöffnet</h1><p>14.03.2024 von Ute von Berg, Jan Roth und Mia Lenz in Stadtleben</p>
      <p>Der Steg über den Mühlgraben wird am Freitag wieder geöffnet, acht Monate nachdem die Flut ihn mit sich gerissen hat.</p>
      <p>Die Stadt hat ihn aus Lärche neu gebaut und um einen halben Meter angehoben, damit auch Äste darunter passen.</p></article>
    expect: {author: 'Ute von Berg, Jan Roth, Mia Lenz'}
  - name: before-a-date
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=fr><article><h1>La passerelle rouvre</h1><p>Par Léa Morel et Yann Le Gall, le 14 mars 2024</p>
      <p>La passerelle du moulin rouvrira vendredi, huit mois après la crue qui avait emporté sa travée centrale dans la nuit.</p>
      <p>Les ingénieurs ont refait le tablier en mélèze et l'ont relevé de cinquante centimètres pour laisser passer les branches.</p></article>
    expect: {author: 'Léa Morel, Yann Le Gall', date_published: '2024-03-14'}
  - name: job-title-and-no-lead
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><div><b>Orla Venn</b> <i>Transport correspondent</i></div>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: Orla Venn}
  - name: lead-in-its-own-block
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><div><div>Written by</div><div>Orla Venn</div><div>Senior editor</div></div>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: Orla Venn}
  - name: second-author-not-in-the-data
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <script type=application/ld+json>{"@type": "Article", "headline": "Footbridge to reopen", "author": {"name": "Orla Venn"}}</script>
      <article><h1>Footbridge to reopen</h1><p>By Orla Venn &amp; Davit Marsh March 14, 2024</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: 'Orla Venn, Davit Marsh'}
  - name: site-photographer-and-commenter
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <meta property=og:site_name content='Eastby Courier'><meta name=author content='Eastby Courier'>
      <article><h1>Footbridge to reopen</h1><figure><figcaption>By Sam Reed</figcaption></figure><p>By the way, the ferry still runs</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
      <div id=comments><p class=comment-author>By Walker Hill</p></div>
    expect: {author: null}
  - name: an-element-for-each
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><ul class=authors><li><a href=/people/1>Orla Venn</a><li><a href=/people/2>Davit Marsh</a></ul>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: 'Orla Venn, Davit Marsh'}
  - name: author-then-section
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>By <a href=/people/1>Orla Venn</a> <a href=/topics/1>Town Life</a></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: Orla Venn}
  - name: each-in-a-place
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>By Orla Venn in Eastby and Davit Marsh in Leeds</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: 'Orla Venn, Davit Marsh'}
  - name: beside-a-date
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>Orla Venn | 14 March 2024</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: Orla Venn}
  - name: town-beside-a-date
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>Little Eastby, 14 March 2024</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: null, date_published: '2024-03-14'}
  - name: name-before-its-title
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=ko><article><h1>다리가 다시 열린다</h1><p>김하늘 기자</p><p>입력 2024.03.14 09:15 수정 2024.03.15 10:00</p>
      <p>홍수로 가운데가 떠내려간 지 여덟 달 만에 물레방앗간 앞의 다리가 금요일에 다시 열린다고 군청이 밝혔다.</p>
      <p>기술자들은 낙엽송으로 상판을 새로 놓고 나뭇가지가 걸리지 않도록 다리를 오십 센티미터 높였다.</p></article>
    expect: {author: 김하늘, date_published: '2024-03-14', date_modified: '2024-03-15'}
  - name: listed-in-the-data
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <script type=application/ld+json>{"@type": "Article", "headline": "Footbridge to reopen",
      "author": [{"name": "Christopher Guest"}, {"name": "Orla E. Venn"}, {"name": "Wirefeed"}]}</script><article><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: 'Christopher Guest, Orla E. Venn, Wirefeed'}
  - name: site-and-next-story
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>By Courier</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
      <div><h3>Next story</h3><a href=/ferry>The ferry returns</a><p>By Sam Reed, 2 June 2024</p></div>
    expect: {author: null, date_published: null}
  - name: checked-by-another
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <article><h1>Footbridge to reopen</h1><p>By <a href=/people/1>Orla Venn</a> | Fact-checked by <a href=/people/2>Davit Marsh</a></p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: Orla Venn}
