format: 2
words: {take: [take it, "add*"]}
currencies: {EUR: {signs: [€]}}
let:
  prices: css('.price b')
types:
  product_detail: {threshold: 20, signals: {address: "+30 if path('/ware/*')"}}
groups:
  product: {lines: {price: "Price: {price}"}}
fields:
  product.price: {from: {shown: $prices.money()}}
