# yaml-language-server: $schema=../../schemas/pack.json
# The names under which pages keep what must stay out of a recorded fixture and the authoring tools,
# besides those of credentials, which pagelens knows itself.
format: 2

words:
  hint_secret: [email, user id, userid, customer id, visitor id]

tests:
  - name: secret-names
    html: <form><input type=hidden name=customer_id><input type=hidden name=visitor_id><input name=keyword><input name=author></form>
    expect:
      css('input').attr('name').says('hint_secret'): [customer_id, visitor_id]
