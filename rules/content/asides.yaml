# yaml-language-server: $schema=../../schemas/pack.json
# What stands in and around a page's text without being part of it, known by its markup or its words.
format: 2

imports:
  page-parts: [parts]
exports:
  [boxes, short_blocks, comments, captions, teasers, opinions, small_print, promotions, credits, site_talk, onward_lines,
   side_labels, pictures, biographies, credit_lines]

words:
  hint_promotion: [newsletter, signup, subscribe, subscription, promo, promotion, cta, ad, ads, advert*, sponsor*, social, share, sharing, sharedaddy, shariff, offer, announcement, paywall, werbung]
  hint_credit: [author, autor, bio, byline, date, dateline, meta, postmeta*, signature, caption, tags, breadcrumb*, credit]
  hint_biography: [bio, biography, author box, authorbox, author info, author description, about author, saboxplugin, autorenbox]
  hint_caption: [caption, captions, credit, credits, bildunterschrift, imagedescription, image description, photo description, legende]
  hint_other_texts: [teaser*, excerpt, more, next, prev, previous, popular, latest, trending, recent, ticker, pager, outbrain, taboola]
  hint_small_print: [disclaimer*, disclosure*, legal, footnote*, copyright, references, terms]
  hint_opinions: [review, reviews, testimonial*, rating, ratings, feedback]
  hint_replies: [comment, comments, commentlist, disqus, respond, kommentar*, commentaire*, comentario*, komentarz*]

let:
  # A class such as "has-comments" or "category-reviews" on the article itself says nothing.
  side_parts: $parts.where(it.measure('chars') > 0).where(not it.holding($heading))
  # Elements that are too small to hold more than a card, a caption or a notice.
  boxes: css('div, p, li, a, section, article, aside, figure, form, td').where(it.measure('chars') > 0 and it.measure('chars') < 700)
  short_blocks: blocks().where(it.measure('chars') < 400)
  pictures: css('img').readable()

  # Under a short story they may be most of the page, so their size is no test.
  comments: css('div, section, ol, ul, aside').when($heading).hinted('hint_replies').where(not it.holding($heading))
  captions: "[css('figcaption, [itemprop=caption]'), $boxes.hinted('hint_caption')]"
  biographies: $side_parts.hinted('hint_biography').where(it.measure('chars') < 1500)
  teasers: $side_parts.hinted('hint_other_texts')
  opinions: $side_parts.hinted('hint_opinions')
  small_print: $side_parts.hinted('hint_small_print')
  promotions: $side_parts.hinted('hint_promotion')
  credits: $side_parts.hinted('hint_credit')

  site_talk: $short_blocks.says('site_talk')
  onward_lines: $short_blocks.where(it.measure('chars') < 250).says('onward')
  credit_lines: $short_blocks.where(it.says('credit_line') or it.matches('©'))
  side_labels: $short_blocks.where(it.measure('chars') < 60).says('side_heading')

tests:
  - name: by-markup
    html: >-
      <article class="post has-comments"><h1>Owls</h1><p>The ridge is quiet by ten.</p><div class=image-credit>Ada Brook</div>
      <div class=postmetadata>Birds</div></article><div class=teaser-list>Bats</div><ol class=commentlist><li>Lovely.</li></ol>
    expect:
      $comments: Lovely.
      $captions: Ada Brook
      $credits: [Ada Brook, Birds]
      $teasers: Bats
  - name: by-words-de
    html: >-
      <html lang=de><h1>Eulen</h1><p>Wer nachts lesen will, braucht Licht. Die Eule nicht.</p><p>Lesen Sie auch: Fledermäuse im Turm</p>
      <p>Schlagwörter</p><p>Folgen Sie uns auf allen Kanälen.</p>
    expect:
      $onward_lines: 'Lesen Sie auch: Fledermäuse im Turm'
      $side_labels.last(): Schlagwörter
      $site_talk: Folgen Sie uns auf allen Kanälen.
