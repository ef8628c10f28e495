# yaml-language-server: $schema=../../schemas/pack.json
# Who wrote an article, and when.
format: 2

imports:
  page-parts: [parts, related]

words:
  hint_author: [author, byline, writer]
  hint_published: [date, published, pubdate, posted, dateline, timestamp]
  hint_modified: [updated, modified]

groups:
  article:
    types: [article, news]
    heading: Article
    lines:
      author: 'Author: {author}'
      published: 'Published: {date_published}< (updated {date_modified})>'
      publisher: 'Publisher: {publisher}'
    images: images

let:
  linked_article: >-
    jsonld('NewsArticle', 'Article', 'BlogPosting', 'ReportageNewsArticle', 'OpinionNewsArticle', 'TechArticle',
    'ScholarlyArticle', 'LiveBlogPosting', 'Report', 'Recipe')
  article: >-
    ($linked_article ?? microdata('NewsArticle', 'Article', 'BlogPosting') ?? rdfa('NewsArticle', 'Article', 'BlogPosting')).first()
  # Short lines near the heading. Further away, names and dates belong to comments and other stories.
  credits: >-
    [blocks(), css('time, [rel=author]'), $parts.hinted('hint_author', 'hint_published')].visible()
    .where(it.measure('chars') < 120 and it.gap($heading) < 400).outside($chrome).outside($related)
    .except($heading).sort_by(it.gap($heading))

fields:
  article.headline:
    from:
      data: $article.get('headline', 'name')
      heading: $heading
      open-graph: meta('og:title')
    confirm: $heading.text()
  article.author:
    from:
      data: ($article.get('author.name') ?? $article.get('author')).text().where(not it.matches('^http')).unique().take(3).join(', ')
      meta: meta('author', 'article:author', 'parsely-author', 'dc.creator').where(not it.matches('^http'))
      link: $credits.is('[rel=author]') ?? $credits.says('byline').css('a')
      shown: $credits.hinted('hint_author').innermost().where(it.length() < 60)
  article.date_published:
    from:
      data: $article.get('datePublished', 'dateCreated').date()
      meta: meta('article:published_time', 'datePublished', 'date', 'pubdate', 'dc.date', 'dcterms.created').date()
      time: $credits.is('time').except($credits.hinted('hint_modified')).attr('datetime').date()
      shown: $credits.date()
  article.date_modified:
    from:
      data: >-
        [$article.get('dateModified'), meta('article:modified_time', 'og:updated_time')].date().first()
        .where(it != (field('article.date_published') ?? ''))
  article.publisher:
    from:
      data: $article.get('publisher.name')
      open-graph: meta('og:site_name')
  article.images:
    many: true
    from:
      declared: ($article.get('image.url') ?? $article.get('image') ?? meta('og:image')).link().first()

tests:
  - page: tests/pages/article/embedded.html
    url: https://news.example.com/2025/05/14/harbour-wall-repairs
    expect:
      type: news
      headline: Harbour wall repairs begin
      author: Ines Corvo, Tam Okafor
      date_published: '2025-05-14'
      date_modified: '2025-05-16'
      publisher: Example Courier
  - page: tests/pages/article/shown.html
    url: https://blog.example.com/posts/drying-apples
    expect:
      type: article
      headline: Drying apples over a stove
      author: Wren Hale
      date_published: '2024-10-03'
      date_modified: null
