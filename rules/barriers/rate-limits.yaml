# yaml-language-server: $schema=../../schemas/pack.json
# A 429 is an error page that passes. bot-walls.yaml keeps those that come with a challenge.
format: 2

let:
  is_limited: status() == 429

barriers:
  login_required: &gives-way {signals: {rate-limit: -50 if $is_limited}}
  age_verification: *gives-way
  region_restricted: *gives-way
  error_page:
    signals:
      rate-limit: +20 if $is_limited
    remedies:
      rate-limit:
        when: $is_limited
        hint: a rate limit, after too many requests; wait {wait}, then try again
      rate-limit-without-a-time:
        when: $is_limited
        hint: a rate limit, after too many requests; wait a minute or more, then try again
      come-back:
        when: status() >= 400
        hint: the site cannot serve the page now; wait {wait}, then try again

tests:
  - name: words-alone-are-no-rate-limit
    html: <title>Rate limits</title><h1>Rate limits</h1><p>The API answers 429 after 100 calls in a minute.</p>
    expect: {barriers: [], $is_limited: false}
