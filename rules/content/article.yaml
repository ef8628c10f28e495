# yaml-language-server: $schema=../../schemas/pack.json
# What a page is headed, who wrote it, and when.
format: 2

imports:
  forum: [opening_post]
  headline: [headline, article, page_titles, is_story, is_document]
  byline: [declared_authors, shown_authors, tagged_authors]
  dateline: [shown_published, shown_modified, opening_date, stray_published, stray_modified]

groups:
  article:
    when: $is_document or ['listing', 'landing', 'article', 'news', 'product_detail', 'form'] == $type
    heading: Article
    lines:
      author: 'Author: {author}'
      published: 'Published: {date_published}< (updated {date_modified})>'
      publisher: 'Publisher: {publisher}'
    images: images

let:
  is_article: "['article', 'news'] == $type"
  declared: "[$article, jsonld('WebPage', 'AboutPage', 'FAQPage', 'MedicalWebPage')].when($is_document)"
  # A heading may also hold a kicker, a date or a label, each in an element of its own.
  core: $headline.pieces().where(it.like($page_titles) > 0.95 and it.length() * 3 > $headline.length())
  address_date: url('path').when($is_story).capture('(?:^|[^0-9])((?:19|20)[0-9]{2}[/-][01]?[0-9][/-][0-3]?[0-9])(?:[^0-9]|$)').date()
  declared_stamp: $declared.get('datePublished', 'dateCreated').text().where(it.date().matches('^(?:199|20)')).first()
  tagged_stamp: >-
    meta('article:published_time', 'og:article:published_time', 'og:published_time', 'article:published', 'datePublished',
    'parsely-pub-date', 'sailthru.date', 'cXenseParse:publishtime', 'citation_publication_date', 'citation_date')
    .when($is_document).where(it.date()).first()
  stamp: $declared_stamp ?? $tagged_stamp
  loose_stamps: >-
    meta('date', 'pubdate', 'pub_date', 'publish-date', 'publish_date', 'publishdate', 'published', 'published_date', 'publication_date',
    'og:publish_date', 'dc.date', 'dc.date.issued', 'dc.date.created', 'dcterms.created', 'dcterms.issued', 'dcterms.date', 'dcterms:created')
  tagged_changes: >-
    meta('article:modified_time', 'og:article:modified_time', 'article:modified', 'og:updated_time', 'dateModified', 'dcterms.modified',
    'dc.date.modified')
  other_days: jsonld('*').where(not it.get('@type').matches('Comment|Review|Image|Answer|Book|Movie')).get('datePublished', 'uploadDate').date().unique()

