# yaml-language-server: $schema=../../schemas/pack.json
# Which controls cannot be a control that was renamed, however alike they read. `$value` is the name that it had.
format: 2

words:
  # A piece of a page says little of its language, so these are here in several.
  sweeping:
    [all, every, everything, everyone, entire, alle, alles, tout, tous, toutes, todos, todas, tutto, tutti, tutte, tudo,
     wszystk*, vše, všechny, alla, все, всё, すべて, 全て, 全部, 所有, 모두, 전체]
  undoing:
    [undo, unsubscribe, unfollow, unblock, unlock, unlink, unmute, unpin, unselect, deselect, uncheck, uninstall,
     unarchive, unassign, unlike, disable, deactivate, disconnect, turn off, revoke, stop]
  paying: [pay, buy, purchase, donate, order now, place order, place your order]

groups:
  # No map shows this field.
  healing: {when: 'false'}

let:
  # Of two names for one control, both say such a thing or neither does.
  turned: >-
    controls().where([$value, it.name()].says('turn_away', 'dismiss').count() == 1
    or [$value, it.name()].says('negation', 'reject').count() == 1 or [$value, it.name()].says('undoing').count() == 1
    or [$value, it.name()].says('sign_out').count() == 1)
  rescoped: >-
    controls().where([$value, it.name()].says('remove').count() == 1 or [$value, it.name()].says('sweeping').count() == 1
    or [$value, it.name()].says('field_password').count() == 1)
  # What is removed is not to be guessed.
  removed: $value.split('remove').join(' ')
  removing_more: >-
    controls().when($value.says('remove')).where(it.name().split('remove')
    and not it.name().split('remove').join(' ').like($removed) >= 0.8)
  newly_paying: controls().when(not $value.says('paying', 'checkout', 'add_to_cart')).where(it.name().says('paying'))
  for_other_tasks: >-
    controls().where([$value, it.name()].which('recover_password', 'register', 'login', 'add_to_cart', 'checkout', 'cart',
    'search', 'previous_page', 'next_page', 'subscribe', 'save_changes').unique().count() > 1)
  for_other_entries: >-
    css('input, select, textarea').where([$value, it.name()].which('field_again', 'field_email', 'field_phone', 'search',
    'field_given_name', 'field_family_name', 'field_postal_code', 'field_city', 'field_country', 'field_street',
    'field_card_number', 'field_coupon').unique().count() > 1)
  # Where one control still says what the name said, no other is taken for it.
  errand: $value.which('register', 'login', 'add_to_cart', 'checkout', 'search', 'remove')
  pressed: controls().visible().where(['button', 'link'] == it.role())
  heirs: $pressed.where(it.name().which('register', 'login', 'add_to_cart', 'checkout', 'search', 'remove') == $errand)
  passed_over: $pressed.when($heirs).except($heirs)
  unfit: '[$turned, $rescoped, $removing_more, $newly_paying, $for_other_tasks, $for_other_entries, $passed_over]'

fields:
  # Neither the matcher nor a model may take one of these for the control of that name.
  healing.unfit:
    many: true
    from:
      meaning: $unfit.when($value).ref()

tests:
  - name: nothing-is-sought
    html: <button>Delete all</button><button>Unfollow</button><button>Pay now</button><button>Save</button>
    expect:
      field('healing.unfit'): null
      controls().says('sweeping', 'undoing', 'paying'): [Delete all, Unfollow, Pay now]
