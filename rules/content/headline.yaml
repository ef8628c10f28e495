# yaml-language-server: $schema=../../schemas/pack.json
# Which heading is the page's own, and whether the page tells a story under it. The first `h1` is often the site's name.
format: 2

imports:
  page-parts: [parts, navigation, footer, related]
  clues: [is_home]
exports: [headline, article, page_titles, site_names, is_story, is_document, off_story, story_end, story_box, responses]

words:
  hint_headline: [headline, entry title, post title, posttitle, article title, page title, news title, story title, topic title, titel]
  hint_site_name: [logo, site title, site name, sitename, blog title, blogtitle, brand, branding, masthead]
  hint_responses: [comment, comments, commentlist, disqus, respond, replies, reviews, kommentar*, testimonial*]
  hint_byline: [author, authors, byline, writer, autor*, auteur*, submitted]
  hint_teaser: [teaser, teasers, trending, popular, latest, recent, breadcrumb*, ticker, pager]

let:
  linked_articles: >-
    jsonld('NewsArticle', 'Article', 'BlogPosting', 'ReportageNewsArticle', 'OpinionNewsArticle', 'AnalysisNewsArticle', 'TechArticle',
    'ScholarlyArticle', 'LiveBlogPosting', 'Report', 'Recipe', 'DiscussionForumPosting')
  articles: "[$linked_articles, microdata('NewsArticle', 'Article', 'BlogPosting'), rdfa('NewsArticle', 'Article', 'BlogPosting')]"
  article_names: $articles.get('headline', 'name').text().unique()

  site_names:
    - meta('og:site_name', 'application-name')
    - jsonld('WebSite').get('name').text()
    - $articles.get('publisher.name').text().take(1)
    - url('host').replace('^www[.]', '').each([it, it.replace('[.][a-z]+$', ''), it.capture('([^.]+)[.](?:com?[.])?[a-z]+$')])
  whole_titles: "[meta('og:title', 'twitter:title', 'dc.title'), title()]"
  title_parts: $whole_titles.replace(' (?:[-–—·•»«/]|::|//) ', '|').capture('[^|]+').where((it.like($site_names) ?? 0) < 0.8)
  page_titles: "[$article_names.where($article_names.count() < 3), $title_parts, $whole_titles.where((it.like($site_names) ?? 0) < 0.8)].unique()"

  own_address: url('path').replace('/$', '')
  candidates: >-
    [css('h1, h2, h3, h4, [itemprop~=headline]'), $parts.hinted('hint_headline').where(not it.holding('h1, h2, h3, h4'))]
    .unique().readable().where(it.measure('chars') > 1 and it.measure('chars') < 300)
  links: "[$candidates.closest('a[href]'), $candidates.css('a[href]')]"
  links_away: >-
    $links.where(not it.attr('href').matches('^#') and it.link().replace('^[a-z]+://[^/]+|/?(?:[?#].*)?$', '') != $own_address)
  links_home: $links.where(it.link().matches('^(?:[a-z]+://[^/]+)?/?(?:index[.][a-z]+)?$'))
  subheadings: css('h2, h3, h4, h5').where(it.measure('chars') < 80)
  responses: >-
    [$parts.hinted('hint_responses'), $subheadings.says('responses').where(it.measure('chars') < 40 or it.matches('^[0-9]')).section()]
    .where(not it.holding($heading))
  first_prose: $prose.first()
  headline: $headlines.first()

  # Teasers and the entries of a list declare articles too. The page's own bears its name, or is the only one of a story.
  named_articles: $articles.where(it.get('headline', 'name').like([$headline, $title_parts, title()]) > 0.8)
  article: $named_articles ?? $articles.when(['article', 'news'] == $type and $article_names.count() < 3)
  # A short post beside a long archive looks like a list.
  is_post: >-
    $type == 'listing' and $headline.like($page_titles) > 0.8 and $prose.outside($cards).measure('chars').sum() > 100
    and (meta('article:published_time') and $listed_cards.count() < 10 or $headline.css('a[href]').except($links_away)
    or $prose.outside($cards).measure('chars').sum() > 500)
  is_story: not $is_home and (['article', 'news', 'forum', 'video'] == $type or $named_articles or $is_post)
  # A page to read, which may say who wrote it and when. What a product or a list says of that is about something else.
  is_document: >-
    $is_story or not $is_home and (['documentation', 'help_faq', 'landing', 'unknown'] == $type
    or $type == 'form' and $prose.measure('chars').sum() > 800)
  own_prose: $prose.outside($responses)
  story_end: $own_prose.within($own_prose.densest()).last()
  side_parts: "[$navigation, $footer, $sidebar, $parts.hinted('hint_teaser'), css('form')].where(not it.holding($headline))"
  # A story has small side parts of its own, for its credits.
  story_box: $headline.ancestors().holding($story_end).first().where(not it.holding($footer.last()))
  own_side_parts: >-
    $side_parts.where(it.measure('chars') < 500 and not it.holding('h2, h3, h4'))
    .where(it.gap($headline) < (if it.after($headline) then 200 else 30) or it.within($story_box) and it.gap($story_end) < 400)
  # A heading after the last of the text starts something else, unless it is about the author.
  sequels: >-
    $subheadings.after($story_end).take(5).where(not it.says('byline', 'credit') and not it.within($parts.hinted('hint_byline')))
    .section()
  off_story: >-
    [$side_parts.except($own_side_parts), $sequels, $related, $responses, css('figcaption, blockquote'),
    css('article').where(it.measure('page_share') < 0.15).when($headline)].where(not it.holding($headline))

