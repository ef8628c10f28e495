# yaml-language-server: $schema=../schemas/pack.json
# Czech: numbers, dates, and the words of shops and consent banners.
format: 2
locale: cs
tells: '[ěřů]'
regions: [cz]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [leden, ledna]
    - [únor, února]
    - [březen, března]
    - [duben, dubna]
    - [květen, května]
    - [červen, června]
    - [červenec, července]
    - [srpen, srpna]
    - [září]
    - [říjen, října]
    - [listopad, listopadu]
    - [prosinec, prosince]
  units:
    {den: 86400, dny: 86400, dní: 86400,
     hodina: 3600, hodiny: 3600, hodin: 3600, hodinu: 3600, hod: 3600,
     minuta: 60, minuty: 60, minut: 60, minutu: 60,
     sekunda: 1, sekundy: 1, sekund: 1}

words:
  # Shopping
  add_to_cart: [do košíku, =koupit, koupit nyní]
  cart: [košík*]
  checkout: [k pokladně, dokončit objednávku]
  in_stock: [skladem]
  stock_left: [zbývá]
  description_heading: [=popis, =popis produktu]
  out_of_stock: [vyprodáno, není skladem, nedostupn*, prodej ukončen, není k dispozici, není dostupn*]
  preorder: [předobjedn*]
  price: [cena, ceny]
  discount: [sleva, ušetříte]
  shipping: [doprav*, doručení, poštovné]
  brand: [značka, výrobce]
  rating: [hodnocení, hvězdiček, z 5]
  review: [recenze, recenzí]
  quantity: [množství, počet kusů]
  buy_otherwise: [koupit vstupenk*, přihodit]
  stock_aside: [pokud, když, prodejn*]
  sku_label: [kód produktu, kód zboží, ^kód, katalogové číslo, číslo produktu]
  brand_label: [^značka, ^výrobce]
  old_price: [původní cena, běžná cena, původně, doporučená cena]
  side_cost: [^doprava, ^doručení, při nákupu, ušetříte, měsíčně, splátk*, měs, měsíc, úspora]
  before_tax: [bez dph]
  after_tax: [s dph, vč dph, včetně dph]
  price_from: [od]
  up_to: [=až, =do]
  per_unit: [za kg, za kilo*, za litr, za l, za metr, za m, za 100*, měrná cena]
  on_top: [včetně, vč, bez]
  bid: [příhoz*, přihodit, vyvolávací cena]
  other_sellers:
    [další prodejci, ostatní prodejci, dalších prodejců, jiní prodejci, jiných prodejců, další nabídky, použité od]
  out_of: [=z, =ze]
  stock_label: [^dostupnost]
  tax: [dph]
  restock_alert: [hlídat dostupnost, hlídací pes]
  free: [zdarma]
  size: [velikost]
  size_guide: [tabulka velikostí]
  colour: [barva]
  choose: [^vyberte, ^zvolte]
  suggestions: [podobné produkty, související produkty, související zboží, naposledy prohlížené, doporučujeme]
  sponsored: [=sponzorováno, =reklama]
  results: [výsledků, produktů, položek]
  per_page: [na stránku, na stránce]
  filter: [filtr*]
  sort: [řadit, seřadit, řazení]
  load_more: [načíst další, zobrazit další, zobrazit více]

  # Consent banners
  subscribe: [předplatit, předplatné, odebírat]
  cookie: [soubory cookie]
  accept: [přijmout, přijímám, souhlasím, souhlasit, povolit, rozumím]
  reject:
    [odmítnout, odmítám, zamítnout, nesouhlasím, nesouhlasit, nepřijímám, nepřijmout, nepřijímat, nepovolit,
     nepovolovat, bez souhlasu, bez přijetí, pouze nezbytné, jen nezbytné, pouze nutné, jen nutné]
  negation: [ne, bez]
  consent_notice: [vaše soukromí, vašeho soukromí, my a naši partneři, podobné technologie, vaším souhlasem]
  consent_choices: [nastavení, přizpůsobit, spravovat, předvolby]
  dismiss: [zavřít, ne děkuji, teď ne, =později]

  # Bylines and dates
  credit: [^autor, ^autorka, ^autoři, napsal, napsala]
  and: [a]
  job_title: [redaktor*]
  no_author: [=redakce]
  published: [publikováno, zveřejněno, vydáno]
  updated: [aktualizováno]
  responses: [komentář*]

  # Recipes
  ingredients: [^suroviny, ^přísady, ^budete potřebovat]
  method: [^postup, =příprava]
  step: [^krok]
  recipe_aside: [^poznámk*, ^nutriční]
  kitchen: [lžíc*, lžičk*, špetka, sůl, cukr*, mouk*, vejce]
  servings: [porce, porcí]
  total_time: [celkový čas]
  prep_time: [příprav*]
  cook_time: [vaření, pečení]

  # Forms
  private_field:
    [heslo, hesla, ověřovací kód, jednorázový kód, bezpečnostní kód, přístupový kód, autorizační kód, sms kód,
     kód z sms, api klíč, klíč api, soukromý klíč, tajný klíč, číslo karty, číslo platební karty, rodné číslo]
  not_private: [^hledat, ^vyhledat, název tokenu]

  # What controls are for
  search: [hledat, vyhledat, hledání, vyhledávání]
  login: [přihlásit, přihlášení]
  register: [registrace, registrovat, zaregistrovat, vytvořit účet]
  recover_password: [zapomenuté heslo, zapomněli jste heslo, obnovit heslo]
  send_form: [odeslat]
  remove: [odebrat, odstranit, smazat]
  home_page: [=domů, hlavní stránka, úvodní stránka]
  next_page: [=další, další strana, další stránka]
  read_more: [číst dále, číst více, více informací, zjistit více, podrobnosti]
  export: [exportovat, stáhnout, kopírovat, tisk, vytisknout]
  site_menu: [hlavní nabídka, navigace, ^zpět]
  purchase: [koupit, zakoupit, objednat]

