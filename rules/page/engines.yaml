# yaml-language-server: $schema=../../schemas/pack.json
# Whether a page that came without Chromium has its content. `--engine auto` goes by this, and so does the wait in Lightpanda.
format: 2

imports:
  page-parts: [dialogs, related]
  own-text: [own_blocks, own_length, prose_length, own_fields, has_subject]

words:
  hint_app_root: [=app, =root, =next, =nuxt, =gatsby, app root, react root, react app, vue app, app mount, =svelte, =q app, =mount]
  hint_waiting: [skeleton, skeletons, shimmer, spinner, throbber, preloader, loader, loading]
  hint_price_slot: [price, pricing]
  hint_optional_price: [old, was, compare, regular, unit, sale, special, original, strike, discount, saving*, badge, icon, filter, slider, range]
  hint_stock_slot: [stock, availability]
  hint_content_slot:
    [list, listing, results, products, items, grid, catalog*, table, feed, posts, content, details, offers]
  hint_idle_slot:
    [ad, ads, advert*, adslot, gpt, dfp, sponsor*, banner, promo*, newsletter, share, social, icon, spacer, divider, separator,
     clear, clearfix, error, errors, message, messages, alert, toast, tooltip, modal, overlay, captcha, recaptcha, suggest*,
     autocomplete, search results, comment*, cart, wishlist, video, player, map, image, img, thumb*, progress, anchor]

groups:
  # No map shows these fields.
  engine: {when: 'false'}

