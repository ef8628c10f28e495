# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: jd
hosts: [jd.com, jd.hk]
language: zh
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/#.html', '/product/#.html')"}}
  listing: {signals: {site-address: "+30 if url('host') == 'list.jd.com'"}}
  search_results: {signals: {site-address: "+30 if url('host') == 'search.jd.com'"}}

set:
  buy_buttons: css('#InitCartUrl').visible() ?? $usual_buy_buttons
  tiles: css('li.gl-item')
  tile_names: css('.p-name em')
  tile_prices: css('.p-price i')

fields:
  product.name:
    from:
      # The title wraps the name in brackets of keywords.
      sku-name: "css('.sku-title-name, .sku-name, #name h1') ?? assigned('pageConfig').get('product.name') ?? title().capture('】(.+)【')"
  product.price:
    from:
      # The first is the shop's price. A lower one beside it needs a subsidy, and those in lists are of other products.
      drawn: (css('#jd-price').money() ?? css('.p-price').outside('li').visible().money() ?? css('.product-price--value').money()).first()
  product.currency:
    from:
      yuan: "'CNY'"
  product.sku:
    from:
      address: url('path').capture('([0-9]+)[.]html')
  list.items:
    from:
      results: $tile_items

tests:
  - page: tests/pages/jd/product.html
    url: https://item.jd.com/100000001.html
    expect: {type: product_detail, name: 清风 台式电风扇 静音款, price: '199.00', currency: CNY, sku: '100000001'}
  - page: tests/pages/jd/listing.html
    url: https://list.jd.com/list.html?cat=737
    expect: {type: listing, items: [{name: 清风 台式电风扇, price: '199.00'}, {name: 清风 落地扇, price: null}]}
  - {html: '<p>Loading</p>', url: 'https://search.jd.com/Search', expect: {type: search_results}}
