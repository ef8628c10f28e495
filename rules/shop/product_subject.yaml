# yaml-language-server: $schema=../../schemas/pack.json
# Which product a page is about: its part of the page, its buy buttons and its embedded data.
# Types and barriers read these rules, so nothing here may read `$type` or `$barriers`.
format: 2

imports:
  embedded-data: [script_state]
  product_title: [page_names]
exports: [site_chrome, product_blocks, live_buy_buttons, declared_products, ticketed_event, scripted_product]

words:
  hint_buy:
    [add to cart, addtocart, add cart, addcart, add to bag, addtobag, add to basket, addtobasket, add basket, buy now,
     buynow, buy button, btn buy, buy btn]
  hint_switched_off: [btn disabled, button disabled, is disabled, sold out, soldout, out of stock, outofstock]

let:
  # What a page shows besides its own product, whose title and price may have a `header` of their own.
  site_chrome: $chrome.where(not it.holding($product_title))
  product_blocks: blocks().outside($off_product)
  live_buy_buttons: >-
    $buy_buttons.except('[disabled], [aria-disabled=true], .disabled, fieldset[disabled] *')
    .where(not it.hinted('hint_switched_off') and (it.says('add_to_cart') or not it.says('out_of_stock', 'restock_alert')))
  own_names: [$product_title.text(), $page_names]
  linked_wares: jsonld('ProductGroup', 'Product', 'IndividualProduct', 'ProductModel', 'Vehicle', 'Car', 'Book')
  # Embedded products, less the entries of lists and the variants of a group.
  linked_products: >-
    $linked_wares.where(it.get('hasVariant') or not it.get('sku', 'name') == jsonld('ProductGroup').get('hasVariant.sku'))
    .where(not it.get('name') == $listed_data.get('name') or it.get('name').like($product_title) > 0.9)
  product_scopes: >-
    css('[itemtype*="/Product" i], [itemtype$="/IndividualProduct"], [itemtype$="/Book"], [typeof*=Product]')
  declared_products: '[$linked_products, $product_scopes.outside($priced_cards).outside($suggestions).item()]'
  ticketed_event: >-
    [jsonld('*'), microdata('*')].where(it.get('startDate') and it.get('offers'))
    .where(it.get('name').like($own_names) > 0.6).first()
  # The product in a script's state: an object with a price and the page's name.
  scripted_product: >-
    $script_state.objects('price', 'salePrice', 'currentPrice', 'finalPrice', 'prices').take(2000)
    .where(it.get('name', 'title', 'productName', 'displayName').like($own_names) > 0.85)

set:
  off_product: '[$site_chrome, $priced_cards, $suggestions]'
  # A site or platform names its own as `buy_buttons`, and falls back on the usual ones.
  buy_buttons: $usual_buy_buttons
  usual_buy_buttons: >-
    [controls().says('add_to_cart', 'buy_otherwise'),
     controls().hinted('hint_buy').except('select, input[type=text], input[type=number]')]
    .unique().visible().where(it.name().length() < 80).outside($off_product)
  # Every embedded description of the page's own product, JSON-LD first.
  product: >-
    [$linked_products.where(it.get('name').like($own_names) > 0.8), $product_scopes.holding($product_title).item()]
    ?? $declared_products.where(it.get('name').like($own_names) > 0.8)
    ?? if $declared_products.get('name').unique().count() < 2 then $declared_products
  # A page's only JSON-LD product is its own, even under another name.
  whole_product: "[$linked_products.when($linked_products.count() == 1), $product, $ticketed_event]"

tests:
  - name: own-and-suggested
    html: >-
      <script type=application/ld+json>[{"@type": "Product", "name": "Pine shelf"}, {"@type": "Product", "name": "Oak stool"}]</script>
      <h1>Oak stool</h1><p>€60.00</p><button id=own>Add to cart</button>
      <section><h2>You may also like</h2><a href=/p/9>Pine shelf</a><button>Add to cart</button></section>
    expect:
      $product.get('name'): Oak stool
      $buy_buttons.each(it.attr('id') ?? 'another'): own
