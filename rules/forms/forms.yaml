# yaml-language-server: $schema=../../schemas/pack.json
# Kinds of form; `it` is the form. `rules fit` gave the weights. purposes.yaml labels the fields.
format: 2

imports:
  page-parts: [navigation, header, footer]
  application: [application]
exports:
  [form_buttons, password_boxes, text_areas, text_boxes, email_boxes, query_boxes, search_worded, user_boxes,
   one_box_forms, long_forms, record_forms]

words:
  hint_form_search: ['*search*', '*suche*', 'recherche*', 'busca*', busqueda, '*cerca', 'zoek*', 'szuk*', 'hled*', sok, soeg, haku, find, finder, query, cse, srch]
  hint_form_login:
    ['*login*', log in, 'logon*', log on, '*signin*', sign in, auth, 'authenticat*', session, sessions, connexion, identification, 'anmeld*', security check]
  hint_form_register:
    ['*regist*', '*signup*', sign up, join, create, 'createaccount*', new user, new account, inscription, 'cadastr*', reg, 'rejestr*']
  hint_form_recover:
    ['*forgot*', '*forget*', 'lost*', '*reset*', '*recover*', '*remind*', 'retriev*', 'sendpass*', send password, password new, 'recupera*', restore, 'oubli*', '*vergessen']
  hint_account: ['*account*', customer, member]
  hint_form_password: ['*passw*', '*pwd*', pass, pw]
  hint_form_contact: ['*contact*', '*kontakt*', 'contat*', '*comment*', '*feedback*', 'enquir*', 'inquir*', wpcf, reply, 'callback*', message]
  hint_form_newsletter:
    ['*newsletter*', '*subscri*', mailing*, list manage, mailchimp, mc embedded, feedburner, aweber, constantcontact, createsend, optin, opt in, nl, news, email signup, emailsignup]
  hint_form_order:
    ['*cart*', '*basket*', '*warenkorb*', panier, carrello, 'carrinho*', carrito, 'buy*', checkout, order, add product, addproduct, bag, purchase, kurv]
  hint_form_other:
    ['*poll*', '*vote*', 'lang*', '*currenc*', locale, 'jump*', 'forumjump', compare, 'wishlist*', rating, friend, share, 'calc*', survey, 'track*']
  hint_form_refine: ['*sort*', '*filter*', 'facet*', 'refine*', limit, per page, '*perpage', order by, orderby, make, model, 'manuf*', brand, 'categor*', price]

let:
  form_buttons: >-
    forms().css('button, input[type=submit], input[type=image], input[type=button], [role=button], a[class*=btn], a[class*=button], a[href^=javascript], a[onclick]')
    .except('[type=reset]')
  form_titles: css('h1, h2, h3, h4, h5, h6, legend, caption, [class*=title], [class*=heading]').where(it.measure('elements') < 8).when(forms())
  password_boxes: inputs().is('input[type=password]')
  text_areas: inputs().is('textarea').where(not it.hinted('hint_captcha'))
  text_boxes: >-
    inputs().is('input:not([type=submit], [type=button], [type=image], [type=reset], [type=checkbox], [type=radio], [type=password], [type=file], [type=range])')
  email_boxes: $text_boxes.where(it.is('[type=email]') or it.hinted('hint_email') or [it, it.attr('placeholder', 'value')].says('field_email'))
  query_boxes: $text_boxes.where(it.is('[type=search]') or it.attr('name').says('hint_query'))
  search_worded: $text_boxes.where(it.hinted('hint_form_search') or [it, it.attr('placeholder', 'value')].says('search'))
  user_boxes: $text_boxes.where(it.hinted('hint_username') or it.says('field_username'))
  name_boxes: $text_boxes.except($user_boxes).where(it.hinted('hint_name', 'hint_given_name', 'hint_family_name') or it.says('field_name', 'field_given_name', 'field_family_name'))
  phone_boxes: $text_boxes.where(it.is('[type=tel]') or it.hinted('hint_phone') or it.says('field_phone'))
  quantity_boxes: inputs().where(it.hinted('hint_quantity') or it.says('quantity'))
  # Forms by how many boxes there are to type in.
  boxless_forms: forms().where(not it.holding([$text_boxes, $password_boxes, $text_areas]))
  one_box_forms: forms().where(it.inputs().is([$text_boxes, $password_boxes, $text_areas]).count() == 1)
  long_forms: forms().where(it.inputs().is($text_boxes).count() > 2)
  # The one form that the page is about, to which its title and address may be put down.
  central_forms: forms().outside([$header, $footer, $navigation]).except(forms().holding([$query_boxes, $search_worded])).except($boxless_forms)
  # In an application, a form that asks for no address to answer to is about a record.
  record_forms: forms().when($application).where(not it.holding([$email_boxes, $password_boxes]))
  saving_forms: forms().holding($form_buttons.visible().says('create', 'save_changes').where(not it.says('contact_us', 'send_form')))

