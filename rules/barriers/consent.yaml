# yaml-language-server: $schema=../../schemas/pack.json
# Answers cookie banners. A flow is named `consent.reject.PROVIDER` or `consent.accept.PROVIDER`;
# `generic` is tried last. Only the first flow that finds its button acts.
format: 2

imports:
  consent-shapes: [consent_banner]
exports: [consent_refusals, consent_approvals]

let:
  # A button that refuses cookies at the price of a subscription is no refusal.
  consent_paid: controls().says('subscribe')
  consent_refusals: controls().visible().says('reject').except($consent_paid)
  # "Accept only necessary" says both, and is a refusal.
  consent_approvals: controls().visible().says('accept').where(not it.says('reject')).except($consent_paid)
  # A link to another page, such as "How to reject cookies", answers nothing.
  consent_pages: css('a[href]:not([href^="#"], [href^="javascript" i], [href=""], [role=button])')

  onetrust_banner: "css('#onetrust-banner-sdk, #onetrust-pc-sdk').visible()"
  cookiebot_banner: css('#CybotCookiebotDialog').visible()
  trustarc_banner: "css('#truste-consent-track, #truste-consent-content, .truste_box_overlay').visible()"
  didomi_banner: css('#didomi-notice, .didomi-popup-notice').visible()
  quantcast_banner: css('#qc-cmp2-ui').visible()
  usercentrics_banner: "css('#usercentrics-root, #usercentrics-cmp-ui').where(it.css('[data-testid=uc-accept-all-button], #accept').visible())"

flows:
  consent.reject.onetrust:
    when: $onetrust_banner
    steps:
      # Many banners keep the refusal in their second layer.
      - click: >-
          css('#onetrust-pc-btn-handler').visible()
          .where(css('.ot-pc-refuse-all-handler').except($consent_paid) and not css('#onetrust-reject-all-handler').visible())
        optional: true
      - click: css('#onetrust-reject-all-handler, .ot-pc-refuse-all-handler').visible().except($consent_paid) ?? $consent_refusals.within($onetrust_banner)
    done: not $onetrust_banner
  consent.accept.onetrust:
    when: $onetrust_banner
    steps:
      - click: "css('#onetrust-accept-btn-handler, #accept-recommended-btn-handler').visible()"
    done: not $onetrust_banner

  consent.reject.cookiebot:
    when: $cookiebot_banner
    steps:
      - click: >-
          css('#CybotCookiebotDialogBodyButtonDecline, #CybotCookiebotDialogBodyLevelButtonLevelOptinDeclineAll').visible().except($consent_paid)
          ?? $consent_refusals.within($cookiebot_banner).except($consent_pages)
    done: not $cookiebot_banner
  consent.accept.cookiebot:
    when: $cookiebot_banner
    steps:
      - click: "css('#CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll, #CybotCookiebotDialogBodyButtonAccept').visible()"
    done: not $cookiebot_banner

  consent.reject.trustarc:
    when: $trustarc_banner
    steps:
      - click: >-
          css('#truste-consent-required, .truste_box_overlay a.required, .truste_box_overlay .rejectAll').visible().except($consent_paid)
          ?? $consent_refusals.within($trustarc_banner).except($consent_pages)
    done: not $trustarc_banner
  consent.accept.trustarc:
    when: $trustarc_banner
    steps:
      - click: css('#truste-consent-button').visible() ?? $consent_approvals.within($trustarc_banner).except($consent_pages)
    done: not $trustarc_banner

  consent.reject.didomi:
    when: $didomi_banner
    steps:
      - click: css('#didomi-notice-disagree-button, .didomi-continue-without-agreeing').visible().except($consent_paid)
    done: not $didomi_banner
  consent.accept.didomi:
    when: $didomi_banner
    steps:
      - click: css('#didomi-notice-agree-button').visible()
    done: not $didomi_banner

  consent.reject.quantcast:
    when: $quantcast_banner
    steps:
      # Its secondary button is either the refusal or the way to it.
      - click: css('.qc-cmp2-summary-buttons [mode=secondary]').visible().except($consent_paid).where(not $consent_refusals.within($quantcast_banner))
        optional: true
      - click: "css('#qc-cmp2-ui #disagree-btn').visible().except($consent_paid) ?? $consent_refusals.within($quantcast_banner)"
      # In the second layer, refusing only turns the switches off, and this saves them.
      - click: css('#qc-cmp2-ui .qc-cmp2-footer [mode=primary]').visible().where(not css('.qc-cmp2-summary-buttons').visible() and not it.says('accept'))
        optional: true
    done: not $quantcast_banner
  consent.accept.quantcast:
    when: $quantcast_banner
    steps:
      - click: css('.qc-cmp2-summary-buttons [mode=primary]').visible()
    done: not $quantcast_banner

  consent.reject.usercentrics:
    when: $usercentrics_banner
    steps:
      - click: "$usercentrics_banner.css('[data-testid=uc-deny-all-button], #deny').visible().except($consent_paid)"
    done: not $usercentrics_banner
  consent.accept.usercentrics:
    when: $usercentrics_banner
    steps:
      - click: "$usercentrics_banner.css('[data-testid=uc-accept-all-button], #accept').visible()"
    done: not $usercentrics_banner

  # Its words come from the locale packs.
  consent.reject.generic:
    when: $consent_banner
    steps:
      - click: $consent_refusals.within($consent_banner).except($consent_pages).except('input[type=checkbox], input[type=radio], [role=switch]')
    done: not $consent_banner
  consent.accept.generic:
    when: $consent_banner
    steps:
      - click: $consent_approvals.within($consent_banner).except($consent_pages).except('input[type=checkbox], input[type=radio], [role=switch]')
    done: not $consent_banner

tests:
  - name: what-counts-as-an-answer
    html: >-
      <h1>Tides</h1><div id=onetrust-banner-sdk><p>We use cookies.</p><button>Accept all</button>
      <button>Accept only necessary</button><button>Reject and subscribe</button><a href=/cookies>Cookie policy</a></div>
    expect:
      $consent_approvals: Accept all
      $consent_refusals: Accept only necessary
      $consent_pages: Cookie policy
      $onetrust_banner: true
      $didomi_banner: false
