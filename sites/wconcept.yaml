# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: wconcept
hosts: [wconcept.co.kr, wconcept.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('/product/#', '/product/*/#.html')"}}
  search_results: {signals: {site-address: "+30 if path('/search*')"}}

let:
  # The title is only the shop's name, and JSON-LD has no product.
  item: css('input[name^=GA4ItemObj_]').first().attr('value').json()

set:
  buy_buttons: css('button[name=maincart]').visible() ?? $usual_buy_buttons

fields:
  product.name:
    from:
      item: $item.get('ItemName') ?? css('h3.product')
  product.price:
    from:
      # Not the lower price that needs a coupon.
      sale-price: css('input[name=saleprice]').attr('value').money()
  product.original_price:
    from:
      item: $item.get('CustomerPrice').number().money().where(it > field('product.price'))
  product.currency:
    from:
      won: "'KRW'.when($item)"
  product.options:
    from:
      dropdowns: "css('select[name^=optionidx] option[optionvalue]').each({value: it})"
  product.brand:
    from:
      item: $item.get('BrandNameEn') ?? css('h2.brand')

tests:
  - page: tests/pages/wconcept/product.html
    url: https://www.wconcept.co.kr/Product/300000001
    expect: {type: product_detail, name: 울 플리츠 스커트, price: '98000', original_price: '140000', currency: KRW, brand: ONDO, options: [{value: S}]}
  - {html: '<p>Loading</p>', url: 'https://display.wconcept.co.kr/search', expect: {type: search_results}}
