# yaml-language-server: $schema=../../schemas/pack.json
# What is what in a listed card: its name, its link, its price and its other details.
format: 2

imports:
  shown_amounts:
    [bare_amounts, shown_amounts, side_phrases, unit_phrases, shipping_phrases, side_amounts, plain_amounts,
     undercut_amounts, old_amounts]
  amount_kinds: [net_amounts, joint_amounts, others_amounts]
  cards: [item_links]
  listed_cards: [named_tiles]
exports:
  [price_tags, side_tags, labelled_old, best_names, glued_names, best_prices, best_links, cards_named_by_picture,
   card_details]

words:
  hint_item_name: [title, name, headline, heading, productname, description]
  hint_item_extra:
    [brand, vendor, badge, label, tag, tags, category, subtitle, rating, review, reviews, color, colour, swatch, promo,
     seller, shop, store, author, date, meta]

let:
  # A headline may mention an amount and still be a name.
  price_tags: >-
    $shown_amounts.within($listed_cards)
    .where(it.measure('chars') < 50 or it.is($joint_amounts) and it.measure('chars') < 90)
    .where(not (it.is('h2, h3, h4, h5, a') and it.measure('chars') > 24))
  # What most cards say is no card's name.
  boilerplate: >-
    $listed_cards.take(2).blocks().text().unique().when($listed_cards.count() > 3)
    .where($listed_cards.take(12).mentions(it).count() > $listed_cards.take(12).count() * 0.7)
  card_texts:
    - $listed_cards.blocks()
    - $listed_cards.css('a[href], [itemprop=name]').where(it.blocks().count() < 2)
    - $listed_cards.blocks().holding($price_tags).css('*').where(it.parent().holding($price_tags))
    - $listed_cards.is('a').where(not it.blocks())
  marked_names: $listed_cards.each(it.css('[itemprop=name]').outside('[itemprop=brand], [itemprop=author]').first())
  best_names: ($tile_names.within($named_tiles) ?? $card_names).unique_by(it.closest($listed_cards))
  name_links: $best_names.each(it.closest($item_links) ?? it.controls().is($item_links))
  best_links: >-
    $listed_cards.each(
      (it.css('*').is($name_links) ?? it.controls().is($item_links) ?? it.closest($item_links)).first())
  # Where a card shows no name, its text is a badge or a blurb, and only its picture names it.
  unmarked_names: >-
    $best_names.outside('h1, h2, h3, h4, h5, h6, [itemprop=name]').except($tile_names)
    .where(not [it, it.parent()].hinted('hint_item_name'))
  cards_named_by_picture:
    - >-
      $unmarked_names.where(it.closest($listed_cards).controls().is($item_links).first().link().overlap(it) < 0.3)
      .closest($listed_cards).where(it.css('img').attr('alt').first()
      .where(it.length() > 5 and outer.controls().is($item_links).first().link().overlap(it) > 0.5))
    - >-
      $unmarked_names.outside($item_links).where(it.measure('chars') > 120 or it.matches('^[^:]{3,20}: '))
      .closest($listed_cards)
      .where(it.css('img').attr('alt').first().where(it.length() > 2 and it.length() < 60 and not outer.mentions(it)))
  # A style sheet parts a brand from the name beside it, and the picture's text bears the space out.
  glued_names: >-
    $best_names.where(it.css('*').innermost().count() > 1 and it.css('*').innermost().join('') == it.text())
    .where(it.closest($listed_cards).css('img').attr('alt').mentions(it.css('*').innermost().join(' ')))

  # The words before a price may be the item's name, as in "Gift card $50".
  side_tags: >-
    $price_tags.is($side_amounts)
    .where(not it.phrases(amounts()).mentions(it.closest($listed_cards).css('*').is($best_names)))
  labelled_old: $price_tags.where(it.phrases(amounts()).says('old_price'))
  # A price by the metre may be all that a card has, and so may a monthly one in a list of plans. Shipping never is.
  has_plain_prices: $price_tags.is($plain_amounts).count() * 2 > $listed_cards.count()
  mere_charges: >-
    $side_tags.where(it.phrases(amounts())
    .all(it == $shipping_phrases or $has_plain_prices and it == $side_phrases and not it == $unit_phrases))
  best_prices: >-
    [$tile_prices.within($named_tiles).where(it.money() > 0), $card_prices].unique_by(it.closest($listed_cards))

  told_parts: '[$best_names, $best_prices, $old_amounts]'
  other_blocks: >-
    $listed_cards.blocks().visible().outside($told_parts)
    .where(it.measure('chars') > 2 and not it.holding($told_parts) and it.density('own', controls().except('a')) < 0.5)
  # Less the copies of the name and the price that a card holds for its quick view.
  card_details: >-
    $other_blocks.where(not it.says('add_to_cart', 'sponsored') and not it == $boilerplate)
    .where(not it.like(it.closest($listed_cards).css('*').is($best_names)) > 0.9)
    .where(not (it.holding($price_tags) and it.measure('chars') < 12))

