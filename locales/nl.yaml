# yaml-language-server: $schema=../schemas/pack.json
# Dutch.
format: 2
locale: nl
tells: '(?-u:\b)(het|een|van|voor|met|niet|zijn|onze|naar|bij|ook|uw)(?-u:\b)'
regions: [nl, be]

numbers:
  decimal: ','
  multipliers: {miljoen: 1000000, mln: 1000000}
dates:
  day_first: true
  months:
    - [januari]
    - [februari]
    - [maart, mrt]
    - [april]
    - [mei]
    - [juni]
    - [juli]
    - [augustus]
    - [september]
    - [oktober, okt]
    - [november]
    - [december]
  units: {dag: 86400, dagen: 86400, uur: 3600, uren: 3600, u: 3600, minuut: 60, minuten: 60, seconde: 1, seconden: 1}

words:
  # Shopping
  add_to_cart:
    [in winkelwagen*, in winkelmand*, in de winkelwagen, aan winkelwagen, aan winkelmand*, in mijn winkelwagen,
     koop nu, nu kopen, bestel nu, =bestellen]
  cart: [winkelwagen*, winkelmand*]
  checkout: [afrekenen, naar de kassa, bestelling plaatsen]
  in_stock: [op voorraad, direct leverbaar]
  stock_left: [nog, beschikbaar]
  description_heading: [=beschrijving, =omschrijving, =productomschrijving, =productbeschrijving]
  out_of_stock:
    [uitverkocht, niet op voorraad, niet leverbaar, niet meer leverbaar, niet beschikbaar, niet meer beschikbaar,
     niet meer verkrijgbaar, =verkocht]
  preorder: [voorbestel*]
  price: ['*prijs']
  discount: [korting, bespaar, aanbieding]
  shipping: [verzend*, bezorg*, levering, levertijd]
  brand: [merk, fabrikant]
  rating: [beoordeling, sterren, waardering]
  review: [beoordelingen, recensies]
  quantity: [aantal]
  buy_otherwise: [koop tickets, tickets kopen, bestel tickets, bod plaatsen]
  stock_aside: [als, winkel, winkels, zodra]
  sku_label: [artikelnummer, artikelnr, artikelcode, productcode, productnummer]
  brand_label: [^merk, ^fabrikant]
  old_price: [adviesprijs, ^van, oude prijs, normale prijs, oorspronkelijk*, adviesverkoopprijs, meestal]
  side_cost: [^verzend*, ^bezorg*, bespaar*, per maand, termijnen, statiegeld, met code, ledenprijs, maand, mnd]
  before_tax: [excl btw, ex btw, exclusief btw, zonder btw]
  after_tax: [incl btw, inclusief btw, met btw]
  price_from: [vanaf, v a]
  up_to: [=tot]
  per_unit: [per kilo*, per liter, per meter, per stuk]
  on_top: [inclusief, exclusief]
  bid: [bod, startbod, openingsbod, biedingen, bieden]
  other_sellers: [andere verkopers, andere aanbieders, andere winkels, nieuw vanaf, tweedehands vanaf]
  out_of: [=van, =van de, =uit, =op]
  stock_label: [^beschikbaarheid, ^voorraad]
  free: [gratis]
  size: [maat]
  colour: [kleur]
  choose: [^kies, ^selecteer, ^maak een keuze]
  suggestions: [gerelateerde producten, vergelijkbare producten, anderen bekeken, recent bekeken, ook leuk]
  sponsored: [=gesponsord]
  results: [resultaten, producten, artikelen]
  per_page: [per pagina]
  filter: [filteren, verfijn*]
  sort: [sorteer*, sorteren]
  load_more: [meer laden, toon meer, laad meer, meer tonen]
  size_guide: [maattabel, maatadvies]

  # Paging and forms
  next_page: [=volgende, volgende pagina, =verder]
  search: [zoek, zoeken]
  login: [inloggen, aanmelden]
  subscribe: [abonneer, abonneren, abonnement]
  previous_page: [=vorige, vorige pagina]
  last_page: [=laatste, laatste pagina]
  older_items: [oudere berichten, oudere posts, =ouder]
  newer_items: [nieuwere berichten, nieuwere posts, =nieuwer]
  page_number: [pagina]
  register: [registreren, registreer, account aanmaken, nieuwe klant]
  recover_password: [vergeten, herstellen, nieuw wachtwoord, opnieuw instellen]
  contact_us: [contact*, reactie]
  send_form: [verzenden, versturen, verstuur]
  mailing_list: [nieuwsbrief, inschrijven]
  remember_me: [onthoud*, ingelogd blijven, aangemeld blijven]
  sign_in_with: [met]
  field_username: [gebruikersnaam]
  field_password: [wachtwoord, pincode]
  field_again: [bevestig*, herhaal]
  field_email: [emailadres, mailadres]
  field_given_name: [voornaam]
  field_family_name: [achternaam]
  field_name: [naam]
  field_full_name: [volledige naam, uw naam, je naam]
  field_phone: [telefoon*, mobiel*]
  field_postal_code: [postcode]
  field_city: [plaats, woonplaats, stad]
  field_country: [land]
  field_state: [provincie]
  field_street: [adres, straat*]
  field_company: [bedrijf*]
  field_birth_date: [geboorte*]
  field_subject: [onderwerp]
  field_message: [bericht, opmerking*, vraag]
  field_captcha: [tekens uit de afbeelding]
  field_one_time_code: [verificatiecode]
  field_coupon: [kortingscode, actiecode]
  field_card_number: [kaartnummer]
  field_card_expiry: [vervaldatum]
  field_terms: ['*voorwaarden', akkoord]
  private_field:
    [wachtwoord, wachtwoordzin, herstelzin, toegangscode, verificatiecode, beveiligingscode, veiligheidscode,
     inlogcode, herstelcode, eenmalige code, geheime code, cijferige code, toegangstoken, api sleutel,
     geheime sleutel, privésleutel, toegangssleutel, kaartnummer, creditcardnummer, =bsn, burgerservicenummer]
  not_private: [^zoek*, kaarthouder]

  # Barriers
  cookie: ['*cookies', toestemming]
  accept: [accepteren, accepteer, akkoord, alles toestaan, =toestaan, cookies toestaan, =dat is oké]
  reject:
    [weigeren, weiger, afwijzen, niet akkoord, alleen noodzakelijk*, alleen functionele, wijs af, niet accepteren,
     accepteer niet, accepteer geen, niet toestaan, niet instemmen, stem niet in, niet toestemmen, niet mee akkoord,
     niet mee eens, geen toestemming, geen akkoord, geen cookies, zonder te accepteren, zonder accepteren,
     zonder toestemming, zonder akkoord, zonder cookies, alleen essentiële]
  negation: [niet, geen, zonder]
  bot_check:
    [geen robot, een mens bent, ben je een mens, bent u een mens, ongebruikelijk verkeer,
     geautomatiseerde verzoeken, browser wordt gecontroleerd, je bent geblokkeerd, u bent geblokkeerd,
     te veel verzoeken]
  not_found:
    [pagina niet gevonden, pagina bestaat niet, pagina die je zoekt, pagina die u zoekt,
     pagina kan niet worden gevonden, pagina niet vinden, opgevraagde pagina, fout 404]
  consent_notice: [uw privacy, jouw privacy, wij en onze partners, vergelijkbare technieken, privacyvoorkeuren]
  consent_choices: ['*instellingen', aanpassen, voorkeuren, beheren, zelf instellen]
  dismiss: [sluit, sluiten, nee bedankt, niet nu, overslaan, verder winkelen]
  bot_check_title: [=even geduld, ^toegang geweigerd, =toegang geblokkeerd, =beveiligingscontrole]
  server_fault:
    [interne serverfout, er is een fout opgetreden, er is iets misgegaan, er ging iets mis, in onderhoud,
     tijdelijk niet bereikbaar]
  error_title: [=fout, =foutmelding, =niet gevonden, =oeps, =onderhoud]
  home_page: [startpagina, hoofdpagina, beginpagina]
  login_needed:
    [log in om verder, log in om door te gaan, moet ingelogd zijn, inloggen vereist, je bent niet ingelogd,
     u bent niet ingelogd, sessie is verlopen]
  query_filler:
    [=de, =het, =een, =van, =en, =of, =zijn, =wordt, =ik, =je, =wat, =wie, =hoe, =waar, =wanneer, =waarom, =welke,
     =hoeveel, =voor, =met, =op, =te, =kan, =moet]
  read_on: [verder te lezen, verder lezen, hele artikel]
  status_label: [fout*, statuscode]
  not_the_author: [^bewerkt, bewerkt door, gewijzigd door, laatst bewerkt, reactie op]
  no_results:
    [geen resultaten, 0 resultaten, geen zoekresultaten, geen producten gevonden, geen artikelen gevonden,
     niets gevonden, niets vinden]
  clear_filters: [filters wissen, wis filters, wis alle filters]
  age_check:
    [leeftijdscontrole, leeftijdscheck, je leeftijd, uw leeftijd, 18 jaar of ouder, ouder dan 18,
     alleen voor volwassenen]
  age_confirm: [^ja, ^ik ben, ^bevestig*, ^doorgaan, ^ga verder]
  age_deny: [^nee, niet, jonger, verlaten]
  region_block:
    [niet beschikbaar in jouw land, niet beschikbaar in uw land, niet beschikbaar in je land,
     niet beschikbaar in jouw regio, niet beschikbaar in uw regio, niet beschikbaar in je regio,
     alleen in nederland beschikbaar]
  choose_country: [kies je land, kies uw land, selecteer je land]
  restock_alert: [houd mij op de hoogte, mail mij, laat het me weten]

  # Page types
  cart_page: [winkelwagen, winkelmand*, =afrekenen]
  order_total: [^totaal*]
  settings_page: ['*instellingen', voorkeuren]
  save_changes: [opslaan]
  dashboard_page: [=overzicht, =mijn account]
  sign_out: [uitloggen]
  form_page: [contact*, registr*, account aanmaken, '*formulier', aanvra*]
  search_page: [zoekresultaten, resultaten voor]
  help_page: [veelgestelde vragen, =klantenservice, helpcentrum]
  docs_page: [documentatie, handleiding]
  docs_words: [pagina bewerken]
  product_section: [productinformatie, productomschrijving, =omschrijving, specificaties, artikelnummer, maattabel]
  sort_order: [sorteer*, sorteren]
  result_count: [resultaten, producten, artikelen]
  more_items: [meer laden, volgende pagina]
  reply: [reageer, beantwoorden, citeer]
  forum_words: [^berichten, lid sinds, reacties]
  reading_time: [leestijd, gepubliceerd, bijgewerkt]
  editorial_title: [^hoe, ^wat, ^waarom, gids, de beste]
  service_title: [diensten, oplossingen, bureau, over ons]
  sales_call: [aan de slag, gratis proberen, offerte, neem contact op, =meer informatie]
  pitch_heading: [onze diensten, onze klanten, ons team, hoe het werkt, waarom kiezen]
  we: [onze, ons]
  docs_phrase: [bijvoorbeeld, de volgende, standaard, zie ook]
  story_heading: [conclusie, over de auteur, gerelateerde artikelen, inhoudsopgave]

  # Main content
  site_talk:
    [nieuwsbrief, abonneer, meld je aan, inloggen, privacybeleid, privacyverklaring, gebruiken cookies,
     gebruikt cookies, algemene voorwaarden, rechten voorbehouden, geregistreerd handelsmerk, affiliate link*,
     verlanglijst*, probeer het opnieuw, javascript inschakelen, je browser, laatst bewerkt, deel dit,
     volg ons, abonnee*, =advertentie]
  side_heading:
    [gerelateerd*, vergelijkbare, ook interessant, ook leuk, lees ook, anderen bekeken, recent bekeken,
     recente berichten, meest gelezen, nieuwsbrief, over de auteur, =delen, geef een reactie, =reacties,
     =referenties]
  credit_line: [foto, ^beeld, ^bron, ^door, ^gepubliceerd, ^geplaatst, leestijd]
  call_to_action: [neem contact, ^ontdek, ^probeer, in de reacties]
  onward: [^lees ook, ^lees meer, ^lees verder, ^bekijk ook, klik hier]
  details_heading: [beschrijving, omschrijving, specificaties, kenmerken]
  opinions_heading: [beoordelingen]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [koop nu, nu kopen, direct kopen, bestel nu]
  add: [toevoegen]
  added_to_cart: [toegevoegd, zit in je winkel*]
  cart_refusal: [niet toegevoegd, niet worden toegevoegd, onvoldoende voorraad, maximale aantal]
  size_xs: [^extra klein]
  size_s: [^klein]
  size_m: [^middel*]
  size_l: [^groot]
  size_xl: [^extra groot]
  size_xxl: [^dubbel extra groot]

  # Articles, videos and totals
  byline: [^door, ^auteur, ^geschreven door]
  views: [weergaven]
  subtotal: [subtotaal]
  total: [totaal*, te betalen]
  tax: [btw]
  remove: [verwijder*]
  as_guest: [als gast, zonder account]
  create: [aanmaken, ^nieuw*, toevoegen, publiceren, opslaan]
  turn_away: [annuleren, sluiten, verwijderen, ^terug]

  # Bylines and dates
  credit: [geschreven door, geplaatst door, ^auteurs]
  credit_label: [^tekst]
  outlet: [universiteit]
  and: [en]
  after_name: [gepubliceerd, bijgewerkt, voor]
  job_title: ["*redacteur", verslaggever]
  no_author: [=redactie, =auteur]
  published: [gepubliceerd, geplaatst, ^datum, publicatiedatum]
  updated: [bijgewerkt, gewijzigd, aangepast]
  other_date: [geldig, geboren, ^wanneer]
  picture_credit: [foto, beeld]
  responses: [reactie*]

  # Recipes
  ingredients: [^benodigdheden, ^dit heb je nodig, ^wat heb je nodig]
  method: [=bereiding, ^bereidingswijze, ^werkwijze, ^instructies, ^zo maak je, ^aan de slag, =stappen]
  step: [^stap]
  recipe_aside: [^voedingswaarde*, ^notities, ^keukenspullen, ^extra benodigdheden, ^delen]
  kitchen: [el, tl, eetlepel*, theelepel*, snuf*, zout, suiker, bloem, boter, ei, eieren, melk, ui]
  servings: [personen, porties]
  total_time: [totale tijd, ^totaal, klaar in]
  prep_time: [voorbereiding*]
  cook_time: [kooktijd, oventijd, baktijd, bereidingstijd]

  # What controls are for
  read_more: [lees meer, lees verder, meer info*, meer weten, bekijk details]
  export: [exporteren, downloaden, kopiëren, kopieer, afdrukken, printen]
  site_menu: [hoofdmenu, menu openen, navigatie, ^terug]
  purchase: [kopen, koop, bestellen]

  # Pages that wait for their scripts
  still_loading: [=laden, bezig met laden, wordt geladen, =even geduld]
  needs_scripts: [javascript inschakelen, schakel javascript in]

