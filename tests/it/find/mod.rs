//! The queries of `find`, on a page that needs no browser.

#[cfg(feature = "cli")]
mod command;

use pagelens::{LookupError, Matches, Options, Packs, PageAnalysis, Snapshot};

const SHOP: &str = include_str!("../../pages/find/shop.html");

fn find_in(html: &str, packs: &Packs, query: &str) -> Result<Matches, LookupError> {
    PageAnalysis::new(&Snapshot::from_html(html, None).unwrap(), packs, &Options::default()).find(query)
}

fn find(query: &str) -> Result<Matches, LookupError> {
    find_in(SHOP, &Packs::embedded(), query)
}

fn references(found: &Matches) -> Vec<u32> {
    let mut references: Vec<_> = found.controls.iter().map(|control| control.reference).collect();
    references.sort_unstable();
    references
}

/// Each query finds just these controls, and has nothing to remark.
#[track_caller]
fn check(cases: &[(&str, &[u32])]) {
    for &(query, wanted) in cases {
        let found = find(query).unwrap();
        assert_eq!((&references(&found)[..], &found.notes[..]), (wanted, &[][..]), "{query}\n{found}");
    }
}

#[test]
fn filters_are_parted_in_any_of_the_usual_ways() {
    for separator in ["; ", ";", " ", " && ", " AND ", ", ", "\n"] {
        check(&[(&format!("type:button{separator}intent:login"), &[5])]);
    }
    check(&[("TYPE:Button Intent:Log-In;", &[5]), ("type: button intent: login", &[5]), ("type:button mug", &[8])]);
}

#[test]
fn a_type_is_a_role_a_tag_or_an_inputs_type() {
    check(&[
        ("type:input[email]", &[3]),
        ("type:input[type=\"password\"]", &[4]),
        ("type:input[text]", &[9, 10]),
        ("type:input[pass", &[4]),
        ("type:input", &[3, 4, 9, 10]),
        ("type:email,password", &[3, 4]),
        ("type:a group:main", &[6, 12]),
    ]);
}

#[test]
fn a_group_goes_by_its_kind_or_its_own_name() {
    check(&[
        ("group:Login Form", &[3, 4, 5, 6]),
        ("group:\"Sign-in form\"", &[3, 4, 5, 6]),
        ("group:login form type:button", &[5]),
        ("group:Login Form forgot", &[6]),
        ("group:form-login email", &[3]),
        ("group:Shipping address", &[9]),
        ("group:billing", &[10]),
        ("group:Addresses Form", &[9, 10, 11]),
        ("group:Departments", &[1, 2]),
        ("group:nav", &[1, 2]),
        ("group:Header", &[1, 2]),
        ("group:Spring offer", &[13]),
        ("group:dialog", &[13]),
        ("group:Footer", &[14]),
        ("group:Page", &[15]),
    ]);
}

#[test]
fn a_form_without_its_element_has_its_links_but_not_the_pages() {
    let fields = "<input aria-label=User> <input type=password> <button>Log in</button> <a href=/lost>Help</a>";
    let found = |html: &str| references(&find_in(html, &Packs::embedded(), "group:Login Form").unwrap());
    assert_eq!(found(&format!("<a href=/>Home</a> <div>{fields}</div>")), [2, 3, 4, 5]);
    assert_eq!(found(&format!("<a href=/>Home</a> {fields}")), [2, 3, 4]);
}

#[test]
fn ids_are_refs_or_names() {
    check(&[
        ("id:1,3,5", &[1, 3, 5]),
        ("id:1, 2, @5 type:link", &[1, 2]),
        ("id:7", &[7]),
        ("id:form-login-email,12", &[3, 12]),
    ]);
    let both = find("id:2").unwrap();
    assert_eq!((references(&both), both.notes.len()), (vec![2, 11], 1));
}

#[test]
fn patterns_and_parts_match_names_placeholders_and_addresses() {
    check(&[
        ("label~/checkout/i", &[12]),
        ("label~/checkout/", &[12]),
        ("label~/checkout/m", &[]),
        ("label~/^(home|pots; pans)$/i; type:link", &[1, 2]),
        ("label~/to c/i href:/pay", &[12]),
        ("label~\"Add to\"", &[7, 8]),
        ("label~/pots href:/pots/", &[2]),
        (r"placeholder~/@\w+\.com/", &[3]),
        (r"href~/\.pdf$/", &[14]),
    ]);
}

#[test]
fn words_reach_a_group_or_an_address_only_if_no_control_has_them() {
    check(&[("Login Form", &[3, 4, 5, 6]), ("wholesale", &[15]), ("password", &[4, 6]), ("14:30", &[])]);
}

#[test]
fn each_of_shadow_webs_intents_is_there() {
    check(&[
        ("intent:buy", &[7, 8]),
        ("intent:checkout", &[12]),
        ("intent:extract", &[14]),
        ("intent:navigate", &[1, 2, 6]),
        ("intent:fill_form", &[3, 4, 5, 9, 10, 11]),
        ("intent:buy,checkout", &[7, 8, 12]),
    ]);
}

