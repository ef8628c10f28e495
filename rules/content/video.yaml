# yaml-language-server: $schema=../../schemas/pack.json
# The facts of a video's page.
format: 2

imports:
  page-parts: [parts, related]

words:
  hint_channel: [channel, uploader, owner]

groups:
  video:
    types: [video]
    heading: Video
    lines:
      name: 'Name: {name}'
      channel: 'Channel: {channel}'
      views: 'Views: {views}'
      duration: 'Duration: {duration} s'
      uploaded: 'Uploaded: {upload_date}'

let:
  video: jsonld('VideoObject').first() ?? microdata('VideoObject').first() ?? rdfa('VideoObject').first()

fields:
  video.name:
    from:
      data: $video.get('name')
      heading: $heading
      open-graph: meta('og:title')
  video.channel:
    from:
      data: $video.get('author.name', 'author', 'creator.name', 'publisher.name')
      shown: $parts.hinted('hint_channel').visible().outside($related).innermost().where(it.length() < 60)
  video.views:
    from:
      data: >-
        ($video.get('interactionStatistic').where(it.get('interactionType', 'interactionType.@type').matches('Watch'))
        .get('userInteractionCount') ?? $video.get('interactionCount')).number()
      shown: blocks().visible().outside($related).says('views').where(it.length() < 60 and it.gap($heading) < 300).number()
  # In seconds.
  video.duration:
    from:
      data: $video.get('duration').duration().round(0)
      open-graph: meta('video:duration', 'og:video:duration').number()
  video.upload_date:
    from:
      data: $video.get('uploadDate', 'datePublished').date()
      open-graph: meta('video:release_date').date()
      shown: "[css('time').where(it.gap($heading) < 300).attr('datetime'), blocks().visible().where(it.gap($heading) < 100)].date()"

tests:
  - page: tests/pages/video/embedded.html
    url: https://video.example.com/watch?v=k3
    expect: {type: video, name: Splicing a three-strand rope, channel: Bosun's Locker, views: 48210, duration: 3750, upload_date: '2024-06-02'}
  - page: tests/pages/video/shown.html
    url: https://video.example.com/watch/77
    expect: {type: video, channel: Kiln Notes, views: 12500, duration: 412, upload_date: '2025-02-11'}
  - name: longer-than-a-day
    html: >-
      <meta property=og:type content=video.other><h1>The tide, uncut</h1><video src=/t.mp4 controls></video>
      <script type=application/ld+json>{"@type": "VideoObject", "name": "The tide, uncut", "duration": "P1DT30M"}</script>
    url: https://video.example.com/watch?v=t1
    expect: {duration: 88200}