glossary:
  before_unit: v
  names:
    product: produkt, produktu, produkty
    items: výsledky
    details: parametry, specifikace
    name: název
    title: titulek
    description: popis
    url: odkaz
    image: obrázek, obrázky
    language: jazyk
    category: kategorie
    tags: štítky
    author: autor
    publisher: nakladatelství, vydavatel
    date: datum
    date_published: datum vydání, publikováno
    date_modified: aktualizováno
    year: rok
    reviews: recenze
    price: cena
    original_price: původní cena, běžná cena
    price_before_tax: cena bez dph
    price_with_tax: cena s dph
    tax: dph
    shipping_price: cena dopravy, poštovné
    currency: měna
    discount: sleva
    availability: dostupnost, skladem
    stock: sklad
    stock_count: počet kusů skladem
    quantity: množství
    brand: značka
    manufacturer: výrobce
    seller: prodejce
    condition: stav
    sku: kód produktu, kód zboží, katalogové číslo
    gtin: čárový kód
    colour: barva
    size: velikost
    weight: hmotnost, váha
    net_weight: čistá hmotnost
    dimensions: rozměry
    width: šířka
    height: výška
    depth: hloubka
    length: délka
    capacity: kapacita
    power: výkon
    warranty: záruka
    origin: země původu
    features: vlastnosti
    pages: počet stran
    rating: hodnocení
    review_count: počet recenzí
    ingredients: ingredience, suroviny
    steps: postup
    servings: porce, počet porcí
    total_time: celkový čas
    prep_time: doba přípravy
    cook_time: doba vaření
    cuisine: kuchyně
    difficulty: obtížnost
    calories: kalorie
    protein: bílkoviny
    fat: tuky
    carbohydrates: sacharidy
    duration: doba trvání
    location: místo
    company: firma, společnost
    address: adresa
    city: město
    country: země
    phone: telefon
    salary: plat, mzda
    population: počet obyvatel
    area: rozloha
  values:
    affirmative: ano
    negative: ne
    absent: neuvedeno
    in_stock: skladem, dostupné
    out_of_stock: vyprodáno, není skladem, nedostupné
    limit: do, od, až
    pieces: ks, kusů, kusy, zbývá, pouze
    new: nový, nové
    used: použitý, použité
  units:
    g: gramů, gramech
    min: minut, minutách
    h: hod, hodin

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="cs"><title>Konvice Ráno</title><meta property="og:type" content="product"><h1>Konvice Ráno</h1>
      <p>Cena: 1 249 Kč</p><p>Kód zboží: UT-17</p><p>Vyprodáno</p><button disabled>Do košíku</button>
    expect: {locale: cs, price: '1249', currency: CZK, sku: UT-17, availability: out_of_stock}
