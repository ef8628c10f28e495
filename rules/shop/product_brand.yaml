# yaml-language-server: $schema=../../schemas/pack.json
# Who makes a product. A name that nothing calls a brand counts only if two places on the page agree on it.
format: 2

imports:
  page-parts: [parts]
  product_title: [page_names, site_names]
  product_subject: [product_blocks, scripted_product]

words:
  hint_brand: [brand, brandname, vendor, manufacturer, designer, marca, marque, marka, marke, merk, hersteller, producer]
  hint_own_brand:
    [product brand, product vendor, product manufacturer, product designer, pdp brand, prd brand, item brand, brand name,
     brandname, manufacturer name, designer name]
  hint_brand_page:
    [brand, brands, manufacturer, manufacturers, vendor, vendors, designer, designers, marca, marcas, marche, marque, marques,
     marka, marki, marke, marken, merk, merken, hersteller, producent, proizvoditel*, brend*, varumarken, znacka, znacky]
  hint_no_brand: [=n a, =na, =none, =null, =undefined, =unknown, =default, =not specified, =not applicable, =does not apply, =0]
  hint_crumbs: [breadcrumb*, crumbs]

let:
  declared_brands: >-
    [$variant, $whole_product, $offers.get('itemOffered')].each(it.get('brand.name') ?? it.get('brand')).text()
    .where(it.length() < 60 and not it.matches('^https?:|^#') and not it.says('hint_no_brand')).replace(' [|] .*', '')
  labelled_brands: >-
    [$product_blocks.says('brand', 'brand_label').labelled('brand_label'),
     $whole_product.get('additionalProperty').where(it.get('name').says('brand_label')).get('value').text()]
    .where(it.length() < 40 and not it.says('hint_no_brand'))
  brand_parts: >-
    $parts.hinted('hint_brand').visible().outside($off_product).innermost().where(it.gap($product_title) < 200)
    .where(it.measure('chars') != 1)
  only_brand_part: $brand_parts.when($brand_parts.count() == 1).hinted('hint_own_brand')
  brand_links: >-
    [css('a[href]').where(it.measure('chars') < 40).take(3000).where(it.attr('href').replace('^[a-z]*:?//[^/]*', '')
    .says('hint_brand_page')),
     $parts.hinted('hint_brand_page').css('a[href]').where(it.measure('chars') < 40)]
  near_links: css('a[href]').visible().outside([$off_product, $parts.hinted('hint_crumbs')]).where(it.gap($product_title) < 120)
  near_brand_links: $near_links.is($brand_links)
  analytics_brands: >-
    [assigned('productBrand'), assigned('product_brand'), assigned('item_brand')].text().unique().where(it.length() < 40
    and not it.says('hint_no_brand'))
  scripted_brands: >-
    [assigned('brand'), assigned('brandName'), assigned('brand_name'), assigned('manufacturer'), assigned('vendor')]
    .take(200).each(it.get('name') ?? it).text().unique().where(it.length() > 1 and it.length() < 40
    and not it.says('hint_no_brand'))
  attribute_brands: >-
    css('[data-brand], [data-brand-name], [data-product-brand], [data-manufacturer]').outside($off_product).except('html, body')
    .attr('data-brand', 'data-brand-name', 'data-product-brand', 'data-manufacturer').unique().matches('\pL')
    .where(it.length() < 40)
  name_words: >-
    $product_title.replace('([A-Za-z0-9]+)([^\x00-\x{2fff}])', '$1 $2').replace('([^\x00-\x{2fff}])([A-Za-z])', '$1 $2')

