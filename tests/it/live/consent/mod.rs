//! Cookie banners, written after each provider's markup.

mod real;
mod words;

use pagelens::{Browser, BrowserOptions, Consent, Packs};

use super::client::{Client, RUNTIME, assert_has, assert_lacks, eventually, options};
use super::site::Site;

/// The first map that tells of the banner, which on a busy machine may show only after the page has been mapped.
fn open_with_banner(client: &mut Client, url: &str) -> String {
    let mut map = client.open(url);
    eventually("the banner shows", || {
        if !map.contains("Consent: ") {
            map = client.look();
        }
        map.contains("Consent: ")
    });
    map
}

/// Each provider's banner. The words are no language's, so that only the provider's flow can answer it.
const PROVIDERS: [(&str, &str); 16] = [
    (
        "onetrust",
        "<div id=onetrust-banner-sdk><button id=onetrust-accept-btn-handler value=yes>Ya</button><button id=onetrust-reject-all-handler value=no>Na</button></div>",
    ),
    (
        "cookiebot",
        "<div id=CybotCookiebotDialog><button id=CybotCookiebotDialogBodyButtonAccept value=yes>Ya</button><button id=CybotCookiebotDialogBodyButtonDecline value=no>Na</button></div>",
    ),
    (
        "trustarc",
        "<div id=truste-consent-track><button id=truste-consent-button value=yes>Ya</button><button id=truste-consent-required value=no>Na</button></div>",
    ),
    (
        "didomi",
        "<div id=didomi-notice><button id=didomi-notice-agree-button value=yes>Ya</button><span class=didomi-continue-without-agreeing value=no>Na</span></div>",
    ),
    (
        "quantcast",
        "<div id=qc-cmp2-ui><div class=qc-cmp2-summary-buttons><button mode=secondary onclick='this.parentNode.outerHTML = `<button value=no>Reject all</button>`'>Mo</button><button mode=primary value=yes>Ya</button></div></div>",
    ),
    (
        "usercentrics",
        "<div id=usercentrics-root><template shadowrootmode=open><button data-testid=uc-accept-all-button value=yes>Ya</button><button data-testid=uc-deny-all-button value=no>Na</button></template></div>",
    ),
    (
        "sourcepoint",
        "<div id=sp_message_container_1><button class=sp_choice_type_11 value=yes>Ya</button><button class=sp_choice_type_13 value=no>Na</button></div>",
    ),
    (
        "osano",
        "<div class=osano-cm-dialog><button class=osano-cm-accept-all value=yes>Ya</button><button class=osano-cm-denyAll value=no>Na</button></div>",
    ),
    (
        "cookieyes",
        "<div class=cky-consent-container><button data-cky-tag=accept-button value=yes>Ya</button><button data-cky-tag=reject-button value=no>Na</button></div>",
    ),
    (
        "iubenda",
        "<div id=iubenda-cs-banner><button class=iubenda-cs-accept-btn value=yes>Ya</button><button class=iubenda-cs-reject-btn value=no>Na</button></div>",
    ),
    (
        "complianz",
        "<div class='cmplz-cookiebanner cmplz-show'><button class=cmplz-accept value=yes>Ya</button><button class=cmplz-deny value=no>Na</button></div>",
    ),
    (
        "consentmanager",
        "<div id=cmpbox><button class=cmpboxbtnyes value=yes>Ya</button><button class=cmpboxbtnno value=no>Na</button></div>",
    ),
    (
        "borlabs",
        "<div id=BorlabsCookieBox><button data-cookie-accept-all value=yes>Ya</button><button data-cookie-refuse value=no>Na</button></div>",
    ),
    (
        "axeptio",
        "<div id=axeptio_overlay><button id=axeptio_btn_acceptAll value=yes>Ya</button><button id=axeptio_btn_dismiss value=no>Na</button></div>",
    ),
    (
        "google",
        "<div class=fc-consent-root><button class=fc-cta-consent value=yes>Ya</button><button class=fc-cta-do-not-consent value=no>Na</button></div>",
    ),
    (
        "shopify",
        "<div id=shopify-pc__banner><button id=shopify-pc__banner__btn-accept value=yes>Ya</button><button id=shopify-pc__banner__btn-decline value=no>Na</button></div>",
    ),
];

/// A page whose title tells which button of its banner was pressed.
fn page(language: &str, banner: &str) -> String {
    format!(
        "<html lang={language}><title>unanswered</title><main><h1>Rowing club</h1><p>{}</p></main>
         <div id=holder style='position: fixed; bottom: 0; background: white'>{banner}</div><script>holder.onclick = event => {{
         const choice = event.composedPath()[0].getAttribute('value'); if (choice) {{ document.title = choice; holder.remove() }} }}</script>",
        "1924 · 1958 · 2011 ".repeat(30)
    )
}

fn generic(text: &str, accept: &str, reject: &str) -> String {
    format!(
        "<div role=dialog><p>{text}</p><button value=yes>{accept}</button> <button value=no>{reject}</button></div>"
    )
}

#[test]
fn each_provider_is_rejected_by_default() {
    let (site, mut client) = (Site::new(), Client::new());
    for (provider, banner) in PROVIDERS {
        let map = client.open(&site.page("/", &page("en", banner)));
        assert_has(&map, &["Title: no", &format!("Consent: rejected cookies ({provider})")]);
    }
    let layered = "<div id=onetrust-banner-sdk><button id=onetrust-pc-btn-handler onclick='this.parentNode.nextSibling.hidden = false'>Mo</button></div>\
        <div id=onetrust-pc-sdk hidden><button class=ot-pc-refuse-all-handler value=no>Na</button></div>";
    assert_has(&client.open(&site.page("/", &page("en", layered))), &["Title: no"]);
}

