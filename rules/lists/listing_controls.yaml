# yaml-language-server: $schema=../../schemas/pack.json
# The controls that narrow, sort and extend a list.
format: 2

imports:
  page-parts: [parts, header, footer]
  listed_cards: [filter_panels]

words:
  hint_sort: [sort, sorting, sortby, sorter, orderby, order by]

let:
  filter_values: >-
    [css('input[type=checkbox], [role=checkbox]').outside([$cards, $footer, $header, $parts.hinted('hint_consent')])
     .alike(3),
     $filter_panels.css('input[type=checkbox], input[type=radio], li a[href]')]
    .unique().take(600)
  filter_rows: $filter_values.each(it.closest('li, label, a') ?? it.parent())
  # A filter is the smallest element around some values that opens with a name.
  filter_groups: >-
    $filter_values.closest($filter_values.ancestors().where(it.measure('chars') < 3000 and not it.holding($cards))
    .where(it.blocks().first().outside($filter_rows).where(not it.holding($filter_rows) and it.measure('chars') < 40)))
  sort_controls: >-
    controls().visible().outside([$cards, $footer])
    .where(it.name().length() < 60 and (it.name().says('sort') or [it, it.parent()].hinted('hint_sort')))
  named_filters: >-
    $filter_groups.where(not it.blocks().first().says('filter', 'sort', 'cookie', 'subscribe')).unique_by(it.blocks().first().text())
  filter_headings: >-
    $filter_panels.css('legend, summary, h2, h3, h4, h5, dt, [aria-expanded], [role=heading]').readable().innermost()
    .where(it.length() < 30 and not it.says('filter', 'sort')).unique_by(it.text())

fields:
  # Records `{name, ref?, values?, selected?}`. The ref unfolds the filter.
  list.filters:
    many: true
    from:
      values:
        each: $named_filters.take(20)
        fields:
          name: it.blocks().first().replace(' ?[(][0-9]+[)]$|[:：]$', '')
          ref: it.controls().visible().outside($filter_rows).first().ref()
          values:
            - it.controls().is($filter_values).name().unique().take(30)
          selected:
            - it.controls().is($filter_values).ticked().name()
      folded:
        each: $filter_headings.take(20)
        fields:
          name: it.replace(' ?[(][0-9]+[)]$|[:：]$', '')
          ref: it.closest(controls()).ref()
  list.sort:
    from:
      control: >-
        ($sort_controls.is('select') ?? $sort_controls.says('sort') ?? $sort_controls).first()
        .each({ref: it.ref(), value: it.is('select').value(), values: [it.css('option').text()]})
  list.load_more:
    from:
      control: >-
        controls().visible().after($listed_cards.last()).outside([$cards, $filter_panels, $chrome])
        .where(it.gap($listed_cards.last()) < 300).says('load_more').ref()

tests:
  - page: tests/pages/listing/shop.html
    url: https://shop.example.com/search?q=kettle+2000
    expect:
      filters:
        - {name: Material, values: [Steel, Glass], selected: [Steel]}
        - {name: Capacity, values: [1 litre, 2 litres], selected: null}
      sort: {value: Newest, values: [Relevance, Newest]}
  # "Read more" belongs to a card.
  - page: tests/pages/listing/articles.html
    url: https://example.com/category/notes
    expect: {type: listing, load_more: null, filters: null, sort: null}