glossary:
  fillers: de, het, een, van
  before_unit: in
  names:
    product: producten, artikel
    items: resultaten
    details: specificaties
    name: naam, productnaam
    title: titel
    description: beschrijving, omschrijving, productomschrijving, samenvatting
    image: afbeelding, afbeeldingen
    language: taal
    category: categorie
    tags: trefwoorden
    author: auteur, schrijver
    publisher: uitgever, uitgeverij
    date: datum
    date_published: publicatiedatum, gepubliceerd op, verschijningsdatum
    date_modified: bijgewerkt op
    year: jaar
    reviews: beoordelingen
    price: prijs, prijzen
    original_price: adviesprijs, oude prijs
    price_before_tax: prijs excl btw
    price_with_tax: prijs incl btw
    tax: btw
    shipping_price: verzendkosten
    currency: valuta
    discount: korting
    availability: beschikbaarheid, beschikbaar, op voorraad, leverbaar
    stock: voorraad
    stock_count: aantal op voorraad
    quantity: aantal
    brand: merk
    manufacturer: fabrikant
    seller: verkoper
    condition: conditie
    sku: artikelnummer, productcode
    gtin: streepjescode
    model: modelnummer
    colour: kleur
    size: maat
    material: materiaal
    weight: gewicht
    net_weight: nettogewicht
    dimensions: afmetingen
    width: breedte
    height: hoogte
    depth: diepte
    length: lengte
    capacity: capaciteit
    power: vermogen
    warranty: garantie
    origin: herkomst, land van herkomst
    features: kenmerken
    pages: aantal pagina's
    rating: beoordeling, waardering
    review_count: aantal beoordelingen
    ingredients: ingrediënten
    steps: bereidingswijze, stappen
    servings: porties, personen, aantal personen
    total_time: totale tijd
    prep_time: voorbereidingstijd
    cook_time: kooktijd, oventijd
    cuisine: keuken
    difficulty: moeilijkheid
    calories: calorieën
    protein: eiwit, eiwitten
    fat: vet, vetten
    carbohydrates: koolhydraten
    duration: duur
    location: locatie
    company: bedrijf
    address: adres
    city: stad, plaats
    country: land
    phone: telefoon, telefoonnummer
    salary: salaris
    population: inwoners, bevolking
    area: oppervlakte
  values:
    affirmative: ja
    negative: nee
    absent: n v t, niet van toepassing
    in_stock: op voorraad, leverbaar, beschikbaar
    out_of_stock: uitverkocht, niet op voorraad, niet leverbaar
    limit: tot, vanaf, meer dan, minder dan
    pieces: nog, maar, slechts, op, voorraad, stuks
    new: nieuw
    used: gebruikt, tweedehands
  units:
    min: minuten
    h: uur
    s: seconden
    '%': procent

tests:
  - page: tests/pages/locales/nl.html
    url: https://shop.example.nl/p/41
    expect: {type: product_detail, price: '1299', currency: EUR, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Theepot van steengoed"}</script>
      <article><h1>Theepot van steengoed</h1><p>14 maart 2024</p><p>De theepot is met de hand gedraaid en het glazuur kan tegen een vaatwasser.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: nl, date_published: '2024-03-14'}
