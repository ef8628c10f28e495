# yaml-language-server: $schema=../schemas/pack.json
# Slovenian: numbers, dates, and the words of shops and consent banners.
format: 2
locale: sl
tells: '(?-u:\b)(izdel[a-z]+|lahko|tudi|zaloga|zalogi)(?-u:\b)'
regions: [si]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [januar, januarja]
    - [februar, februarja]
    - [marec, marca]
    - [april, aprila]
    - [maj, maja]
    - [junij, junija]
    - [julij, julija]
    - [avgust, avgusta]
    - [september, septembra]
    - [oktober, oktobra]
    - [november, novembra]
    - [december, decembra]
  units:
    {dan: 86400, dneva: 86400, dni: 86400,
     ura: 3600, uri: 3600, ure: 3600, ur: 3600, uro: 3600,
     minuta: 60, minuti: 60, minut: 60, minuto: 60,
     sekunda: 1, sekundi: 1, sekunde: 1, sekund: 1}

words:
  # Shopping
  add_to_cart: [v košarico, v voziček, kupi zdaj, =kupi]
  cart: [košaric*]
  checkout: [na blagajno, zaključi nakup]
  in_stock: [na zalogi]
  stock_left: [še]
  description_heading: [=opis, =opis izdelka]
  out_of_stock: [ni na zalogi, razprodano, ni na voljo, ni dobavljiv*, ni več na voljo]
  preorder: [prednaročil*]
  price: [cena, cene]
  discount: [popust, prihranek, akcija]
  shipping: [dostav*, poštnina, poštnin*]
  brand: [znamka, proizvajalec]
  rating: [ocena, zvezdic]
  review: [mnenj*]
  quantity: [količina]
  buy_otherwise: [kupi vstopnic*]
  stock_aside: [če, ko, trgovin*]
  sku_label: [^šifra, šifra izdelka, šifra artikla, ^koda, koda izdelka]
  brand_label: [^znamka, ^blagovna znamka, ^proizvajalec]
  old_price: [redna cena, stara cena, prejšnja cena, priporočena cena]
  side_cost: [^dostava, ^poštnina, nakup nad, prihranek, mesečno, obrok*, mesec, mes, prihranite]
  before_tax: [brez ddv]
  after_tax: [z ddv, vključno z ddv, ddv vključen]
  price_from: [od]
  up_to: [=do]
  per_unit: [na kg, za kg, na liter, za liter, na meter, za meter, na 100*, za 100*]
  on_top: [vključen*, brez]
  bid: [dražb*, izklicna cena]
  other_sellers: [drugi prodajalci, drugih prodajalcev, drugi ponudniki, druge ponudbe, rabljeno od]
  out_of: [=od, =iz]
  stock_label: [^zaloga, ^dobavljivost, ^razpoložljivost]
  tax: [ddv]
  restock_alert: [obvesti me]
  free: [brezplačn*]
  size: [velikost]
  size_guide: [tabela velikosti]
  colour: [barva]
  choose: [izberi*]
  suggestions: [podobni izdelki, sorodni izdelki, povezani izdelki]
  sponsored: [=sponzorirano, =oglas]
  results: [rezultatov, izdelkov, zadetkov]
  per_page: [na stran]
  filter: [filtri*]
  sort: [razvrsti*]
  load_more: [prikaži več, naloži več]

  # Consent banners
  subscribe: [naročnin*, naroči se, naročite se]
  cookie: [piškot*]
  accept: [sprejmi, sprejmem, sprejemam, strinjam, soglašam, dovoli, razumem, =v redu]
  reject:
    [zavrni, zavrnem, zavračam, ne strinjam, ne sprejmem, ne sprejmi, ne sprejemam, ne soglašam, ne dovoli*,
     brez sprejema*, brez soglasja, samo nujn*, le nujn*, samo obvezn*, samo potrebn*]
  negation: [ne, brez]
  consent_notice: [vašo zasebnost, mi in naši partnerji, podobne tehnologije, vašim soglasjem]
  consent_choices: [nastavitve, prilagodi, upravljaj, možnosti]
  dismiss: [zapri, ne hvala, ne zdaj, =pozneje]

  # Bylines and dates
  credit: [^avtor, ^avtorica, ^piše]
  and: [in]
  job_title: [novinar*]
  no_author: [=uredništvo]
  published: [objavljeno]
  updated: [posodobljeno]
  responses: [komentar*]

  # Recipes
  ingredients: [^sestavine]
  method: [^postopek, =priprava]
  step: [^korak]
  recipe_aside: [^nasvet*, ^hranilne]
  kitchen: [žlic*, žličk*, ščepec, sol, sladkor*, moke, jajc*]
  servings: [oseb*]
  total_time: [skupni čas]
  prep_time: [priprav*]
  cook_time: [kuhanj*]

  # Forms
  private_field:
    [geslo, gesla, potrditvena koda, koda za preverjanje, enkratna koda, varnostna koda, dostopna koda, sms koda,
     žeton, api ključ, ključ api, zasebni ključ, skrivni ključ, številka kartice, emšo]
  not_private: [^išči, ^iskanje]

  # What controls are for
  search: [išči, iskanje, poišči]
  login: [=prijava, =prijavi se, =prijavite se, prijava v račun]
  register: [registracija, registriraj*, ustvari račun]
  recover_password: [pozabljeno geslo, pozabili geslo, ponastavi geslo]
  send_form: [pošlji]
  remove: [odstrani, izbriši]
  home_page: [=domov, domača stran]
  next_page: [=naslednja, naslednja stran]
  read_more: [preberi več, preberite več, več informacij, podrobnosti]
  export: [izvozi, prenesi, prenos, kopiraj, natisni]
  site_menu: [=meni, glavni meni, navigacija, ^nazaj]
  purchase: [kupi, kupite, naroči]

