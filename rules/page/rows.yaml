# yaml-language-server: $schema=../../schemas/pack.json
# The tables, lists and long runs of controls that a map shows row by row. `it` is a row.
format: 2

imports:
  application: [application]

let:
  # A shop's cards have their own section, and a story's tables are text.
  is_worked_in: $application or ['dashboard', 'settings', 'form', 'unknown'] == $type
  lists_no_items: "['listing', 'search_results'] == $type and not field('list.items') and not $barriers == 'empty_results'"
  own_rows: (if $is_worked_in then rows() else if $lists_no_items then rows().is('tr, [role=row]')).outside($chrome)
  rows_in_window: $own_rows.where(it.measure('window_share') > 0)

rows:
  among: $own_rows.except($own_rows.covered())
  threshold: -5
  signals:
    target: +6 if it.mentions([$target_product, $target_brand])
    refused: +4 if it.holding('[role=alert], [aria-invalid=true]')
    # The map follows the scrolling.
    in-window: +1 if it.is($rows_in_window)
    scrolled-past: -1 if it.before($rows_in_window)

tests:
  - name: orders
    html: >-
      <title>Orders</title><nav><a href=/logout>Sign out</a></nav><h1>Orders</h1><button>New order</button>
      <table><tr><th><th><a href=?o=1>No.</a><th>Status<th>
      <tr><td><input type=checkbox aria-label=Select><td><a href=/o/1>1001</a><td>Paid<td><button>Refund</button>
      <tr><td><input type=checkbox aria-label=Select><td><a href=/o/2>1002</a><td>Paid<td><button>Refund</button></table>
    expect:
      type: unknown
      $own_rows: [1001 Paid Refund, 1002 Paid Refund]
