# yaml-language-server: $schema=../../schemas/pack.json
# What counts as main content. `it` is a block of text. `rules fit` gives the weights: see docs/fitting.md.
format: 2

imports:
  page-parts: [parts, related, dialogs, text_length]
  application: [application]
exports: [worded_parts, side_sections, first_copies, is_working_page]

words:
  hint_promotion: [newsletter, signup, subscribe, subscription, promo, promotion, cta, ad, ads, advert*, sponsor*, social, share, sharing, offer, announcement]
  hint_credit: [author, bio, byline, date, meta, signature, caption, tags, breadcrumb*, credit]
  hint_small_print: [disclaimer*, disclosure*, legal, footnote*, copyright, references, terms]
  hint_controls: [button, buttons, btn, actions, form, filter, filters, sort, facet*, dropdown, options, pagination, toolbar, tooltip, bar, badge, controls, flyout]
  hint_opinions: [review, reviews, testimonial*, rating, ratings, feedback]
  hint_questions: [faq, faqs, accordion, collapsible]
  hint_body_text: [prose, rich, richtext, description, entry, markdown, wysiwyg, paragraph]
  hint_popup: [modal, popup, dialog, lightbox, drawer, cookie*, consent]
  hint_quote: [quote]

let:
  worded_parts: $parts.where(it.measure('chars') > 0)
  main_part: css('main, [role=main]').where(it.measure('chars') > 0)
  comment_parts: $worded_parts.hinted('hint_comments')
  side_sections: css('h2, h3, h4, h5').where(it.measure('chars') < 60).says('side_heading').section().where(not it.holding($heading))
  first_copies: blocks().where(it.copies() > 1).unique_by(it.text())
  site_talk: blocks().where(it.measure('chars') < 400).says('site_talk')
  long_blocks: blocks().where(it.measure('chars') >= 60 and it.measure('link_share') < 0.5 and (it.copies() == 1 or it.is($first_copies)))
  main_blocks: (if $main_part then $long_blocks.within($main_part) else $long_blocks).except($site_talk)
  asides: [$chrome, $sidebar, $related, $dialogs, $side_sections, if $type != 'forum' then $comment_parts]
  prose_holder: $prose.densest()
  own_text_length: blocks().outside($chrome).measure('chars').sum()
  # A page to act on, or a very short one: all that it says of its own may be the answer to an action.
  is_working_page: >-
    $application or $own_text_length < 800 or ['login', 'form', 'checkout', 'dashboard', 'settings', 'error', 'blocked'].where(it == $type)
  # A short story or thread is still no page to act on, so an invitation to join beside it stays out.
  invitations: if ['article', 'news', 'forum'] == $type then $sidebar.says('register')
  # Text in a script that the page hardly uses, unless it may be a name or a quotation.
  strays: >-
    blocks().where(it.foreign() > 0.6).except('h1, h2, h3, h4').outside('blockquote, table, pre, [itemprop=name]').outside($cards)
    .where(it.density('before', $prose) < 0.5 and it.overlap(title()) == 0)

set:
  # The first pass: blocks that are plainly running text. The context signals ask how a block stands to them.
  prose: $main_blocks.outside($asides)
  # Two records, two examples or two entries of a manual may well read the same.
  said_once: blocks().when(not $is_working_page and $type != 'documentation').where(it.copies() > 1).except('pre')