let:
  scripts: css('script').except('[type*=json], [type*=template], [type*=html], [type="text/plain"], [type=speculationrules]')
  inline_code: $scripts.except('[src]').take(40).text()
  is_thin: $own_length < 200 and not $own_fields
  is_long: $prose_length >= 3000
  has_little: $own_length < 1500
  own_parts: >-
    css('div, span, p, section, main, ul, ol, tbody, td, dd, b, strong, output, h1, h2').when($scripts)
    .where(it.measure('chars') < 40).visible().outside($chrome).outside($dialogs).outside($sidebar).outside($related)
  # Nothing is in them but a dash or the like.
  empty_parts: >-
    $own_parts.outside('a, button, label, svg, [role=button], [aria-hidden=true], [role=alert], [contenteditable]')
    .where(not it.matches('[\p{L}\p{N}]') and not it.holding('img, svg, picture, video, canvas, iframe, input, select, textarea, button, a'))
  slots: $empty_parts.except($empty_parts.hinted('hint_idle_slot'))

  is_blank: >-
    $scripts and $own_length < 3 and not controls().visible().outside($chrome).outside($dialogs)
    and not css('img, video, canvas, svg, embed, object').visible().outside($chrome)
  empty_root: "[$slots.hinted('hint_app_root'), $slots.is('main, [role=main], [data-reactroot], [ng-app], [ng-view]')]"
  short_lines: >-
    [$own_parts, $own_blocks.where(it.measure('chars') < 60)].outside($sidebar).outside('a, button, pre, code, label')
    .where(not it.holding('a, button'))
  # A few words that trail off promise more, in any language.
  loading_words: >-
    [$short_lines.says('still_loading'), $short_lines.outside('li').matches('^(\S+\s){0,3}\S+\s?(…|[.]{3})$').when($is_thin),
    $short_lines.matches('(…|[.]{3})$').replace('\s.*', '').says('still_loading')].when($scripts)
  stand_ins: "[$slots.hinted('hint_waiting'), css('[aria-busy=true]').when($scripts).visible().outside($chrome)]"
  plea: $own_blocks.when($own_length < 600).says('needs_scripts')
  raw_templates: $own_blocks.when($scripts).outside('pre').matches('[{][{][^{}]+[}][}]').where(not it.holding('code'))
  priceless: "[$slots, $own_parts.where(it.matches('^\\D*0[.,]00\\D*$')).outside('a, button')]"
  price_slots: "[$priceless.hinted('hint_price_slot'), $priceless.is('[itemprop=price]:not([content]), [data-price]')]"
  own_amounts: amounts().visible().outside($chrome).outside($dialogs).where(it.money() > 0)

  # What a page's own scripts look up by id or class.
  looked_up: >-
    $inline_code.capture('(?:ById|Selector|SelectorAll|ClassName|[$]|jQuery|mount)[(]\s*.[#.]?([\w-]+)').unique()
  named_slots: $slots.is('[id], [class]').take(200).where(it.attr('id') == $looked_up or it.attr('class').capture('\S+') == $looked_up)
  bound_parts: >-
    css('[v-cloak], [ng-cloak], [v-for], [ng-repeat], [x-for], [x-text]:empty, [v-text]:empty, [data-bind]:empty, [hx-trigger*=load]')
    .when($scripts).outside($chrome).outside($dialogs)
  empty_widgets: >-
    css('body :empty').when($scripts and $has_little).where(it.tag().matches('-')).outside($chrome).outside('a, button, svg')
  empty_frames: >-
    css('iframe[src], frame[src], iframe[srcdoc]').when($has_little).visible()
    .where(not it.children() and ($is_thin or not it.attr('src').matches('^(//|[a-z]+:)')))

  # The three verdicts, and what only they read.
  wall: status() >= 400 or $barriers == ['bot_blocked', 'region_restricted']
  lacking: >-
    $is_blank or $empty_root and $own_length < 600 or $plea
    or $has_little and ($loading_words or $raw_templates or $stand_ins.count() > 2 and not $own_amounts)
    or $stand_ins and $is_thin or $price_slots and not $own_amounts and $has_little
  shown_prices: css('[class*=price i], [id*=price i], [itemprop=price]').outside($cards).holding($own_amounts)
  replaced_prices: $shown_prices.attr('id', 'class').capture('\S+') == $looked_up
  lacks_a_price: >-
    not $shown_prices and $price_slots.except($price_slots.hinted('hint_optional_price')).outside($cards)
    or $scripts and $buy_buttons and not $own_amounts and not $is_long or $has_little and $replaced_prices
  content_slots: "[$slots.hinted('hint_content_slot'), $slots.is('ul, ol, tbody')]"
  has_matter: $is_long or $has_subject or $cards or $buy_buttons and $own_amounts
  writes_text: >-
    $inline_code.matches('innerHTML|textContent|innerText|insertAdjacentHTML|body[.]append|document[.]write|location([.]href)? ?= ?[^=]|location[.]replace')
  may_draw: >-
    $scripts.is('[src], [type=module]')
    or $inline_code.matches('document|location|[$][(]|append|fetch|Socket|Elements|Timeout|eval')
  # These count on a page that has other matter too.
  plain_gaps: >-
    [$empty_root.is('[id], main'), $slots.is('ul[id], ol[id], tbody[id]').hinted('hint_content_slot'),
    $named_slots.is($content_slots)]
  has_gaps: >-
    $is_thin and $may_draw or [$empty_root, $stand_ins, $raw_templates, $bound_parts, $named_slots, $content_slots]
    or $has_little and not $own_fields and ($slots.is('[id]') or $empty_widgets or $writes_text)
  doubtful: >-
    $empty_frames or $plain_gaps or $lacks_a_price or $has_gaps and not $has_matter
    or $has_little and ($named_slots or $slots.hinted('hint_stock_slot')) or $loading_words and not $is_long

fields:
  # The site turns this visitor away, so no other engine is tried.
  engine.wall: {from: {signs: $wall}}
  # The page plainly lacks its content, whether or not its scripts have run.
  engine.lacking: {from: {signs: $lacking}}
  # Scripts that have not run yet may add what the page is about.
  engine.doubtful: {from: {signs: $doubtful}}

