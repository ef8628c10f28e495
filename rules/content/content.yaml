# yaml-language-server: $schema=../../schemas/pack.json
# What counts as main content. `it` is a block of text. `rules fit` gives the weights: see docs/fitting.md.
format: 2

imports:
  page-parts: [parts, related, dialogs, text_length, footer]
  application: [application]
  asides:
    [boxes, short_blocks, comments, captions, teasers, opinions, small_print, promotions, credits, site_talk, onward_lines,
     side_labels, pictures, biographies, credit_lines]
exports: [worded_parts, side_sections, first_copies, is_working_page]

words:
  hint_controls: [button, buttons, btn, actions, form, filter, filters, sort, facet*, dropdown, options, pagination, toolbar, tooltip, bar, badge, controls, flyout]
  hint_questions: [faq, faqs, accordion, collapsible]
  hint_body_text: [prose, rich, richtext, description, entry, markdown, wysiwyg, paragraph]
  hint_article_body: [entry content, entry body, post content, post body, article body, article content, article text, story body, content body, blog content]
  hint_sequel: [continu*, part, rest, story, fortsetzung, article body, article text, article content, entry content]
  hint_details: [spec, specs, specification*, features, feature, attributes, details]
  hint_recipe: [recipe*, ingredient*, instruction*, directions, preparation, zutaten]
  hint_popup: [modal, popup, dialog, lightbox, drawer, cookie*, consent]
  hint_banner: [notice, notices, notification, alert, banner, toast]
  hint_occasional: [hidden, hide, mobile, print, sticky]
  hint_quote: [quote]
  hint_item: [item, card, tile, grid]

# Folded answers and tabs that have no ARIA to say so.
revealable: >-
  [class*=faq i], [class*=collapsible i], [class$=-collapse]:not([class*=nav]), [class*=Accordion], [role=region][aria-labelledby],
  [class*=toggle-content], [class*=tab-content], [class*=tab__content]

