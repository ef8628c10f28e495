# yaml-language-server: $schema=../schemas/pack.json
# Say only what differs from the generic rules. They take over wherever a rule here finds nothing.
format: 2
site: SITE
# Each host covers its subdomains, and `name.*` covers every top-level domain.
hosts: [HOST]
# `synthetic` once a test on a page of your own writing passes; `captured` with a recorded page.
evidence: untested

# What the site's style sheets hide. A saved page lacks them.
# hidden: .offscreen

# A page's address often settles its type.
# types:
#   product_detail:
#     signals:
#       site-address: +30 if url('path').matches('^/products/')

# `rules suggest PAGE name=... price=...` writes these. Prefer embedded data to class names.
# fields:
#   product.price:
#     from:
#       own-data: assigned('product').get('price').money()

# `rules record PAGE` saves a page and adds its test below.
