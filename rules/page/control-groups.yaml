# yaml-language-server: $schema=../../schemas/pack.json
# What controls stand in. Each answers `find` with `group:NAME`, as every area and every kind of form does.
format: 2

imports:
  page-parts: [footer, dialogs]
  consent-shapes: [consent_banner]

let:
  layers: "[css('dialog, [role=dialog], [role=alertdialog]'), [$dialogs, $consent_banner].outermost()]"
  menus: css('nav, [role=navigation]')
  paying_forms: forms().holding([inputs('card_number'), controls().says('checkout')])

# The first that has an element names it, so other words for a kind follow it.
control_groups:
  login_form: forms('login')
  sign_in_form: forms('login')
  registration_form: forms('registration')
  sign_up_form: forms('registration')
  search_form: forms('search')
  checkout_form: $paying_forms
  payment_form: $paying_forms
  dialog: $layers
  modal: $layers
  navigation: $menus
  search: css('search, [role=search]')
  header: css('header, [role=banner]').outside($layers)
  banner: css('header, [role=banner]').outside('main, article').outside($layers)
  footer: $footer
  contentinfo: $footer
  main: css('main, [role=main]')
  aside: css('aside, [role=complementary]')
  complementary: css('aside, [role=complementary]')
  fieldset: css('fieldset, [role=group], [role=radiogroup]')
  region: css('section[aria-label], section[aria-labelledby], [role=region]')

tests:
  - name: a-form-that-takes-a-card
    html: >-
      <nav><a href=/>Home</a></nav><form id=news><input type=email aria-label=Email><button>Subscribe</button></form>
      <form id=pay><input autocomplete=cc-number aria-label="Card number"><button>Continue</button></form>
    expect:
      $paying_forms.attr('id'): pay
      $menus: Home
      $layers: null
