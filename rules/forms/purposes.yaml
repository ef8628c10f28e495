# yaml-language-server: $schema=../../schemas/pack.json
# What to enter in a form's field; `it` is the field. `rules fit` gave the weights of the purposes up to `message`.
format: 2

imports:
  forms:
    [password_boxes, text_areas, text_boxes, email_boxes, query_boxes, search_worded, user_boxes, one_box_forms,
     long_forms, record_forms]

words:
  hint_email: ['*email*', '*mail', 'mail*', 'correo*', courriel]
  hint_username:
    ['*username*', user name, '=user', 'userid', user id, '*login', 'loginid', 'loginname', login name, login id, 'logon*', uname, usr, 'nick*', screenname,
     screen name, alias, pseudo, usuario, 'benutzer*', identifier, '=log', account]
  hint_again: ['*confirm*', '*conf', '*verif*', 'repeat*', 'retype*', '*again', '*match', '2', re, 'cpass*', 'repass*', check]
  hint_query: [=q, =s, =k, =w, =qs, =kw, '*query*', '*keyword*', =key, =keys, =term, =terms, =words, =text, '*search*', =ntt, =wd, =qry, =find]
  hint_name: ['*name', nom, nome, nombre, naam, navn, author, fio]
  hint_full_name: ['*fullname', full name, your name, yourname, realname, real name, contact name, contactname, author, fio]
  hint_given_name: ['*firstname*', first, '*fname', f name, given*, 'forename', '*vorname', '*prenom*', voornaam, fornavn, imie]
  hint_family_name: ['*lastname*', last, lname, l name, '*surname*', family*, '*nachname', 'apellido*', 'cognome', sobrenome, achternaam, efternavn, nazwisko]
  hint_phone: ['*phone*', tel, 'telef*', 'telnr', 'mobil*', cell, 'cellu*', celular, sms]
  hint_postal_code: ['*zip*', '*postcode*', '*postal*', post code, plz, cep, cap, cp, postnr]
  hint_city: ['*city*', town, ville, ort, stadt, 'citta*', ciudad, cidade, suburb]
  hint_country: ['*country*', pays, pais, land, 'nation*', nazione]
  hint_quantity: ['*qty*', '*quantit*', quant, qte, qta, menge, anzahl, cantidad, quantidade, aantal, antal]
  hint_product_id: ['product*', 'prod', sku, item, 'itemid', variant, pid, 'article*']
  hint_message: ['*message*', '*comment*', msg*, body, 'enquiry', 'inquiry', question, feedback, text, content, note, notes]
  hint_remember: ['*remember*', 'persist*', autologin, auto login, cookieuser, keep, stay]
  hint_street: ['street*', address 1, address 2, addr, 'strasse', address line]
  hint_state: [state, province, region, county, zone]
  hint_company: ['*company*', 'organi*', firma, societe]
  hint_birth_date: ['*birth*', dob, bday]
  hint_website: [url, website, homepage]
  hint_card_number: [card number, cardnumber, cc number, ccnum*, cardno]
  hint_card_code: [cvv*, cvc*, csc]
  hint_coupon: ['*coupon*', 'promo*', '*voucher*', discount]

let:
  choosable: "[$text_boxes, inputs().is('select')]"
  # A bare "name" is the given name where a family name follows, and the other way round.
  split_name_forms: forms().holding($text_boxes.where(it.hinted('hint_family_name') or it.says('field_family_name')))
  given_name_forms: forms().holding($text_boxes.where(it.hinted('hint_given_name') or it.says('field_given_name')))
  plain_names: >-
    $text_boxes.where(it.hinted('hint_name') or [it, it.attr('placeholder', 'value')].says('field_name'))
    .where(not it.says('field_company', 'field_username') and not it.hinted('hint_company', 'hint_username')).except($email_boxes)
  first_passwords: forms().each(it.inputs().is($password_boxes).where(not it.is('[autocomplete=current-password]') or not outer.css('[autocomplete=new-password]')).first())

