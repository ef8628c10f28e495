# yaml-language-server: $schema=../../schemas/pack.json
# A product's name, code and pictures. Its price, stock, brand, rating and options have files of their own.
format: 2

imports:
  page-parts: [parts]
  product_title: [page_names]
  product_subject: [product_blocks, scripted_product]

words:
  hint_sku:
    [sku, product code, productcode, product reference, product number, article number, item number, item code,
     product id, article, articul, artikul]
  hint_gallery: [gallery, product image*, product media, product photo*, main image, zoom]

groups:
  product:
    types: [product_detail]
    heading: Ecommerce
    lines:
      name: 'Name: {name}'
      price: >-
        Price: <from {price_is_lowest}>{price}< {currency}>< (up to {highest_price})>< (a bid){price_is_bid}><
        (before tax){price_before_tax}>< (shown as "{price_wording}")>< (was {original_price})>
      discount: 'Discount: {discount}'
      availability: 'Availability: {availability}'
      brand: 'Brand: {brand}'
      sku: 'SKU: {sku}'
      rating: 'Rating: {rating}/5< ({review_count} reviews)>'
      shipping: 'Shipping: {shipping}'
    rows:
      options: {under: 'Options< ({name})>: ', line: '{value}< (selected){selected}>< (sold out){!available}>'}
    images: images

let:
  # A code beside a word for a discount is a voucher.
  labelled_codes: >-
    $product_blocks.where(not it.clip(80).says('discount')).labelled('sku_label').capture('^[A-Za-z0-9][A-Za-z0-9._/-]*[A-Za-z0-9]')
  sku_parts: $parts.hinted('hint_sku').readable().outside($off_product).where(it.gap($product_title) < 1500)
  prefixed_codes: "$sku_parts.where(it.measure('chars') < 60).capture('^[^0-9:]{2,24}: ?([A-Za-z0-9][A-Za-z0-9._/-]+)$')"
  shown_codes: "[$labelled_codes, $prefixed_codes].matches('[0-9]|^[A-Z_-]{4,}$').where(it.length() > 2 and it.length() < 41)"
  marked_ids:
    - css('input[type=hidden]').outside($off_product).attr('value')
    - >-
      css('[data-sku], [data-product-id], [data-productid], [data-product-sku], [data-pid], [data-item-id]')
      .attr('data-sku', 'data-product-id', 'data-productid', 'data-product-sku', 'data-pid', 'data-item-id')
  # Embedded data often names only the first picture.
  gallery_images: if $declared_images.count() < 2 then $images.within($parts.hinted('hint_gallery')).outside($off_product).image()
  declared_images: >-
    [$variant, $whole_product].get('image').each(it.get('url', 'contentUrl').first() ?? it).link().unique()

fields:
  product.name:
    from:
      # Embedded names often add the shop's name or a slogan; the heading is what the buyer reads.
      heading-as-declared: >-
        $product_title.where($whole_product.get('name').mentions(it) and it.like($whole_product.get('name')) > 0.5)
      data: $whole_product.get('name').where(not it == title() or not $product_title.is('h1'))
      heading: $product_title.children().where(it == $page_names) ?? $product_title
      open-graph: meta('og:title').replace(' [|] [^|]*$', '')
      title: title().replace(' [-|–—] [^-|–—]*$', '')
  product.sku:
    # The code that the page prints is the one a buyer can quote.
    confirm: $shown_codes
    from:
      data: "[$variant, $whole_product].get('sku') ?? $offers.get('sku').when($offers.get('sku').unique().count() == 1)"
      labelled: $shown_codes
      open-graph: meta('product:retailer_item_id', 'product:sku', 'og:sku', 'product:retailer_part_no')
      marked: css('[itemprop=sku]').outside($off_product).each(it.attr('content') ?? it.text())
      named-so: $sku_parts.text().matches('^[A-Za-z0-9][A-Za-z0-9._/-]{2,39}$').matches('[0-9]')
      data-id: $whole_product.get('productID', 'productGroupID').replace('^[a-z]+:', '').matches('^[^ ]+$')
      script: $scripted_product.get('sku', 'styleCode', 'articleNumber', 'productCode')
      # An id in the address counts only if the page's own markup calls it the product's.
      address: url('href').capture('[A-Za-z]*[0-9][A-Za-z0-9]{3,}').where(it.length() > 4 and it == $marked_ids)
      part-number: $whole_product.get('mpn')
  product.images:
    many: true
    from:
      # One picture comes in many sizes, under one file name.
      data-and-gallery: >-
        [$declared_images, $gallery_images].unique_by(it.capture('[?&](?:url|id|src)=([^&]+)')
        ?? it.replace('[?#].*', '').replace('.*/|[-_][0-9]*x[0-9]+|[-_][0-9]+x', '').where(it.length() > 9) ?? it).take(10)
      open-graph: meta('og:image').link().unique().where(not it.says('hint_stand_in')).take(10)
      shown: $images.outside($off_product).image().take(3)