let:
  worded_parts: $parts.where(it.measure('chars') > 0)
  # React streams parts of `main` to the end of the file.
  streamed: css('div[hidden][id^="S:"]')
  main_element: css('main, [role=main]').where(it.measure('chars') > 0)
  main_part: "[$main_element, $streamed].when($main_element)"
  comment_parts: $worded_parts.hinted('hint_comments')
  subheadings: css('h2, h3, h4, h5').where(it.measure('chars') < 60)
  side_headings: $subheadings.says('side_heading')
  # A box with one short link is no heading over what follows it.
  side_boxes: $side_headings.parent().where(it.measure('chars') < 100 and (it.is('aside, nav') or it.holding('li')))
  side_sections: "[$side_boxes, $side_headings.outside($side_boxes).section()].where(not it.holding($heading))"
  copies: blocks().where(it.copies() > 1)
  first_copies: $copies.unique_by(it.text())
  trailing_off: blocks().matches('(?:[.]{3}|…)]?$')
  minor_articles: css('article').where(it.measure('page_share') < 0.15 and not it.holding($heading))
  article_bodies: "[css('[itemprop=articleBody]'), css('div, section, article').hinted('hint_article_body')].where(it.measure('chars') > 400)"
  own_article: css('article').holding($heading).where(it.measure('chars') > 500)
  recipe_parts: >-
    [$worded_parts.hinted('hint_recipe'), css('[itemprop^=recipe], [itemprop=ingredients]'), $subheadings.says('ingredients', 'method').section()]
  # Cards set them among checkboxes, buttons and links to shops, often in a side column.
  ingredients: >-
    [$worded_parts.hinted('hint_ingredients'), css('[itemprop=recipeIngredient]'), $subheadings.says('ingredients').section()]
    .when(jsonld('Recipe') or microdata('Recipe')).where(it.measure('chars') < 2000 and it.holding('li, tr, label')).outside([$chrome, $related])
  summary: meta('og:description', 'description').first().capture('^(.{30,60}) ')

  long_blocks: blocks().where(it.measure('chars') >= 60 and it.measure('link_share') < 0.5 and (it.copies() == 1 or it.is($first_copies)))
  main_blocks: (if $main_part then $long_blocks.within($main_part) else $long_blocks).except($site_talk)
  asides: [$chrome, $sidebar, $related, $dialogs, $side_sections, "if $type != 'forum' then [$comment_parts, $comments]"]
  linked_headings: css('h2, h3, h4, h5, h6').where(it.density('own', 'a[href]') > 0.8)
  scraps: "[$trailing_off, $boxes.holding($linked_headings), $captions, $small_print, $opinions, if $type != 'forum' then $minor_articles]"
  plain_prose: $prose.outside($scraps)
  # Teasers and reviews are the text of a page that has little else.
  running_text: if $plain_prose.measure('chars').sum() * 5 >= $prose.measure('chars').sum() then $plain_prose else $prose
  prose_holder: $running_text.densest()
  prose_length: $running_text.measure('chars').sum()
  # What follows the first such part in the latter half of the text is seldom the text.
  late_side_part: "[$side_sections, $related].where(it.portion('earlier', $running_text) > 0.5).sort_by(it.measure('position')).first()"
  # A story may go on in a second container: one of nothing but paragraphs, soon after the first.
  story_holder: >-
    [$own_article.last(), $heading.ancestors()].where(it.portion('own', $prose) > 0.5).first() ?? $prose_holder
  later_paragraphs: >-
    $long_blocks.when(['article', 'news'] == $type).is('p, div').after($story_holder).where(it.gap($story_holder) < 1500)
    .where(it.measure('link_share') < 0.2).matches('[.!?"”“»。]$').except([$site_talk, $onward_lines, $trailing_off])
  # One paragraph alone is more often a note, unless its box has a name that says otherwise.
  sequels: $boxes.hinted('hint_sequel').where(it.density('own', $later_paragraphs) > 0.85)
  notes: [$captions, $small_print, $opinions, $credits, $biographies, $promotions, $boxes.holding($linked_headings), $boxes.is('form')]
  story_close: >-
    $later_paragraphs.outside([$asides, $notes, $teasers.except($sequels)])
    .where((it.density('siblings', $later_paragraphs) > 0.85 or it.within($sequels)) and not it.after($footer.last()))

  own_text_length: blocks().outside($chrome).measure('chars').sum()
  # A page to act on, or a very short one: all that it says of its own may be the answer to an action.
  is_working_page: >-
    $application or $own_text_length < 800 or ['login', 'form', 'checkout', 'dashboard', 'settings', 'error', 'blocked'].where(it == $type)
  # A short story or thread is still no page to act on, so an invitation to join beside it stays out.
  invitations: if ['article', 'news', 'forum'] == $type then $sidebar.says('register')
  # Text in a script that the page hardly uses, unless it may be a name or a quotation.
  strays: >-
    blocks().where(it.foreign() > 0.6).except('h1, h2, h3, h4').outside('blockquote, table, pre, [itemprop=name]').outside($cards)
    .where(it.density('before', $running_text) < 0.5 and it.overlap(title()) == 0)

set:
  # The first pass: blocks that are plainly running text. The context signals ask how a block stands to them.
  prose: $main_blocks.outside($asides)
  # Two records, two examples or two entries of a manual may well read the same.
  said_once: $copies.when(not $is_working_page and $type != 'documentation').except('pre')

