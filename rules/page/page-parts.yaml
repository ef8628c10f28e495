# yaml-language-server: $schema=../../schemas/pack.json
# The landmarks of any page, which the other packs build on.
format: 2

exports: [parts, navigation, header, footer, related, dialogs, text_length, is_live, pinned]

words:
  hint_navigation: [nav, navbar, navigation, menu, megamenu, topbar]
  hint_footer: [footer]
  hint_sidebar: [sidebar, aside, widget]
  hint_comments: [comment, comments, disqus]
  hint_related: [related, recommend*, upsell*, crosssell*, cross sell*, similar, recently, also]
  hint_slider: [carousel, slider, swiper, slick, slideshow, owl]
  hint_dialog: [modal, popup, dialog, overlay, lightbox]

let:
  # Elements with a name of their own that hold only a part of the page. A body class such as "has-sidebar" says nothing.
  parts: css('[class], [id]').where(it.measure('page_share') < 0.7).except('html, body, main')
  navigation: "[css('nav, [role=navigation]'), $parts.hinted('hint_navigation').except($parts.holding($heading))]"
  header: css('header, [role=banner]').outside('main, article')
  # The foot of a form or a dialog holds its buttons, and is not the site's.
  button_bars: >-
    css('form, dialog, [role=dialog]').where(it.measure('page_share') < 0.7).css('footer, [class*=footer]').holding('button, [type=submit]')
  footer: "[css('footer, [role=contentinfo]').outside('article').except($button_bars), $parts.hinted('hint_footer').outside('article').except($button_bars)]"
  related: $parts.hinted('hint_related').where(not it.holding($heading))
  dialogs: "[css('dialog, [role=dialog], [role=alertdialog]'), $parts.hinted('hint_dialog')].visible().where(not it.holding($heading))"
  text_length: css('body').first().measure('chars')
  # A file has no layout.
  is_live: css('body').measure('area').count() > 0
  # What is pinned over the window.
  pinned: css('div, section, aside, dialog, form, iframe').when($is_live).where(it.measure('fixed') == 1).visible()

set:
  heading: css('main h1').visible().first() ?? css('h1').visible().first()
  sidebar: "[css('aside'), $parts.hinted('hint_sidebar')].where(not it.holding($heading))"

tests:
  - name: landmarks
    html: >-
      <body class=has-sidebar><header>Eastby Library</header><div class=navbar><a href=/>Home</a></div>
      <main><article><header><h1>Opening hours</h1></header><p>We open at nine on weekdays, and at ten on Saturdays.</p>
      <footer>Checked in May</footer></article><div class=related-posts>Holiday closures</div></main>
      <aside>Join us</aside><div class=site-footer>Town council</div><dialog>Goodbye</dialog>
    expect:
      $heading: Opening hours
      $header: Eastby Library
      $navigation: Home
      $footer: Town council
      $sidebar: Join us
      $related: Holiday closures
      $dialogs: null
      $is_live: false