set:
  card_names:
    among: >-
      $card_texts.unique().visible()
      .where(it.measure('chars') > 1 and not it.holding($price_tags) and not it.within($price_tags))
    threshold: -2
    signals:
      marked: +4 if it.is($marked_names)
      heading: +3 if it.within('h1, h2, h3, h4, h5, h6')
      named-so: +2 if [it, it.parent(), it.children()].hinted('hint_item_name')
      like-the-picture: >-
        +3 times it.like(it.closest($listed_cards).css('img[alt], a[title], a[aria-label]').take(4)
        .attr('alt', 'title', 'aria-label')).ramp(0.5, 0.95)
      like-the-address: >-
        +2 times (it.closest($item_links) ?? it.closest($listed_cards).controls().is($item_links)).first().link()
        .replace('^[a-z]+://[^/]+', '').overlap(it).ramp(0.3, 0.8) * it.measure('chars').ramp(6, 16)
      linked: +1.5 if it.within($item_links) or it.measure('link_share') > 0.6
      long-enough: +2 times it.measure('chars').ramp(4, 40)
      prose: -4 times it.measure('chars').ramp(150, 350)
      an-extra: -2.5 if [it, it.parent()].hinted('hint_item_extra') and it.measure('chars') < 40
      on-every-card: -5 if it == $boilerplate
      a-control: -4 if it.within('button, label') or it.says('add_to_cart', 'out_of_stock', 'sponsored')
      many-links: -4 if it.measure('link_share') > 0.8 and it.css('a[href]').count() > 3
      a-figure: -3 if it.measure('chars') < 24 and it.matches('^[^:：]+[:：] ?[0-9]')
      a-badge: -1.5 if it.measure('chars') < 30 and it.copies() > 2 and it.outside('h1, h2, h3, h4, h5, h6')
      a-remark: -2 if it.measure('chars') < 50 and it.says('shipping', 'review', 'rating', 'discount')
  card_prices:
    among: $price_tags.except($mere_charges).where(it.measure('struck') == 0 and it.money() > 0)
    threshold: -5
    signals:
      named-price: +1 if [it, it.ancestors().take(2)].hinted('hint_price')
      named-current: +1 if [it, it.parent()].hinted('hint_new_price')
      side-cost: -3.5 if it.is($side_amounts)
      before-tax: -3.5 if it.is($net_amounts)
      another-sellers: -3.5 if it.is($others_amounts)
      called-old: -2.5 if it.is($labelled_old) and not it.is($joint_amounts)
      old-price: -8 if it.is($old_amounts)
      undercut: -1 if it.is($undercut_amounts)
      in-a-sentence: -2 times it.phrases(amounts()).first().length().ramp(20, 60)
      no-currency: -1 if it.is($bare_amounts)

