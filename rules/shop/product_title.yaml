# yaml-language-server: $schema=../../schemas/pack.json
# The element that names the product of a page.
format: 2

imports:
  page-parts: [dialogs]
exports: [page_names, site_names]

words:
  hint_product_name:
    [product name, product title, productname, producttitle, item title, item name, goods name, pdp title]
  hint_logo: [logo]

let:
  page_names: "[meta('og:title', 'twitter:title'), title(), title().replace(' [-|–—] [^-|–—]*$', '')]"
  site_names: "[meta('og:site_name'), url('host').capture('[a-z0-9-]{4,}')]"
  has_telling_h1: >-
    css('h1').visible().outside($chrome).where(it.measure('link_share') < 0.5 and not it.like($site_names) > 0.9)
    .any($page_names.mentions(it) or it.like($page_names) > 0.7)
  title_like_blocks: >-
    css('body').blocks().visible().where(it.measure('chars') > 5 and it.measure('chars') < 300 and it.measure('link_share') < 0.5)
    .where(it.is('h2') or it.like([$page_names, meta('og:description')]) > 0.55).take(40)

picks:
  # A logo or a dialog may hold the first h1, and some shops have none.
  product_titles:
    among: "[css('h1').readable().where(it.measure('chars') > 0), if not $has_telling_h1 then $title_like_blocks].unique()"
    threshold: 1
    signals:
      top-heading: +5 if it.is('h1')
      in-the-title: +2 if $page_names.mentions(it)
      like-the-title: +3 times it.like($page_names).ramp(0.3, 0.9)
      as-declared: +3 if it.like(jsonld('Product', 'ProductGroup').get('name').take(3)) > 0.9
      like-the-summary: +1.5 times it.like(meta('og:description')).ramp(0.5, 0.8)
      by-a-price: +1 times it.gap(amounts().visible()).ramp(400, 0)
      in-dialog: -2 if it.within($dialogs)
      far-down: -2.5 times it.measure('position').ramp(0.4, 0.9)
      named-so: +2 if it.hinted('hint_product_name') or it.is('[itemprop=name]')
      heading: +0.5 if it.is('h2, h3')
      site-name: -6 if it.like($site_names) > 0.9
      in-chrome: -3 if it.within($chrome)
      logo: -7 if [it, it.css('*')].hinted('hint_logo') or it.css('a[href="/"]')
      a-link: -1 times it.measure('link_share')
      folded-away: -2 if not it.visible()

set:
  product_title: $product_titles.first()

tests:
  - name: logo-in-the-h1
    html: <title>Oak stool | Joinery</title><h1 class=logo><a href=/>Joinery</a></h1><h2>Oak stool</h2><p>€60.00</p><h2>Care</h2>
    expect: {$product_title: Oak stool}