glossary:
  before_unit: v
  names:
    product: izdelek, izdelka, izdelki
    items: rezultati
    details: specifikacije, tehnični podatki
    name: ime, naziv
    title: naslov
    description: opis
    url: povezava
    image: slika, slike
    language: jezik
    category: kategorija
    tags: oznake
    author: avtor
    publisher: založba
    date: datum
    date_published: datum objave, objavljeno
    date_modified: posodobljeno
    year: leto
    reviews: mnenja
    price: cena
    original_price: redna cena, stara cena
    price_before_tax: cena brez ddv
    price_with_tax: cena z ddv
    tax: ddv
    shipping_price: poštnina, stroški dostave
    currency: valuta
    discount: popust
    availability: razpoložljivost, dobavljivost, na zalogi
    stock: zaloga
    stock_count: količina na zalogi
    quantity: količina
    brand: znamka, blagovna znamka
    manufacturer: proizvajalec
    seller: prodajalec
    condition: stanje
    sku: šifra, šifra izdelka
    gtin: črtna koda
    colour: barva
    size: velikost
    weight: teža, masa
    net_weight: neto teža
    dimensions: dimenzije, mere
    width: širina
    height: višina
    depth: globina
    length: dolžina
    capacity: kapaciteta
    power: moč
    warranty: garancija
    origin: poreklo, država porekla
    features: lastnosti
    pages: število strani
    rating: ocena
    review_count: število mnenj
    ingredients: sestavine
    steps: postopek
    servings: porcije, število oseb
    total_time: skupni čas
    prep_time: čas priprave
    cook_time: čas kuhanja
    cuisine: kuhinja
    difficulty: zahtevnost
    calories: kalorije
    protein: beljakovine
    fat: maščobe
    carbohydrates: ogljikovi hidrati
    duration: trajanje
    location: lokacija
    company: podjetje
    city: mesto
    country: država
    phone: telefon
    salary: plača
    population: prebivalstvo
    area: površina
  values:
    affirmative: da
    negative: ne
    absent: ni podatka
    in_stock: na zalogi, dobavljivo
    out_of_stock: ni na zalogi, razprodano
    limit: do, od, več kot
    pieces: samo, še, na, zalogi, kos, kosi, kosov
    new: novo
    used: rabljeno
  units:
    g: gramov, gramih
    min: minut, minutah
    h: ur, ure

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="sl"><title>Grelnik Jutro</title><meta property="og:type" content="product"><h1>Grelnik Jutro</h1>
      <p>Cena: 1.249,90 €</p><p>Šifra: UT-17</p><p>Ni na zalogi</p><button disabled>V košarico</button>
    expect: {locale: sl, price: '1249.90', currency: EUR, sku: UT-17, availability: out_of_stock}
