# yaml-language-server: $schema=../../schemas/pack.json
format: 2
platform: woocommerce
when: css('body.woocommerce-page')
evidence: synthetic

types:
  product_detail: {signals: {platform-page: "+30 if css('body.single-product')"}}
  listing: {signals: {platform-page: "+30 if css('body.tax-product_cat, body.tax-product_tag, body.post-type-archive-product') and not param('s')"}}

let:
  # Related products carry the same classes, but not the id.
  product_root: css('div.product[id^=product-]').first()

set:
  buy_buttons: css('.single_add_to_cart_button').outside($off_product).visible() ?? $usual_buy_buttons
  tiles: css('.products .product').holding('.woocommerce-loop-product__title')
  tile_names: css('.woocommerce-loop-product__title')

fields:
  product.name:
    from:
      product-title: css('h1.product_title')
  product.price:
    from:
      summary: $product_root.css('.summary .price').first().css('.woocommerce-Price-amount').outside('del').first().money()
  product.availability:
    from:
      stock-class: "'out_of_stock'.when($product_root.is('.outofstock')) ?? 'preorder'.when($product_root.is('.onbackorder')) ?? 'in_stock'.when($product_root.is('.instock'))"
  product.images:
    from:
      gallery: css('.woocommerce-product-gallery__image a').link().unique().take(10)
  list.items:
    from:
      loop: $tile_items

tests:
  - page: tests/pages/woocommerce/product.html
    url: https://shop.example.com/product/beeswax-candle/
    expect: {type: product_detail, name: Beeswax candle, price: '9.50', availability: out_of_stock, images: [https://shop.example.com/full.jpg]}
  - page: tests/pages/woocommerce/category.html
    url: https://shop.example.com/product-category/candles/
    expect: {type: listing, items: [{name: Beeswax candle, price: '9.50', original_price: '12.00'}]}
