# yaml-language-server: $schema=../../schemas/pack.json
# What types.yaml weighs: clues from a page's address, embedded data, structure and words.
format: 2

imports:
  page-parts: [parts, navigation, footer, dialogs]
exports:
  [address_parts, folders, slug, slug_words, subdomain, is_home, dated_address, thread_address, blog_address,
   marked_products, marked_offers, declared_post, main_title, page_roots, named_parts, lone_parts, body_length,
   body_lines, body_headings, body_controls, body_links, body_amounts, body_pictures, body_fields, errand_forms,
   body_passwords, players, is_short, own_cards, prose_blocks, prose_bytes, longest_run, link_ratio, card_share,
   long_links, question_headings, opening, by_title, page_labels, dated_by_title, byline, sales_calls, we_ratio,
   member_links, sortable, has_cart, signed_in, searched, is_news]

words:
  # In addresses. `=` asks for a whole folder or subdomain.
  hint_sign_in_path: [login, log in, signin, sign in, logon, =sso, =auth, =authentication, =servicelogin, =anmelden, =connexion]
  hint_checkout_address: [=cart, =basket, =bag, =checkout, =checkouts, =shopping cart, =shopping bag, =payment, =warenkorb,
    =kasse, =panier, =carrito, =carrello, =carrinho, =winkelwagen]
  hint_settings_address: [=settings, =preferences, =prefs, =account settings, =einstellungen, =parametres]
  hint_dashboard_address: [=dashboard, =dashboards, =admin, =console, =my account, =myaccount, =account, =mypage, =wp admin]
  hint_form_address: [contact*, contat*, kontakt*, regist*, signup, sign up, create account, =create, =join, =apply, =application,
    =booking, =survey, feedback, =form, =forms, '*password*', forgot*]
  hint_video_address: [=watch, =video, =videos, =v, =shorts, =clip, =clips]
  hint_search_path: [=search, =s, =sch, =find, =results, =searchresults, =search results, =catalogsearch, =suche,
    =recherche, =buscar, =busca, =cerca, =zoeken]
  hint_help_address: [faq, faqs, =help, =support, =help center, =helpcenter, =hc, =kb, =hilfe, =aide, =ayuda, frequently asked]
  hint_product_address: [=product, =products, =p, =dp, =item, =itm, =ip, =pd, =pdp, =goods, =produkt, =produit, =producto,
    =prodotto, =produto, =detail, =listing]
  hint_list_address: [=collections, =collection, =category, =categories, =product category, =c, =cat, =catalog, =browse, =shop,
    =tag, =tags, =topics, =topic, =b, =l, =w, =hub, =section, =subject, =kategorie, =categorie, =categoria, =page]
  hint_index_address: [=blog, =blogs, =news, =articles, =posts, =archive, =archives, =resources, =events, =stories, =latest,
    =products, =shop, =all, =reviews, =insights, =publications, =library, directory, jobs, courses, recipes, ^list of]
  hint_forum_address: [forum, forums, community, discuss, discussion, discussions, discourse, bbs, boards, board, talk, answers]
  hint_thread_address: [=t, =d, =thread, =threads, =topic, =questions, =comments, ^viewtopic, ^showthread, ^showtopic, =discussion,
    =td p, =m p]
  hint_docs_address: [=docs, =doc, =learn, =documentation, =developer, =developers, =manual, =reference, =ref, =api, =wiki, =handbook,
    =book, =man, =man pages, =tutorial, =howto, =guide, user guide, =userguide, getting started]
  hint_blog_address: [blog, blogs, =article, =articles, =post, =posts, =news, =story, =stories, =insights, =magazine, =journal,
    =resources, =guides, =advice, =opinion]
  hint_news_address: [=news, =nachrichten, =actualites, =noticias, =notizie, =nieuws, =politics, =world, press release*]
  hint_service_address: [services, service, solutions, =platform, =features, =product, =products, =industries, practice areas,
    =what we do, =business, =pages, =locations]
  hint_service_slug: [services, service, solutions, consulting, agency, platform, software, pricing, features, =about, about us,
    company, management, repair, insurance]

  # In class names and ids.
  hint_product_page: [single product, template product, product template, catalog product view, product page, page product,
    product detail*, productdetail*, pdp]
  hint_list_page: [archive, template collection, collection, catalog category view, category page, page category, plp, listing,
    tax product cat, home blog]
  hint_post_page: [single post, single format, postid, post template, template article, type article, article page, blog post,
    node article]
  hint_plain_page: [page template, page id, template page, landing]
  hint_product_part: [pdp, product detail*, productdetail*, product gallery, product description, product info, product main,
    product single, product form, product options, buy box, buybox, add to cart form, sku]
  hint_buy_part: [add to cart, addtocart, add to bag, add to basket, addtobasket, cart button, buy button, buy now, btn cart,
    btn buy, buy btn, tocart, add cart, buy]
  hint_zoom: [zoom, product gallery, product image, product images, product media, thumbnails]
  hint_variants: [swatch, swatches, variant, variants, variation*, size selector]
  hint_stars: [rating, reviews, stars]
  hint_grid: [product grid, products grid, product list, product listing, plp, result count, product count, product tile]
  hint_member: [username, user name, user details, userinfo, user info, avatar]
  hint_writer_box: [author bio, author box, author name, author image, author info, post author, post meta, post date, entry meta]
  hint_button: [btn, button, cta]
  hint_qty_box: [qty, quantity]
  hint_facet: [filter, filters, facet, facets, refinement*]
  hint_order_by: [sort, sortby, sorting, sorter, orderby]
  hint_pager: [pagination, pager, paging, load more, loadmore]
  hint_thread_part: [thread*, forum*, postbit, postbody, postprofile, signature, topic post, topic body, reply, replies, usertitle,
    user title, upvote*, vote*]
  hint_forum_software: [discourse, vbulletin, phpbb, xenforo, xf, mybb, flarum, nodebb, bbpress, ips app]
  hint_docs_software: [sphinx*, docutils, docusaurus, mkdocs, vitepress, vuepress, gitbook, mdbook, rustdoc, docfx, antora,
    mediawiki, docbook, starlight, nextra, mintlify, headerlink, rst content]
  hint_docs_part: [admonition, docs, doc content, documentation, version switcher, version selector]
  hint_writer: [author, byline]
  hint_proof: [testimonial*, logos, logo wall, trusted, pricing, case stud*]
  hint_figure: [stat, stats, kpi, kpis, metric, metrics, chart, tile, gauge]
  hint_player: [player, videoplayer]
  hint_cart_link: [cart, minicart, basket]

