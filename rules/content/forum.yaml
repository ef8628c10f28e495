# yaml-language-server: $schema=../../schemas/pack.json
# The posts of a thread, each with its author and votes. A wrong name or count is worse than none.
format: 2

imports:
  page-parts: [parts]
exports: [opening_post, titled_posts, post_titles, post_frames, post_words]

words:
  hint_post: [post, message, comment, answer, reply, question, comtr, blockpost, postbit, postcontainer, tpost]
  hint_poster: [author, username, bigusername, user name, user, poster, creator, nick*, byline, member name, display name, postprofile, postleft]
  hint_poster_name: [username, bigusername, user name, nick*, author name, member name, display name]
  # What stands around a post's text.
  hint_post_frame: [profile, meta, head, header, footer, postfoot, info, tagline, attribution, actions, controls, menu, buttons]
  hint_signature: [signature, sig]
  hint_post_text: [post body, post text, post content, postmsg, post message, message body, message text, comment body, comment content, comment text, cooked, usertext body]
  # What is named after a member without being a name, and the names of other members.
  hint_not_poster:
    [user title, usertitle, rank, badge*, banner, status, stats, statistics, count, reputation, flair, ip, time, date, role, group,
     location, joined, level, avatar, 'mention*']
  hint_others:
    [quote, quoted, like, likes, liked, reaction*, thanks, edited, last edit, lastedit, editor, reply to, replyto, in reply, replied to,
     signature text, last post*, lastpost*, participants]
  hint_reply: [comment, answer, reply, comtr]
  hint_votes: [vote, votes, votecount, score, upvote*, points]
  hint_not_votes: [reputation, rep, karma, downvote*, down, poll, user, author, member]

groups:
  forum:
    types: [forum]
    heading: Thread
    lines:
      posts: 'Posts: {post_count}<, by {authors}>'

let:
  small_parts: $parts.where(it.measure('chars') < 500)
  member_panes: "[$small_parts.hinted('hint_poster').where(not it.holding([$sentences, $marked_texts])), css('[itemprop~=author]')].outside($chrome.outside($boxes))"
  # One post, with its replies, may be most of the page.
  boxes: >-
    [css('article, [itemprop=comment], [itemprop$=Answer], [data-author]'), css('[class], [id]').except('html, body, main').hinted('hint_post')]
    .unique().readable()
  marked_texts: "[css('[itemprop=text], [itemprop=articleBody], .postbody .content'), $parts.hinted('hint_post_text')].innermost()"
  sentences: $content.where(it.measure('chars') > 50 and it.measure('link_share') < 0.3).matches('[^0-9][.?!。]( |$)')
  frames: >-
    [$small_parts.hinted('hint_post_frame').where(not it.holding($sentences)), $small_parts.hinted('hint_signature'), $member_panes]
    .where(not it.holding($marked_texts))
  quotes: "[css('blockquote, cite, q').where(not it.holding($marked_texts) and not it.hinted('hint_post', 'hint_post_text')), $small_parts.hinted('hint_others').where(not it.holding($marked_texts))]"
  profile_links: >-
    css('a[href]').where(it.attr('href').matches('(?i-u)(^|/)(u|users?|members?|profiles?|people)(/[%\w]|-[0-9])|(member(list)?|profile|user)[.]php|action=profile|/[~@][a-z]'))
  name_candidates: >-
    [$member_panes.innermost(), $member_panes.css('a, [itemprop=name], dt'), $profile_links, css('[rel~=author]')].unique()
    .within($boxes).readable().where(it.measure('chars') > 0 and it.measure('chars') < 50)
  # What someone wrote, as opposed to the lines about them and about the time.
  written_blocks: >-
    blocks().within($boxes).outside($frames).outside('button, h1')
    .where(it.measure('chars') > 100 or it.within($marked_texts)
    or it.measure('chars') > 20 and it.density('own', $name_candidates) == 0 and not it.date() and not it.says('forum_words'))
  own_boxes: $boxes.holding($written_blocks)
  named_boxes: "[$names.closest($own_boxes), $own_boxes.is('[data-author], [itemprop=comment], [itemprop$=Answer]')]"
  post_texts: $written_blocks.where(it.is($content) or it.within($marked_texts))
  # A box is a post by its own text, and not by that of the replies in it.
  posts: $post_texts.closest($named_boxes).unique().sort_by(it.measure('position'))
  posters: $names.unique_by(it.closest($named_boxes)).where(it.closest($named_boxes).is($posts))
  vote_counts: >-
    [css('[itemprop=upvoteCount]'), $small_parts.hinted('hint_votes')].within($own_boxes).outside($member_panes).readable()
    .matches('^[^0-9]{0,12}[0-9][0-9.,]*[^0-9]{0,12}$').where(not [it, it.parent()].hinted('hint_not_votes') and not it.within($quotes)).innermost()
  # The column of votes may stand just before the box that has the text and the name.
  loose_votes: $vote_counts.where(not it.closest($named_boxes).is($posts) and it.closest($own_boxes).blocks().is($post_texts).first().after(it))
  # In the map each post stands under its author and votes, in place of all that a site sets around it.
  titled_posts: $posts.when($type == 'forum' and $posts.count() > 1)
  post_titles: >-
    field('forum.posts').when($titled_posts)
    .each([('Post by ' + it.entry('author')) ?? 'Post', it.entry('date'), 'votes: ' + it.entry('votes')].join(', '))
  # A thread's later pages start with a reply, and so does one whose question is set in other markup.
  opening_post: >-
    field('forum.posts').when($type == 'forum' and not url('href').matches('(?:page|start)[-=/]?[0-9]') and not $posts.first().hinted('hint_reply')).first()
  post_words: $post_texts.when($titled_posts)
  post_frames: "[$frames, $vote_counts].when($titled_posts).within($titled_posts.holding($posters))"
  declared_posts:
    - jsonld('DiscussionForumPosting', 'Question', 'Answer', 'Comment')
    - microdata('DiscussionForumPosting', 'Question', 'Answer', 'Comment')

