# yaml-language-server: $schema=../../schemas/pack.json
# What may be in the way, other than a bot wall (bot-walls.yaml) and a consent banner (consent-banners.yaml).
# Words alone prove nothing, since articles are written about all of these. A wall is words on a page with little else.
format: 2

imports:
  page-parts: [parts, navigation, header, footer, dialogs, is_live, pinned]
  consent-shapes: [consent_banner]
  own-text: [own_blocks, own_length, prose_length, notices, title_parts, headlines, own_fields, has_subject]
  false-alarms: [beside_a_subject, priced_subject, search_words, dormant_notices, stated_status, declared_subject]
exports: [modals, sign_in_forms, own_sign_in, forced_sign_in, welcomes_guests]

words:
  hint_error_page: [error 404, 404 page, page 404, not found, notfound, error page, errorpage, page error, template 404]
  hint_error_address: ['404', '500', '503', error, errors, not found, notfound, pagenotfound, maintenance]
  hint_login_address:
    [login, log in, signin, sign in, logon, auth, authwall, authenticate, sso, session new, sessions new, '*login']
  hint_search_address: [search*, '*search', find, results, s, sch]
  hint_no_results: [no result*, noresult*, zero result*, null search, empty result*, empty search, search empty]
  hint_age_gate:
    [age gate*, agegate*, age verif*, ageverif*, age check*, agecheck*, age confirm*, age modal, age popup, age wall,
     age disclaimer, verify age, over 18, adult check, adult warning, mature content, content warning]
  hint_region_address:
    [geo block*, geoblock*, geo restrict*, region block*, unsupported region, unsupported country, unavailable in region]
  hint_close: [close, closebutton, closebtn, dismiss]

let:
  search_box: inputs('query').visible()

  modal_dialogs: >-
    css('dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]').visible()
    .where(it.measure('window_share') > 0.03 and (it.is('[aria-modal=true]') or it.within($pinned)))
  window_covers: >-
    $pinned.where(it.measure('window_share') > 0.6)
    .where(it.hinted('hint_dialog') or not it.holding($heading) and it.measure('page_share') < 0.5)
  # A file does not say what its style sheets hide, so there a dialog must be marked open.
  marked_open:
    - css('dialog[open], .modal.show, .modal.in, [role=dialog][data-state=open]')
    - >-
      css('[role=dialog], [role=alertdialog], [aria-modal=true]').except('[aria-modal=false]')
      .is('.open, .is-open, .active, .is-active, .visible, .is-visible, .show, [class*="--open"], [style*=fixed], [style*=block]')
  # A tour, or a dialog without a role, is all that a bare shade leaves in reach. A menu's shade only catches the next click.
  shaded: controls().when($is_live).visible().covered().outside('[inert]')
  unshaded: controls().when($shaded).visible().except($shaded).outside('[inert]')
  over_a_shade: >-
    $unshaded.when($shaded.count() >= $unshaded.count()).outside([$header, $navigation]).outside('[role=menu], [role=listbox]')
    .ancestors().unique().where(not it.holding($shaded)).outermost()
  modals: >-
    [$modal_dialogs, $window_covers, if not $is_live then $marked_open.visible()]
    .outside('[aria-hidden=true], [inert]').where(it.controls().visible()).outermost() ?? $over_a_shade
  popups: $modals.where(not it.holding($consent_banner) and not it.within($consent_banner) and not it.holding($age_gate) and not it.within($age_gate))
  popup_closers: >-
    $popups.controls().visible().where(it.says('dismiss') or it.hinted('hint_close') or it.is('[data-dismiss], [data-bs-dismiss]'))

  sign_in_forms: forms('login').where(it.inputs().visible())
  own_sign_in: $sign_in_forms.outside([$header, $footer, $navigation, $sidebar, $dialogs])
  forced_sign_in: $sign_in_forms.within($popups).when(not $popup_closers)
  welcomes_guests: >-
    [controls().visible().outside([$footer, $navigation]).where(it.length() < 120), $headlines, $own_blocks.is('h2, h3, h4').take(20)]
    .says('as_guest')

  on_search_address: $search_words or url('path').says('hint_search_address', 'search') or url('host').matches('^search[.]')
  short_lines: >-
    (if $on_search_address then $own_blocks else $own_blocks.take(300))
    .where(it.measure('chars') < 300 and it.measure('link_share') < 0.6)
  no_results_notice: >-
    [$headlines, if $prose_length < 6000 then $short_lines].says('no_results').outside($sidebar).outside($cards).except($dormant_notices)
    .where(not it.says('not_found') and ($on_search_address or not it.says('cart'))).first()

  age_gate: >-
    [$parts.hinted('hint_age_gate').visible().outside('[aria-hidden=true]'), $modals].says('age_check')
    .where(it.measure('chars') < 3000 and it.controls().visible().says('age_confirm')).outside($footer).outermost()
  age_controls: ($age_gate.controls() ?? controls().outside($chrome)).visible()

