# yaml-language-server: $schema=../../schemas/pack.json
# What a control is for. Each answers `find` with `intent:NAME`.
format: 2

imports:
  page-parts: [navigation]
  pagination: [next_links]
  consent: [consent_refusals, consent_approvals]

intents:
  search: "[inputs('query'), forms('search').controls(), controls().where(it.role() == 'searchbox' or it.says('search'))]"
  login: "[forms('login').controls(), controls().says('login')]"
  register: "[forms('registration').controls(), controls().says('register')]"
  add_to_cart: controls().says('add_to_cart')
  cart: controls().says('cart').except(intent('add_to_cart'))
  buy: "[$buy_buttons, controls().says('add_to_cart', 'buy_now', 'buy_otherwise', 'purchase')]"
  checkout: "[controls().says('checkout'), inputs().within(inputs('card_number').closest(forms()))]"
  quantity: "[inputs('quantity'), controls().says('quantity')]"
  remove: controls().says('remove')
  next_page: $next_links
  subscribe: controls().says('subscribe')
  accept: $consent_approvals
  reject: $consent_refusals
  submit: css('form [type=submit], form [type=image], form button:not([type])')
  fill_form: >-
    [inputs(), css('textarea, select, input:not([type=button]), [role=textbox]'), controls().says('send_form', 'subscribe', 'register')]
  navigate: "[$navigation.controls(), $next_links, controls().says('site_menu', 'home_page', 'recover_password')]"
  read: "[controls().says('read_more', 'read_on'), css('summary, article h2 a[href], article h3 a[href]')]"
  extract: "[controls().says('export'), css('a[download]')]"
  # What is typed into these goes to a program: nothing is cleared first, or read back.
  terminal: css('.xterm textarea, .terminal textarea, .terminal-wrapper textarea, [id^="hterm:"] textarea, x-screen')

tests:
  - name: a-terminal
    html: <div class="terminal xterm"><textarea aria-label="Terminal input"></textarea></div><textarea name=note></textarea>
    expect:
      intent('terminal').attr('aria-label'): Terminal input
  - name: shop-controls
    html: >-
      <form role=search><input name=q aria-label=Search></form><a href=/cart>Cart</a> <a href=/login>Sign in</a>
      <h1>Wool hat</h1><p>€24.00</p><form><input name=qty aria-label=Quantity><button>Add to cart</button></form>
    expect:
      intent('add_to_cart'): Add to cart
      intent('cart'): Cart
      intent('login'): Sign in
      intent('quantity').attr('name').unique(): qty
      intent('search').attr('name').unique(): q
      intent('submit'): Add to cart
      intent('checkout'): null
  - name: ways-to-take-and-to-go
    html: >-
      <nav><a href=/shop>Shop</a></nav><a href=/owls>Read more</a> <a href=/a.csv download>Figures</a>
      <button>Print</button> <button>Purchase a licence</button> <a href=/up>Back</a>
      <form><textarea aria-label=Note></textarea></form>
    expect:
      intent('navigate').unique(): [Shop, Back]
      intent('read'): Read more
      intent('extract'): [Print, Figures]
      intent('buy').unique(): Purchase a licence
      intent('fill_form').unique().name(): Note