forms:
  search:
    threshold: 2.8
    signals:
      query-box: +3.2 if it.holding($query_boxes)
      worded-box: +2.2 if it.holding($search_worded)
      named: +1.6 if it.hinted('hint_form_search') or it.is('[role=search]')
      wrapper: +0.9 if it.ancestors().take(2).hinted('hint_form_search')
      action: +2.1 if it.attr('action').says('hint_form_search')
      button: +2.1 if it.holding($form_buttons.says('search', 'hint_form_search'))
      button-named: +1.3 if it.holding($form_buttons.where(it.hinted('hint_form_search') or it.attr('src').says('hint_form_search')))
      heading: +1.1 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 200).says('search')
      get: +0.7 if it.is('form:not([method=post])')
      one-box: +0.9 if it.is($one_box_forms)
      dropdowns: +0.9 if it.css('select').count() > 1
      refines: +2.9 if it.hinted('hint_form_refine') or it.inputs().hinted('hint_form_refine')
      no-box: -0.5 if it.is($boxless_forms)
      email: -2.7 if it.holding($email_boxes)
      password: -4.2 if it.holding($password_boxes)
      text-area: -3 if it.holding($text_areas)
      other-errand: -1.3 if it.hinted('hint_form_other') or it.css('select').hinted('hint_form_other')
  login:
    fixed: [buys]
    threshold: 2.7
    signals:
      one-password: +3.9 if it.inputs().is($password_boxes).count() == 1
      two-passwords: -1 if it.inputs().is($password_boxes).count() > 1
      one-name: +1 if it.holding($password_boxes) and it.inputs().is($text_boxes).count() == 1
      named: +1.3 if it.hinted('hint_form_login')
      action: +1.3 if it.attr('action').says('hint_form_login')
      button: +2.8 if it.holding($form_buttons.where(it.says('login') or it.hinted('hint_form_login')))
      heading: +1.5 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 200).says('login')
      remember: +1.4 if it.css('[type=checkbox]').where(it.says('remember_me') or it.hinted('hint_remember'))
      forgot-link: +0.6 if it.css('a').says('recover_password')
      user-box: +0.5 if it.holding($user_boxes)
      autofill: +2 if it.css('[autocomplete~=username], [autocomplete=current-password]')
      page: +0.8 if it.is($central_forms) and title().says('login')
      long: -2.1 if it.is($long_forms)
      no-box: -2.9 if it.is($boxless_forms)
      buys: -6 if it.holding($form_buttons.says('add_to_cart')) and not it.holding($form_buttons.says('login'))
      unmasked: +2.5 if not it.holding($password_boxes) and it.holding($text_boxes.except($email_boxes).hinted('hint_form_password'))
  registration:
    fixed: [record]
    threshold: 2.4
    signals:
      password: +2.2 if it.holding($password_boxes)
      two-passwords: +3.6 if it.inputs().is($password_boxes).count() > 1
      new-password: +2 if it.css('[autocomplete=new-password]')
      named: +2.4 if it.hinted('hint_form_register')
      action: +2.9 if it.attr('action').says('hint_form_register')
      button: +2.8 if it.holding($form_buttons.where(it.says('register') or it.hinted('hint_form_register')))
      heading: +2 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 200).says('register')
      page: +1.2 if it.is($central_forms) and [title(), url('path')].says('register', 'hint_form_register')
      long: +0.3 if it.is($long_forms)
      name-box: +0.2 if it.holding($name_boxes)
      user-and-email: +1.5 if it.holding($user_boxes.except($email_boxes)) and it.holding($email_boxes)
      account-wording: +1.6 if not it.holding($password_boxes) and [it.text().clip(300), it.hints(), it.attr('action')].says('hint_account') and it.text().clip(300).says('register')
      terms: +0.5 if it.css('[type=checkbox], a').says('field_terms')
      one-box: -1.8 if it.is($one_box_forms)
      no-box: -2.8 if it.is($boxless_forms)
      text-area: -1.5 if it.holding($text_areas)
      record: -10 if it.is($record_forms)
  password_recovery:
    threshold: 2.7
    signals:
      named: +2.7 if it.hinted('hint_form_recover')
      action: +2.2 if it.attr('action').says('hint_form_recover')
      about-passwords: +1.7 if not it.holding($password_boxes) and (it.hinted('hint_form_password') or it.attr('action').says('hint_form_password'))
      button: +3.2 if it.holding($form_buttons.except('a').where(it.says('recover_password', 'field_password') or it.hinted('hint_form_password')))
      heading: +2.1 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 400).says('recover_password', 'field_password')
      wording: +1.4 if not it.holding($password_boxes) and it.text().clip(600).says('field_password')
      page: +1.9 if it.is($central_forms) and [title(), url('href')].says('recover_password', 'hint_form_recover')
      password-page: +0.6 if it.is($central_forms) and [title(), url('path')].says('field_password', 'hint_form_password')
      subscribes: -2 if it.hinted('hint_form_newsletter') or it.holding($form_buttons.says('subscribe'))
      account-box: +1.6 if it.holding([$email_boxes, $user_boxes])
      one-box: +0.3 if it.is($one_box_forms)
      password: -2.5 if it.holding($password_boxes)
      long: -1.6 if it.is($long_forms)
      no-box: -3.1 if it.is($boxless_forms)
  contact:
    fixed: [record, saves, postal, tunes]
    threshold: 3.4
    signals:
      text-area: +3.4 if it.holding($text_areas)
      message: +1.2 if $text_areas.within(it).where(it.says('field_message') or it.hinted('hint_message'))
      named: +2.1 if it.hinted('hint_form_contact')
      action: +1.3 if it.attr('action').says('hint_form_contact')
      button: +1.1 if it.holding($form_buttons.says('send_form', 'contact_us'))
      heading: +1.4 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 400).says('contact_us')
      page: +0.8 if it.is($central_forms) and [title(), url('path')].says('contact_us', 'hint_form_contact')
      email: +0.3 if it.holding($email_boxes)
      name-box: +0.1 if it.holding($name_boxes)
      phone: +0.4 if it.holding($phone_boxes)
      password: -4 if it.holding($password_boxes)
      one-box: -0.9 if it.is($one_box_forms)
      no-box: -3 if it.is($boxless_forms)
      other-errand: -1.2 if it.hinted('hint_form_other')
      record: -10 if it.is($record_forms)
      saves: -3 if it.is($saving_forms) and not it.holding($email_boxes)
      postal: -3 if it.holding($text_boxes.says('field_postal_code')) and not it.holding($email_boxes)
      tunes: -3 if it.holding('[type=range], [role=slider]') and not it.holding($email_boxes)
  newsletter:
    threshold: 3.3
    signals:
      email: +2.1 if it.holding($email_boxes)
      only-email: +2.1 if it.is($one_box_forms) and it.holding($email_boxes)
      named: +1.9 if it.hinted('hint_form_newsletter')
      wrapper: +0.9 if it.ancestors().take(3).hinted('hint_form_newsletter')
      action: +1.5 if it.attr('action').says('hint_form_newsletter')
      box-named: +0.6 if it.holding([$text_boxes, $form_buttons].hinted('hint_form_newsletter'))
      button: +2.3 if it.holding($form_buttons.says('subscribe', 'mailing_list'))
      join-button: +1.7 if it.holding($form_buttons.says('register'))
      heading: +1.9 if $form_titles.before(it.inputs()).last().where(it.gap(outer) < 300).says('mailing_list')
      wording: +1.4 if it.text().clip(300).says('mailing_list')
      at-the-edge: +0.8 if it.within([$footer, $sidebar])
      password: -5 if it.holding($password_boxes)
      text-area: -3 if it.holding($text_areas)
      long: -0.2 if it.is($long_forms)
      no-box: -2.2 if it.is($boxless_forms)
  order:
    threshold: 2.9
    signals:
      button: +4.4 if it.holding($form_buttons.says('add_to_cart', 'checkout'))
      button-named: +2.1 if it.holding($form_buttons.where(it.hinted('hint_form_order') or it.attr('src').says('hint_form_order')))
      quantity: +2.9 if it.holding($quantity_boxes)
      named: +1.8 if it.hinted('hint_form_order')
      action: +1.9 if it.attr('action').says('hint_form_order')
      hosted-cart: +1.9 if it.css('input[type=hidden]').attr('value').where(it.length() < 20).says('hint_form_order')
      product-id: +1.5 if it.css('input[type=hidden]').hinted('hint_product_id', 'hint_quantity')
      payment: +3 if it.css('[autocomplete^=cc-], [autocomplete^=shipping]') or it.holding($text_boxes.says('field_card_number'))
      password: -3 if it.holding($password_boxes)
      other-errand: -1.1 if it.hinted('hint_form_other')

