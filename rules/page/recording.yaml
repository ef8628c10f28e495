# yaml-language-server: $schema=../../schemas/pack.json
# The names under which pages keep what must stay out of a recorded fixture and the authoring tools.
format: 2

words:
  hint_secret:
    ['*token', '*tokens', csrf*, xsrf*, '*nonce', '*secret', password, passwd, pwd, credential*, '*cookie', '*cookies',
     session, sessionid, sessid, phpsessid, jsessionid, sid, auth, authorization, bearer, jwt, signature, sig, hmac,
     apikey, api key, access key, form key, private key, '=key', email, user id, userid, customer id, visitor id]

tests:
  - name: secret-names
    html: <form><input type=hidden name=csrfToken><input type=hidden name=api_key><input name=keyword><input name=author></form>
    expect:
      css('input').attr('name').says('hint_secret'): [csrfToken, api_key]