content:
  fixed: [working-page, foreign-script, story-goes-on, ingredient, cross-reference]
  threshold: -0.3
  signals:
    # The block itself.
    phrase: +1.4 times it.measure('chars').ramp(5, 40)
    very-long: -0.2 times it.measure('chars').ramp(120, 400)
    endless: -2.2 times it.measure('chars').ramp(1000, 6000)
    linked: -0.8 times it.measure('link_share')
    whole-link: -0.2 if it.measure('link_share') > 0.9
    much-markup: -1 times (it.measure('elements') / it.measure('chars')).ramp(0.05, 0.4)
    sentence: +0.8 if it.matches('[.!?:"”“»。！？]$')
    trails-off: -0.7 if it.is($trailing_off)
    divided: -0.8 if it.is($short_blocks) and it.except('tr').matches(' [|·•/»›] ')
    repeated: -0.4 times it.copies().ramp(1, 2)
    oft-repeated: -1.4 times it.copies().ramp(2, 5)
    # What it says.
    on-topic: +0.8 times it.overlap(title()).ramp(0, 0.35)
    says-title: +0 if it.is('h1') or it.measure('chars') < 150 and it.overlap(title()) > 0.6
    summary: +2.6 if it.is($long_blocks.take(12).mentions($summary))
    site-talk: -1.8 if it.is($site_talk)
    onward: -0.8 if it.is($onward_lines)
    side-label: -1.2 if it.is($side_labels)
    credit-line: -0.9 if it.is($credit_lines)
    dated: -0.9 if it.measure('chars') < 100 and (it.holding('time') or it.matches('(?:^|[^0-9])(?:19|20)[0-9]{2}(?:[^0-9]|$)'))
    call-to-action: -0.7 if it.is($short_blocks) and it.says('call_to_action')
    # Its kind.
    paragraph: +0.8 if it.is('p')
    headline: +0.4 if it.is($heading)
    subheading: +0.7 if it.is('h2, h3, h4, h5, h6')
    main-subheading: +0.2 if it.is('h2')
    minor-subheading: -0.4 if it.is('h4, h5, h6')
    in-list: +0.3 if it.within('li')
    whole-item: +1 if it.is('li')
    table: +0.4 if it.within('table')
    code: +0.4 if it.is('pre')
    quotation: +2.2 if it.within('blockquote') or it.within($worded_parts.hinted('hint_quote'))
    caption: -0.1 if it.within($captions)
    button: -1.2 if it.within('button, label') or it.holding('button')
    # What is next to it.
    after-picture: -1 times it.is($pictures.next_block()).except('h1, h2, h3, h4').measure('chars').ramp(300, 100)
    after-side-label: -0.9 if it.is([$side_labels, $onward_lines].where(it.measure('chars') < 40).next_block()) and it.is($short_blocks)
    beside-picture: -0.3 if it.within($boxes.holding($pictures))
    beside-button: -0.8 if it.within($boxes.holding('button'))
    beside-field: -1.2 if it.within($boxes.holding(css('input, textarea, select').readable()))
    beside-site-talk: -1 if it.within($boxes.holding($site_talk))
    beside-onward: -0.4 if it.within($boxes.holding([$trailing_off, $onward_lines.where(it.measure('chars') < 40)]))
    # The parts of the page that it is in.
    chrome: -2 if it.within($chrome)
    landmark: -2.3 if it.within(css('nav, footer, aside').where(it.measure('page_share') < 0.7))
    header: -0.6 if it.within(css('header').where(it.measure('page_share') < 0.7))
    footer: -2.7 if it.within($footer)
    outside-main: -1.9 if $main_part and it.outside($main_part)
    in-article: +0.5 if it.within('article')
    outside-own-article: -0.3 if $own_article and it.outside($own_article)
    in-article-body: +0.4 if it.within($article_bodies)
    outside-article-body: -1.5 if $article_bodies and it.outside($article_bodies)
    in-teaser: -1.5 if it.within($minor_articles)
    teaser: -1.2 if it.within($teasers)
    in-form: -1.5 if it.within(css('form').where(it.measure('page_share') < 0.7))
    sidebar: -1.1 if it.within($sidebar)
    related: -1.6 if it.within($related)
    side-section: -0.7 if it.within($side_sections)
    comments: -1.2 if it.within($comment_parts) or it.within($comments)
    popup: -1.7 if it.within($dialogs) or it.within($worded_parts.hinted('hint_popup').where(not it.holding($heading)))
    notice: -0.9 if it.within($boxes.hinted('hint_banner').where(not it.holding($heading)))
    promotion: -1.4 if it.within($promotions)
    credit: -1 if it.within($credits)
    biography: -2 if it.within($biographies)
    small-print: -2.2 if it.within($small_print)
    controls: -1.7 if it.within($worded_parts.hinted('hint_controls'))
    opinions: -1.2 if it.within($opinions)
    opinions-section: -2 if it.within($subheadings.says('opinions_heading').section())
    slider: -1.3 if it.within($worded_parts.hinted('hint_slider'))
    occasional: -0.8 if it.within($worded_parts.hinted('hint_occasional').where(not it.holding($heading)))
    panel: +0 if it.within('[role=tabpanel], details')
    questions: +0.1 if it.within($worded_parts.hinted('hint_questions'))
    body-text: +0.5 if it.within($worded_parts.hinted('hint_body_text'))
    details: +1.1 if it.within($worded_parts.hinted('hint_details').where(not it.holding($heading)))
    details-section: +1.2 if it.within($subheadings.says('details_heading').section())
    recipe: +2 if it.within($recipe_parts)
    item: +0.1 if it.within($worded_parts.hinted('hint_item').where(not it.holding($heading)))
    card: -0.1 if it.within($cards)
    listed-card: +0.5 if it.within($listed_cards)
    card-text: +0.1 times it.within($cards).measure('chars').ramp(60, 200)
    card-link: +0.8 times it.within($cards).measure('link_share')
    # Its place.
    above-heading: -2.2 if it.before($heading)
    lead: +1.1 if it.is($long_blocks) and it.after($heading) and it.gap($heading) < 300
    far-down: -1.1 times it.gap($heading).ramp(3000, 30000)
    below-footer: -1.9 if it.after(css('footer').outside('article').last()) and it.outside($streamed)
    page-end: -1.7 times ((1 - it.outside($streamed).measure('position')) * $text_length).ramp(1500, 0)
    after-side-part: -2.1 if it.after($late_side_part)
    # Its context.
    little-prose: +1.5 times $prose_length.ramp(1200, 0)
    much-prose: -0.8 times $prose_length.ramp(4000, 15000)
    in-prose-holder: +0.8 if it.within($prose_holder)
    heads-prose: +1.6 times it.is('h2, h3, h4, h5, h6').density('after', $running_text)
    leads-to-links: -1.1 times it.is($short_blocks).matches('[:：]$').density('after', 'a[href]').ramp(0.2, 0.6)
    heads-links: -1 times it.is('h2, h3, h4, h5, h6').density('after', 'a[href]').ramp(0.3, 0.8)
    prose-before: +0.1 times it.density('before', $running_text)
    prose-after: +0.2 times it.density('after', $running_text)
    prose-region: -1.1 times it.density('region', $running_text)
    prose-section: -0.2 times it.density('section', $running_text)
    prose-peers: +0.5 times it.density('peers', $running_text)
    many-peers: +1.1 times it.portion('peers', blocks()).ramp(0, 0.4)
    no-peers: -1.5 if it.portion('peers', blocks()) * $text_length - it.measure('chars') < 3
    repeated-peers: -1.1 times it.density('peers', $copies)
    before-prose: -0.6 times it.portion('earlier', $running_text).ramp(0.03, 0)
    early: +1.2 times (it.portion('earlier', $running_text) * $prose_length).ramp(2000, 0)
    late: +0.5 times it.portion('earlier', $running_text)
    after-prose: -0.7 times it.portion('earlier', $running_text).ramp(0.85, 1)
    closing: -0.5 times ((1 - it.portion('earlier', $running_text)) * $prose_length).ramp(400, 0) * $prose_length.ramp(1000, 2000)
    closing-link: -0.9 times it.holding('a[href]').portion('earlier', $running_text).ramp(0.85, 0.98)
    amid-prose: +0.6 times it.within($prose_holder).before($running_text.last()).after($running_text.first()).measure('chars').ramp(80, 20)
    after-all-prose: -0.4 if it.portion('earlier', $running_text) == 1
    linked-siblings: -1.4 times it.density('siblings', 'a[href]')
    linked-region: -0.8 times it.density('region', 'a[href]')
    # Decisions that labelled articles cannot teach.
    working-page: +10 if $is_working_page and it.outside([$chrome, $invitations]) and it.density('own', 'button') < 0.9
    story-goes-on: +12 if it.is($story_close)
    cross-reference: -5 if ['article', 'news'] == $type and it.is($onward_lines) and it.measure('link_share') > 0.4
    ingredient: +6 if it.within($ingredients) and it.density('own', 'button') < 0.9
    foreign-script: -20 if it.is($strays)
  by_type:
    article: &story
      # The labels disagree on these, and a reader who wants a story wants none of them.
      fixed: [comments, caption, headline, onward, side-label, in-teaser, trails-off]
      threshold: -0.2
      signals:
        no-peers: -2.1
        beside-picture: -1.5
        after-picture: -1.8
        many-peers: +1.7
        sentence: +1.2
        in-list: +1.1
        in-prose-holder: +1
        after-prose: -0.9
        after-all-prose: -0.6
        comments: -9
        side-label: -2.5
        in-teaser: -2
        trails-off: -1.5
        recipe: +2.1
        whole-link: -0.9
        closing-link: -1.2
        before-prose: -1
        above-heading: -2.2
        subheading: +1
        phrase: +1.5
        call-to-action: -0.8
        linked-siblings: -2.2
        outside-article-body: -1.7
        outside-own-article: -0.3
        page-end: -1.8
        quotation: +2.4
        little-prose: +1.8
        says-title: -0.3
        dated: -1.3
        closing: -1.2
        amid-prose: +0.8
        biography: -2.4
        summary: +3.2
        lead: +1.3
        heads-links: -1.2
        beside-onward: -0.6
        side-section: -0.7
        linked: -1.5
        caption: -3.5
        credit: -1.5
        credit-line: -1.3
        teaser: -1
        promotion: -2
        onward: -2.5
        site-talk: -2.1
        after-side-part: -2.5
        headline: -2.5
        paragraph: +0.9
        prose-peers: +0.8
        early: +1.4
        table: +0.6
        related: -1.7
    news: *story
    product_detail:
      fixed: [side-section, related]
      threshold: -0.3
      signals:
        late: -0.1
        in-prose-holder: +0.3
        opinions: -1.5
        subheading: +0.3
        in-list: +0
        whole-item: +1.4
        many-peers: +0.3
        questions: -0.1
        side-section: -2.6
        related: -2.5
        card: -0.4
        headline: +0.5
        paragraph: +0.9
        slider: -1.3
        before-prose: -0.4
        linked: -1.2
        no-peers: -0.7
        item: +0.1
        sentence: +0.4
        details: +1.5
        far-down: -1.4
    listing: &list
      threshold: -0.3
      signals:
        card: +0.4
        listed-card: +0.7
        card-text: +0.2
        linked: -0.1
        after-prose: -0.6
        before-prose: -0.6
        whole-item: +0.5
        in-list: +0.5
        table: -0.1
        linked-region: -0.3
        subheading: +0.9
        in-teaser: -1.2
        repeated: -0.2
        in-prose-holder: +1
        headline: +0.3
        credit: -0.8
        slider: -1.1
        little-prose: +2.1
        phrase: +1.4
        sentence: +0.6
        item: +0.6
        minor-subheading: -0.8
        beside-picture: -0.3
        teaser: -1.1
        linked-siblings: -1
    search_results: *list
    forum:
      threshold: 0.2
      signals:
        comments: -1.1
        prose-peers: +0.7
        in-article: +0.7
        endless: -2.6
        in-teaser: -1.2
        in-list: -0.1
        quotation: +2.3
        in-form: -1.2
        sentence: +1
        paragraph: +1
        after-prose: -0.3
        before-prose: -0.8
        headline: +0.2
        credit: -1.3
        whole-item: +1
        early: +0.4
        repeated: -1
        body-text: +0.9
    landing:
      threshold: -0.9
      signals:
        very-long: -0.7
        in-article: +0
        in-teaser: -1.9
        linked: -0.8
        repeated: -0.3
        prose-peers: +0.3
        promotion: -1.1
        in-prose-holder: +1
        before-prose: -0.5
        after-prose: -0.5
        headline: +0.4
        little-prose: +1.7
        many-peers: +0.9
        whole-item: +0.9
        occasional: -0.4
        beside-picture: +0
        item: +0.7
    documentation:
      threshold: -0.9
      signals:
        in-prose-holder: +1.5
        sentence: +0.9
        linked: -0.6
        far-down: -0.8
        code: +0.5
        paragraph: +1
        headline: +0.3
        after-prose: -0.5
        repeated: -0.3

tests:
  - name: story-among-asides
    html: >-
      <title>The upper track</title><nav><a href=/>Home</a></nav><main><h1>The upper track</h1>
      <p id=one>The river runs low in August and the path along its bank turns to dust, so most walkers take the upper track instead.</p>
      <p id=two>It climbs through beeches for a mile, crosses the old tramway, and comes down again behind the mill, where there is a tap.</p>
      <p id=promo>Sign up for our newsletter, and get a new walk in your inbox every Friday morning of the year.</p></main>
      <footer><p id=small>Every map on this site was drawn by hand, and none of them should be trusted in fog.</p></footer>
    expect:
      $running_text.attr('id'): [one, two]
      $content.is('#one,#two,#small').attr('id'): [one, two]
  - name: short-thread-with-a-sidebar
    html: >-
      <title>Chain skips</title><main><h1>Chain skips under load</h1><p>It only happens on the two smallest sprockets.</p>
      <a href=/u/spokes>spokes</a></main><aside><p>New here? Create an account.</p></aside>
    url: https://forum.example.com/t/chain-skips/812
    expect:
      type: forum
      $content.within('aside'): null
      $content.is('p'): It only happens on the two smallest sprockets.
