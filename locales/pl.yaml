# yaml-language-server: $schema=../schemas/pack.json
# Polish: numbers, dates, and the words of shops and consent banners.
format: 2
locale: pl
tells: '[ąęłśż]'
regions: [pl]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [styczeń, stycznia, sty]
    - [luty, lutego, lut]
    - [marzec, marca]
    - [kwiecień, kwietnia, kwi]
    - [maj, maja]
    - [czerwiec, czerwca, cze]
    - [lipiec, lipca, lip]
    - [sierpień, sierpnia, sie]
    - [wrzesień, września, wrz]
    - [październik, października, paź]
    - [listopad, listopada, lis]
    - [grudzień, grudnia, gru]
  units:
    {dzień: 86400, dni: 86400,
     godzina: 3600, godziny: 3600, godzin: 3600, godzinę: 3600, godz: 3600,
     minuta: 60, minuty: 60, minut: 60, minutę: 60,
     sekunda: 1, sekundy: 1, sekund: 1, sek: 1}

words:
  # Shopping
  add_to_cart: [do koszyka, kup teraz, =kup]
  cart: [koszyk*]
  checkout: [do kasy, złóż zamówienie, zamawiam i płacę]
  in_stock: [=dostępny, produkt dostępny, w magazynie, na stanie]
  stock_left: [zostało, dostępne]
  description_heading: [=opis, =opis produktu]
  out_of_stock:
    [niedostępn*, wyprzedan*, brak w magazynie, brak na stanie, brak towaru, chwilowo brak, oferta zakończona]
  preorder: [przedsprzedaż*]
  price: [cena, ceny]
  discount: [rabat, oszczędzasz, promocja, taniej]
  shipping: [dostaw*, wysyłk*, przesyłk*]
  brand: [marka, producent]
  rating: [ocena, gwiazdek, na 5]
  review: [opinie, opinii, opinia, recenzj*]
  quantity: [ilość, liczba sztuk]
  buy_otherwise: [kup bilet*, licytuj]
  stock_aside: [jeśli, gdy, sklepie, sklepach]
  sku_label: [kod produktu, ^kod, nr ref, numer referencyjny, numer katalogowy, nr katalogowy, numer produktu, ^indeks]
  brand_label: [^marka, ^producent]
  old_price: [cena regularna, cena katalogowa, poprzednia cena, stara cena, zamiast, cena sugerowana, sugerowana cena]
  side_cost:
    [^dostawa, ^wysyłka, dostawa od, oszczędzasz, rata, raty, rat, miesięcznie, najniższa cena, mies, miesiąc, taniej o]
  before_tax: [netto, bez vat]
  after_tax: [brutto, z vat]
  price_from: [od]
  up_to: [=do]
  per_unit: [za kg, za kilogram, za litr, za l, za metr, za m, za 100*]
  on_top: [wliczon*, bez, z dostawą]
  bid: [licytacj*, licytuj, cena wywoławcza]
  other_sellers: [inni sprzedawcy, innych sprzedawców, inne oferty, używane od, nowe od]
  out_of: [=na, =z]
  stock_label: [^dostępność]
  restock_alert: [powiadom o dostępności, powiadom mnie]
  free: [darmow*, gratis, bezpłatn*]
  size: [rozmiar]
  size_guide: [tabela rozmiarów]
  colour: [kolor]
  choose: [^wybierz]
  suggestions: [podobne produkty, produkty powiązane, ostatnio oglądane, polecane produkty, klienci kupili]
  sponsored: [=sponsorowane, =reklama]
  results: [wyników, wyniki, produktów, produkty, ofert]
  per_page: [na stronie, na stronę]
  filter: [filtr*]
  sort: [sortuj, sortowanie]
  load_more: [pokaż więcej, załaduj więcej, wczytaj więcej]

  # Consent banners
  subscribe: [subskryb*, subskrypcj*, prenumerat*]
  cookie: [ciasteczk*, ciasteczek]
  accept: [akceptuj*, zaakceptuj*, zgadzam się, wyrażam zgodę, =zgoda, zezwól, zezwalaj, rozumiem]
  reject:
    [odrzuć, odrzucam, odmów, odmawiam, nie zgadzam, nie akceptuj*, nie wyrażam zgody, nie zezwal*, bez akceptacji,
     bez akceptowania, bez zgody, bez wyrażania zgody, zablokuj wszystkie, tylko niezbędne, tylko wymagane,
     tylko konieczne]
  negation: [nie, bez]
  consent_notice: [twoją prywatność, twoja prywatność, my i nasi partnerzy, podobnych technologii, twoją zgodą]
  consent_choices: [ustawienia, dostosuj, zarządzaj, preferencje, personalizacja]
  dismiss: [zamknij, nie dziękuję, nie teraz, =później]

  # Bylines and dates
  credit: [^autor, ^autorka, ^autorzy, napisane przez, opublikowane przez]
  credit_label: [^tekst]
  and: [i, oraz]
  job_title: [dziennikar*, redaktor*]
  no_author: [redakcja]
  published: [opublikowano, dodano, data publikacji]
  updated: [aktualizacja, zaktualizowano]
  responses: [komentarz*]

  # Recipes
  ingredients: [^składniki]
  method: [=przygotowanie, ^sposób przygotowania, ^wykonanie]
  step: [^krok]
  recipe_aside: [^wskazówk*, ^porad*, ^wartości odżywcze]
  kitchen: [łyżk*, łyżecz*, szklan*, szczypta, sól, cukr*, mąk*, jaj*]
  servings: [porcj*]
  total_time: [czas całkowity, łączny czas]
  prep_time: [przygotowani*]
  cook_time: [gotowani*, pieczeni*]

  # Main content
  site_talk:
    [newsletter*, zapisz się, zaloguj się, subskryb*, subskrypcj*, prenumerat*, polityka prywatności,
     polityce prywatności, plików cookie*, prawa zastrzeżone, prawem autorskim, =reklama, udostępnij,
     obserwuj nas, wesprzyj, dalszy ciąg]
  side_heading:
    [czytaj też, czytaj także, czytaj również, zobacz też, zobacz także, zobacz również, polecamy, polecane,
     powiązane, podobne, najnowsze, najpopularniejsze, więcej na ten temat, =komentarze, dodaj komentarz,
     =tagi]
  credit_line: [fot, foto, ^zdjęcie, ^źródło, ^autor, ^opublikowano, ^aktualizacja, ^tagi]
  call_to_action: [skontaktuj się, napisz do nas, ^zapraszamy, ^dołącz, w komentarzach]
  onward: [^czytaj, ^przeczytaj, ^zobacz, ^dowiedz się więcej, ^sprawdź też, ^polecamy, ^więcej na, kliknij]
  details_heading: [opis, specyfikacja, dane techniczne]
  opinions_heading: [opinie]

  # Forms
  private_field:
    [hasło, hasła, kod weryfikacyjny, kod jednorazowy, jednorazowy kod, kod sms, kod bezpieczeństwa,
     kod zabezpieczający, kod dostępu, kod autoryzacyjny, kod blik, klucz api, klucz prywatny, tajny klucz,
     numer karty, pesel]
  not_private: [^szukaj, ^wyszukaj, nazwa tokenu]

  # What controls are for
  search: [szukaj, wyszukaj, wyszukiwarka]
  login: [zaloguj, logowanie]
  register: [zarejestruj, rejestracja, załóż konto, utwórz konto]
  recover_password: [nie pamiętam hasła, nie pamiętasz hasła, przypomnij hasło, zresetuj hasło]
  send_form: [wyślij]
  remove: [usuń]
  home_page: [strona główna]
  next_page: [=następna, następna strona]
  read_more: [czytaj więcej, czytaj dalej, dowiedz się więcej, więcej informacji, szczegóły]
  export: [eksportuj, pobierz, kopiuj, drukuj, wydrukuj]
  site_menu: [menu główne, nawigacja, =wstecz, ^wróć, ^powrót]
  purchase: [kup, kupuję, zamów]