let:
  # The address.
  address_parts: url('path').capture('[^/]+').replace('[.][a-z]{3,4}$', '')
  folders: $address_parts.take($address_parts.count() - 1)
  slug: $address_parts.last()
  slug_words: ($address_parts.each(it.capture('[^-_+]+').count()).max() ?? 0)
  subdomain: url('host').capture('^([^.]+)[.][^.]+[.]')
  # The root of a bare host or a number is a server under test, and may be any page.
  is_home: >-
    url('path').matches('^/([a-z]{2}([-_][A-Za-z]{2})?(/|$)){0,2}((index|default|home)([.][a-z]+)?/?)?$')
    and url('host').matches('[.][a-z]') and not param('p', 'id', 'q', 's')
  dated_address: url('path').matches('/(19|20)[0-9]{2}[/-][01]?[0-9][/-]')
  thread_address: $address_parts.says('hint_thread_address') or param('topic', 'thread', 'threadid', 'tid', 'showtopic')
  blog_address: "[$folders, $subdomain].says('hint_blog_address') and $slug"

  # Embedded data.
  marked_products: jsonld('ProductGroup') ?? jsonld('Product') ?? microdata('Product') ?? rdfa('Product')
  marked_offers: $marked_products.get('offers', 'hasVariant.offers')
  declared_post: >-
    jsonld('Article', 'BlogPosting', 'NewsArticle', 'ReportageNewsArticle', 'ScholarlyArticle', 'Recipe').count().where(it > 0 and it < 4)
    or microdata('Article', 'BlogPosting', 'NewsArticle').count() == 1

  # The page without what every page of its site has.
  main_title: $product_title ?? $heading
  page_roots: css('html, body, main, body > div')
  named_parts: $parts.outside($chrome)
  lone_parts: $named_parts.outside($cards)
  body_blocks: blocks().outside($chrome).outside($dialogs)
  body_length: $body_blocks.measure('chars').sum()
  body_lines: $body_blocks.where(it.measure('chars') < 80)
  body_headings: css('h2, h3, h4, summary, dt').readable().outside($chrome).outside($dialogs)
  body_controls: controls().visible().outside($chrome).outside($dialogs)
  body_links: $body_controls.is('a')
  body_amounts: amounts().outside($chrome).outside($dialogs)
  body_pictures: css('img').outside($chrome)
  body_fields: >-
    $body_controls.is('textarea, select, input:not([type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio])')
    .outside(forms('search')).outside($sidebar)
  errand_forms: "[forms('registration'), forms('contact'), forms('password_recovery')].holding($body_fields)"
  body_passwords: $body_fields.is('[type=password]')
  players: >-
    [css('video:not([loop], [autoplay][muted]), iframe[allowfullscreen], iframe[src*="/embed/"]'), $named_parts.hinted('hint_player')]
    .visible().outside($chrome)

  # Its shape.
  # A short page has few of the clues that sum up on a long one, so each that it has says more.
  is_short: $body_length < 1500 and $body_links.count() < 20
  own_cards: $cards.outside($suggestions).outside($sidebar)
  prose_blocks: $body_blocks.where(it.measure('chars') > 100 and it.measure('link_share') < 0.4)
  prose_bytes: $prose_blocks.measure('chars').sum()
  # The most running text in one container. A story has it in one place, and a sales page in many boxes.
  longest_run: ($prose_blocks.parent().unique().each(it.children().is($prose_blocks).measure('chars').sum()).max() ?? 0)
  link_ratio: $body_blocks.each(it.measure('chars') * it.measure('link_share')).sum() / ($body_length + 1)
  card_share: $own_cards.measure('chars').sum() / ($body_length + 1)
  long_links: $body_links.where(it.measure('chars') > 30).outside($prose_blocks)
  question_headings: $body_headings.matches('[?？]')
  opening: ($body_blocks.after($main_title) ?? $body_blocks).take(12)
  by_title: blocks().where(it.measure('chars') < 150 and it.gap($main_title) < 350).except($main_title).outside($navigation)

  # Its words.
  page_labels: "[$main_title.text(), title().capture('^(.+?)(?: [-|–—·:] |$)')]"
  dated_by_title: $by_title.date() or css('time').where(it.gap($main_title) < 350)
  byline: $by_title.says('byline') or [css('[rel=author], a[href*="/author"]'), $parts.hinted('hint_writer')].where(it.gap($main_title) < 350)
  sales_calls: $body_controls.where(it.measure('chars') < 50).says('sales_call')
  we_ratio: $prose_blocks.take(30).says('we').count() / ($prose_blocks.take(30).count() + 2)
  member_links: $body_links.attr('href').matches('(^|/)(u|users?|members?|profiles?|memberlist)[/.?]')
  sortable: controls().outside($footer).where(it.hinted('hint_order_by') or it.says('sort_order')) or $body_lines.says('sort_order')
  has_cart: controls().within($chrome).where(it.hinted('hint_cart_link') or it.says('cart_page'))
  signed_in: controls().says('sign_out')

  # Verdicts that part a type from its twin.
  search_terms: param('q', 'query', 'k', 'keyword', 'keywords', 's', 'search', 'searchterm', 'searchtext', 'search_query', 'term', 'text', 'wd', 'kw', '_nkw', 'ntt')
  repeats_the_terms: $page_labels.mentions($search_terms) and not $marked_offers and not $buy_buttons and not $declared_post
  searched_by_terms: >-
    $search_terms and ([$address_parts, $subdomain].says('hint_search_path') or $page_labels.says('search') or $repeats_the_terms)
  called_search: $page_labels.says('search_page') or jsonld('SearchResultsPage') and not $is_home and url('query')
  cards_at_search_address: $address_parts.says('hint_search_path') and url('query') and $cards.count() > 3 and not $marked_offers
  searched: $searched_by_terms or $called_search or $cards_at_search_address
  declared_news: >-
    jsonld('NewsArticle', 'ReportageNewsArticle', 'OpinionNewsArticle', 'AnalysisNewsArticle', 'LiveBlogPosting').count().any(it > 0 and it < 3)
    or microdata('NewsArticle').count() == 1
  dated_at_news_address: >-
    [$folders, $subdomain].says('hint_news_address') and $dated_by_title and $card_share < 0.4 and not $member_links.skip(3)
  is_news: >-
    not $is_home and not $slug.says('hint_index_address') and ($prose_bytes > 100 or $is_short)
    and ($declared_news or $dated_at_news_address)

tests:
  - name: dated-story
    html: <title>Ferry returns | Courier</title><h1>Ferry returns</h1><p>By Ines Corvo, 14 May 2025</p><p>It sails at dusk.</p>
    url: https://news.example.com/2025/05/night-ferry-returns.html
    expect: {$slug: night-ferry-returns, $slug_words: 3, $subdomain: news, $dated_address: true, $byline: true, $is_news: true, $is_home: false}
  - name: home-in-a-language
    html: <h1>Welcome</h1>
    url: https://www.example.com/en-gb/
    expect: {$is_home: true, $searched: false}
  - name: search
    html: <h1>Results for twine</h1>
    url: https://shop.example.com/find?q=twine
    expect: {$search_terms: twine, $searched: true}
