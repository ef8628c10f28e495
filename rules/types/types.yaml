# yaml-language-server: $schema=../../schemas/pack.json
# Page types. Of those that reach their threshold, the one furthest above it wins.
# The clues are defined in clues.yaml. `rules fit` sets the numbers, except those under `fixed`: see docs/fitting.md.
format: 2

imports:
  page-parts: [parts, header]
  application: [application]
  barriers: [welcomes_guests]
  false-alarms: [beside_a_subject, priced_subject]
  product_subject: [ticketed_event]
  clues:
    [address_parts, folders, slug, slug_words, subdomain, is_home, dated_address, thread_address, blog_address,
     marked_products, marked_offers, declared_post, main_title, page_roots, named_parts, lone_parts, body_length,
     body_lines, body_headings, body_controls, body_links, body_amounts, body_pictures, body_fields, errand_forms,
     body_passwords, players, is_short, own_cards, prose_blocks, prose_bytes, longest_run, link_ratio, card_share,
     long_links, question_headings, opening, by_title, page_labels, dated_by_title, byline, sales_calls, we_ratio,
     member_links, sortable, has_cart, signed_in, searched, is_news]

let:
  entry_forms: >-
    forms().outside($chrome).except([forms('search'), forms().covered()]).where(not it.holding(css('tr').holding('[type=checkbox]').skip(4)))
    .where(it.controls().visible().where(it.role() == ['textbox', 'spinbutton', 'combobox', 'listbox']).count() > 1)

