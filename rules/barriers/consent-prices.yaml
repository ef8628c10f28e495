# yaml-language-server: $schema=../../schemas/pack.json
# What names a price, a payment or a subscription. It is the intent `paid`, which no consent flow of any pack may press.
format: 2

imports:
  consent-shapes: [consent_banner]
exports: [paid_controls]

words:
  # A provider's flow finds its button in any language, and a banner's is not always its page's. So these count on every
  # page, and none may be a word of another language in another sense.
  paid:
    [zahlen, zahle, bezahl*, zahlung*, '*zahlungspflichtig*', kostenpflichtig*, kaufen, '*abo', abonn*, werbefrei*,
     ohne werbung, pro monat, im monat, monatlich, =pur, pur lesen, mit pur, zu pur, contentpass, freechoice, mitglied*,
     payer, payez, paie, paye, payant*, paiement*, acheter, achetez, souscri*, sans pub*, par mois, mensuel*,
     pagar, paga, pago, pague, pagando, pagare, pagament*, comprar, compra, suscri*, sin publicidad, sin anuncios, al mes,
     por mes, mensual*, hazte socio, abbona*, acquist*, sottoscri*, senza pubblicità, al mese, mensile,
     assinar, assine, assino, assinatura*, assinante*, subscre*, subscri*, sem anúncios, sem publicidade, mensal*,
     betaal*, betal*, kopen, koop, advertentievrij, reclamevrij, zonder advertenties, per maand, word lid,
     zapłać*, zapłac*, płać*, płac*, płatn*, opłat*, kup, kupuję, wykup*, subskry*, prenumer*, abonament*, bez reklam,
     miesięcznie, zaplat*, zaplac*, platit, platb*, placen*, předplat*, koupit, měsíčně,
     plătește, plătesc, plătiți, plată, cumpăr*, abonea*, abonare, abonați, fără reclame, pe lună,
     plačaj*, plačam, plačil*, plačljiv*, naročni*, naroči*, kupi, brez oglasov, na mesec,
     köp, köpa, reklamfri*, annonsfri*, utan annonser, per månad, i månaden,
     öde, ödeme*, ödey*, ödüyorum, ücretli, satın al*, abone*, reklamsız, aylık,
     оплат*, заплат*, платить, платн*, купить, подписк*, подписат*, подпиш*, без рекламы, в месяц, сплат*, передплат*,
     køb, kjøp, maksa, maksu*, tilaa, fizet*, előfizet*, πληρ*, συνδρομ*,
     支払, 有料, 購入, 購読, 課金, 月額, 年額, サブスク, 広告なし, 会員登録, プレミアム,
     결제, 유료, 구매, 구독, 지불, 요금, 멤버십, 광고 없,
     付费, 付費, 付款, 支付, 购买, 購買, 订阅, 訂閱, 会员, 會員, 每月, 无广告, 無廣告]

let:
  labelled: controls().visible().where(it.length() < 200)
  worded: "[$labelled.says('paid', 'subscribe'), $labelled.is('[title]').where(it.attr('title').says('paid', 'subscribe'))]"
  priced: >-
    $labelled.where([it.text(), it.name(), it.attr('title')].matches('[0-9]|\p{Sc}')
    .any(it.matches('\p{Sc}|[0-9][.,][0-9]{2}\b') or it.money().currency()))
  leading_to_pay: $consent_banner.controls().where(it.attr('href', 'formaction').replace('^[a-z]+://[^/]*', '').says('paid', 'subscribe'))
  # Where a banner sets its choices side by side, each in a box of one make, the price stands above the button.
  choices: $consent_banner.controls().visible().is('button, [role=button], input[type=button], input[type=submit]')
  boxes: $choices.when($choices.count() > 1).widen().within($consent_banner).except($choices).where(it.measure('chars') < 400)
  offers: $boxes.when($boxes.blocks().count() > 2).alike(2).holding(amounts())
  paid_controls: '[$worded, $priced, $leading_to_pay, $choices.within($offers)].unique()'
  # A flow may click what nothing marks as a control.
  paid_words: >-
    [css('a, label, span, div, p, li').visible().where(it.measure('chars') < 200).says('paid', 'subscribe'), amounts()]
    .where(not it.controls()).innermost()

intents:
  paid: '[$paid_controls, $paid_words]'

tests:
  - name: words-and-prices
    html: >-
      <h1>Tides</h1><div role=dialog><p>We use cookies.</p><button>Accept all</button><button>Reject all 12 partners</button>
      <button>Reject and pay</button><button>Ablehnen und zahlen</button><button>Reject for £4</button>
      <input type=button value="Reject: 4 EUR"><button aria-label="Reject and subscribe">Reject</button></div>
    expect:
      intent('paid').is(controls()).name(): [Reject and pay, Ablehnen und zahlen, Reject and subscribe, Reject for £4, 'Reject: 4 EUR']
  - name: a-price-above-its-button
    html: >-
      <h1>Tides</h1><div role=dialog><p>We use cookies.</p><div><p>With ads</p><button>Accept</button></div>
      <div><p>No tracking, €3.99</p><button>Reject</button></div></div>
    expect:
      intent('paid').is(controls()).name(): Reject
