# yaml-language-server: $schema=../schemas/pack.json
# Swedish: numbers, dates, and the words of shops and consent banners.
format: 2
locale: sv
tells: '(?-u:\b)(och|att|inte|till|från|för)(?-u:\b)'
regions: [se]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [januari]
    - [februari]
    - [mars]
    - [april]
    - [maj]
    - [juni]
    - [juli]
    - [augusti]
    - [september]
    - [oktober, okt]
    - [november]
    - [december]
  units:
    {dag: 86400, dagar: 86400, dygn: 86400,
     timme: 3600, timmar: 3600, tim: 3600,
     minut: 60, minuter: 60,
     sekund: 1, sekunder: 1, sek: 1}

words:
  # Shopping
  add_to_cart: [lägg i varukorg*, lägg i kundvagn*, lägg till i varukorg*, köp nu, =köp]
  cart: [varukorg*, kundvagn*]
  checkout: [till kassan, slutför köp]
  in_stock: [i lager]
  stock_left: [kvar]
  description_heading: [=beskrivning, =produktbeskrivning]
  out_of_stock:
    [slutsåld*, slut i lager, ej i lager, inte i lager, tillfälligt slut, ej tillgänglig, inte tillgänglig, utgått,
     =såld]
  preorder: [förbeställ*, förhandsbok*]
  price: ['*pris']
  discount: [rabatt, spara, rea]
  shipping: [frakt*, leverans*]
  brand: [varumärke, tillverkare]
  rating: [betyg, stjärnor, av 5]
  review: [recensioner, omdömen]
  quantity: [antal]
  buy_otherwise: [köp biljett*, lägg bud]
  stock_aside: [när, butik*]
  sku_label: [artikelnummer, artikelnr, produktkod, produktnummer]
  brand_label: [^varumärke, ^tillverkare, ^märke]
  old_price: [ord pris, ordinarie pris, tidigare pris, rek pris, rekommenderat pris]
  side_cost: [^frakt, ^leverans, vid köp över, spara, per månad, mån, delbetal*, månad, sparar]
  before_tax: [exkl moms, ex moms, exklusive moms, utan moms]
  after_tax: [inkl moms, inklusive moms, med moms]
  price_from: [från, fr]
  up_to: [=till]
  per_unit: [jämförpris, jfr pris, per kilo*, per liter, per meter]
  on_top: [inkl, exkl, tillkommer, ingår]
  bid: [bud, utropspris, startbud]
  other_sellers: [andra säljare, fler säljare, andra butiker, begagnad från, begagnade från]
  out_of: [=av]
  stock_label: [^lagerstatus, ^tillgänglighet]
  tax: [moms]
  restock_alert: [bevaka, meddela mig]
  free: [fri, gratis, fraktfri*]
  size: [storlek]
  size_guide: [storleksguide]
  colour: [färg]
  choose: [^välj]
  suggestions: [liknande produkter, relaterade produkter, andra köpte, senast visade]
  sponsored: [=sponsrad, =annons]
  results: [resultat, produkter, träffar, artiklar]
  per_page: [per sida]
  filter: [filtrera]
  sort: [sortera*]
  load_more: [visa fler, ladda fler, visa mer]

  # Consent banners
  subscribe: [prenumerera, prenumeration*, abonnemang]
  cookie: [kakor]
  accept: [acceptera, accepterar, godkänn, godkänner, tillåt, samtycker, jag förstår]
  reject:
    [avvisa, avböj, avböjer, neka, nekar, godkänn inte, godkänner inte, acceptera inte, accepterar inte, tillåt inte,
     tillåter inte, samtycker inte, godkänn ej, utan att godkänna, utan att acceptera, utan samtycke,
     endast nödvändiga, bara nödvändiga, enbart nödvändiga]
  negation: [inte, ej, inga, utan]
  consent_notice: [din integritet, vi och våra partner*, liknande teknik*, ditt samtycke]
  consent_choices: ['*inställningar', anpassa, hantera]
  dismiss: [stäng, nej tack, inte nu, =senare]

  # Bylines and dates
  credit: [^av, skrivet av, skriven av, ^författare]
  and: [och]
  job_title: [redaktör]
  no_author: [=redaktionen]
  published: [publicerad*]
  updated: [uppdaterad*]
  responses: [kommentar*]

  # Recipes
  ingredients: [^du behöver, ^det här behöver du]
  method: [^gör så här, ^så här gör du, ^instruktioner, =tillagning]
  step: [^steg]
  recipe_aside: [^näringsvärde*, ^redskap]
  kitchen: [msk, tsk, krm, socker, mjöl, smör, ägg]
  servings: [portioner]
  total_time: [total tid, klar på]
  prep_time: [förberedelse*]
  cook_time: [tillagningstid, koktid]

  # Forms
  private_field:
    [lösenord, lösenordet, lösenfras, pinkod, engångskod, engångslösenord, verifieringskod, bekräftelsekod,
     säkerhetskod, åtkomstkod, sms kod, åtkomsttoken, api nyckel, privat nyckel, hemlig nyckel, kortnummer,
     personnummer]
  not_private: [^sök, kortinnehavare*]

  # What controls are for
  search: [sök]
  login: [logga in, inloggning]
  register: [registrera, skapa konto, bli medlem]
  recover_password: [glömt lösenord*, glömt ditt lösenord, återställ lösenord*]
  send_form: [skicka]
  remove: [ta bort, radera]
  home_page: [=hem, startsida*]
  next_page: [=nästa, nästa sida]
  read_more: [läs mer, läs vidare, mer information, detaljer]
  export: [exportera, ladda ner, ladda ned, kopiera, skriv ut]
  site_menu: [meny, huvudmeny, navigering, ^tillbaka]
  purchase: [köp, beställ]