glossary:
  before_unit: w
  names:
    product: produkt, produktu, produkty
    items: wyniki
    details: specyfikacja, dane techniczne, parametry
    name: nazwa
    title: tytuł
    description: opis
    image: zdjęcie, zdjęcia
    language: język
    category: kategoria
    tags: tagi
    author: autor
    publisher: wydawnictwo, wydawca
    date: data
    date_published: data publikacji, data wydania
    date_modified: data aktualizacji
    year: rok
    reviews: opinie
    price: cena
    original_price: cena regularna, stara cena
    price_before_tax: cena netto
    price_with_tax: cena brutto
    tax: podatek
    shipping_price: koszt dostawy, koszt wysyłki
    currency: waluta
    discount: rabat
    availability: dostępność, dostępny
    stock: stan magazynowy
    stock_count: dostępna ilość
    quantity: ilość
    brand: marka
    manufacturer: producent
    seller: sprzedawca
    condition: stan
    sku: kod produktu, numer katalogowy
    gtin: kod kreskowy
    colour: kolor
    size: rozmiar
    material: materiał
    weight: waga, masa
    net_weight: waga netto, masa netto
    dimensions: wymiary
    width: szerokość
    height: wysokość
    depth: głębokość
    length: długość
    capacity: pojemność
    power: moc
    warranty: gwarancja
    origin: kraj pochodzenia
    features: cechy
    pages: liczba stron
    rating: ocena
    review_count: liczba opinii
    ingredients: składniki
    steps: przygotowanie, kroki
    servings: porcje, liczba porcji
    total_time: czas całkowity
    prep_time: czas przygotowania
    cook_time: czas gotowania, czas pieczenia
    cuisine: kuchnia
    difficulty: trudność
    calories: kalorie
    protein: białko
    fat: tłuszcz, tłuszcze
    carbohydrates: węglowodany
    duration: czas trwania
    location: lokalizacja, miejsce
    company: firma
    address: adres
    city: miasto
    country: kraj, państwo
    phone: telefon
    salary: wynagrodzenie
    population: ludność, liczba ludności
    area: powierzchnia
  values:
    affirmative: tak
    negative: nie
    absent: nie dotyczy, brak danych
    in_stock: dostępny, w magazynie, na stanie
    out_of_stock: niedostępny, brak w magazynie, wyprzedany
    limit: do, od, ponad
    pieces: tylko, zostało, szt, sztuk, sztuki, w, magazynie, dostępne
    new: nowy
    used: używany
  units:
    g: gramów, gramach
    in: cali
    min: minut, minutach
    h: godz, godzin

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="pl"><title>Czajnik Poranek</title><meta property="og:type" content="product"><h1>Czajnik Poranek</h1>
      <p>Cena: 1 249,99 zł</p><p>Kod produktu: UT-17</p><p>Produkt niedostępny</p><button disabled>Do koszyka</button>
    expect: {locale: pl, price: '1249.99', currency: PLN, sku: UT-17, availability: out_of_stock}
