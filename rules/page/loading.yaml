# yaml-language-server: $schema=../../schemas/pack.json
# What shows that a live page has more to come, beyond ARIA's busy marks and what visibly turns or pulses.
format: 2

imports:
  page-parts: [parts, text_length]

words:
  hint_skeleton: [skeleton, skeletons, shimmer]
  hint_spinner: [spinner, throbber, preloader]

groups:
  # No map shows this field.
  loading: {when: 'false'}

let:
  # Streamlit says nothing to ARIA while its script runs.
  running_apps: css('[data-test-script-state]').except('[data-test-script-state=notRunning], [data-test-script-state=compilationError]')
  stand_ins: >-
    $parts.hinted('hint_skeleton', 'hint_spinner').visible().where(it.measure('chars') == 0 and not it.measure('window_share') == 0)
    .where(not it.holding(controls()) and not it.holding('img:not([src*=".gif"]), iframe, canvas, video'))
  # On a full page, a lone one more likely holds the place of an advert.
  telling_stand_ins: $stand_ins.when($text_length < 1000 or $stand_ins.count() > 2)

fields:
  # An answer waits while there are more of these than before.
  loading.marks:
    from:
      shown: '[$running_apps, $telling_stand_ins].count()'

tests:
  - name: skeleton
    html: >-
      <nav><a href=/>Home</a></nav><main data-test-script-state=notRunning><div class=card-skeleton></div><div class=skeleton hidden></div>
      <span class=ui-spinner><input aria-label=Amount></span><p class=skeleton>The bones of a plan</p></main>
    expect:
      $stand_ins.attr('class'): card-skeleton
      field('loading.marks'): 1
  - name: running-script
    html: <div data-test-script-state=running><h1>Sales</h1></div>
    expect:
      field('loading.marks'): 1
