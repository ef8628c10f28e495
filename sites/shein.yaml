# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: shein
hosts: [shein.*]
evidence: synthetic
# Cards have a font size of 0, which their parts set back.
shown: section.product-card

types:
  product_detail: {signals: {site-address: "+30 if path('*-p-#.html', '*-p-#-cat-#.html')"}}
  listing: {signals: {site-address: "+30 if path('*-sc-#.html', '*-c-#.html', '/top-trend*')"}}
  search_results: {signals: {site-address: "+30 if path('/pdsearch/*')"}}

let:
  price_info: assigned('gbRawData').get('modules.priceInfo')

set:
  # A card's text starts with its discount, and its links may be script stubs.
  records: >-
    css('section.product-card, section[data-expose-id]').each({name: it.attr('aria-label'),
    price: it.css('.normal-price-ctn__sale-price').money() ?? it.css('a').attr('data-price').money(),
    url: it.css('a[href*="-p-"]').link(), image: it.css('img').image(), ref: it.css('a').ref()})

fields:
  product.price:
    from:
      # The price in JSON-LD can be zero.
      sale-price: $price_info.get('salePrice.amount').money()
  product.original_price:
    from:
      retail-price: $price_info.get('retailPrice.amount').money().where(it > field('product.price'))
  list.items:
    from:
      grid: $record_items

tests:
  - page: tests/pages/shein/product.html
    url: https://us.shein.com/Ribbed-Tank-Top-p-1234567.html
    expect: {type: product_detail, name: Ribbed Tank Top, price: '5.19', original_price: '6.49', currency: USD}
  - page: tests/pages/shein/listing.html
    url: https://us.shein.com/Tops-sc-00112233.html
    expect: {type: listing, items: [{name: Ribbed Tank Top, price: '5.19'}]}
  - {html: '<p>Loading</p>', url: 'https://us.shein.com/pdsearch/top/', expect: {type: search_results}}