tests:
  - page: tests/pages/forms/search.html
    url: https://www.example.com/page
    expect: {forms: [{kind: search, fields: [{purpose: query}, {purpose: null}]}]}
  - page: tests/pages/forms/login.html
    url: https://www.example.com/page
    expect:
      {forms: [{kind: login, fields: [{purpose: username}, {purpose: password}, {purpose: remember_me}, {purpose:
       null}]}]}
  - page: tests/pages/forms/login-in-a-table.html
    url: https://www.example.com/page
    expect: {forms: [{kind: login, fields: [{purpose: username}, {purpose: password}]}]}
  - page: tests/pages/forms/registration.html
    url: https://www.example.com/page
    expect:
      {forms: [{kind: registration, fields: [{purpose: given_name}, {purpose: family_name}, {purpose: username},
       {purpose: email}, {purpose: email_confirmation}, {purpose: password}, {purpose: password_confirmation},
       {purpose: birth_date}, {purpose: terms}, {purpose: null}]}]}
  - page: tests/pages/forms/password-recovery.html
    url: https://www.example.com/page
    expect: {forms: [{kind: password_recovery, fields: [{purpose: email}, {purpose: null}]}]}
  - page: tests/pages/forms/contact.html
    url: https://www.example.com/contact
    expect:
      {forms: [{kind: contact, fields: [{purpose: full_name}, {purpose: company}, {purpose: email}, {purpose: phone},
       {purpose: website}, {purpose: subject}, {purpose: message}, {purpose: captcha}, {purpose: null}]}]}
  - name: settings-of-a-job
    html: <form><textarea name=prompt></textarea><input type=range name=heat><button>Run</button></form>
    expect: {forms: [{kind: other}]}
  - page: tests/pages/forms/newsletter.html
    url: https://www.example.com/page
    expect: {forms: [{kind: newsletter, fields: [{purpose: email}, {purpose: null}]}]}
  - page: tests/pages/forms/order.html
    url: https://www.example.com/page
    expect: {forms: [{kind: order, fields: [{purpose: quantity}, {purpose: null}]}]}
  - page: tests/pages/forms/poll.html
    url: https://www.example.com/page
    expect: {forms: [{kind: other, fields: [{purpose: null}, {purpose: null}, {purpose: null}]}]}