picks:
  headlines:
    among: $candidates
    threshold: 1.5
    signals:
      main: +3 if it.is('h1')
      second: +1.2 if it.is('h2')
      marked: +1.5 if it.is('[itemprop~=headline]') or it.hinted('hint_headline')
      titled: +4.5 times it.like($page_titles).ramp(0.55, 0.95)
      in-a-title: +1 if it.measure('chars') > 12 and $page_titles.mentions(it)
      over-the-text: +1.5 times it.gap($first_prose).ramp(600, 100)
      far-down: -3 times it.portion('earlier', $prose).ramp(0.05, 0.4)
      short: -1.2 times it.measure('chars').ramp(22, 8)
      site-name: -5 times it.like($site_names).ramp(0.75, 0.9)
      logo: -3 if it.hinted('hint_site_name') or it.parent().hinted('hint_site_name')
      leads-home: -5 if it.holding($links_home) or it.within($links_home)
      leads-away: -2 if it.holding($links_away) or it.within($links_away)
      frame: -1.5 if it.within($chrome)
      aside: -2 if it.within([$navigation, $footer, $sidebar, $related, $responses])
      foreign: -3 times it.foreign()
      unseen: -1 if not it.visible()

tests:
  - name: site-name-first
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <title>Footbridge to reopen | Eastby Courier</title><div><h1><a href=/>Eastby Courier</a></h1></div>
      <div class=post><h2><a href=/blog/footbridge-reopens>Footbridge to reopen</a></h2>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></div>
    expect: {headline: Footbridge to reopen}
  - name: kicker-in-the-heading
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <html lang=de><title>Steg wird wieder geöffnet - Kurier</title><h1>Navigation</h1>
      <article><h1><span>Nach der Flut im Sommer</span> <span>Steg wird wieder geöffnet</span></h1>
      <p>Der Steg über den Mühlgraben wird am Freitag wieder geöffnet, acht Monate nachdem die Flut ihn mit sich gerissen hat.</p>
      <p>Die Stadt hat ihn aus Lärche neu gebaut und um einen halben Meter angehoben, damit auch Äste darunter passen.</p></article>
    expect: {headline: Steg wird wieder geöffnet}
  - name: title-for-search-engines
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <title>Eastby bridge news and flood repairs 2024</title><article><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
      <aside><h2><a href=/blog/flood>Eastby bridge news and flood repairs</a></h2></aside>
    expect: {headline: Footbridge to reopen}
