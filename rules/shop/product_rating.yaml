# yaml-language-server: $schema=../../schemas/pack.json
# A product's rating, scaled to 5, and the number of its reviews.
format: 2

imports:
  page-parts: [parts]
  product_subject: [declared_products]
  product_stock: [buy_box]

words:
  hint_rating: [rating, ratings, stars, star, score]

let:
  declared_rating: >-
    ($whole_product.get('aggregateRating')
     ?? [jsonld('AggregateRating'), css('[itemtype$=AggregateRating]').outside($off_product).item()]
     .when(not $declared_products and not $listed_data))
    .where(it.get('ratingValue').number() > 0).first()
  declared_score: $declared_rating.get('ratingValue').number()
  rating_parts: $parts.hinted('hint_rating').visible().outside($off_product).where(it.gap($product_title) < 400)
  # The stars and the count beside the title, as text or as a label.
  rating_texts: >-
    [$buy_box.text(),
     css('[aria-label], [title]').outside($off_product).visible().where(it.gap($product_title) < 400)
     .attr('aria-label', 'title')]
    .where(it.length() < 70)
  score_texts: >-
    [$rating_texts.says('rating'), $rating_texts.matches('[0-9] ?/ ?5(?:[^0-9]|$)|[0-9][.,][0-9] ?(?:/|\pL[\pL ]{0,9}) ?10(?:$|[)]| [(])'), $rating_texts.says('review', 'full_marks'),
     $rating_parts.each([it, it.parent()]).where(it.measure('chars') < 70).text()]
  # A score with the best one after it and the word after that, which tells "4.8 of 10" from "4.8 of 10 reviews".
  scores_of_best: >-
    $score_texts.capture('(?:^|[^0-9.,/])([0-9]{1,3}(?:[.,][0-9]{1,2})?(?: ?[分점点%])? ?(?:/|\pL[\pL ]{0,14}) ?(?:[4-7]|10|20|100)(?:[.,]0)?(?: ?\pL+|$|[^0-9.,/]|[.,] |[.]$))')
    .where(it.matches('[0-9分점点]/') or not it.says('review'))
  shown_scores:
    - each: $scores_of_best.where(it.matches('/') or it.replace('^[0-9., %]*| ?[0-9].*', '').says('out_of'))
      fields:
        score: it.number()
        best: it.capture('[0-9][0-9.,]*').last().number()
    - each: $score_texts.says('full_marks').matches('(?:^|[^0-9.,])(?:10|100)(?:[^0-9.,]|$)')
      fields:
        score: it.capture('[0-9][0-9.,]*').take(2).number().min()
        best: it.capture('[0-9][0-9.,]*').take(2).number().max()
    - each: $rating_texts.says('rating').where(not it.says('discount') and it.length() < 24).capture('^[^0-9]*([0-9]{1,3}) ?%$')
      fields: {score: it.number(), best: '100'}
  shown_score: >-
    $shown_scores.where(it.entry('score').number() > 0 and it.entry('score').number() <= it.entry('best').number()).first()
  # Data often leaves out the best score, where the page prints it.
  declared_best: >-
    $declared_rating.get('bestRating').number().where(it > 0)
    ?? $shown_score.where((it.entry('score').number() - $declared_score).abs() < 0.1).entry('best').number() ?? 5
  review_lines: >-
    $rating_texts.says('review')
    .replace('[0-9]{1,2}(?:[.,][0-9]{1,2})?(?:/| / | \pL[\pL ]{0,8} )(?:10|20|100) ?[(,·|–-]|[0-9.,]+/(?:10|20|100) ', ' ')
    .replace('[0-5][.,][0-9]{1,2}(?: ?/ ?5| [^0-9]{1,9} 5)?(?:[^0-9Kk]|$)|[0-5] [^0-9]{1,9} 5 ', ' ')

fields:
  product.rating:
    from:
      data: ($declared_score * 5 / $declared_best).round(2).where(it <= 5)
      with-its-scale: ($shown_score.entry('score').number() * 5 / $shown_score.entry('best').number()).round(2)
      shown: >-
        $rating_texts.says('rating', 'review').capture('(?:^|[^0-9.,])([1-5][.,][0-9]{1,2})(?:[^0-9]|$)').number()
        .where(it <= 5)
      named-so: $rating_parts.text().matches('^[1-5][.,][0-9]{1,2}$').number().where(it <= 5)
  product.review_count:
    from:
      data: $declared_rating.get('reviewCount', 'ratingCount').number().where(it > 0)
      shown: $review_lines.where(it.says('review') and it.length() < 30).number().where(it > 0 and it == it.round(0))

tests:
  - name: out-of-ten
    html: >-
      <h1>Oak stool</h1> <p>Rated 4.8/10 (17 reviews)</p><p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: 2.4, review_count: 17}
  - name: out-of-ten-in-words
    html: >-
      <html lang=de><h1>Oak stool</h1> <p>Bewertung: 8,6 von 10 (31 Bewertungen)</p><p>€60.00</p> <button>In den
      Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {rating: 4.3, review_count: 31}
  - name: best-score-first
    html: >-
      <html lang=ja><h1>Oak stool</h1> <p>10点満点中4.2点</p><p>€60.00</p> <button>カートに入れる</button>
    url: https://shop.example.com/products/41
    expect: {rating: 2.1}
  - name: scale-in-its-own-element
    html: >-
      <h1>Oak stool</h1> <p><b class=score>4.0</b> <small>/ 20</small></p><p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: 1}
  - name: a-percentage
    html: >-
      <h1>Oak stool</h1> <p>Rating: 92%</p><p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: 4.6}
  - name: ten-reviews-are-no-scale
    html: >-
      <html lang=de><h1>Oak stool</h1> <p>4,8 von 10 Bewertungen</p><p>€60.00</p> <button>In den Warenkorb</button>
    url: https://shop.example.com/products/41
    expect: {rating: 4.8}
  - name: out-of-five
    html: >-
      <h1>Oak stool</h1> <p>4 out of 5 stars</p><p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: 4}
  - name: data-without-its-scale
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "aggregateRating": {"ratingValue":
      4.8}}</script> <h1>Oak stool</h1> <p>Rating 4.8/10</p><p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: 2.4}
  - name: a-high-score-without-a-scale
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "aggregateRating": {"ratingValue":
      9.2}}</script> <h1>Oak stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {rating: null}
