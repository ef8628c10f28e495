# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: github
hosts: [github.com]
evidence: synthetic

types:
  listing: {signals: {site-address: "+30 if $main_site and path('/trending*', '/topics/*', '/*/*/issues', '/*/*/pulls')"}}
  search_results: {signals: {site-address: "+30 if $main_site and path('/search')"}}
  forum: {signals: {site-address: "+30 if $main_site and path('/*/issues/#', '/*/pull/#', '/*/discussions/#')"}}
  documentation: {signals: {site-address: "+30 if url('host') == 'docs.github.com'"}}

let:
  main_site: url('host') == 'github.com'

groups:
  list:
    rows:
      items: {line: '- <{ref} >{name}< ({language})>< ★ {stars}>< — {description}>'}

fields:
  list.items:
    from:
      repositories:
        each: if $main_site then css('article').holding('h2 a, h3 a')
        fields:
          name: it.css('h2, h3')
          url: it.css('h2 a, h3 a').last().link()
          ref: it.css('h2 a, h3 a').last().ref()
          description: it.css('p')
          language: it.css('[itemprop=programmingLanguage]')
          stars: "it.css('a[href$=\"/stargazers\"], #repo-stars-counter-star')"

tests:
  - page: tests/pages/github/trending.html
    url: https://github.com/trending
    expect:
      type: listing
      items: [{name: example / tidetable, url: 'https://github.com/example/tidetable', language: Rust, stars: '1,204'}]
  - html: <h1>Crash on an empty file</h1>
    url: https://github.com/example/tidetable/issues/12
    expect: {type: forum}
  - {html: '<p>Loading</p>', url: 'https://github.com/search', expect: {type: search_results}}
  - {html: '<p>Loading</p>', url: 'https://docs.github.com/en/actions', expect: {type: documentation}}