types:
  blocked:
    fixed: true
    threshold: 1
    signals:
      bot-wall: +60 if $barriers == 'bot_blocked'
      region-wall: +30 if $barriers == 'region_restricted' and $body_length < 1200

  error:
    fixed: true
    threshold: 1
    signals:
      barrier: +45 if $barriers == 'error_page'

  login:
    fixed: true
    threshold: 8
    signals:
      barrier: +8 if $barriers == 'login_required'
      password-form: +5 if $body_passwords.count() == 1 and not $body_passwords.is('[autocomplete=new-password]')
      named: +5 if $page_labels.where(it.length() < 60).says('login')
      address: +5 if [$address_parts, url('query')].where(it.length() < 25).says('hint_sign_in_path')
      asks-little: +5 if $body_fields and $body_fields.count() < 4 and $body_length < 1200 and not $body_amounts
      asked-for: +5 if $body_passwords and forms('login').holding($body_passwords) and $page_labels.says('login')
      wall-and-little-else: +8 if $barriers == 'login_required' and $prose_bytes < 500
      much-to-read: -10 times $prose_bytes.ramp(800, 3000)
      many-fields: -8 times $body_fields.count().ramp(3, 9)
      signs-up: -8 if $page_labels.says('form_page') and not $page_labels.says('login')
      guest-checkout: -20 if $welcomes_guests and $address_parts.says('hint_checkout_address')
      sells: -10 if $buy_buttons and $prices and not $page_labels.says('login')
      beside-a-subject: -15 if ($beside_a_subject or $priced_subject) and not $barriers == 'login_required' and not $address_parts.says('hint_sign_in_path')
      saves-changes: -20 if $page_labels.says('settings_page') and $body_controls.says('save_changes')

  checkout:
    fixed: true
    threshold: 8
    signals:
      address: +7 if $address_parts.says('hint_checkout_address')
      named: +7 if $page_labels.says('cart_page')
      totals: +7 if $body_amounts and $body_lines.says('subtotal', 'order_total')
      pay-button: +4 if $body_controls.says('checkout')
      # A cart with one line is a title and a price, like a product.
      only-pays: +6 if $page_labels.says('cart_page') and $body_controls.says('checkout') and not $buy_buttons
      guests: +4 if $welcomes_guests
      card-fields: +7 if $body_fields.is('[autocomplete^=cc-]')
      removable-lines: +3 if $body_amounts and $body_controls.says('remove')
      sells-one-thing: -8 if $buy_buttons and not $page_labels.says('cart_page')
      much-to-read: -10 times $prose_bytes.ramp(1500, 5000)

  settings:
    fixed: true
    threshold: 8
    signals:
      address: +6 if $address_parts.says('hint_settings_address')
      named: +7 if $page_labels.says('settings_page')
      save-button: +4 if $body_controls.says('save_changes')
      switches: +3 if $body_controls.is('[role=switch], [type=checkbox], select').count() > 1
      fields: +2 if $body_fields
      signed-in: +2 if $signed_in
      any-record: -8 if $application and not $address_parts.says('hint_settings_address') and not $page_labels.says('settings_page')
      nothing-to-set: -5 if not $body_controls.except('a')
      much-to-read: -12 times $prose_bytes.ramp(1000, 4000)

  dashboard:
    fixed: true
    threshold: 8
    signals:
      # Every screen of an application may lie in such a folder.
      address: +6 if (if $application then $slug else $address_parts).says('hint_dashboard_address')
      named: +7 if $page_labels.says('dashboard_page')
      signed-in: +4 if $signed_in
      figures: +4 times $parts.hinted('hint_figure').visible().count().ramp(0, 3)
      charts-or-tables: +2 if css('canvas, table, meter, progress').visible().outside($chrome)
      short-and-named: +5 if $is_short and $page_labels.says('dashboard_page')
      asks-to-sign-in: -8 if $body_passwords
      much-to-read: -12 times $prose_bytes.ramp(600, 3000)

  form:
    fixed: true
    threshold: 6
    signals:
      fields: +6 times $body_fields.count().ramp(0, 4)
      named: +6 if $body_fields and [$page_labels, $errand_forms.css('h1, h2, legend').text()].where(it.length() < 50).says('form_page')
      address: +6 if $body_fields and [$slug, url('query')].where(it.length() < 45).says('hint_form_address')
      little-else: +3 if $body_fields and $prose_bytes < 400 and $body_links.count() < 12 and $body_length < 1200
      errand: +3 if $errand_forms
      only-a-form: +2 if $is_short and $body_fields.count() > 1 and $body_fields.within('form') and not $prices
      much-to-read: -10 times $prose_bytes.ramp(600, 3500)
      sells: -7 if $buy_buttons or $priced_cards.count() > 3
      home: -3 if $is_home and $prose_bytes > 200
      a-story: -4 if $declared_post and $prose_bytes > 600
      edits-a-record: +4 if $application and $entry_forms.where(it.controls().visible().says('create', 'save_changes'))
      # Filters, a box for comments and a field here and there.
      no-form-to-fill: -12 if $application and not $entry_forms

  video:
    fixed: true
    threshold: 8
    signals:
      open-graph: +8 if meta('og:type').matches('^video')
      declared: +4 if jsonld('VideoObject').count() == 1 or microdata('VideoObject').count() == 1
      address: +5 if $address_parts.says('hint_video_address') and (url('query') or $folders)
      player-by-title: +5 if $players.where(it.gap($main_title) < 150)
      view-count: +4 if $players and $by_title.says('views')
      little-else: +3 if $players and $prose_bytes < 600
      declared-subject: +5 if $prose_bytes < 1500 and jsonld('VideoObject').take(3).get('name').like($page_labels) > 0.85
      much-to-read: -8 times $prose_bytes.ramp(1500, 6000)
      sells: -10 if $buy_buttons or $marked_offers
      home: -6 if $is_home

  search_results:
    fixed: true
    threshold: 4
    signals:
      searched: +14 if $searched
      cards: +4 times $cards.count().ramp(0, 6)
      empty: +10 if $barriers == 'empty_results' and $prose_bytes < 1000
      not-searched: -4 if not $searched
      application: -19 if $application

  news:
    fixed: [is-news]
    threshold: 19.7
    signals:
      is-news: +24 if $is_news
      prose: +2.2 times $prose_bytes.ramp(300, 3000)
      dated: +1.2 if $dated_by_title

  help_faq:
    fixed: [short-and-named, short-with-questions]
    threshold: 5.1
    signals:
      named: +5.8 if $page_labels.says('help_page')
      address: +3.6 if $address_parts.says('hint_help_address')
      help-host: +3 if $subdomain.says('hint_help_address')
      declared: +1.5 if jsonld('FAQPage') or microdata('FAQPage')
      mostly-questions: +4.8 times ($question_headings.count() / ($body_headings.count() + 1)).ramp(0.3, 0.7)
      short-and-named: +3 if $is_short and $page_labels.says('help_page')
      short-with-questions: +4 if $is_short and $question_headings.count() > 2 and not $buy_buttons and not $sales_calls
      posted: -3 if $declared_post
      sells: -3 if $buy_buttons or $marked_offers

  product_detail:
    fixed: [price-and-little-else, for-sale-and-little-else, application]
    threshold: 2
    signals:
      one-product: +2 if $marked_products.count() == 1
      offered: +1.6 if $marked_offers and $marked_products.count() < 4
      named-in-data: +1 if $product
      open-graph: +2.9 if meta('og:type').matches('[Pp]roduct($|[.:]item)')
      price-meta: +1.5 if meta('product:price:amount', 'og:price:amount')
      ticketed-event: +5 if $ticketed_event
      buy-button: +1.6 if $buy_buttons
      buy-button-by-title: +1.2 if $buy_buttons.where(it.gap($main_title) < 1500)
      priced: +0.5 if $prices
      price-by-title: +2.3 if $prices.first().gap($main_title) < 400
      price-and-little-else: +2 if $is_short and $prices and $body_amounts.outside($priced_cards).count() < 5
      quantity: +1 if $body_controls.hinted('hint_qty_box')
      address: +2.7 if $folders.says('hint_product_address')
      numbered-address: +1.8 if $address_parts.matches('[A-Za-z][0-9]{2}|[0-9]{2}[A-Za-z]|[0-9]{5}|[-_][0-9]{3,4}$')
      page-class: +1.7 if $page_roots.hinted('hint_product_page')
      product-parts: +2.5 times $named_parts.hinted('hint_product_part').count().ramp(0, 6)
      product-words: +1.9 times $body_lines.says('product_section').count().ramp(0, 4)
      stock-line: +0.7 if $body_lines.says('in_stock', 'out_of_stock').where(it.gap($main_title) < 1000)
      buy-part: +1.4 if $lone_parts.hinted('hint_buy_part').where(it.gap($main_title) < 2500)
      price-by-buy-button: +1.5 if $prices.first().gap($buy_buttons) < 500 and $buy_buttons.count() < 8
      gallery: +1.7 if $lone_parts.hinted('hint_zoom')
      variants: +1.3 if $lone_parts.hinted('hint_variants')
      stars-by-title: +0.8 if $lone_parts.hinted('hint_stars').where(it.gap($main_title) < 200)
      sized-title: +1.7 if $main_title.matches('[A-Za-z][0-9]|[0-9][A-Za-z]')
      for-sale-and-little-else: +4 if $is_short and $prices and $buy_buttons.count() == 1
      price-at-title: +0.8 times $prices.first().gap($main_title).ramp(200, 20)
      many-cards: -1 times $card_share.ramp(0.2, 0.6)
      posted: -2 if $declared_post
      home: -2 if $is_home
      nothing-to-buy: -0.8 if not $body_amounts and not $buy_buttons and not $marked_products
      editorial-title: -1.4 if $page_labels.says('editorial_title')
      application: -15 if $application

  listing:
    fixed: [searched, cards, short-without-a-list, application]
    threshold: 0.7
    signals:
      searched: -20 if $searched
      cards: +1 times $own_cards.count().ramp(1, 6)
      many-cards: +0.2 times $own_cards.count().ramp(6, 30)
      mostly-cards: +0.6 times $card_share.ramp(0.1, 0.6)
      many-prices: +0.7 times $body_amounts.count().ramp(3, 24)
      mostly-links: +1.8 times $link_ratio.ramp(0.15, 0.6)
      links-after-title: +1 times $opening.measure('link_share').sum() / 12
      sortable: +2.2 if $sortable
      filters: +1.3 times $named_parts.hinted('hint_facet').count().ramp(0, 8)
      counted: +0.8 if $body_lines.matches('[0-9]').says('result_count')
      paged: +1.2 if css('[rel=next]') or $named_parts.hinted('hint_pager') or $body_controls.says('more_items')
      declared: +2 if jsonld('CollectionPage', 'OfferCatalog') or microdata('CollectionPage')
      item-list: +1 if jsonld('ItemList') or microdata('ItemList') or $marked_products.count() > 5
      open-graph: +1.5 if meta('og:type').matches('group|collection|category')
      address: +1.4 if $folders.says('hint_list_address') and not $folders.says('hint_product_address')
      index-address: +2.6 if $slug.says('hint_index_address')
      page-class: +0.8 if $page_roots.hinted('hint_list_page')
      short-title: +1.2 times $main_title.length().ramp(45, 15)
      many-dates: +0.7 times css('time').count().ramp(4, 15)
      home: +1 if $is_home
      shop: +1.9 if $has_cart
      long-links: +0.8 times ($long_links.measure('chars').sum() / ($body_length + 1)).ramp(0.03, 0.35)
      dated-lines: +0.8 times $body_lines.matches('20[0-9][0-9]').count().ramp(3, 15)
      product-grid: +1.1 if $named_parts.hinted('hint_grid')
      page-links: +1.8 if $body_links.attr('href').matches('[?&](page|paged|p|start|offset)=[0-9]|/page/[0-9]')
      long-run: -1 times $longest_run.ramp(500, 4000)
      one-product: -1.3 if $marked_products.count() == 1
      long-slug: -0.6 times $slug_words.ramp(2, 6)
      short-without-a-list: -5 if $is_short and $main_title and not $cards and $body_links.count() < 6
      application: -15 if $application

  forum:
    fixed: [short-with-posts, application]
    threshold: 2.7
    signals:
      declared: +5.1 if jsonld('DiscussionForumPosting', 'QAPage') or microdata('DiscussionForumPosting', 'QAPage')
      forum-host: +3.1 if $subdomain.says('hint_forum_address') or url('host').matches('forum')
      address: +2.3 if $folders.says('hint_forum_address')
      thread-address: +3.4 if $thread_address and url('href').matches('[0-9]{3}|/comments/')
      software: +4.2 if meta('generator').says('hint_forum_software') or $page_roots.hinted('hint_forum_software')
      thread-parts: +2.1 times $named_parts.hinted('hint_thread_part').count().ramp(0, 10)
      member-links: +2.9 times $member_links.count().ramp(1, 8)
      replies: +1 times $body_controls.says('reply').count().ramp(0, 4)
      member-facts: +2 times $body_lines.says('forum_words').count().ramp(0, 5)
      many-dates: +1.3 times css('time').count().ramp(1, 6)
      many-comments: +1.6 times $named_parts.hinted('hint_comments').count().ramp(5, 60)
      few-headings: +1.4 times $body_headings.count().ramp(8, 2)
      thread-with-members: +2.6 if $thread_address and $member_links
      member-parts: +1.4 times $named_parts.hinted('hint_member').count().ramp(2, 12)
      short-with-posts: +4 if $is_short and $member_links.count() > 1 and $body_controls.says('reply')
      posted: -1.5 if $declared_post
      home: -1.3 if $is_home
      shop: -1.3 if $has_cart
      application: -6 if $application

  documentation:
    fixed: [short-with-code, application]
    threshold: 2.7
    signals:
      docs-host: +3.6 if $subdomain.says('hint_docs_address') or url('host').matches('readthedocs|gitbook')
      address: +2.7 if $folders.says('hint_docs_address')
      versioned-address: +1.5 if $folders.matches('^(v?[0-9]{1,2}([.][0-9x]+)*|latest|stable|current)$') and not $dated_address
      software: +2.4 if meta('generator').says('hint_docs_software') or $named_parts.hinted('hint_docs_software')
      named: +2.4 if title().says('docs_page')
      declared: +1.5 if jsonld('TechArticle', 'APIReference')
      code-blocks: +1.5 times css('pre').count().ramp(0, 5)
      inline-code: +2 times css('code, tt').count().ramp(1, 25)
      anchored-headings: +0.8 times css('h2 a[href^="#"], h3 a[href^="#"], h2[id], h3[id]').count().ramp(0, 5)
      page-tools: +1.9 if controls().says('docs_words')
      callouts: +0.7 if $named_parts.hinted('hint_docs_part')
      few-pictures: +1 times $body_pictures.count().ramp(8, 1)
      much-code: +1 times css('code, tt').count().ramp(25, 120)
      instructions: +2.1 times $prose_blocks.take(60).says('docs_phrase').count().ramp(0, 6)
      prose: +1.7 times $prose_bytes.ramp(200, 2000)
      short-with-code: +4 if $is_short and css('pre') and css('code').count() > 2
      posted: -1.3 if $declared_post
      blog-address: -2 if $blog_address
      byline: -0.3 if $byline
      shop: -1.4 if $has_cart
      home: -1.1 if $is_home
      application: -6 if $application

  article:
    fixed: [is-news, short-story, application]
    threshold: 1.3
    signals:
      is-news: -20 if $is_news
      declared: +1.8 if $declared_post
      open-graph: +0.5 if meta('og:type') == 'article'
      published-meta: +0.2 if meta('article:published_time', 'datePublished', 'parsely-pub-date')
      blog-address: +1.8 if $blog_address
      dated-address: +1.5 if $dated_address
      long-slug: +1.2 times $slug_words.ramp(2, 6)
      page-class: +0.7 if $page_roots.hinted('hint_post_page')
      one-article: +0.8 if css('article').holding($main_title)
      dated: +0.5 if $dated_by_title
      byline: +0.6 if $byline
      reading-time: +0.7 if $by_title.says('reading_time')
      editorial-title: +1.5 if $page_labels.says('editorial_title') or $main_title.matches('^[0-9]|20[0-9][0-9]|[?]')
      prose: +0.8 times $prose_bytes.ramp(200, 2000)
      mostly-prose: +1 times ($prose_bytes / ($body_length + 1)).ramp(0.3, 0.8)
      long-run: +0.8 times $longest_run.ramp(500, 4000)
      comment-form: +0.9 if css('textarea').hinted('hint_comments')
      opens-with-prose: +1.3 times $opening.is($prose_blocks).measure('chars').sum().ramp(200, 1800)
      writer-box: +1.2 times $named_parts.hinted('hint_writer_box').count().ramp(0, 2)
      story-headings: +0.4 times $body_lines.says('story_heading').count().ramp(0, 2)
      headings-in-the-flow: +0.4 times $body_headings.where(it.previous().is('p, ul, ol')).count().ramp(0, 6)
      links-in-prose: +0.9 times $body_links.within($prose_blocks).count().ramp(0, 15)
      short-story: +2.5 if $is_short and $prose_bytes > $body_length * 0.6 and not $sales_calls and not $prices
      index-address: -1.3 if $slug.says('hint_index_address')
      home: -2.1 if $is_home
      no-prose: -0.4 if $prose_bytes == 0
      application: -5 if $application

  landing:
    fixed: [next-to-nothing, short-pitch, application]
    threshold: 0.2
    signals:
      home: +2.1 if $is_home
      address: +1.4 if $folders.says('hint_service_address')
      service-slug: +1.5 if $slug.says('hint_service_slug')
      service-title: +1 if $page_labels.says('service_title')
      declared: +1 if jsonld('Service', 'SoftwareApplication', 'WebApplication', 'LocalBusiness', 'ProfessionalService')
      website: +0.5 if meta('og:type') == 'website'
      page-class: +0.2 if $page_roots.hinted('hint_plain_page')
      sales-calls: +1.5 times $sales_calls.count().ramp(0, 4)
      call-by-title: +0.5 if $sales_calls.where(it.gap($main_title) < 400)
      speaks-as-we: +1.1 times $we_ratio.ramp(0.05, 0.4)
      testimonials: +0.6 if $named_parts.hinted('hint_proof')
      pitch-headings: +1.5 times $body_headings.says('pitch_heading').count().ramp(0, 3)
      many-sections: +0.7 times css('section').count().ramp(2, 8)
      short-copy: +0.5 times ($body_headings.count() * 300 / ($body_length + 600)).ramp(0.3, 1.2)
      phone-link: +0.5 if $body_links.is('[href^="tel:"]')
      questions: +1.2 if $body_headings.says('help_page')
      short-slug: +0.8 times $slug_words.ramp(5, 2)
      next-to-nothing: -2 if $body_length < 300 and not $sales_calls
      button-by-title: +0.4 if $body_links.hinted('hint_button').after($main_title).where(it.gap($main_title) < 350)
      we-headings: +1.1 times $body_headings.says('we').count().ramp(0, 3)
      sales-menu: +0.6 times controls().within($header).says('sales_call', 'service_title').count().ramp(0, 3)
      short-pitch: +2 if $is_short and $main_title and (jsonld('LocalBusiness') or $sales_calls) and not $cards
      shop: -0.7 if $has_cart
      blog-address: -1.5 if $blog_address
      dated: -1.2 if $dated_by_title
      editorial-title: -1.5 if $page_labels.says('editorial_title')
      many-links: -0.5 times $long_links.count().ramp(10, 50)
      application: -15 if $application

