# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: zalando
hosts: [zalando.*]
evidence: synthetic

types:
  product_detail: {signals: {site-address: +30 if $article_number}}
  search_results: {signals: {site-address: "+30 if param('q') and not $article_number"}}

let:
  article_number: url('path').capture('-([0-9a-z]{9}-[0-9a-z]{3})[.]html$')

set:
  buy_buttons: css('[data-testid=pdp-add-to-cart]').controls().visible() ?? $usual_buy_buttons

fields:
  product.name:
    from:
      # The heading starts with the brand.
      product-title: css('[data-testid=product_title-product-name]')
  product.price:
    from:
      price-box: css('[data-testid=pdp-price-container]').amounts().first().money()
  product.sku:
    from:
      # Each size has a longer number of its own.
      article: $product.get('productGroupID', 'sku').where(it.lower() == $article_number)

tests:
  - page: tests/pages/zalando/product.html
    url: https://en.zalando.de/fjellbu-rain-jacket-blue-fj122t0ab-k11.html
    expect: {type: product_detail, name: Rain jacket - blue, price: '63.95', brand: Fjellbu, sku: FJ122T0AB-K11}
  - {html: '<p>Loading</p>', url: 'https://en.zalando.de/catalogue/?q=jacket', expect: {type: search_results}}