fields:
  product.brand:
    from:
      # Some shops declare themselves as the brand of all that they sell.
      data: $declared_brands.where(not (it.like($site_names) > 0.9 and $labelled_brands and not $labelled_brands.mentions(it)))
      open-graph: meta('product:brand', 'og:brand', 'og:product:brand').where(not it.says('hint_no_brand'))
      marked: >-
        css('[itemprop=brand], [itemprop=manufacturer]').outside($off_product)
        .each(it.attr('content') ?? it.item().get('name').text() ?? it.text() ?? it.css('img').attr('alt'))
        .replace('^[^:]{2,16}: ', '').where(it.length() < 60)
      labelled: $labelled_brands
      maker: $whole_product.each(it.get('manufacturer.name') ?? it.get('manufacturer'))
      named-so: >-
        $brand_parts.each((it.text() ?? it.css('img').attr('alt') ?? it.attr('alt'))
        .where([$page_names, meta('description'), url('path')].mentions(it) or outer.is($only_brand_part)))
        .where(it.length() < 40 and not it.says('brand') and not it.mentions($product_title))
      script: >-
        $scripted_product.get('brand.name', 'brand', 'brandName', 'vendor', 'manufacturer.name').text()
        .where(not it.says('hint_no_brand'))
      link-beside-name: >-
        $near_brand_links.each(it.text() ?? it.css('img').attr('alt')).unique()
        .when($near_brand_links.link().unique().count() == 1)
        .where(it.length() < 30 and not it.says('brand', 'review') and ($page_names.mentions(it)
        or $near_brand_links.link().mentions(it)))
      brand-link: >-
        $brand_links.text().unique().where(it.length() > 2 and $name_words.overlap(it) == 1
        and it.like($product_title) < 0.7 and not it.says('brand'))
      attribute: $attribute_brands.where($attribute_brands.count() == 1 or $page_names.mentions(it))
      script-in-name: "[$analytics_brands, $scripted_brands].where($name_words.overlap(it) == 1)"
      analytics: >-
        $analytics_brands.when($analytics_brands.count() == 1).where([$page_names, meta('description'),
        $product_blocks.text()].mentions(it))
      script-and-shown: >-
        $scripted_brands.where(not it.like([$site_names, title().capture('[-|–—｜_] ?([^-|–—｜_]+)$')]) > 0.9)
        .where([$page_names, $near_links.text()].overlap(it) == 1)
      # Fashion shops print the brand above the name, and before it in the page's title.
      above-name: >-
        $product_blocks.visible().before($product_title).last().outside($parts.hinted('hint_crumbs')).except('h1')
        .where(it.gap($product_title) < 3 and it.measure('chars') < 30).matches('\pL')
        .where($page_names.mentions((it.text() + ' ') + $product_title.text()) and not it.like($site_names) > 0.9).text()
      # A maker's own shop.
      site-in-name: $product_title.capture('^\pL[\pL\pN]{2,}').where(it.like($site_names) > 0.95)

tests:
  - name: the-shop-as-brand
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "brand": "Homeware"}</script> <meta
      property=og:site_name content=Homeware><h1>Oak stool</h1> <p>€60.00</p><p>Brand: Joinery</p> <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: a-placeholder
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "brand": {"name": "N/A"}}</script>
      <h1>Oak stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: null}
  - name: a-property
    html: >-
      <script type=application/ld+json>{"@type": "Product", "name": "Oak stool", "additionalProperty": [{"name":
      "Manufacturer", "value": "Joinery"}]}</script> <h1>Oak stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: a-link-beside-the-name
    html: >-
      <h1>Oak stool</h1> <p>By <a href=/brand/joinery-works-b17>Joinery Works</a></p><p>€60.00</p> <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery Works}
  - name: a-logo
    html: >-
      <h1>Oak stool</h1> <div class=product-manufacturer><img src=/j.png alt=Joinery></div><p>€60.00</p> <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: a-menu-of-brands
    html: >-
      <nav><ul class=marcas><li><a href=/sawmill>Sawmill</a><li><a href=/joinery>Joinery</a></ul></nav> <h1>Joinery oak
      stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: a-data-attribute
    html: >-
      <h1>Oak stool</h1> <form data-brand=Joinery><p>€60.00</p></form> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: analytics
    html: >-
      <script>track({item_brand: "Joinery"})</script><h1>Oak stool</h1> <p>€60.00</p><p>Turned by Joinery.</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: analytics-of-several-products
    html: >-
      <script>track([{item_brand: "Sawmill"}, {item_brand: "Joinery"}])</script><h1>Oak stool</h1>
      <p>€60.00</p><p>Joinery turns it, and Sawmill oils it.</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: null}
  - name: a-script-and-the-title
    html: >-
      <title>Oak stool by Joinery</title><script>track({brand: "Joinery"})</script><h1>Oak stool</h1> <p>€60.00</p>
      <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: above-the-name
    html: >-
      <title>Joinery Oak stool | Example</title><p>Joinery</p><h1>Oak stool</h1> <p>€60.00</p> <button>Add to
      cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery}
  - name: a-badge-above-the-name
    html: >-
      <title>Oak stool | Example</title><p>New</p><h1>Oak stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: null}
  - name: the-makers-own-shop
    html: >-
      <h1>Joinery One</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://www.joinery.example/products/one
    expect: {brand: Joinery}
  - name: a-name-without-spaces
    html: >-
      <html lang=zh><script>track({brand: "AMH"})</script><h1>AMH男装外套</h1> <p>¥60.00</p> <button>加入购物车</button>
    url: https://shop.example.com/products/41
    expect: {brand: AMH}
  - name: stars-above-the-name
    html: <title>Oak stool</title><div>★ ★ ★ ★ ★</div><h1>Oak stool</h1> <p>€60.00</p> <button>Add to cart</button>
    url: https://shop.example.com/products/41
    expect: {brand: null}
