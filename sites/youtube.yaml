# yaml-language-server: $schema=../schemas/pack.json
# From public client code: no saved page was available.
format: 2
site: youtube
hosts: [youtube.com]
evidence: synthetic

types:
  video: {signals: {site-address: "+30 if path('/watch', '/shorts/*')"}}
  search_results: {signals: {site-address: "+30 if path('/results')"}}

let:
  # The data stays that of the first video when the visitor moves on to another.
  details: assigned('ytInitialPlayerResponse').get('videoDetails').where(url('href').mentions(it.get('videoId')))

set:
  records: >-
    assigned('ytInitialData').find('videoRenderer').each({name: it.get('title.runs.text', 'title.simpleText'),
    url: ('/watch?v=' + it.get('videoId')).link(), image: it.get('thumbnail.thumbnails.url')})

fields:
  video.name:
    from:
      player: $details.get('title')
  video.channel:
    from:
      player: $details.get('author')
  video.views:
    from:
      player: $details.get('viewCount').number()
  video.duration:
    from:
      player: $details.get('lengthSeconds').number()
  list.items:
    from:
      videos: $record_items

tests:
  - page: tests/pages/youtube/watch.html
    url: https://www.youtube.com/watch?v=abcdefghijk
    expect: {type: video, name: Truing a bicycle wheel, channel: Spoke Shed, views: 48210, duration: 615}
  - page: tests/pages/youtube/watch.html
    url: https://www.youtube.com/watch?v=another0000
    expect: {channel: null, views: null}
  - page: tests/pages/youtube/results.html
    url: https://www.youtube.com/results?search_query=wheel
    expect: {type: search_results, items: [{name: Truing a bicycle wheel, url: 'https://www.youtube.com/watch?v=abcdefghijk'}]}
