//! Whose `$names` a pack reads and changes.

use super::scratch::{Scratch, URL};
use crate::live::client::assert_has;

const HEAD: &str = "format: 2\nsite: kiln\nhosts: [kiln.example]\n";

/// A teapot whose price is in its JSON-LD alone, beside a promotion's.
fn shop(rules: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "teapot.html",
        r#"<title>Teapot</title><script>window.promos = [{price: "5.00"}]</script>
        <script type="application/ld+json">{"@type": "Product", "name": "Teapot", "offers": {"price": "42.00"}}</script>
        <h1>Teapot</h1><button>Add to cart</button>"#,
    );
    scratch.write("sites/kiln.yaml", format!("{HEAD}{rules}"));
    scratch
}

fn eval(scratch: &Scratch, expression: &str) -> String {
    scratch.run(&["eval", "teapot.html", "--url", URL, expression], 0)
}

#[test]
fn a_let_hides_a_public_name_in_its_own_file_alone() {
    let scratch = shop(
        "let: {offers: assigned('window.promos')}\nfields: {product.promotion: {from: {own: $offers.get('price').money()}}}",
    );
    assert_has(&eval(&scratch, "field('product.price')"), &["42.00"]);
    assert_has(&eval(&scratch, "field('product.promotion')"), &["5.00"]);
    assert_has(&scratch.run(&["check", "--strict"], 0), &["0 errors, 0 warnings"]);
}

#[test]
fn set_replaces_it_for_all() {
    assert_has(&eval(&shop("set: {offers: assigned('window.promos')}"), "field('product.price')"), &["5.00"]);
}

#[test]
fn a_name_that_is_misspelt_private_or_mistyped_is_refused_at_its_line() {
    for (rules, cause) in [
        ("set: {tile_name: css('h2')}", "did you mean `tile_names`?"),
        ("set: {parts: css('div')}", "there is no public name `parts`"),
        ("set: {tiles: title()}", "expected Node, but this gives Text"),
        ("set: {heading: {signals: {a: +1 if it}}}", "`$heading` is no pick"),
        ("picks: {prices: {signals: {a: +1 if it}}}", "move it under `set`"),
        ("fields: {product.sku: {from: {a: $parts}}}", "`$parts` is not public"),
        ("imports: {page-parts: [parts]}", "only a generic pack has `imports`"),
        ("let: {type: title()}", "`$type` is given by the engine"),
    ] {
        assert_has(&shop(rules).run(&["check"], 1), &["sites/kiln.yaml:4:", cause]);
    }
}

#[test]
fn a_hook_under_let_is_warned_of() {
    for (name, help) in [("tile_names", "move it under `set`"), ("tile_name", "did you mean `tile_names`?")] {
        let printed = shop(&format!("let: {{{name}: css('h2')}}")).run(&["check", "--strict"], 1);
        assert_has(&printed, &[&format!("nothing reads `${name}`"), help]);
    }
}

#[test]
fn two_files_of_a_site_keep_their_own_lets() {
    let scratch = shop("let: {code: \"'A'\"}\nfields: {product.one: {from: {own: $code.lower()}}}");
    scratch.write(
        "sites/more.yaml",
        format!("{HEAD}let: {{code: \"'B'\"}}\nfields: {{product.two: {{from: {{own: $code.lower()}}}}}}"),
    );
    assert_has(&eval(&scratch, "[field('product.one'), field('product.two')].join('+')"), &["a+b"]);
}

#[test]
fn a_generic_pack_imports_what_another_exports() {
    let scratch = shop("");
    let field = "fields: {product.landmarks: {from: {own: $text_length}}}";
    scratch.write("rules/mine.yaml", format!("format: 2\n{field}"));
    assert_has(&scratch.run(&["check"], 1), &["imports: {page-parts: [text_length]}"]);
    for format in [1, 2] {
        scratch.write("rules/mine.yaml", format!("format: {format}\nimports: {{page-parts: [text_length]}}\n{field}"));
        assert_has(&eval(&scratch, "field('product.landmarks') > 5"), &["true"]);
    }
}

#[test]
fn a_test_can_expect_a_name() {
    let pack = |expected: &str| {
        shop(&format!(
            "let: {{promos: assigned('window.promos').get('price')}}\ntests: [{{page: teapot.html, url: '{URL}', expect: {expected}}}]"
        ))
    };
    assert_has(
        &pack("{$promos: '5.00', $heading: Teapot, $tiles: null}").run(&["test", "--no-snapshots"], 0),
        &["1 passed"],
    );
    assert_has(&pack("{$promos: '6.00'}").run(&["test", "--no-snapshots"], 1), &["`$promos` is wrong", "5.00"]);
    assert_has(&pack("{$promo: null}").run(&["test", "--no-snapshots"], 1), &["did you mean `$promos`?"]);
}

#[test]
fn a_fault_in_a_record_is_shown_at_its_key() {
    let scratch = shop("set:\n  records:\n    each: css('li')\n    fields:\n      name: it\n      price: it.mony()\n");
    assert_has(&scratch.run(&["check"], 1), &["sites/kiln.yaml:9:17", "did you mean `money`?"]);
}

#[test]
fn migrate_writes_what_loads_and_keeps_comments_and_line_endings() {
    let scratch = shop("");
    let old = "\u{feff}site: kiln # Ours.\r\nhosts: [kiln.example]\r\nlet:\r\n  # On purpose.\r\n  offers: assigned('window.promos')\r\n";
    scratch.write("sites/kiln.yaml", old);
    assert_has(&scratch.run(&["check", "--strict"], 0), &["sites/kiln.yaml has format 1"]);
    let before = eval(&scratch, "field('product.price')");
    assert_has(&scratch.run(&["migrate"], 0), &["wrote sites/kiln.yaml", "migrated 1 pack"]);
    let new = old.replace("site:", "format: 2\r\nsite:").replace("let:", "set:");
    assert_eq!((scratch.read("sites/kiln.yaml"), eval(&scratch, "field('product.price')")), (new.clone(), before));
    assert_has(&scratch.run(&["migrate"], 0), &["migrated 0 packs"]);
    assert_eq!(scratch.read("sites/kiln.yaml"), new);
}

#[test]
fn migrate_writes_nothing_if_a_pack_has_a_fault() {
    let (scratch, old) = (shop(""), "format: 1\nsite: kiln\nhosts: [kiln.example]\nlet: {tiles: $parts}\n");
    scratch.write("sites/kiln.yaml", old);
    assert_has(&scratch.run(&["migrate"], 1), &["sites/kiln.yaml:4:14", "`$parts` is not public"]);
    assert_eq!(scratch.read("sites/kiln.yaml"), old);
}

#[test]
fn what_a_replacement_sets_wins_over_the_built_in_files_after_it() {
    let scratch = shop("");
    scratch.write("own/rules/checkout.yaml", "format: 2\nset: {offers: assigned('window.promos')}");
    let [page, packs] = ["teapot.html", "own"].map(|name| scratch.path().join(name).to_str().unwrap().to_owned());
    let map = crate::program::pagelens(&["map", &page, "--packs", &packs, "--format", "json"], b"").json();
    assert_eq!(map["data"]["price"], "5.00");
    assert_has(&scratch.run(&["eval", "teapot.html", "--packs", "own", "field('product.price')"], 0), &["5.00"]);
}
