# yaml-language-server: $schema=../schemas/pack.json
# Italian.
format: 2
locale: it
tells: '(?-u:\b)(il|di|che|per|della|delle|dei|gli|sono|nel|alla|tuo|questo)(?-u:\b)'
regions: [it]

numbers:
  decimal: ','
  multipliers: {mila: 1000, milioni: 1000000}
dates:
  day_first: true
  months:
    - [gennaio, gen]
    - [febbraio]
    - [marzo]
    - [aprile]
    - [maggio, mag]
    - [giugno, giu]
    - [luglio, lug]
    - [agosto, ago]
    - [settembre, set]
    - [ottobre, ott]
    - [novembre]
    - [dicembre, dic]
  units: {giorno: 86400, giorni: 86400, ora: 3600, ore: 3600, minuto: 60, minuti: 60, secondo: 1, secondi: 1}

words:
  # Shopping
  add_to_cart:
    [aggiungi al carrello, metti nel carrello, aggiungi alla borsa, acquista ora, compra ora, compralo subito,
     =acquista]
  cart: [carrello]
  checkout: [vai alla cassa, procedi all'acquisto, conferma ordine, concludi ordine]
  in_stock: [=disponibile, disponibilità immediata, in magazzino]
  stock_left: [disponibili, rimasti]
  description_heading: [=descrizione, =descrizione del prodotto, =descrizione prodotto]
  out_of_stock:
    [esaurito, esaurita, non disponibile, non più disponibile, =terminato, prodotto terminato, fuori produzione,
     =venduto, non è disponibile, non è più disponibile]
  preorder: [preordina, preordine]
  price: [prezzo]
  discount: [sconto, risparmi, risparmia, saldi]
  shipping: [spedizion*, consegna]
  brand: [marca, marchio, produttore]
  rating: [valutazione, stelle, su 5]
  review: [recensioni, recensione]
  quantity: [quantità]
  buy_otherwise: [acquista biglietti, compra biglietti, fai un'offerta, =preordina]
  stock_aside: [se, negozio, negozi, quando]
  sku_label: [^codice, ^cod, codice articolo, codice prodotto, ^riferimento, numero articolo, numero oggetto]
  brand_label: [^marca, ^marchio, ^produttore]
  old_price:
    [anziché, invece di, prezzo di listino, prezzo consigliato, prezzo precedente, prezzo originale, listino,
     prezzo pieno]
  side_cost:
    [^spedizione, ^consegna, ordini superiori, risparmi*, al mese, rate da, buono, con codice, prezzo soci, mese, rate,
     rata]
  before_tax: [iva esclusa, iva escl, senza iva, più iva, oltre iva, tasse escluse]
  after_tax: [iva inclusa, iva incl, iva compresa, con iva, tasse incluse, ivato]
  price_from: [da, a partire da]
  up_to: [=a]
  per_unit: [al kg, al chilo, per kg, al litro, per litro, al metro, al mq, per 100*]
  on_top: [più, inclus*, esclus*, compres*]
  bid: [base d'asta, offerta attuale, offerta corrente, offerta di partenza, offerta iniziale, fai un'offerta]
  other_sellers: [altri venditori, altre offerte, altri negozi, nuovo da, nuovi da, usato da, usati da]
  out_of: [=su, =stelle su]
  stock_label: [^disponibilità]
  free: [gratis, gratuit*]
  size: [taglia, misura]
  colour: [colore]
  choose: [^scegli, ^seleziona]
  suggestions: [prodotti correlati, prodotti simili, potrebbe piacerti, potrebbe interessarti, visti di recente]
  sponsored: [=sponsorizzato]
  results: [risultati, prodotti, articoli]
  per_page: [per pagina]
  filter: [filtro, filtri, filtra]
  sort: [ordina per, ordinamento]
  load_more: [carica altr*, mostra altr*, mostra di più]
  size_guide: [guida alle taglie]

  # Paging and forms
  next_page: [=successivo, =successiva, =successivi, =avanti, =succ, pagina successiva, =prossima, =prossimo, =seguente]
  search: [cerca, ricerca]
  login: [accedi, accesso]
  subscribe: [abbonati, abbonamento, iscriviti]
  previous_page: [=precedente, =precedenti, =indietro, =prec, pagina precedente]
  last_page: [=ultimo, =ultima, ultima pagina, =fine]
  older_items: [meno recenti, più vecchi, articoli precedenti]
  newer_items: [più recenti]
  page_number: [pagina]
  register: [registrati, registrazione, crea account, crea un account, nuovo cliente]
  recover_password: [dimenticat*, recupera*, recupero, reimposta]
  contact_us: [contatt*, commento, richiesta]
  send_form: [invia]
  mailing_list: [iscriviti, iscrivimi]
  remember_me: [ricordami, resta collegato, resta connesso]
  sign_in_with: [con]
  field_username: [nome utente, utente]
  field_password: [password]
  field_again: [conferma, ripeti]
  field_email: [posta elettronica]
  field_given_name: [nome di battesimo]
  field_family_name: [cognome]
  field_name: [nome]
  field_full_name: [nome completo, nome e cognome]
  field_phone: [telefono, cellulare]
  field_postal_code: [cap, codice postale]
  field_city: [città, comune, località]
  field_country: [paese, nazione]
  field_state: [provincia, regione]
  field_street: [indirizzo]
  field_company: [azienda, società, ragione sociale]
  field_birth_date: [nascita]
  field_subject: [oggetto]
  field_message: [messaggio, commento, richiesta]
  field_captcha: [caratteri dell'immagine, codice nell'immagine]
  field_one_time_code: [codice di verifica]
  field_coupon: [codice sconto, codice promozionale]
  field_card_number: [numero della carta, numero carta]
  field_card_expiry: [scadenza]
  field_terms: [termini, condizioni, accetto]
  private_field:
    [parola d'ordine, frase segreta, frase di recupero, codice segreto, codice di verifica, codice di sicurezza,
     codice di accesso, codice di autenticazione, codice di recupero, codice monouso, codice usa e getta,
     codice a 6 cifre, chiave api, chiave segreta, chiave privata, chiave di accesso, numero della carta,
     numero carta, numero di carta]
  not_private: [^cerca, nome del token, titolare, carta fedeltà]

  # Barriers
  cookie: [consenso]
  accept: [accetta, accetto, acconsento, consenti tutti, ho capito, accettare, =consenti, sono d'accordo, =va bene così]
  reject:
    [rifiuta, rifiuto, senza accettare, non accetto, solo necessari, solo essenziali, rifiutare, non accettare,
     non acconsento, non acconsentire, non consentire, non consento, non sono d'accordo, non do il consenso,
     non autorizzo, senza acconsentire, senza consenso, senza cookie, nega, solo i necessari, solo cookie necessari,
     solo i cookie necessari, solo cookie tecnici, solo i cookie tecnici]
  negation: [^non, senza, nessun*]
  bot_check:
    [non sei un robot, non sono un robot, non essere un robot, essere umano, sei umano, traffico insolito,
     richieste automatiche, controllo del browser, sei stato bloccato, troppe richieste, i caratteri che vedi]
  not_found:
    [pagina non trovata, pagina non esiste, pagina che stai cercando, pagina che cerchi, pagina richiesta,
     trovare la pagina, pagina non disponibile, errore 404]
  consent_notice: [la tua privacy, noi e i nostri partner, tecnologie simili, tuo consenso]
  consent_choices: [personalizza, impostazioni, preferenze, gestisci, più opzioni]
  dismiss: [chiudi, no grazie, non ora, più tardi, =salta, continua lo shopping]
  bot_check_title:
    [=ci siamo quasi, ^accesso negato, =accesso bloccato, =controllo di sicurezza, =verifica di sicurezza]
  server_fault:
    [errore interno, si è verificato un errore, qualcosa è andato storto, servizio non disponibile,
     in manutenzione]
  error_title: [=errore, =non trovato, =ops, =manutenzione]
  home_page: [pagina iniziale, alla home]
  login_needed:
    [accedi per continuare, accedi per vedere, devi effettuare l'accesso, devi effettuare il login,
     accesso richiesto, sessione scaduta]
  query_filler:
    [=il, =lo, =la, =i, =gli, =le, =un, =una, =di, =del, =della, =e, =o, =è, =sono, =si, =che, =cosa, =chi, =come,
     =dove, =quando, =quanto, =quale, =perché, =per, =con, =da, =posso]
  read_on: [continuare a leggere, continua a leggere, articolo completo]
  status_label: [errore, stato, codice]
  not_the_author: [^modificato, modificato da, ultima modifica, risposta a]
  no_results:
    [nessun risultato, 0 risultati, non ha prodotto risultati, non ha prodotto alcun, non ci sono risultati,
     nessun prodotto trovato, nessun articolo trovato, non abbiamo trovato]
  clear_filters: [cancella filtri, rimuovi filtri, azzera filtri]
  age_check:
    [verifica dell'età, la tua età, maggiorenne, maggiorenni, almeno 18 anni, più di 18 anni, hai 18 anni,
     età legale, solo per adulti]
  age_confirm: [^sì, ^sono, ^ho, ^entra, ^conferma, ^continua]
  age_deny: [^no, non, meno, esci, minorenne]
  region_block:
    [disponibile nel tuo paese, disponibile nella tua regione, disponibile nella tua area,
     accessibile dal tuo paese, disponibile solo in italia]
  choose_country: [scegli il tuo paese, seleziona il tuo paese, cambia paese]
  restock_alert: [avvisami]

  # Page types
  cart_page: [=carrello, il tuo carrello, =cassa, riepilogo ordine]
  order_total: [^totale]
  settings_page: [impostazioni, preferenze]
  save_changes: [salva]
  dashboard_page: [pannello di controllo, =il mio account, =panoramica]
  sign_out: [=esci, disconnetti]
  form_page: [contatt*, registra*, crea un account, modulo, richiesta]
  search_page: [risultati della ricerca, risultati di ricerca, risultati per]
  help_page: [domande frequenti, =aiuto, centro assistenza]
  docs_page: [documentazione, manuale, riferimento]
  docs_words: [modifica questa pagina]
  product_section:
    [dettagli prodotto, =descrizione, scheda tecnica, recensioni clienti, guida alle taglie, prodotti correlati]
  sort_order: [ordina per, =ordina]
  result_count: [risultati, prodotti, articoli]
  more_items: [carica altri, pagina successiva]
  reply: [rispondi, =cita]
  forum_words: [^messaggi, iscritto, membro, risposte]
  reading_time: [di lettura, pubblicato, aggiornato]
  editorial_title: [^come, ^cosa, ^perché, guida, consigli, migliori]
  service_title: [servizi, soluzioni, agenzia, consulenza, chi siamo]
  sales_call: [inizia ora, prova gratis, preventivo, contattaci, =scopri di più]
  pitch_heading: [nostri servizi, nostri clienti, come funziona, perché sceglier*]
  we: [nostr*]
  docs_phrase: [ad esempio, seguent*, predefinit*, vedi anche]
  story_heading: [conclusion*, articoli correlati, questo articolo]

  # Main content
  site_talk:
    [newsletter, iscriviti, registrati, accedi, informativa sulla privacy, utilizziamo i cookie,
     utilizza cookie, termini e condizioni, diritti riservati, marchio registrato, link di affiliazione,
     lista dei desideri, riprova, abilita javascript, tuo browser, ultima modifica, condividi questo, seguici,
     abbonati, =pubblicità, condividi su, riproduzione riservata]
  side_heading:
    [correlat*, simili, potrebbe piacer*, potrebbe interessar*, leggi anche, visti di recente,
     articoli recenti, più letti, newsletter, sull autore, ^condividi, lascia un commento, =commenti,
     =bibliografia]
  credit_line: [foto, ^fonte, ^pubblicato, ^aggiornato, di lettura]
  call_to_action: [contattaci, scrivici, ^scopri, nei commenti, prova gratuita]
  onward: [^leggi anche, ^leggi di più, ^leggi tutto, continua a leggere, ^scopri di più, clicca qui]
  details_heading: [descrizione, dettagli, caratteristiche]
  opinions_heading: [recensioni]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [acquista ora, compra ora, compralo subito, acquista subito]
  add: [^aggiungi]
  added_to_cart: [aggiunto al, aggiunta al, stato aggiunto]
  cart_refusal: [impossibile aggiungere, non è stato aggiunto, quantità massima, non sufficiente]
  size_xs: [^molto piccol*]
  size_s: [^piccol*]
  size_m: [^media, ^medio]
  size_l: [^grande]
  size_xl: [^molto grande]
  size_xxl: [^doppia xl]

  # Articles, videos and totals
  byline: [^di, ^autore, ^scritto da]
  views: [visualizzazioni]
  subtotal: [subtotale, totale parziale]
  total: [totale]
  tax: [iva, imposte]
  remove: [rimuovi, elimina]
  as_guest: [come ospite, senza account, senza registrazione]
  create: [^crea, ^nuovo, ^nuova, ^aggiungi, ^pubblica, ^salva]
  turn_away: [^annulla, ^chiudi, ^elimina, ^rimuovi, ^indietro, ^anteprima]

  # Bylines and dates
  credit: [scritto da, pubblicato da, articolo di, a cura di, ^autrice, ^autori, ^testo di]
  credit_label: [^testo]
  outlet: [agenzia, università]
  and: [e, ed]
  after_name: [pubblicato, aggiornato, il]
  job_title: [giornalista, redattore, redattrice, corrispondente, inviato, inviata]
  no_author: [=redazione, =autore]
  published: [pubblicato, ^data]
  updated: [aggiornato, aggiornamento, ultima modifica]
  other_date: [fino al, scadenza, nato il]
  picture_credit: [foto, immagine]
  responses: [commenti, commento, risposte]

  # Recipes
  ingredients: [^gli ingredienti, ^occorrente]
  method: [=preparazione, ^procedimento, ^istruzioni, ^come preparare, ^come fare]
  step: [^passo, ^passaggio]
  recipe_aside: [^consigli*, ^conservazione, ^strumenti, ^valori nutrizionali, ^condividi]
  kitchen: [cucchia*, pizzico, spicchi*, sale, zucchero, farina, burro, uova, uovo, latte, cipoll*, olio]
  servings: [persone, porzioni]
  total_time: [tempo totale, ^totale, pronto in]
  prep_time: [preparazione]
  cook_time: [cottura]

  # What controls are for
  read_more: [leggi tutto, leggi di più, continua a leggere, scopri di più, maggiori informazioni, =dettagli]
  export: [esporta, scarica, copia, stampa]
  site_menu: [menu principale, apri il menu, navigazione, =indietro, ^torna]
  purchase: [acquista, compra]

  # Pages that wait for their scripts
  still_loading: [=caricamento, caricamento in corso, =attendere prego]
  needs_scripts: [abilita javascript, abilitare javascript, richiede javascript]

glossary:
  fillers: il, lo, la, le, l, di, del, della, un, una
  before_unit: in
  names:
    product: prodotto, prodotti, articolo
    items: risultati
    details: specifiche, scheda tecnica, dettagli
    name: nome
    title: titolo
    description: descrizione, riassunto
    url: collegamento
    image: immagine, immagini
    language: lingua
    category: categoria, categorie
    tags: parole chiave
    author: autore, autrice, autori
    publisher: editore
    date: data
    date_published: data di pubblicazione, pubblicato il
    date_modified: aggiornato il
    year: anno
    reviews: recensioni
    price: prezzo, prezzi
    original_price: prezzo originale, prezzo di listino, prezzo precedente
    price_before_tax: prezzo senza iva
    price_with_tax: prezzo con iva
    tax: iva
    shipping_price: spese di spedizione, costo di spedizione
    currency: valuta
    discount: sconto
    availability: disponibilità, disponibile
    stock: scorte, giacenza
    stock_count: quantità disponibile, pezzi disponibili
    quantity: quantità
    brand: marca, marchio
    manufacturer: produttore
    seller: venditore, venduto da
    condition: condizione
    sku: codice articolo, codice prodotto, riferimento
    gtin: codice a barre
    model: modello
    colour: colore
    size: taglia, misura
    material: materiale, materiali, composizione
    weight: peso
    net_weight: peso netto
    dimensions: dimensioni, misure
    width: larghezza
    height: altezza
    depth: profondità
    length: lunghezza
    capacity: capacità
    power: potenza
    warranty: garanzia
    origin: origine, paese di origine
    features: caratteristiche
    pages: pagine, numero di pagine
    rating: valutazione, voto
    review_count: numero di recensioni
    ingredients: ingredienti
    steps: procedimento, istruzioni
    servings: porzioni, dosi, dosi per, persone
    total_time: tempo totale
    prep_time: tempo di preparazione, preparazione
    cook_time: tempo di cottura, cottura
    cuisine: cucina
    difficulty: difficoltà
    calories: calorie
    protein: proteine
    fat: grassi
    carbohydrates: carboidrati
    duration: durata
    location: luogo
    company: azienda
    address: indirizzo
    city: città
    country: paese
    phone: telefono
    salary: stipendio
    population: popolazione, abitanti
    area: superficie
  values:
    affirmative: sì
    absent: non applicabile
    in_stock: disponibile, in magazzino
    out_of_stock: esaurito, non disponibile
    limit: fino a, da, oltre, più di, meno di
    pieces: solo, pezzi, disponibili, rimasti, magazzino
    new: nuovo
    used: usato
  units:
    g: grammi
    kg: chilogrammi, chili
    m: metri
    cm: centimetri
    in: pollici
    l: litri
    min: minuti
    h: ore
    s: secondi

tests:
  - page: tests/pages/locales/it.html
    url: https://shop.example.it/p/41
    expect: {type: product_detail, price: '1299.00', currency: EUR, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Teiera in gres"}</script>
      <article><h1>Teiera in gres</h1><p>14 maggio 2024</p><p>Il corpo della teiera è tornito a mano, per questo ogni pezzo è diverso.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: it, date_published: '2024-05-14'}
