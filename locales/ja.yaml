# yaml-language-server: $schema=../schemas/pack.json
# Japanese.
format: 2
locale: ja
tells: '[ぁ-ゖァ-ヺ]+'
regions: [jp]

numbers:
  decimal: '.'
  multipliers: {億: 100000000, 万: 10000, 千: 1000}
dates:
  units: {日間: 86400, 時間: 3600, 分: 60, 秒: 1}
currencies:
  JPY: {signs: [円]}
  USD: {signs: [ドル]}
  EUR: {signs: [ユーロ]}

words:
  # Shopping
  add_to_cart: [カートに入れる, カートへ入れる, カートに追加, かごに入れる, カゴに入れる, かごに追加, バッグに追加, 今すぐ買う, 購入手続きへ, 購入する]
  cart: [カート, 買い物かご, ショッピングバッグ]
  checkout: [レジに進む, 注文を確定, ご注文手続き]
  in_stock: [在庫あり, 在庫有り]
  stock_left: [残り]
  description_heading: [=商品説明, =商品の説明]
  out_of_stock:
    [在庫切れ, 在庫なし, 売り切れ, 売切れ, 品切れ, 完売, 販売終了, 在庫がありません, 販売を終了, 取り扱いできません,
     入荷待ち]
  preorder: [予約受付, 予約注文, 予約商品]
  price: [価格, 値段, 税込]
  discount: [割引, セール, 値引き]
  shipping: [送料, 配送, お届け]
  brand: [ブランド, メーカー]
  rating: [評価, つ星]
  review: [レビュー, 口コミ, 件の評価]
  quantity: [数量, 個数]
  buy_otherwise: [チケットを購入, 入札する, 予約する]
  stock_aside: [場合, 店舗, 次第]
  sku_label: [商品番号, 商品コード, 品番, 商品管理番号]
  brand_label: [^ブランド, ^ブランド名, ^メーカー, ^メーカー名]
  old_price: [通常価格, 参考価格, 定価, 希望小売価格, 元の価格]
  side_cost: [^送料, 以上, ポイント, 分割, クーポン, 円引, 会員価格, 月額, 月々*]
  before_tax: [税抜, 税別, 本体価格]
  after_tax: [税込]
  price_from: [最安]
  price_upwards: [から, より]
  per_unit: [あたり, 当たり, 当り]
  on_top: [込, 別]
  bid: [入札, 開始価格, 現在価格]
  other_sellers: [他の出品者, ほかの出品者, その他の出品者, 他のショップ, 他の販売者, 中古品]
  full_marks: [点満点, 点中, のうち, 段階]
  stock_label: [^在庫状況]
  free: [無料]
  size: [サイズ]
  colour: [カラー, =色]
  choose: [選択, 選んで]
  suggestions: [関連商品, おすすめ商品, 最近チェック, 最近見た, 一緒に購入]
  sponsored: [=スポンサー, =広告]
  results: [検索結果, 件中, 件の商品, ^全]
  per_page: [件ずつ, 表示件数]
  filter: [絞り込, フィルター]
  sort: [並び替え, 並べ替え, 並び順]
  load_more: [もっと見る, さらに表示, さらに読み込]
  size_guide: [サイズガイド, サイズ表]

  # Paging and forms
  next_page: [=次, 次へ, 次のページ, 次ページ, ^次の1*, ^次の2*, ^次の3*, ^次の5*]
  search: [検索]
  login: [ログイン, サインイン]
  subscribe: [購読, 定期]
  previous_page: [=前, 前へ, 前のページ, 前ページ, ^前の1*, ^前の2*, ^前の3*, ^前の5*]
  last_page: [最後]
  older_items: [古い投稿, 過去の投稿, 以前の記事, 古い記事]
  newer_items: [新しい投稿, 新しい記事]
  page_number: [ページ]
  register: [会員登録, 新規登録, アカウントを作成, アカウント作成]
  recover_password: [お忘れ, 忘れた, 再設定, 再発行]
  contact_us: [問い合わせ, 問合せ, コメント]
  send_form: [送信]
  mailing_list: [メルマガ, メールマガジン, ニュースレター]
  remember_me: [ログイン状態を保持, ログインしたまま, 自動ログイン, 次回から]
  sign_in_with: [でログイン, で続, でサインイン]
  field_username: [ユーザー名, ユーザ名, ユーザーid, ログインid, 会員id]
  field_password: [パスワード]
  field_again: [確認, 再入力]
  field_email: [メール]
  field_given_name: [=名, =メイ, =めい]
  field_family_name: [=姓, =セイ, 名字, 苗字]
  field_name: [名前, 氏名]
  field_full_name: [お名前, 氏名]
  field_phone: [電話]
  field_postal_code: [郵便番号]
  field_city: [市区町村]
  field_country: [=国, 国名, 国地域]
  field_state: [都道府県]
  field_street: [住所, 番地]
  field_company: [会社名, 企業名]
  field_birth_date: [生年月日, 誕生日]
  field_subject: [件名, 題名]
  field_message: [内容, 本文, メッセージ, コメント]
  field_captcha: [画像認証, 表示されている文字]
  field_one_time_code: [認証コード, 確認コード, ワンタイム]
  field_coupon: [クーポン]
  field_card_number: [カード番号]
  field_card_expiry: [有効期限]
  field_terms: [規約, 同意]
  private_field:
    [パスワード, パスコード, パスフレーズ, 暗証番号, 合言葉, 認証コード, 認証番号, 確認コード, ワンタイム,
     セキュリティコード, セキュリティーコード, リカバリーコード, バックアップコード, トークン, シークレット, apiキー,
     api キー, アクセスキー, 秘密鍵, カード番号, マイナンバー]
  not_private: [検索, トークン名, トークン数, パスワードのヒント, カード名義]

  # Barriers
  cookie: [クッキー]
  accept: [同意, 承諾, 許可, 受け入れる]
  reject:
    [拒否, 同意しない, 必須のみ, 必要なものだけ, 同意しません, 同意せず, 同意できません, 不同意, 承諾しない,
     承諾しません, 承諾せず, 許可しない, 許可しません, 許可せず, 受け入れない, 受け入れません, 受け入れず,
     必要なもののみ, 必要なクッキーのみ, 必要なcookieのみ, 必須クッキーのみ, 必須cookieのみ]
  negation: [ない, ません, せず]
  bot_check:
    [ロボットではない, ロボットではありません, ロボットでないこと, 人間であること, 通常と異なるトラフィック,
     ブラウザを確認しています, アクセスがブロック, アクセスを制限して, アクセスが制限されて, 表示されている文字を入力,
     リクエストが多すぎ, 不正なアクセスを検知]
  not_found:
    [ページが見つかりません, ページは見つかりません, ページがみつかりません, お探しのページ, ページは存在しません,
     ページが存在しません, ページを表示できません, ページが表示できません, 指定されたページ]
  consent_notice: [プライバシー設定, 類似の技術]
  consent_choices: [設定, カスタマイズ]
  dismiss: [閉じる, とじる, あとで, 後で, スキップ, 今はしない]
  bot_check_title: [=しばらくお待ちください, アクセスが拒否, =セキュリティチェック, =画像認証]
  server_fault: [エラーが発生しました, サーバーエラー, システムエラー, メンテナンス中, アクセスが集中, 問題が発生しました]
  error_title: [=エラー, =エラーページ, =エラー通知, =メンテナンス]
  home_page: [トップページ, トップへ, ホーム]
  login_needed: [ログインが必要, ログインしてください, ログインして続行]
  read_on: [続きを読, 全文を読, 続きは]
  status_label: [エラー, ステータス]
  not_the_author: [編集日時, 最終編集, 編集者, への返信]
  query_filler: [=何, =何日, =方法, =場合]
  no_results:
    [見つかりませんでした, みつかりませんでした, 商品がありません, 該当する商品はありません, 該当する商品がございません,
     一致する商品はありません, 検索結果はありません, 検索結果がありません, 結果はありませんでした, 検索結果 0件,
     =0件]
  clear_filters: [条件をクリア, 絞り込みを解除]
  age_check: [年齢確認, 年齢認証, 18歳以上, 20歳以上, 18歳未満, 20歳未満, 成人向け, アダルトコンテンツ]
  age_confirm: [^はい, 以上です, 入場, 同意]
  age_deny: [いいえ, 未満, 退場]
  region_block:
    [お住まいの地域ではご利用, お住まいの国ではご利用, お住まいの地域からはご利用, お住まいの国または地域では,
     日本国内からのみ, 日本国外からはご利用, 海外からのアクセス, 地域からはアクセスでき, 欧州経済領域]
  choose_country: [国を選択, 地域を選択]
  restock_alert: [再入荷, 入荷お知らせ]

  # Page types
  cart_page: [=カート, ショッピングカート, 買い物かご, ご注文手続き, 注文内容の確認]
  order_total: [合計]
  settings_page: [設定]
  save_changes: [保存]
  dashboard_page: [ダッシュボード, マイページ]
  sign_out: [ログアウト]
  form_page: [問い合わせ, 会員登録, 新規登録, 申し込み, フォーム, パスワードを忘れ, パスワード再設定]
  search_page: [検索結果]
  help_page: [よくある質問, よくあるご質問, ヘルプ]
  docs_page: [ドキュメント, リファレンス, マニュアル]
  docs_words: [このページを編集]
  product_section: [商品説明, 商品詳細, 商品番号, 商品情報, サイズガイド]
  sort_order: [並び替え, 並べ替え, 安い順]
  result_count: [件中, 件の]
  more_items: [さらに読み込む, 次のページ]
  reply: [返信]
  forum_words: [投稿者, 投稿数, 登録日]
  reading_time: [分で読め, 公開日, 更新日]
  editorial_title: [方法, とは, 理由, 選び方]
  service_title: [サービス, ソリューション, 会社概要]
  sales_call: [無料で始める, 無料トライアル, 資料請求, 無料相談, 詳しく見る]
  pitch_heading: [選ばれる理由, 導入事例, お客様の声, ご利用の流れ]
  we: [私たち, 当社, 弊社]
  docs_phrase: [例えば, 次のよう, デフォルト]
  story_heading: [まとめ, 関連記事, 目次, この記事]

  # Main content
  site_talk:
    [メールマガジン, メルマガ, 会員登録, ログインして, プライバシーポリシー, 個人情報保護方針, クッキーを使用,
     利用規約, 無断転載, 登録商標, アフィリエイト広告, お気に入りに追加, もう一度お試し,
     javascriptを有効, お使いのブラウザ, この記事をシェア, =広告, =スポンサーリンク, シェアする]
  side_heading:
    [関連記事, 関連商品, おすすめ記事, こちらもおすすめ, あわせて読みたい, 最近見た, 最近チェックした, 新着記事,
     人気記事, メールマガジン, この記事を書いた人, =シェア, コメントを残す, =コメント, =脚注]
  credit_line: [^写真, ^画像, ^出典, ^投稿日, ^更新日]
  onward: [^関連記事, 続きを読む, 詳しくはこちら, ^前の記事, ^次の記事]
  details_heading: [商品説明, 仕様]
  opinions_heading: [レビュー, 口コミ]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [今すぐ買う, 今すぐ購入, 購入する, 購入手続き]
  add: [追加]
  added_to_cart: [追加しました, 追加されました, 入れました, 入りました]
  cart_refusal: [追加できません, 入れられません, 在庫が不足, 上限]
  size_xs: [^ssサイズ]
  size_s: [^sサイズ, ^スモール]
  size_m: [^mサイズ, ^ミディアム]
  size_l: [^lサイズ, ^ラージ]
  size_xl: [^ll]
  size_xxl: [^3l]

  # Articles, videos and totals
  byline: [著者, 執筆, 記者]
  views: [回視聴, 再生回数]
  subtotal: [小計, 商品合計]
  total: [合計, ご請求額, お支払い金額]
  tax: [消費税]
  remove: [削除]
  as_guest: [ゲスト購入, ゲストとして, 会員登録せずに]
  create: [作成, 新規, 追加, 保存]
  turn_away: [キャンセル, 閉じる, 削除, 戻る, プレビュー]

  # Bylines and dates
  credit: [^筆者]
  credit_label: [^文]
  outlet: [新聞, 大学]
  and: [および]
  after_name: [公開日, 更新日]
  job_title: [記者, 編集委員]
  no_author: [=編集部]
  published: [公開, 投稿日, 配信]
  updated: [更新]
  other_date: [締切, 開催日]
  picture_credit: [写真, 撮影]
  responses: [コメント]

  # Recipes
  ingredients: [^材料]
  method: [^作り方, ^つくり方, ^手順]
  step: [^ステップ]
  recipe_aside: [^コツ, ^ポイント, ^栄養]
  kitchen: [大さじ, 小さじ, 少々, 適量, 砂糖, 塩]
  servings: [人分, 人前]
  total_time: [調理時間, 所要時間]
  prep_time: [準備時間]
  cook_time: [加熱時間]

  # What controls are for
  read_more: [続きを読, 詳しく, 詳細, もっと読む]
  export: [エクスポート, ダウンロード, コピー, 印刷]
  site_menu: [メニュー, ナビゲーション, 戻る]
  purchase: [購入, 買う]

  # Pages that wait for their scripts
  still_loading: [読み込み中, ロード中]
  needs_scripts: [javascriptを有効]

