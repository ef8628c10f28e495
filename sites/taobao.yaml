# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: taobao
hosts: [taobao.com]
language: zh
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/item.htm')"}}
  search_results: {signals: {site-address: "+30 if url('host') == 's.taobao.com'"}}

let:
  # Only the item is read: other script variables identify the visitor.
  item: assigned('loaderData').get('home.data.res')
  amounts: $item.find('sku2info').at('0')

set:
  buy_buttons: css('.J_LinkAdd').visible() ?? $usual_buy_buttons
  tiles: css('#mainsrp-itemlist .item')
  tile_names: css('#mainsrp-itemlist .title a')
  tile_prices: css('#mainsrp-itemlist .price strong')
  records: >-
    assigned('g_page_config').get('mods.itemlist.data.auctions').each({name: it.get('raw_title'),
    price: it.get('view_price').money(), url: it.get('detail_url').link(), image: it.get('pic_url').link()})

fields:
  product.name:
    from:
      item: $item.get('item.title') ?? css('[class*="mainTitle--"], .tb-main-title')
  product.price:
    from:
      drawn: >-
        (css('[class*="highlightPrice--"] [class*="text--"], #J_PromoPrice').money() ?? css('#J_StrPrice').money())
      item: ($amounts.get('subPrice.priceText') ?? $amounts.get('price.priceText')).money()
  product.original_price:
    from:
      item: ($amounts.get('price.priceText') ?? css('#J_StrPrice')).money().first().where(it > field('product.price'))
  product.currency:
    from:
      yuan: "'CNY'"
  product.options:
    from:
      item: "$item.get('skuBase.props').each(it.get('values').each({name: outer.get('name'), value: it.get('name')}))"
      sale-properties: "css('.J_TSaleProp li').each({name: it.parent().attr('data-property'), value: it.css('a')})"
  list.items:
    from:
      results: $tile_items
      auctions: $record_items

tests:
  - page: tests/pages/taobao/product.html
    url: https://item.taobao.com/item.htm?id=10000001
    expect: {type: product_detail, name: 竹制茶盘, price: '68', original_price: '88', currency: CNY, options: [{name: 尺寸, value: 小号}]}
  - page: tests/pages/taobao/product-2019.html
    url: https://item.taobao.com/item.htm?id=10000001
    expect: {name: 竹制茶盘, price: '88.00', original_price: null, options: [{name: 尺寸, value: 小号}]}
  - page: tests/pages/taobao/search.html
    url: https://s.taobao.com/search?q=茶盘
    expect: {type: search_results, items: [{name: 竹制茶盘, price: '68.00'}]}
  - page: tests/pages/taobao/search-served.html
    url: https://s.taobao.com/search?q=茶盘
    expect: {items: [{name: 竹制茶盘, price: '68.00'}]}
