# yaml-language-server: $schema=../../schemas/pack.json
# Answers cookie banners. A flow is named `consent.reject.PROVIDER` or `consent.accept.PROVIDER`;
# `generic` is tried last. Only the first flow that finds its button acts, and none presses what has the intent `paid`.
format: 2

imports:
  consent-shapes: [consent_banner]
  consent-prices: [paid_controls]
exports: [consent_refusals, consent_approvals, marked_refusals, marked_approvals]

let:
  # The buttons that providers mark, whatever their language.
  refusal_marks:
    - "css('#onetrust-reject-all-handler, .ot-pc-refuse-all-handler, #didomi-notice-disagree-button, .didomi-continue-without-agreeing')"
    - "css('#CybotCookiebotDialogBodyButtonDecline, #CybotCookiebotDialogBodyLevelButtonLevelOptinDeclineAll')"
    - "css('#truste-consent-required, .truste_box_overlay a.required, .truste_box_overlay .rejectAll, #qc-cmp2-ui #disagree-btn')"
    - "$usercentrics_banner.css('[data-testid=uc-deny-all-button], #deny')"
    - css('.sp_choice_type_13, .sp_choice_type_REJECT_ALL, .osano-cm-denyAll, .osano-cm-deny, .cc-window .cc-deny')
    - css('[data-cky-tag=reject-button], .cky-btn-reject, .iubenda-cs-reject-btn, .cmplz-deny, .cmpboxbtnno, .klaro .cn-decline')
    - "css('[data-cookie-refuse], .brlbs-btn-accept-only-essential, #axeptio_btn_dismiss, .fc-cta-do-not-consent')"
    - "css('#shopify-pc__banner__btn-decline, #cc-main [data-role=necessary], #tarteaucitronAllDenied2, #tarteaucitronAllDenied')"
  approval_marks:
    - "css('#onetrust-accept-btn-handler, #accept-recommended-btn-handler, #didomi-notice-agree-button, #truste-consent-button')"
    - "css('#CybotCookiebotDialogBodyLevelButtonLevelOptinAllowAll, #CybotCookiebotDialogBodyButtonAccept')"
    - css('.qc-cmp2-summary-buttons [mode=primary]')
    - "$usercentrics_banner.css('[data-testid=uc-accept-all-button], #accept')"
    - css('.sp_choice_type_11, .sp_choice_type_ACCEPT_ALL, .osano-cm-accept-all, .osano-cm-accept, .cc-window .cc-allow')
    - css('[data-cky-tag=accept-button], .cky-btn-accept, .iubenda-cs-accept-btn, .cmplz-accept, .cmpboxbtnyes')
    - css('.klaro .cm-btn-accept-all, .klaro .cookie-notice .cm-btn-success')
    - "css('[data-cookie-accept-all], .brlbs-btn-accept-all, #axeptio_btn_acceptAll, .fc-cta-consent')"
    - "css('#shopify-pc__banner__btn-accept, #cc-main [data-role=all], #tarteaucitronPersonalize2')"
  marked_refusals: $refusal_marks.visible()
  marked_approvals: $approval_marks.visible()

  worded_refusals: controls().visible().says('reject')
  # "Accept only necessary" and "I do not agree" say both, and are refusals.
  worded_approvals: controls().visible().says('accept').where(not it.says('reject', 'negation')).except($marked_refusals)
  # A button that refuses cookies at a price is no refusal.
  consent_refusals: "[$marked_refusals, $worded_refusals].unique().except($paid_controls)"
  consent_approvals: "[$marked_approvals, $worded_approvals].unique().except($paid_controls)"
  # A link to another page, such as "How to reject cookies", answers nothing. Nor does the switch of one purpose.
  no_answers: >-
    css('a[href]:not([href^="#"], [href^="javascript" i], [href=""], [role=button]), input[type=checkbox], input[type=radio], [role=switch]')
  refusals: "[$marked_refusals, $worded_refusals.except($no_answers)]"
  approvals: "[$marked_approvals, $worded_approvals.except($no_answers)]"
  # Where the first layer sells a refusal, the second gives none for free.
  is_free: not $paid_controls.is(controls()).visible().within($consent_banner) and not css('.sp_choice_type_9').visible()

  onetrust_banner: "css('#onetrust-banner-sdk, #onetrust-pc-sdk').visible()"
  cookiebot_banner: css('#CybotCookiebotDialog').visible()
  trustarc_banner: "css('#truste-consent-track, #truste-consent-content, .truste_box_overlay').visible()"
  didomi_banner: css('#didomi-notice, .didomi-popup-notice').visible()
  quantcast_banner: css('#qc-cmp2-ui').visible()
  usercentrics_banner: "css('#usercentrics-root, #usercentrics-cmp-ui').where(it.css('[data-testid=uc-accept-all-button], #accept').visible())"
  sourcepoint_banner: css('[id^=sp_message_container]').visible().where(it.controls().visible())
  osano_banner: css('.osano-cm-dialog:not(.osano-cm-dialog--hidden), .cc-window:not(.cc-invisible)').visible()
  cookieyes_banner: css('.cky-consent-container:not(.cky-hide)').visible()
  iubenda_banner: css('#iubenda-cs-banner').visible()
  complianz_banner: css('.cmplz-cookiebanner:not(.cmplz-hidden, .cmplz-dismissed)').visible()
  consentmanager_banner: css('#cmpbox').visible()
  borlabs_banner: css('#BorlabsCookieBox').where(it.controls().visible().is([$refusal_marks, $approval_marks]))
  axeptio_banner: css('#axeptio_overlay').where(it.controls().visible().is([$refusal_marks, $approval_marks]))
  google_banner: css('.fc-consent-root').where(it.controls().visible())
  shopify_banner: css('#shopify-pc__banner').visible()
  klaro_banner: css('.klaro .cookie-notice:not(.cookie-notice-hidden), .klaro .cookie-modal').where(it.controls().visible())
  cookieconsent_banner: "css('.show--consent #cc-main .cm, .show--preferences #cc-main .pm').visible()"
  tarteaucitron_banner: "css('#tarteaucitronAlertBig, #tarteaucitron').visible()"
  # Its buttons show half a second before they work. It numbers these when they do.
  tarteaucitron_listens: "css('#tarteaucitronRoot .catToggleBtn[data-index]')"