barriers:
  age_verification:
    threshold: 7
    signals:
      gate: +20 if $age_gate
      wording: +3 if [$title_parts, $notices].says('age_check')
      address: +3 if url('path').says('hint_age_gate')
      little-else: +3 times $own_length.ramp(2500, 1000)
      way-in: +1 if $notices.says('age_check') and $age_controls.says('age_confirm')
      way-out: +1 if $notices.says('age_check') and $age_controls.says('age_deny')
      ordinary-form: -4 if $own_fields.is('[type=password], [type=email], textarea') and not $headlines.says('age_check')
      subject: -4 if $has_subject and not url('path').says('hint_age_gate')
      for-sale: -3 if amounts().visible().outside($chrome)
    remedies:
      birth-date:
        control: $age_controls.is('select, input[type=date], input[type=number], input[type=text], input[type=tel]').except(inputs('query'))
        hint: an age check asks for a date of birth, starting at {ref}; enter only what the user gave you
      confirm:
        control: $age_controls.says('age_confirm').where(not it.says('age_deny')).sort_by(it.is('a').count())
        hint: an age check; click {ref} only if the user is old enough
    hint: an age check covers this page; ask the user how to answer it

  region_restricted:
    threshold: 7
    signals:
      status: +7 if status() == 451
      headline: +5 if [$title_parts, $headlines].says('region_block')
      notice: +4 if $notices.says('region_block')
      country-gate: +4 if $title_parts.says('choose_country') and $headlines.says('choose_country')
      address: +3 if url('path').says('hint_region_address')
      little-else: +3 times $own_length.ramp(3500, 1800)
      subject: -6 if $has_subject
      for-sale: -3 if amounts().visible().outside($chrome)
    remedies:
      choose:
        control: controls().says('choose_country')
        hint: not offered in this region; choose another with {ref}, or tell the user
    hint: not offered in this region; tell the user, or look for the site's local edition

  login_required:
    threshold: 7
    unless: [bot_blocked]
    signals:
      # The server has the last word, whatever it sent along.
      status: +70 if status() == 401
      forced: +20 if $forced_sign_in
      form: +4 if $own_sign_in
      demand: +4 if [$title_parts, $notices].says('login_needed')
      headline: +2 if [$title_parts, $headlines].where(it.length() < 60).says('login')
      address: +2 if [url('path'), css('link[rel=canonical]').link().replace('^[a-z]+://[^/]*', '')].says('hint_login_address', 'login')
      # Some walls ask a visitor to join, and keep the sign-in form behind a link.
      join-first: >-
        +8 if forms('registration').visible().outside($chrome) and forms('login').except($sign_in_forms).outside($chrome)
        and url('path') != '/' and not url('href').says('register', 'hint_form_register', 'hint_account')
      form-at-its-address: +3 if $own_sign_in and url('path').says('hint_login_address', 'login')
      little-prose: +1.5 times $prose_length.ramp(2000, 800)
      little-else: +2 times $own_length.ramp(900, 400)
      much-else: -4 times $own_length.ramp(2000, 6000)
      subject: -4 if $has_subject
      missing: -5 if [$title_parts, $headlines].says('not_found')
      guests: -25 if $welcomes_guests
      beside-a-story: -9 if $beside_a_subject and not $forced_sign_in and not url('path').says('hint_login_address')
      for-sale: -7 if controls().visible().outside($chrome).says('add_to_cart') and not $title_parts.says('login') or $priced_subject
      # Settings ask for a password too.
      saves: -5 if $own_sign_in.controls().says('save_changes') and not $own_sign_in.controls().says('login')
      other-errand: >-
        -4 if [forms('registration'), forms('password_recovery'), forms('contact'), forms('order')].visible().outside($chrome)
        and not $title_parts.says('login') and not url('path').says('hint_login_address')
    remedies:
      # No form answers this demand, whatever page came with it.
      http-password:
        when: status() == 401 and header('www-authenticate').matches('(?im)(^|,) *(basic|digest)( |$)')
        hint: the server wants an HTTP password; the user can give it for this host under `credentials` in --secrets FILE
      form:
        control: ($forced_sign_in ?? $own_sign_in ?? $sign_in_forms).inputs().is([inputs('username'), inputs('password')])
        hint: sign in, starting at {ref}, with credentials that the user gave you
      link:
        control: controls().says('login').sort_by(it.within($chrome).count())
        hint: click {ref} to sign in
      http-token:
        when: status() == 401 and header('www-authenticate').matches('(?im)(^|,) *bearer( |$)')
        hint: the server wants a valid token; the user can give it for this host under `headers` in --secrets FILE
    hint: this page needs a signed-in user; ask the user to sign in

  empty_results:
    threshold: 7
    unless: [bot_blocked]
    signals:
      notice: +4 if $no_results_notice
      searched: +3 if $no_results_notice and ($on_search_address or [$title_parts, $heading].says('search'))
      headline: +2 if $no_results_notice.is($headlines)
      marked: +1 if $no_results_notice.ancestors().take(3).hinted('hint_no_results')
      no-items: +1 if $no_results_notice and not $cards
      little-else: +2 times $own_length.ramp(1500, 700)
      # Suggestions follow the notice. One that follows the items is a template waiting for its turn.
      after-items: -5 if $cards.before($no_results_notice).count() > 2
      subject: -4 if $has_subject
      missing: -5 if $title_parts.says('not_found') and not $on_search_address
      # Some searches that find nothing do answer with 404.
      failed: -15 if $stated_status or status() >= 500 or status() >= 400 and not $on_search_address
    remedies:
      filters:
        control: controls().when($no_results_notice).says('clear_filters').outside($chrome)
        hint: nothing matched, and any items shown are suggestions; click {ref} to clear the filters
      search:
        control: $search_box.sort_by(it.within($chrome).count())
        hint: nothing matched, and any items shown are suggestions; type fewer or other words into {ref}
    hint: nothing matched, and any items shown are suggestions; try fewer or other words

  error_page:
    threshold: 7
    unless: [bot_blocked, region_restricted, login_required, age_verification, empty_results]
    signals:
      status: +9 if status() >= 400 or meta('prerender-status-code').number() >= 400
      stated-status: +5 if $stated_status
      title: +4 if $title_parts.says('not_found', 'server_fault', 'error_title')
      headline: +4 if $headlines.says('not_found', 'server_fault', 'error_title')
      notice: +2 if $notices.outside('form').says('not_found', 'server_fault')
      apology: +3 if $notices.says('not_found') or $notices.take(3).outside('form').says('server_fault') and not $own_fields
      pictured: +3 if css('img[alt]').when($own_length < 300).attr('alt').says('not_found', 'server_fault')
      marked: +3 if css('html, body, main, body > div').hinted('hint_error_page')
      address: +2 if url('path').says('hint_error_address')
      little-prose: +2 times $prose_length.ramp(1500, 600)
      little-else: +1 times $own_length.ramp(1500, 600)
      much-prose: -8 times $prose_length.ramp(1200, 3500)
      subject: -15 if $has_subject and not status() >= 400
      waiting-template: -6 if $declared_subject and not status() >= 400 and not $heading.says('not_found', 'server_fault', 'error_title')
    remedies:
      search:
        control: $search_box.when(not status() >= 500 and not [$title_parts, $notices].says('server_fault'))
        hint: the page is missing; check the address, or search with {ref}
      home:
        control: controls().says('home_page').sort_by(it.within($chrome).count())
        hint: the page is missing or broken; check the address, try again later, or click {ref} for the home page
    hint: the page is missing or broken; check the address, try again later, or go back

  out_of_stock:
    types: [product_detail]
    threshold: 1
    signals:
      availability: +1 if field('product.availability') == 'out_of_stock'
    remedies:
      alert:
        control: controls().outside($chrome).outside($cards).says('restock_alert')
        hint: this cannot be bought now; choose another option or product, or ask for an alert with {ref}
    hint: this cannot be bought now; choose another option or product

  popup_overlay:
    threshold: 1
    unless: [bot_blocked]
    signals:
      modal: +1 if $popups
      sign-in: -1 if $forced_sign_in
    remedies:
      close:
        control: $popup_closers
        hint: a popup covers the page; click {ref} to close it, unless you need it
    hint: a popup covers the page; answer it, or press Escape

