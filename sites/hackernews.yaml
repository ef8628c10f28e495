# yaml-language-server: $schema=../schemas/pack.json
format: 2
site: hackernews
hosts: [news.ycombinator.com]
language: en
evidence: synthetic

types:
  forum: {signals: {site-address: "+30 if path('/item')"}}
  listing: {signals: {site-address: "+30 if css('.titleline') and not path('/item')"}}

groups:
  list:
    rows:
      items: {line: '- <{ref} >{name}< ({site})>< — {points} points><, by {author}>'}

fields:
  list.items:
    from:
      # A story takes two rows of the table.
      stories:
        each: css('tr.athing').holding('.titleline')
        fields:
          name: it.css('.titleline > a')
          url: it.css('.titleline > a').link()
          ref: it.css('.titleline > a').ref()
          site: it.css('.sitestr')
          points: it.next().css('.score').number()
          author: it.next().css('.hnuser')
          thread: it.next().css('.age a').link()
  forum.posts:
    from:
      comments: >-
        css('tr.comtr').holding('.commtext').each({author: it.css('.hnuser'), date: it.css('.age').attr('title').date(),
        depth: it.css('.ind').attr('indent').number(), text: it.css('.commtext')})

tests:
  - page: tests/pages/hackernews/front.html
    url: https://news.ycombinator.com/news
    expect:
      type: listing
      items: [{name: How tide tables are computed, points: 128, author: user1, thread: 'https://news.ycombinator.com/item?id=1'}]
  - page: tests/pages/hackernews/thread.html
    url: https://news.ycombinator.com/item?id=1
    expect: {type: forum, posts: [{author: user2, depth: 0, text: Kelvin built a machine for this.}, {author: user1, depth: 1}]}
