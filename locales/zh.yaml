# yaml-language-server: $schema=../schemas/pack.json
# Chinese, in simplified and traditional characters.
format: 2
locale: zh
tells: '[的了是这這们們个页頁请請购价價么于为说东车买卖评录册]'
regions: [cn, tw, hk]

numbers:
  decimal: '.'
  multipliers: {亿: 100000000, 億: 100000000, 万: 10000, 萬: 10000, 千: 1000}
dates:
  units: {天: 86400, 小时: 3600, 小時: 3600, 分钟: 60, 分鐘: 60, 分: 60, 秒: 1}
currencies:
  CNY: {signs: [元, 人民币]}
  USD: {signs: [美元]}
  EUR: {signs: [欧元, 歐元]}
  JPY: {signs: [日元]}
  HKD: {signs: [港元, 港幣]}

words:
  # Shopping
  add_to_cart: [加入购物车, 加入購物車, 加入购物袋, 放入購物車, 添加到购物车, 立即购买, 立即購買, 直接購買]
  cart: [购物车, 購物車, 购物袋]
  checkout: [结算, 結帳, 提交订单]
  in_stock: [有货, 现货, 有貨, 現貨]
  stock_left: [仅剩, 剩余, 僅剩]
  description_heading: [=商品描述, =商品介绍, =产品描述]
  out_of_stock: [缺货, 缺貨, 无货, 售罄, 售完, 已下架, 無貨, 補貨中, 补货中, 已停售, 無庫存, 无库存]
  preorder: [预售, 预订, 預購]
  price: [价格, 價格, 售价, 售價]
  discount: [折扣, 优惠, 優惠]
  shipping: [运费, 運費, 配送, 包邮, 快递]
  brand: [品牌, 制造商, 廠牌, 製造商]
  rating: [评分, 評分]
  review: [评价, 評價, 评论, 評論]
  quantity: [数量, 數量]
  buy_otherwise: [立即购票, 立即購票, 立即预订, 我要出价]
  stock_aside: [如果, 门店, 門市, 售完為止, 售完为止]
  sku_label: [商品编号, 商品編號, 商品编码, 货号, 貨號, 產品編號]
  brand_label: [^品牌, ^品牌名称, ^廠牌, ^品牌名稱, ^製造商, ^制造商]
  old_price: [原价, 原價, 市价, 市價, 定价, 定價, 建議售價, 吊牌价, 建议零售价, 划线价]
  side_cost: [运费, 運費, ^满, ^滿, 立减, 节省, 現省, 分期, 每期, 优惠券, 积分, 點數, 積點, 会员价, 會員價, 每月, 月供]
  before_tax: [不含税, 不含稅, 未税, 未稅, 税前, 稅前]
  after_tax: [含税, 含稅, 税后, 稅後]
  price_from: [低至]
  price_upwards: [起]
  up_to: [=至, =到]
  per_unit: [每公斤, 每千克, 每斤, 每升, 每米, 每100]
  on_top: [含, 另计, 另計]
  bid: [起拍, 起標, 出价, 出價, 竞拍, 競標]
  other_sellers: [其他卖家, 其他賣家, 其他商家]
  full_marks: [满分, 滿分, 分制]
  stock_label: [^库存, ^庫存]
  free: [包邮, 免运费, 免運, 免费]
  size: [尺码, 尺寸, 尺碼]
  colour: [颜色, 顏色]
  choose: [请选择, 請選擇]
  suggestions: [猜你喜欢, 相关商品, 相關商品, 看了又看, 为你推荐, 推薦商品, 最近浏览]
  sponsored: [=广告, =廣告]
  results: [件商品, 个结果, 条结果, 項結果, 件宝贝, 筆結果]
  per_page: [每页, 每頁]
  filter: [筛选, 篩選]
  sort: [排序]
  load_more: [加载更多, 查看更多, 載入更多]
  size_guide: [尺码表, 尺寸表]

  # Paging and forms
  next_page: [下一页, 下一頁, =下页, =下頁, =后页]
  search: [搜索, 搜尋]
  login: [登录, 登入, 登錄]
  subscribe: [订阅, 訂閱]
  previous_page: [上一页, 上一頁, =上页, =上頁, =前页]
  last_page: [末页, 尾页, 最后一页, 最後一頁]
  older_items: [较早, 早期文章, 較舊, 旧文章]
  newer_items: [较新, 較新]
  page_number: [页, 頁]
  register: [注册, 註冊, 创建账户]
  recover_password: [忘记密码, 找回密码, 重置密码, 忘記密碼]
  contact_us: [联系我们, 聯絡我們, 留言, 评论]
  send_form: [提交, 发送, 送出]
  mailing_list: [订阅, 訂閱, 电子报]
  remember_me: [记住我, 自动登录, 記住我, 保持登录]
  sign_in_with: [登录, 登入]
  field_username: [用户名, 账号, 帳號, 帐号]
  field_password: [密码, 密碼]
  field_again: [确认, 確認, 再次]
  field_email: [邮箱, 电子邮件, 電子郵件, 信箱]
  field_given_name: [=名, =名字]
  field_family_name: [=姓, =姓氏]
  field_name: [姓名]
  field_full_name: [姓名]
  field_phone: [电话, 手机, 電話, 手機]
  field_postal_code: [邮编, 邮政编码, 郵遞區號]
  field_city: [城市]
  field_country: [国家, 國家]
  field_state: [省份, =省]
  field_street: [地址]
  field_company: [公司]
  field_birth_date: [出生, 生日]
  field_subject: [主题, 主旨]
  field_message: [留言, 内容, 內容]
  field_captcha: [图形验证码, 图片验证码]
  field_one_time_code: [短信验证码, 动态码, 簡訊驗證碼]
  field_coupon: [优惠券, 优惠码, 折扣碼]
  field_card_number: [卡号, 卡號]
  field_card_expiry: [有效期]
  field_terms: [条款, 协议, 條款]
  private_field:
    [密码, 密碼, 口令, 验证码, 驗證碼, 校验码, 动态码, 動態碼, 安全码, 安全碼, 恢复码, 助记词, 助記詞, 令牌, 權杖,
     密钥, 密鑰, 金鑰, 私钥, 私鑰, 卡号, 卡號, 身份证号, 身分證字號]
  not_private: [搜索, 搜尋, 密码提示, 密碼提示, 令牌名称, 密钥名称, 会员卡号, 會員卡號]

  # Barriers
  cookie: [cookie, 隐私偏好, 隱私偏好]
  accept: [接受, 同意, 允许, 允許, 知道了]
  reject:
    [拒绝, 拒絕, 不同意, 仅必要, 仅接受必要, 僅必要, 不接受, 不允许, 不允許, 不予同意, 不要同意, 僅接受必要,
     仅允许必要, 僅允許必要, 只接受必要, 仅限必要, 僅限必要, 仅使用必要, 仅必需, 全部禁用]
  negation: [不, 勿]
  bot_check:
    [不是机器人, 不是機器人, 您是真人, 你是真人, 人机验证, 人机身份验证, 异常流量, 異常流量, 访问异常, 环境异常,
     拖动滑块, 按住滑块, 完成安全验证, 完成下方验证, 正在检查您的浏览器, 访问过于频繁, 请求过于频繁, 访问被阻断,
     请求已被拦截]
  not_found: [页面不存在, 页面未找到, 找不到页面, 找不到该页, 找不到网页, 页面不见了, 页面走丢, 页面找不到, 您访问的页面, 頁面不存在, 找不到網頁, 找不到頁面]
  consent_notice: [隐私偏好, 隱私偏好, 类似技术, 類似技術]
  consent_choices: [设置, 設定, 自定义, 管理]
  dismiss: [关闭, 關閉, 稍后, 稍後, 跳过, 暂不, 以后再说]
  bot_check_title: [=请稍候, =請稍候, 访问被拒绝, 拒绝访问, 存取遭拒, 安全验证, 安全驗證, =验证码, 验证码拦截, 滑动验证, 访问验证, =验证中心]
  server_fault: [服务器错误, 服务器内部错误, 出错了, 出错啦, 系统繁忙, 系统维护, 网站维护, 服务不可用, 發生錯誤, 伺服器錯誤]
  error_title: [=错误, =錯誤, =错误页面, =未找到]
  home_page: [首页, 首頁]
  login_needed: [请先登录, 登录后查看, 登录后继续, 登录后才能, 需要登录, 請先登入, 需要登入]
  query_filler: [=什么, =什麼, =怎么, =怎麼, =怎样, =如何, =多少, =哪里, =哪些, =哪个, =是否, =可以, =为什, =是什, =的, =吗, =是]
  read_on: [继续阅读, 阅读全文, 繼續閱讀, 閱讀全文]
  status_label: [错误, 状态, 錯誤, 狀態]
  not_the_author: [最后编辑, 编辑于, 最後編輯]
  no_results: [没有找到, 未找到相关, 没有搜索到, 暂无结果, 无搜索结果, 没有相关, 没找到, 暂无相关, 找不到符合, 沒有找到, 查無]
  clear_filters: [清除筛选, 清空筛选, 清除篩選]
  age_check: [年龄验证, 年龄确认, 年满18, 年滿18, 已滿18, 未满18, 未滿18, 年滿十八, 成人内容, 成人內容, 限制級, 法定饮酒年龄]
  age_confirm: [^是, 已满, 已滿, 年滿, 进入, 進入, 确认, 同意]
  age_deny: [否, 未满, 未滿, 离开, 離開]
  region_block: [所在的地区无法, 所在地区无法, 所在的国家或地区, 所在地区不可用, 所在的地区不, 仅限中国大陆, 所在的地區無法, 所在地區無法, 地区限制]
  choose_country: [选择国家, 选择您的国家, 選擇國家]
  restock_alert: [到货通知, 貨到通知]

  # Page types
  cart_page: [购物车, 購物車, =结算, 确认订单, 結帳]
  order_total: [合计, 总计, 合計, 应付]
  settings_page: [设置, 設定]
  save_changes: [保存, 儲存]
  dashboard_page: [仪表盘, 仪表板, 控制台, 个人中心, 儀表板]
  sign_out: [退出登录, 登出]
  form_page: [联系我们, 注册, 申请, 表单, 註冊, 聯絡我們]
  search_page: [搜索结果, 搜尋結果, 商品搜索]
  help_page: [常见问题, 帮助中心, 常見問題]
  docs_page: [文档, 手册, 文件]
  docs_words: [编辑此页, 编辑本页]
  product_section: [商品详情, 商品介绍, 规格参数, 商品编号, 宝贝详情, 累计评]
  sort_order: [排序]
  result_count: [件商品, 个结果, 条结果]
  more_items: [加载更多, 下一页]
  reply: [回复, 回覆]
  forum_words: [楼主, 发表于, 帖子, 注册时间]
  reading_time: [分钟阅读, 阅读时间, 发布时间, 发布于]
  editorial_title: [如何, 为什么, 什么是, 指南, 技巧]
  service_title: [服务, 解决方案, 关于我们]
  sales_call: [立即开始, 免费试用, 立即咨询, 预约演示, 了解更多]
  pitch_heading: [为什么选择, 客户案例, 我们的服务, 产品优势]
  we: [我们的, 我們的]
  docs_phrase: [例如, 如下, 默认]
  story_heading: [总结, 结语, 相关文章, 本文]

  # Main content
  site_talk:
    [订阅, 訂閱, 立即注册, 请登录, 請登入, 隐私政策, 隱私權政策, 使用cookie, 使用条款, 使用條款,
     版权所有, 版權所有, 注册商标, 未经授权, 加入收藏, 请重试, 启用javascript, 您的浏览器, 最后编辑,
     分享到, 免责声明, 不得转载, 扫码, 扫一扫, 关注我们, =广告]
  side_heading:
    [相关文章, 相關文章, 相关推荐, 相關推薦, 相关阅读, 猜你喜欢, 猜你喜歡, 最近浏览, 最新文章, 热门文章,
     熱門文章, 订阅, 关于作者, =分享, 发表评论, =评论, =参考文献]
  credit_line: [责任编辑, 責任編輯, ^编辑, ^来源, ^來源, ^作者, 图片来源, 圖片來源, ^原标题]
  call_to_action: [联系我们, 聯絡我們, 欢迎留言, 免费试用]
  onward: [^相关阅读, ^延伸阅读, ^延伸閱讀, 阅读原文, 阅读全文, 点击查看, 点击进入, ^上一篇, ^下一篇]
  details_heading: [商品详情, 规格参数]
  opinions_heading: [用户评价, 商品评价]

  # Intents, flows and safety

  # Adding to the cart
  buy_now: [立即购买, 立即購買, 直接購買, 一键购]
  add: [加入, 添加]
  added_to_cart: [已加入, 已添加, 成功加入, 添加成功, 加入成功]
  cart_refusal: [无法加入, 無法加入, 添加失败, 库存不足, 庫存不足, 限购]
  size_xs: [^特小]
  size_s: [^小号, ^小號, ^s码]
  size_m: [^中号, ^中號, ^m码]
  size_l: [^大号, ^大號, ^l码]
  size_xl: [^加大, ^xl码]
  size_xxl: [^特大]

  # Articles, videos and totals
  byline: [作者, 记者, 記者]
  views: [次观看, 次觀看, 播放]
  subtotal: [小计, 小計, 商品总价]
  total: [合计, 合計, 总计, 總計, 应付]
  tax: [税费, 稅金, 税额]
  remove: [删除, 刪除, 移除]
  as_guest: [游客结账, 访客结账, 以访客身份]
  create: [创建, 新建, 添加, 保存, 发布]
  turn_away: [取消, 关闭, 删除, 重置, 返回, 预览]

  # Bylines and dates
  credit: [撰文, 撰稿]
  credit_label: [^文]
  outlet: [日报, 日報, 大学]
  and: [以及]
  after_name: [来源, 來源, 发布时间]
  job_title: [记者, 記者, 编辑, 編輯]
  no_author: [=佚名]
  published: [发布, 發布, 发表, 發表]
  updated: [更新]
  other_date: [截止]
  picture_credit: [摄影, 攝影, 图片]
  responses: [评论, 評論, 留言]

  # Recipes
  ingredients: [^材料, ^食材, ^用料, ^原料, ^主料]
  method: [^做法, ^作法, ^制作方法, =步骤, =步驟]
  step: [^步骤, ^步驟]
  recipe_aside: [^小贴士, ^小貼士, ^营养, ^營養]
  kitchen: [茶匙, 汤匙, 大匙, 小匙, 适量, 適量, 少许, 盐, 鹽, 糖]
  servings: [人份]
  total_time: [总时间, 總時間, 总用时]
  prep_time: [准备时间, 準備時間]
  cook_time: [烹饪时间, 烹調時間]

  # What controls are for
  read_more: [阅读更多, 阅读全文, 了解更多, 详情, 閱讀更多, 閱讀全文, 瞭解更多, 詳情]
  export: [导出, 下载, 复制, 打印, 匯出, 下載, 複製, 列印]
  site_menu: [菜单, 导航, 返回, 選單, 導覽]
  purchase: [购买, 購買]

  # Pages that wait for their scripts
  still_loading: [加载中, 正在加载, 載入中]
  needs_scripts: [启用javascript, 启用 javascript, 啟用 javascript]

