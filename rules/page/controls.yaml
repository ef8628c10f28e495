# yaml-language-server: $schema=../../schemas/pack.json
# Which controls get a line first. `it` is a control.
# The weights order tiers, and are not fitted: barriers, then search, options, cart, forms and paging, then navigation.
format: 2

imports:
  page-parts: [parts, navigation, header, footer, related, dialogs, is_live]
  pagination: [next_links]
  consent-shapes: [consent_banner]
  barriers: [modals]
  application: [application]

words:
  hint_sharing: [share, sharing, social]
  hint_opinion_tools: [reviews, review, ratings, qa, respond]

let:
  site_links: '[$navigation, $header]'
  entry_fields: css('input, select, textarea, [contenteditable], [role=combobox], [role=textbox], [role=radio], [role=checkbox], [role=switch]')
  main_forms: forms().outside($chrome).outside($sidebar).outside($cards)
  cart_links: controls().says('cart', 'checkout').where(it.measure('chars') < 40).outside($cards).outside($footer).take(4)
  search_controls: '[inputs("query"), css("[type=search], [role=searchbox]"), forms("search").css("button, [type=submit]")]'
  targeted: controls().mentions([$target_product, $target_brand])
  # The start of each menu. An application may list every one of its screens.
  application_menus: >-
    if $application then $site_links.outermost().each(it.controls().visible().outside('td').take(16))
  # On a page that is there to be read, these would crowd out its text.
  is_read: not $application and ['article', 'news', 'documentation', 'forum', 'landing', 'help_faq', 'product_detail', 'listing', 'search_results', 'video'] == $type
  opinions: $parts.when($is_read and $type != 'forum').hinted('hint_comments', 'hint_opinion_tools').where(not it.holding([$heading, $buy_buttons, $cards]))
  comment_forms: forms().when(['article', 'news', 'documentation'] == $type).holding('textarea')
  slide_tools: controls().when($is_read).within($parts.hinted('hint_slider')).except('a[href*="/"], input, select').except($buy_buttons)
  own_controls: controls().when($is_read and $type != 'landing').visible().outside($chrome).except($entry_fields).except($option_controls)
  first_namesakes: $own_controls.unique_by(it.name())

set:
  # What lies between a product's name and its buy button picks the variant.
  option_controls: controls().after($heading).before($buy_buttons).where(it.gap($buy_buttons) < 400).except('a[href*="/"]')

controls:
  threshold: 0
  signals:
    consent: +10 if it.within($consent_banner) and it.says('accept', 'reject')
    in-dialog: +6 if it.within($modals)
    # A file lacks the style sheet that keeps these shut.
    in-dormant-dialog: -5 if it.within($dialogs) and not it.within([$modals, $consent_banner]) and not it.measure('area').count()
    buy: +9 if it.is($buy_buttons.take(2))
    search: +8 if it.is($search_controls.visible().take(2))
    option: +4 if it.is($option_controls)
    cart: +6 if it.is($cart_links.visible().take(2))
    paging: +7 if it.is($next_links.visible().first())
    field: +2 if it.is($entry_fields)
    in-form: +2 if it.within($main_forms)
    sign-in: +4 if it.is(controls().visible().says('login').outside($footer).first())
    by-heading: +0.9 times it.except($site_links.controls().when($application)).gap($heading).ramp(1500, 0)
    link: -1 if it.is('a[href]')
    unnamed: -4 if not it.name()
    in-card: -2 if it.within($cards)
    navigation: -2.5 if it.within($site_links)
    # Of a large menu, the top level says most.
    submenu: -1 if it.within($site_links.css('li li'))
    aside: -1.5 if it.within($sidebar) or it.within($related)
    # In an application links are commands too, and its panes are where the work is done.
    application: +1.5 if $application and it.outside($footer)
    application-menu: +3.5 if it.is($application_menus)
    application-pane: +1.5 if $application and it.within($sidebar) and it.outside($site_links)
    primary: +3 if $application and it.outside($site_links) and (it.says('create', 'save_changes', 'send_form') or it.is('[type=submit]'))
    sharing: -3 if it.within($parts.hinted('hint_sharing'))
    disabled: -3 if $is_read and it.is('[disabled], [aria-disabled=true]') and not it.is([$option_controls, $buy_buttons]) and it.outside($main_forms)
    slide-tool: -4.5 if it.is($slide_tools) and not it.is($next_links)
    opinion-tool: -8 if $task != 'form' and (it.within($opinions) or it.within($comment_forms))
    namesake: -2 if it.is($own_controls) and not it.is($first_namesakes)
    # Info gives a question with its answer.
    question: -2 if $is_read and it.is('summary, button, [aria-expanded]') and it.matches('[?？]$')
    tick-off: -4 if ['article', 'news'] == $type and it.is('li [type=checkbox]') and it.outside([$dialogs, $consent_banner, forms().holding('button')])
    unfolded: -2 if $type == 'documentation' and (it.is('details[open] > summary') or it.within('pre'))
    closed-choice: -3 if $is_read and not $is_live and it.is('[role=option], [role=listbox]') and not it.is($option_controls)
    footer: -5 if it.within($footer)
    target: +6 if it.is($targeted)
    task-search: +4 if $task == 'search' and (it.is($search_controls) or it.is($entry_fields) or it.is($next_links))
    task-cart: +4 if $task == 'cart' and (it.is($cart_links) or it.is($option_controls) or it.says('add_to_cart', 'quantity', 'remove'))
    task-form: +7 if $task == 'form' and (it.is($entry_fields) or it.within($main_forms))
    task-no-cart: -7 if $task == 'form' and it.is($cart_links)
    task-detail: +3 if $task == 'detail' and it.is('summary, [role=tab], [aria-expanded]') and not it.within($chrome)

tests:
  - name: options-of-a-product
    html: >-
      <nav><a href=/>Home</a> <a href=/cart>Cart</a></nav><h1>Wool hat</h1><p>€24.00</p><a href=/sizes>Size guide</a>
      <select aria-label=Size><option>S<option>M</select><button>Add to cart</button><footer><a href=/basket>Basket</a></footer>
    expect:
      $option_controls.name(): Size
      $cart_links.is('a'): Cart
