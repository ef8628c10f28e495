//! `rules record`.

use super::scratch::{Scratch, URL, page};
use crate::live::client::{assert_has, assert_lacks};
use crate::live::site::Site;

/// Secrets where trimming alone would not remove them: beside what the map shows, and in it.
const PRIVATE: &str = r#"<meta name=csrf-token content=SECRET1>
    <form action="/cart?authenticity_token=SECRET2"><input type=hidden name=state value=SECRET3>
    <label>Note <input name=note value=SECRET4></label><label>Card text <textarea>SECRET5</textarea></label></form>
    <a href="/next?colour=red&session_id=SECRET6">More teapots</a>
    <script>shopState = {"article": {"maker": "Hollow Lane", "accessToken": "SECRET7", "who": "SECRET8"}};
    document.cookie = "id=SECRET9"</script>"#;

#[test]
fn a_fixture_is_small_and_free_of_secrets_and_its_test_passes() {
    let scratch = Scratch::new();
    let ballast =
        format!("<style>{}</style><script>var a = '{}'</script>", ".a{top:0}".repeat(5000), "x".repeat(50_000));
    scratch.write("page.html", page("Stoneware teapot", "TP-204", 42) + PRIVATE + &ballast);
    let rule = "fields:\n  product.brand: {from: {own: assigned('shopState').get('article.maker')}}\n";
    scratch.pack(&format!("tests:\n- html: <p>x</p>\n  expect: {{sku: null}}\n\n# A comment stays.\n{rule}"));
    scratch.run(&["record", "page.html", "--url", "https://kiln.example/p/teapot?token=SECRET0"], 0);

    let (fixture, pack) = (scratch.read("tests/pages/kiln/teapot.json"), scratch.read("sites/kiln.yaml"));
    assert!(fixture.len() < 5000, "{fixture}");
    assert_lacks(&(fixture + &pack), &["SECRET"]);
    assert_has(
        &pack,
        &["\n- page: tests/pages/kiln/teapot.json", "To confirm", "brand: \"Hollow Lane\"", "# A comment stays."],
    );
    assert_has(&scratch.run(&["test"], 0), &["2 passed"]);
}

#[test]
fn trimming_keeps_the_map_of_the_example_page() {
    let scratch = Scratch::new();
    let (example, url) = (format!("{}/{}", super::scratch::PROJECT, crate::program::EXAMPLE), URL);
    scratch.run(&["record", &example, "--url", url], 0);
    let map = |file: &str| {
        let text = crate::program::pagelens(&["map", file, "--url", url], b"").stdout;
        text.split_once("## Meta").unwrap().0.to_owned()
    };
    assert_eq!(map(scratch.path().join("tests/pages/kiln/teapot.json").to_str().unwrap()), map(&example));
}

#[test]
fn a_live_page_is_recorded_as_its_scripts_left_it() {
    let (scratch, site) = (Scratch::new(), Site::new());
    let script = "<input id=note aria-label=Note><script>note.value = 'SEC' + 'RET'; document.querySelector('h1').append(', glazed')</script>";
    let url = site.page("/p/teapot", &(page("Stoneware teapot", "TP-204", 42) + script));
    scratch.run(&["record", &url, "--allow-local", "--allow-host=127.0.0.1", "--timeout=120"], 0);
    let fixture = scratch.read("tests/pages/127-0-0-1/teapot.json");
    assert_has(&fixture, &["glazed", "\"rect\""]);
    assert_lacks(&fixture, &["SECRET"]);
    assert_has(&scratch.read("sites/127-0-0-1.yaml"), &["\n    captured: 2"]);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
}

#[test]
fn a_page_on_which_a_test_would_check_nothing_is_refused() {
    let scratch = Scratch::new();
    scratch.write("bare.html", "<p class=code>TP-204</p>");
    let record = |url| scratch.run(&["record", "bare.html", "--url", url, "--pack", "sites/kiln.yaml"], 1);
    assert_has(&scratch.run(&["record", "bare.html", "--url", URL], 1), &["would check nothing"]);
    assert!(!scratch.path().join("sites").exists());

    let pack =
        "format: 2\nsite: kiln\nhosts: [kiln.example]\nfields: {product.sku: {from: {own: css('.code').text()}}}\n";
    scratch.write("sites/kiln.yaml", pack);
    assert_has(&record(URL), &["would check nothing", "`product.sku` finds a value"]);
    assert_has(&record("https://oven.example/"), &["does not apply"]);
    assert_eq!(scratch.read("sites/kiln.yaml"), pack);
    assert!(!scratch.path().join("tests").exists());
}

#[test]
fn the_test_of_a_list_expects_its_ends_whichever_pack_found_them() {
    let scratch = Scratch::new();
    let card = |number| {
        format!("<li><a href=/p/{number}><img src=/{number}.jpg>Teapot number {number}</a><p>£{number}.00</p>")
    };
    scratch.write(
        "pots.html",
        format!("<html lang=en><h1>Search results</h1><ul>{}</ul>", (1..=8).map(card).collect::<String>()),
    );
    assert_has(
        &scratch.run(&["record", "pots.html", "--url", "https://kiln.example/search?q=teapot"], 0),
        &["no evidence"],
    );
    assert_has(&scratch.read("sites/kiln.yaml"), &["Teapot number 1", "Teapot number 8", "\"8.00\""]);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
}

#[test]
fn a_rule_that_was_passed_over_is_named() {
    let scratch = Scratch::new();
    scratch.pack("fields: {product.price: {from: {own: css('.gone').money()}}}\n");
    assert_has(
        &scratch.run(&["record", "teapot.html"], 0),
        &["`product.price` comes from rules/", "inherited: [price]"],
    );
}

#[test]
fn a_large_page_is_mapped_few_times_and_loses_what_no_rule_reads() {
    let scratch = Scratch::new();
    let entries: String = (0..600).map(|number| format!("unread{number}: 'SECRET', ")).collect();
    let text = |number| format!("<p data-n{number}=SECRET>Firing {number}: {}</p>", "the glaze is thick. ".repeat(30));
    let page = page("Stoneware teapot", "TP-204", 42).replace("postage", &format!("{entries}postage"));
    scratch.write("page.html", page + &(0..200).map(text).collect::<String>());
    scratch.pack("fields: {product.sku: {from: {own: assigned('shopState').get('article.code')}}}\n");
    let mut record = super::scratch::command(scratch.path(), &["record", "page.html"]);
    let log = String::from_utf8(record.env("PAGELENS_LOG", "pagelens=debug").output().unwrap().stderr).unwrap();
    let trials = log.split_whitespace().filter_map(|word| word.strip_prefix("trials=")?.parse::<usize>().ok());
    assert!((1..60).contains(&trials.sum::<usize>()), "{log}");
    assert_lacks(&scratch.read("tests/pages/kiln/teapot.json"), &["SECRET"]);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
}