picks:
  names:
    among: $name_candidates
    threshold: 1
    signals:
      member-part: +1 if it.within($member_panes)
      declared: +3 if it.is('[itemprop=name]') and it.within('[itemprop~=author]') or it.is('[rel~=author]')
      profile-link: +2 if it.within($profile_links)
      named-so: +1.5 if [it, it.parent()].hinted('hint_poster_name')
      more-than-a-name: -2 if it.css('*').is($name_candidates).where(it.measure('chars') < outer.measure('chars'))
      a-time: -9 if it.date() or it.matches('[0-9]:[0-9]{2}') or it.holding('time') or it.within('time')
      a-figure: -9 if it.matches('^[#(+0-9][0-9.,k) ]*$|^[0-9]+ |:[ ]?[0-9]|^.$')
      a-remark: -3 if it.says('forum_words', 'reply', 'not_the_author')
      a-title: -9 if [it, it.parent().where(it.measure('chars') == outer.measure('chars'))].hinted('hint_not_poster') and not it.hinted('hint_poster_name') or it.is('[itemprop=jobTitle]')
      another-member: -9 if it.within($quotes) or it.within($marked_texts) and not it.within('[itemprop~=author]') or it.matches('^@') and not it.within($member_panes)
      in-a-sentence: -9 if not it.within($member_panes) and it.closest(blocks()).measure('chars') > 150
      an-editor: -9 if it.ancestors().take(3).where(it.measure('chars') < 130).blocks().where(not it.after(outer)).says('not_the_author')