tests:
  - name: empty-root
    html: >-
      <nav><a href=/>Home</a></nav><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div><script
      src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: loading-words
    html: >-
      <html lang=de><h1>Becher</h1><p>Wird geladen</p><script src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: words-that-trail-off
    html: >-
      <html lang=fi><div>Ladataan…</div><script src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: skeleton
    html: >-
      <h1>Mugs</h1><div class=card-skeleton></div><script src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: plea
    html: >-
      <h1>Mug shop</h1><p>Please enable JavaScript.</p>
    expect: {$wall: false, $lacking: true}
  - name: raw-template
    html: >-
      <h1>{{ name }}</h1><button>Add to cart</button><script src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: price-to-fill-in
    html: >-
      <h1>Mug</h1><p>Stoneware, thrown by hand in our workshop by the harbour, and safe for the dishwasher. Each one is a little
      different from the next. It holds a large coffee, keeps it warm for a long while, and stacks well in a small
      cupboard.</p><p>Price: <span class=price>–</span></p><button>Add to cart</button><script src=/app.js></script>
    expect: {$wall: false, $lacking: true}
  - name: list-to-fill-in
    html: >-
      <h1>Mugs</h1><p>Stoneware, thrown by hand in our workshop by the harbour, and safe for the dishwasher. Each one is a little
      different from the next. It holds a large coffee, keeps it warm for a long while, and stacks well in a small
      cupboard.</p><ul></ul><script src=/app.js></script>
    expect: {$wall: false, $lacking: false, $doubtful: true}
  - name: part-that-a-script-names
    html: >-
      <h1>Mug</h1><p>Stoneware, thrown by hand in our workshop by the harbour, and safe for the dishwasher. Each one is a little
      different from the next. It holds a large coffee, keeps it warm for a long while, and stacks well in a small
      cupboard.</p><div class=k7></div><script>fetch("/k").then(show, document.querySelector(".k7"))</script>
    expect: {$wall: false, $lacking: false, $doubtful: true}
  - name: price-that-a-script-replaces
    html: <h1>Mug</h1><p id=price>€12.00</p><input aria-label=Amount><script>document.getElementById('price').append(today)</script>
    expect: {$lacking: false, $doubtful: true}
  - name: bound-parts-and-widgets
    html: <h1>Mugs</h1><p x-text=count></p><mug-list></mug-list><iframe src=/mugs></iframe><script>out.innerHTML = 1</script>
    expect: {$writes_text.count(): 1, $bound_parts.tag(): p, $empty_widgets.tag(): mug-list, $empty_frames.tag(): iframe}
  - name: short-with-a-counter
    html: <h1>Hours</h1><p>Come at nine.</p><script>dataLayer = ['hours']</script>
    expect: {$lacking: false, $doubtful: false}
  - name: short-with-an-unknown-script
    html: <h1>Hours</h1><script src=/app.js></script>
    expect: {$lacking: false, $doubtful: true}
  - name: blank
    html: <div></div><script src=/app.js></script>
    expect: {$is_blank: true}
  - name: whole-with-scripts
    html: >-
      <body><noscript>Please enable JavaScript.</noscript><h1>Mug</h1><p>Stoneware, thrown by hand in our workshop by the harbour, and
      safe for the dishwasher. Each one is a little different from the next. It holds a large coffee, keeps it warm for a long
      while, and stacks well in a small cupboard.</p><p class=price>€12.00 <span class=old-price></span></p> <button>Add to
      cart</button><div id=ad-top></div><script src=/app.js></script>
    expect: {$wall: false, $lacking: false, $doubtful: false}
  - name: short-without-scripts
    html: >-
      <h1>Loading the kiln</h1><p>Come at nine.</p><div id=app></div>
    expect: {$wall: false, $lacking: false, $doubtful: false}
  - name: challenge
    html: >-
      <title>Just a moment...</title><div id=challenge-running></div><noscript>Enable JavaScript and cookies to continue</noscript>
      <script src=/cdn-cgi/challenge-platform/h/b/orchestrate/chl_page/v1></script>
    expect: {$wall: true}
