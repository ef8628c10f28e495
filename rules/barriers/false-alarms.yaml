# yaml-language-server: $schema=../../schemas/pack.json
# What shows that the words or fields of a wall are no wall. An agent that believes a false one gives up.
format: 2

imports:
  page-parts: [parts, dialogs, is_live]
  own-text: [own_blocks, own_length, notices, title_parts, headlines]
  cards: [priced_cores]
exports: [beside_a_subject, priced_subject, search_words, dormant_notices, stated_status, declared_subject]

words:
  hint_own_search: [filter, filters, facet, facets, refinement*, autocomplete, typeahead, suggest*, predictive, dropdown]

let:
  # A sign-in box, or a masked field, on a page that has something else to give.
  masked_fields: css('input[type=password]').visible().outside($chrome).outside($dialogs)
  asks_to_sign_in: "[$own_blocks.where(it.measure('chars') < 200).says('login_needed'), $masked_fields, forms('login').visible().outside($chrome)]"
  titling_headings: >-
    [css('h1, h2, h3').visible().outside($dialogs).take(20), $own_blocks.take(40).where(it.measure('chars') > 15 and it.measure('link_share') == 0)]
    .when($asks_to_sign_in).where(it.like($title_parts) > 0.85)
    .sort_by(0 - it.measure('chars'))
  subject_heading: >-
    [$titling_headings, $heading.outside($chrome)]
    .where(not it.says('login', 'login_needed') and not it.closest('form').holding($masked_fields).where(it.measure('page_share') < 0.7)).first()
  sign_in_column: $asks_to_sign_in.take(6).ancestors().where(not it.holding($subject_heading)).outermost()
  subject_text: >-
    $own_blocks.after($subject_heading).outside([$sign_in_column, $sidebar]).except($asks_to_sign_in)
    .where(it.within($cards) or it.measure('link_share') < 0.5 and not it.within('label, button'))
  # What follows a box under a greeting or the site's name is its advertising.
  is_titled: $subject_heading.is($titling_headings).matches('[^ ] [^ ]|[^ -~]')
  later_asks: $asks_to_sign_in.after($subject_heading)
  own_text: $subject_text.except($subject_text.after(if $is_titled then $own_blocks.is('h2, h3, h4').after($later_asks.says('login_needed')) else $later_asks))
  # Where the box follows in the same column, it may be what cuts the text short, so there must be more.
  subject_shows: >-
    $own_text.within($cards).count() > 2 or $own_text.measure('chars').sum()
    > (if not $is_titled or $asks_to_sign_in.after($own_text).within($own_text.first().parent()) then 250 else 130)
  cuts_text_short: $own_blocks.where(it.measure('chars') < 200).says('read_on').where(it.says('login', 'login_needed', 'subscribe', 'register'))
  beside_a_subject: $asks_to_sign_in and $subject_heading and $subject_shows and not $cuts_text_short and not $title_parts.says('login', 'login_needed')
  priced_subject: >-
    $masked_fields and amounts().visible().outside($chrome).where(it.measure('chars') < 30 and it.gap($subject_heading) < 150)
    and not $cuts_text_short and not [$title_parts, $headlines.first()].says('login', 'login_needed')

  # A file does not say what its style sheets hide, so a notice that waits for an empty list seems to show.
  search_words: param('q', 'query', 's', 'k', 'keyword', 'keywords', 'search', 'searchTerm', 'search_query', 'term', 'text', 'st', 'Ntt', '_nkw', 'kw', 'wd')
  empty_notices: $own_blocks.take(400).where(it.measure('chars') < 300).says('no_results').outside($cards)
  shown_items: ($cards ?? $priced_cores).when($empty_notices).outside([$suggestions, $sidebar, $dialogs])
  lines_around: >-
    [$heading, $own_blocks.take(400)].when($empty_notices).outside([$cards, $shown_items])
    .where(it.measure('chars') < 120 and it.measure('link_share') < 0.5)
  numbered_lines: >-
    $lines_around.where(it.capture('[0-9]+').where(it.number() > 0 and not $search_words.mentions(it)))
    .where(not it.says('no_results', 'cart', 'per_page', 'suggestions') and not it.amounts() and not it.date())
  count_lines:
    - $numbered_lines.says('results', 'result_count').where($shown_items or it.is($heading) and it.says('results') and $search_words)
    - $numbered_lines.where(it.capture('^[0-9]+ |[(][0-9]+[)]$').number() == $shown_items.count() and it.before($shown_items))
  # A heading after the notice may count suggestions.
  stated_counts: $count_lines.where(not (it.is('h2, h3, h4') and it.after($empty_notices)) or it.mentions($search_words) or it.matches('^[0-9]'))
  counting_title: title().when($shown_items).says('results').where(not it.says('no_results')).capture('(?:^|[ :])([1-9][0-9]*) ').where(not $search_words.mentions(it))
  items_match: >-
    $shown_items.take(12).mentions($search_words).count() * 2 > $shown_items.take(12).count() and not $empty_notices.where(it.says('suggestions') or it.number() == 0)
    and not $own_blocks.is('h2, h3, h4').after($empty_notices).before($shown_items).where(not it.mentions($search_words))
  dormant_notices:
    - $empty_notices.when(not $is_live and [$stated_counts.is($heading), $stated_counts.before($empty_notices).mentions($search_words)])
    - $empty_notices.when(not $is_live and ($stated_counts or $counting_title or $items_match)).except($heading).where(not it.mentions($search_words))
    # The notice of a box that searches by itself is not about the page.
    - $empty_notices.within($parts.hinted('hint_own_search').where(it.measure('chars') < 600 and it.holding('input') and not it.holding($heading))).when($shown_items)
    - $empty_notices.before($heading).when(not $search_words and not $heading.says('search') and $own_blocks.after($heading).measure('chars').sum() > 200)

  # An application may carry its error page along, for a script to show.
  declared_subject: >-
    not $is_live and jsonld('Recipe', 'Article', 'NewsArticle', 'BlogPosting', 'Event', 'VideoObject', 'JobPosting', 'HowTo').take(5)
    .get('name', 'headline').where(it.like($title_parts) > 0.85 and not it.says('not_found', 'server_fault', 'error_title'))

  # A server's own page names its status, which is no count of results.
  status_lines: $notices.when($own_length < 700 and not $cards and not amounts()).where(not it.mentions($search_words.matches('[0-9]')))
  stated_status:
    - $status_lines.matches('^[^0-9]{2,30}(1[.][01] )?(40[0-9]|41[0-8]|429|451|50[0-5])[^0-9A-Za-z]*$').says('status_label')
    - $status_lines.where(it.capture('^([^0-9]{2,20})(?:40[034]|410|50[0-4]) ?[-–—:|.] ').says('status_label'))
    - $status_lines.matches('^(40[034]|410|50[0-4])[-–—:|. ]').says('no_results', 'not_found', 'server_fault')
    - $status_lines.is($headlines).matches('^(40[034]|410|50[0-4])$')

