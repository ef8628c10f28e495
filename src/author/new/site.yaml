# yaml-language-server: $schema=../schemas/pack.json
# Say only what differs from the generic rules. They take over wherever a rule here finds nothing.
# `rules suggest PAGE price=... --write` adds rules, `rules record PAGE` adds a test, and `rules reference` has the rest:
#   hidden: .offscreen               # What the site's style sheets hide. A saved page lacks them.
#   let: {state: "assigned('app')"}  # A step of your own, read as $state in this file alone.
#   set: {tiles: "css('.card')"}     # A value for a public name, which the generic rules then use.
format: FORMAT
site: SITE
# Each host covers its subdomains, and `name.*` covers every top-level domain.
hosts: [HOST]
# `synthetic` once a test on a page of your own writing passes; `captured` with a recorded page.
evidence: untested
