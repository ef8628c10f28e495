# yaml-language-server: $schema=../../schemas/pack.json
# The page that pagelens itself writes for a PDF, Markdown, a feed, data or plain text. It has no frame, sells nothing
# and bars no way, whatever its words.
format: 2
platform: document
when: css('html[data-pagelens-document]').outside('iframe')
evidence: synthetic

let:
  is_prose: css('html').attr('data-pagelens-document') == ['PDF', 'Markdown', 'text']
  # It stands in the place of the browser's own error page.
  is_unloaded: css('html[data-unloaded]')
  is_refused: status() >= 400

set:
  chrome: null
  sidebar: null
  cards: null

types:
  article: {signals: {document: +200 if $is_prose and not $is_refused, data: -200 if not $is_prose}}
  news: &never {signals: {document: -200 if true}}
  checkout: *never
  dashboard: *never
  documentation: *never
  form: *never
  forum: *never
  help_faq: *never
  landing: *never
  listing: *never
  login: *never
  product_detail: *never
  search_results: *never
  settings: *never
  video: *never

barriers:
  bot_blocked: &by-status {signals: {document: -200 if not $is_refused}}
  error_page: {signals: {document: -200 if not $is_refused and not $is_unloaded, unloaded: +200 if $is_unloaded}}
  login_required: *by-status
  region_restricted: *by-status
  age_verification: *never
  cookie_consent: *never
  empty_results: *never
  popup_overlay: *never

content:
  signals:
    document: +200 if true

layouts:
  unknown: {actions: 0.25, info: 0.75}

groups:
  # An entry's author and date are not those of its feed.
  article: {when: $is_prose}
  document:
    key: document
    heading: Document
    lines:
      format: 'Format: {format}< | Pages: {pages}>'

fields:
  document.format:
    from:
      mark: css('html').attr('data-pagelens-document').where(it != 'unread')
  document.pages:
    from:
      mark: css('[data-pages]').attr('data-pages').number()

cautions:
  unread_document:
    find: css('[data-unread=all]')
    hint: this file could not be read; the text below says why
  scanned_pages:
    find: css('[data-unread=scanned]')
    hint: this PDF has scanned pages, whose text was not read; each is marked, and needs OCR
  recognised_pages:
    find: css('[data-unread=recognised]')
    hint: this PDF has scanned pages, whose text is a scanner's reading and may be wrong; each is marked
  damaged_pages:
    find: css('[data-unread=damaged]')
    hint: this PDF is damaged, and text is missing where that is marked
  damaged_text:
    find: css('[data-unread=characters]')
    hint: some characters of this file could not be read, where that is marked
  page_limit:
    find: css('[data-unread=limit]')
    hint: only the first pages of this PDF were read; raise --max-pdf-pages for the rest

tests:
  - name: words of a shop and of a wall
    url: https://shop.example.com/products/kettle.pdf
    html: |
      <html data-pagelens-document=PDF><title>Access denied</title><main><div data-pages=2>
      <h1>Page not found</h1><p>Please sign in to continue.</p><p>Kettle $39.00</p><p>Out of stock</p>
      <p data-unread=scanned>(This page is a scan)</p></div></main>
    expect:
      type: article
      barriers: []
      document: {format: PDF, pages: 2}
      cautions: [{kind: scanned_pages}]
      $content.count(): 5
  - name: data at the address of a search
    url: https://shop.example.com/search?q=kettle
    html: '<html data-pagelens-document=JSON><main><pre>{"message": "No results found"}</pre></main>'
    expect:
      type: unknown
      barriers: []
      document: {format: JSON}
  - name: no page came
    url: https://shop.example.com/login
    html: <html data-pagelens-document=unread data-unloaded><body>
    expect: {barriers: [error_page]}
  - name: a page that frames a PDF
    url: https://example.com/minutes
    html: <h1>Minutes</h1><iframe src=minutes.pdf></iframe>
    applies: false
