# yaml-language-server: $schema=../../schemas/pack.json
# Which images are content, and not icons or trackers.
format: 2

imports:
  page-parts: [related, dialogs]
  content: [side_sections]

words:
  hint_decoration: [icon, icons, logo, logos, avatar, gravatar, sprite, emoji, badge, flag, spinner, loader, spacer, pixel, rating, stars, payment, social]
  hint_stand_in: [blank, transparent, placeholder, spacer, loading, loader, 1x1, pixel, beacon, tracking, favicon, sprite*, logo*, icon, icons, avatar*, gravatar, emoji, badge*]

let:
  picture_frames: css('main, article, figure, picture')

set:
  # The `img` elements that are content, best first. Read their addresses with `.image()`.
  images:
    among: css('img').readable().outside($chrome).where(it.image()).unique_by(it.image())
    threshold: 0
    signals:
      tiny: -6 if it.attr('width', 'height').matches('^[0-9.]+(px)?$').number().min() < 50
      drawn-tiny: -6 if it.measure('area') < 2500
      named-decoration: -4 if it.hinted('hint_decoration') or it.parent().hinted('hint_decoration')
      decorative-file: -4 if it.image().capture('([^/?#]+)/?(?:[?#]|$)').first().says('hint_stand_in')
      not-a-picture: -2 if it.image().matches('[.](svg|gif|ico|php)([?#]|$)')
      presentational: -2 if it.is('[role=presentation], [role=none], [aria-hidden=true]')
      aside: -6 if it.within($sidebar) or it.within($related) or it.within($dialogs) or it.within($side_sections)
      large: +2 times it.attr('width').number().ramp(150, 600) ?? it.measure('area').ramp(20000, 200000)
      responsive: +1 if it.is('[srcset], [data-srcset], picture > img')
      described: +1 times it.attr('alt').length().ramp(0, 20)
      framed: +1 if it.within($picture_frames)
      by-heading: +2 times it.gap($heading).ramp(3000, 0)

tests:
  - name: content-first
    html: >-
      <header><img src=/banner.jpg></header><img src=/divider.jpg><main><h1>Oak stool</h1><img src=/stool.jpg width=800 alt="The stool from above">
      <img src=/pixel.gif width=1 height=1><img src=/tick.png class=icon></main>
    url: https://shop.example.com/p/1
    expect:
      $images.attr('src'): [/stool.jpg, /divider.jpg]
