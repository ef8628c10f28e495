# yaml-language-server: $schema=../schemas/pack.json
# Romanian: numbers, dates, and the words of shops and consent banners.
format: 2
locale: ro
tells: '[șțţ]|(?-u:\b)pentru(?-u:\b)'
regions: [ro, md]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [ianuarie, ian]
    - [februarie]
    - [martie]
    - [aprilie]
    - [mai]
    - [iunie, iun]
    - [iulie, iul]
    - [august]
    - [septembrie]
    - [octombrie]
    - [noiembrie, noi]
    - [decembrie]
  units: {zi: 86400, zile: 86400, oră: 3600, ore: 3600, minut: 60, secundă: 1, secunde: 1}

words:
  # Shopping
  add_to_cart: [adaugă în coș, adăugați în coș, cumpără acum, =cumpără]
  cart: [coș, coșul]
  checkout: [finalizează comanda, trimite comanda]
  in_stock: [în stoc, stoc limitat, =disponibil]
  stock_left: [ultimele]
  description_heading: [=descriere, =descriere produs, =descrierea produsului]
  out_of_stock: [stoc epuizat, indisponibil, nu este în stoc, nu mai este disponibil, =epuizat, lipsă stoc]
  preorder: [precomand*]
  price: [preț, prețul]
  discount: [reducere, economisești]
  shipping: [livrare*, transport]
  brand: [marcă, producător]
  rating: [evaluare, stele, din 5]
  review: [recenzii, review uri, păreri]
  quantity: [cantitate]
  buy_otherwise: [cumpără bilet*, licitează]
  stock_aside: [dacă, când, magazin*]
  sku_label: [cod produs, ^cod, cod articol]
  brand_label: [^marcă, ^producător]
  old_price: [preț vechi, prp, preț recomandat, preț inițial]
  side_cost: [^livrare, ^transport, economisești, rate, lunar, lună]
  tax: [tva]
  before_tax: [fără tva, plus tva, tva exclus]
  after_tax: [cu tva, tva inclus]
  price_from: [de la, începând de la]
  up_to: [=până la, =la]
  per_unit: [pe kg, la kg, pe litru, la litru, pe metru, pe 100*]
  on_top: [inclus*, fără]
  bid: [licitație, licitează, preț de pornire]
  other_sellers: [alți vânzători, alte oferte, resigilat de la, resigilate de la]
  out_of: [=din]
  stock_label: [^disponibilitate]
  restock_alert: [anunță mă, alertă stoc]
  free: [gratuit*]
  size: [mărime, mărimea]
  size_guide: [ghid de mărimi]
  colour: [culoare]
  choose: [^alege*, ^selectează]
  suggestions: [produse similare, produse recomandate, vizualizate recent, au cumpărat și]
  sponsored: [=sponsorizat, =promovat]
  results: [rezultate, produse]
  per_page: [pe pagină]
  filter: [filtre, filtrează]
  sort: [sortează, ordonează, sortare]
  load_more: [mai multe produse, vezi mai mult*, încarcă mai mult*]

  # Consent banners
  subscribe: [abonează*, abonați, abonare, abonament*]
  cookie: [module cookie]
  accept: [acceptă, acceptați, de acord, =permite, permite toate, permiteți, am înțeles]
  reject:
    [refuz, refuză, refuzați, respinge, respingeți, resping, nu accept*, nu sunt de acord, nu permit*, fără a accepta,
     fără să accept*, fără acceptare, fără acord, doar necesare, doar cele necesare, doar strict necesare,
     doar cookie urile necesare, numai necesare, doar esențiale]
  negation: [nu, fără]
  consent_notice: [confidențialitatea ta, noi și partenerii noștri, tehnologii similare, consimțământul]
  consent_choices: [setări*, personalizează, personalizați, gestionează, preferințe*]
  dismiss: [închide, închideți, nu mulțumesc, nu acum, =mai târziu]

  # Bylines and dates
  credit: [^autor, scris de]
  and: [și]
  job_title: [redactor, jurnalist]
  no_author: [=redacția]
  published: [publicat]
  updated: [actualizat]
  responses: [comentari*]

  # Recipes
  ingredients: [^ai nevoie de]
  method: [^mod de preparare, =preparare]
  step: [^pasul]
  recipe_aside: [^sfat*, ^valori nutriționale]
  kitchen: [lingur*, sare, zahăr, făină, ouă]
  servings: [porții]
  total_time: [timp total]
  prep_time: [pregătire, preparare]
  cook_time: [gătire, coacere]

  # Forms
  field_password: [parolă, parolei]
  private_field:
    [parola de acces, parola contului, cod de verificare, codul de verificare, cod de securitate, codul de securitate,
     cod de acces, cod de unică folosință, cod sms, cheie api, cheie secretă, cheie privată, număr card,
     numărul cardului, =cnp]
  not_private: [^caută, ^căutare]

  # What controls are for
  search: [caută, căutare]
  login: [autentificare, conectare, conectează te, intră în cont]
  register: [înregistrare, creează cont, cont nou]
  recover_password: [ai uitat parola, am uitat parola, resetează parola]
  send_form: [trimite]
  remove: [șterge, elimină]
  home_page: [=acasă, pagina principală]
  next_page: [=următoarea, pagina următoare]
  read_more: [citește mai mult, află mai mult*, mai multe informații, detalii]
  export: [exportă, descarcă, copiază, tipărește, printează, imprimă]
  site_menu: [meniu, navigare, ^înapoi]
  purchase: [cumpără, comandă acum]

