# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: ebay
hosts: [ebay.*]
evidence: synthetic
hidden: .clipped, .g-hdn, .it-sttl, .it-icon-pd, .bsig__title__text .highlight, .s-card__new-listing

types:
  product_detail: {signals: {site-address: "+30 if path('/itm/*')"}}
  listing: {signals: {site-address: "+30 if path('/b/*')"}}
  search_results: {signals: {site-address: "+30 if path('/sch/*')"}}

let:
  asked: "css('[data-testid=x-price-primary], #prcIsum, #prcIsum_bidPrice').first()"

set:
  buy_buttons: css('[id^=atcBtn]').controls().visible() ?? $usual_buy_buttons
  # Lists open with placeholder cards, which lie outside the results or link nowhere.
  tiles: css('.srp-results li.s-card, .brwrvr__item-card').holding('a[href*="/itm/"]')
  tile_names: css('.s-card__title, .bsig__title')
  tile_prices: css('.s-card__price, .bsig__price')
  # Once a sale has ended, the amounts on its page are those of other items.
  prices: {signals: {ended: "-100 if not $asked and $product.get('offers.availability').mentions('OutOfStock')"}}

fields:
  product.name:
    from:
      item-title: "css('h1.x-item-title__mainTitle, #itemTitle')"
  product.price:
    from:
      # Not the rough conversion beside it.
      asked: $asked.money()
  product.currency:
    from:
      asked: $asked.money().currency()
  product.sku:
    from:
      item-number: url('path').capture('/([0-9]+)/?$')
  list.items:
    from:
      results: $tile_items
  list.query:
    from:
      keywords: param('_nkw')

tests:
  - page: tests/pages/ebay/product.html
    url: https://www.ebay.com/itm/100200300400
    expect: {type: product_detail, name: Brass Ship Compass 1962, price: '42.00', currency: GBP, sku: '100200300400'}
  - page: tests/pages/ebay/ended.html
    url: https://www.ebay.com/itm/100200300401
    expect: {price: null, availability: out_of_stock}
  - page: tests/pages/ebay/search.html
    url: https://www.ebay.com/sch/i.html?_nkw=compass
    expect:
      type: search_results
      query: compass
      items: [{name: Brass Ship Compass, price: '42.00'}, {name: Hiking Compass, price: '8.50'}]
  - {html: '<p>Loading</p>', url: 'https://www.ebay.com/b/Compasses/bn_100', expect: {type: listing}}
