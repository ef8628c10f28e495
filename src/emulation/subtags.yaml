# What a locale may be made of. Chromium takes any letters, and then formats in English without a word.

# ISO 639-1, and the longer codes for which ICU has formats.
languages: >-
  aa ab ae af agq ak am an ar ars as asa ast av ay az ba bas be bem bez bg bgc bh bho bi blo bm bn bo br brx bs bua ca
  ccp ce ceb cgg ch chr ckb co cr cs csw cu cv cy da dav de dje doi dsb dua dv dyo dz ebu ee el en eo es et eu ewo fa
  ff fi fil fj fo fr fur fy ga gaa gd gl gn gsw gu guz gv ha haw he hi ho hr hsb ht hu hy hz ia id ie ig ii ik io is
  it iu ja jgo jmc jv ka kab kam kde kea kg kgp khq ki kj kk kkj kl kln km kn ko kok kr ks ksb ksf ksh ku kv kw kxv ky
  la lag lb lg li lij lkt lmo ln lo lrc lt lu luo luy lv mai mas mer mfe mg mgh mgo mh mi mk ml mn mni mr ms mt mua my
  mzn na naq nb nd nds ne ng nl nmg nn nnh no nqo nr nso nus nv ny nyn oc oj om or os pa pcm pi pl pms prg ps pt qu
  raj rm rn ro rof ru rw rwk sa sah saq sat sbp sc scn sd se seh ses sg shi shn si sk sl sm smn sn so sq sr ss st su
  sv sw syr szl ta te teo tg th ti tk tl tn to tok tr ts tt tw twq ty tyv tzm ug uk ur uz vai ve vec vi vmw vo vun wa
  wae wo xh xnr xog yav yi yo yrl yue za zgh zh zu

# ISO 3166-1, Kosovo, and the world, Europe and Latin America by their UN numbers.
regions: >-
  AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA CC
  CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD
  GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH
  KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW
  MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC
  SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY
  UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW 001 150 419
