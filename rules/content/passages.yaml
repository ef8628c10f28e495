# yaml-language-server: $schema=../../schemas/pack.json
# Which text gets into a short map first. `it` is a block; one that sums to less than the threshold stays out.
format: 2

imports:
  page-parts: [dialogs, is_live, navigation, text_length]
  barriers: [modals]
  application: [application]
  consent-shapes: [consent_banner]
  content: [worded_parts, first_copies, is_working_page]

words:
  hint_status_message: [alert, error, errors, status, notice, notification, toast, flash, success, warning, invalid, validation]

let:
  # What a page says in answer to an action. A file lacks the styles that keep unused messages out of sight.
  worded_as_messages: >-
    [css('[role=alert], [role=status], [aria-live], output'), $worded_parts.hinted('hint_status_message')].visible()
    .where(it.measure('chars') < 400 and (it.measure('area') > 1 or $is_working_page)).outside($consent_banner)
  status_messages: $worded_as_messages.where(it.outside($navigation) or it.measure('link_share') < 0.5)
  open_dialogs: $dialogs.where(it.is('dialog') or it.measure('area') > 1 and it.is('[role*=dialog]')).outside($consent_banner)
  target: "[$target_brand, $target_product].join(' ')"
  on_target: blocks().when($target).outside($chrome).where(it.overlap($target) >= 0.5)
  # Labels that Actions gives. A long one, or one that unfolds an answer, is text as well.
  action_labels: >-
    [controls().is('button, [role=button], [role=tab], [role=option]').except('[aria-expanded=false]'), css('label')]
    .visible().where(it.measure('chars') < 60)
  content_length: $content.measure('chars').sum()
  cards_in_rows: $cards.when($type == 'listing' or $type == 'search_results')
  buttons: controls().except('a')
  application_labels: $buttons.when($application).visible().where(it.measure('chars') < 60).outside('p, h1, h2, h3')
  # On a page to read, a folded answer or a tab is worth telling of. On one to work in, it would pass for what is there now.
  is_worked_in: $is_working_page and not ['product_detail', 'help_faq', 'documentation', 'article', 'news'] == $type
  records_in_rows: blocks().when($is_worked_in).is('tr, [role=row]')
  # Of canvases that are stacked, one is mentioned.
  large_canvases: css('canvas').visible().outside($chrome).where(it.measure('area') > 5000)
  canvases: >-
    [$large_canvases.where(it.measure('chars') > 0), $large_canvases.where($is_working_page or it.attr('aria-label'))]
    .unique_by(it.parent())
  # The part that the address names after its `#`.
  named_part: >-
    css('[id], a[name]').when(url('fragment')).where([it.attr('id'), it.attr('name')] == url('fragment')).outside($chrome).first()
  named_opening: $named_part.blocks().visible().first()
  named_position: $named_part.measure('position')
  drawn_text: blocks().within($canvases)

passages:
  among: >-
    [$content, $heading, $status_messages.blocks(), $open_dialogs.blocks(), $on_target.outside($cards_in_rows), $canvases, $drawn_text, $named_opening]
  paired: blocks().when($is_worked_in and not ['listing', 'search_results', 'forum', 'video'] == $type).visible().where(it.density('own', $buttons) < 0.9)
  threshold: -20
  signals:
    action-label: -50 if it.density('own', $action_labels) > 0.9 and it.outside($status_messages)
    control-label: -50 if it.density('own', $application_labels) > 0.9 and it.outside($status_messages)
    not-showing: -50 if $is_live and $is_worked_in and not it.visible() and not it.is($drawn_text)
    behind-a-dialog: -50 if $application and $modals.outside($consent_banner) and it.covered() and it.outside($status_messages)
    canvas: +5 if it.is($canvases)
    # Apart from its card, a price, a badge or a short title says nothing.
    card-scrap: -50 if it.within($cards_in_rows) and it.measure('chars') < 40 and not it.matches('[^0-9][.。]$')
    separator: -50 if it.measure('chars') < 8 and it.matches('^[-|>›»/·•– ]+$')
    repeated-link: -50 if $type == 'product_detail' and it.measure('link_share') > 0.9 and it.copies() > 1 and not it.is($first_copies)
    stated-price: >-
      -50 if $type == 'product_detail' and it.measure('chars') < 30 and it.holding($prices.first())
      and it.money() == field('product.price') and it.replace('[0-9 .,]', '').length() < 12
    notice: +8 if it.within($status_messages) or it.within($open_dialogs)
    # Readers look to the opening and the close of a text.
    opening: +1 times (it.portion('earlier', $content) * $content_length).ramp(600, 0)
    early: +1.1 times (it.portion('earlier', $content) * $content_length).ramp(3000, 0)
    not-late: +1.2 times (it.portion('earlier', $content) * $content_length).ramp(12000, 0)
    close: +1.3 times ((1 - it.portion('earlier', $content)) * $content_length).ramp(1800, 0)
    says-something: +1.6 times it.measure('chars').ramp(5, 40)
    heading: +1 if it.is('h1, h2, h3')
    under-heading: +0.4 if it.previous().is('h1, h2, h3, h4')
    on-topic: +0.3 times it.overlap(title()).ramp(0, 0.35)
    amid-content: +1 times it.density('section', $content)
    list-item: -0.5 if it.within('li')
    row: -0.8 if it.is('tr')
    # A table of records is read from its top, and means nothing without its heading.
    record: -1.3 times ((1 - it.is($records_in_rows).portion('earlier', $content)) * $content_length).ramp(1800, 0)
    column-names: +4 if it.is($records_in_rows) and not it.css('td, [role=cell], [role=gridcell]')
    code: -0.9 if it.is('pre')
    later-copy: -2 if it.copies() > 1 and not it.is($first_copies)
    in-card: -2 if it.within($cards_in_rows)
    # What the agent asked for, and the text beside it.
    target: +6 times it.is($on_target).overlap($target)
    beside-target: +2.5 if it.density('before', $on_target) > 0 or it.density('after', $on_target) > 0
    target-section: +1.5 if it.density('section', $on_target) > 0
    named-part: >-
      +8 times ((it.when($named_part).measure('position') - $named_position) * $text_length).where(it >= 0).ramp(6000, 0)
    named-heading: +2 if it.is($named_opening)
    task-detail: +2.5 if $task == 'detail' and (it.is('tr, dt, dd') or it.within('li') and it.measure('chars') < 120)
    task-cart: +4 if $task == 'cart' and it.measure('chars') < 300 and (it.holding(amounts()) or it.says('shipping', 'in_stock', 'out_of_stock'))
    task-form: +4 if $task == 'form' and (it.within(forms().outside($chrome)) or it.gap(forms().outside($chrome)) < 200)
    task-search: +3 if $task == 'search' and (it.is('h1, h2, h3') or it.measure('link_share') > 0.5)
  rest:
    after-first-sentence: -1.5 if it.outside($on_target) and it.outside($status_messages)
    long: -0.5 times it.measure('chars').ramp(300, 1500)

tests:
  - name: answer-to-an-action
    html: <h1>Your details</h1><p role=alert>That postcode is not in our area.</p><form><label>Postcode <input name=zip></label><button>Save</button></form>
    expect:
      $status_messages: That postcode is not in our area.
      $action_labels: [Save, Postcode]