#[test]
fn a_generic_banner_is_rejected_in_ten_languages() {
    let banners = [
        ("en", "We use cookies to improve this site.", "Accept all", "Reject all"),
        ("de", "Wir verwenden Cookies, um diese Seite zu verbessern.", "Alle akzeptieren", "Alle ablehnen"),
        ("fr", "Nous utilisons des cookies pour améliorer ce site.", "Tout accepter", "Continuer sans accepter"),
        ("es", "Usamos cookies para mejorar este sitio.", "Aceptar todas", "Rechazar todas"),
        ("it", "Usiamo i cookie per migliorare questo sito.", "Accetta tutti", "Rifiuta tutti"),
        ("pt", "Usamos cookies para melhorar este site.", "Aceitar todos", "Rejeitar todos"),
        ("nl", "Wij gebruiken cookies om deze site te verbeteren.", "Alles accepteren", "Alles weigeren"),
        ("ja", "当サイトではクッキーを使用しています。", "すべて同意する", "すべて拒否"),
        ("ko", "이 사이트는 쿠키를 사용합니다.", "모두 동의", "모두 거부"),
        ("zh", "本网站使用 Cookie 来改善体验。", "全部接受", "全部拒绝"),
    ];
    let (site, mut client) = (Site::new(), Client::new());
    for (language, text, accept, reject) in banners {
        let map = client.open(&site.page("/", &page(language, &generic(text, accept, reject))));
        assert_has(&map, &["Title: no", "Consent: rejected cookies (generic)"]);
    }
}

#[test]
fn nothing_is_pressed_that_accepts_subscribes_or_is_no_consent() {
    let banners = [
        generic("We use cookies.", "Accept all", "Reject and subscribe"),
        generic("We use cookies.", "Accept all", "Got it"),
        generic("Sam invites you to row on Sunday.", "Accept", "Decline"),
        PROVIDERS[0].1.replace(">Na<", ">Reject and subscribe<"),
    ];
    let (site, mut client) = (Site::new(), Client::new());
    for banner in banners {
        let map = client.open(&site.page("/", &page("en", &banner)));
        assert_has(&map, &["Title: unanswered"]);
        assert_lacks(&map, &["Consent: rejected"]);
    }
}

#[test]
fn a_dead_button_is_pressed_once_and_the_map_says_so() {
    let dead = "<div role=dialog><p>We use cookies.</p><button>Accept all</button><button onclick='document.title += `!`'>Reject all</button></div>";
    let mut client = Client::at(&Site::new().page("/", &page("en", dead)));
    assert_has(&client.look(), &["Title: unanswered!\n", "the banner stayed", "Barrier: cookie_consent"]);
}

#[test]
fn a_late_banner_over_a_control_is_answered_first() {
    let banner = generic("We use cookies.", "Accept all", "Reject all");
    let late = "<style>#holder { inset: 0 }</style><script>holder.hidden = true</script>
        <button onclick='holder.hidden = false'>Wake</button><button onclick='document.title += `, joined`'>Join</button>";
    let mut client = Client::at(&Site::new().page("/", &(page("en", &banner) + late)));
    assert_has(&client.click("Wake"), &["Barrier: cookie_consent"]);
    assert_has(&client.click("Join"), &["Consent: rejected", "Title: no, joined"]);
}

#[test]
fn banners_are_accepted_only_when_asked() {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { consent: Some(Consent::Accept), ..options() });
    let (site, mut client) = (Site::new(), Client::of(&browser));
    let plain = generic("We use cookies.", "Accept all", "Reject all");
    for (provider, banner) in PROVIDERS.into_iter().chain([("generic", plain.as_str())]) {
        let map = client.open(&site.page("/", &page("en", banner)));
        assert_has(&map, &["Title: yes", &format!("Consent: accepted cookies ({provider})")]);
    }
    RUNTIME.block_on(browser.close());
}

#[test]
fn sourcepoint_is_answered_in_its_frame_and_in_its_second_layer() {
    let (site, mut client) = (Site::new(), Client::new());
    let button = |kind: &str, choice: &str| {
        format!("<button class=sp_choice_type_{kind} onclick=\"parent.postMessage('{choice}', '*')\">Ya</button>")
    };
    site.page("/manager", &(button("ACCEPT_ALL", "yes") + &button("REJECT_ALL", "no")));
    let banner = "<div id=sp_message_container_1><iframe id=frame src=OTHER_SITE/notice></iframe></div><script>onmessage =
        ({data}) => data === 'more' ? frame.src = 'OTHER_SITE/manager' : (document.title = data, holder.remove())</script>";
    for (others, outcome) in [
        (button("13", "no"), ["Title: no", "Consent: rejected cookies (sourcepoint)"]),
        (button("12", "more"), ["Title: no", "Consent: rejected cookies (sourcepoint)"]),
        (button("12", "more") + &button("9", "paid"), ["Title: unanswered", "Consent: left as it is"]),
    ] {
        site.page("/notice", &(button("11", "yes") + &others));
        assert_has(&open_with_banner(&mut client, &site.page("/", &page("en", banner))), &outcome);
    }
}