tests:
  - {page: tests/pages/types/product_detail.html, url: 'https://shop.example.com/products/enamel-kettle', expect: {type: product_detail}}
  - {page: tests/pages/types/listing.html, url: 'https://shop.example.com/collections/garden', expect: {type: listing}}
  - {page: tests/pages/types/search_results.html, url: 'https://shop.example.com/search?q=twine', expect: {type: search_results}}
  - {page: tests/pages/types/article.html, url: 'https://crumb.example.com/starter-on-holiday', expect: {type: article}}
  - {page: tests/pages/types/news.html, url: 'https://courier.example.com/local/night-ferry-returns', expect: {type: news}}
  - {page: tests/pages/types/video.html, url: 'https://clips.example.com/watch?v=ch1', expect: {type: video}}
  - {page: tests/pages/types/login.html, url: 'https://ledger.example.com/session/new', expect: {type: login, barriers: [login_required]}}
  - {page: tests/pages/types/form.html, url: 'https://town.example.com/allotments/apply', expect: {type: form}}
  - {page: tests/pages/types/checkout.html, url: 'https://shop.example.com/checkout', expect: {type: checkout}}
  - {page: tests/pages/types/dashboard.html, url: 'https://ledger.example.com/app', expect: {type: dashboard}}
  - {page: tests/pages/types/help_faq.html, url: 'https://shop.example.com/help/returns', expect: {type: help_faq}}
  - {page: tests/pages/types/settings.html, url: 'https://ledger.example.com/app/settings', expect: {type: settings}}
  - {page: tests/pages/types/error.html, url: 'https://shop.example.com/products/old-kettle', expect: {type: error}}
  - {page: tests/pages/types/documentation.html, url: 'https://tern.example.com/docs/retries.html', expect: {type: documentation}}
  - {page: tests/pages/types/landing.html, url: 'https://ledger.example.com/', expect: {type: landing}}
  - {page: tests/pages/types/blocked.html, url: 'https://shop.example.com/products/enamel-kettle', expect: {type: blocked}}
  - {page: tests/pages/types/forum.html, url: 'https://growers.example.com/threads/purple-seedlings.5120/', expect: {type: forum}}

  # The page alone must be enough, as when a file has no address.
  - {page: tests/pages/types/product_detail.html, expect: {type: product_detail}}
  - {page: tests/pages/types/listing.html, expect: {type: listing}}
  - {page: tests/pages/types/search_results.html, expect: {type: search_results}}
  - {page: tests/pages/types/article.html, expect: {type: article}}
  - {page: tests/pages/types/video.html, expect: {type: video}}
  - {page: tests/pages/types/form.html, expect: {type: form}}
  - {page: tests/pages/types/checkout.html, expect: {type: checkout}}
  - {page: tests/pages/types/help_faq.html, expect: {type: help_faq}}
  - {page: tests/pages/types/settings.html, expect: {type: settings}}
  - {page: tests/pages/types/documentation.html, expect: {type: documentation}}
  - {page: tests/pages/types/landing.html, expect: {type: landing}}
  - {page: tests/pages/types/forum.html, expect: {type: forum}}

  # Near misses: the address alone does not make the type.
  - {page: tests/pages/types/product_detail.html, url: 'https://shop.example.com/collections/kitchen/products/enamel-kettle?q=kettle', expect: {type: product_detail}}
  - {page: tests/pages/types/product_detail.html, url: 'https://shop.example.com/', expect: {type: product_detail}}
  - {page: tests/pages/types/listing.html, url: 'https://shop.example.com/products/garden', expect: {type: listing}}
  - {page: tests/pages/types/listing.html, url: 'https://shop.example.com/bag', expect: {type: listing}}
  - {page: tests/pages/types/documentation.html, url: 'https://tern.example.com/docs/settings', expect: {type: documentation}}
  - {page: tests/pages/types/landing.html, url: 'https://ledger.example.com/features/dashboard', expect: {type: landing}}
  - {page: tests/pages/types/login.html, url: 'https://ledger.example.com/dashboard', expect: {type: login}}

  # Small pages, and near misses in what a page holds.
  - html: <title>Hello</title><p>Back soon.</p>
    url: https://example.com/note
    expect: {type: unknown}
  - html: <title>Desk fan</title><h1>Desk fan</h1><p>€39.00</p><button>Add to cart</button>
    expect: {type: product_detail}
  - html: <title>Desk fan</title><h1>Desk fan</h1><p class=price>€39.00</p><p>Sold out</p>
    url: https://shop.example.com/products/desk-fan
    expect: {type: product_detail}
  - html: >-
      <title>Brass night at the corn hall</title><h1>Brass night at the corn hall</h1><p>14 November, doors at seven.</p>
      <a href=/book>Get tickets</a><script type=application/ld+json>{"@type": "MusicEvent", "name": "Brass night at the corn hall",
      "startDate": "2026-11-14T19:00", "offers": {"@type": "Offer", "price": "18.00", "priceCurrency": "GBP"}}</script>
    url: https://hall.example.com/events/brass-night
    expect: {type: product_detail}
  - html: >-
      <title>Canvas bag</title><h1>Canvas bag</h1><p>$20.00</p><button>Add to cart</button><h2>More bags</h2><ul>
      <li><a href=/p/1><img src=1.jpg>Canvas tote, large</a> <span>$31.00</span><li><a href=/p/2><img src=2.jpg>Canvas satchel, grey</a> <span>$44.00</span>
      <li><a href=/p/3><img src=3.jpg>Canvas pouch, small</a> <span>$9.00</span><li><a href=/p/4><img src=4.jpg>Canvas duffel, navy</a> <span>$58.00</span></ul>
    url: http://127.0.0.1:8000/
    expect: {type: product_detail}
  - html: >-
      <title>The upper track</title><nav><a href=/cart>Cart</a></nav><h1>The upper track</h1>
      <p>The river runs low in August and the path along its bank turns to dust, so most walkers take the upper track instead.</p>
      <p>It climbs through beeches for a mile, crosses the old tramway, and comes down again behind the mill, where there is a tap.</p>
    url: http://localhost:4000/
    expect: {type: article}
  - html: >-
      <title>parse()</title><h1>parse()</h1><p>Reads <code>text</code> and gives a <code>Tree</code>.</p><pre><code>parse(text)</code></pre>
      <h2>Parameters</h2><p>By default <code>strict</code> is off.</p>
    expect: {type: documentation}
  - html: <title>Help centre</title><h1>How can we help?</h1><a href=/orders>Orders</a> <a href=/returns>Returns</a> <a href=/sizes>Sizes</a>
    expect: {type: help_faq}
  - html: <title>Dashboard</title><h1>Dashboard</h1><p>12 orders</p><p>Revenue $340.00</p>
    expect: {type: dashboard}
  - html: <title>Settings</title><h1>Account settings</h1><form><input type=email name=email><input type=password name=new><button>Save</button></form>
    expect: {type: settings, barriers: []}
  - html: <form><input name=user placeholder=Username><input type=password name=pass><button>Log in</button></form>
    expect: {type: login}
  - html: <title>Sign in</title><h1>Sign in</h1><form><label>Email <input type=email name=email></label><button>Next</button></form>
    url: https://id.example.com/signin
    expect: {type: login}
  - html: >-
      <title>Create your account</title><h1>Create your account</h1><form><label>Name <input name=name></label>
      <label>Email <input type=email name=email></label><label>Password <input type=password name=password autocomplete=new-password></label>
      <button>Sign up</button></form><a href=/login>Sign in</a>
    url: https://ledger.example.com/signup
    expect: {type: form}
  - html: <title>Your cart</title><h1>Your cart</h1><p>Nothing here yet.</p><a href=/>Keep shopping</a>
    url: https://shop.example.com/cart
    expect: {type: checkout}
  - html: >-
      <html lang=de><title>Einstellungen</title><h1>Einstellungen</h1><label><input type=checkbox> Dunkles Design</label>
      <label><input type=checkbox> Töne</label><button>Speichern</button>
    expect: {type: settings}
  - html: >-
      <title>Field notes</title><h1>Field notes</h1>
      <article><h2><a href=/blog/owls>Counting owls by ear</a></h2><time>2 May 2025</time><p>A night on the ridge.</p></article>
      <article><h2><a href=/blog/moss>What the moss says</a></h2><time>9 April 2025</time><p>Clean air, mostly.</p></article>
      <article><h2><a href=/blog/thaw>An early thaw</a></h2><time>1 March 2025</time><p>The frogs were fooled.</p></article>
      <article><h2><a href=/blog/tracks>Tracks at the weir</a></h2><time>7 January 2025</time><p>An otter at last.</p></article>
    url: https://notes.example.com/blog
    expect: {type: listing}
  - html: >-
      <title>Five camera settings for snow</title><header><form><input name=user><input type=password name=pass><button>Log in</button></form></header>
      <article><h1>Five camera settings for snow</h1><p>By Ro Vance, 4 January 2025</p><iframe src=https://clips.example.com/embed/snow allowfullscreen></iframe>
      <p>A camera takes every scene for mid grey, so it turns snow to slush. Add a stop and a half, and look at the histogram, not the screen.</p>
      <p>Shade on snow is blue. Set the white balance by hand, from a patch in the same light as your subject, and do it again when clouds come.</p>
      <p>Cold halves a battery. Carry the spare inside your coat, and bag the camera before you go indoors, or the lens will mist for an hour.</p>
      <p>A hood keeps flakes off the glass better than a cloth takes them off, and at $12.00 it is the cheapest thing that I pack for winter.</p></article>
    url: https://photo.example.com/blog/camera-settings-for-snow
    expect: {type: article}
  - name: cart-with-one-line
    html: <title>Your cart</title><h1>Your cart</h1><table><tr><td>Linen jacket<td>L<td>€84.00</table><a href=?view=pay>Checkout</a>
    expect: {type: checkout, lines: [{name: Linen jacket, price: '84.00'}]}