fields:
  article.headline:
    from:
      data: $article.get('headline', 'name').where(not $headline or it.like($headline) > 0.95)
      heading: $core.first().when($headline.like($page_titles) < 0.95) ?? $headline.text()
      open-graph: $page_titles.when($is_story)
  article.author:
    from:
      # Data often has only the first of several authors, or an account's name or initials.
      fuller: >-
        (if $is_document and $declared_authors then $shown_authors)
        .where(it.mentions($declared_authors) and it.length() > $declared_authors.length() + 4
        or not $declared_authors.matches('\p{Lu}|\p{Lo}') or it.matches(' ') and $declared_authors.matches('^\p{Lu}+$'))
      data: if $is_document then $declared_authors
      shown: if $is_document then $shown_authors
      first-post: $opening_post.entry('author')
      meta: if $is_story then $tagged_authors
  article.date_published:
    from:
      # In UTC it may be another day than the page says.
      local: >-
        (if $stamp.matches('Z$|[+]00:?00$') then $shown_published)
        .where((it.replace('-', '').number() - $stamp.date().replace('-', '').number()).abs() == 1)
      data: $declared_stamp.date()
      meta: $tagged_stamp.date()
      first-post: $opening_post.entry('date')
      # Beside a thread stand the days on which its forum and its members began.
      shown: if $is_document and not ($type == 'forum' and field('forum.posts').entry('date')) then $shown_published
      address: $address_date
      opening: if $is_story then $opening_date
      # These often hold the day on which the page was built.
      other-meta: if $is_story and not $shown_modified then $loose_stamps.date()
      other-data: if $is_story and $other_days.count() == 1 then $other_days
      stray: if $is_document and not ['listing', 'forum'] == $type then $stray_published
  article.date_modified:
    from:
      data: >-
        [$declared.get('dateModified'), $tagged_changes.when($is_document)].date().first()
        .where(it != (field('article.date_published') ?? '') and it != ($stamp.date() ?? ''))
      shown: >-
        (if $is_document then $shown_modified ?? $stray_modified)
        .where(it.replace('-', '').number() > (field('article.date_published').replace('-', '').number() ?? 0))
  article.publisher:
    from:
      data: $article.get('publisher.name').when($is_article)
      open-graph: meta('og:site_name').when($is_article)
  article.images:
    many: true
    from:
      declared: ($article.get('image.url') ?? $article.get('image') ?? meta('og:image')).link().first().when($is_article)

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
  - name: date-in-the-address
    url: https://courier.example/2024/03/14/footbridge
    html: >-
      <article><h1>Footbridge to reopen</h1>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: '2024-03-14'}
  - name: credits-of-a-manual
    url: https://docs.pump.example/docs/configuring
    html: >-
      <main><h1>Configuring the pump</h1><p>Written by Orla Venn | Last updated: 20 March 2024</p><p>Set the rate in the file.</p>
      <pre><code>rate = 4</code></pre><h2>Parameters</h2><pre><code>pump --rate 4</code></pre></main>
    expect: {type: documentation, headline: Configuring the pump, author: Orla Venn, date_modified: '2024-03-20'}
  - name: review-of-a-product
    url: https://kiln.example/p/teapot
    html: >-
      <meta name=author content='Web Works'><meta property=og:type content=product><h1>Stoneware teapot</h1><p>By Hollow Lane</p>
      <p>£42.00</p><button>Add to basket</button><div><p class=author>Orla Venn</p><time>14 March 2024</time><p>Pours well.</p></div>
    expect: {type: product_detail, headline: Stoneware teapot, author: null, date_published: null}
  - name: teasers-of-a-list
    url: https://courier.example/blog/
    html: >-
      <title>Blog</title><h1>Blog</h1>
      <article><h2><a href=/blog/owls>Counting owls by ear</a></h2><p>By Orla Venn, <time>2 May 2025</time></p><p>A night on the ridge.</p></article>
      <article><h2><a href=/blog/moss>What the moss says</a></h2><p>By Orla Venn, <time>9 April 2025</time></p><p>Clean air, mostly.</p></article>
      <article><h2><a href=/blog/thaw>An early thaw</a></h2><p>By Orla Venn, <time>1 March 2025</time></p><p>The frogs were fooled.</p></article>
      <article><h2><a href=/blog/weir>Tracks at the weir</a></h2><p>By Orla Venn, <time>7 January 2025</time></p><p>An otter at last.</p></article>
    expect: {type: listing, headline: Blog, author: null, date_published: null}
  - name: story-on-a-home-page
    url: https://courier.example/
    html: >-
      <h1>Eastby Courier</h1><article><h2><a href=/blog/bridge>Footbridge to reopen</a></h2><p>By Orla Venn, 14 March 2024</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {author: null, date_published: null}
  - name: evening-in-utc
    url: https://courier.example/blog/footbridge-reopens
    html: >-
      <meta property=article:published_time content=2024-03-15T02:10:00Z><article><h1>Footbridge to reopen</h1><p>March 14, 2024 at 9:10 pm</p>
      <p>The footbridge over the mill race will reopen on Friday, eight months after a flood carried away its middle span.</p>
      <p>Engineers rebuilt the deck in larch and raised it by half a metre, so that branches can pass beneath it in high water.</p></article>
    expect: {date_published: '2024-03-14', date_modified: null}