#[test]
fn intents_work_in_every_locale() {
    let locales = [
        ("cs", "Přihlásit se|Hledat|Koupit|Číst dále|Stáhnout|Zpět|Odeslat"),
        ("de", "Anmelden|Suchen|Kaufen|Mehr erfahren|Herunterladen|Zurück|Absenden"),
        ("en", "Sign in|Search|Purchase|Learn more|Download|Back|Submit"),
        ("es", "Iniciar sesión|Buscar|Comprar|Leer más|Descargar|Volver|Enviar"),
        ("fr", "Se connecter|Rechercher|Acheter|En savoir plus|Télécharger|Retour|Envoyer"),
        ("it", "Accedi|Cerca|Acquista|Scopri di più|Scarica|Indietro|Invia"),
        ("ja", "ログイン|検索|購入する|詳しく見る|ダウンロード|戻る|送信"),
        ("ko", "로그인|검색|구매하기|자세히 보기|다운로드|뒤로|보내기"),
        ("nl", "Inloggen|Zoeken|Kopen|Lees meer|Downloaden|Terug|Verzenden"),
        ("pl", "Zaloguj się|Szukaj|Kup|Czytaj więcej|Pobierz|Wstecz|Wyślij"),
        ("pt", "Entrar|Pesquisar|Comprar|Saiba mais|Baixar|Voltar|Enviar"),
        ("ro", "Autentificare|Caută|Cumpără|Citește mai mult|Descarcă|Înapoi|Trimite"),
        ("ru", "Войти|Поиск|Купить|Подробнее|Скачать|Назад|Отправить"),
        ("sl", "Prijava|Išči|Kupi|Preberi več|Prenesi|Nazaj|Pošlji"),
        ("sv", "Logga in|Sök|Köp|Läs mer|Ladda ner|Tillbaka|Skicka"),
        ("tr", "Giriş yap|Ara|Satın al|Devamını oku|İndir|Geri|Gönder"),
        ("zh", "登录|搜索|购买|了解更多|下载|返回|提交"),
    ];
    assert_eq!(locales.len(), std::fs::read_dir("locales").unwrap().count());
    let packs = Packs::embedded();
    for (locale, names) in locales {
        let buttons: String = names.split('|').map(|name| format!("<button>{name}</button>")).collect();
        let html = format!("<html lang={locale}>{buttons}");
        for (intent, reference) in
            ["login", "search", "buy", "read", "extract", "navigate", "fill_form"].iter().zip(1..)
        {
            let found = find_in(&html, &packs, &format!("intent:{intent}")).unwrap();
            assert_eq!(references(&found), [reference], "{locale} {intent}");
        }
    }
}

#[test]
fn a_pack_adds_an_intent_and_a_group() {
    let folder = tempfile::tempdir().unwrap();
    let pack = "format: 2\nwords: {decline: [no thanks]}\nintents:\n  decline: controls().says('decline')\n\
                control_groups:\n  wish_list: css('main ul')\n";
    std::fs::write(folder.path().join("own.yaml"), pack).unwrap();
    let packs = Packs::load(&[folder.path()]).unwrap();
    assert_eq!(references(&find_in(SHOP, &packs, "intent:decline").unwrap()), [13]);
    assert_eq!(references(&find_in(SHOP, &packs, "group:Wish list").unwrap()), [7, 8]);
}

#[test]
fn what_no_page_can_have_is_an_error_that_lists_what_there_is() {
    for (query, said) in [
        ("intent:fly", "add_to_cart, "),
        ("type:buton", "button, checkbox"),
        ("type:input[mail]", "input[email]"),
        ("label~/(open/i", "unclosed group"),
        ("label~/open/q", "flags are"),
        ("type:link OR type:button", "type:link,button"),
        (" ; ", "a few words"),
    ] {
        let error = find(query).unwrap_err().to_string();
        assert!(error.contains(said), "{query}: {error}");
    }
}

#[test]
fn what_this_page_has_not_is_a_note_that_lists_what_it_has() {
    for (query, wanted, said) in [
        ("group:Checkout Form", &[][..], "login form"),
        ("group:Cellar", &[], "fieldset \"Billing address\""),
        ("group:Login Panel", &[], "\"panel\" is in no group's name"),
        ("id:1,99", &[1], "between 1 and 15"),
        ("id:nothing", &[], "ids are like"),
        ("type:slider", &[], "input[email]"),
        ("intent:quantity", &[], "buy, checkout"),
        ("lable~cart type:button", &[], "label~ placeholder~"),
    ] {
        let found = find(query).unwrap();
        assert!(references(&found) == wanted && found.notes.concat().contains(said), "{query}: {found}");
    }
    assert!(find("error:e42").unwrap().mentions[0].snippet.contains("one is lost"));
}

#[test]
fn no_query_makes_it_panic() {
    let pieces = [
        "label~", "href~", "href:", "group:", "id:", "type:", "intent:", "/", "\\", "\"", ";", "&&", "&", " ", ",",
        "[", "é", "İ", "i", "AND", "1", "form", "\n",
    ];
    let (page, mut random) =
        (Snapshot::from_html("<form><button>é</button></form>", None).unwrap(), fastrand::Rng::with_seed(7));
    let analysis = PageAnalysis::new(&page, &Packs::embedded(), &Options::default());
    for _ in 0..1500 {
        let query: String = (0..random.usize(1..8)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(analysis.find(&query).ok().is_none_or(|found| found.among == 1), "{query}");
    }
}