glossary:
  names:
    product: 商品, 製品
    items: 検索結果, 商品一覧
    details: 仕様, スペック
    name: 名前, 名称, 商品名, 製品名
    title: タイトル, 見出し
    description: 説明, 商品説明, 概要
    url: リンク
    image: 画像, 商品画像
    language: 言語
    category: カテゴリ, カテゴリー
    tags: タグ
    author: 著者, 作者
    publisher: 出版社
    date: 日付
    date_published: 公開日, 投稿日
    date_modified: 更新日
    year: 年
    reviews: レビュー
    price: 価格, 値段, 販売価格
    original_price: 定価, 通常価格
    price_before_tax: 税抜価格
    price_with_tax: 税込価格
    tax: 消費税
    shipping_price: 送料
    currency: 通貨
    discount: 割引
    availability: 在庫状況
    stock: 在庫
    stock_count: 在庫数
    quantity: 数量
    brand: ブランド
    manufacturer: メーカー, 製造元
    seller: 販売元
    condition: 状態
    sku: 商品番号, 商品コード, 品番
    gtin: バーコード, janコード, jan
    model: 型番, モデル
    colour: 色, カラー
    size: サイズ
    material: 素材, 材質
    weight: 重量, 重さ, 質量
    net_weight: 正味重量
    dimensions: 寸法, 外形寸法
    width: 幅
    height: 高さ
    depth: 奥行, 奥行き
    length: 長さ
    capacity: 容量
    power: 消費電力
    warranty: 保証, 保証期間
    origin: 原産国, 生産国
    features: 特徴
    pages: ページ数
    rating: 評価
    review_count: レビュー数
    ingredients: 材料
    steps: 作り方, 手順
    servings: 人数, 分量
    total_time: 所要時間
    prep_time: 準備時間
    cook_time: 調理時間
    difficulty: 難易度
    calories: カロリー, エネルギー
    protein: たんぱく質, タンパク質
    fat: 脂質
    carbohydrates: 炭水化物
    duration: 再生時間
    location: 場所, 会場
    company: 会社, 会社名
    address: 住所, 所在地
    city: 都市
    country: 国
    phone: 電話, 電話番号
    salary: 給与
    population: 人口
    area: 面積
  values:
    affirmative: はい, あり, 有, ○
    negative: いいえ, なし, 無
    absent: 該当なし
    in_stock: 在庫あり
    out_of_stock: 在庫なし, 在庫切れ, 売り切れ
    limit: 最大, 最小
    pieces: 残り, 在庫, 点, 個
    new: 新品
    used: 中古
  units:
    g: グラム
    kg: キログラム
    cm: センチ
    min: 分
    h: 時間
    s: 秒

tests:
  - page: tests/pages/locales/ja.html
    url: https://shop.example.jp/p/41
    expect: {type: product_detail, price: '12800', currency: JPY, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "常滑焼の急須"}</script>
      <article><h1>常滑焼の急須</h1><p>2024年3月14日</p><p>職人がひとつずつ作った急須です。食器洗い機でも洗えます。</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: ja, date_published: '2024-03-14'}
