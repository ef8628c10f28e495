# yaml-language-server: $schema=../schemas/pack.json
# English. Its words apply to pages in every language, since shop software leaves much untranslated.
format: 2
locale: en
base: true
tells: '(?-u:\b)(the|and|with|your|this|that|for|you|are|from)(?-u:\b)'
regions: [us, gb, uk, au, ca, nz, ie, in]

numbers:
  decimal: '.'
  multipliers: {K: 1000, k: 1000, thousand: 1000, million: 1000000, billion: 1000000000, lakh: 100000, crore: 10000000}
dates:
  months:
    - [january, jan]
    - [february, feb]
    - [march, mar]
    - [april, apr]
    - [may]
    - [june, jun]
    - [july, jul]
    - [august, aug]
    - [september, sep, sept]
    - [october, oct]
    - [november, nov]
    - [december, dec]
  units:
    {day: 86400, days: 86400, d: 86400,
     hour: 3600, hours: 3600, hr: 3600, hrs: 3600, h: 3600,
     minute: 60, minutes: 60, min: 60, mins: 60, m: 60,
     second: 1, seconds: 1, sec: 1, secs: 1, s: 1}
currencies:
  USD: {signs: [dollars]}
  EUR: {signs: [euros, euro, Euro, Euros]}

words:
  # Shopping
  add_to_cart:
    [add to cart, add to bag, add to basket, add to trolley, add to shopping, add to my cart, add to my bag,
     add to my basket, add item to cart, buy now, buy it now, =buy, =order now]
  cart: [cart, basket, bag, trolley]
  checkout: [checkout, check out, place order, place your order, pay now, complete order, complete purchase]
  in_stock: [in stock, instock, available now, ready to ship]
  out_of_stock:
    [out of stock, outofstock, sold out, soldout, currently unavailable, no longer available, temporarily unavailable,
     not in stock, discontinued, =unavailable, =not available, item is unavailable, product is unavailable,
     item is not available, product is not available, currently not available, not currently available,
     not available online, unavailable online, no longer in stock, no longer for sale, no longer sold, =no stock, =sold,
     item has sold, item has been sold, listing has ended, listing was ended, listing ended, bidding has ended,
     auction has ended, auction ended, sales have ended]
  preorder: [pre order, preorder, backorder]
  price: [price, prices]
  discount: [discount, save, you save, sale]
  shipping: [shipping, delivery, postage]
  brand: [brand, manufacturer]
  rating: [rating, rated, stars, out of 5, ^score]
  review: [review, reviews, ratings]
  quantity: [quantity, qty]
  buy_otherwise:
    [buy tickets, get tickets, book tickets, buy ticket, place bid, =pre order, pre order now, =preorder,
     preorder now]
  stock_aside: [if, when, in store, in stores, store, stores, some, sizes, colors, colours, until]
  sku_label:
    [^sku, ^ref, ^reference, ^code, product code, item code, product number, product no, ^product id, item number,
     item no, ^item id, ^item, article number, article no, ^art no, ^art nr, style code, style number, style no,
     ^style, stock code, catalog number, catalogue number]
  brand_label:
    [^brand, ^brand name, ^manufacturer, =vendor, =make, ^made by, ^manufactured by, =designer, ^product brand, ^vendor]
  old_price:
    [was, rrp, msrp, list price, regular price, reg, original price, originally, old price, previous price, compare at,
     mrp, m r p, retail price, full price, recommended price, recommended retail, suggested price, suggested retail,
     srp, down from, reduced from, previously, formerly, usually, typical price, compare to]
  side_cost:
    [^shipping, ^delivery, ^postage, shipping on, delivery on, shipping over, delivery over, shipping for, for shipping,
     orders over, orders of, orders above, spend, save, saving, savings, per month, a month, mo, monthly, payments,
     installments, instalments, interest free, deposit, coupon, voucher, cashback, gift card, warranty, protection plan,
     lowest price in, subtotal, off on, off orders, off over, estimate, per day, per week, member price, for members,
     with code, days best price, per mo, pay in, finance, financing, down payment, trade in, handling fee, booking fee,
     import charges, import fees]
  before_tax:
    [excl vat, ex vat, exc vat, excluding vat, without vat, before vat, plus vat, vat excluded, excl tax, ex tax,
     excluding tax, excluding taxes, before tax, without tax, tax excl, tax excluded, ex gst, excl gst, excluding gst,
     net price, price net]
  after_tax:
    [incl vat, inc vat, including vat, with vat, vat included, incl tax, inc tax, including tax, including taxes,
     with tax, tax incl, tax included, inc gst, incl gst, including gst, gross]
  price_from: [from, starting at, starts at, start at, starting price, as low as]
  price_upwards: [and up, upwards, onwards]
  up_to: [=to]
  per_unit:
    [per kg, per kilo*, per g, per gram, per l, per litre, per liter, per ml, per 100*, per lb, per pound, per oz,
     per ounce, per fl oz, per m, per metre, per meter, per sq*, per foot, per ft, per count, per sheet, per wash,
     per meal, per serving, per capsule, per tablet, unit price, a kilo, a litre]
  on_top: [plus, incl, inc, including, includes, included, excl, exc, excluding, extra, calculated, available]
  bid: [bid, bids, bidding]
  other_sellers:
    [other sellers, more sellers, other offers, other retailers, other shops, marketplace sellers, marketplace offers,
     more buying choices, new from, used from, new used, used new, refurbished from, pre owned from, open box from,
     buy used, also available from]
  out_of: [=out of, =of, =stars out of, =points out of]
  full_marks: [point scale]
  stock_label: [^availability, ^stock, ^stock status]
  stock_left: [left, available, remaining]
  description_heading: [=description, =product description, =item description, =about this item, =synopsis, =job description]
  free: [free]
  size: [size, sizes]
  colour: [color, colour]
  choose: [^select, ^choose, ^please, ^pick a]
  suggestions:
    [related products, related items, also like, also viewed, also bought, also love, similar items, similar products,
     recently viewed, recommended for you, we recommend, bought together, complete the look, goes well with,
     more like this, popular items, popular products, popular right now]
  sponsored: [=sponsored, =ad, =promoted]
  results: [results, result, products, items, styles, matches]
  per_page: [per page, ^show, ^view, ^load]
  filter: [filter, filters, refine, clear all, shop by]
  sort: [sort, sorting, sorted, order by]
  load_more: [load more, show more, view more, see more, more results, more products]
  size_guide: [size guide, size chart, size table, find your size, fit guide]

  # Paging and forms
  next_page: [=next, next page, =next results, ^next 1*, ^next 2*, ^next 5*, go to next, =forward]
  search: [search]
  login: [log in, login, sign in, signin, log on]
  subscribe: [subscribe, subscription]
  previous_page: [=previous, =prev, previous page, prev page, =previous results, go to previous]
  last_page: [=last, last page, =end]
  older_items:
    [=older, older posts, older entries, older articles, older stories, previous entries, previous posts,
     more posts, more stories, more articles, more results, =more]
  newer_items: [=newer, newer posts, newer entries, newer articles, newer stories, next entries, next posts]
  page_number: [page]
  register:
    [register, registration, sign up, signup, create account, create an account, create my account,
     create your account, create new account, create a new account, create a free account, join, new customer*,
     new account, new user]
  recover_password:
    [forgot*, lost password, lost your password, reset password, reset your password, reset my password,
     password reset, recover*, retrieve, new password, password reminder, reset link, password assistance,
     send password, send my password, reset instructions]
  contact_us: [contact*, get in touch, enquir*, inquir*, feedback, comment*, reply, send message, send us, question]
  send_form: [send, submit]
  mailing_list:
    [newsletter*, mailing list, email list, email updates, email alerts, latest news, special offers,
     exclusive offers, stay informed, stay up to date, your inbox, subscribe, unsubscribe]
  remember_me: [remember, keep me, stay signed, stay logged, automatically]
  sign_in_with: [with, using, via]
  field_username:
    [username, user name, user id, userid, login, screen name, nickname, display name, member id, account name,
     account number, =user, =id, alias]
  field_password: [password, passphrase]
  field_again: [confirm*, again, repeat, retype, re type, re enter, reenter, verify]
  field_email: [email, e mail, mail]
  field_given_name: [first name, given name, forename, firstname, =first]
  field_family_name: [last name, family name, surname, lastname, =last]
  field_name: [name]
  field_full_name: [full name, your name, first and last, real name, contact name]
  field_phone: [phone, telephone, mobile, cell, tel]
  field_postal_code: [zip, zipcode, postcode, post code, postal code]
  field_city: [city, town, suburb]
  field_country: [country, nationality]
  field_state: [state, province, county, region]
  field_street: [address, street]
  field_company: [company, organization, organisation, business name]
  field_birth_date: [birth*, dob]
  field_subject: [subject, topic]
  field_message: [message, comment*, question, enquiry, inquiry, feedback]
  field_captcha: [captcha, characters, in the image, in the picture, code shown, anti spam]
  field_one_time_code:
    [verification code, one time code, one time password, authentication code, 6 digit code, otp, 2fa]
  field_coupon: [coupon, promo*, voucher, discount code]
  field_card_number: [card number, card no]
  field_card_expiry: [expiry, expiration, mm yy]
  field_terms: [terms, privacy policy, i agree, i accept]
  private_field:
    [password, passcode, pass code, passphrase, pass phrase, passwd, pwd, pin, mpin, puk, otp, totp, 2fa, mfa,
     two factor, two step, one time code, onetime code, one time key, verification code, authentication code,
     authenticator, auth code, authorization code, authorisation code, access code, login code, sign in code,
     sms code, digit code, code we sent, code we texted, code we emailed, code sent to, recovery code, backup code,
     recovery key, recovery phrase, seed phrase, mnemonic, token, secret, api key, apikey, access key, private key,
     signing key, encryption key, license key, licence key, security key, security answer, memorable word, cvv*, cvc*,
     csc, security code, card number, cardnumber, card no, cc number, ccnum*, credit card, debit card,
     card verification, card code, iban, ssn, social security number]
  not_private:
    [^search, ^filter, password hint, password length, token name, token names, token label, token description,
     token note, token id, token type, token symbol, token address, token amount, token count, token limit, token url,
     token endpoint, token expir*, token lifetime, token input, name of the token, name your token, key name,
     key label, key description, key id, secret name, secret question, secret santa, pin name, pin title,
     pin description, pin label, pin count, pin colour, pin color, pin location, pin to, pin it, map pin, drop a pin,
     postal pin, delivery pin code, area pin code, name on, card holder, cardholder, card type, card name,
     card nickname, loyalty card, library card, promo*, coupon, discount,
     =email, =e mail, =email address, =username, =user name, username or email, email or username]

  # Barriers
  cookie: [cookie*]
  accept: [accept, agree, allow all, allow cookies, got it, i understand, =ok, =okay, =allow, =consent, i consent]
  reject:
    [reject, decline, refuse, deny, disagree, without accepting, only necessary, necessary only, only essential,
     essential only, necessary cookies only, essential cookies only, only required, required only, not accept,
     don't accept, dont accept, not agree, don't agree, dont agree, not consent, don't consent, dont consent,
     not allow, don't allow, dont allow, no consent, without agreeing, without consent*, without cookies, =no cookies,
     accept none, allow none, disallow, =opt out, opt out of all, block all, only strictly necessary,
     only the necessary, only the essential, only accept necessary, only accept essential, only allow necessary,
     only allow essential, required cookies only, =accept necessary, =accept necessary cookies, =accept essential,
     =accept essential cookies, =allow necessary cookies, =use necessary cookies]
  negation: [not, don't, dont, won't, cannot, can't, never, without]
  paid:
    [pay, paying, payment*, paid, buy, purchase, order now, checkout, premium, upgrade, donate, member, membership,
     trial, ad free, adfree, ads free, without ads, no ads, remove ads, per month, a month, monthly, per week, a week,
     per year, a year, subscrib*]
  bot_check:
    [are you a robot, are you a human, are you human, are you a bot, not a robot, not a bot, robot or human,
     bot or not, you are human, you are a human, you're human, you're a human, you are a real person,
     you're a real person, think you were a bot, think you are a bot, you might be a robot, confirm your humanity,
     prove your humanity, unusual traffic, automated traffic, automated requests, automated queries,
     automated access, automation tools, suspicious traffic, unusual activity from your,
     suspicious activity from your, checking your browser, verifying your browser, verify your browser,
     checking if the site connection is secure, review the security of your connection,
     performing security verification, complete the security check, press hold to, press and hold to confirm,
     enable javascript and cookies to continue, enable js and disable any ad blocker, you have been blocked,
     you've been blocked, request has been blocked, request was blocked, request is blocked, ip has been blocked,
     ip address has been blocked, ip address has been temporarily, blocked by network security,
     requested url was rejected, access to this page has been denied, pardon our interruption,
     verify yourself to continue, the characters you see, solve the captcha, complete the captcha,
     solve the challenge, slide to verify, slide right to, drag the slider, too many requests, being rate limited,
     click the button below to continue shopping, incapsula incident id]
  not_found:
    [page not found, file not found, 404 not found, 404 error, error 404, page cannot be found,
     page can't be found, page could not be found, page couldn't be found, page was not found, page does not exist,
     page doesn't exist, page no longer exists, page isn't available, page is not available,
     page is no longer available, page is unavailable, page unavailable, page is missing, page has gone missing,
     find that page, find the page, find this page, page you are looking for, page you're looking for,
     page you were looking for, page you requested, page you have requested, requested page could not,
     requested url was not found, requested resource was not found, resource you are looking for,
     not a functioning page, nothing was found at this location, no such page, content isn't available,
     product not found, item not found, article not found, post not found, site not found, video unavailable,
     this listing has been removed, specified key does not exist]
  consent_notice:
    [we value your privacy, your privacy choices, we care about your privacy, we respect your privacy,
     privacy preference*, we and our partners, store and or access information, tracking technologies,
     similar technologies, manage consent, your consent]
  consent_choices: [settings, preferences, customize, customise, manage, more options, show purposes]
  dismiss:
    [^close, ^dismiss, no thanks, no thank you, not now, maybe later, remind me later, =later, =skip,
     not interested, continue without, continue to site, continue browsing, continue shopping, =x, =×, =✕, =✖, =╳,
     =⨯]
  bot_check_title:
    [=just a moment, =one moment please, ^access denied, =access blocked, =access to this site has been limited,
     ^attention required, =robot check, =bot check, ^bot verification, =bot detection, ^human verification,
     =security check, =security challenge, security checkpoint, =security measure, =security verification,
     =verification required, =please verify, =captcha, ^captcha interception, =captcha challenge, =captcha check,
     =one more step, =blocked, =request blocked, =request rejected, =client challenge, =challenge validation,
     =ddos guard, =rate limit exceeded, =access is temporarily restricted, =verifying your connection,
     =your connection needs to be verified before you can proceed]
  server_fault:
    [internal server error, service unavailable, service temporarily unavailable, service is unavailable,
     bad gateway, gateway timeout, gateway time out, something went wrong, something has gone wrong,
     an error occurred, an error has occurred, unexpected error, server error in, server encountered an,
     application error, client side exception, error establishing a database connection,
     critical error on this website, down for maintenance, under maintenance, undergoing maintenance,
     scheduled maintenance, we'll be back soon, we'll be right back, technical difficulties, web server is down,
     connection timed out, origin is unreachable, site can't be reached, page isn't working,
     request could not be satisfied, no healthy upstream, upstream connect error, whitelabel error page,
     account has been suspended, store is currently unavailable, store is unavailable,
     permission to access this resource]
  error_title:
    [=error, =error page, =server error, =runtime error, =database error, =fatal error, =not found, =forbidden,
     =gone, =bad request, =unauthorized, =oops, =whoops, =uh oh, =maintenance, =site maintenance, =404, =410, =400,
     =403, =500, =502, =503, =504, =404 page, 403 forbidden, 400 bad request, 410 gone, 500 error, error 500,
     error 502, error 503, error 403, ^http error, ^http status 4*, ^http status 5*]
  home_page: [=home, homepage, home page, back to home, go home, return home, back home, main page, front page]
  login_needed:
    [log in to continue, login to continue, sign in to continue, log in to view, login to view, sign in to view,
     log in to see, login to see, sign in to see, log in to access, login to access, sign in to access,
     logged in to view, logged in to access, logged in to see, logged in to do that, logged in to continue,
     signed in to view, signed in to access, you are not logged in, you must log in, you must login,
     you must sign in, you need to log in, you need to login, you need to sign in, login required,
     sign in required, authentication required, authorization required,
     requires you to be registered and logged in, registered members are allowed to access, session has expired,
     session expired, please log in first, please login first]
  query_filler:
    [=a, =an, =the, =of, =to, =in, =on, =at, =by, =for, =from, =with, =and, =or, =is, =are, =was, =were, =be, =do,
     =does, =did, =can, =could, =should, =would, =will, =i, =me, =my, =we, =you, =it, =its, =this, =that, =there,
     =what, =which, =who, =when, =where, =why, =how, =much, =many, =if, =as, =about, =into, =have, =has, =what's,
     =don't, =doesn't, =get]
  read_on:
    [continue reading, keep reading, to read the, to read this, to read more, to read on, rest of this,
     rest of the article, rest of the story, full article, full story]
  status_label: [http, status, error, code]
  not_the_author:
    [^edited, last edited, edited by, modified by, last modified, reply to, replying to, replied to, liked by,
     likes this, like this]
  no_results:
    [no results, no result found, no search results, 0 results, zero results, 0 search results, no matches,
     no exact matches, no matching, no products found, no products were found, no product found,
     no products match*, there are no products, 0 products found, =0 products, no items found, no items match*,
     no items were found, 0 items found, no posts found, no articles found, no jobs found, no listings,
     no records found, no properties found, nothing found, nothing matched, nothing matches, did not match any,
     didn't match any, does not match any, did not return any, didn't return any, did not yield any,
     couldn't find any*, could not find any*, can't find any*, didn't find any*, did not find any*,
     unable to find any*, couldn't find a match, could not find a match, can't find products matching,
     couldn't find results, there aren't any results]
  clear_filters: [clear filter*, clear all, reset filter*, remove filter*, remove all filters, reset all]
  age_check:
    [verify your age, confirm your age, age verification, age check, age gate, age restricted, are you 18,
     are you 19, are you 21, are you over 1*, are you over 2*, are you at least 1*, are you at least 2*,
     are you old enough, are you of legal, legal drinking age, legal smoking age, of legal age, must be 18,
     must be 19, must be 21, must be over 1*, must be over 2*, must be at least 18, must be at least 21,
     18 years or older, 21 years or older, 18 years of age or older, 21 years of age or older, 18 or older,
     21 or older, over the age of 18, over the age of 21, enter your birth date, enter your date of birth,
     enter your birthdate, enter your year of birth, adults only, adult content, adult website, mature content,
     mature audiences, sexual content, sexually explicit, appropriate for all ages, inappropriate for some users]
  age_confirm:
    [^yes, ^enter, ^i am, ^i'm, ^confirm, ^continue, ^verify, ^agree, ^i agree, ^proceed, =submit, ^view, over 18,
     over 21]
  age_deny: [^no, not, under, leave, exit, cancel]
  region_block:
    [available in your country, available in your region, not available in your location,
     not available in your area, isn't available in your location, isn't available in your area,
     available in your current, available in your territory, unavailable in your country,
     unavailable in your region, unavailable in your location, unavailable in your area, blocked in your country,
     blocked in your region, restricted in your country, restricted in your region, supported in your country,
     supported in your region, accessible from your, access from your country, access from your region,
     access from your location, blocked access from your, banned the country or region, available in this country,
     not available in this region, unavailable in region, only available in certain, restricted location,
     unavailable in most european countries, unavailable for legal reasons, unavailable due to legal reasons,
     country belonging to the european economic area, visitors from the european, only available in the u*,
     only works in the uk, only available within the, not available outside, isn't available outside, geo blocked,
     geoblocked, geo restricted, geographic restrictions, region restricted, unsupported country,
     unsupported region, country not supported, region not supported, not serve your region, not operate in your]
  choose_country:
    [choose a country, choose your country, select your country, select a country, choose your region,
     select your region, choose your location, select your location, change country, change region]
  restock_alert:
    [notify me, email me when, back in stock, alert me, waitlist, waiting list, let me know when, email when available,
     notify when available]

  # Page types
  cart_page:
    [=cart, =basket, =bag, your cart, your basket, your bag, my cart, my bag, shopping cart, shopping bag,
     shopping basket, =checkout, secure checkout, =payment, review your order, order summary]
  order_total: [^total, order total, grand total, estimated total]
  settings_page: [settings, preferences, edit profile, edit your profile]
  save_changes: [=save, save changes, save settings, save preferences, ^update, apply changes]
  dashboard_page:
    [dashboard, =overview, account overview, =my account, =your account, control panel, ^welcome back, =analytics]
  sign_out: [log out, logout, sign out, signout, log off]
  form_page:
    [contact, get in touch, register, registration, sign up, create account, create an account, create your account,
     ^apply, application, ^request, ^book, booking, survey, feedback, form, reset password, reset your password,
     forgot*]
  search_page: [search results, results for, you searched for, =search]
  help_page: [faq, faqs, frequently asked, common questions, help center, help centre, =help, =support, how can we help]
  docs_page: [documentation, docs, manual, reference, handbook, user guide, developer guide, api, '*wiki']
  docs_words:
    [edit this page, edit page, edit on, edit source, view source, page source, show source, search docs,
     search the docs, search documentation, report an issue, improve this page, api reference]
  product_section:
    [product details, product description, product information, =description, =specifications, =specs, =details,
     about this item, customer reviews, write a review, size guide, size chart, ^sku, item number, model number,
     add to wishlist, add to wish list, you may also like, you might also like, related products, frequently bought,
     customers also]
  sort_order: [sort by, =sort, sorted by, low to high, newest first, best selling, filter and sort, filter sort]
  result_count: [results, products, items, showing]
  more_items: [load more, =show more, more results, more stories, more posts, older posts, next page]
  reply: [reply, =quote, post your answer, add a comment]
  forum_words:
    [^joined, join date, ^posts, ^messages, member, replies, moderator, reputation, last edited, thread, ^asked,
     ^answered, ago]
  reading_time:
    [min read, mins read, minute read, minutes read, reading time, read time, ^updated, last updated, ^published,
     ^posted]
  editorial_title:
    [^how, how to, ^what, ^why, ^when, guide, tips, ^best, the best, ^top, vs, ways, ideas, trends, explained, review,
     benefits, history, mistakes, checklist, beginners, should]
  service_title:
    [services, service, solutions, consulting, agency, platform, software, company, near me, about us, pricing]
  sales_call:
    [get started, free trial, for free, start free, try free, demo, contact us, contact sales, talk to, get a quote,
     free quote, request a, ^schedule, book a, book now, consultation, get in touch, call now, call us, apply now,
     start now, see pricing, =learn more, free estimate]
  pitch_heading:
    [why choose, our services, our clients, our customers, our team, our process, our approach, how it works,
     trusted by, ready to, get started, what we, testimonials, case studies, success stories, contact us]
  we: [our, we offer, we provide, we help]
  docs_phrase:
    [for example, the following, note that, by default, see also, is used, be used, you can use, specified, parameter*]
  story_heading:
    [conclusion, final thoughts, key takeaways, bottom line, about the author, related articles, related posts,
     recent posts, share this, table of contents, this article, this post, leave a comment, leave a reply]

  # Main content
  site_talk:
    [newsletter, your inbox, subscribe, sign up, sign in, log in, privacy policy, cookie policy, use cookies,
     uses cookies, terms of use, terms of service, terms and conditions, rights reserved,
     registered trademark*, affiliate link*, earn a commission, earn commission, qualifying purchases,
     wishlist, went wrong, try again, enable javascript, your browser, last edited, share this,
     cookie settings, cookie preferences, your consent, javascript is disabled, ad blocker, adblock*,
     follow us, like us on, join our, support our, support us, become a member, become a subscriber, our app,
     download the app, email address will, no spam, reduce spam, you must be logged, advertiser disclosure,
     may receive compensation, our advertisers, we may earn, =advertisement, =sponsored, ^story continues,
     ^article continues, ^continue reading, ^loading, informational purposes, report an error,
     was this helpful, was this article, was this page, creative commons, views expressed, opinions expressed,
     educational purposes, not constitute, signing up, never miss, my blog, this blog]
  side_heading:
    [related, similar, also like, also viewed, also bought, also read, may like, might like, be interested,
     recommended for you, =recommended, recently viewed, recent posts, recent articles, latest posts,
     latest articles, latest news, trending, popular posts, popular articles, most read, more from,
     more stories, read next, keep reading, newsletter, subscribe, sign up, about the author, ^share,
     leave a comment, leave a reply, =comments, =references, ^more on, ^more in, more like this,
     more articles, more news, more posts, other articles, up next, don t miss, you missed, editor s picks,
     top stories, most popular, latest stories, recent comments, =tags, =topics, =categories, =archives,
     =latest, =popular, follow us, join the conversation, join the discussion, add a comment, post a comment,
     post navigation, =author, written by, media contact*, press contact*, ^no comments, ^no response*]
  credit_line:
    [^photo, ^photos, ^photograph, ^image, ^picture, ^credit, ^source, ^illustration, photo by, photo credit,
     image credit, photo courtesy, image courtesy, courtesy of, getty, shutterstock, istock*, unsplash,
     pixabay, ap photo, file photo, ^by, ^written by, ^posted, ^published, ^updated, last updated,
     ^filed under, ^tags, ^tagged, ^category, ^categories, entry was posted, min read, minute read,
     reporting by, editing by, contributed to this, originally published, originally appeared, first appeared]
  call_to_action:
    [contact us, call us, email us, get in touch, get started, free trial, free quote, free consultation,
     book a, schedule a, request a, ^ready to, ^get, ^try, ^join, ^discover, ^explore, ^shop, ^download,
     ^want to, ^looking for, ^need help, let us know, in the comments, thanks for reading, if you enjoyed,
     if you liked, learn more, check out, our team]
  onward:
    [^read more, ^read also, ^also read, ^read next, ^related, ^see also, ^see more, ^see all, ^view all,
     ^view more, ^show more, ^learn more, ^find out more, ^more from, ^watch, ^don t miss, ^you may also,
     ^you might also, ^check out, ^recommended, ^next post, ^previous post, ^next article, ^previous article,
     ^back to, click here, tap here, ^for more, ^want more, ^want to learn, ^want to know]
  details_heading:
    [description, details, features, specifications, specs, overview, about this, highlights, materials]
  opinions_heading: [reviews, testimonials, customers say, clients say, ratings]

  # Adding to the cart
  buy_now: [buy now, buy it now, order now, '1 click', one click, buy with, express checkout]
  add: [=add, ^add to]
  added_to_cart: [added to, has been added, was added, item added, =added, successfully added, now in your]
  cart_refusal:
    [could not be added, cannot be added, not added, unable to add,
     failed to add, not enough, maximum quantity, something went wrong]
  size_xs: [^xs, ^x small, ^extra small]
  size_s: [^s, ^small]
  size_m: [^m, ^medium]
  size_l: [^l, ^large]
  size_xl: [^xl, ^x large, ^extra large]
  size_xxl: [^xxl, ^2xl, ^xx large]

  # Articles, videos and totals
  byline: [^by, ^written by, ^posted by, ^author]
  views: [views]
  subtotal: [subtotal, sub total, items total]
  total: [total, amount due, to pay]
  tax: [tax, taxes, vat, gst]
  remove: [remove, delete]

  # Applications
  as_guest:
    [as a guest, as guest, guest checkout, guest check out, without an account, without account, without signing in,
     without logging in, without registering, without registration]
  create: [^create, ^new, ^add, ^publish, ^save, ^apply, ^commit, ^upload, ^import]
  turn_away:
    [^cancel, ^close, ^delete, ^remove, ^discard, ^reset, ^clear, ^back, ^previous, ^preview, ^reopen, ^archive, ^skip,
     ^reject, ^decline, ^unpublish]

  # Bylines and dates
  credit:
    [written by, posted by, published by, submitted by, words by, text by, story by, article by, reporting by, recipe by,
     ^authors, ^about the author]
  credit_label: [^words, ^text, ^writer, ^reporter, ^story]
  outlet: [news, press, times, post, daily, magazine, media, team, marketing, university, institute, inc, ltd]
  and: [and, with]
  after_name:
    [on, in, at, for, from, posted, published, updated, last updated, filed, comments, leave a comment, no comments, follow,
     share, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  job_title:
    [editor*, in chief, correspondent, reporter, writer, staff, senior, chief, deputy, associate, managing, contributor,
     contributing, columnist, journalist, analyst, producer, director, manager, founder, co founder, ceo, president, expert,
     specialist, freelance*, officer, head of, engineer, developer, development, consultant, advocate, strategist,
     coordinator, professor, educator, researcher, desk, intern, guest, author, phd]
  no_author:
    [=admin, =administrator, =webmaster, =author, =authors, =editor, =staff, =unknown, =anonymous, =guest, =user, =null,
     =none, =team, =default, =about, =posts, =spotlight, =category, =date, =name, =price, =brand, =topic, =about the author,
     =profile, view profile, full profile, =more, =me, =us, =super user, all posts, view all]
  published: [published, posted, created, submitted, released, filed, ^date, publication date, publish date]
  updated: [updated, last update, modified, last edited, revised, last reviewed]
  other_date: [deadline, starts, ends, until, expires, valid, born, died, joined, member since, ^when, closing date, delivery]
  picture_credit:
    [photo, photos, photograph*, image, images, picture, illustration*, designed by, powered by, reviewed by, edited by,
     fact checked, analysis by, contributions from]
  responses: [comments, comment, replies, reply, responses, response, thoughts on, =discussion]

  # Recipes
  ingredients:
    [^ingredien*, ^the ingredients, ^recipe ingredients, ^what you need, ^what you'll need, ^you will need, ^you'll need,
     ^shopping list]
  method:
    [^instructions, ^directions, ^method, ^the method, =preparation, =steps, ^procedure, =process, ^how to make,
     ^how to prepare, ^how to cook, ^here's how, ^what to do, =make it, ^cooking instructions, ^recipe instructions,
     ^cooking directions, ^cooking method, ^preparation method, ^preparation steps, ^step by step]
  step: [^step]
  recipe_aside:
    [^note, ^notes, ^recipe notes, ^cook's note*, ^chef's note*, ^tip, ^tips, ^recipe tips, ^nutrition*, ^equipment,
     ^special equipment, ^tools, ^utensils, ^video, ^storage, ^variations, ^did you make, ^tried this, ^share, ^print,
     ^rate this]
  kitchen:
    [cup, cups, tbsp, tsp, tablespoon*, teaspoon*, oz, ounce*, grams, pinch, clove*, salt, sugar, flour, butter, egg, eggs,
     milk, onion*, pepper, juice, cheese]
  servings: [serves, servings, portions, ^yield*, ^makes]
  total_time: [total time, ^total, ready in, ^takes, ^time required]
  prep_time: [prep, preparation, active time, hands on]
  cook_time: [cook time, cooking time, bake time, baking time, ^cook, ^cooking]

  # What controls are for
  read_more: [read more, learn more, more info*, find out more, view details, more details, =details, ^read]
  export: [export*, download*, ^copy, print, save as]
  site_menu: [=menu, main menu, open menu, toggle menu, navigation, =back, go back, ^back to]
  purchase: [buy, purchase]

  # Pages that wait for their scripts
  still_loading:
    [=loading, =now loading, =please wait, =one moment, =one moment please, =just a moment, ^loading the, ^loading your,
     loading please wait, is loading, are loading]
  needs_scripts:
    [enable javascript, requires javascript, require javascript, needs javascript, javascript is required,
     javascript is disabled, javascript enabled, turn on javascript, javascript must be, without javascript,
     unsupported browser, browser is not supported, browser not supported, update your browser, upgrade your browser]

# For translators: `rules new locale` and `rules reference` show these.
terms:
  add_to_cart: The button that puts a product in the cart, or buys it.
  cart: The cart itself, as links and headings name it.
  checkout: A button that leads on to payment, or places the order.
  in_stock: A notice that a product can be had now.
  out_of_stock: A notice that a product cannot be had.
  preorder: A product that can be ordered before it is there.
  price: The label of a price.
  discount: A reduction, or the word for one.
  shipping: Delivery and its cost.
  brand: The word for a product's maker.
  rating: A score in stars, as in "rated 4.5 out of 5".
  review: Customers' reviews, as beside their number.
  quantity: The label of the field for how many to buy.
  buy_otherwise: 'A button that buys without a cart: tickets, bids and pre-orders.'
  stock_aside: Words that make a line on stock a remark and no notice, as in "out of stock in some stores".
  sku_label: The label before a product's code.
  brand_label: The label before a product's brand.
  old_price: The label of a former or recommended price.
  side_cost: 'Words beside an amount that is not the price: shipping, savings, instalments and thresholds.'
  before_tax: Says that an amount is without sales tax.
  after_tax: Says that an amount includes sales tax.
  price_from: The words before the lowest of several prices.
  price_upwards: The words after the lowest of several prices.
  up_to: The word between the two ends of a range of prices.
  per_unit: Words that make an amount the price of a weight, a volume or a length. `/kg` is known without them.
  on_top: Words after a price that say that shipping is included, or comes on top.
  bid: An offer at an auction, as beside its amount or on its button.
  other_sellers: The label of offers from other sellers, or of used ones.
  out_of: The word between a score and the best score, as in "8 out of 10".
  full_marks: The word after the best score, where that comes before the score.
  stock_label: The label before a product's availability.
  stock_left: Words beside the number that is in stock, as in "only 3 left".
  description_heading: The whole heading over a description.
  free: At no cost, as said of shipping.
  size: The name of a product's size option.
  colour: The name of a product's colour option.
  choose: The prompt in a dropdown in which nothing is chosen yet.
  suggestions: A heading over other products than the page's own.
  sponsored: The badge of a paid place in a list.
  results: What a list counts, as in "48 results".
  per_page: The choice of how many items a page shows, whose number is no total.
  filter: The heading or button of a list's filters as a whole.
  sort: The label of the control that orders a list.
  load_more: A button that adds items to the same page.
  size_guide: A link to a table of sizes, which is no size to choose.
  next_page: A link to the next page of a list.
  search: A search box or its button.
  login: A link or button for signing in.
  subscribe: Taking out a subscription, paid or not. A consent button that says it is never pressed.
  previous_page: A link to the page before.
  last_page: A link to the last page.
  older_items: A link to earlier posts, or simply to more.
  newer_items: A link to later posts.
  page_number: The word before a page's number, as in "page 2 of 9".
  register: A link or button for making an account.
  recover_password: A link, heading or button for a forgotten password.
  contact_us: A heading or button of a form for writing to the site.
  send_form: The button that sends any form.
  mailing_list: What a form for a newsletter promises.
  remember_me: The box that keeps a user signed in.
  sign_in_with: The word before another site's name, as in "continue with Google".
  field_username: The label of the field for an account's name.
  field_password: The label of a password field.
  field_again: The label of a field that repeats another.
  field_email: The label of the field for an email address.
  field_given_name: The label of the field for a given name.
  field_family_name: The label of the field for a family name.
  field_name: The bare word for a name, which may be whole or a part.
  field_full_name: The label of the field for a whole name.
  field_phone: The label of the field for a telephone number.
  field_postal_code: The label of the field for a postal code.
  field_city: The label of the field for a town.
  field_country: The label of the field for a country.
  field_state: The label of the field for a state or province.
  field_street: The label of the field for a street address.
  field_company: The label of the field for a company's name.
  field_birth_date: The label of the field for a date of birth.
  field_subject: The label of the field for a message's subject.
  field_message: The label of the field for a message.
  field_captcha: The label of the field for a captcha's answer.
  field_one_time_code: The label of the field for the code in a sign-in's second step.
  field_coupon: The label of the field for a discount code.
  field_card_number: The label of the field for a payment card's number.
  field_card_expiry: The label of the field for a payment card's last month.
  field_terms: The label of the box for agreeing to terms.
  private_field: The label of a field for a secret, such as a PIN, a one-time code, a token or a card's number.
  not_private: Words that make such a label harmless, as in "token name".
  cookie: The word for cookies, as a consent banner uses it.
  accept: A banner's button that agrees to cookies.
  reject: A banner's button that refuses all cookies that can be refused, also by negating the words of `accept`.
  negation: Words that may turn agreeing into its opposite. A button that says one is never pressed to accept.
  paid: A payment, or what is had for one. A consent button that says it is never pressed.
  bot_check: Sentences of a page that tests for robots, or turns them away.
  not_found: Sentences that say that a page does not exist.
  consent_notice: Phrases of a consent banner that does not mention cookies.
  consent_choices: A banner's button that opens the detailed choices.
  dismiss: A button that closes a popup and agrees to nothing.
  bot_check_title: The whole title of a page that tests for robots.
  server_fault: Sentences that say that the site is broken or closed for maintenance.
  error_title: The whole title of an error page.
  home_page: A link to the site's home page.
  login_needed: Sentences that say that only signed-in users may go on.
  query_filler: Words that make a query a question and say nothing of its subject, each with `=`.
  read_on: The offer of the rest of a text that is cut short, as in "sign in to continue reading".
  status_label: The word before an HTTP status on a server's error page.
  not_the_author: The words beside a member who edited, liked or is answered by a post, and so did not write it.
  no_results: Sentences that say that a search or a filter found nothing.
  clear_filters: A button that takes off all filters.
  age_check: Sentences that ask for a visitor's age, or warn of adult content.
  age_confirm: The button with which a visitor says that they are old enough.
  age_deny: Words of the button with which a visitor says that they are too young.
  region_block: Sentences that say that a site is not offered where the visitor is.
  choose_country: A heading or link for choosing a country's edition.
  restock_alert: A button that asks to be told when a product is back.
  cart_page: The title of a cart or checkout page.
  order_total: The label of an order's total, at the start of its line.
  settings_page: The title of a page of settings.
  save_changes: The button that saves settings.
  dashboard_page: The title of an account's overview.
  sign_out: The link for signing out.
  form_page: 'The title of a page that is mainly a form: contact, registration, booking or application.'
  search_page: The title of a page of search results.
  help_page: The title of a help or FAQ page.
  docs_page: Words in the title of technical documentation.
  docs_words: Links and buttons that documentation sites have.
  product_section: Headings and labels that a product's page has.
  sort_order: The label or the choices of a list's order, as signs that a page is a list.
  result_count: Words beside a number of items, as signs that a page is a list.
  more_items: Buttons that lead to more items, as signs that a page is a list.
  reply: The button for answering a post.
  forum_words: What a forum says of its members and posts.
  reading_time: 'What stands under an article''s headline: its reading time, or when it was published.'
  editorial_title: Words in the titles of articles and guides, which products and lists lack.
  service_title: Words in the titles of pages that present a company or a service.
  sales_call: Buttons that ask a visitor to become a customer.
  pitch_heading: Headings of a page that presents a company or a service.
  we: Words with which a company speaks of itself.
  docs_phrase: Phrases that are common in technical prose.
  story_heading: Headings in and around an article.
  site_talk: Phrases in which a site speaks of itself, and so not of the page's subject.
  side_heading: Headings over sections that are not the main content.
  credit_line: Phrases of a line that says who made a text or a picture, when, and under which tags.
  call_to_action: Phrases that urge a reader to write, join or try something.
  onward: Phrases that send a reader on to another text, as in "Read also".
  details_heading: Headings over what describes a product.
  opinions_heading: Headings over what customers say.
  buy_now: A button that orders at once. `add_to_cart` never presses it.
  add: The bare word for adding, on a button that does not name the cart.
  added_to_cart: The message that a product is now in the cart.
  cart_refusal: The message that a product could not be put in the cart.
  size_xs: The size XS, at the start of an option.
  size_s: The size S, at the start of an option.
  size_m: The size M, at the start of an option.
  size_l: The size L, at the start of an option.
  size_xl: The size XL, at the start of an option.
  size_xxl: The size XXL, at the start of an option.
  byline: The words before an author's name.
  views: The word beside how often a video was watched.
  subtotal: The label of an order's sum before shipping and tax.
  total: The label of what an order costs in all.
  tax: The label of an order's tax.
  remove: The button that takes a line out of a cart.
  as_guest: An offer to go on without an account, as at a checkout.
  create: A button that makes or stores a record in an application, at the start of its name.
  turn_away: A form's button that does something other than send what was entered, at the start of its name.
  credit: Words before an author's name that may stand anywhere in a line.
  credit_label: A word that names the author only before a colon or a slash.
  outlet: Words in the name of a newsroom or a firm, which may follow an author's name.
  and: The word between two names.
  after_name: Words that end the names in a byline, and start its date, place or section.
  job_title: What a byline says that an author is. Such words are no part of a name.
  no_author: What a site gives in place of an author's name.
  published: The label of the date on which a text appeared.
  updated: The label of the date on which a text last changed.
  other_date: "The label of a date that is not the text's own: an event, a deadline or a birth."
  picture_credit: The label of who made a picture, or checked or edited a text.
  responses: The heading over readers' comments.
  ingredients: The heading of a recipe's ingredients.
  method: The heading of a recipe's steps.
  step: The word before a step's number.
  recipe_aside: "A heading or label in a recipe that ends its ingredients or steps: notes, tools and nutrition."
  kitchen: Kitchen measures and staple foods, which tell a recipe from other lists with numbers.
  servings: What a recipe's yield is counted in, or its label.
  total_time: The label of the time that a recipe takes in all.
  prep_time: The label of the time that a recipe takes to prepare.
  cook_time: The label of the time that a recipe takes to cook or bake.
  read_more: A link to the whole of a text, or to more about something.
  export: A control that takes something out of a page, by a file, the clipboard or a printer.
  site_menu: A control that opens a site's menu, or leads back.
  purchase: The verb on any control for buying.
  still_loading: A few words that stand in for content which is on its way.
  needs_scripts: A plea to turn scripts on, or to come back with another browser.

# What schemas and pages call things. `rules/schema/properties.yaml` says where each is kept.
glossary:
  fillers: >-
    the, a, an, of, for, this, that, its, s, is, are, was, it, whether, or, in, on, by, to, at, as, has, current, currently,
    main, primary, full, exact, extract, extracted, shown, displayed, listed, given, all, each, which, when, who, string
  counting: number, num, count, how, many, quantity, units, copies, items, there, left, remaining
  before_unit: in
  asides:
    e g, eg, for example, such as, like, if available, if any, if present, if shown, if listed, if applicable, as a,
    as an, as shown, as displayed, as listed, as it, as written, in iso, in yyyy, out of 5, from the page, on the page
  names:
    # Words for a page's subject, and for a list of such.
    page: page, web page, webpage
    details:
      details, detail, info, information, data, metadata, specs, spec, specifications, specification, attributes,
      properties, technical details, technical specifications, additional information, facts, summary info
    product: product, products, goods, product list, list of products
    book: book, books, list of books
    item: item, listing
    article: article, articles, post, blog, blog post, blog posts, news, news article, story, stories, blog posting
    recipe: recipe, recipes
    event: event, events
    job: job, jobs, job posting, job postings, job listings, vacancy, vacancies
    video: video, videos, video object
    business: business, businesses, restaurant, restaurants, hotel, hotels, local business
    items: items, results, search results, listings, entries, rows, records, list, item list, list of items
    related:
      related, related products, related items, related articles, related posts, similar products, similar items,
      recommendations, recommended products, accessories
    # Any page.
    name: name, names, label, key
    title: title, titles, headline, headlines, heading
    page_title: page title, meta title, html title, seo title, document title, title tag
    page_heading: h1, main heading, page heading
    value: value, amount
    text: text, content, body, main content, article body, body text, text content, review body
    description:
      description, desc, summary, short description, long description, brief description, brief summary, short summary,
      excerpt, abstract, overview, synopsis
    meta_description: meta description, seo description
    links: links, urls
    url: url, link, href, permalink, source url, web address, detail url
    canonical_url: canonical, canonical url, canonical link
    image:
      image, images, img, image url, image urls, img url, image link, image links, image src, photo, photos, photo url,
      picture, pictures, thumbnail, thumbnail url, cover, cover image, cover url, featured image, hero image, gallery
    language: language, lang, locale, language code, in language
    site_name: site, site name, website name
    category: category, categories, section, department, course, recipe category
    type: type, product type, kind
    tags: tags, topics, tagged
    keywords: keywords, meta keywords
    breadcrumbs: breadcrumbs, breadcrumb, breadcrumb trail, category path
    author:
      author, authors, writer, byline, written by, posted by, creator, reviewer, reviewed by, user, username, channel,
      uploader
    role: role, author title, author role
    publisher: publisher, published by, publishing house
    date: date
    date_published:
      date published, published, published at, publish date, publication date, publishing date, pub date, published
      time, publication time, posted, date posted, post date, upload date, created, created at, date created
    date_modified:
      date modified, modified, last modified, modified time, modification date, updated, last updated, date updated,
      update date, last update
    release_date: release date, released
    year: year
    note: note, notes
    total_results:
      total results, result count, results count, number of results, total count, total items, total products
    next_page: next page, next page url, next url, next link, next page link
    previous_page: previous page, previous page url, prev page
    reviews: reviews, review, customer reviews, user reviews, list of reviews
    comments: comments, comment, posts, replies
    comment_count: comment count, comments count, number of comments, num comments
    faq: faq, faqs, questions, questions and answers, frequently asked questions
    question: question
    answer: answer
    views: views, view count, number of views
    # A product.
    offers: offers, offer
    variants: variants, variant, variations, options
    price:
      price, prices, pricing, cost, sale price, selling price, final price, our price, price now, offer price,
      discounted price, ticket price, numeric price
    original_price:
      original price, old price, list price, regular price, was price, previous price, former price, compare at price,
      price before discount, original price before discount, strikethrough price, rrp, msrp
    price_before_tax:
      price excl tax, price excluding tax, price without tax, price before tax, price ex vat, price excl vat, price
      excluding vat, net price
    price_with_tax:
      price incl tax, price including tax, price with tax, price inc vat, price incl vat, price including vat, gross
      price
    tax: tax, vat
    shipping: shipping, delivery, shipping info, shipping information, delivery info
    shipping_price: shipping price, shipping cost, shipping fee, delivery price, delivery cost, delivery fee, postage
    currency: currency, currency code, price currency, iso currency code
    discount: discount, discount percentage
    on_sale: on sale, is on sale, discounted, is discounted, has discount
    availability:
      availability, available, in stock, is in stock, stock status, availability status, stock availability, inventory
      status, available for purchase, available in stock
    stock: stock, inventory, stock info
    stock_count:
      stock count, stock quantity, stock qty, stock level, number in stock, number available, quantity available, units
      in stock, units available, available count, inventory count, inventory quantity, inventory level, stock left,
      items left, remaining stock
    quantity: quantity, qty
    sold_out: sold out, out of stock, unavailable
    brand: brand, brands, make
    manufacturer: manufacturer, maker, made by, manufactured by, producer
    seller: seller, sold by, merchant, vendor, retailer
    condition: condition, item condition
    sku:
      sku, sku code, sku number, stock keeping unit, product code, item code, product id, item id, item number, item no,
      article number, product number
    gtin: gtin, barcode, bar code, gtin code, global trade item number
    ean: ean, ean code, ean 13, gtin 13, ean number
    upc: upc, upc code, gtin 12, universal product code
    isbn: isbn, isbn 13, isbn number
    mpn: mpn, manufacturer part number, part number, part no, mfr part, mfg part, manufacturer code
    model: model, model number, model no, model name, item model number
    colour: color, colour, colour name, color name
    colours: colors, colours, available colors, available colours, color options, colour options
    size: size
    sizes: sizes, available sizes, size options
    material:
      material, materials, fabric, composition, main material, outer material, upper material, outer fabric material,
      made of, made from, material composition
    weight: weight, mass
    net_weight: net weight
    dimensions: dimensions, measurements
    width: width
    height: height
    depth: depth
    length: length
    diameter: diameter
    capacity: capacity
    volume: volume
    power: power, wattage
    voltage: voltage
    warranty: warranty, guarantee, warranty period
    origin: origin, country of origin, made in, country of manufacture
    features: features, key features, highlights, feature list
    pages: pages, page count, number of pages, num pages, print length
    format: format, binding, book format
    genre: genre, genres
    rating:
      rating, ratings, stars, star rating, score, average rating, avg rating, rating score, review score, review rating,
      average review rating, average customer rating, customer rating, user rating, overall rating, rating value
    review_count:
      review count, reviews count, number of reviews, num reviews, total reviews, total number of reviews, number of
      customer reviews, no of reviews
    rating_count: rating count, ratings count, number of ratings, num ratings, total ratings
    # A recipe.
    ingredients: ingredients, ingredient, ingredient list, ingredients list, recipe ingredient
    steps:
      steps, step, instructions, directions, method, cooking instructions, preparation steps, cooking steps, recipe
      instructions
    servings: servings, serves, yield, yields, portions, number of servings, num servings, recipe yield, makes
    total_time: total time, total minutes, ready in, time required, total cooking time
    prep_time: prep time, preparation time, prep
    cook_time: cook time, cooking time, cook
    cuisine: cuisine, recipe cuisine, cuisine type
    difficulty: difficulty, difficulty level, skill level
    nutrition: nutrition, nutrition facts, nutritional info, nutritional information, nutrition info, nutrients
    calories: calories, kcal, calories per serving, calorie count, energy
    protein: protein, proteins, protein content
    fat: fat, total fat, fat content
    saturated_fat: saturated fat, saturates
    carbohydrates: carbohydrates, carbohydrate, carbs, total carbohydrates, carbohydrate content
    sugar: sugar, sugars, sugar content
    fibre: fiber, fibre, dietary fiber, fiber content
    sodium: sodium, sodium content
    # A video, an event, a business, a job or a place.
    duration: duration, runtime, running time
    start_date: start date, start, starts, starts at, start time
    end_date: end date, end, ends, ends at, end time
    location: location, item location, venue, place, where
    performer: performer, performers, artist
    organizer: organizer, organiser
    company: company, employer, hiring organization, organization, organisation
    contact: contact, contact info, contact details, contact information
    address: address, postal address
    street: street, street address
    city: city, town, locality, address locality
    region: region, province, address region
    postal_code: postal code, postcode, zip, zip code
    country: country, countries, address country
    phone: phone, telephone, tel, phone number, telephone number
    email: email, email address
    website: website, homepage
    opening_hours: opening hours, hours, business hours, opening times, hours of operation
    price_range: price range
    salary: salary, pay, compensation, salary range
    salary_min: salary min, min salary, minimum salary
    salary_max: salary max, maximum salary
    employment_type: employment type, job type, contract type
    population: population, inhabitants
    area: area
    capital: capital, capital city
    status: status
  values:
    affirmative: 'yes, true, y, ✓, ✔, ✅'
    negative: 'no, false, n, ✗, ✘, ❌'
    absent: 'n/a, not applicable, does not apply, not specified, unspecified, unknown, null, undefined, -, –, —'
    in_stock: in stock, available, available now, limited availability, online only
    out_of_stock: out of stock, sold out, unavailable, not available, not in stock, currently unavailable, no stock
    preorder: preorder, presale
    pieces:
      only, left, in, stock, remaining, unit, units, item, items, piece, pieces, pcs, copy, copies, hurry, availability,
      order, soon
    limit: up to, from, over, under, more than, less than, at least, at most, max, min, maximum, minimum
    magnitude: m, b, k, bn, mn, mil, mio, mrd, trillion
    new: new, brand new, new condition
    used: used, used condition, pre-owned, second hand
    refurbished: refurbished, refurbished condition, renewed
  units:
    {mg: 'milligram, milligrams', g: 'gram, grams, gr, gm', kg: 'kilogram, kilograms, kilo, kilos, kgs', 
     oz: 'ounce, ounces', lb: 'lbs, pound, pounds', mm: 'millimeters, millimetres', cm: 'centimeters, centimetres',
     m: 'meter, meters, metre, metres', km: 'kilometers, kilometres', in: 'inch, inches', ft: 'foot, feet', yd: yards,
     mi: 'mile, miles', m²: 'sqm, square meters, square metres', km²: 'sq km, square kilometers, square kilometres',
     ha: hectares, ft²: 'sq ft, square feet', mi²: 'sq mi, square miles', ml: 'milliliters, millilitres',
     l: 'liter, liters, litre, litres', s: 'sec, secs, seconds', min: 'mins, minute, minutes', h: 'hr, hrs, hour, hours',
     day: days, kcal: 'calories, calorie, cal, cals, kcals, kilocalories', W: 'watt, watts', V: 'volt, volts',
     '%': 'percent, percentage, pct', cent: 'cents, pence', GB: gigabytes}

tests:
  - page: tests/pages/locales/en.html
    url: https://shop.example.co.uk/p/41
    expect: {type: product_detail, price: '1299.00', currency: GBP, availability: out_of_stock, barriers: [cookie_consent, out_of_stock]}
  # Only its words tell this page's language.
  - html: >-
      <script type="application/ld+json">{"@type": "BlogPosting", "headline": "Stoneware teapot"}</script>
      <article><h1>Stoneware teapot</h1><p>14 March 2024</p><p>This teapot is thrown by hand, and the glaze is safe for the dishwasher.</p></article>
    url: https://example.com/blog/teapot
    expect: {locale: en, date_published: '2024-03-14'}