glossary:
  names:
    product: 商品, 产品, 產品
    items: 搜索结果, 商品列表
    details: 规格, 規格, 规格参数
    name: 名称, 名稱, 商品名称, 产品名称, 商品名稱
    title: 标题, 標題
    description: 描述, 商品描述, 简介, 簡介
    url: 链接, 連結
    image: 图片, 圖片
    language: 语言, 語言
    category: 分类, 类别, 分類
    tags: 标签, 標籤
    author: 作者
    publisher: 出版社
    date: 日期
    date_published: 发布日期, 发布时间, 發布日期
    date_modified: 更新时间, 更新日期
    year: 年份
    reviews: 评论, 評論
    price: 价格, 價格, 售价, 售價
    original_price: 原价, 原價
    price_before_tax: 不含税价
    price_with_tax: 含税价
    tax: 税
    shipping_price: 运费, 運費
    currency: 货币, 貨幣
    discount: 折扣
    availability: 库存状态, 是否有货
    stock: 库存, 庫存
    stock_count: 库存数量, 庫存數量
    quantity: 数量, 數量
    brand: 品牌
    manufacturer: 制造商, 生产厂家, 製造商
    seller: 卖家, 賣家
    condition: 成色
    sku: 商品编号, 货号, 貨號
    gtin: 条形码, 條碼
    model: 型号, 型號
    colour: 颜色, 顏色
    size: 尺码, 尺碼
    material: 材质, 材質, 面料
    weight: 重量, 商品重量, 商品毛重
    net_weight: 净重, 淨重
    dimensions: 尺寸
    width: 宽度, 寬度
    height: 高度
    depth: 深度
    length: 长度, 長度
    capacity: 容量
    power: 功率
    warranty: 保修期, 保固
    origin: 产地, 產地, 商品产地, 商品產地, 原产地, 原產地
    features: 特点, 特點
    pages: 页数, 頁數
    rating: 评分, 評分
    review_count: 评论数, 評論數
    ingredients: 食材, 用料
    steps: 步骤, 做法, 步驟
    servings: 份量
    total_time: 总时间
    prep_time: 准备时间
    cook_time: 烹饪时间
    cuisine: 菜系
    difficulty: 难度, 難度
    calories: 热量, 卡路里, 熱量
    protein: 蛋白质, 蛋白質
    fat: 脂肪
    carbohydrates: 碳水化合物
    duration: 时长, 時長
    location: 地点, 地點
    company: 公司
    address: 地址
    city: 城市
    country: 国家, 國家
    phone: 电话, 電話
    salary: 薪资, 薪資
    population: 人口
    area: 面积, 面積
  values:
    affirmative: 是, 有
    negative: 否, 无, 無
    absent: 不适用, 暂无
    in_stock: 有货, 现货, 有貨, 現貨
    out_of_stock: 缺货, 无货, 售罄, 缺貨
    limit: 最多, 最少, 最大
    pieces: 仅剩, 剩余, 库存, 庫存, 僅剩, 件
    new: 全新
    used: 二手
  units:
    g: 克
    kg: 千克, 公斤
    mm: 毫米
    cm: 厘米, 公分
    m: 米
    ml: 毫升
    l: 升
    min: 分钟, 分鐘
    h: 小时, 小時
    s: 秒
    kcal: 千卡, 大卡

tests:
  - page: tests/pages/locales/zh.html
    url: https://shop.example.cn/p/41
    expect: {type: product_detail, price: '12000', currency: CNY, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "紫砂茶壶"}</script>
      <article><h1>紫砂茶壶</h1><p>2024年3月14日</p><p>这是一把手工制作的茶壶，请用清水冲洗。</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: zh, date_published: '2024-03-14'}
