# yaml-language-server: $schema=../../schemas/pack.json
# Brands and stock in languages that have no locale pack. These words count on every page, so none may be a word of
# another language in another sense.
format: 2

words:
  brand:
    [ražotājs, zīmols, gamintojas, prekės ženklas, tootja, kaubamärk, valmistaja, tuotemerkki, gyártó, márka, výrobca,
     proizvođač, robna marka, виробник, производител, κατασκευαστής, μάρκα, produsent, varemerke, varemærke, mærke,
     thương hiệu, merek, ยี่ห้อ, แบรนด์, מותג, יצרן, الماركة, العلامة التجارية, برند]
  brand_label:
    [^ražotājs, ^zīmols, ^gamintojas, ^prekės ženklas, ^tootja, ^kaubamärk, ^valmistaja, ^tuotemerkki, ^gyártó, ^márka,
     ^výrobca, ^proizvođač, ^robna marka, ^виробник, ^производител, ^κατασκευαστής, ^μάρκα, ^produsent, ^varemerke,
     ^varemærke, ^mærke, ^thương hiệu, ^merek, ^ยี่ห้อ, ^แบรนด์, ^מותג, ^יצרן, ^الماركة, ^العلامة التجارية, ^برند]
  out_of_stock:
    [izpārdots, nav pieejams, nav noliktavā, išparduota, nėra sandėlyje, laost otsas, läbi müüdud, loppuunmyyty,
     ei saatavilla, loppu varastosta, elfogyott, nincs raktáron, nincs készleten, vypredané, nie je skladom, rasprodano,
     nema na zalihi, nema na stanju, немає в наявності, изчерпан, няма наличност, εξαντλήθηκε, εξαντλημένο, μη διαθέσιμο,
     utsolgt, udsolgt, ikke på lager, hết hàng, stok habis, สินค้าหมด, אזל מהמלאי, אזל המלאי, אינו במלאי, לא במלאי,
     חסר במלאי, غير متوفر, نفدت الكمية, ناموجود]
  add_to_cart:
    [pievienot grozam, ielikt grozā, į krepšelį, lisa ostukorvi, lisää ostoskoriin, kosárba, u košaricu, u korpu,
     додати в кошик, до кошика, добави в количката, στο καλάθι, legg i handlekurv*, læg i kurv*, tilføj til kurv*,
     thêm vào giỏ, ke keranjang, เพิ่มลงตะกร้า, หยิบใส่ตะกร้า, הוסף לסל, הוספה לסל, הוסף לעגלה, أضف إلى السلة, افزودن به سبد]

tests:
  - name: hungarian
    html: >-
      <html lang=hu><meta property=og:type content=product><h1>Oak stool</h1> <p>12 990 Ft</p><p>Gyártó:
      Faműhely</p><p>Elfogyott</p><button disabled>Kosárba</button>
    url: https://shop.example.com/products/41
    expect: {price: '12990', brand: Faműhely, availability: out_of_stock}
  - name: hebrew
    html: >-
      <html lang=he><meta property=og:type content=product><h1>Oak stool</h1> <p>₪199</p><p>מותג:
      Joinery</p><button>הוסף לסל</button>
    url: https://shop.example.com/products/41
    expect: {brand: Joinery, availability: in_stock}
