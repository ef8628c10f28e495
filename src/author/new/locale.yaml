# yaml-language-server: $schema=../schemas/pack.json
# The words and habits of one language. Those of the base locale apply to its pages too.
format: FORMAT
locale: CODE
# Short, common words that give the language away on a page that does not declare it.
# tells: '\b(word|another)\b'
# The countries that use it, the likeliest first.
# regions: [xx]

# The decimal mark settles amounts such as 1.299.
# numbers: {decimal: ',', multipliers: {k: 1000}}
# dates:
#   day_first: true
#   months:
#     - [first month, its abbreviation]
#   units: {your word for an hour: 3600}

# What pages and schemas call properties, values and units. The base locale's glossary has the keys.
# glossary:
#   names: {weight: 'your word, another'}
#   values: {affirmative: your yes, negative: your no}

# A test is a page and what must be found on it.
# tests:
#   - html: <html lang=CODE><h1>Name</h1><p>12,50 €</p><button>Your words for add_to_cart</button>
#     expect: {locale: CODE, type: product_detail, price: '12.50'}

# Write what sites say, not a translation. A phrase matches whole words, whatever the case and accents.
# `=phrase` must be the whole text, `^phrase` must start it, and `*` lets a word go on.
words:
