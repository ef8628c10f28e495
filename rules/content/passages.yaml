# yaml-language-server: $schema=../../schemas/pack.json
# Which text gets into a short map first. `it` is a block; one that sums to less than the threshold stays out.
format: 2

imports:
  page-parts: [dialogs, is_live, navigation, related, text_length]
  barriers: [modals]
  application: [application]
  consent-shapes: [consent_banner]
  false-alarms: [dormant_notices]
  forum: [titled_posts, post_titles, post_frames, post_words]
  content: [worded_parts, first_copies, is_working_page]

words:
  hint_status_message: [alert, error, errors, status, notice, notification, toast, flash, success, warning, invalid, validation]
  hint_aside_from_text: [ad, ads, advert*, sponsor*, share, sharing, social, newsletter, signup, breadcrumb*, pagination, tags, toc, tooltip]

let:
  # What a page says in answer to an action. A file lacks the styles that keep unused messages out of sight.
  worded_as_messages: >-
    [css('[role=alert], [role=status], [aria-live], output'), $worded_parts.hinted('hint_status_message')].visible()
    .where(it.measure('chars') < 400 and (it.measure('area') > 1 or $is_working_page)).outside($consent_banner)
  status_messages: $worded_as_messages.where(it.outside($navigation) or it.measure('link_share') < 0.5)
  open_dialogs: $dialogs.where(it.is('dialog') or it.measure('area') > 1 and it.is('[role*=dialog]')).outside($consent_banner)
  target: "[$target_brand, $target_product].join(' ')"
  on_target: blocks().when($target).outside($chrome).where(it.overlap($target) >= 0.5)
  folds: "[css('[aria-expanded=false]'), css('[aria-expanded=true]').when(not $is_worked_in)]"
  # Labels that Actions gives. A long one, or one that unfolds an answer, is text as well.
  action_labels: >-
    [controls().is('button, [role=button], [role=tab], [role=option]').except($folds), css('label')]
    .visible().where(it.measure('chars') < 60).outside('h1, h2, h3, h4, h5, h6, dt, summary')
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
  # Text that would be noise, or would pass for what it is not.
  action_texts: blocks().where(it.density('own', $action_labels) > 0.9).outside($status_messages)
  control_texts: blocks().when($application).where(it.density('own', $application_labels) > 0.9).outside($status_messages)
  not_showing: blocks().when($is_live and $is_worked_in).where(not it.visible()).except($drawn_text)
  behind_dialog: blocks().when($application and $modals.outside($consent_banner)).covered().outside($status_messages)
  # Apart from its card, a price, a badge or a short title says nothing.
  card_scraps: blocks().within($cards_in_rows).where(it.measure('chars') < 40 and not it.matches('[^0-9][.。]$'))
  # Items gives each card with its own details.
  listed_text: blocks().when($cards_in_rows and field('list.items')).within($listed_cards)
  separators: blocks().where(it.measure('chars') < 8).matches('^[-|>›»/·•–:., ]+$')
  repeated_links: blocks().when($type == 'product_detail').where(it.measure('link_share') > 0.9 and it.copies() > 1).except($first_copies)
  stated_prices: >-
    blocks().when($type == 'product_detail').holding($prices.first())
    .where(it.measure('chars') < 30 and it.money() == field('product.price') and it.replace('[0-9 .,]', '').length() < 12)
  # A post's title says who wrote it and when.
  post_trimmings: "[blocks().within($post_frames), blocks().when($titled_posts).where(it.measure('chars') == 1)].except($post_words)"
  dormant_text: blocks().holding($dormant_notices)
  noise: '[$dormant_text, $action_texts, $control_texts, $not_showing, $behind_dialog, $listed_text, $separators, $repeated_links, $stated_prices, $post_trimmings]'
  side_forms: css('form').when(not $is_working_page).where(it.measure('page_share') < 0.4).holding('textarea, [type=email]')
  elsewhere: "[$chrome, $dialogs, $sidebar, $related, $side_forms, $worded_parts.hinted('hint_aside_from_text')]"
  near_content: blocks().outside($elsewhere).where(it.gap($content) < 200)
  # On these pages the main content is often less than all the facts.
  further_text: >-
    blocks().when(['product_detail', 'landing', 'help_faq', 'listing'] == $type).after($heading).outside([$elsewhere, $suggestions, $cards_in_rows])
  further_lines: >-
    $further_text.where(it.measure('link_share') < 0.5 and (it.measure('chars') >= 25 or it.is('tr')) and (it.copies() == 1 or it.is($first_copies)))
  # A row or a card that is set like those of the content.
  further_peers: $near_content.outside($cards_in_rows).except('p').where(it.density('peers', $content) > 0.5 and it.copies() == 1)
  near_headings: blocks().is('h2, h3, h4, h5, h6').outside($chrome).where(it.gap([$content, $further_lines]) < 20)
  further_facts: '[$further_lines, $further_peers].except($content).except($noise)'
  ranked: >-
    [$content, $heading, $status_messages.blocks(), $open_dialogs.blocks(), $on_target.outside($cards_in_rows), $canvases,
    $drawn_text, $named_opening, $further_facts, $post_words]
  # What is left out of a list or a table is counted, so all of it must be known.
  whole_series: "[$ranked.closest('ul, ol, dl'), $ranked.is('tr').closest('table')].unique().outermost().blocks()"

