# yaml-language-server: $schema=../schemas/pack.json
# German.
format: 2
locale: de
tells: '(?-u:\b)(und|der|die|das|mit|für|nicht|ist|sie|ihre|von|zum|auf|den|eine)(?-u:\b)'
regions: [de, at, ch]

numbers:
  decimal: ','
  multipliers: {Tsd.: 1000, Mio.: 1000000, Mrd.: 1000000000}
dates:
  day_first: true
  months:
    - [januar, jänner]
    - [februar]
    - [märz, mär, mrz]
    - [april]
    - [mai]
    - [juni]
    - [juli]
    - [august]
    - [september]
    - [oktober, okt]
    - [november]
    - [dezember, dez]
  units:
    {tag: 86400, tage: 86400, tagen: 86400,
     stunde: 3600, stunden: 3600, std: 3600,
     minuten: 60,
     sekunde: 1, sekunden: 1, sek: 1}
currencies:
  CHF: {signs: [Franken]}

words:
  # Shopping
  add_to_cart:
    [in den warenkorb, zum warenkorb hinzufügen, in den einkaufswagen, in die einkaufstasche, jetzt kaufen,
     sofort kaufen, =kaufen]
  cart: [warenkorb, einkaufswagen]
  checkout: [zur kasse, =kasse, zahlungspflichtig bestellen, bestellung abschließen]
  in_stock: [auf lager, sofort lieferbar, sofort verfügbar, =lieferbar, =vorrätig]
  stock_left: [noch, verfügbar, vorrätig]
  description_heading: [=beschreibung, =produktbeschreibung, =artikelbeschreibung]
  out_of_stock:
    [ausverkauft, nicht verfügbar, nicht lieferbar, nicht auf lager, nicht vorrätig, nicht mehr verfügbar, vergriffen,
     nicht mehr lieferbar, nicht mehr erhältlich, nicht erhältlich, =verkauft, angebot wurde beendet,
     nicht mehr im sortiment]
  preorder: [vorbestell*]
  price: ['*preis']
  discount: [rabatt, sie sparen, reduziert, ersparnis]
  shipping: [versand*, lieferung, lieferzeit, porto, lieferkosten]
  brand: [marke, hersteller]
  rating: [bewertung, sterne, sternen, von 5]
  review: ['*bewertungen', '*rezensionen']
  quantity: [menge, anzahl]
  buy_otherwise: [tickets kaufen, tickets bestellen, =bieten, jetzt vorbestellen, =vorbestellen]
  stock_aside: [wenn, falls, filiale*, markt, solange]
  sku_label:
    [artikelnummer, artikel nr, artikelnr, bestellnummer, bestell nr, produktnummer, produktcode, ^anzeige,
     anzeigennummer, anzeigen id]
  brand_label: [^marke, ^hersteller]
  old_price:
    [uvp, statt, vorher, ursprünglich*, alter preis, regulärer preis, bisher, unverbindliche preisempfehlung,
     listenpreis, normalpreis, früher]
  side_cost:
    [^versand*, ^lieferung, bestellwert, sparen, ersparnis, monatlich, monat, mtl, raten, pfand, gutschein,
     niedrigster preis, mit code, mitgliederpreis, rate, finanzierung, anzahlung]
  before_tax:
    [netto*, zzgl mwst, zzgl ust, zzgl gesetzl mwst, zzgl 19 mwst, zzgl 20 mwst, zzgl 7 mwst, zuzüglich mwst, ohne mwst,
     ohne ust, exkl mwst, exkl ust, ohne mehrwertsteuer]
  after_tax:
    [brutto*, inkl mwst, inkl ust, inkl gesetzl mwst, inkl 19 mwst, inkl 20 mwst, inkl 7 mwst, mit mwst, inklusive mwst,
     inkl mehrwertsteuer]
  price_from: [ab]
  up_to: [=bis]
  per_unit:
    [grundpreis, pro kg, je kg, pro kilo*, je kilo*, pro liter, je liter, pro l, je l, pro 100*, je 100*, pro meter,
     je meter, pro m, je m, kilopreis, literpreis]
  on_top: [zzgl, zuzüglich, inkl, inklusive, exkl]
  bid: [gebot, gebote, startgebot, höchstgebot, mindestgebot, startpreis, bieten]
  other_sellers:
    [andere verkäufer, anderen verkäufern, weitere verkäufer, andere anbieter, anderen anbietern, weitere anbieter,
     weiteren anbietern, andere händler, anderen händlern, weitere händler, andere angebote, neu ab, gebraucht ab]
  out_of: [=von, =aus, =sterne von, =punkte von]
  stock_label: [^verfügbarkeit, ^lagerbestand]
  free: [kostenlos*, gratis, '*kostenfrei*']
  size: [größe, grösse]
  colour: [farbe]
  choose: ['*wählen', ^bitte]
  suggestions:
    [ähnliche produkte, ähnliche artikel, auch gefallen, kauften auch, zuletzt angesehen, passend dazu, empfehlungen]
  sponsored: [=gesponsert, =anzeige]
  results: [ergebnisse*, suchergebnisse, treffer, artikel, produkte*]
  per_page: [pro seite]
  filter: [filtern]
  sort: [sortier*]
  load_more: [mehr laden, mehr anzeigen, weitere laden, weitere artikel, weitere produkte]
  size_guide: [größentabelle, größenberater]

  # Paging and forms
  next_page: [=weiter, =nächste, =nächster, nächste seite, nächsten seite, =vor, =vorwärts, seite vor, seite weiter]
  search: [suche, suchen, suchbegriff]
  login: [anmelden, einloggen, anmeldung]
  subscribe: [abonnieren, abo, abonnement]
  previous_page: [=zurück, =vorherige, =vorige, vorherige seite, vorherigen seite, seite zurück]
  last_page: [=letzte, letzte seite, =ende]
  older_items: [=ältere, ältere beiträge, ältere artikel, ältere einträge, ältere posts]
  newer_items: [=neuere, neuere beiträge, neuere artikel, neuere einträge, neuere posts]
  page_number: [seite]
  register: [registrier*, konto erstellen, konto anlegen, konto eröffnen, neukunde*, neuer kunde]
  recover_password: [vergessen, zurücksetzen, neues passwort, passwort anfordern]
  contact_us: [kontakt*, anfrage, kommentar*, nachricht senden]
  send_form: ['*senden', abschicken]
  mailing_list: [newsletter*, abonnieren]
  remember_me: [angemeldet bleiben, merken, eingeloggt bleiben]
  sign_in_with: [mit, über]
  field_username: [benutzer*, nutzername, kundennummer, mitgliedsname]
  field_password: ['*passwort', kennwort]
  field_again: [wiederhol*, bestätig*]
  field_email: [emailadresse, mailadresse]
  field_given_name: [vorname]
  field_family_name: [nachname, familienname]
  field_name: [name]
  field_full_name: [vollständiger name, vor und nachname, ihr name, dein name]
  field_phone: [telefon*, handy*, mobil*]
  field_postal_code: [plz, postleitzahl]
  field_city: [stadt, ort, wohnort]
  field_country: [land]
  field_state: [bundesland, kanton]
  field_street: [straße, strasse, adresse, anschrift]
  field_company: [firma, firmenname, unternehmen]
  field_birth_date: [geburts*]
  field_subject: [betreff, thema]
  field_message: [nachricht, mitteilung, kommentar, anliegen]
  field_captcha: [sicherheitsabfrage, spamschutz]
  field_one_time_code: [bestätigungscode, einmalcode, verifizierungscode]
  field_coupon: [gutschein*, rabattcode, aktionscode]
  field_card_number: ['*kartennummer']
  field_card_expiry: [ablaufdatum, gültig bis]
  field_terms: [agb, nutzungsbedingungen, datenschutz*]
  private_field:
    [passwort, kennwort, passwortes, passworts, masterpasswort, einmalpasswort, einmalkennwort, geheimzahl,
     geheimnummer, geheimwort, =tan, ihre tan, tan eingeben, tan nummer, sms tan, smstan, mtan, pushtan, phototan,
     chiptan, einmalcode, einmal code, bestätigungscode, verifizierungscode, authentifizierungscode, sicherheitscode,
     zugangscode, anmeldecode, stelliger code, stelligen code, wiederherstellungscode, wiederherstellungsschlüssel,
     zugriffstoken, zugangstoken, zugriffsschlüssel, api schlüssel, privater schlüssel, geheimer schlüssel,
     lizenzschlüssel, kartennummer, kreditkartennummer, kartenprüfnummer, kartenprüfziffer, kartenprüfcode,
     prüfnummer, prüfziffer, sozialversicherungsnummer]
  not_private: [^suche*, passwort hinweis, name des token*, karteninhaber*, kundenkarte*]

  # Barriers
  cookie: ['*cookies', einwilligung]
  accept:
    [akzeptieren, zustimmen, einverstanden, annehmen, alle zulassen, alle erlauben, verstanden, stimme zu,
     einwilligen, akzeptiere, willige ein, =erlauben, =zulassen, cookies erlauben, cookies zulassen, ist ok]
  reject:
    [ablehnen, nur notwendige, nur erforderliche, nur essenzielle, nur essentielle, nicht zustimmen, ohne zustimmung,
     verweigern, stimme nicht zu, lehne ab, lehne alle ab, nicht einwilligen, willige nicht ein, nicht akzeptieren,
     akzeptiere nicht, akzeptiere keine, nicht einverstanden, nicht annehmen, nicht erlauben, nicht zulassen,
     stimme dem nicht zu, ohne einwilligung, ohne einzuwilligen, ohne zuzustimmen, ohne zu akzeptieren,
     ohne akzeptieren, ohne cookies, keine einwilligung, keine zustimmung, keine cookies, nur technisch notwendige,
     nur notwendigen, nur die notwendigen, nur erforderlichen, nur essenziellen, nur essentiellen,
     =notwendige akzeptieren, =notwendige cookies akzeptieren, verbiete alle]
  negation: [nicht, kein*, ohne]
  bot_check:
    [kein roboter, kein bot, ein mensch sind, ein mensch bist, sind sie ein mensch, bist du ein mensch,
     ungewöhnlichen datenverkehr, ungewöhnlicher datenverkehr, automatisierte anfragen, automatisierte zugriffe,
     browser wird überprüft, sie wurden blockiert, sie wurden gesperrt, anfrage wurde blockiert,
     zu viele anfragen, die angezeigten zeichen, gedrückt halten um]
  not_found:
    [seite nicht gefunden, seite wurde nicht gefunden, seite konnte nicht gefunden, seite konnte leider nicht,
     seite existiert nicht, seite existiert leider nicht, seite gibt es nicht, seite gibt es leider nicht,
     seite ist nicht verfügbar, seite ist leider nicht, gesuchte seite, angeforderte seite, fehler 404]
  consent_notice:
    [ihre privatsphäre, deine privatsphäre, datenschutzeinstellungen, privatsphäre einstellungen,
     wir und unsere partner, ähnliche technologien]
  consent_choices: ['*einstellungen', anpassen, verwalten, optionen, konfigurieren]
  dismiss: [schließen, schliessen, nein danke, jetzt nicht, später, überspringen, weiter einkaufen]
  bot_check_title:
    [=nur einen moment, =einen moment bitte, ^zugriff verweigert, =zugriff blockiert, =sicherheitsüberprüfung,
     =sicherheitsabfrage, =sicherheitscheck]
  server_fault:
    [interner serverfehler, ein fehler ist aufgetreten, ist ein fehler aufgetreten, etwas ist schiefgelaufen,
     etwas ist schief gelaufen, etwas schiefgelaufen, etwas schief gelaufen, wartungsarbeiten,
     vorübergehend nicht erreichbar, technische störung]
  error_title: [=fehler, =fehlerseite, =nicht gefunden, =hoppla, =ups, =wartung]
  home_page: [startseite]
  login_needed:
    [anmeldung erforderlich, sie müssen angemeldet sein, du musst angemeldet sein, sie sind nicht angemeldet,
     du bist nicht angemeldet, an um fortzufahren, nur für angemeldete, sitzung ist abgelaufen]
  query_filler:
    [=der, =die, =das, =den, =dem, =des, =ein, =eine, =einen, =einer, =und, =oder, =ist, =sind, =wird, =werden, =kann,
     =muss, =ich, =man, =es, =was, =wer, =wie, =wo, =wann, =warum, =welche, =welcher, =welches, =viel, =viele, =von,
     =zu, =zum, =zur, =mit, =für, =auf, =im, =bei, =gibt]
  read_on: [weiterlesen, weiterzulesen, weiter zu lesen, ganzen artikel, vollständigen artikel]
  status_label: [fehler*, statuscode]
  not_the_author:
    [^bearbeitet, bearbeitet von, zuletzt bearbeitet, zuletzt geändert, geändert von, antwort an, antwort auf,
     gefällt]
  no_results:
    [keine ergebnisse, keine treffer, keine suchergebnisse, 0 treffer, 0 ergebnisse, kein ergebnis,
     keine produkte gefunden, keine artikel gefunden, keine passenden, nichts gefunden, nichts finden]
  clear_filters: [filter zurücksetzen, filter löschen, filter entfernen]
  age_check:
    [altersprüfung, altersverifikation, altersverifizierung, altersbestätigung, alter bestätigen,
     bestätigen sie ihr alter, bestätige dein alter, sind sie 18, bist du 18, über 18, über 16, mindestens 18,
     mindestens 16, schon 18, schon 16, volljährig, nur für erwachsene]
  age_confirm: [^ja, ^ich bin, bestätigen, ^weiter, eintreten, betreten]
  age_deny: [^nein, nicht, unter, verlassen]
  region_block:
    [in ihrem land nicht, in deinem land nicht, in ihrer region nicht, in deiner region nicht,
     in ihrem land leider nicht, in deinem land leider nicht, nicht in ihrem land, nicht in deinem land,
     nicht in ihrer region, nur in deutschland verfügbar, nur in deutschland abrufbar]
  choose_country: [land wählen, land auswählen, wählen sie ihr land, wähle dein land]
  restock_alert: [benachrichtig*]

  # Page types
  cart_page: [warenkorb, einkaufswagen, =kasse, bestellübersicht]
  order_total: [^gesamt*, ^summe]
  settings_page: ['*einstellungen', profil bearbeiten]
  save_changes: [speichern, übernehmen]
  dashboard_page: [=übersicht, =mein konto, kontoübersicht]
  sign_out: [abmelden, ausloggen]
  form_page: [kontakt*, registrier*, konto erstellen, '*formular', '*anfrage', passwort vergessen]
  search_page: [suchergebnis*, ergebnisse für, =suche]
  help_page: [häufige fragen, häufig gestellte, =hilfe, hilfe center]
  docs_page: [dokumentation, handbuch, referenz]
  docs_words: [seite bearbeiten, quelltext anzeigen]
  product_section:
    [produktdetails, produktbeschreibung, =beschreibung, technische daten, artikelnummer, kundenbewertungen,
     größentabelle, auf den merkzettel]
  sort_order: [sortier*, preis aufsteigend]
  result_count: [ergebnisse, produkte, artikel, treffer]
  more_items: [mehr laden, weitere laden, nächste seite]
  reply: [antworten, zitieren]
  forum_words: [beiträge, registriert seit, dabei seit, mitglied]
  reading_time: [lesezeit, lesedauer, veröffentlicht, aktualisiert]
  editorial_title: [^wie, ^was, ^warum, ratgeber, tipps, die besten, anleitung]
  service_title: ['*leistungen', lösungen, '*beratung', agentur, über uns]
  sales_call:
    [jetzt starten, kostenlos testen, angebot anfordern, termin vereinbaren, kontakt aufnehmen, =mehr erfahren]
  pitch_heading: [unsere leistungen, unsere kunden, unser team, so funktioniert*, warum wir]
  we: [unser*]
  docs_phrase: [zum beispiel, folgende*, standardmäßig, siehe auch]
  story_heading: [fazit, über den autor, ähnliche artikel, inhaltsverzeichnis]

  # Main content
  site_talk:
    [newsletter, abonnieren, anmelden, registrieren, datenschutzerklärung, verwenden cookies,
     verwendet cookies, nutzungsbedingungen, agb, rechte vorbehalten, eingetragene marke*, affiliate link*,
     merkzettel, wunschliste, schiefgelaufen, javascript aktivieren, ihr browser, zuletzt bearbeitet,
     beitrag teilen, cookie einstellungen, nutzt cookies, nutzen cookies, =datenschutz,
     datenschutzbestimmungen, datenschutzhinweis*, deine privatsphäre, ihre privatsphäre, ihre einwilligung,
     ihr einverständnis, dein einverständnis, externe inhalte, externen inhalt*, externer inhalt, =impressum,
     abonnent*, abo, e paper, folge uns, folgen sie uns, folgt uns, unterstütze uns, unterstützen sie,
     mitglied werden, werden sie mitglied, jetzt spenden, artikel teilen, seite teilen, =drucken, =anzeige,
     =werbung, e mail adresse wird, spam zu, eine provision, kleine provision, partnerlink*, gefällt dir,
     gefällt mir, hat ihnen, hat dir, unsere app, im abo, am kiosk, im handel, bezahlschranke, paywall,
     dieser blog, diesem blog]
  side_heading:
    [ähnliche, verwandte, auch gefallen, auch interessieren, kauften auch, empfehlungen für,
     zuletzt angesehen, neueste beiträge, meistgelesen, mehr zum thema, weitere artikel, newsletter,
     über den autor, =teilen, schreibe einen kommentar, =kommentare, =einzelnachweise, auch interessant,
     lesen sie auch, mehr zu, mehr aus, mehr von, mehr lesen, =zum thema, weitere beiträge, weitere themen,
     weitere meldungen, weitere nachrichten, weitere news, =weitere informationen, weiterführende*,
     neueste artikel, neueste kommentare, letzte beiträge, aktuelle beiträge, aktuelle artikel,
     beliebte beiträge, beliebte artikel, =schlagwörter, =kategorien, =archiv, =themen, über die autorin,
     =autor, =autorin, =über mich, teilen mit, kommentar verfassen, kommentar schreiben,
     kommentar hinterlassen, hinterlasse, kommentare zu, beitragsnavigation, =kontakt, pressekontakt,
     ansprechpartner*, =downloads, =links, =inhaltsverzeichnis, ^entdecke weitere, ^keine kommentare]
  credit_line:
    [foto, fotos, ^bild, ^bilder, bildquelle*, bildnachweis*, bildrechte, titelbild, beitragsbild, symbolbild,
     symbolfoto, archivbild, ^quelle, ^abbildung, imago, picture alliance, ^von, ^autor, ^autorin, ^text,
     ^veröffentlicht, ^erstellt am, ^geschrieben, ^aktualisiert, zuletzt aktualisiert, ^stand, ^schlagw*,
     ^kategorie*, abgelegt, verschlagwortet, beitrag wurde, eintrag wurde, lesezeit, lesedauer,
     beitrag stammt, zuerst erschienen, erschien zuerst, =dpa, =afp]
  call_to_action:
    [kontaktieren sie, schreiben sie uns, schreib uns, rufen sie, ^jetzt, ^entdecke*, ^du suchst, ^sie suchen,
     ^sie möchten, ^du möchtest, ^du willst, ^sie wollen, in den kommentaren, in die kommentare, unserem shop,
     kostenlos testen]
  onward:
    [^lesen sie, ^lies auch, ^lies hier, ^lesetipp*, ^auch interessant, ^auch lesen*, ^mehr zum thema,
     ^mehr dazu, ^mehr zu, ^mehr über, ^mehr erfahren, ^mehr lesen, ^mehr info*, ^weitere info*, weiterlesen,
     ^siehe auch, ^passend dazu, ^zum thema, ^zurück zu*, ^nächster, ^vorheriger, auch interessieren,
     hier klicken, klicken sie hier, klicke, hier geht s, hier geht es, finden sie hier, findest du hier,
     findet ihr hier, hier finden sie, hier findest du, lesen sie hier, erfahren sie hier, erfährst du hier]
  details_heading: [beschreibung, produktbeschreibung, produktdetails, eigenschaften, technische daten]
  opinions_heading: [bewertungen, kundenbewertungen, kundenstimmen, rezensionen]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [jetzt kaufen, sofort kaufen, direkt kaufen, jetzt bestellen]
  add: [hinzufügen]
  added_to_cart: [hinzugefügt, warenkorb gelegt, liegt im warenkorb]
  cart_refusal: [nicht hinzugefügt, nicht in den warenkorb, nicht genügend, höchstmenge, maximale menge]
  size_xs: [^sehr klein]
  size_s: [^klein]
  size_m: [^mittel]
  size_l: [^groß, ^gross]
  size_xl: [^sehr groß, ^extra groß]
  size_xxl: [^übergroß]

  # Articles, videos and totals
  byline: [^von, ^autor, ^autorin]
  views: [aufrufe]
  subtotal: [zwischensumme]
  total: [gesamt*, summe, endbetrag]
  tax: [mwst, ust, mehrwertsteuer]
  remove: [entfernen, löschen]
  as_guest: [als gast, gastbestellung, ohne konto, ohne kundenkonto, ohne registrierung, ohne anmeldung]
  create: [erstellen, anlegen, ^neu*, hinzufügen, veröffentlichen, speichern]
  turn_away: [abbrechen, schließen, löschen, entfernen, verwerfen, zurücksetzen, ^zurück, vorschau]

  # Bylines and dates
  credit:
    [geschrieben von, verfasst von, erstellt von, gespeichert von, veröffentlicht von, gepostet von, eingestellt von,
     publiziert von, beitrag von, text von, artikel von, kolumne von, kommentar von, gastbeitrag von, ^autor in, ^autoren,
     ^autorinnen, ^verfasser, ^verfasserin]
  credit_label: [^redaktion]
  outlet: ["*zeitung", magazin, universität, gmbh]
  and: [und, mit, im gespräch mit]
  after_name: [am, um, vom, für, aus, unter, stand, veröffentlicht, aktualisiert, kommentare, illustration, foto, fotos]
  job_title:
    ["*redakteur", "*redakteurin", "*korrespondent", "*korrespondentin", reporterin, journalistin, "*experte", "*expertin",
     "*leiter", "*leiterin", pressesprecher*, autor, autorin, gastautor*]
  no_author: [=redaktion, =autor, =autorin, =unbekannt, =gast, alle beiträge, alle artikel]
  published:
    [veröffentlicht, publiziert, erschienen, erstellt, geschrieben, verfasst, gepostet, ^datum, erscheinungsdatum,
     veröffentlichung*, pressemitteilung, meldung vom, eintrag vom, beitrag vom, artikel vom]
  updated: [aktualisiert, aktualisierung, geändert, letzte änderung, zuletzt bearbeitet, ^stand]
  other_date: [anmeldeschluss, beginn, ^termin, ^wann, gültig, bis zum, geboren, registriert, mitglied seit]
  picture_credit: [foto, fotos, bild, bilder, grafik]
  responses: [kommentare, kommentar, antworten, =eine antwort, gedanken zu, leserbriefe]

  # Recipes
  ingredients: [^zutaten*, ^die zutaten, ^du brauchst, ^das brauchst du, ^sie brauchen, ^man nehme, ^einkaufsliste]
  method:
    [=zubereitung, =die zubereitung, ^zubereitungsschritte, ^anleitung, ^anleitungen, ^so geht's, ^so gehts, ^und so geht's,
     ^so wird's gemacht, ^arbeitsschritte]
  step: [^schritt]
  recipe_aside: [^tipp*, ^notizen, ^hinweis*, ^nährwert*, ^utensilien, ^zubehör, ^teilen, ^drucken]
  kitchen: [el, tl, esslöffel, teelöffel, prise, bund, salz, zucker, mehl, ei, eier, milch, zwiebel*, pfeffer]
  servings: [portion, portionen, personen]
  total_time: [gesamtzeit, gesamtdauer, ^gesamt, fertig in, ^dauer]
  prep_time: [vorbereitung*, arbeitszeit, zubereitung*]
  cook_time: [kochzeit, backzeit, garzeit]

  # What controls are for
  read_more:
    [mehr erfahren, mehr lesen, weiterlesen, mehr info*, weitere info*, =details, details anzeigen, zum artikel]
  export: [exportieren, herunterladen, kopieren, drucken, speichern unter]
  site_menu: [=menü, hauptmenü, menü öffnen, =zurück, ^zurück zu*]
  purchase: [kaufen, bestellen]

  # Pages that wait for their scripts
  still_loading: [=laden, =lädt, =bitte warten, wird geladen, werden geladen]
  needs_scripts: [aktivieren sie javascript, javascript aktivieren, aktiviere javascript, benötigt javascript]

glossary:
  fillers: der, die, das, des, ein, eine, eines, von, ist, ob, im
  before_unit: in
  names:
    product: produkt, produkte, artikel
    items: ergebnisse, einträge
    details: technische daten, eigenschaften, produktdetails, daten
    name: bezeichnung, produktname, artikelname, artikelbezeichnung
    title: titel, überschrift
    description: beschreibung, produktbeschreibung, artikelbeschreibung, zusammenfassung
    url: webadresse
    image: bild, bilder, produktbild, bild url
    language: sprache
    category: kategorie, kategorien, rubrik
    tags: schlagwörter, schlagworte, stichwörter
    author: autor, autorin, autoren, verfasser
    publisher: verlag, herausgeber
    date: datum
    date_published: veröffentlicht, veröffentlicht am, veröffentlichungsdatum, erscheinungsdatum
    date_modified: aktualisiert, aktualisiert am, änderungsdatum
    year: jahr
    reviews: bewertungen, rezensionen
    price: preis, preise, verkaufspreis, aktueller preis, produktpreis
    original_price: uvp, alter preis, originalpreis, listenpreis, streichpreis
    price_before_tax: nettopreis, preis ohne mwst
    price_with_tax: bruttopreis, preis inkl mwst
    tax: mwst, mehrwertsteuer
    shipping_price: versandkosten, lieferkosten
    currency: währung, waehrung
    discount: rabatt
    availability: verfügbarkeit, verfuegbarkeit, verfügbar, verfuegbar, auf lager, lieferbar, vorrätig
    stock: bestand, lagerbestand, lager
    stock_count: lagermenge, verfügbare menge, stückzahl
    quantity: menge, anzahl
    brand: marke
    manufacturer: hersteller
    seller: verkäufer, händler
    condition: zustand
    sku: artikelnummer, art nr, artikel nr, bestellnummer, produktnummer
    gtin: strichcode
    model: modell, modellnummer
    colour: farbe
    size: größe, grösse, groesse
    material: werkstoff, materialien, obermaterial
    weight: gewicht, artikelgewicht, produktgewicht
    net_weight: nettogewicht
    dimensions: abmessungen, maße, produktabmessungen
    width: breite
    height: höhe, hoehe
    depth: tiefe
    length: länge, laenge
    capacity: fassungsvermögen, kapazität
    power: leistung
    warranty: garantie
    origin: herkunft, herkunftsland, ursprungsland, hergestellt in
    features: merkmale
    pages: seiten, seitenzahl, seitenanzahl
    rating: bewertung, sterne
    review_count: anzahl bewertungen, anzahl der bewertungen
    ingredients: zutaten
    steps: zubereitung, anleitung, schritte
    servings: portionen, personen
    total_time: gesamtzeit
    prep_time: vorbereitungszeit, arbeitszeit, vorbereitung
    cook_time: kochzeit, backzeit, garzeit
    cuisine: küche
    difficulty: schwierigkeit, schwierigkeitsgrad
    calories: kalorien, brennwert
    protein: eiweiß, eiweiss
    fat: fett
    carbohydrates: kohlenhydrate
    duration: dauer, laufzeit
    location: ort, standort, veranstaltungsort
    company: firma, unternehmen, arbeitgeber
    address: adresse, anschrift
    city: stadt
    country: land
    phone: telefon, telefonnummer
    salary: gehalt
    population: einwohner, einwohnerzahl, bevölkerung
    area: fläche
  values:
    affirmative: ja
    negative: nein
    absent: k a, keine angabe, nicht zutreffend
    in_stock: auf lager, lieferbar, sofort lieferbar, verfügbar, vorrätig
    out_of_stock: ausverkauft, nicht verfügbar, nicht lieferbar, nicht auf lager, nicht vorrätig
    limit: bis, bis zu, ab, über, unter, mehr als, mindestens
    pieces: nur, noch, auf, lager, stück, stk, sofort
    new: neu
    used: gebraucht
  units:
    g: gramm
    kg: kilogramm
    cm: zentimeter
    mm: millimeter
    in: zoll
    m²: qm, quadratmeter
    min: minuten
    h: stunden, std
    s: sekunden
    '%': prozent

tests:
  - page: tests/pages/locales/de.html
    url: https://shop.example.ch/p/41
    expect: {type: product_detail, price: '1299', currency: CHF, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Teekanne aus Steinzeug"}</script>
      <article><h1>Teekanne aus Steinzeug</h1><p>14. März 2024</p><p>Die Kanne ist von Hand gedreht und für die Spülmaschine geeignet.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: de, date_published: '2024-03-14'}