tests:
  - page: tests/pages/barriers/missing-page.html
    url: https://www.example.com/p/17
    expect: {type: error, barriers: [error_page]}
  - page: tests/pages/barriers/server-fault.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/origin-down.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-de.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-fr.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-es.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-it.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-pt.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-nl.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-ja.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-ko.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/missing-page-zh.html
    url: https://www.example.com/p/17
    expect: {barriers: [error_page]}
  - page: tests/pages/barriers/model-404.html
    url: https://www.example.com/p/17
    expect: {barriers: []}
  - page: tests/pages/barriers/sign-in-only.html
    url: https://www.example.com/login
    expect: {type: login, barriers: [login_required]}
  - page: tests/pages/barriers/sign-in-first-step.html
    url: https://www.example.com/signin
    expect: {barriers: [login_required]}
  - page: tests/pages/barriers/join-first.html
    url: https://www.example.com/in/someone
    expect: {barriers: [login_required]}
  - page: tests/pages/barriers/members-only.html
    url: https://www.example.com/t/42
    expect: {barriers: [login_required]}
  - page: tests/pages/barriers/sign-in-over-story.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: [login_required]}
  - page: tests/pages/barriers/sign-in-box-in-header.html
    url: https://www.example.com/hours
    expect: {barriers: []}
  - page: tests/pages/barriers/sign-in-to-comment.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: []}
  - page: tests/pages/barriers/no-results.html
    url: https://www.example.com/search?q=oar+wax
    expect: {barriers: [empty_results]}
  - page: tests/pages/barriers/no-results-filtered.html
    url: https://www.example.com/boots?size=51
    expect: {barriers: [empty_results]}
  - page: tests/pages/barriers/no-results-ko.html
    url: https://www.example.com/np/search?q=wax
    expect: {barriers: [empty_results]}
  - page: tests/pages/barriers/results-with-waiting-notice.html
    url: https://www.example.com/search?q=oar
    expect: {barriers: []}
  - page: tests/pages/barriers/age-gate.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: [age_verification]}
  - page: tests/pages/barriers/age-birth-date.html
    url: https://www.example.com/agecheck/app/7
    expect: {barriers: [age_verification]}
  - page: tests/pages/barriers/age-page-ja.html
    url: https://www.example.com/p/17
    expect: {barriers: [age_verification]}
  - page: tests/pages/barriers/age-in-the-terms.html
    url: https://www.example.com/register
    expect: {barriers: []}
  - page: tests/pages/barriers/region.html
    url: https://www.example.com/p/17
    expect: {type: blocked, barriers: [region_restricted]}
  - page: tests/pages/barriers/region-by-firewall.html
    url: https://www.example.com/p/17
    expect: {barriers: [region_restricted]}
  - page: tests/pages/barriers/region-in-a-story.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: []}
  - page: tests/pages/barriers/sold-out.html
    url: https://www.example.com/p/17
    expect: {availability: out_of_stock, barriers: [out_of_stock]}
  - page: tests/pages/barriers/in-stock.html
    url: https://www.example.com/p/17
    expect: {availability: in_stock, barriers: []}
  - page: tests/pages/barriers/sold-out-card.html
    url: https://www.example.com/collections/oars
    expect: {barriers: []}
  - page: tests/pages/barriers/popup.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: [popup_overlay]}
  - page: tests/pages/barriers/popup-not-yet-open.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: []}
