# yaml-language-server: $schema=../../schemas/pack.json
# Finds a consent banner that is showing. consent-banners.yaml reports it, and consent.yaml answers it.
format: 2

imports:
  page-parts: [parts, dialogs, pinned]
exports: [consent_banner]

words:
  hint_consent: [cookie*, consent*, gdpr, cmp, privacy banner, privacy notice, cc window, cc banner]
  # What a file's missing style sheet would hide.
  hint_dormant: [hide, hidden, closed, dismissed]

let:
  provider_markup:
    - "css('#onetrust-banner-sdk, #onetrust-pc-sdk:not(.ot-hide), #CybotCookiebotDialog, #truste-consent-track, .truste_box_overlay')"
    - "css('#didomi-notice, #didomi-popup, #qc-cmp2-ui, .qc-cmp-ui-container, #usercentrics-root, #usercentrics-cmp-ui, #uc-banner-modal')"
    - css('[id^=sp_message_container], .osano-cm-dialog:not(.osano-cm-dialog--hidden), .cky-consent-container:not(.cky-hide)')
    - "css('#iubenda-cs-banner, .cmplz-cookiebanner.cmplz-show, #cmpbox, #BorlabsCookieBox, .klaro .cookie-notice')"
    - "css('#axeptio_overlay, .fc-consent-root, #shopify-pc__banner, #tarteaucitronAlertBig')"
    - "css('.show--consent #cc-main .cm, .cc-window:not(.cc-invisible)')"
  known_banners: $provider_markup.visible().where(it.controls().visible() or it.css('iframe').visible()).sort_by(it.measure('position'))
  # A page about cookies, whether policy or recipe, has them in its class names too. It also has the heading.
  overlays:
    - $parts.hinted('hint_consent').where(not it.holding($heading))
    - $dialogs
    - css('[role=dialog], [role=alertdialog], dialog')
    - "[css('[style*=fixed]'), $pinned].where(not it.holding($heading))"
  showing_overlays: >-
    $overlays.visible().where(it.measure('area').count() or not [it, it.ancestors().take(3).except('html, body')].hinted('hint_dormant'))
  cookie_overlays: $showing_overlays.says('cookie', 'consent_notice')
  labelled_controls: $cookie_overlays.controls().visible().where(it.length() < 60)
  answers: $labelled_controls.says('accept', 'reject').except('[type=checkbox]')
  # A close button alone makes a banner only of what is named as one.
  unknown_banners: >-
    $cookie_overlays.where(it.holding($answers)
    or it.holding($labelled_controls.says('dismiss')) and (it.hinted('hint_consent') or it.attr('aria-label').says('cookie')))
  consent_banner: '[$known_banners, $unknown_banners].outermost()'

tests:
  - name: banner-and-recipe
    html: >-
      <article class=cookie-recipe><h1>Oat cookies</h1><p>Bake the cookies for ten minutes.</p><button>OK</button></article>
      <div class=cookie-bar id=bar><p>We use cookies.</p><button>Accept</button></div>
      <div class="cookie-notice closed"><p>We use cookies.</p><button>Accept</button></div>
    expect:
      $consent_banner.attr('id', 'class'): [bar, cookie-bar]
