# yaml-language-server: $schema=../../schemas/pack.json
# The posts of a thread. The text map names who took part; their words are its main content.
format: 2

imports:
  page-parts: [parts]

words:
  hint_post: [post, message, comment, answer, reply, question, comtr]
  hint_poster: [author, username, user name, user, poster, creator, nick*]

groups:
  forum:
    types: [forum]
    heading: Thread
    lines:
      posts: 'Posts: {post_count}<, by {authors}>'

let:
  posters: css('[class]').hinted('hint_poster').readable().where(it.measure('chars') > 0 and it.measure('chars') < 40).innermost()
  # The smallest post-like elements that hold both a name and some of the main content.
  posts: >-
    [css('article'), $parts.hinted('hint_post')].unique().readable().holding($posters)
    .holding($content.where(it.measure('chars') > 20 and not it.holding($posters))).innermost().sort_by(it.measure('position'))
  declared_posts:
    - jsonld('DiscussionForumPosting', 'Question', 'Answer', 'Comment')
    - microdata('DiscussionForumPosting', 'Question', 'Answer', 'Comment')

fields:
  forum.posts:
    many: true
    from:
      shown:
        each: if $posts.count() > 1 then $posts
        fields:
          author: $posters.within(it).first()
          date: it.css('time').attr('datetime').date()
          text: it.blocks().is($content).where(not it.holding($posters) and not it.css('button')).join(' ')
      data:
        each: $declared_posts.where(it.get('text', 'articleBody'))
        fields:
          author: it.get('author.name', 'author')
          date: it.get('datePublished', 'dateCreated').date()
          text: it.get('text', 'articleBody')
  forum.post_count:
    from:
      posts: field('forum.posts').count().where(it > 0)
  forum.authors:
    many: true
    from:
      shown: $posters.within($posts).when($posts.count() > 1).unique_by(it.closest($posts)).text().unique().take(10)

tests:
  - page: tests/pages/forum/thread.html
    url: https://forum.example.com/t/chain-skips-under-load/812
    expect:
      type: forum
      post_count: 3
      authors: [spokes, marta_k]
      posts:
        - {author: spokes, date: '2025-03-02', text: 'My new chain skips on the two smallest sprockets, but only when I stand on the pedals. The old one never did.'}
        - {author: marta_k}
        - {author: spokes, date: '2025-03-09'}
