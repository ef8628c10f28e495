# yaml-language-server: $schema=../../schemas/pack.json
# Whether a page belongs to an application: something that a person works in, and does not read or buy from.
# Forms and types read this, so nothing here may read them.
format: 2

imports:
  page-parts: [footer]
  own-text: [prose_length]
exports: [application]

words:
  hint_application_address:
    [=admin, =administrator, =wp admin, =dashboard, =console, =app, =manage, =backend, =backoffice, =workspace, =workspaces]
  hint_sign_out: [logout, log out, signout, sign out, logoff]

let:
  shown_controls: controls().visible().outside($footer)
  commands: $shown_controls.except('a[href]:not([href^="#"], [href^="javascript:"])')
  priced_pictures: amounts().visible().take(40).where(it.ancestors().take(4).holding('a img').outside('tr, table').where(it.measure('chars') < 400))

picks:
  # The page's body, if it does.
  application:
    among: css('body').first()
    threshold: 4.5
    signals:
      signed-in: +5 if controls().says('sign_out') or css('a[href], form[action]').attr('href', 'action', 'data-url').says('hint_sign_out')
      address: +2.5 if [url('path').capture('^(?:/[a-z]{2})?/([^/]+)'), url('host').capture('^([^.]+)[.][^.]+[.]')].says('hint_application_address')
      widgets: +2 if css('[role=menubar], [role=toolbar], [role=tree], [role=grid], [role=treegrid], [role=application]').visible()
      commands: +3.5 times ($commands.count() / ($shown_controls.count() + 1)).ramp(0.3, 0.7) * $commands.count().ramp(3, 12)
      rows-to-act-on: +2.5 if $commands.closest('tr, [role=row]').unique().count() > 2
      unpublished: +2 if not meta('description', 'og:title', 'og:type') and not css('link[rel=canonical], script[type="application/ld+json"]')
      described: -3 if css('script[type="application/ld+json"], [itemscope], link[rel=canonical]')
      prose: -6 times $prose_length.ramp(800, 4000)
      sells: -12 if controls().says('add_to_cart') or $priced_pictures.count() > 2

tests:
  - name: records-of-a-signed-in-user
    html: <nav><a href=/orders>Orders</a> <a href=/logout>Leave</a></nav><h1>Orders</h1><a href=/orders/new>New order</a>
    expect: {$application.tag(): body}
  - name: shop-with-a-signed-in-user
    html: <nav><a href=/logout>Sign out</a></nav><h1>Wool hat</h1><p>€24.00</p><button>Add to cart</button>
    expect: {$application: null, type: product_detail}