glossary:
  fillers: de
  before_unit: în
  names:
    product: produs, produsului, produse
    items: rezultate
    details: specificații
    name: nume, denumire
    title: titlu
    description: descriere
    image: imagine, imagini
    language: limba
    category: categorie
    tags: etichete
    author: autor
    publisher: editura
    date: data
    date_published: data publicării
    date_modified: actualizat
    year: anul
    reviews: recenzii
    price: preț
    original_price: preț vechi, preț inițial
    price_before_tax: preț fără tva
    price_with_tax: preț cu tva
    tax: tva
    shipping_price: cost livrare
    currency: monedă
    discount: reducere
    availability: disponibilitate, în stoc
    stock: stoc
    stock_count: cantitate disponibilă
    quantity: cantitate
    brand: marca
    manufacturer: producător
    seller: vânzător, vândut de
    condition: stare
    sku: cod produs
    gtin: cod de bare
    colour: culoare
    size: mărime
    weight: greutate
    net_weight: greutate netă
    dimensions: dimensiuni
    width: lățime
    height: înălțime
    depth: adâncime
    length: lungime
    capacity: capacitate
    power: putere
    warranty: garanție
    origin: țara de origine
    features: caracteristici
    pages: număr de pagini
    rating: evaluare
    review_count: număr de recenzii
    ingredients: ingrediente
    steps: mod de preparare, pași
    servings: porții
    total_time: timp total
    prep_time: timp de preparare
    cook_time: timp de gătire
    cuisine: bucătărie
    difficulty: dificultate
    calories: calorii
    protein: proteine
    fat: grăsimi
    carbohydrates: carbohidrați
    duration: durată
    location: locație
    company: companie
    address: adresă
    city: oraș
    country: țară
    phone: telefon
    salary: salariu
    population: populație
    area: suprafață
  values:
    affirmative: da
    negative: nu
    absent: nespecificat
    in_stock: în stoc, disponibil
    out_of_stock: stoc epuizat, indisponibil
    limit: până la, de la, peste
    pieces: doar, ultimele, stoc, buc, bucăți
    new: nou
    used: folosit
  units:
    g: grame
    h: ore

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="ro"><title>Fierbător Zori</title><meta property="og:type" content="product"><h1>Fierbător Zori</h1>
      <p>Preț: 1.249,99 lei</p><p>Cod produs: UT-17</p><p>Stoc epuizat</p><button disabled>Adaugă în coș</button>
    expect: {locale: ro, price: '1249.99', currency: RON, sku: UT-17, availability: out_of_stock}
