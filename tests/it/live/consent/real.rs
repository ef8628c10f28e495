//! Real banners, which `.ci/install-banners` puts under `target/`. Each page shows the choice that its banner stored.

use std::process::Command;
use std::sync::Once;

use pagelens::{Browser, BrowserOptions, Consent, Packs};

use super::words::LOCALES;
use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks, options};
use crate::live::site::Site;

/// `stored` is a script's expression of the cookies' text `jar`: whether statistics are allowed, or undefined.
struct Banner {
    provider: &'static str,
    setup: String,
    stored: &'static str,
}

fn klaro(language: &str, settings: &str) -> Banner {
    let setup = format!(
        "<script>klaroConfig = {{lang: '{language}', acceptAll: true, {settings}
        services: [{{name: 'statistics', purposes: ['analytics'], default: true}}]}}</script>
        <script defer src=/klaro/dist/klaro.js></script>"
    );
    Banner { provider: "klaro", setup, stored: r#"jar.match(/"statistics":(true|false)/)?.[1]"# }
}

fn tarteaucitron(language: &str, settings: &str) -> Banner {
    let setup = format!(
        "<script>tarteaucitronForceLanguage = '{language}'</script><script src=/tarteaucitronjs/tarteaucitron.js></script>
        <script>tarteaucitron.init({{{settings}}}); tarteaucitron.job = ['iframe']</script>"
    );
    Banner { provider: "tarteaucitron", setup, stored: "jar.match(/iframe=(true|false)/)?.[1]" }
}

/// This one and Osano's come without translations, so sites give their own words.
fn vanilla([language, notice, accept, refuse, ..]: [&str; 6], in_first_layer: bool) -> Banner {
    let first = if in_first_layer { refuse } else { "" };
    let setup = format!(
        "<link rel=stylesheet href=/vanilla-cookieconsent/dist/cookieconsent.css>
        <script src=/vanilla-cookieconsent/dist/cookieconsent.umd.js></script><script>CookieConsent.run({{hideFromBots: false,
        categories: {{necessary: {{enabled: true, readOnly: true}}, statistics: {{enabled: true}}}},
        language: {{default: '{language}', translations: {{{language}: {{
          consentModal: {{description: '{notice}', acceptAllBtn: '{accept}', acceptNecessaryBtn: '{first}', showPreferencesBtn: 'More'}},
          preferencesModal: {{title: 'More', acceptAllBtn: '{accept}', acceptNecessaryBtn: '{refuse}', sections: []}}}}}}}}}})</script>"
    );
    Banner {
        provider: "cookieconsent",
        setup,
        stored: r#"jar.match(/"categories":\[(.*?)\]/)?.[1].includes('statistics')"#,
    }
}

fn osano([_, notice, accept, refuse, ..]: [&str; 6]) -> Banner {
    let setup = format!(
        "<link rel=stylesheet href=/cookieconsent/build/cookieconsent.min.css><script src=/cookieconsent/build/cookieconsent.min.js></script>
        <script>cookieconsent.initialise({{type: 'opt-in', palette: {{popup: {{background: '#eee'}}, button: {{background: '#ccc'}}}},
        content: {{message: '{notice}', allow: '{accept}', deny: '{refuse}'}}}})</script>"
    );
    Banner {
        provider: "osano",
        setup,
        stored: "({allow: true, deny: false})[jar.match(/cookieconsent_status=(\\w+)/)?.[1]]",
    }
}

fn open(client: &mut Client, language: &str, Banner { setup, stored, .. }: &Banner) -> String {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let installed = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/install-banners")).status();
        assert!(installed.is_ok_and(|status| status.success()), "these tests need npm, to install the banners");
    });
    let page = format!(
        "<html lang={language}><title>Club</title><main><h1>Rowing club</h1><p>{}</p><p id=shown></p></main><script>
        for (const cookie of document.cookie.split('; ')) document.cookie = cookie + '; max-age=0; path=/';
        const show = () => {{ const jar = decodeURIComponent(document.cookie), text = 'Stored: ' + {stored};
          if (shown.textContent !== text) shown.textContent = text; requestAnimationFrame(show) }}; show()</script>{setup}",
        "1924 · 1958 · 2011 ".repeat(30)
    );
    super::open_with_banner(client, &Site::of("target/banners/node_modules").page("/", &page))
}

#[track_caller]
fn assert_refuses(client: &mut Client, language: &str, banner: &Banner) {
    let map = open(client, language, banner);
    assert_has(&map, &[&format!("Consent: rejected cookies ({})", banner.provider)]);
    assert_lacks(&map, &["Barrier:"]);
    client.wait_for("Stored: false");
}

#[test]
fn klaro_stores_the_refusal_in_each_of_its_languages() {
    let mut client = Client::new();
    for language in ["en", "de", "fr", "es", "it", "pt", "nl", "zh", "ru", "pl", "ro", "sv", "tr"] {
        assert_refuses(&mut client, language, &klaro(language, ""));
    }
    assert_refuses(&mut client, "de", &klaro("de", "mustConsent: true,"));
}

#[test]
fn tarteaucitron_stores_the_refusal_in_each_of_its_languages() {
    let mut client = Client::new();
    for [language, ..] in LOCALES.into_iter().filter(|[language, ..]| *language != "sl") {
        assert_refuses(&mut client, language, &tarteaucitron(language, ""));
    }
    assert_refuses(&mut client, "fr", &tarteaucitron("fr", "DenyAllCta: false"));
}

#[test]
fn vanilla_cookieconsent_stores_the_refusal_in_each_locale() {
    let mut client = Client::new();
    for locale in LOCALES {
        assert_refuses(&mut client, locale[0], &vanilla(locale, true));
    }
    assert_refuses(&mut client, "en", &vanilla(LOCALES[0], false));
}

#[test]
fn osano_stores_the_refusal_in_each_locale() {
    let mut client = Client::new();
    for locale in LOCALES {
        assert_refuses(&mut client, locale[0], &osano(locale));
    }
}

#[test]
fn each_stores_an_approval_when_asked() {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { consent: Some(Consent::Accept), ..options() });
    let mut client = Client::of(&browser);
    for banner in [klaro("de", ""), tarteaucitron("de", ""), vanilla(LOCALES[1], true), osano(LOCALES[1])] {
        assert_has(&open(&mut client, "de", &banner), &[&format!("Consent: accepted cookies ({})", banner.provider)]);
        client.wait_for("Stored: true");
    }
    RUNTIME.block_on(browser.close());
}

#[test]
fn none_stores_a_refusal_that_costs_money() {
    let (mut client, [language, notice, accept, _, negated, paid]) = (Client::new(), LOCALES[3]);
    let locale = [language, notice, accept, paid, negated, paid];
    let reworded = klaro(language, &format!("translations: {{es: {{decline: '{paid}'}}}},"));
    for banner in [reworded, vanilla(locale, true), osano(locale)] {
        assert_has(&open(&mut client, language, &banner), &["Consent: left as it is", "no free way to reject"]);
        client.wait_for("Stored: undefined");
    }
}
