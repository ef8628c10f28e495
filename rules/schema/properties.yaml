# yaml-language-server: $schema=../../schemas/pack.json
# Where the properties that schemas ask for are kept, and how they are read. Their names are in the locales' glossaries,
# where a property that needs nothing but names has its only entry.
format: 2

properties:
  # Any page.
  name:
    at: [recipe.name, name, event.name, own_name, headline]
    else: [page_heading, page_title]
    itself: true
    vague: true
  title:
    at: [title, recipe.name, name, event.name, own_name, headline]
    else: [name, page_heading, page_title]
    vague: true
  page_title: {at: [page_title]}
  page_heading: {at: [page_heading]}
  value: {itself: true, vague: true}
  type: {vague: true}
  status: {vague: true}
  text: {at: [reviewBody, text, answer, main_content], itself: true, vague: true, else: [description, value]}
  description:
    at: [shown_description, description]
    meta: [description, 'og:description', 'twitter:description']
    several: lines
  meta_description: {meta: [description]}
  url: {at: [url], else: [canonical_url], kind: link, vague: true}
  links: {at: [links], else: [url], kind: link}
  canonical_url: {at: [canonical_url], meta: ['og:url'], kind: link}
  image: {at: [images, image, thumbnailUrl], meta: ['og:image', 'twitter:image'], kind: link, several: first}
  language: {at: [page_language]}
  site_name: {meta: ['og:site_name', application-name]}
  category:
    at: [category, recipeCategory, articleSection]
    meta: ['article:section', 'product:category']
    else: [trail_category]
    several: commas
  trail_category: {at: [trail_category]}
  tags: {at: [keywords], meta: ['article:tag'], several: commas}
  keywords: {meta: [keywords, news_keywords], else: [tags], several: commas}
  breadcrumbs: {at: [breadcrumbs], several: commas}
  details: {at: [all_labels]}
  author: {at: [author, channel, creator], several: commas, settled_for: [article]}
  role: {at: [author.jobTitle, jobTitle]}
  publisher: {at: [publisher]}
  date:
    at: [event.start_date, date, date_published, upload_date, datePublished, datePosted]
    else: [date_published]
    vague: true
  date_published:
    at: [date_published, upload_date, datePublished, datePosted, uploadDate, date]
    meta: ['article:published_time']
  date_modified: {at: [date_modified, dateModified], meta: ['article:modified_time', 'og:updated_time']}

  # Lists. `parts` names what a page may be about, and a listing may list.
  items: {at: [itemListElement], parts: [product, book, item, article, recipe, event, job, video, business]}
  total_results: {at: [total_results]}
  next_page: {at: [pagination_next], kind: link}
  previous_page: {at: [pagination_previous], kind: link}
  reviews: {at: [review, reviewBody], as_number: review_count, parts: [rating, review_count]}
  comments: {at: [posts, comment, reviewBody], as_number: comment_count}
  comment_count: {at: [commentCount]}
  faq: {at: [faq]}
  offers: {at: [offers.offers, offers]}
  variants: {at: [hasVariant, options]}

  # A product.
  price:
    at: [price, event.price]
    kind: amount
    parts: [currency, original_price, discount, on_sale, price_before_tax, price_with_tax, tax]
  original_price: {at: [original_price], kind: amount}
  price_before_tax: {at: [net_price], kind: amount}
  price_with_tax: {at: [gross_price], kind: amount}
  tax: {kind: amount}
  shipping: {at: [shipping]}
  shipping_price: {at: [offers.shippingDetails.shippingRate, shippingDetails.shippingRate], kind: amount}
  currency: {at: [currency, event.currency, priceCurrency]}
  availability:
    at: [availability]
    else: [stock]
    kind: choice
    as_number: stock_count
    parts: [availability, stock, stock_count]
    truth: {in_stock: true, out_of_stock: false, preorder: false, affirmative: true, negative: false}
  stock:
    at: [stock_wording, availability]
    else: [availability, stock_count]
    as_number: stock_count
    as_choice: availability
    parts: [availability, stock, stock_count]
  stock_count:
    at: [stock_remark, offers.inventoryLevel, inventoryLevel]
    else: [stock, availability]
    kind: count
    truth: {in_stock: true, pieces: true, out_of_stock: false}
  quantity:
    else: [stock_count, stock]
    kind: count
    truth: {in_stock: true, pieces: true, out_of_stock: false}
    vague: true
  sold_out: {else: [availability], truth: {in_stock: false, out_of_stock: true}}
  brand: {at: [brand], else: [manufacturer]}
  manufacturer: {else: [brand]}
  seller: {at: [offers.seller]}
  condition: {at: [itemCondition, offers.itemCondition], meta: ['product:condition'], kind: choice}
  gtin: {at: [gtin, gtin13, gtin12, gtin14, gtin8, offers.gtin13, offers.gtin12, offers.gtin], else: [ean, upc, isbn]}
  ean: {at: [gtin13, gtin8, offers.gtin13], meta: ['product:ean'], else: [gtin]}
  upc: {at: [gtin12, offers.gtin12], meta: ['product:upc', 'og:upc']}
  isbn: {at: [isbn, workExample.isbn], meta: ['book:isbn', 'books:isbn']}
  mpn: {at: [mpn, offers.mpn], meta: ['product:mfr_part_no']}
  colour: {at: [chosen_colour, color], meta: ['product:color'], several: commas}
  colours: {at: [colours], else: [colour], several: commas}
  sizes: {at: [sizes], else: [size], several: commas}
  material: {meta: ['product:material'], several: commas}
  features: {several: lines}
  weight: {else: [net_weight]}
  dimensions: {parts: [width, height, depth, length, weight, diameter]}
  rating: {at: [rating, aggregateRating.ratingValue, reviewRating.ratingValue], kind: score, parts: [review_count]}
  review_count: {at: [review_count, aggregateRating.reviewCount, aggregateRating.ratingCount]}
  rating_count: {at: [aggregateRating.ratingCount], else: [review_count]}

  # A recipe.
  ingredients: {at: [recipe.ingredients], several: lines}
  steps: {at: [recipe.steps], several: lines}
  servings: {at: [recipeYield], several: first}
  total_time: {at: [recipe.total_minutes, totalTime], unit: min}
  prep_time: {unit: min}
  cook_time: {unit: min}
  cuisine: {several: commas}
  nutrition: {parts: [calories, protein, fat, saturated_fat, carbohydrates, sugar, fibre, sodium]}
  calories: {at: [nutrition.calories], unit: kcal}
  protein: {at: [nutrition.proteinContent]}
  fat: {at: [nutrition.fatContent]}
  saturated_fat: {at: [nutrition.saturatedFatContent]}
  carbohydrates: {at: [nutrition.carbohydrateContent]}
  sugar: {at: [nutrition.sugarContent]}
  fibre: {at: [nutrition.fiberContent]}
  sodium: {at: [nutrition.sodiumContent]}

  # A video, an event, a business or a job.
  duration: {at: [duration], else: [total_time], unit: s}
  start_date: {at: [event.start_date]}
  end_date: {at: [event.end_date]}
  location: {at: [event.location, jobLocation, location], else: [address], parts: [street, city, region, postal_code, country]}
  performer: {at: [event.performer], several: commas}
  company: {at: [hiringOrganization], else: [business]}
  contact: {parts: [phone, email, address, website]}
  address: {at: [address, business.address, location.address, jobLocation.address], parts: [street, city, region, postal_code, country]}
  street: {at: [address.streetAddress, location.address.streetAddress, jobLocation.address.streetAddress]}
  city: {at: [address.addressLocality, location.address.addressLocality, jobLocation.address.addressLocality]}
  region: {at: [address.addressRegion, location.address.addressRegion, jobLocation.address.addressRegion]}
  postal_code: {at: [address.postalCode, location.address.postalCode, jobLocation.address.postalCode]}
  country: {at: [address.addressCountry, location.address.addressCountry, jobLocation.address.addressCountry]}
  phone: {at: [telephone, business.telephone]}
  opening_hours: {at: [business.opening_hours], several: commas}
  price_range: {at: [business.price_range]}
  salary: {at: [baseSalary.value]}
  salary_min: {at: [baseSalary.value.minValue]}
  salary_max: {at: [baseSalary.value.maxValue]}
  employment_type: {several: commas}

