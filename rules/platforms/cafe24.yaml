# yaml-language-server: $schema=../../schemas/pack.json
# From public scraper code and skins: no saved page was available.
format: 2
platform: cafe24
when: css('.xans-product-detail, .xans-product-listnormal')
evidence: synthetic
hidden: .displaynone
struck: '#span_product_price_custom'

types:
  product_detail: {signals: {platform-page: "+30 if css('.xans-product-detail')"}}
  listing: {signals: {platform-page: "+30 if $tiles and not css('.xans-product-detail')"}}

set:
  tiles: css('.xans-product-listnormal [id^=anchorBoxId_]')
  tile_names: css('[id^=anchorBoxId_] .name')

fields:
  product.name:
    from:
      script: assigned('var product_name')
  product.price:
    from:
      price-cell: (css('#span_product_price_sale').money() ?? css('#span_product_price_text').money()).first()
  product.original_price:
    from:
      price-cell: "css('#span_product_price_custom, #span_product_price_text').money().where(it > field('product.price'))"
  product.availability:
    from:
      script: "'out_of_stock'.when(assigned('is_soldout_icon') == 'T') ?? 'in_stock'.when(assigned('is_soldout_icon') == 'F')"
  list.items:
    from:
      grid: $tile_items

tests:
  - page: tests/pages/cafe24/product.html
    url: https://shop.example.com/product/detail.html?product_no=31
    expect: {type: product_detail, name: 유기농 현미 누룽지, price: '8100', original_price: '9000', availability: out_of_stock}
  - page: tests/pages/cafe24/list.html
    url: https://shop.example.com/product/list.html?cate_no=24
    expect: {type: listing, items: [{name: 유기농 현미 누룽지, price: '9000'}]}