tests:
  # No embedded data and no telling class name.
  - page: tests/pages/product/scrambled.html
    url: https://shop.example.com/products/41
    expect:
      name: Moorland boot
      brand: Fellgate
      sku: MB-2207
      availability: in_stock
      rating: 4.4
      review_count: 212
      images: [https://shop.example.com/img/moorland-boot.jpg]
  - page: tests/pages/product/swatches.html
    url: https://shop.example.com/products/41
    expect:
      brand: Quayside
      sku: HS-11
      rating: 4.6
      review_count: 31
      images: [https://shop.example.com/img/harbour-front.jpg, https://shop.example.com/img/harbour-back_800x.jpg]
  # Microdata. The printed code beats the embedded one.
  - html: >-
      <div itemscope itemtype="https://schema.org/Product"><h1 itemprop="name">Oak stool</h1>
      <meta itemprop="brand" content="Joinery"><meta itemprop="sku" content="900017">
      <p itemprop="offers" itemscope itemtype="https://schema.org/Offer"><span itemprop="price">€60.00</span>
      <link itemprop="availability" href="https://schema.org/PreOrder"></p><p>Product code: 77-104</p><button>Add to cart</button></div>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, brand: Joinery, sku: '77-104', availability: preorder}
  # RDFa.
  - html: >-
      <div vocab="https://schema.org/" typeof="Product"><h1 property="name">Oak stool</h1><meta property="sku" content="OS-1">
      <p property="offers" typeof="Offer"><meta property="price" content="60.00"><meta property="priceCurrency" content="CHF">
      <link property="availability" href="https://schema.org/InStock"></p><button>Add to cart</button></div>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, price: '60.00', currency: CHF, sku: OS-1, availability: in_stock}
  # Open Graph alone.
  - html: >-
      <meta property="og:type" content="product"><meta property="og:title" content="Oak stool | Example">
      <meta property="product:price:amount" content="60.00"><meta property="product:price:currency" content="SEK">
      <meta property="product:brand" content="Joinery"><meta property="product:retailer_item_id" content="OS-1">
      <meta property="product:availability" content="oos"><p>Three legs and a round seat.</p>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, price: '60.00', currency: SEK, brand: Joinery, sku: OS-1, availability: out_of_stock}
  # Next.js data, in which another product comes first.
  - html: >-
      <h1>Oak stool</h1><button>Add to cart</button><script id="__NEXT_DATA__" type="application/json">{"props": {
      "seen": [{"name": "Pine shelf", "price": 25.5, "sku": "PS-9"}],
      "product": {"name": "Oak stool", "price": {"value": 60.5, "currency": "GBP"}, "sku": "OS-1", "brand": "Joinery"}}}</script>
    url: https://shop.example.com/products/41
    expect: {price: '60.50', currency: GBP, sku: OS-1, brand: Joinery}
  # A React Server Components payload.
  - html: >-
      <h1>Oak stool</h1><button>Add to cart</button>
      <script>self.__next_f.push([1, "5:{\"title\":\"Oak stool\",\"price\":\"60.50\",\"sku\":\"OS-1\"}\n"])</script>
    url: https://shop.example.com/products/41
    expect: {price: '60.50', sku: OS-1}
  # A variable in a script. Its whole number may be in cents, so it is no price.
  - html: >-
      <h1>Oak stool</h1><button>Add to cart</button>
      <script>window.__INITIAL_STATE__ = {item: {name: 'Oak stool', price: 6050, sku: 'OS-1'}};</script>
    url: https://shop.example.com/products/41
    expect: {price: null, sku: OS-1}
  # An event that sells tickets.
  - html: >-
      <script type="application/ld+json">{"@type": "MusicEvent", "name": "Harbour jazz night", "startDate": "2031-05-02",
      "offers": {"price": "18.00", "priceCurrency": "EUR", "availability": "InStock"}}</script>
      <h1>Harbour jazz night</h1><a href="/tickets/41">Buy tickets</a>
    url: https://shop.example.com/products/41
    expect: {type: product_detail, name: Harbour jazz night, price: '18.00', availability: in_stock}
  # The first h1 is the logo, and the name has a header of its own.
  - html: >-
      <title>Oak stool | Example</title><h1><a href="/" class="logo">Example</a></h1>
      <header><h2>Oak stool</h2><p>€60.00</p></header><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, price: '60.00'}
  # Only another product is marked up, and nothing is known of this one's brand, code or rating.
  - html: >-
      <h1>Oak stool</h1><p>€60.00</p><p>Brand new, in its box.</p><button>Add to cart</button>
      <section><h2>You may also like</h2><div itemscope itemtype="https://schema.org/Product">
      <a itemprop="name" href="/p/9">Pine shelf</a><meta itemprop="brand" content="Sawmill"><p>SKU: PS-9</p>
      <p itemprop="aggregateRating" itemscope itemtype="https://schema.org/AggregateRating">
      <span itemprop="ratingValue">4.1</span> stars</p><p>€25.00</p></div></section>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, price: '60.00', brand: null, sku: null, rating: null}
  # The page's notice beats stale data.
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "Oak stool",
      "offers": {"price": "60.00", "priceCurrency": "EUR", "availability": "InStock"}}</script>
      <h1>Oak stool</h1><p>€60.00</p><p>Sold out</p><button disabled>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {availability: out_of_stock}
  # A remark on stock is no notice.
  - html: >-
      <h1>Oak stool</h1><p>€60.00</p><p>Out of stock in your local store</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {availability: in_stock}
  - html: '<h1>Oak stool</h1><p>€60.00</p><p>Save 10%. <b>Code: SPRING10</b></p><button>Add to cart</button>'
    url: https://shop.example.com/products/41
    expect: {price: '60.00', sku: null}
  # An id in the address that the order form bears out.
  - html: >-
      <h1>Oak stool</h1><p>€60.00</p><form><input type="hidden" name="id" value="584120"><button>Add to cart</button></form>
    url: https://shop.example.com/products/oak-stool-584120
    expect: {sku: '584120'}
  # One that nothing bears out.
  - html: >-
      <h1>Oak stool</h1><p>€60.00</p><button>Add to cart</button>
    url: https://shop.example.com/products/oak-stool-584120
    expect: {sku: null}
  # Elements that say by their names what they hold.
  - html: >-
      <title>Oak stool by Joinery</title><p class="vendor">Joinery</p><h1>Oak stool</h1><p>€60.00</p>
      <p class="sku">OS-17</p><p class="stars">4.2</p><p>In stock</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery, sku: OS-17, rating: 4.2, availability: in_stock}
  # Properties outside any item.
  - html: >-
      <h1>Oak stool</h1><p>€60.00</p><p><b itemprop="brand">Joinery</b> <i itemprop="sku">OS-17</i></p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery, sku: OS-17}
  # The maker and the ids stand in for a brand and a code.
  - html: >-
      <meta property="og:image" content="/stool.jpg">
      <script type="application/ld+json">{"@type": "Product", "name": "Oak stool", "manufacturer": {"name": "Joinery"},
      "productID": "sku:5512", "offers": {"price": 60}}</script><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {name: Oak stool, brand: Joinery, sku: '5512', images: [https://shop.example.com/stool.jpg]}
  - html: >-
      <script type="application/ld+json">{"@type": "Product", "name": "Joinery oak stool", "mpn": "J-88"}</script>
      <a href="/brands/sawmill">Sawmill</a> <a href="/brands/joinery">Joinery</a>
      <h1>Joinery oak stool</h1><p>€60.00</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery, sku: J-88}
  # Of the brands that scripts name, the one in the product's name.
  - html: >-
      <script>track({brand: 'Sawmill'}); track({brand: 'Joinery'});</script>
      <h1>Joinery oak stool</h1><p>€60.00</p><button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
