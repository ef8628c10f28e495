# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: rakuten
hosts: [item.rakuten.co.jp, search.rakuten.co.jp, www.rakuten.co.jp]
language: ja
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if url('host') == 'item.rakuten.co.jp' and path('/*/*') and not path('/*/c/*')"}}
  listing: {signals: {site-address: "+30 if path('/category/*', '/*/c/*')"}}
  search_results: {signals: {site-address: "+30 if path('/search/mall/*')"}}

let:
  item: css('#item-page-app-data').json().get('api.data.itemInfoSku')

set:
  tiles: css('.searchresultitem')
  tile_names: css('.searchresultitem .title')
  tile_prices: css('[class*="price--"]')
  # Scripts draw the item's own price. Until they have, the amounts on the page are those of other items.
  prices: {signals: {other-item: "-100 if $item and not it.within('[irc=Price]')"}}

fields:
  product.name:
    from:
      item-data: $item.get('title') ?? css('.normal_reserve_item_name')
  product.price:
    from:
      item-data: >-
        ($item.get('purchaseInfo.purchaseBySellType.normalPurchase.price.minPrice') ?? css('#priceCalculationConfig').attr('data-price'))
        .number().money()
  product.currency:
    from:
      yen: "'JPY'"
  product.rating:
    from:
      item-data: $item.get('itemReviewInfo.summary.itemReviewRating').number().where(it > 0)
  product.review_count:
    from:
      item-data: $item.get('itemReviewInfo.summary.itemReviewCount').number()
  list.items:
    from:
      results: $tile_items

tests:
  - page: tests/pages/rakuten/product.html
    url: https://item.rakuten.co.jp/chaya/sencha-100/
    expect: {type: product_detail, name: 深蒸し煎茶 100g, price: '1280', currency: JPY, rating: 4.5, review_count: 31}
  - page: tests/pages/rakuten/search.html
    url: https://search.rakuten.co.jp/search/mall/sencha/
    expect: {type: search_results, items: [{name: 深蒸し煎茶 100g, price: '1280'}]}
  - {html: '<p>Loading</p>', url: 'https://www.rakuten.co.jp/category/100/', expect: {type: listing}}
