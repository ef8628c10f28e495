# yaml-language-server: $schema=../../schemas/pack.json
# Currencies by ISO 4217 code. Of those that share a sign, the page's region chooses, and otherwise the first.
# `local` holds what is a common word or letter elsewhere: TOP 10 is a price only in Tonga.
format: 2

currencies:
  USD: {signs: [$, US$, U$S, USD$, $US], regions: [us, ec, pr, sv]}
  EUR: {signs: [€], regions: [de, fr, es, it, nl, pt, at, be, fi, ie, gr, lu, sk, si, lv, lt, ee, hr, cy, mt, eu, bg]}
  GBP: {signs: [£, ￡], regions: [gb, uk]}
  JPY: {signs: [¥, ￥, 円, JP¥], regions: [jp], decimals: 0}
  CNY: {signs: [¥, ￥, 元, CN¥, RMB], regions: [cn]}
  KRW: {signs: [₩, ￦, 원], regions: [kr], decimals: 0}
  INR: {signs: [₹, Rs., Rs, ₨], regions: [in]}
  CAD: {signs: [$, CA$, C$, CAD$, CAN$, CDN$, $CA], regions: [ca]}
  AUD: {signs: [$, AU$, A$, AUD$], regions: [au]}
  NZD: {signs: [$, NZ$, NZD$], regions: [nz]}
  SGD: {signs: [$, S$, SG$, SGD$], regions: [sg]}
  HKD: {signs: [$, HK$, 元], regions: [hk]}
  TWD: {signs: [$, NT$, 元], local: [NT], regions: [tw], decimals: 0}
  MXN: {signs: [$, MX$, Mex$], regions: [mx]}
  ARS: {signs: [$, AR$], regions: [ar]}
  CLP: {signs: [$, CL$], regions: [cl], decimals: 0}
  COP: {signs: [$, COL$], local: [COP], regions: [co]}
  UYU: {signs: [$, $U], regions: [uy]}
  BRL: {signs: [R$], regions: [br]}
  CHF: {signs: [SFr., Fr.], regions: [ch, li]}
  SEK: {signs: [kr, kr.], local: [':-'], regions: [se]}
  NOK: {signs: [kr, kr.], regions: ['no']}
  DKK: {signs: [kr, kr.], regions: [dk]}
  ISK: {signs: [kr, kr.], regions: [is], decimals: 0}
  PLN: {signs: [zł, zl], regions: [pl]}
  CZK: {signs: [Kč], regions: [cz]}
  HUF: {signs: [Ft], regions: [hu], decimals: 0}
  RON: {signs: [lei, Lei, LEI], regions: [ro]}
  MDL: {signs: [lei], local: [L], regions: [md]}
  BGN: {signs: [лв., лв], regions: [bg]}
  RUB: {signs: [₽, руб., руб, р., рублей, рубля], local: [р, Р, P], regions: [ru]}
  BYN: {signs: [руб., руб, р., б.р.], local: [Br], regions: [by]}
  UAH: {signs: [₴, грн., грн], regions: [ua]}
  KZT: {signs: [₸, тг., тг], regions: [kz]}
  TRY: {signs: [₺, TL], regions: [tr]}
  ILS: {signs: [₪, NIS], regions: [il]}
  THB: {signs: [฿, บาท], regions: [th]}
  VND: {signs: [₫, đ, VNĐ], local: [d], regions: [vn], decimals: 0}
  IDR: {signs: [Rp, Rp.], regions: [id], decimals: 0}
  MYR: {signs: [RM], regions: [my]}
  PHP: {signs: [₱, Php], local: [P], regions: [ph]}
  PKR: {signs: [Rs., Rs, ₨], regions: [pk]}
  LKR: {signs: [Rs., Rs, රු], regions: [lk]}
  NPR: {signs: [Rs., Rs, रू], regions: [np]}
  BDT: {signs: [৳, Tk], regions: [bd]}
  ZAR: {local: [R], regions: [za]}
  NGN: {signs: [₦], regions: [ng]}
  KES: {signs: [KSh, Ksh], regions: [ke]}
  GHS: {signs: [GH₵, ₵], regions: [gh]}
  EGP: {signs: [E£, ج.م, جنيه], local: [LE], regions: [eg]}
  MAD: {signs: [د.م., DH, Dhs], local: [MAD], regions: [ma]}
  AED: {signs: [د.إ, درهم], regions: [ae]}
  SAR: {signs: [ر.س, ريال, ﷼], local: [SR], regions: [sa]}
  QAR: {signs: [ر.ق], local: [QR], regions: [qa]}
  KWD: {signs: [د.ك], local: [KD], regions: [kw], decimals: 3}
  BHD: {signs: [د.ب], local: [BD], regions: [bh], decimals: 3}
  OMR: {signs: [ر.ع.], regions: [om], decimals: 3}
  JOD: {signs: [د.ا], local: [JD], regions: [jo], decimals: 3}
  TND: {signs: [د.ت], local: [DT], regions: [tn], decimals: 3, decimal_mark: ','}
  # The fils of ISO 4217 is out of use, so 25.000 is in thousands.
  IQD: {signs: [ع.د], regions: [iq], decimals: 0}
  LYD: {signs: [ل.د], regions: [ly], decimals: 3}
  DZD: {signs: [دج], local: [DA], regions: [dz]}
  IRR: {signs: [﷼, ریال], regions: [ir], decimals: 0}
  PEN: {signs: [S/.], local: [S/, PEN], regions: [pe]}
  BOB: {signs: [Bs., Bs], local: [BOB], regions: [bo]}
  VES: {signs: [Bs., Bs], regions: [ve]}
  PYG: {signs: [₲, Gs.], regions: [py], decimals: 0}
  CRC: {signs: [₡], local: [CRC], regions: [cr]}
  DOP: {signs: [RD$], regions: [do]}
  GTQ: {local: [Q], regions: [gt]}
  HNL: {local: [L], regions: [hn]}
  NIO: {signs: [C$], regions: [ni]}
  PAB: {signs: [B/.], regions: [pa]}
  JMD: {signs: [$, J$], regions: [jm]}
  TTD: {signs: [$, TT$], regions: [tt]}
  GEL: {signs: [₾], local: [GEL], regions: [ge]}
  AMD: {signs: [֏], local: [AMD], regions: [am]}
  AZN: {signs: [₼], regions: [az]}
  UZS: {signs: [сум], regions: [uz]}
  KGS: {signs: [сом], local: [KGS], regions: [kg]}
  MNT: {signs: [₮], regions: [mn]}
  KHR: {signs: [៛], regions: [kh]}
  LAK: {signs: [₭], regions: [la]}
  AFN: {signs: [؋], regions: [af]}
  RSD: {signs: [дин., din.], regions: [rs]}
  MKD: {signs: [ден.], regions: [mk]}
  BAM: {local: [KM, BAM], regions: [ba]}
  ALL: {signs: [Lekë], local: [ALL], regions: [al]}
  HRK: {local: [kn, Kn, KN], regions: [hr]}
  XOF: {signs: [CFA], regions: [sn, ci, ml, bf, ne, tg, bj], decimals: 0}
  XAF: {signs: [FCFA], regions: [cm, ga, td, cg], decimals: 0}
  XPF: {regions: [pf, nc], decimals: 0}
  XCD: {signs: [EC$], regions: [ag, dm, gd, lc, vc]}
  XCG: {regions: [cw, sx]}
  AOA: {regions: [ao]}
  AWG: {regions: [aw]}
  BBD: {local: [BBD], regions: [bb]}
  BIF: {regions: [bi], decimals: 0}
  BMD: {regions: [bm]}
  BND: {regions: [bn]}
  BSD: {local: [BSD], regions: [bs]}
  BTN: {local: [BTN], regions: [bt]}
  BWP: {regions: [bw]}
  BZD: {regions: [bz]}
  CDF: {local: [CDF], regions: [cd]}
  CUP: {local: [CUP], regions: [cu]}
  CVE: {local: [CVE], regions: [cv]}
  DJF: {regions: [dj], decimals: 0}
  ERN: {regions: [er]}
  ETB: {local: [ETB], regions: [et]}
  FJD: {regions: [fj]}
  FKP: {regions: [fk]}
  GIP: {local: [GIP], regions: [gi]}
  GMD: {local: [GMD], regions: [gm]}
  GNF: {regions: [gn], decimals: 0}
  GYD: {regions: [gy]}
  HTG: {regions: [ht]}
  KMF: {regions: [km], decimals: 0}
  KPW: {regions: [kp]}
  KYD: {regions: [ky]}
  LBP: {regions: [lb]}
  LRD: {regions: [lr]}
  LSL: {regions: [ls]}
  MGA: {local: [MGA], regions: [mg]}
  MMK: {regions: [mm]}
  MOP: {local: [MOP], regions: [mo]}
  MRU: {regions: [mr]}
  MUR: {regions: [mu]}
  MVR: {regions: [mv]}
  MWK: {regions: [mw]}
  MZN: {regions: [mz]}
  NAD: {local: [NAD], regions: [na]}
  PGK: {regions: [pg]}
  RWF: {regions: [rw], decimals: 0}
  SBD: {regions: [sb]}
  SCR: {local: [SCR], regions: [sc]}
  SDG: {local: [SDG], regions: [sd]}
  SHP: {regions: [sh]}
  SLE: {regions: [sl]}
  SOS: {local: [SOS], regions: [so]}
  SRD: {local: [SRD], regions: [sr]}
  SSP: {local: [SSP], regions: [ss]}
  STN: {local: [STN], regions: [st]}
  SVC: {local: [SVC], regions: [sv]}
  SYP: {regions: [sy]}
  SZL: {regions: [sz]}
  TJS: {regions: [tj]}
  TMT: {local: [TMT], regions: [tm]}
  TOP: {local: [TOP], regions: [to]}
  TZS: {regions: [tz]}
  UGX: {regions: [ug], decimals: 0}
  VUV: {regions: [vu], decimals: 0}
  WST: {regions: [ws]}
  YER: {regions: [ye]}
  ZMW: {regions: [zm]}
  ZWG: {regions: [zw]}

tests:
  - name: signs
    html: <ul><li>€12.50<li>£9.00<li>₩4,500<li>CHF 20.00<li>R$ 30,00<li>12 apples</ul>
    expect:
      amounts().money().currency(): [EUR, GBP, KRW, CHF, BRL]
  - name: dollar-of-the-region
    html: <p>$15.00</p>
    url: https://www.example.com.au/notes
    expect:
      amounts().money().currency(): AUD