passages:
  among: $ranked
  context: '[$content, $post_words, $near_content, $near_headings, $further_text, $whole_series].except($noise)'
  titled: $titled_posts
  titles: $post_titles
  paired: >-
    blocks().when($is_worked_in and not ['listing', 'search_results', 'forum', 'video'] == $type or ['product_detail', 'landing'] == $type)
    .except([$product_title, css('h2, h3, h4, h5, h6')].when(not $is_worked_in))
    .where((it.visible() or not $is_worked_in) and it.density('own', $buttons) < 0.9)
  threshold: -20
  signals:
    action-label: -50 if it.is($action_texts)
    control-label: -50 if it.is($control_texts)
    not-showing: -50 if it.is($not_showing)
    behind-a-dialog: -50 if it.is($behind_dialog)
    card-scrap: -50 if it.is($card_scraps) or it.is($listed_text) and it.outside($status_messages)
    dormant: -50 if it.is($dormant_text)
    separator: -50 if it.is($separators)
    repeated-link: -50 if it.is($repeated_links)
    post-trimming: -50 if it.is($post_trimmings) and not it.is($heading)
    stated-price: -50 if it.is($stated_prices)
    # A long text starts where the address says.
    before-named-part: -50 if $named_opening and $content_length > 6000 and it.before($named_opening) and it.outside([$status_messages, $open_dialogs])
    canvas: +5 if it.is($canvases)
    further-fact: -4 if it.is($further_facts)
    notice: +8 if it.within($status_messages) or it.within($open_dialogs)
    # Readers look to the opening and the close of a text.
    opening: +1 times (it.portion('earlier', $content) * $content_length).ramp(600, 0)
    early: +1.1 times (it.portion('earlier', $content) * $content_length).ramp(3000, 0)
    not-late: +1.2 times (it.portion('earlier', $content) * $content_length).ramp(12000, 0)
    close: +1.3 times ((1 - it.when($type != 'documentation').outside('li, tr').portion('earlier', $content)) * $content_length).ramp(1800, 0)
    # A list is read in its order, whatever the length of its items.
    says-something: +1.6 times (if it.within('li, tr') then 1 else it.measure('chars').ramp(5, 40))
    heading: +1 if it.is('h1, h2, h3')
    under-heading: +0.4 if it.previous().is('h1, h2, h3, h4')
    on-topic: +0.3 times it.outside('li, tr').overlap(title()).ramp(0, 0.35)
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
