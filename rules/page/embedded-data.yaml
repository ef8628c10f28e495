# yaml-language-server: $schema=../../schemas/pack.json
# The lists and the state that a page keeps for scripts and search engines.
format: 2

exports: [script_state]

let:
  script_state: >-
    [css('script[type="application/json"]').json(), flight(), assigned('__INITIAL_STATE__'),
     assigned('__PRELOADED_STATE__'), assigned('__APOLLO_STATE__'), assigned('__NUXT__'), assigned('product'),
     assigned('productData'), assigned('dataLayer'), assigned('dataLayer.push')]

set:
  listed_data: >-
    [jsonld('ItemList', 'OfferCatalog'), microdata('ItemList', 'OfferCatalog')].get('itemListElement')
    .each(it.get('item').where(it.get('name')) ?? it).where(it.get('name')).take(500)

tests:
  - name: list-and-state
    html: >-
      <script type=application/ld+json>{"@type": "ItemList", "itemListElement": [{"item": {"name": "Oar"}}, {"name": "Rowlock"},
      {"item": "https://shop.example.com/p/3"}]}</script><script>window.__INITIAL_STATE__ = {store: 'Quay'};</script><h1>Boat gear</h1>
    expect:
      $listed_data.get('name'): [Oar, Rowlock]
      $script_state.get('store'): Quay