tests:
  - name: side-costs-on-cards
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/0><img src=/0.jpg alt=""><h2>Oak stool</h2></a> <p><b>$140.00</b></p><p
      class=price>$8.95 shipping</p></li> <li><a href=/p/1><img src=/1.jpg alt=""><h2>Ash bench</h2></a> <p
      class=price>$17.50/mo</p><p><b>$210.00</b></p></li> <li><a href=/p/2><img src=/2.jpg alt=""><h2>Elm shelf</h2></a>
      <p>$2.49 ($4.98/kg)</p></li> <li><a href=/p/3><img src=/3.jpg alt=""><h2>Yew chest</h2></a> <p
      class=price>Shipping: $14.00</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{price: '140.00'}, {price: '210.00'}, {price: '2.49', original_price: null}, {price: null}]}
  - name: side-costs-in-german
    html: >-
      <html lang=de><h1>Furniture</h1><ul> <li><a href=/p/0><img src=/0.jpg alt=""><h2>Oak stool</h2></a> <p
      class=price>4,95 € Versand</p><p>60,00 €</p></li> <li><a href=/p/1><img src=/1.jpg alt=""><h2>Ash bench</h2></a>
      <p class=price>1 kg = 4,98 €</p><p>2,49 €</p></li> <li><a href=/p/2><img src=/2.jpg alt=""><h2>Elm shelf</h2></a>
      <p>UVP 40,00 €</p><p>32,00 €</p></li> <li><a href=/p/3><img src=/3.jpg alt=""><h2>Yew chest</h2></a> <p>ab 12,00
      €</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect:
      {items: [{price: '60.00'}, {price: '2.49'}, {price: '32.00', original_price: '40.00'}, {price: '12.00',
       price_is_lowest: true}]}
  - name: a-card-keeps-its-details
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/0><img src=/0.jpg alt=""><h2>Oak stool</h2></a> <p>€60.00</p><p>4.5
      stars</p><p>Three legs</p></li> <li><a href=/p/1><img src=/1.jpg alt=""><h2>Ash bench</h2></a> <p>€90.00</p><p>3.9
      stars</p><button>Add to cart</button></li> <li><a href=/p/2><img src=/2.jpg alt=""><h2>Elm shelf</h2></a>
      <p>€40.00</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{details: 4.5 stars | Three legs, list: null}, {details: 3.9 stars}, {details: null}]}
  - name: named-by-the-picture
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/oak-stool><span>Clearance</span><img src=/0.jpg alt="Oak
      stool"></a><p>€40.00</p></li> <li><a href=/p/ash-bench><span>Clearance</span><img src=/1.jpg alt="Ash
      bench"></a><p>€50.00</p></li> <li><a href=/p/elm-shelf><span>Clearance</span><img src=/2.jpg alt="Elm
      shelf"></a><p>€60.00</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{name: Oak stool}, {name: Ash bench}, {name: Elm shelf}]}
  - name: a-name-that-reads-like-a-side-cost
    html: >-
      <h1>Gifts</h1><ul> <li><a href=/p/0><img src=/a.jpg alt=""></a><div><p><a href=/p/0>Oak
      stool</a></p><p>€40.00</p></div></li> <li><a href=/p/1><img src=/a.jpg alt=""></a><div><p><a href=/p/1>Gift
      card</a></p><p>€50.00</p></div></li> <li><a href=/p/2><img src=/a.jpg alt=""></a><div><p><a href=/p/2>Elm
      shelf</a></p><p>€60.00</p></div></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{price: '40.00'}, {name: Gift card, price: '50.00', price_wording: null}, {price: '60.00'}]}
  - name: a-saving-and-a-voucher
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/0><img src=/0.jpg alt=""><h2>Oak stool</h2></a> <p><b>$173.00</b> <span
      class=price>You save $176.99</span></p></li> <li><a href=/p/1><img src=/1.jpg alt=""><h2>Ash bench</h2></a>
      <p>$3.29</p><p>$2 off on $15</p></li> <li><a href=/p/2><img src=/2.jpg alt=""><h2>Elm shelf</h2></a> <p>$32.00
      (RRP $40.00, you save $8.00)</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect:
      {items: [{price: '173.00'}, {price: '3.29', original_price: null}, {price: '32.00', original_price: '40.00'}]}
  - name: a-brand-that-touches-the-name
    html: >-
      <h1>Furniture</h1><ul> <li><a href=/p/0><img src=/a.jpg alt="JOINERY Oak
      stool"></a><h2><span>JOINERY</span><span>Oak stool</span></h2> <p>€40.00</p></li> <li><a href=/p/1><img src=/a.jpg
      alt="Footstool"></a><h2><span>Foot</span><span>stool</span></h2> <p>€40.00</p></li> <li><a href=/p/2><img
      src=/a.jpg alt="SAWMILL Elm shelf"></a><h2><span>SAWMILL</span><span>Elm shelf</span></h2> <p>€40.00</p></li></ul>
    url: https://shop.example.com/search?q=wood
    expect: {items: [{name: JOINERY Oak stool}, {name: Footstool}, {name: SAWMILL Elm shelf}]}