glossary:
  before_unit: i
  names:
    product: produkt, produkter
    items: resultat
    details: specifikationer
    name: namn, produktnamn
    title: titel, rubrik
    description: beskrivning, produktbeskrivning
    url: länk
    image: bild, bilder
    language: språk
    category: kategori
    tags: taggar
    author: författare
    publisher: förlag
    date: datum
    date_published: publicerad, utgivningsdatum
    date_modified: uppdaterad
    year: år
    reviews: recensioner, omdömen
    price: pris, priser
    original_price: ordinarie pris, ord pris
    price_before_tax: pris exkl moms
    price_with_tax: pris inkl moms
    tax: moms
    shipping_price: frakt, fraktkostnad
    currency: valuta
    discount: rabatt
    availability: tillgänglighet, lagerstatus, i lager
    stock: lager, lagersaldo
    stock_count: antal i lager
    quantity: antal
    brand: märke, varumärke
    manufacturer: tillverkare
    seller: säljare
    condition: skick
    sku: artikelnummer, art nr
    gtin: streckkod
    model: modell
    colour: färg
    size: storlek
    weight: vikt
    net_weight: nettovikt
    dimensions: mått
    width: bredd
    height: höjd
    depth: djup
    length: längd
    capacity: kapacitet
    power: effekt
    warranty: garanti
    origin: ursprung, ursprungsland
    features: egenskaper
    pages: antal sidor
    rating: betyg
    review_count: antal recensioner
    ingredients: ingredienser
    steps: instruktioner, gör så här
    servings: portioner
    total_time: total tid
    prep_time: förberedelsetid
    cook_time: tillagningstid
    cuisine: kök
    difficulty: svårighetsgrad
    calories: kalorier
    fat: fett
    carbohydrates: kolhydrater
    duration: speltid
    location: plats
    company: företag
    address: adress
    city: stad
    country: land
    phone: telefon
    salary: lön
    population: befolkning, invånare
    area: yta
  values:
    affirmative: ja
    negative: nej
    absent: ej angivet
    in_stock: i lager, finns i lager
    out_of_stock: slutsåld, slut i lager, ej i lager
    limit: upp till, från, över
    pieces: endast, bara, st, kvar, i, lager
    new: ny
    used: begagnad
  units:
    in: tum
    min: minuter
    h: timmar, tim

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="sv"><title>Vattenkokare Morgon</title><meta property="og:type" content="product"><h1>Vattenkokare Morgon</h1>
      <p>Pris: 1 249 kr</p><p>Artikelnummer: UT-17</p><p>Slutsåld</p><button disabled>Lägg i varukorgen</button>
    expect: {locale: sv, price: '1249', currency: SEK, sku: UT-17, availability: out_of_stock}