content:
  fixed: [working-page, foreign-script]
  threshold: 0
  signals:
    # The block itself.
    phrase: +0.8 times it.measure('chars').ramp(5, 40)
    very-long: -0.3 times it.measure('chars').ramp(120, 400)
    endless: -3.3 times it.measure('chars').ramp(1000, 6000)
    linked: -2 times it.measure('link_share')
    sentence: +0.9 if it.matches('[.!?:"”。！？]$')
    trails-off: -1.7 if it.matches('(?:[.]{3}|…)]?$')
    repeated: -1.5 times it.copies().ramp(1, 2)
    oft-repeated: -1.6 times it.copies().ramp(2, 5)
    on-topic: +0.9 times it.overlap(title()).ramp(0, 0.35)
    site-talk: -3.2 if it.is($site_talk)
    # Its kind.
    paragraph: +1 if it.is('p')
    headline: -1.5 if it.is($heading)
    subheading: +0.9 if it.is('h2, h3, h4, h5, h6')
    main-subheading: +1 if it.is('h2')
    in-list: +0.9 if it.within('li')
    whole-item: +1.5 if it.is('li')
    table: +1.4 if it.within('table')
    code: -0.2 if it.is('pre')
    quotation: +1.9 if it.within('blockquote') or it.within($worded_parts.hinted('hint_quote'))
    caption: -3.4 if it.within('figcaption')
    button: -1.8 if it.within('button, label') or it.holding('button')
    # The parts of the page that it is in.
    chrome: -3.1 if it.within($chrome)
    landmark: -2.3 if it.within(css('nav, footer, aside').where(it.measure('page_share') < 0.7))
    header: -1.1 if it.within(css('header').where(it.measure('page_share') < 0.7))
    outside-main: -2.9 if $main_part and it.outside($main_part)
    in-article: +0.2 if it.within('article')
    in-teaser: -1.6 if it.within(css('article').where(it.measure('page_share') < 0.15 and not it.holding($heading)))
    in-form: -2 if it.within(css('form').where(it.measure('page_share') < 0.7))
    sidebar: -1.2 if it.within($sidebar)
    related: -2.1 if it.within($related)
    side-section: -1.6 if it.within($side_sections)
    comments: -4.6 if it.within($comment_parts)
    popup: -2.6 if it.within($dialogs) or it.within($worded_parts.hinted('hint_popup'))
    promotion: -1.2 if it.within($worded_parts.hinted('hint_promotion'))
    credit: -1.7 if it.within($worded_parts.hinted('hint_credit'))
    small-print: -2.4 if it.within($worded_parts.hinted('hint_small_print'))
    controls: -2 if it.within($worded_parts.hinted('hint_controls'))
    opinions: -1.8 if it.within($worded_parts.hinted('hint_opinions'))
    slider: -1.4 if it.within($worded_parts.hinted('hint_slider'))
    questions: +0.7 if it.within($worded_parts.hinted('hint_questions'))
    body-text: +1 if it.within($worded_parts.hinted('hint_body_text'))
    card: -0.2 if it.within($cards)
    # Its place.
    above-heading: -2.4 if it.before($heading)
    far-down: -1.7 times it.gap($heading).ramp(3000, 30000)
    below-footer: -0.7 if it.after(css('footer').outside('article').last())
    page-end: -2.4 times ((1 - it.measure('position')) * $text_length).ramp(1500, 0)
    # Its context.
    little-prose: +2.5 times $prose.measure('chars').sum().ramp(4000, 0)
    in-prose-holder: +1.6 if it.within($prose_holder)
    heads-prose: +2.1 times it.is('h2, h3, h4, h5, h6').density('after', $prose)
    prose-before: +0.6 times it.density('before', $prose)
    prose-region: -2.2 times it.density('region', $prose)
    prose-section: +0.8 times it.density('section', $prose)
    prose-peers: +0.3 times it.density('peers', $prose)
    many-peers: +2.5 times it.portion('peers', blocks()).ramp(0, 0.4)
    before-prose: -1.3 times it.portion('earlier', $prose).ramp(0.03, 0)
    late: -0.7 times it.portion('earlier', $prose)
    after-prose: -1.4 times it.portion('earlier', $prose).ramp(0.85, 1)
    linked-region: -2.3 times it.density('region', 'a[href]')
    # Decisions that labelled articles cannot teach.
    working-page: +10 if $is_working_page and it.outside([$chrome, $invitations]) and it.density('own', 'button') < 0.9
    foreign-script: -20 if it.is($strays)
  by_type:
    product_detail:
      threshold: -0.6
      signals:
        late: -1.3
        in-prose-holder: +0.1
        opinions: -3.6
        subheading: -0.4
        in-list: +0.1
        whole-item: +2.1
        many-peers: +1
        questions: +0
        side-section: -2.6
        card: -0.7
        headline: -0.7
        paragraph: +1.3
        slider: -1.5
        before-prose: -0.7
        linked: -2.6
    listing: &list
      threshold: 0
      signals:
        card: +0.9
        linked: -0.5
        after-prose: -0.1
        before-prose: -0.3
        whole-item: +0.2
        in-list: +1
        table: +0.2
        linked-region: -1.2
        subheading: +1.4
        in-teaser: -0.7
        repeated: -1.2
        in-prose-holder: +1
        headline: -1.5
        credit: -0.9
        slider: -1.2
        little-prose: +1.8
        phrase: +1
        sentence: +0.6
    search_results: *list
    forum:
      threshold: 1.7
      signals:
        comments: -2.9
        prose-peers: +1.3
        in-article: +1.1
        endless: -4.4
        in-teaser: -0.9
        in-list: +0.3
        quotation: +2.3
        in-form: -0.7
        sentence: +1
        paragraph: +1.3
        after-prose: -0.9
        before-prose: -1.2
        headline: -1.8
        credit: -2.2
        whole-item: +1.4
    landing:
      threshold: -1.2
      signals:
        very-long: -1.4
        in-article: -0.6
        in-teaser: -2.5
        linked: -1.5
        repeated: -1.6
        prose-peers: -0.2
        promotion: -0.4
        in-prose-holder: +1.3
        before-prose: -0.7
        after-prose: -0.9
        headline: -1.2
        little-prose: +2.5
        many-peers: +2.4
        whole-item: +1.1
    documentation:
      threshold: -0.9
      signals:
        in-prose-holder: +2.2
        sentence: +0.7
        linked: -1.1
        far-down: -1.2
        code: -0.1
        paragraph: +1
        headline: -1.6
        after-prose: -1.2

tests:
  - name: story-among-asides
    html: >-
      <title>The upper track</title><nav><a href=/>Home</a></nav><main><h1>The upper track</h1>
      <p id=one>The river runs low in August and the path along its bank turns to dust, so most walkers take the upper track instead.</p>
      <p id=two>It climbs through beeches for a mile, crosses the old tramway, and comes down again behind the mill, where there is a tap.</p>
      <p id=promo>Sign up for our newsletter, and get a new walk in your inbox every Friday morning of the year.</p></main>
      <footer><p id=small>Every map on this site was drawn by hand, and none of them should be trusted in fog.</p></footer>
    expect:
      $prose.attr('id'): [one, two]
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