purposes:
  username:
    threshold: 3.8
    signals:
      signs-in: +4.2 if it.is($text_boxes.within(forms('login')))
      before-password: +1.8 if it.is(forms('login').each($text_boxes.within(it).before($password_boxes.within(it)).last()))
      named: +2 if it.is($text_boxes) and it.hinted('hint_username')
      labelled: +2.3 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_username')
      autofill: +4.6 if it.is('[autocomplete~=username]')
      either: +4.1 if it.is($text_boxes.within(forms('password_recovery'))) and (it.says('field_username') or it.hinted('hint_username'))
      recovers: +1.7 if it.is($text_boxes.within(forms('password_recovery')))
      registers: +0.5 if it.is($text_boxes.within(forms('registration')))
      account-name: +1.9 if it.is($user_boxes.within(forms('registration')).except($email_boxes))
      email-elsewhere: -1.7 if it.is($email_boxes.outside(forms('login')))
      no-account: -1.9 if it.within([forms('contact'), forms('search'), forms('newsletter')])
  password:
    threshold: 3.7
    signals:
      masked: +4 if it.is($password_boxes)
      first: +2.9 if it.is($first_passwords)
      signs-in: +1.6 if it.is($password_boxes.within(forms('login')))
      unmasked: +4.7 if it.is($text_boxes) and it.hinted('hint_form_password') and not it.is($email_boxes) and it.within([forms('login'), forms('registration')])
      again: -1.9 if it.is($password_boxes) and (it.says('field_again') or it.hinted('hint_again'))
      autofill: +4.6 if it.is('[autocomplete=current-password]')
  password_confirmation:
    threshold: 3.6
    signals:
      later: +4.1 if it.is($password_boxes.except($first_passwords))
      named: +2.1 if it.is($password_boxes) and it.hinted('hint_again')
      labelled: +2 if it.is($password_boxes) and it.says('field_again')
      signs-in: -2 if it.within(forms('login'))
      current: -4 if it.is('[autocomplete=current-password]')
  email:
    threshold: 3.7
    signals:
      typed: +4.4 if it.is('[type=email], [autocomplete~=email]')
      named: +3.7 if it.is($text_boxes) and it.hinted('hint_email')
      labelled: +4.3 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_email')
      sample: +3 if it.is($text_boxes) and it.attr('placeholder', 'value').matches('@')
      only-box: +3.1 if it.is($text_boxes.within($one_box_forms).within([forms('newsletter'), forms('password_recovery')]))
      signs-in: -8 if it.within(forms('login'))
      another-address: -1.2 if it.is($email_boxes) and $email_boxes.within(it.closest(forms())).before(it)
  query:
    threshold: 3.4
    signals:
      searches: +3.3 if it.is($text_boxes.within(forms('search')))
      only-box: +0.3 if it.is($text_boxes.within($one_box_forms).within(forms('search')))
      named: +2.2 if it.is($query_boxes)
      worded: +0.4 if it.is($search_worded)
      among-many: -0.6 if it.within($long_forms)
      other-form: -2 if not it.within(forms('search'))
  given_name:
    threshold: 3.6
    signals:
      named: +5 if it.is($text_boxes) and it.hinted('hint_given_name')
      labelled: +4.6 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_given_name')
      autofill: +6 if it.is('[autocomplete~=given-name]')
      beside-family-name: +3.7 if it.is($plain_names.within($split_name_forms).outside($given_name_forms))
      alone: -1.5 if it.is($text_boxes.outside($split_name_forms)) and not $plain_names.within(it.closest(forms())).except(it)
  family_name:
    threshold: 3.7
    signals:
      named: +5.9 if it.is($text_boxes) and it.hinted('hint_family_name')
      labelled: +4.9 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_family_name')
      autofill: +6 if it.is('[autocomplete~=family-name]')
      beside-given-name: +4.1 if it.is($plain_names.within($given_name_forms).outside($split_name_forms)) and not it.says('field_given_name') and not it.hinted('hint_given_name')
  full_name:
    fixed: [of-a-record]
    threshold: 3.3
    signals:
      of-a-record: -10 if it.within($record_forms) and not it.says('field_full_name') and not it.is('[autocomplete=name]')
      name: +4 if it.is($plain_names)
      named: +1.8 if it.is($text_boxes) and it.hinted('hint_full_name')
      labelled: +3.1 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_full_name')
      autofill: +6 if it.is('[autocomplete~=name]')
      opens-a-message: +1.9 if it.is(forms('contact').each($text_boxes.within(it).first()))
      split: -1.9 if it.within([$split_name_forms, $given_name_forms])
      account: -2.1 if it.within([forms('login'), forms('password_recovery'), forms('search')])
  phone:
    threshold: 3.7
    signals:
      typed: +4.5 if it.is('[type=tel], [autocomplete*=tel]')
      named: +4.8 if it.is($text_boxes) and it.hinted('hint_phone')
      labelled: +4.7 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_phone')
      signs-in: -5 if it.within(forms('login'))
  postal_code:
    threshold: 3.8
    signals:
      named: +5.8 if it.is($text_boxes) and it.hinted('hint_postal_code')
      labelled: +4.9 if it.is($text_boxes) and [it, it.attr('placeholder', 'value')].says('field_postal_code')
      autofill: +6 if it.is('[autocomplete~=postal-code]')
  city:
    threshold: 3.8
    signals:
      named: +4.8 if it.is($choosable) and it.hinted('hint_city')
      labelled: +4.4 if it.is($choosable) and [it, it.attr('placeholder', 'value')].says('field_city')
      autofill: +6 if it.is('[autocomplete~=address-level2]')
  country:
    threshold: 3.9
    signals:
      named: +4.8 if it.is($choosable) and it.hinted('hint_country')
      labelled: +4.4 if it.is($choosable) and it.says('field_country')
      autofill: +6 if it.is('[autocomplete*=country]')
      long-list: +1.9 if it.css('option').count() > 180
  quantity:
    threshold: 3.6
    signals:
      named: +5.1 if it.is($choosable) and it.hinted('hint_quantity')
      labelled: +4.6 if it.is($choosable) and it.says('quantity')
      one: +4 if it.is($text_boxes.within(forms('order'))) and it.is('[type=number], [value="1"], [value="0"]')
  message:
    fixed: [of-a-record]
    threshold: 3.8
    signals:
      of-a-record: -10 if it.within($record_forms) and not it.says('field_message')
      text-area: +3.8 if it.is($text_areas)
      worded: +2 if it.is($text_areas) and (it.hinted('hint_message') or it.says('field_message'))
      contacts: +1.2 if it.is($text_areas.within(forms('contact')))
      one-line: +3.5 if it.is($text_boxes) and it.says('field_message') and not it.says('field_subject')

  email_confirmation:
    threshold: 3
    signals:
      second: +20 if it.is($email_boxes) and it.within(forms('registration')) and $email_boxes.within(it.closest(forms())).before(it) and (it.says('field_again') or it.hinted('hint_again'))
  street:
    threshold: 3
    signals:
      worded: +4 if it.is([$text_boxes, $text_areas].except($email_boxes)) and (it.hinted('hint_street') or it.says('field_street'))
      autofill: +8 if it.is('[autocomplete~=street-address], [autocomplete*=address-line]')
  state:
    threshold: 3
    signals:
      worded: +4 if it.is($choosable) and (it.hinted('hint_state') or it.says('field_state'))
      autofill: +8 if it.is('[autocomplete~=address-level1]')
  company:
    threshold: 3
    signals:
      worded: +5 if it.is($text_boxes) and (it.hinted('hint_company') or it.says('field_company'))
      autofill: +8 if it.is('[autocomplete~=organization]')
  birth_date:
    threshold: 3
    signals:
      worded: +5 if it.is($choosable) and (it.hinted('hint_birth_date') or it.says('field_birth_date'))
      autofill: +8 if it.is('[autocomplete^=bday]')
  subject:
    threshold: 3
    signals:
      worded: +5 if it.is($choosable.outside(forms('search'))) and (it.says('field_subject') or it.hinted('field_subject'))
  website:
    threshold: 3
    signals:
      worded: +5 if it.is('[type=url]') or it.is($text_boxes) and it.hinted('hint_website')
  captcha:
    threshold: 3
    signals:
      worded: +9 if it.is('input, textarea') and (it.hinted('hint_captcha') or it.is($text_boxes.except($user_boxes)) and it.says('field_captcha'))
  one_time_code:
    threshold: 3
    signals:
      worded: +10 if it.is('[autocomplete=one-time-code]') or it.is($text_boxes) and it.says('field_one_time_code') and not it.hinted('hint_captcha')
  coupon:
    threshold: 3
    signals:
      worded: +5 if it.is($text_boxes) and (it.hinted('hint_coupon') or it.says('field_coupon'))
  card_number:
    threshold: 3
    signals:
      worded: +12 if it.is('[autocomplete~=cc-number]') or it.is($text_boxes) and (it.hinted('hint_card_number') or it.says('field_card_number'))
  card_expiry:
    threshold: 3
    signals:
      worded: +12 if it.is('[autocomplete*=cc-exp]') or it.is($choosable) and it.says('field_card_expiry')
  card_code:
    threshold: 3
    signals:
      worded: +14 if it.is('[autocomplete~=cc-csc]') or it.is('input') and (it.hinted('hint_card_code') or it.says('hint_card_code'))
  remember_me:
    threshold: 3
    signals:
      worded: +5 if it.is('[type=checkbox]') and it.within(forms('login')) and (it.hinted('hint_remember') or it.says('remember_me'))
  terms:
    threshold: 3
    signals:
      worded: +5 if it.is('[type=checkbox]') and (it.says('field_terms') or it.hinted('field_terms'))

tests:
  - page: tests/pages/forms/payment.html
    url: https://www.example.com/page
    expect:
      {forms: [{kind: order, fields: [{purpose: street}, {purpose: city}, {purpose: state}, {purpose: postal_code},
       {purpose: country}, {purpose: coupon}, {purpose: card_number}, {purpose: card_expiry}, {purpose: card_code},
       {purpose: null}]}]}
  - page: tests/pages/forms/registration-fr.html
    url: https://www.example.com/compte
    expect:
      {forms: [{kind: registration, fields: [{purpose: given_name}, {purpose: family_name}, {purpose: email},
       {purpose: password}, {}]}]}
  - page: tests/pages/forms/one-time-code.html
    url: https://www.example.com/2fa
    expect: {barriers: [], forms: [{fields: [{purpose: one_time_code}, {}]}]}
