//! `rules suggest --write`, and what `suggest` says of a rule that loses.

use super::scratch::{HEAD, Scratch, URL, page};
use crate::live::client::{assert_has, assert_lacks};

const PACK: &str = "sites/kiln.yaml";
const SKU: &str = "own-data: assigned('shopState').get('article.code')";

#[test]
fn a_pack_is_started_and_then_added_to_and_the_same_command_changes_nothing() {
    let scratch = Scratch::new();
    assert_has(&scratch.run(&["suggest", "teapot.html", "sku=TP-204", "--write"], 0), &["wrote sites/kiln.yaml"]);
    scratch.run(&["suggest", "teapot.html", "price=42", "--write"], 0);
    let pack = scratch.read(PACK);
    assert_has(&pack, &["\nformat: 2\n", SKU, "  product.price:\n"]);
    assert_eq!(pack.matches("\nfields:").count(), 1);

    let again = scratch.run(&["suggest", "teapot.html", "price=42", "sku=TP-204", "--write"], 0);
    assert_has(&again, &["already gives it", "nothing was written"]);
    assert_eq!(scratch.read(PACK), pack);
    scratch.run(&["check", "--strict"], 0);
    assert_eq!(scratch.data("teapot.html")["sku"], "TP-204");
}

#[test]
fn comments_encoding_and_line_endings_stay() {
    let before = format!(
        "{HEAD}fields:\n  # Töpferei.\n  product.brand: {{from: {{own: title()}}}}  # Why.\n\n# Tests.\ntests: []\n"
    );
    let after = before.replace("# Why.\n", &format!("# Why.\n  product.sku:\n    from:\n      {SKU}\n"));
    let savings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saved in savings {
        let scratch = Scratch::new();
        scratch.write(PACK, saved(&before));
        scratch.run(&["suggest", "teapot.html", "sku=TP-204", "--write"], 0);
        assert_eq!(std::fs::read(scratch.path().join(PACK)).unwrap(), saved(&after));
    }
}

#[test]
fn a_new_rule_goes_before_a_wrong_one_of_the_pack() {
    let scratch = Scratch::new();
    scratch.pack("fields:\n  product.sku:\n    from:\n      own-data: css('h1').text()\n");
    assert_has(&scratch.run(&["suggest", "teapot.html", "sku=TP-204", "--write"], 0), &["goes before `own-data`"]);
    assert_has(&scratch.read(PACK), &["own-data-2: assigned", "own-data: css('h1').text()"]);
    assert_eq!(scratch.data("teapot.html")["sku"], "TP-204");
}

#[test]
fn a_pack_that_is_broken_or_for_another_host_is_left_as_it_is() {
    let scratch = Scratch::new();
    for (pack, said) in
        [(format!("{HEAD}feilds: {{}}\n"), "feilds"), (HEAD.replace("kiln.ex", "oven.ex"), "does not apply")]
    {
        scratch.write(PACK, &pack);
        assert_has(&scratch.run(&["suggest", "teapot.html", "sku=TP-204", "--write", "--pack", PACK], 1), &[said]);
        assert_eq!(scratch.read(PACK), pack);
    }
}

#[test]
fn a_value_that_is_not_found_starts_no_pack() {
    let scratch = Scratch::new();
    assert_has(&scratch.run(&["suggest", "teapot.html", "sku=XX-1", "--write"], 1), &["no rule gives the value"]);
    assert!(!scratch.path().join("sites").exists());
}

#[test]
fn a_rule_that_loses_to_allow_says_so_and_the_way_out_works() {
    let scratch = Scratch::new();
    scratch.write("teapot.html", page("Stoneware teapot", "TP-204", 42).replace("cents: 4200", "member: 37"));
    let printed = scratch.run(&["suggest", "teapot.html", "price=37"], 1);
    assert_has(&printed, &["WARNING: this rule loses to `allow` at rules/", "42.00"]);

    let written = scratch.run(&["suggest", "teapot.html", "price=37", "--write"], 1);
    let way_out = written.lines().find(|line| line.starts_with("allow: ")).unwrap();
    scratch
        .write(PACK, scratch.read(PACK).replace("  product.price:\n", &format!("  product.price:\n    {way_out}\n")));
    assert_lacks(&scratch.run(&["suggest", "teapot.html", "price=37", "--write"], 0), &["loses"]);
    assert_eq!(scratch.data("teapot.html")["price"].as_str().unwrap().parse(), Ok(37.0));
}

#[test]
fn a_rule_that_loses_to_confirm_says_so() {
    let scratch = Scratch::new();
    scratch.pack("fields:\n  product.sku:\n    confirm: title()\n    from: {title: title()}\n");
    let printed = scratch.run(&["suggest", "teapot.html", "sku=TP-204"], 1);
    assert_has(&printed, &["loses to `confirm` at sites/kiln.yaml:7", "Stoneware teapot"]);
}

#[test]
fn a_field_that_the_type_lacks_is_said_and_the_type_can_be_given() {
    let scratch = Scratch::new();
    scratch.write("bare.html", "<h1>Teapot</h1><p class=article-code>TP-204</p>");
    let words = ["suggest", "bare.html", "sku=TP-204", "--url", URL, "--write"];
    assert_has(&scratch.run(&words, 0), &["Also give `type=product_detail`"]);
    assert_lacks(&scratch.run(&[&words[..], &["type=product_detail"]].concat(), 0), &["warning"]);
    assert_has(&scratch.read(PACK), &["own-address: +30 if path('/p/*')"]);
    assert_eq!(scratch.data("bare.html")["sku"], "TP-204");
}

#[test]
fn a_pack_of_format_1_is_migrated_and_means_the_same() {
    let scratch = Scratch::new();
    let hook = "# Ours.\nlet:\n  product_title: css('.shelf')\n";
    scratch.write(PACK, format!("{}{hook}", HEAD.replace("format: 2", "format: 1")));
    let name = scratch.data("teapot.html")["name"].clone();
    assert_has(&scratch.run(&["suggest", "teapot.html", "sku=TP-204", "--write"], 0), &["format 2"]);
    assert_has(&scratch.read(PACK), &["format: 2\n", "# Ours.", "set:\n  product_title: css('.shelf')", SKU]);
    assert_eq!(scratch.data("teapot.html")["name"], name);
}
