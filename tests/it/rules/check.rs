//! `rules check` and `rules new`.

use super::scratch::Scratch;
use crate::live::client::assert_has;

#[test]
fn a_host_under_another_sites_star_is_claimed_twice() {
    for (host, is_contested) in [("amazon.co.uk", true), ("www.amazon.de", true), ("amazon.github.io", false)] {
        let scratch = Scratch::new();
        scratch.write("sites/rival.yaml", format!("site: rival\nhosts: [{host}]"));
        let said = scratch.run(&["check"], 0);
        assert_eq!(said.contains("is claimed twice: also by sites/amazon.yaml"), is_contested, "{host}: {said}");
    }
}

#[test]
fn every_fault_is_reported_in_one_run_with_what_was_meant() {
    let scratch = Scratch::new();
    scratch.pack("hiden: .x\nevidence: synthetik\nlet:\n  a: css('h1').txt()\n  b: $headng\nregions: gb\npicks:\n  p: {amng: x}\n");
    assert_has(
        &scratch.run(&["check"], 1),
        &[
            "sites/kiln.yaml:5:1",
            "did you mean `hidden`?",
            "sites/kiln.yaml:6:11",
            "did you mean `synthetic`?",
            "sites/kiln.yaml:8:16",
            "did you mean `text`?",
            "did you mean `$heading`?",
            "`regions` must be a list",
            "sites/kiln.yaml:12:7",
            "did you mean `among`?",
            "the pick `p` has no candidates",
            "7 errors",
        ],
    );
}

#[test]
fn likely_faults_are_warnings_that_fail_only_when_strict() {
    let scratch = Scratch::new();
    scratch.pack("let:\n  a: css('.css-1q2w3e').says('add_to_kart')\nfields:\n  product.prise: {from: {a: title()}}\n");
    scratch.write("sites/rival.yaml", "site: rival\nhosts: [kiln.example]\nwords: {sold_outt: [gone]}");
    let expected = [
        "`css-1q2w3e` looks generated",
        "did you mean `add_to_cart`?",
        "did you mean `product.price`?",
        "`kiln.example` is claimed twice",
        "unknown term `sold_outt`",
    ];
    assert_has(&scratch.run(&["check"], 0), &expected);
    scratch.run(&["check", "--strict"], 1);
}

#[test]
fn new_packs_pass_and_never_replace_anything() {
    let scratch = Scratch::new();
    for arguments in [["site", "https://www.kiln.co.uk/p/1"], ["site", "zara.com"], ["locale", "cy"], ["locale", "de"]]
    {
        scratch.run(&[&["new"], &arguments[..]].concat(), 0);
    }
    assert_has(
        &scratch.read("sites/kiln.yaml"),
        &["# yaml-language-server: $schema=../schemas/pack.json", "[kiln.co.uk]"],
    );
    assert_has(&scratch.read("sites/zara-com.yaml"), &["site: zara\n"]);
    assert_has(&scratch.read("locales/de-additions.yaml"), &["locale: de\n"]);
    assert_has(&scratch.read("schemas/pack.json"), &["\"description\""]);
    assert_has(&scratch.run(&["check", "--strict"], 0), &["checked 4 packs", "locale cy: 0 of the"]);

    scratch.write(
        "locales/cy.yaml",
        scratch.read("locales/cy.yaml").replace("  add_to_cart: []", "  add_to_cart: [prynu]"),
    );
    assert_has(&scratch.run(&["check", "locales/cy.yaml"], 0), &["locale cy: 1 of the"]);
    assert_has(&scratch.run(&["new", "locale", "cy"], 1), &["already there"]);
    assert_has(&scratch.run(&["new", "locale", "../x"], 1), &["not a language code"]);
    assert_has(&scratch.run(&["new", "site", "no host"], 1), &["not a host"]);
}

#[test]
fn the_yaml_of_other_tools_is_left_alone_unless_it_is_named() {
    let scratch = Scratch::new();
    scratch.pack("");
    scratch.write("locales/app.yml", "en:\n  greeting: Hello\n");
    assert_has(&scratch.run(&["check"], 0), &["checked 1 pack"]);
    assert_has(&scratch.run(&["check", "locales/app.yml"], 1), &["unknown key `en`"]);
    assert_has(&scratch.run(&["check", "absent.yaml"], 1), &["cannot read absent.yaml"]);
}
