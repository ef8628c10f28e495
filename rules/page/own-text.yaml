# yaml-language-server: $schema=../../schemas/pack.json
# What a page says and asks of its own, without what its whole site has. A wall is words on a page with little else.
format: 2

imports:
  page-parts: [footer, dialogs, text_length]
exports: [own_blocks, own_length, prose_length, notices, title_parts, headlines, own_fields, has_subject]

let:
  own_blocks: blocks().visible().outside($chrome).outside($dialogs)
  own_length: $own_blocks.measure('chars').sum()
  # Running text, as opposed to links, labels and notices.
  prose_length: $own_blocks.where(it.measure('chars') > 110 and it.measure('link_share') < 0.5).measure('chars').sum()
  # On a page of a few lines, the message may stand in a header or a dialog.
  notices: >-
    (blocks().when($text_length < 800).visible().outside($footer) ?? $own_blocks.when($prose_length < 3000))
    .where(it.measure('chars') < 600 and it.measure('link_share') < 0.6)
  title_parts: "[title(), title().replace(' - ', '|').capture('[^|:–—·•»]+')]"
  headlines: "[$heading, css('h1, h2, h3').visible().outside($chrome).outside($dialogs).take(2)]"
  typed_fields: >-
    css('textarea, input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio])')
    .visible()
  own_fields: $typed_fields.outside($chrome).outside($dialogs).except(inputs('query'))
  # A story or a product has a subject of its own, whatever its title says.
  has_subject: >-
    ($prose_length > 350 and (css('time, .byline, [rel=author]').visible().outside($chrome)
    or jsonld('Article', 'NewsArticle', 'BlogPosting', 'TechArticle', 'DiscussionForumPosting', 'QAPage')))
    or jsonld('Product', 'ProductGroup').get('offers', 'hasVariant').count() == 1

tests:
  - name: without-the-site
    html: >-
      <title>Closed today - Eastby Pool</title><header><form role=search><input name=q aria-label=Search></form>Eastby Pool</header>
      <h1>Closed today</h1><p>The boiler is being mended.</p><input name=email aria-label=Email><footer>Town council</footer>
    expect:
      $own_blocks: [Closed today, The boiler is being mended.]
      $title_parts.last(): Eastby Pool
      $own_fields.attr('name'): email
      $has_subject: false