flows:
  consent.reject.onetrust:
    when: $onetrust_banner
    steps:
      # Many banners keep the refusal in their second layer.
      - click: "css('#onetrust-pc-btn-handler').visible().when($is_free and not $refusals.within($onetrust_banner) and css('.ot-pc-refuse-all-handler').except($paid_controls))"
        optional: true
      - click: $refusals.within($onetrust_banner)
    done: not $onetrust_banner
  consent.accept.onetrust:
    {when: $onetrust_banner, steps: [click: $approvals.within($onetrust_banner)], done: not $onetrust_banner}

  consent.reject.cookiebot:
    {when: $cookiebot_banner, steps: [click: $refusals.within($cookiebot_banner)], done: not $cookiebot_banner}
  consent.accept.cookiebot:
    {when: $cookiebot_banner, steps: [click: $approvals.within($cookiebot_banner)], done: not $cookiebot_banner}

  consent.reject.trustarc:
    {when: $trustarc_banner, steps: [click: $refusals.within($trustarc_banner)], done: not $trustarc_banner}
  consent.accept.trustarc:
    {when: $trustarc_banner, steps: [click: $approvals.within($trustarc_banner)], done: not $trustarc_banner}

  consent.reject.didomi:
    {when: $didomi_banner, steps: [click: $refusals.within($didomi_banner)], done: not $didomi_banner}
  consent.accept.didomi:
    {when: $didomi_banner, steps: [click: $approvals.within($didomi_banner)], done: not $didomi_banner}

  consent.reject.quantcast:
    when: $quantcast_banner
    steps:
      # Its secondary button is either the refusal or the way to it.
      - click: "css('.qc-cmp2-summary-buttons [mode=secondary]').visible().when($is_free and not $refusals.within($quantcast_banner))"
        optional: true
      - click: $refusals.within($quantcast_banner)
      # In the second layer, refusing only turns the switches off, and this saves them.
      - click: css('#qc-cmp2-ui .qc-cmp2-footer [mode=primary]').visible().where(not css('.qc-cmp2-summary-buttons').visible() and not it.says('accept'))
        optional: true
    done: not $quantcast_banner
  consent.accept.quantcast:
    {when: $quantcast_banner, steps: [click: $approvals.within($quantcast_banner)], done: not $quantcast_banner}

  consent.reject.usercentrics:
    {when: $usercentrics_banner, steps: [click: $refusals.within($usercentrics_banner)], done: not $usercentrics_banner}
  consent.accept.usercentrics:
    {when: $usercentrics_banner, steps: [click: $approvals.within($usercentrics_banner)], done: not $usercentrics_banner}

  consent.reject.sourcepoint:
    when: $sourcepoint_banner
    steps:
      - click: "css('.sp_choice_type_12').visible().when($is_free and not $refusals.within($sourcepoint_banner))"
        optional: true
      - click: $refusals.within($sourcepoint_banner)
    done: not $sourcepoint_banner
  consent.accept.sourcepoint:
    {when: $sourcepoint_banner, steps: [click: $approvals.within($sourcepoint_banner)], done: not $sourcepoint_banner}

  consent.reject.osano:
    {when: $osano_banner, steps: [click: $refusals.within($osano_banner)], done: not $osano_banner}
  consent.accept.osano:
    {when: $osano_banner, steps: [click: $approvals.within($osano_banner)], done: not $osano_banner}

  consent.reject.cookieyes:
    {when: $cookieyes_banner, steps: [click: $refusals.within($cookieyes_banner)], done: not $cookieyes_banner}
  consent.accept.cookieyes:
    {when: $cookieyes_banner, steps: [click: $approvals.within($cookieyes_banner)], done: not $cookieyes_banner}

  consent.reject.iubenda:
    {when: $iubenda_banner, steps: [click: $refusals.within($iubenda_banner)], done: not $iubenda_banner}
  consent.accept.iubenda:
    {when: $iubenda_banner, steps: [click: $approvals.within($iubenda_banner)], done: not $iubenda_banner}

  consent.reject.complianz:
    {when: $complianz_banner, steps: [click: $refusals.within($complianz_banner)], done: not $complianz_banner}
  consent.accept.complianz:
    {when: $complianz_banner, steps: [click: $approvals.within($complianz_banner)], done: not $complianz_banner}

  consent.reject.consentmanager:
    {when: $consentmanager_banner, steps: [click: $refusals.within($consentmanager_banner)], done: not $consentmanager_banner}
  consent.accept.consentmanager:
    {when: $consentmanager_banner, steps: [click: $approvals.within($consentmanager_banner)], done: not $consentmanager_banner}

  consent.reject.borlabs:
    {when: $borlabs_banner, steps: [click: $refusals.within($borlabs_banner)], done: not $borlabs_banner}
  consent.accept.borlabs:
    {when: $borlabs_banner, steps: [click: $approvals.within($borlabs_banner)], done: not $borlabs_banner}

  consent.reject.axeptio:
    {when: $axeptio_banner, steps: [click: $refusals.within($axeptio_banner)], done: not $axeptio_banner}
  consent.accept.axeptio:
    {when: $axeptio_banner, steps: [click: $approvals.within($axeptio_banner)], done: not $axeptio_banner}

  consent.reject.google:
    {when: $google_banner, steps: [click: $refusals.within($google_banner)], done: not $google_banner}
  consent.accept.google:
    {when: $google_banner, steps: [click: $approvals.within($google_banner)], done: not $google_banner}

  consent.reject.shopify:
    {when: $shopify_banner, steps: [click: $refusals.within($shopify_banner)], done: not $shopify_banner}
  consent.accept.shopify:
    {when: $shopify_banner, steps: [click: $approvals.within($shopify_banner)], done: not $shopify_banner}

  consent.reject.klaro:
    {when: $klaro_banner, steps: [click: $refusals.within($klaro_banner)], done: not $klaro_banner}
  consent.accept.klaro:
    {when: $klaro_banner, steps: [click: $approvals.within($klaro_banner)], done: not $klaro_banner}

  consent.reject.cookieconsent:
    when: $cookieconsent_banner
    steps:
      - click: "css('#cc-main .cm [data-role=show]').visible().when($is_free and not $refusals.within($cookieconsent_banner))"
        optional: true
      - click: $refusals.within($cookieconsent_banner)
    done: not $cookieconsent_banner
  consent.accept.cookieconsent:
    {when: $cookieconsent_banner, steps: [click: $approvals.within($cookieconsent_banner)], done: not $cookieconsent_banner}

  consent.reject.tarteaucitron:
    when: $tarteaucitron_banner
    steps:
      - {wait: $tarteaucitron_listens, optional: true}
      - click: "css('#tarteaucitronCloseAlert').visible().when($is_free and not $refusals.within($tarteaucitron_banner))"
        optional: true
      - click: $refusals.within($tarteaucitron_banner)
      # The second layer stays open after the choice.
      - click: "css('#tarteaucitronSaveButton, #tarteaucitronClosePanel').visible().last()"
        optional: true
    done: not $tarteaucitron_banner
  consent.accept.tarteaucitron:
    when: $tarteaucitron_banner
    steps:
      - {wait: $tarteaucitron_listens, optional: true}
      - click: $approvals.within($tarteaucitron_banner)
    done: not $tarteaucitron_banner

  # Its words come from the locale packs. A banner in a frame that has not loaded has no controls, and waits its turn.
  consent.reject.generic:
    {when: $consent_banner.controls().visible(), steps: [click: $refusals.within($consent_banner)], done: not $consent_banner}
  consent.accept.generic:
    {when: $consent_banner.controls().visible(), steps: [click: $approvals.within($consent_banner)], done: not $consent_banner}

tests:
  - name: what-counts-as-an-answer
    html: >-
      <h1>Tides</h1><div id=onetrust-banner-sdk><p>We use cookies.</p><button>Accept all</button>
      <button>Accept only necessary</button><button>Reject and subscribe</button><a href=/cookies>Cookie policy</a></div>
    expect:
      $consent_approvals: Accept all
      $consent_refusals: Accept only necessary
      $no_answers: Cookie policy
      $onetrust_banner: true
      $didomi_banner: false
  - name: a-negation-never-accepts
    html: >-
      <h1>Tides</h1><div role=dialog><p>We use cookies.</p><button>I do not agree</button><button>Don’t allow</button>
      <button>I cannot accept</button><button>Got it, don't ask again</button><button>I agree</button></div>
    expect:
      $consent_approvals: I agree
      $consent_refusals: [I do not agree, Don’t allow]
