# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: tmall
hosts: [tmall.com, tmall.hk]
language: zh
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/item.htm', '*/item_o.htm')"}}
  search_results: {signals: {site-address: "+30 if path('/search_product.htm')"}}

let:
  item: assigned('TShop.Setup').get('itemDO')

set:
  buy_buttons: css('#J_LinkBasket').visible() ?? $usual_buy_buttons
  tiles: css('#J_ItemList .product')
  tile_names: css('.productTitle a[title]')
  tile_prices: css('.productPrice em')

fields:
  product.name:
    from:
      # The second selector is Taobao's, whose current layout Tmall is thought to share.
      item: $item.get('title') ?? css('.tb-detail-hd h1, [class*="mainTitle--"]')
  product.price:
    from:
      # The embedded prices are list prices: promotions are loaded later.
      drawn: css('.tm-price').money().min() ?? css('[class*="highlightPrice--"] [class*="text--"]').money()
  product.currency:
    from:
      yuan: "'CNY'"
  product.brand:
    from:
      item: $item.get('brand')
  product.options:
    from:
      sale-properties: "css('.J_TSaleProp li').each({name: it.parent().attr('data-property'), value: it.css('a')})"
  list.items:
    from:
      results: $tile_items

tests:
  - page: tests/pages/tmall/product.html
    url: https://detail.tmall.com/item.htm?id=10000001
    expect: {type: product_detail, name: 纯棉圆领短袖T恤, price: '59.00', currency: CNY, brand: 青禾, options: [{name: 尺码, value: M}, {value: L}]}
  - page: tests/pages/tmall/search.html
    url: https://list.tmall.com/search_product.htm?q=T
    expect: {type: search_results, items: [{name: 纯棉圆领短袖T恤, price: '59.00'}]}