tests:
  - name: box-beside-a-story
    html: >-
      <title>Footbridge reopens</title><div><h3>Members</h3><p>Please log in to continue.</p><form action=/login
      method=post><label>Username <input name=user></label><label>Password <input type=password name=pass></label><button>Log
      in</button></form></div><div><h2>Footbridge reopens</h2><p>The footbridge over the mill race will reopen on Friday, eight months
      after a flood carried away its middle span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that
      branches can pass beneath it.</p> <p>The council said that the work had cost less than expected, because the old piers were
      sound.</p></div>
    url: https://club.example.com/news/bridge
    expect: {barriers: [], "$type == 'login'": false}
  - name: box-after-a-story
    html: >-
      <title>Footbridge reopens</title><main><h1>Footbridge reopens</h1><p>The footbridge over the mill race will reopen on Friday,
      eight months after a flood carried away its middle span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a
      metre, so that branches can pass beneath it.</p> <p>The council said that the work had cost less than expected, because the old
      piers were sound.</p><h2>Sign in</h2><p>Please log in to continue.</p><form action=/login method=post><label>Username <input
      name=user></label><label>Password <input type=password name=pass></label><button>Log in</button></form></main>
    url: https://club.example.com/news/bridge
    expect: {barriers: [], "$type == 'login'": false}
  - name: box-has-the-main-heading
    html: >-
      <title>Footbridge reopens</title><div><h1>Log in</h1><form action=/login method=post><label>Username <input
      name=user></label><label>Password <input type=password name=pass></label><button>Log
      in</button></form></div><article><h2>Footbridge reopens</h2><p>The footbridge over the mill race will reopen on Friday, eight
      months after a flood carried away its middle span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so
      that branches can pass beneath it.</p> <p>The council said that the work had cost less than expected, because the old piers were
      sound.</p></article>
    url: https://club.example.com/news/bridge
    expect: {barriers: [], "$type == 'login'": false}
  - name: box-beside-a-story-de
    html: >-
      <html lang=de><title>Fähre fährt wieder</title><div><h2>Anmelden</h2><p>Bitte melden Sie sich an, um fortzufahren.</p><form
      action=/login method=post><label>Benutzername <input name=user></label><label>Passwort <input type=password
      name=pass></label><button>Anmelden</button></form></div><div><h1>Fähre fährt wieder</h1><p>Die Fähre nach Nordsand fährt ab
      Montag wieder, nachdem sie acht Wochen in der Werft gelegen hat.</p> <p>Der Motor wurde getauscht, und das Deck hat einen neuen
      Belag bekommen, der bei Regen nicht rutscht.</p> <p>Die Preise bleiben nach Angaben der Reederei bis zum Herbst
      unverändert.</p></div>
    url: https://club.example.com/news/bridge
    expect: {barriers: [], "$type == 'login'": false}
  - name: box-beside-a-story-ja
    html: >-
      <html lang=ja><title>渡し船が再開</title><div><h2>ログイン</h2><p>ログインしてください。</p><form action=/login method=post><label>ユーザー名 <input
      name=user></label><label>パスワード <input type=password
      name=pass></label><button>ログイン</button></form></div><div><h1>渡し船が再開</h1><p>北の渡し船は、八週間の修理を終えて月曜日から運航を再開します。</p>
      <p>エンジンを交換し、甲板には雨の日でも滑りにくい床材を使いました。</p> <p>運賃は秋まで変わらないと船会社は説明しています。</p></div>
    url: https://club.example.com/news/bridge
    expect: {barriers: [], "$type == 'login'": false}
  - name: box-beside-a-list
    html: >-
      <title>Whisks</title><div><h3>Sign in</h3><p>Please log in to continue.</p><form action=/login method=post><label>Username
      <input name=user></label><label>Password <input type=password name=pass></label><button>Log
      in</button></form></div><h1>Whisks</h1><ul><li><a href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span
      class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a> <span class=price>£5.00</span> <li><a
      href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span> <li><a href=/p/3><img src=/3.jpg
      alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/c/whisks
    expect: {barriers: [], "$type == 'login'": false}
  - name: story-cut-short
    html: >-
      <title>Footbridge reopens</title><main><h1>Footbridge reopens</h1><p>The footbridge over the mill race will reopen on Friday,
      eight months after a flood carried away its middle span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a
      metre, so that branches can pass beneath it.</p> <p>The council said that the work had cost less than expected, because the old
      piers were sound.</p><h2>Sign in to continue reading</h2><form action=/login method=post><label>Username <input
      name=user></label><label>Password <input type=password name=pass></label><button>Log in</button></form></main>
    url: https://club.example.com/news/bridge
    expect: {barriers: [login_required]}
  - name: wall-with-advertising
    html: >-
      <title>Ledger</title><div><h1>Welcome back</h1><p>Please log in to continue.</p><form action=/login method=post><label>Username
      <input name=user></label><label>Password <input type=password name=pass></label><button>Log in</button></form></div><div><h2>Why
      join?</h2><p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle
      span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it.</p> <p>The
      council said that the work had cost less than expected, because the old piers were sound.</p></div>
    url: https://app.example.com/inbox
    expect: {barriers: [login_required]}
  - name: masked-field-sold-out
    html: >-
      <title>Teapot</title><h1>Teapot</h1><p class=price>£42.00</p><p>Sold out</p><form><label>Trade password <input type=password
      name=password></label><button>Apply</button></form>
    url: https://kiln.example/ware/teapot
    expect: {type: product_detail, barriers: [out_of_stock]}
  - name: masked-field-fi
    html: >-
      <html lang=fi><title>Teekannu</title><h1>Teekannu</h1><p class=price>42,00 €</p><form><label>Koodi <input type=password
      name=c></label><button>Lisää ostoskoriin</button></form>
    url: https://kiln.example/ware/teapot
    expect: {type: product_detail, barriers: []}
  - name: notice-under-a-count
    html: >-
      <title>Search</title><h1>4 results for “whisk”</h1><div class=empty><h2>No results found</h2><p>Try a different
      search.</p></div><ul><li><a href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span class=price>£4.00</span> <li><a
      href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a> <span class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg
      alt="">Steel whisk model 2</a> <span class=price>£6.00</span> <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a>
      <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: notice-under-a-count-fr
    html: >-
      <html lang=fr><title>Recherche</title><h1>Recherche</h1><span>4 résultats</span><div>Aucun résultat trouvé.</div><ul><li><a
      href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span class=price>€4.00</span> <li><a href=/p/1><img src=/1.jpg
      alt="">Steel whisk model 1</a> <span class=price>€5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a>
      <span class=price>€6.00</span> <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span
      class=price>€7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: notice-above-matching-items
    html: >-
      <title>Search</title><h1>Results for whisk</h1><p class=msg>No results found.</p><ul><li><a href=/p/0><img src=/0.jpg
      alt="">Steel whisk model 0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a>
      <span class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span>
      <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: notice-of-a-search-box
    html: >-
      <title>Footbridge reopens</title><div class=search><input name=q type=search><p>No results found.</p></div><h1>Footbridge
      reopens</h1><p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle
      span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it.</p>
    url: https://club.example.com/news/bridge
    expect: {barriers: []}
  - name: count-of-suggestions
    html: >-
      <title>Search</title><h1>No results for “whisk”</h1><h2>Our top 4 products</h2><ul><li><a href=/p/0><img src=/0.jpg alt="">Steel
      whisk model 0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a> <span
      class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span> <li><a
      href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {barriers: [empty_results]}
  - name: results-for-other-words
    html: >-
      <title>Search</title><h1>Search</h1><p>No results found for “anvil”.</p><p>Showing 4 results for “whisk” instead</p><ul><li><a
      href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg
      alt="">Steel whisk model 1</a> <span class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a>
      <span class=price>£6.00</span> <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span
      class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=anvil
    expect: {barriers: [empty_results]}
  - name: status-python
    html: >-
      <title>Error response</title><h1>Error response</h1><p>Error code: 404</p><p>Message: File not found.</p><p>Error code
      explanation: 404 - Nothing matches the given URI.</p>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-de
    html: >-
      <html lang=de><title>Hinweis</title><h1>Tut uns leid</h1><p>Status: 404</p><p>404 - Keine Treffer für diese Adresse.</p>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-503
    html: >-
      <title>Shop</title><h1>Sorry</h1><p>HTTP 503</p><p>No products can be shown now.</p>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-tomcat
    html: >-
      <title>HTTP Status 404 – Not Found</title><h1>HTTP Status 404 – Not Found</h1><hr><p><b>Type</b> Status
      Report</p><p><b>Description</b> The origin server did not find a current representation for the target resource or is not
      willing to disclose that one exists.</p><h3>Apache Tomcat/10.1.6</h3>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-iis
    html: >-
      <title>404 - File or directory not found.</title><div id=header><h1>Server Error</h1></div><div id=content><fieldset><h2>404 -
      File or directory not found.</h2><h3>The resource you are looking for might have been removed, had its name changed, or is
      temporarily unavailable.</h3></fieldset></div>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-express
    html: >-
      <title>Error</title><pre>Cannot GET /p/gone</pre>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: status-s3
    html: >-
      <title>404 Not Found</title><h1>404 Not Found</h1><ul><li>Code: NoSuchKey<li>Message: The specified key does not exist.<li>Key:
      p/gone<li>RequestId: 4442</ul>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page], total_results: null}
  - name: count-of-404
    html: >-
      <title>Search</title><h1>Search</h1><p>404 results</p><ul><li><a href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span
      class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a> <span class=price>£5.00</span> <li><a
      href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span> <li><a href=/p/3><img src=/3.jpg
      alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: search-for-404
    html: >-
      <title>Search</title><h1>Search</h1><p>No results found for 404.</p>
    url: https://shop.example.com/search?q=404
    expect: {type: search_results, barriers: [empty_results]}
  - name: room-404
    html: >-
      <title>Meeting</title><h1>Meeting</h1><p>Room: 404</p><p>500 - the number of seats.</p>
    url: https://club.example.com/news/bridge
    expect: {barriers: []}
  - name: story-without-a-heading
    html: >-
      <title>Footbridge reopens</title><div><p>Please log in to continue.</p><form action=/login method=post><label>Username <input
      name=user></label><label>Password <input type=password name=pass></label><button>Log in</button></form></div><div><b>Footbridge
      reopens</b><p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle
      span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it.</p> <p>The
      council said that the work had cost less than expected, because the old piers were sound.</p></div>
    url: https://club.example.com/news/bridge
    expect: {barriers: []}
  - name: box-on-a-home-page
    html: >-
      <title>Rowing Club</title><h1>Rowing Club</h1><div><h2>Member login</h2><form action=/login method=post><label>Username <input
      name=user></label><label>Password <input type=password name=pass></label><button>Log
      in</button></form></div><div><h2>News</h2><p>The footbridge over the mill race will reopen on Friday, eight months after a flood
      carried away its middle span.</p> <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can
      pass beneath it.</p> <p>The council said that the work had cost less than expected, because the old piers were sound.</p></div>
    url: https://club.example.com/
    expect: {barriers: []}
  - name: wall-above-house-rules
    html: >-
      <title>Chain skips under load</title><h1>Chain skips under load</h1><p>You must be logged in to view this thread.</p><form
      action=/login method=post><label>Username <input name=user></label><label>Password <input type=password
      name=pass></label><button>Log in</button></form><div><h3>Rules</h3><p>Be kind to each other and do not post adverts of any sort
      in this forum, or your account will be closed.</p><p>Search before you ask, since most questions have been answered more than
      once.</p></div>
    url: https://forum.example.com/t/42
    expect: {barriers: [login_required]}
  - name: count-in-the-title
    html: >-
      <title>Search: 4 results found for "beater"</title><h1>Search</h1><p>No results found.</p><ul><li><a href=/p/0><img src=/0.jpg
      alt="">Steel whisk model 0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a>
      <span class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span>
      <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=beater
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: count-in-brackets
    html: >-
      <title>Search</title><h1>Beater (4)</h1><p>No results found.</p><ul><li><a href=/p/0><img src=/0.jpg alt="">Steel whisk model
      0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg alt="">Steel whisk model 1</a> <span
      class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a> <span class=price>£6.00</span> <li><a
      href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=beater
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: status-before-a-sentence
    html: >-
      <title>Shop</title><h1>Sorry</h1><p>HTTP 410 - no items match this address.</p>
    url: https://shop.example.com/p/gone
    expect: {type: error, barriers: [error_page]}
  - name: notice-above-a-counting-heading
    html: >-
      <title>Search</title><h1>Search</h1><div class=none><p>No results found.</p></div><h2>4 results for whisk</h2><ul><li><a
      href=/p/0><img src=/0.jpg alt="">Steel whisk model 0</a> <span class=price>£4.00</span> <li><a href=/p/1><img src=/1.jpg
      alt="">Steel whisk model 1</a> <span class=price>£5.00</span> <li><a href=/p/2><img src=/2.jpg alt="">Steel whisk model 2</a>
      <span class=price>£6.00</span> <li><a href=/p/3><img src=/3.jpg alt="">Steel whisk model 3</a> <span
      class=price>£7.00</span></ul>
    url: https://shop.example.com/search?q=whisk
    expect: {type: search_results, barriers: [], "field('list.items').count()": 4}
  - name: error-page-carried-along
    html: >-
      <title>Flat bread | Crumb</title><script type=application/ld+json>{"@type": "Recipe", "name": "Flat bread"}</script>
      <h1>Flat bread</h1> <p>Mix flour and water, and bake it in a dry pan.</p> <div id=error-page><p>That page does not exist.</p></div>
    url: https://crumb.example.com/recipes/flat-bread
    expect: {barriers: []}
