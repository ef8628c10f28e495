# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: farfetch
hosts: [farfetch.com, farfetch.cn]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*-item-#.aspx')"}}
  listing: {signals: {site-address: "+30 if path('*/items.aspx') and not path('*/search/*')"}}
  search_results: {signals: {site-address: "+30 if path('*/search/items.aspx')"}}

set:
  buy_buttons: css('[data-tstid=addToBag]').visible() ?? $usual_buy_buttons
  tiles: css('[data-testid=productCard]')
  tile_names: css('[data-component=ProductCardDescription]')
  tile_prices: css('[data-component=Price], [data-component=PriceFinal]')
  # JSON-LD holds the whole page, of which only the first cards are drawn.
  records: >-
    $listed_data.where(it.get('offers')).each({name: it.get('name'), brand: it.get('brand.name'),
    price: it.get('offers.price').money(), url: it.get('offers.url', 'url').link(), image: it.get('image')})

fields:
  product.name:
    from:
      # The heading joins brand and name.
      description: css('[data-tstid=cardInfo-description]')
  product.brand:
    from:
      card-title: css('[data-tstid=cardInfo-title]')
  product.price:
    from:
      price-info: (css('[data-tstid=priceInfo-onsale]') ?? css('[data-tstid=priceInfo-original]')).first().money()
  product.original_price:
    from:
      price-info: css('[data-tstid=priceInfo-original]').first().money().where(it > field('product.price'))
  list.items:
    from:
      item-list: $record_items
      grid: $tile_items

tests:
  - page: tests/pages/farfetch/product.html
    url: https://www.farfetch.com/uk/shopping/women/maison-lume-suede-loafers-item-10000001.aspx
    expect: {type: product_detail, name: suede loafers, brand: Maison Lume, price: '315', original_price: '450'}
  - page: tests/pages/farfetch/search.html
    url: https://www.farfetch.com/uk/shopping/women/search/items.aspx?q=loafers
    expect: {type: search_results, items: [{name: suede loafers, price: '315'}, {name: penny loafers, price: '520'}]}
  - page: tests/pages/farfetch/listing.html
    url: https://www.farfetch.com/uk/shopping/women/shoes-1/items.aspx
    expect: {type: listing, items: [{name: suede loafers, price: '315'}]}
