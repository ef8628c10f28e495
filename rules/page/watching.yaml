# yaml-language-server: $schema=../../schemas/pack.json
# What stands at an address in place of the page that was there. `pagelens watch` goes by this.
format: 2

imports:
  own-text: [own_length, notices, title_parts, headlines]

words:
  # What takes a page's place is often in another language than the page was, so these are here in several.
  withdrawn:
    [product has been removed, item has been removed, product was removed, item was removed, product has been deleted,
     product has been withdrawn, product no longer exists, item no longer exists, product does not exist,
     product is no longer available, item is no longer available, product is no longer sold, listing has ended,
     listing was ended, listing is no longer available, offer has expired, no longer sell this, no longer carry this,
     artikel ist nicht mehr verfügbar, produkt ist nicht mehr verfügbar, artikel ist leider nicht mehr,
     produkt ist leider nicht mehr, nicht mehr im sortiment, artikel nicht gefunden, produkt nicht gefunden,
     produit n'est plus disponible, article n'est plus disponible, produit n'existe plus, produit introuvable,
     producto ya no está disponible, artículo ya no está disponible, producto no encontrado,
     prodotto non è più disponibile, prodotto non trovato, produto não está mais disponível, produto não encontrado,
     product is niet meer beschikbaar, product niet gevonden, 販売を終了しました, 商品が見つかりません, 商品已下架,
     商品不存在, 판매가 종료, 존재하지 않는 상품]
  closed_for_now:
    [back soon, back shortly, maintenance, try again later, temporarily closed, wartung*, bald zurück, mantenimiento,
     manutenzione, manutenção, onderhoud, メンテナンス, 维护, 점검]

groups:
  # No map shows these fields.
  watch: {when: 'false'}

let:
  # A notice that something is sold out can pass for a product's page.
  is_product: $type == 'product_detail' and ($product or $buy_buttons or field('product.price') or field('product.sku'))
  short_notices: "[$title_parts, $headlines, $notices.where(it.measure('chars') < 200).outside($cards)]"
  says_missing: $short_notices.says('not_found', 'withdrawn') or [$title_parts, $headlines].matches('(^|\D)(404|410)(\D|$)')
  refused: status() == [401, 403, 451]

fields:
  # These three hold whatever can be read of the page. The first that does counts.
  watch.wall:
    from:
      barrier: $barriers.where(it == ['bot_blocked', 'region_restricted'])
      sign-in: $barriers.where(it == 'login_required').when($refused or $type == 'login' and not status() >= 400)
      status: ('status ' + status()).when($refused)
  watch.gone:
    from:
      status: ('status ' + status()).when(status() == [404, 410])
      error-page: "'the page says that it is missing'.when($barriers == 'error_page' and $says_missing and not status() >= 400)"
      # Its data is often left as it was.
      withdrawn: >-
        'the page says that the product is withdrawn'.when($is_product and not $buy_buttons and $short_notices.says('withdrawn')
        and not field('product.availability') == 'out_of_stock')
  watch.fault:
    from:
      status: ('the server answered with status ' + status()).when(status() >= 400)
      error-page: "'the page says that the site is broken'.when($barriers == 'error_page')"

  # These three explain a page that has none of what is watched, or that is no longer about the same thing.
  watch.maybe_wall:
    from:
      barrier: $barriers.where(it == ['login_required', 'age_verification'] or it == 'cookie_consent' and $own_length < 200)
      sign-in: "'login_required'.when($type == 'login')"
  watch.maybe_gone:
    from:
      notice: >-
        'the page says that it is missing'
        .when($short_notices.says('not_found', 'withdrawn') or not $is_product and $short_notices.says('out_of_stock'))
  watch.maybe_fault:
    from:
      notice: >-
        'the page says that the site is closed for now'
        .when(not $is_product and $own_length < 600 and $short_notices.says('server_fault', 'closed_for_now'))
      blank: "'the page is blank'.when(not blocks().visible())"

  # What the page is about.
  watch.name: {from: {product: field('product.name').when($is_product), heading: $heading, title: title()}}
  watch.sku: {from: {product: field('product.sku').when($is_product)}}
  watch.is_product: {from: {type: $is_product}}
  # Where sites send whoever asks for a page that is gone.
  watch.is_overview: {from: {type: "$type == ['listing', 'search_results', 'landing']"}}
  # The page says that it has nothing to list, so a list that is absent was not misread.
  watch.is_empty: {from: {barrier: $barriers == 'empty_results'}}

  # Fields that come and go on a page that reads well.
  watch.optional:
    many: true
    from:
      names: >-
        ['original_price', 'discount', 'highest_price', 'price_is_lowest', 'price_is_bid', 'price_before_tax', 'price_wording',
        'shipping', 'date_modified', 'load_more']
  # Words in the name of a field whose digits are no amount: 1.10 is not 1.1.
  watch.literal:
    many: true
    from:
      words: "['version', 'versions', 'release', 'releases', 'tag', 'build', 'firmware', 'sku', 'code', 'id', 'name', 'title']"

tests:
  - name: product
    html: "<h1>Oak stool</h1><p>€60.00</p><p>SKU: ST-204</p><button>Add to cart</button>"
    expect: {field('watch.name'): Oak stool, field('watch.sku'): ST-204, field('watch.gone'): null, field('watch.maybe_gone'): null}
  - name: missing
    html: <title>Page not found</title><h1>Page not found</h1><a href=/>Home</a>
    expect: {field('watch.gone'): the page says that it is missing}
  - name: broken
    html: <title>Internal server error</title><h1>Internal server error</h1>
    expect: {field('watch.gone'): null, field('watch.fault'): the page says that the site is broken}
  - name: withdrawn
    html: <html lang=de><h1>Schade</h1><p>Dieser Artikel ist leider nicht mehr lieferbar.</p>
    expect: {field('watch.maybe_gone'): the page says that it is missing}
  - name: closed-for-now
    html: <title>Back soon</title><p>We are painting the shop.</p>
    expect: {field('watch.maybe_gone'): null, field('watch.maybe_fault'): the page says that the site is closed for now}
  - name: sign-in
    html: <title>Sign in</title><h1>Sign in</h1><form><input name=user><input type=password><button>Sign in</button></form>
    expect: {field('watch.wall'): login_required}
