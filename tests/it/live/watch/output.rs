//! The lines as JSON and CSV, and in a file.

use serde_json::json;

use super::shop::{Shop, TEAPOTS, category, html, json_lines, mug, once, product};
use crate::live::client::assert_has;

#[test]
fn a_json_line_names_its_page_and_holds_all_fields() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    shop.lines(&[&url]);
    shop.page("/p/mug", &mug("9.50"));
    shop.assert_quiet(&[&url, "--out", &shop.file("lines.jsonl")]);
    let line = &json_lines(&shop.read("lines.jsonl"))[0];
    line["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    let expected = json!({
        "time": line["time"], "url": url, "first": false, "status": "changed",
        "changes": {"price": {"from": "12.00", "to": "9.50"}},
        "values": {"price": "9.50", "currency": "EUR", "availability": "in_stock"},
    });
    assert_eq!(*line, expected);
}

#[test]
fn without_a_state_each_page_gets_a_row_and_no_text_is_a_formula() {
    let shop = Shop::new();
    let a = shop.page("/p/a", &product("=SUM(A1:A9)", "", "12.00"));
    let b = shop.answer("/p/b", html(500, ""));
    let list = shop.write("list.csv", &format!("Item,Link\r\nMug,{a}\r\nJug,{b}\r\n"));
    let ran = once(&["--urls", &list, "--columns=url,name,price,status"]);
    assert_eq!(ran.stdout, format!("url,name,price,status\n{a},'=SUM(A1:A9),12.00,first\n{b},,,failed\n"));
    assert_eq!(ran.status, Some(1));
    once(&[&a, "--columns=url,price,statsu"]).assert_fails(2, "did you mean `status`?");
    assert_has(&once(&[&a, "--format=csv"]).stdout, &["time,url,status,price,currency,availability,changes,detail\n"]);
    once(&[&a, "--json", "--csv"]).assert_fails(2, "leave out one");
    once(&[&list]).assert_fails(2, "write --urls");
}

#[test]
fn an_extracted_list_has_a_row_for_each_item() {
    let shop = Shop::new();
    let url = shop.page("/teapots", &category(&TEAPOTS[..2]));
    let schema =
        shop.write("pots.yaml", "each: css('.card')\nfields: {name: it.css('h3'), url: it.css('a').attr('href')}");
    let ran = once(&[&url, "--schema", &schema, "--columns=url,name,items.url"]);
    assert_eq!(ran.stdout, format!("url,name,items.url\n{url},Amber teapot,/p/Amber\n{url},Birch teapot,/p/Birch\n"));
}

#[test]
fn a_file_grows_under_one_header() {
    let shop = Shop::new();
    let (url, out) = (shop.page("/p/mug", &mug("12.00")), shop.file("prices.csv"));
    let arguments = [url.as_str(), "--field=price", "--out", &out];
    shop.assert_quiet(&arguments);
    shop.assert_quiet(&arguments);
    // As a spreadsheet saves it.
    shop.write("prices.csv", &format!("\u{feff}{}", shop.read("prices.csv").replace('\n', "\r\n").trim_end()));
    shop.page("/p/mug", &mug("9.50"));
    shop.assert_quiet(&arguments);
    let written = shop.read("prices.csv");
    let rows: Vec<_> = written.lines().map(|row| row.split_once(',').unwrap().1.replace(&url, "U")).collect();
    assert_eq!(rows, ["url,status,price,changes,detail", "U,first,12.00,,", "U,changed,9.50,price: 12.00 -> 9.50,"]);

    shop.watch(&[&url, "--out", &out]).assert_fails(1, "its header is not");
    assert_eq!(shop.read("prices.csv"), written);
    shop.watch(&[&url, "--out", &shop.file("state.json")]).assert_fails(2, "name one file");
    assert_has(&shop.read("state.json"), &["9.50"]);
}
