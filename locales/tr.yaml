# yaml-language-server: $schema=../schemas/pack.json
# Turkish: numbers, dates, and the words of shops and consent banners.
format: 2
locale: tr
tells: '[ığ]'
regions: [tr]

numbers:
  decimal: ','
dates:
  day_first: true
  months:
    - [ocak]
    - [şubat]
    - [mart]
    - [nisan]
    - [mayıs]
    - [haziran]
    - [temmuz]
    - [ağustos]
    - [eylül]
    - [ekim]
    - [kasım]
    - [aralık]
  units: {gün: 86400, saat: 3600, sa: 3600, dakika: 60, dk: 60, saniye: 1, sn: 1}

words:
  # Shopping
  add_to_cart: [sepete ekle, sepete at, hemen al, şimdi al, satın al]
  cart: [sepet*]
  checkout: [ödemeye geç, siparişi tamamla, alışverişi tamamla]
  in_stock: [stokta var, =stokta, stokta mevcut]
  stock_left: [kaldı]
  description_heading: [=açıklama, =ürün açıklaması]
  out_of_stock: [tükendi, stokta yok, satışta değil, stokta bulunmamaktadır, stoklarımızda yok, temin edilemiyor]
  preorder: [ön sipariş]
  price: [fiyat*]
  discount: [indirim*]
  shipping: [kargo*, teslimat]
  brand: [marka, üretici]
  rating: [puan, yıldız]
  review: [değerlendirme*, yorum*]
  quantity: [adet, miktar]
  buy_otherwise: [bilet al, teklif ver]
  stock_aside: [eğer, mağaza*]
  sku_label: [ürün kodu, stok kodu, ürün no]
  brand_label: [^marka, ^üretici]
  old_price: [eski fiyat*, liste fiyatı, piyasa fiyatı, tavsiye edilen*]
  side_cost: [^kargo, üzeri, taksit*, aylık, kazanç*, kupon*, ayda, ay, tasarruf]
  before_tax: [kdv hariç, kdv siz]
  after_tax: [kdv dahil, kdv li]
  price_from: [başlayan, en düşük]
  price_upwards: [başlayan, itibaren]
  up_to: [=ile, =ila]
  per_unit: [kg fiyatı, kilosu, litresi, metresi, birim fiyat*]
  on_top: [dahil, hariç]
  bid: [teklif ver, açılış fiyatı, güncel teklif, pey]
  other_sellers: [diğer satıcı*, başka satıcı*, diğer mağaza*, ikinci el]
  full_marks: [üzerinden]
  stock_label: [^stok durumu]
  tax: [kdv]
  restock_alert: [gelince haber ver]
  free: [ücretsiz, bedava]
  size: [beden, numara]
  size_guide: [beden tablosu]
  colour: [renk]
  choose: [seçiniz, seçin]
  suggestions: [benzer ürünler, ilgili ürünler, önerilen ürünler, son gezdikleriniz]
  sponsored: [=sponsorlu, =reklam]
  results: [sonuç, ürün]
  per_page: [sayfa başına]
  filter: [filtre*]
  sort: [sırala*]
  load_more: [daha fazla göster, daha fazla yükle, daha fazla ürün]

  # Consent banners
  subscribe: [abone ol*, abonelik*]
  cookie: [çerez*]
  accept: [kabul, onayla, onaylıyorum, izin ver, izin verin, izin veriyorum, anladım, =tamam]
  reject:
    [reddet, reddedin, reddediyorum, kabul etmiyorum, kabul etme, kabul etmeyin, kabul etmeden, onaylamıyorum,
     onaylama, izin verme, izin vermiyorum, izin vermeden, yasaklayın, sadece gerekli*, yalnızca gerekli*,
     sadece zorunlu*, yalnızca zorunlu*]
  negation: [değil, hayır]
  consent_notice: [gizliliğiniz*, iş ortaklarımız, benzer teknoloji*, açık rıza*]
  consent_choices: [ayarlar*, özelleştir, tercihler*, yönet]
  dismiss: [kapat, hayır teşekkürler, şimdi değil, =daha sonra]

  # Bylines and dates
  credit: [^yazar, ^yazan]
  and: [ve]
  job_title: [muhabir*]
  published: [yayınlanma, yayın tarihi]
  updated: [güncelleme, güncellendi]
  responses: [yorum*]

  # Recipes
  ingredients: [malzemeler, malzemeleri]
  method: [yapılışı, hazırlanışı, nasıl yapılır]
  step: [^adım]
  recipe_aside: [^püf nokta*, ^besin değer*]
  kitchen: [kaşığı, bardağı, tutam, tuz, şeker, yumurta]
  servings: [kişilik]
  total_time: [toplam süre]
  prep_time: [hazırlık, hazırlama]
  cook_time: [pişirme]

  # Forms
  field_password: [parola]
  private_field:
    [şifre, şifreniz*, şifresi, parolanız*, doğrulama kodu, onay kodu, güvenlik kodu, erişim kodu, sms kodu,
     tek kullanımlık, erişim belirteci, api anahtarı, gizli anahtar, özel anahtar, kart numarası, kimlik numarası]
  not_private: [=ara, ^arama, kart sahibi]

  # What controls are for
  search: [=ara, arama]
  login: [giriş yap, =giriş, üye girişi, oturum aç]
  register: [kayıt ol, kaydol, üye ol, hesap oluştur]
  recover_password: [şifremi unuttum, parolamı unuttum, şifre sıfırla*]
  send_form: [gönder]
  remove: [sil, kaldır]
  home_page: [ana sayfa, anasayfa]
  next_page: [=sonraki, sonraki sayfa]
  read_more: [devamını oku, daha fazla bilgi, detaylar, ayrıntılar]
  export: [dışa aktar, indir, kopyala, yazdır]
  site_menu: [=menü, ana menü, gezinme, =geri, geri dön]
  purchase: [satın al, hemen al]