fields:
  forum.posts:
    many: true
    from:
      shown:
        each: $posts.when($posts.count() > 1)
        fields:
          author: it.attr('data-author') ?? it.css('*').is($posters).where(it.closest($named_boxes).is(outer))
          # Counts that disagree, as those for and against do, give none.
          votes: >-
            (it.css('*').is($vote_counts).where(it.closest($named_boxes).is(outer)) ?? $loose_votes.before(it).last().where(it.gap(outer) < 40))
            .text().unique().join('|').matches('^[^|]+$').each(if it.matches('[-−–] ?[0-9]') then 0 - it.number().abs() else it.number())
          date: it.css('time').outside($quotes).where(it.closest($named_boxes).is(outer)).attr('datetime').date()
          text: >-
            it.blocks().is($post_texts).where(it.closest($named_boxes).is(outer))
            .each(if it.within($quotes) then '“' + it.text() + '”' else it.text()).join(' ')
      data:
        each: $declared_posts.where(it.get('text', 'articleBody'))
        fields:
          author: it.get('author.name', 'author')
          votes: it.get('upvoteCount').number()
          date: it.get('datePublished', 'dateCreated').date()
          text: it.get('text', 'articleBody')
  forum.post_count:
    from:
      posts: field('forum.posts').count().where(it > 0)
  forum.authors:
    many: true
    from:
      posts: field('forum.posts').entry('author').unique().take(10)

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
  - name: votes-and-editors
    html: >-
      <script type=application/ld+json>{"@type": "QAPage"}</script><h1>Why does my chain skip?</h1> <div class=question><div
      class=score>7</div> <div class=post-cell><div class=post-text><p>My chain skips on the two smallest sprockets when I stand on
      the pedals.</p></div> <div class=user-info><div class=user-action-time>edited Jun 2, 2025 at 9:10</div> <div
      class=user-details><a href=/users/4/ulla>ulla</a> <span class=reputation-score>812</span></div></div> <div class=user-info><div
      class=user-action-time>asked Jun 2, 2025 at 9:10</div> <div class=user-details><a href=/users/4/mira>mira</a> <span
      class=reputation-score>812</span></div></div></div></div> <div class=answer><div class=score>41 votes</div> <div
      class=post-cell><div class=post-text><p>The sprockets wore to fit the old chain, so the cassette has to go as well.</p></div>
      <div class=user-info><div class=user-action-time>answered Jun 2, 2025 at 9:10</div> <div class=user-details><a
      href=/users/4/tobin>tobin</a> <span class=reputation-score>812</span></div></div></div></div> <div class=answer><div
      class=score>−3</div> <div class=post-cell><div class=post-text><p>That was it, and it has not skipped once in a week of
      hills.</p></div> <div class=user-info><div class=user-action-time>answered Jun 2, 2025 at 9:10</div> <div class=user-details><a
      href=/users/4/ulla>ulla</a> <span class=reputation-score>812</span></div></div></div></div>
    url: https://qa.example.com/questions/7123/chain
    expect:
      authors: [mira, tobin, ulla]
      posts: [{author: mira, votes: 7}, {author: tobin, votes: 41}, {author: ulla, votes: -3}]
  - name: dates-ranks-and-quotes-de
    html: >-
      <html lang=de><h1>Kette springt</h1> <div class=post><dl class=postprofile><dt><a href=memberlist.php?u=2>speiche</a></dt><dd
      class=user-rank>Stammgast</dd><dd>Beiträge: 91</dd></dl> <div class=postbody><p class=author>Mo 3. Feb 2025, 09:10</p> <div
      class=content>Meine neue Kette springt auf den kleinen Ritzeln, wenn ich im Stehen fahre.</div></div></div> <div class=post><dl
      class=postprofile><dt><span class=username>Gast</span></dt><dd class=user-rank>Stammgast</dd><dd>Beiträge: 91</dd></dl> <div
      class=postbody><p class=author>Mo 3. Feb 2025, 10:02</p> <div class=content><blockquote><cite><a
      href=memberlist.php?u=2>speiche</a> schrieb:</cite> Meine neue Kette springt.</blockquote> Die Ritzel sind verschlissen, also
      muss die Kassette auch neu.</div></div></div>
    url: https://forum.example.de/viewtopic.php?t=4711
    expect: {type: forum, authors: [speiche, Gast], posts: [{author: speiche, votes: null}, {author: Gast}]}
  - name: nested-replies
    html: >-
      <h1>Chain skips</h1> <div class=comment><a class=author href=/u/mira>mira</a> <span class=points>12 points</span> <div
      class=comment-body><p>My chain skips on the two smallest sprockets when I stand on the pedals.</div> <div class=comment><a
      class=author href=/u/tobin>tobin</a> <span class=upvotes>5</span> <span class=votes>3</span> <div class=comment-body><p><a
      href=/u/mira>@mira</a> The sprockets wore to fit the old chain, so the cassette has to go as well.</div></div></div>
    url: https://forum.example.com/t/chain/8123
    expect:
      posts: [{author: mira, votes: 12, text: 'My chain skips on the two smallest sprockets when I stand on the pedals.'}, {author: tobin, votes: null}]
