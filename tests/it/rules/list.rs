//! `rules suggest --item`: from two items to the rules of a list.

use serde_json::Value;

use super::scratch::Scratch;
use crate::live::client::{assert_has, assert_lacks};

const URL: &str = "https://kiln.example/c/pots";
const ITEMS: [&str; 4] = ["--item", "Teapot=42.00", "--item", "Cup=9.50"];
const GOODS: [(&str, &str); 4] = [("Teapot", "42.00"), ("Cup", "9.50"), ("Jug", "18.00"), ("Bowl", "12.25")];

fn shop(before: &str, card: impl Fn(&str, &str) -> String, after: &str) -> Scratch {
    let (scratch, cards) = (Scratch::new(), GOODS.map(|(name, price)| card(name, price)).concat());
    let head = format!("<html lang=en><link rel=canonical href={URL}><nav><a href=/t>Teapot</a></nav><h1>Pots</h1>");
    scratch.write("pots.html", format!("{head}{before}{cards}{after}"));
    scratch
}

#[track_caller]
fn write_and_assert_all_goods(scratch: &Scratch) -> String {
    let words = [&["suggest", "pots.html", "type=listing", "--write"], &ITEMS[..]].concat();
    assert_has(&scratch.run(&words, 0), &["4 items, from \"Teapot\" to \"Bowl\""]);
    let (data, pack) = (scratch.data("pots.html"), scratch.read("sites/kiln.yaml"));
    let text = |item: &'_ Value, key: &str| item[key].as_str().unwrap_or_default().to_owned();
    let items: Vec<_> =
        data["items"].as_array().unwrap().iter().map(|own| (text(own, "name"), text(own, "price"))).collect();
    assert_eq!(items, GOODS.map(|(name, price)| (name.to_owned(), price.to_owned())), "{pack}");
    assert_has(&scratch.run(&words, 0), &["nothing was written"]);
    scratch.run(&["check", "--strict"], 0);
    pack
}

#[test]
fn cards_names_and_prices_become_hooks_and_the_recorded_test_proves_them() {
    let card = |name: &str, price: &str| {
        format!(
            "<li class='goods css-1q2w3e'><a href=/p/{name}><img src=/{name}.jpg></a><h3>Hollow Lane</h3>
            <span class=label>{name}</span><span class=postage>£3.00</span><span class=amount>£{price}</span></li>"
        )
    };
    let scratch = shop("<ul>", card, "</ul>");
    let pack = write_and_assert_all_goods(&scratch);
    assert_has(
        &pack,
        &["\nset:\n  tiles: css('.goods')\n  tile_names: css('.label')\n  tile_prices: css('.amount')\n"],
    );
    assert_lacks(&scratch.run(&["record", "pots.html"], 0), &["warning"]);
    assert_has(&scratch.run(&["test"], 0), &["1 passed"]);
    scratch.write("sites/kiln.yaml", scratch.read("sites/kiln.yaml").replace("'.label'", "'.amount'"));
    assert_has(&scratch.run(&["test"], 1), &["`items"]);
}

#[test]
fn a_struck_price_on_an_item_that_was_not_given_is_passed_over() {
    let card = |name: &str, price: &str| {
        let old = if name == "Jug" { "<del class=amount>£25.00</del>" } else { "" };
        format!("<div class=goods><h3><a href=/p/{name}>{name}</a></h3>{old}<b class=amount>£{price}</b></div>")
    };
    write_and_assert_all_goods(&shop("", card, ""));
}

#[test]
fn markup_without_names_is_told_by_place() {
    let row = |name: &str, price: &str| format!("<tr><td>In stock<td>{name}<td>£1.00<td>£{price}");
    write_and_assert_all_goods(&shop("<table>", row, "</table>"));
}

#[test]
fn a_list_that_only_data_holds_becomes_records() {
    let entry = |name: &str, price: &str| format!("{{label: '{name}', cost: {{gross: '{price}'}}}},");
    let pack = write_and_assert_all_goods(&shop("<script>shelf = {rows: [", entry, "]}</script>"));
    assert_has(&pack, &["records: ", "assigned('shelf').get('rows')", "$record_items"]);
}

#[test]
fn printed_rules_can_be_added_to_a_new_pack() {
    let scratch =
        shop("", |name, price| format!("<p class=goods><a href=/p/{name}>{name}</a> <b>£{price}</b></p>"), "");
    scratch.run(&["new", "site", "kiln.example"], 0);
    let printed = scratch.run(&[&["suggest", "pots.html", "type=listing"], &ITEMS[..]].concat(), 0);
    scratch.write("sites/kiln.yaml", scratch.read("sites/kiln.yaml") + &printed);
    assert_eq!(scratch.data("pots.html")["items"][3]["price"], "12.25");
}

#[test]
fn an_item_that_is_not_there_is_named() {
    let scratch = shop("", |name, price| format!("<p><a href=/p>{name}</a> <b>£{price}</b></p>"), "");
    let with = |second: &[&str]| scratch.run(&[&["suggest", "pots.html"], &ITEMS[..2], second].concat(), 1);
    assert_has(&with(&["--item", "Vase=9.50"]), &["\"Vase\""]);
    assert_has(&with(&["--item", "Cup=7.77"]), &["no price \"7.77\""]);
    assert_has(&with(&[]), &["two or more items"]);
}

#[test]
fn the_two_halves_of_a_card_are_not_two_cards() {
    let card = |name: &str, price: &str| {
        format!(
            "<li class=goods><div><a href=/save/{name}>Save</a></div>
            <div><a href=/p/{name}>{name}</a> <b>£{price}</b></div></li>"
        )
    };
    write_and_assert_all_goods(&shop("<ul>", card, "</ul>"));
}
