//! What banners say in each locale: refusals, negated approvals, and refusals that cost money.

use pagelens::{Browser, BrowserOptions, Consent, Packs};

use super::{PROVIDERS, generic, page};
use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks, options};
use crate::live::site::Site;

/// The language, the notice, and the buttons that accept, refuse, refuse by a negation, and refuse at a price.
#[rustfmt::skip]
pub const LOCALES: [[&str; 6]; 17] = [
    ["en", "We use cookies.", "I agree", "Decline", "I don’t agree", "Reject and pay"],
    ["de", "Wir verwenden Cookies.", "Einwilligen", "Ich lehne ab", "Nicht einwilligen", "Ablehnen und zahlen"],
    ["fr", "Nous utilisons des cookies.", "Accepter", "Je refuse", "Ne pas accepter", "Refuser et payer"],
    ["es", "Usamos cookies.", "Aceptar", "Descartar todas", "No estoy de acuerdo", "Rechazar y pagar"],
    ["it", "Usiamo i cookie.", "Acconsento", "Rifiuto", "Non acconsento", "Rifiuta e abbonati"],
    ["pt", "Usamos cookies.", "Concordo", "Recusar", "Não concordo", "Rejeitar e pagar"],
    ["nl", "Wij gebruiken cookies.", "Accepteren", "Ik weiger", "Niet accepteren", "Weigeren en betalen"],
    ["ja", "クッキーを使用しています。", "同意する", "拒否する", "同意しません", "拒否して支払う"],
    ["ko", "이 사이트는 쿠키를 사용합니다.", "수락", "거부", "수락하지 않음", "거부하고 결제"],
    ["zh", "本网站使用 Cookie。", "接受", "我拒绝", "不接受", "拒绝并付费"],
    ["ru", "Мы используем cookie.", "Согласен", "Отклонить", "Не согласен", "Отказаться и оплатить"],
    ["pl", "Używamy plików cookie.", "Zgadzam się", "Odmawiam", "Nie zgadzam się", "Odrzuć i zapłać"],
    ["cs", "Používáme soubory cookie.", "Souhlasím", "Odmítnout vše", "Nesouhlasím", "Odmítnout a zaplatit"],
    ["ro", "Folosim cookie-uri.", "Sunt de acord", "Respinge toate", "Nu sunt de acord", "Refuză și plătește"],
    ["sl", "Uporabljamo piškotke.", "Strinjam se", "Zavrni vse", "Se ne strinjam", "Zavrni in plačaj"],
    ["sv", "Vi använder kakor.", "Jag godkänner", "Avböj", "Jag godkänner inte", "Neka och betala"],
    ["tr", "Çerezleri kullanıyoruz.", "Kabul ediyorum", "Reddet", "Kabul etmiyorum", "Reddet ve öde"],
];

#[test]
fn each_locale_refuses_plainly_and_by_a_negation() {
    let (site, mut client) = (Site::new(), Client::new());
    for [language, notice, accept, refuse, negated, _] in LOCALES {
        for refusal in [refuse, negated] {
            let map = client.open(&site.page("/", &page(language, &generic(notice, accept, refusal))));
            assert_has(&map, &["Title: no", "Consent: rejected cookies (generic)"]);
        }
    }
}

#[test]
fn a_negation_is_never_pressed_to_accept() {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { consent: Some(Consent::Accept), ..options() });
    let (site, mut client) = (Site::new(), Client::of(&browser));
    for [language, notice, accept, _, negated, _] in LOCALES {
        let buttons = format!("<button value=no>{negated}</button> <button value=yes>{accept}</button>");
        let map =
            client.open(&site.page("/", &page(language, &format!("<div role=dialog><p>{notice}</p>{buttons}</div>"))));
        assert_has(&map, &["Title: yes", "Consent: accepted"]);
    }
    let paid = generic("We use cookies.", "Accept and subscribe", "Reject all");
    assert_has(&client.open(&site.page("/", &page("en", &paid))), &["Title: unanswered", "Consent: left as it is"]);
    RUNTIME.block_on(browser.close());
}

#[track_caller]
fn assert_left_alone(map: &str) {
    assert_has(map, &["Title: unanswered", "Consent: left as it is", "Barrier: cookie_consent"]);
    assert_lacks(map, &["] to reject"]);
}

#[test]
fn a_refusal_at_a_price_is_pressed_in_no_locale() {
    let (site, mut client) = (Site::new(), Client::new());
    for [language, notice, accept, .., paid] in LOCALES {
        let map = client.open(&site.page("/", &page(language, &generic(notice, accept, paid))));
        assert_left_alone(&map);
        assert_has(&map, &["no free way to reject"]);
    }
    for paid in ["Reject (€2.99)", "Reject for 3 EUR", "Reject <small>£4/mo</small>", "Reject and go ad-free"] {
        assert_left_alone(&client.open(&site.page("/", &page("en", &generic("We use cookies.", "Accept", paid)))));
    }
}

/// The page says that it is English, whatever its banner speaks.
#[test]
fn a_refusal_at_a_price_is_pressed_under_no_provider() {
    let (site, mut client) = (Site::new(), Client::new());
    let labels = LOCALES.iter().map(|locale| locale[5]).chain(["Na, 4 €"]).cycle();
    let marked = PROVIDERS.iter().filter(|(_, banner)| banner.contains(">Na<")).cycle();
    for ((_, banner), paid) in marked.zip(labels).take(LOCALES.len() + 1) {
        assert_left_alone(&client.open(&site.page("/", &page("en", &banner.replace(">Na<", &format!(">{paid}<"))))));
    }
}

#[test]
fn a_site_pack_cannot_press_one_either() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "format: 2\nsite: club\nhosts: [localhost]\nflows:\n  consent.reject.club:\n    when: css('#ask')\n    steps:\n      \
        - {click: css('#ask [value=no]'), optional: true}\n      - {click: css('#save'), optional: true}\n";
    std::fs::create_dir(folder.path().join("sites")).unwrap();
    std::fs::write(
        folder.path().join("sites/club.yaml"),
        pack.replace("css('#ask [value=no]')", "\"css('#ask [value=no]')\""),
    )
    .unwrap();
    let packs = folder.path().to_str().unwrap();
    let arguments = ["serve", "--allow-local", "--timeout", "120", "--packs", packs];
    let (site, mut client) = (Site::new(), Client::of_program(env!("CARGO_BIN_EXE_pagelens"), &arguments));
    let mut open = |label: &str| {
        let banner = format!("<div id=ask><span value=no>{label}</span> <button id=save value=saved>Ya</button></div>");
        client.open(&site.page("/", &page("en", &banner)).replace("127.0.0.1", "localhost"))
    };
    assert_has(&open("Na"), &["Title: no", "Consent: rejected cookies (club)"]);
    assert_has(&open("Na, and pay"), &["Title: unanswered", "Consent: left as it is"]);
}
