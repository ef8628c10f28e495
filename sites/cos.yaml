# yaml-language-server: $schema=../schemas/pack.json
# Only the addresses are known. The generic rules read the product's JSON-LD.
format: 2
site: cos
hosts: [cos.com, cosstores.com]
evidence: synthetic

types:
  product_detail: {signals: {site-address: "+30 if path('*/product/*-#', '*/product.*.#.html')"}}
  search_results: {signals: {site-address: "+30 if path('*/search')"}}

fields:
  list.query:
    from:
      search-parameter: param('search')

tests:
  - html: <h1>Boiled wool coat</h1>
    url: https://www.cos.com/en-gb/women/coats/product/boiled-wool-coat-navy-1200100001
    expect: {type: product_detail}
  - html: <h1>Results</h1>
    url: https://www.cos.com/en-gb/search?search=coat
    expect: {type: search_results, query: coat}
