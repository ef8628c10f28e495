# yaml-language-server: $schema=../../schemas/pack.json
# Reports a consent banner or page, and names its provider. consent.yaml holds the flows that answer it.
format: 2

imports:
  page-parts: [navigation, text_length]
  consent-shapes: [consent_banner]
  consent-prices: [paid_controls]
  consent: [consent_refusals, consent_approvals, marked_refusals, marked_approvals]
  own-text: [own_blocks, own_length, own_fields, has_subject]

words:
  hint_consent_address: [consent, collectconsent, cookiewall, cookie wall, privacy gate, privacywall, guce]

let:
  # Some sites send a first visit to a page that is nothing but the question.
  on_consent_address: "[url('host'), url('path')].says('hint_consent_address')"
  has_little_else: $own_length < 4000 and ($on_consent_address or not $navigation) and not $own_fields and not $has_subject
  asks_consent: >-
    $own_blocks.says('cookie', 'consent_notice')
    and css('body').css('button, [type=submit], [role=button]').visible().says('accept', 'reject')
  is_waiting_to_ask: $on_consent_address and $text_length < 200 and not $own_blocks.skip(2)
  consent_page: if $has_little_else and ($asks_consent or $is_waiting_to_ask) then css('body')
  consent_controls: ($consent_banner ?? $consent_page).controls().visible().where(it.length() < 120).sort_by(it.is('a').count())
  free_controls: $consent_controls.except($paid_controls)
  free_approvals: "[$consent_controls.is($marked_approvals), $consent_controls].is($consent_approvals)"
  paid_choices: $consent_controls.is($paid_controls).where(it.is($marked_refusals) or it.says('reject') or it.is('button, [role=button], input'))

barriers:
  cookie_consent:
    threshold: 1
    signals:
      banner: +1 if $consent_banner
      whole-page: +1 if $consent_page
    providers:
      onetrust: "$consent_banner.holding('#onetrust-banner-sdk, #onetrust-pc-sdk, .optanon-alert-box-wrapper')"
      cookiebot: $consent_banner.holding('#CybotCookiebotDialog')
      trustarc: $consent_banner.holding('#truste-consent-track, .truste_box_overlay')
      didomi: "$consent_banner.holding('#didomi-notice, #didomi-popup')"
      quantcast: $consent_banner.holding('#qc-cmp2-ui, .qc-cmp-ui-container')
      usercentrics: "$consent_banner.holding('#usercentrics-root, #usercentrics-cmp-ui, #uc-banner-modal')"
      sourcepoint: $consent_banner.holding('[id^=sp_message_container]')
      osano: $consent_banner.holding('.osano-cm-dialog, .cc-window')
      cookieyes: "$consent_banner.holding('.cky-consent-container, #cookie-law-info-bar')"
      iubenda: $consent_banner.holding('#iubenda-cs-banner')
      complianz: $consent_banner.holding('.cmplz-cookiebanner')
      consentmanager: $consent_banner.holding('#cmpbox')
      borlabs: $consent_banner.holding('#BorlabsCookieBox')
      klaro: $consent_banner.holding('.klaro .cookie-notice, .klaro .cookie-modal')
      axeptio: $consent_banner.holding('#axeptio_overlay')
      google: $consent_banner.holding('.fc-consent-root')
      shopify: $consent_banner.holding('#shopify-pc__banner')
      cookieconsent: "$consent_banner.holding('#cc-main .cm, #cc-main .pm')"
      tarteaucitron: $consent_banner.holding('#tarteaucitronAlertBig')
    remedies:
      reject:
        control: "[$consent_controls.is($marked_refusals), $consent_controls].is($consent_refusals)"
        hint: click {ref} to reject
      choices:
        control: $free_controls.says('consent_choices').where(not it.says('accept', 'reject'))
        hint: click {ref} for the choices, then reject
      close:
        control: $free_controls.says('dismiss').where(not it.says('accept'))
        hint: click {ref} to close it
      pay-or-accept:
        control: $free_approvals.when($paid_choices)
        hint: it offers no free way to reject; pay only if the user says so, or click {ref} to accept, if it is in the way
      accept:
        control: $free_approvals
        hint: it offers no way to reject; click {ref} to accept, if it is in the way
    hint: answer the cookie banner first

tests:
  - page: tests/pages/consent/onetrust.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: onetrust}]}
  - page: tests/pages/consent/cookiebot.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: cookiebot}]}
  - page: tests/pages/consent/trustarc.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: trustarc}]}
  - page: tests/pages/consent/didomi.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: didomi}]}
  - page: tests/pages/consent/quantcast.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: quantcast}]}
  - page: tests/pages/consent/osano.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: osano}]}
  - page: tests/pages/consent/cookieyes.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: cookieyes}]}
  - page: tests/pages/consent/iubenda.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: iubenda}]}
  - page: tests/pages/consent/complianz.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: complianz}]}
  - page: tests/pages/consent/consentmanager.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: consentmanager}]}
  - page: tests/pages/consent/borlabs.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: borlabs}]}
  - page: tests/pages/consent/axeptio.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: axeptio}]}
  - page: tests/pages/consent/google.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: google}]}
  - page: tests/pages/consent/shopify.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: shopify}]}
  - page: tests/pages/consent/usercentrics.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: usercentrics}]}
  - page: tests/pages/consent/klaro.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: klaro}]}
  - page: tests/pages/consent/sourcepoint.html
    url: https://www.example.com/hours
    expect: {barriers: [{kind: cookie_consent, provider: sourcepoint}]}
  - page: tests/pages/consent/whole-page.html
    url: https://consent.example.com/m
    expect: {barriers: [{kind: cookie_consent, hint: 'click [1] to reject'}]}
  - page: tests/pages/consent/refusal-costs-money.html
    url: https://www.example.com/tides
    expect: {barriers: [{kind: cookie_consent, hint: 'click [2] for the choices, then reject'}]}
  - page: tests/pages/consent/answered.html
    url: https://www.example.com/posts/ferry
    expect: {barriers: []}
  - page: tests/pages/consent/policy-page.html
    url: https://www.example.com/legal/cookies
    expect: {barriers: []}