units:
  mass: {mg: 0.001, g: 1, kg: 1000,  oz: 28.349523125, lb: 453.59237}
  length: {mm: 0.001, cm: 0.01, m: 1, km: 1000, in: 0.0254, ft: 0.3048, yd: 0.9144, mi: 1609.344}
  area: {m²: 1, km²: 1000000, ha: 10000, ft²: 0.09290304, mi²: 2589988.110336}
  volume: {ml: 0.001, cl: 0.01, dl: 0.1, l: 1}
  time: {s: 1, min: 60, h: 3600, day: 86400}
  energy: {kJ: 1, kcal: 4.184}
  power: {W: 1, kW: 1000}
  voltage: {V: 1}
  charge: {mAh: 1, Ah: 1000}
  share: {'%': 1}
  money: {cent: 0.01}
  # Makers count a terabyte as 1,000 or 1,024 gigabytes, so neither is turned into the other.
  megabytes: {MB: 1}
  gigabytes: {GB: 1}
  terabytes: {TB: 1}

# The unit codes of embedded data, which are UN/CEFACT's.
glossary:
  units:
    {mg: MGM, g: GRM, kg: KGM, oz: ONZ, lb: LBR, mm: MMT, cm: CMT, m: MTR, km: KMT, in: 'INH, ", ″', ft: FOT, m²: MTK, ml: MLT,
     l: LTR, W: WTT, V: VLT}

tests:
  - name: the-fields-that-paths-name
    html: <title>Oak stool | Example</title><h1>Oak stool</h1><p>€60.00</p><p>In stock</p><button>Add to cart</button>
    expect: {field('schema.page_title'): Oak stool | Example, field('schema.stock_wording'): In stock}
