# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: hm
hosts: [hm.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/productpage.#.html')"}}
  listing: {signals: {site-address: "+30 if path('*/shop-by-product/*') or $state.get('plpProps')"}}
  search_results: {signals: {site-address: "+30 if path('*/search-results.html')"}}

let:
  state: css('#__NEXT_DATA__').json().get('props.pageProps')
  # Each colour is an article. The older site has them in a script object.
  goods: >-
    ($state.get('productPageProps.aemData.productArticleDetails.variations') ?? assigned('productArticleDetails'))
    .at(url('path').capture('productpage[.]([0-9]+)'))

set:
  buy_buttons: css('button.button-buy').visible() ?? $usual_buy_buttons
  tiles: css('article.hm-product-item')
  tile_names: css('.item-heading')
  tile_prices: css('.item-price')
  records: >-
    $state.get('plpProps.productListingSectionProps.productListingData.hits', 'srpProps.hits').each({name: it.get('title'),
    price: it.get('prices.price').money().min() ?? it.get('regularPrice').money(), url: it.get('pdpUrl').link()})

fields:
  product.price:
    from:
      article: $goods.get('redPriceValue').money() ?? $goods.get('whitePriceValue').money()
  product.original_price:
    from:
      article: $goods.get('whitePriceValue').money().where(it > field('product.price'))
  product.options:
    from:
      sizes: "$goods.get('sizes').each({name: 'Size', value: it.get('name')})"
  list.items:
    from:
      grid: $tile_items
      hits: $record_items

tests:
  - page: tests/pages/hm/product.html
    url: https://www2.hm.com/en_gb/productpage.1200300002.html
    expect: {type: product_detail, name: Fine-knit cardigan, price: '14.00', original_price: '22.99', options: [{value: XS}, {value: S}]}
  - page: tests/pages/hm/product-2022.html
    url: https://www2.hm.com/fr_fr/productpage.1000200001.html
    expect: {price: '19.99', original_price: null, options: [{value: M}]}
  - page: tests/pages/hm/search.html
    url: https://www2.hm.com/en_gb/search-results.html?q=cardigan
    expect: {type: search_results, items: [{name: Fine-knit cardigan, price: '14'}, {name: Long cardigan, price: '34.99'}]}
  - page: tests/pages/hm/listing-2019.html
    url: https://www2.hm.com/en_gb/ladies/shop-by-product/skirts.html
    expect: {type: listing, items: [{name: Pleated skirt, price: '24.99'}]}
