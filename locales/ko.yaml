# yaml-language-server: $schema=../schemas/pack.json
# Korean.
format: 2
locale: ko
tells: '[가-힣]+'
regions: [kr]

numbers:
  decimal: '.'
  multipliers: {억: 100000000, 만: 10000, 천: 1000, 백: 100}
dates:
  units: {일간: 86400, 시간: 3600, 분: 60, 초: 1}
currencies:
  KRW: {signs: [원]}
  USD: {signs: [달러]}
  EUR: {signs: [유로]}
  JPY: {signs: [엔]}

words:
  # Shopping
  add_to_cart: [장바구니 담기, 장바구니에 담기, 장바구니에 추가, 카트에 담기, 쇼핑백에 담기, 바로 구매, 구매하기]
  cart: [장바구니, 쇼핑백]
  checkout: [결제하기, 주문하기, 주문서]
  in_stock: [재고 있음, 구매 가능]
  stock_left: [남음]
  description_heading: [=상품 설명, =제품 설명]
  out_of_stock: [품절, 재고 없음, 판매 종료, 판매 중지, 매진, 판매종료, 판매중지, 단종]
  preorder: [예약 판매, 예약 구매, 사전 예약]
  price: [가격, 판매가, 할인가]
  discount: [할인, 세일]
  shipping: [배송, 택배]
  brand: [브랜드, 제조사]
  rating: [평점, 별점]
  review: [리뷰, 후기, 상품평]
  quantity: [수량]
  buy_otherwise: [예매하기, 입찰하기, 예약 구매하기]
  stock_aside: [경우, 매장, 품절 시, 제외]
  sku_label: [상품번호, 상품코드, 제품코드, 품번]
  brand_label: [^브랜드, ^브랜드명, ^제조사]
  old_price: [정가, 정상가, 소비자가, 할인 전, 권장가, 시중가]
  side_cost: [배송비, 이상 구매, 적립, 포인트, 할부, 쿠폰, 회원가, 개월, =월, 원 할인, 절약]
  before_tax: [부가세 별도, 부가세별도, vat 별도, 부가세 제외, 부가세 미포함, 공급가]
  after_tax: [부가세 포함, 부가세포함, vat 포함]
  price_from: [최저]
  price_upwards: [부터]
  per_unit: [당]
  on_top: [포함, 별도]
  bid: [입찰, 시작가]
  other_sellers: [다른 판매자, 다른 판매처, 중고 최저]
  full_marks: [만점, 점 중]
  stock_label: [^재고]
  free: [무료]
  size: [사이즈, 크기]
  colour: [색상, 컬러]
  choose: [선택]
  suggestions: [추천 상품, 관련 상품, 함께 본, 최근 본, 비슷한 상품, 함께 구매]
  sponsored: [=광고]
  results: [검색 결과, 개의 상품, 개 상품, ^총]
  per_page: [개씩]
  filter: [필터]
  sort: [정렬]
  load_more: [더보기]
  size_guide: [사이즈 가이드, 사이즈 안내]

  # Paging and forms
  next_page: [=다음, 다음 페이지, =다음으로]
  search: [검색]
  login: [로그인]
  subscribe: [구독]
  previous_page: [=이전, 이전 페이지, =이전으로]
  last_page: [마지막, =맨끝, =끝]
  older_items: [이전 게시물, 지난 글]
  newer_items: [최근 게시물, 최신 글]
  page_number: [페이지]
  register: [회원가입, 가입하기, 계정 만들기]
  recover_password: [비밀번호 찾기, 아이디 찾기, 재설정]
  contact_us: [문의, 댓글]
  send_form: [보내기, 제출, 전송]
  mailing_list: [뉴스레터, 구독]
  remember_me: [로그인 상태 유지, 자동 로그인, 아이디 저장]
  sign_in_with: [로그인, 계속하기, 시작하기]
  field_username: [아이디, 사용자 이름]
  field_password: [비밀번호]
  field_again: [확인, 재입력]
  field_email: [이메일]
  field_given_name: [성 제외]
  field_family_name: [=성]
  field_name: [이름, 성명]
  field_full_name: [성명, 성함]
  field_phone: [전화, 휴대폰, 연락처]
  field_postal_code: [우편번호]
  field_city: [도시, 시군구]
  field_country: [국가]
  field_state: [=시도]
  field_street: [주소]
  field_company: [회사]
  field_birth_date: [생년월일, 생일]
  field_subject: [제목]
  field_message: [내용, 메시지]
  field_captcha: [자동입력 방지, 보안문자]
  field_one_time_code: [인증번호, 인증 코드]
  field_coupon: [쿠폰]
  field_card_number: [카드 번호]
  field_card_expiry: [유효기간]
  field_terms: [약관, 동의]
  private_field:
    [비밀번호, 패스워드, 암호, 핀번호, 인증번호, 인증 코드, 보안 코드, 보안 번호, 일회용 코드, 복구 코드, 토큰,
     api 키, 액세스 키, 비밀 키, 개인 키, 카드 번호, 주민등록번호]
  not_private: [검색, 암호화폐, 토큰 이름, 토큰 수량, 비밀번호 힌트]

  # Barriers
  cookie: [쿠키]
  accept: [동의, 수락, 모두 허용, =확인, =허용, 쿠키 허용]
  reject: [거부, 거절, 동의하지 않, 동의 안 함, 필수 쿠키만, 필수만, 동의 안, 동의하지 말, 동의 없이, 비동의, 미동의, 수락하지 않, 수락 안, 허용하지 않, 허용 안, 필수 항목만]
  negation: [않, 안 함, 없이]
  bot_check:
    [로봇이 아닙니다, 로봇이 아님, 사람인지 확인, 봇 확인, 비정상적인 접근, 비정상적인 트래픽, 비정상적인 요청, 자동화된 접근, 접속이 일시적으로 제한, 접근이 차단, 접속이 차단,
     보안 확인을 완료, 요청이 너무 많]
  not_found:
    [페이지를 찾을 수 없, 존재하지 않는 페이지, 페이지가 존재하지 않, 요청하신 페이지, 페이지가 없습니다, 페이지를 표시할 수 없, 존재하지 않는 상품, 상품이 존재하지 않, 상품을 찾을 수 없]
  consent_notice: [개인정보 보호 설정, 유사한 기술]
  consent_choices: [설정, 관리]
  dismiss: [닫기, 나중에, 다음에, 보지 않기, 그만 보기, 열지 않기, 건너뛰기]
  bot_check_title: [=잠시만 기다리십시오, 접근이 거부, 접근 제한, =보안 확인, =자동입력 방지]
  server_fault: [오류가 발생, 시스템 오류, 접속이 불가, 에러가 발생, 서버 오류, 시스템 점검, 서비스 점검, 점검 중입니다, 일시적인 오류, 이용에 불편을 드려]
  error_title: [=오류, =에러, =오류 안내, 에러 페이지, 오류 페이지]
  home_page: [=홈, 홈으로, 메인으로]
  login_needed: [로그인이 필요, 로그인 후 이용, 로그인 후 사용, 로그인해 주세요, 회원만 이용]
  query_filler: [=무엇, =어떻, =떻게, =언제, =어디, =얼마, =나요, =니까, =인가, =가요]
  read_on: [계속 읽, 이어서 읽]
  status_label: [오류, 에러, 상태]
  not_the_author: [수정됨, 수정일]
  no_results: [검색 결과가 없, 검색결과 0, 검색된 상품이 없, 일치하는 상품이 없, 해당하는 상품이 없, 조건에 맞는 상품이 없, 결과를 찾을 수 없, 결과를 찾지 못, 등록된 상품이 없]
  clear_filters: [필터 초기화, 필터 해제]
  age_check: [성인 인증, 연령 확인, 19세 이상, 19세 미만, 청소년 유해, 나이 확인]
  age_confirm: [=예, =네, 인증, =확인, 이상입니다]
  age_deny: [아니, 미만, 나가기]
  region_block: [국가에서는 이용할 수 없, 지역에서는 이용할 수 없, 국가에서는 서비스, 지역에서는 서비스, 해외에서는 이용, 해외에서는 시청, 국내에서만 이용, 해외 접속이 차단, 해외 ip]
  choose_country: [국가 선택, 국가를 선택]
  restock_alert: [재입고 알림, 입고 알림]

  # Page types
  cart_page: [장바구니, 주문서, 주문 결제, =결제]
  order_total: [총 결제, 합계, 결제 금액]
  settings_page: [설정, 정보 수정]
  save_changes: [저장]
  dashboard_page: [대시보드, 마이페이지]
  sign_out: [로그아웃]
  form_page: [문의, 회원가입, 신청, 비밀번호 찾기]
  search_page: [검색결과, 검색 결과]
  help_page: [자주 묻는, 고객센터, 도움말]
  docs_page: [문서, 레퍼런스, 매뉴얼]
  docs_words: [페이지 편집, 페이지 수정]
  product_section: [상품정보, 상품 정보, 상세정보, 상품번호, 상품평, 상품 문의]
  sort_order: [정렬, 낮은가격순, 낮은 가격순, 인기순]
  result_count: [개의 상품, 개 상품, 검색결과]
  more_items: [더 불러오기, 다음 페이지]
  reply: [답글, 답변하기]
  forum_words: [가입일, 게시글, 작성자]
  reading_time: [분 읽기, 기사입력, 게시일]
  editorial_title: [방법, 이유, 가이드]
  service_title: [서비스, 솔루션, 회사소개]
  sales_call: [시작하기, 무료 체험, 상담 신청, 도입 문의, 자세히 알아보기]
  pitch_heading: [주요 기능, 고객 사례, 이용 방법]
  we: [저희, 당사]
  docs_phrase: [예를 들어, 다음과 같, 기본값]
  story_heading: [결론, 마치며, 관련 글, 관련기사, 목차]

  # Main content
  site_talk:
    [뉴스레터, 구독하기, 회원가입, 로그인 후, 개인정보 처리방침, 쿠키를 사용, 이용약관, 무단 전재,
     재배포 금지, 등록 상표, 수수료를 제공받, 위시리스트, 다시 시도, 자바스크립트를 활성, 공유하기]
  side_heading:
    [관련 기사, 관련 글, 관련 상품, 추천 기사, 함께 본, 함께 구매, 최근 본, 최신 글, 인기 기사,
     많이 본, 뉴스레터, 저자 소개, =공유하기, 댓글 남기기, =댓글, =각주]
  credit_line: [^사진, ^출처, ^입력]
  onward: [^관련 기사, 더 보기, 더보기, ^이전 글, ^다음 글]
  details_heading: [상품 설명, 상세 정보]
  opinions_heading: [리뷰, 후기]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [바로 구매, 즉시 구매, 구매하기]
  add: [담기]
  added_to_cart: [담았습니다, 담겼습니다, 추가되었습니다, 추가했습니다]
  cart_refusal: [담을 수 없, 추가할 수 없, 수량이 부족, 최대 구매]
  size_xs: [^엑스스몰]
  size_s: [^스몰]
  size_m: [^미디엄, ^미듐]
  size_l: [^라지]
  size_xl: [^엑스라지]
  size_xxl: [^투엑스라지]

  # Articles, videos and totals
  byline: [기자, 작성자, 글쓴이]
  views: [조회수]
  subtotal: [상품 금액, 소계]
  total: [합계, 총 결제, 결제 금액, 총액]
  tax: [부가세, 세금]
  remove: [삭제]
  as_guest: [비회원 구매, 비회원 주문하기, 비회원으로]
  create: [만들기, 생성, 추가, 저장]
  turn_away: [취소, 닫기, 삭제, 미리보기]

  # Bylines and dates
  credit: [^필자]
  credit_label: [^글]
  outlet: [일보, 뉴스]
  and: [및]
  after_name: [입력, 수정]
  job_title: [기자, 특파원]
  no_author: [=관리자]
  published: [입력, 등록, 작성일]
  updated: [수정, 업데이트]
  other_date: [마감]
  picture_credit: [사진]
  responses: [댓글]

  # Recipes
  ingredients: [^재료, ^주재료, ^준비물]
  method: [^만드는 법, ^만드는 방법, ^조리법, ^조리 순서, ^조리 방법]
  step: [^단계]
  recipe_aside: [^팁, ^영양]
  kitchen: [큰술, 작은술, 약간, 설탕, 소금]
  servings: [인분]
  total_time: [총 시간, 소요 시간]
  prep_time: [준비 시간]
  cook_time: [조리 시간]

  # What controls are for
  read_more: [자세히, 더 알아보기, 더 읽기, 상세 보기]
  export: [내보내기, 다운로드, 내려받기, 복사, 인쇄]
  site_menu: [메뉴, 뒤로, 돌아가기]
  purchase: [구매, 구입]

  # Pages that wait for their scripts
  still_loading: [로딩 중, 로딩중, 불러오는 중]
  needs_scripts: [자바스크립트를 활성화, javascript를 활성화]