glossary:
  names:
    product: ürün, ürünler
    items: sonuçlar
    details: teknik özellikler
    name: ad, adı, isim
    title: başlık
    description: açıklama, açıklaması
    url: bağlantı
    image: resim, görsel
    language: dil
    category: kategori
    tags: etiketler
    author: yazar
    publisher: yayınevi
    date: tarih
    date_published: yayın tarihi
    date_modified: güncelleme tarihi
    year: yıl
    reviews: yorumlar
    price: fiyat, fiyatı
    original_price: eski fiyat, liste fiyatı
    price_before_tax: kdv hariç fiyat
    price_with_tax: kdv dahil fiyat
    tax: kdv
    shipping_price: kargo ücreti
    currency: para birimi
    discount: indirim
    availability: stok durumu, stokta
    stock: stok
    stock_count: stok adedi, stok miktarı
    quantity: adet, miktar
    brand: marka
    manufacturer: üretici
    seller: satıcı
    condition: ürün durumu
    sku: ürün kodu, stok kodu
    gtin: barkod
    colour: renk
    size: beden, boyut
    material: malzeme, materyal
    weight: ağırlık
    net_weight: net ağırlık
    dimensions: boyutlar, ölçüler
    width: genişlik
    height: yükseklik
    depth: derinlik
    length: uzunluk
    capacity: kapasite
    power: güç
    warranty: garanti, garanti süresi
    origin: menşei
    features: özellikler
    pages: sayfa sayısı
    rating: puan
    review_count: yorum sayısı
    ingredients: malzemeler
    steps: yapılışı, hazırlanışı
    servings: porsiyon, kaç kişilik
    total_time: toplam süre
    prep_time: hazırlama süresi, hazırlık süresi
    cook_time: pişirme süresi
    cuisine: mutfak
    difficulty: zorluk
    calories: kalori
    fat: yağ
    carbohydrates: karbonhidrat
    duration: süre
    location: konum
    company: şirket, firma
    address: adres
    city: şehir
    country: ülke
    phone: telefon
    salary: maaş
    population: nüfus
    area: yüzölçümü
  values:
    affirmative: evet, var
    negative: hayır, yok
    absent: belirtilmemiş
    in_stock: stokta, stokta var
    out_of_stock: tükendi, stokta yok
    limit: en az, en fazla
    pieces: son, adet, ürün, kaldı
    new: yeni, sıfır
    used: ikinci el
  units:
    min: dakika, dk
    h: saat

tests:
  - url: https://shop.example.com/product/17
    html: >-
      <html lang="tr"><title>Sabah çaydanlığı</title><meta property="og:type" content="product"><h1>Sabah çaydanlığı</h1>
      <p>Fiyat: 1.249,90 TL</p><p>Ürün kodu: UT-17</p><p>Tükendi</p><button disabled>Sepete ekle</button>
    expect: {locale: tr, price: '1249.90', currency: TRY, sku: UT-17, availability: out_of_stock}
