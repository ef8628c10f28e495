# yaml-language-server: $schema=../../schemas/pack.json
# What is out of sight on any page, what surrounds its content, and how a map shares its budget.
format: 2

imports:
  page-parts: [navigation, header, footer, dialogs, text_length]
  consent-shapes: [consent_banner]

# Class names that CSS frameworks agree on. A file lacks the style sheets that give them their meaning.
hidden: >-
  .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .element-invisible, .is-hidden, .ng-hide,
  .hidden:not([class*=":block"], [class*=":flex"], [class*=":grid"], [class*=":inline"], [class*=":table"]),
  .d-none:not([class*="-block"], [class*="-flex"], [class*="-inline"]), .modal.fade:not(.show, .in)
# React's streamed parts, and what fades in on scrolling.
shown: 'div[hidden][id^="S:"], [data-w-id][style*=opacity], [style*=opacity][style*=transform]'
revealable: '[role=tabpanel], .tab-pane, .collapse, [class*=accordion], [itemprop=acceptedAnswer]'
struck: '.line-through, .strike, .strikethrough, [data-a-strike=true]'

set:
  # What surrounds the content on every page of a site.
  chrome: '[$navigation, $header, $footer, $consent_banner]'

areas:
  dialog: '[$dialogs, $consent_banner]'
  footer: $footer
  navigation: '[$navigation, $header]'
  sidebar: $sidebar
  form: css('form').where(it.measure('page_share') < 0.4 or $text_length < 1000)

layouts:
  default: {rows: 0.3, actions: 0.35, info: 0.3, images: 0.05}
  # The facts answer most questions about a product, and what would fill the map is reviews, terms and links.
  product_detail: {rows: 0.15, actions: 0.3, info: 0.5, images: 0.05, enough: 1520}
  # Pages to work in. Their rows count as actions.
  unknown: &working {actions: 0.7, info: 0.27, images: 0.03}
  dashboard: *working
  settings: *working
  form: *working
  listing: {rows: 0.6, actions: 0.24, info: 0.16}
  search_results: {rows: 0.6, actions: 0.24, info: 0.16}
  article: {actions: 0.1, info: 0.87, images: 0.03}
  news: {actions: 0.1, info: 0.87, images: 0.03}
  landing: {rows: 0.1, actions: 0.15, info: 0.75}
  help_faq: {rows: 0.3, actions: 0.15, info: 0.55}
  documentation: {actions: 0.12, info: 0.88}
  forum: {actions: 0.1, info: 0.9}

tests:
  - name: out-of-sight
    html: >-
      <nav>Home</nav><h1>Tide tables</h1><p class=sr-only>Skip</p><p class=d-none>Draft</p><p class="d-none d-md-block">High water</p>
      <div hidden id="S:1"><p>Low water</p></div><p><span class=line-through>€4.00</span></p><footer>Harbour office</footer>
    expect:
      blocks().visible().outside($chrome): [Tide tables, High water, Low water, €4.00]
      amounts().measure('struck'): 1
      $chrome: [Home, Harbour office]
