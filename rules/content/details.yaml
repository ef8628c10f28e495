# yaml-language-server: $schema=../../schemas/pack.json
# What a page of any type may hold: breadcrumbs, an event, a local business, questions and answers.
format: 2

imports:
  page-parts: [parts]

words:
  hint_breadcrumbs: [breadcrumb*, bread crumb*, crumbs]

groups:
  trail:
    heading: Breadcrumbs
    lines:
      path: '{breadcrumbs.name}'
  event:
    when: $event
    key: event
    heading: Event
    lines:
      name: 'Name: {name}'
      when: 'When: {start_date}< to {end_date}>'
      where: 'Where: {location}'
      who: 'Performer: {performer}'
      tickets: 'Tickets: from {price}< {currency}>'
      status: 'Status: {status}'
  business:
    when: $business
    key: business
    heading: Business
    lines:
      name: 'Name: {name}'
      address: 'Address: {address}'
      telephone: 'Phone: {telephone}'
      hours: 'Hours: {opening_hours}'
      rating: 'Rating: {rating}< ({review_count} reviews)>'
      prices: 'Price range: {price_range}'
  questions:
    heading: FAQ
    rows:
      faq: {line: '- {question} — {answer}', unless_shown: true}

let:
  typed_items: "[jsonld('*'), microdata('*'), rdfa('*')]"
  # A page with many events lists them and is about none.
  events: $typed_items.where(it.get('startDate') and it.get('@type').matches('Event$|Festival$|^Hackathon$'))
  event: $events.first().when($events.get('name').unique().count() < 3)
  # schema.org has hundreds of kinds of business; they all have an address, and hours or a telephone.
  business: >-
    $typed_items.where(it.get('address') and it.get('telephone', 'openingHours', 'openingHoursSpecification')
    and not it.get('@type').matches('Organization$|^(Corporation|Person|Place|ContactPoint)$')).first()
  breadcrumb_list: >-
    (jsonld('BreadcrumbList') ?? microdata('BreadcrumbList') ?? rdfa('BreadcrumbList')).first()
    .get('itemListElement').sort_by(it.get('position'))
  breadcrumb_bar: >-
    [css('nav[aria-label]').where(it.attr('aria-label').says('hint_breadcrumbs')), $parts.hinted('hint_breadcrumbs')]
    .visible().where(it.measure('chars') < 400 and it.css('a[href]')).first()

fields:
  trail.breadcrumbs:
    many: true
    from:
      data: >-
        $breadcrumb_list.where(it.get('name', 'item.name').text())
        .each({name: it.get('name', 'item.name'), url: it.get('item.@id', 'item.url', 'item').link()})
      shown: '($breadcrumb_bar.css("li") ?? $breadcrumb_bar.css("a")).where(it.length() > 1).each({name: it.css("a").text() ?? it, url: it.link() ?? it.css("a").link()})'

  event.name: {from: {data: $event.get('name')}}
  event.start_date: {from: {data: $event.get('startDate')}}
  event.end_date: {from: {data: $event.get('endDate')}}
  event.location:
    from:
      data: >-
        $event.get('location').first().each([it, it.get('name', 'address', 'address.streetAddress', 'address.addressLocality')]
        .text().unique().join(', ') ?? it.get('url'))
  event.performer: {from: {data: "$event.get('performer.name', 'performer').text().take(5).join(', ')"}}
  event.price: {from: {data: "$event.get('offers.price', 'offers.lowPrice').money().min()"}}
  event.currency: {from: {data: $event.get('offers.priceCurrency').currency()}}
  event.status: {from: {data: "$event.get('eventStatus').capture('Event(Cancelled|Postponed|Rescheduled|MovedOnline)').lower()"}}

  business.name: {from: {data: $business.get('name')}}
  business.address:
    from:
      data: >-
        $business.get('address').first()
        .each([it, it.get('streetAddress', 'addressLocality', 'addressRegion', 'postalCode', 'addressCountry')].join(', '))
  business.telephone: {from: {data: $business.get('telephone')}}
  business.opening_hours:
    many: true
    from:
      text: $business.get('openingHours')
      specification: >-
        $business.get('openingHoursSpecification')
        .each(it.get('dayOfWeek').capture('(?:^|/)([A-Z][a-z])[a-z]*$').join(',') + ' ' + it.get('opens') + '-' + it.get('closes'))
  business.rating: {from: {data: $business.get('aggregateRating.ratingValue').number()}}
  business.review_count: {from: {data: "$business.get('aggregateRating.reviewCount', 'aggregateRating.ratingCount').number()"}}
  business.price_range: {from: {data: $business.get('priceRange')}}

  questions.faq:
    many: true
    from:
      data: >-
        (jsonld('FAQPage') ?? microdata('FAQPage')).get('mainEntity').where(it.get('acceptedAnswer.text'))
        .each({question: it.get('name'), answer: it.get('acceptedAnswer.text')})
      # On other pages, a heading that ends in a question mark is only a turn of phrase.
      shown: >-
        css('summary, dt, h2, h3, h4').when($type == 'help_faq').readable().outermost().outside($chrome).matches('[?？]$')
        .where(it.next().readable().text()).each({question: it, answer: it.next()})

tests:
  - page: tests/pages/details/concert.html
    url: https://hall.example.com/events/winter-strings
    expect:
      event: {name: Winter strings, start_date: '2027-01-16T19:30', location: 'Corn Hall, 2 Market Row, Eastby', price: '14.00', currency: GBP}
      breadcrumbs: [{name: Home, url: 'https://hall.example.com/'}, {name: Events}]
      business: null
  - page: tests/pages/details/bakery.html
    url: https://bakery.example.com/visit
    expect:
      business: {name: Quay Bakery, address: '9 Quay Street, Eastby, EB1 4QS', telephone: 01632 960118, opening_hours: ['Tu,We 07:00-14:00']}
      breadcrumbs: [{name: Home}, {name: Visit}]
      faq: [{question: 'Do you take cards?', answer: 'Yes, and cash.'}]
      event: null
  - page: tests/pages/details/questions.html
    url: https://help.example.com/faq
    expect:
      type: help_faq
      faq:
        - {question: 'Can I renew a loan?', answer: 'Twice, unless someone is waiting for the book.'}
        - {question: 'What if I lose my card?', answer: The desk replaces it free of charge.}
        - {question: 'Is there a quiet room?', answer: 'Yes, on the second floor.'}