glossary:
  names:
    product: 상품, 제품
    items: 검색 결과, 상품 목록
    details: 사양, 스펙
    name: 이름, 상품명, 제품명
    title: 제목
    description: 설명, 상품 설명
    url: 링크
    image: 이미지
    language: 언어
    category: 카테고리
    tags: 태그
    author: 저자, 작성자
    publisher: 출판사
    date: 날짜
    date_published: 게시일, 작성일, 발행일
    date_modified: 수정일
    year: 연도
    reviews: 리뷰, 후기
    price: 가격, 판매가
    original_price: 정가, 소비자가
    tax: 부가세
    shipping_price: 배송비
    currency: 통화
    discount: 할인, 할인율
    availability: 재고 여부, 재고 상태
    stock: 재고
    stock_count: 재고 수량
    quantity: 수량
    brand: 브랜드
    manufacturer: 제조사, 제조자
    seller: 판매자
    condition: 상태
    sku: 상품 번호, 상품 코드, 품번
    gtin: 바코드
    model: 모델, 모델명
    colour: 색상, 컬러
    size: 사이즈, 크기
    material: 소재, 재질
    weight: 무게, 중량
    net_weight: 순중량
    dimensions: 치수
    width: 너비, 폭
    height: 높이
    depth: 깊이
    length: 길이
    capacity: 용량
    power: 소비 전력
    warranty: 보증 기간
    origin: 원산지, 제조국
    features: 특징
    pages: 쪽수, 페이지 수
    rating: 평점, 별점
    review_count: 리뷰 수
    ingredients: 재료
    steps: 조리 순서, 만드는 법
    servings: 인분, 분량
    total_time: 총 시간
    prep_time: 준비 시간
    cook_time: 조리 시간
    difficulty: 난이도
    calories: 칼로리, 열량
    protein: 단백질
    fat: 지방
    carbohydrates: 탄수화물
    duration: 재생 시간
    location: 장소, 위치
    company: 회사, 회사명
    address: 주소
    city: 도시
    country: 국가
    phone: 전화, 전화번호
    salary: 급여
    population: 인구
    area: 면적
  values:
    affirmative: 예, 네, 있음
    negative: 아니요, 아니오, 없음
    absent: 해당 없음
    in_stock: 재고 있음
    out_of_stock: 품절, 재고 없음
    limit: 최대, 최소
    pieces: 재고, 개, 남음, 개 남음
    new: 새 상품
    used: 중고
  units:
    g: 그램
    kg: 킬로그램
    min: 분
    h: 시간
    s: 초

tests:
  - page: tests/pages/locales/ko.html
    url: https://shop.example.kr/p/41
    expect: {type: product_detail, price: '39000', currency: KRW, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "분청 찻주전자"}</script>
      <article><h1>분청 찻주전자</h1><p>2024년 3월 14일</p><p>손으로 빚은 찻주전자이며 식기세척기에 넣어도 됩니다.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: ko, date_published: '2024-03-14'}
