# yaml-language-server: $schema=../../schemas/pack.json
# The form that a `login` or `form` page is about: its fields, its button, and other ways to sign in.
format: 2

imports:
  page-parts: [footer]
  forms: [form_buttons]
  barriers: [sign_in_forms, own_sign_in, forced_sign_in]

words:
  # The name after `oauth_` is the name in the map.
  oauth_google: [google]
  oauth_apple: [apple]
  oauth_facebook: [facebook]
  oauth_microsoft: [microsoft, azure, entra]
  oauth_github: [github]
  oauth_gitlab: [gitlab]
  oauth_linkedin: [linkedin]
  oauth_x: [twitter, with x]
  oauth_discord: [discord]
  oauth_slack: [slack]
  oauth_amazon: [with amazon, auth amazon]
  oauth_paypal: [paypal]
  oauth_yahoo: [yahoo]
  oauth_kakao: [kakao*, 카카오]
  oauth_naver: [naver, 네이버]
  oauth_line: [with line, =line, line login, auth line, lineで]
  oauth_wechat: [wechat, weixin, 微信]
  oauth_sso: [sso, single sign on, saml, okta]
  hint_main_button: [primary, default]
  hint_oauth: ['oauth*', auth, authorize, openid, sso, saml, login, signin, connect, idp]

groups:
  login:
    types: [login]
    heading: Login
    lines:
      submit: 'Submit: {submit}'
      forgot_password: 'Forgot password: {forgot_password}'
      register: 'Register: {register}'
    rows:
      fields: {under: 'Fields: ', line: '{ref} {purpose|label}< (required){required}>'}
      oauth_providers: {under: 'Sign in with: ', line: '{ref} {name}'}
  form:
    types: [form]
    heading: Form
    lines:
      form_kind: 'Kind: {form_kind}'
      submit: 'Submit: {submit}'
    rows:
      fields: {under: 'Fields: ', line: '{ref} {purpose|label}< (required){required}>'}

let:
  fillable: inputs().visible().except('button, [type=submit], [type=button], [type=image], [type=reset]')
  login_form: ($forced_sign_in ?? $own_sign_in ?? $sign_in_forms).first()
  main_form: forms().outside($chrome).where(it.holding($usable)).sort_by(0 - $usable.within(it).count()).first()
  usable: $fillable.except($fillable.covered()) ?? $fillable
  submit_buttons: >-
    [inputs().is('[type=submit], [type=image]'), inputs().is('button:not([type])'), $form_buttons.says('login', 'register', 'send_form')].visible()
  # Of several buttons, one must stand out. To name the wrong one is worse than to name none.
  sending_buttons: $submit_buttons.within($main_form).unique().where(not it.says('turn_away'))
  worded_buttons: $sending_buttons.says('send_form', 'save_changes', 'register') ?? $sending_buttons.says('create')
  # A link to the site's own profile on a network is no way to sign in.
  oauth_buttons: >-
    controls().visible().outside($footer).where(it.length() < 60).except($fillable)
    .where(it.says('sign_in_with', 'login') or it.attr('href').says('hint_oauth') or not it.link() or [it, it.parent()].hinted('hint_oauth'))
  # Until its provider is found, a button's `name` is all that it says.
  oauth_labels:
    each: $oauth_buttons
    fields:
      name: "[it.text(), it.name(), it.hints(), it.attr('href', 'data-provider').replace('[?].*', '')].join(' ')"
      ref: it.ref()
  # The common providers are looked for first. A button that names none of either kind is dropped.
  main_providers: >-
    $oauth_labels.each({name: it.entry('name').which('oauth_google', 'oauth_apple', 'oauth_facebook', 'oauth_microsoft',
    'oauth_github', 'oauth_gitlab', 'oauth_linkedin', 'oauth_x', 'oauth_discord', 'oauth_slack')}.with(outer) ?? it)
  all_providers: >-
    $main_providers.each(it.where(it.entry('name').matches('^oauth_[a-z]+$')) ?? {name: it.entry('name').which('oauth_amazon',
    'oauth_paypal', 'oauth_yahoo', 'oauth_kakao', 'oauth_naver', 'oauth_line', 'oauth_wechat', 'oauth_sso')}.with(outer))

fields:
  login.fields:
    many: true
    from:
      form:
        each: $fillable.within($login_form)
        fields: &field
          ref: it.ref()
          purpose: it.purpose()
          label: it.name().clip(40)
          required: if it.is('[required], [aria-required=true]') then true
  login.submit:
    from:
      button: ($submit_buttons.within($login_form).where(not it.says('sign_in_with') or it.length() < 12) ?? $submit_buttons.within($login_form)).sort_by(0 - it.says('login').count()).ref()
  login.oauth_providers:
    many: true
    from:
      buttons: "$all_providers.each({name: it.entry('name').replace('^oauth_', '')}.with(outer))"
  login.forgot_password:
    from:
      link: controls().visible().except($fillable).says('recover_password').ref()
  login.register:
    from:
      link: controls().visible().except($fillable).says('register').sort_by(it.within($chrome).count()).ref()

  form.form_kind:
    from:
      kind:
        - if $main_form.is(forms('registration')) then 'registration'
        - if $main_form.is(forms('password_recovery')) then 'password_recovery'
        - if $main_form.is(forms('contact')) then 'contact'
        - if $main_form.is(forms('newsletter')) then 'newsletter'
        - if $main_form.is(forms('order')) then 'order'
        - if $main_form.is(forms('search')) then 'search'
        - if $main_form.is(forms('login')) then 'login'
  form.fields:
    many: true
    from:
      form:
        each: $fillable.within($main_form).take(40)
        fields: *field
  form.submit:
    from:
      button: $sending_buttons.when($sending_buttons.name().unique().count() == 1).ref()
      marked: $sending_buttons.hinted('hint_main_button').when($sending_buttons.hinted('hint_main_button').name().unique().count() == 1).ref()
      worded: $worded_buttons.sort_by(it.name().length()).ref()

tests:
  - page: tests/pages/forms/login-with-providers.html
    url: https://www.example.com/login
    expect:
      {type: login, oauth_providers: [{name: google, ref: 1}, {name: apple, ref: 2}], fields: [{purpose: username,
       required: true}, {purpose: password}, {purpose: remember_me}], submit: 6, forgot_password: 7, register: 8}
  - page: tests/pages/forms/contact.html
    url: https://www.example.com/contact
    expect: {type: form, form_kind: contact, fields: [{purpose: full_name, label: Name, ref: 1}, ...], submit: 9}
