# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: wikipedia
hosts: [wikipedia.org]
evidence: synthetic
hidden: .mw-editsection, .mw-jump-link

types:
  article: {signals: {site-address: "+30 if path('/wiki/*') and $namespace == 0 and not $index"}}
  listing: {signals: {site-address: +30 if $index}}

let:
  # The same in every language: 0 is an article, 14 a category.
  namespace: assigned('wgNamespaceNumber').first()
  index: $namespace == 14 or path('/wiki/List_of_*', '/wiki/Lists_of_*')

content:
  signals:
    site-body: "+3 if it.within('#mw-content-text')"
    site-furniture: "-8 if it.within('.navbox, #catlinks, .printfooter')"

fields:
  article.headline:
    from:
      # The headline in JSON-LD is a description of the subject.
      first-heading: css('#firstHeading')
  list.items:
    from:
      members: "css('.mw-category li a[href]').each({name: it, url: it.link(), ref: it.ref()})"

tests:
  - page: tests/pages/wikipedia/article.html
    url: https://en.wikipedia.org/wiki/Tide_mill
    expect: {type: article, headline: Tide mill}
  - page: tests/pages/wikipedia/category.html
    url: https://de.wikipedia.org/wiki/Kategorie:Mühle
    expect: {type: listing, items: [{name: Gezeitenmühle}, {name: Windmühle}]}
