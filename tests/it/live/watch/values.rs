//! What counts as a change, and how it is shown.

use serde_json::json;

use super::shop::{Shop, TEAPOTS, category, mug, once};
use crate::live::client::assert_has;

#[test]
fn a_second_run_reports_just_the_prices_that_changed_in_the_lists_order() {
    let shop = Shop::new();
    let urls: Vec<_> = (0..12).map(|number| shop.page(&format!("/p/{number}"), &mug("12.00"))).collect();
    let list = shop.write("list.txt", &urls.join("\n"));
    let arguments = [urls[11].as_str(), "--urls", &list, "--field=price"];
    let first = shop.lines(&arguments);
    assert_eq!((first.len(), first[0].as_str(), first[11].as_str()), (12, "/p/11 price: 12.00", "/p/10 price: 12.00"));
    for (path, price) in [("/p/2", "9.50"), ("/p/5", "12"), ("/p/7", "12.01"), ("/p/11", "120")] {
        shop.page(path, &mug(price));
    }
    let changes = ["/p/11 price: 12.00 -> 120", "/p/2 price: 12.00 -> 9.50", "/p/7 price: 12.00 -> 12.01"];
    assert_eq!(shop.lines(&arguments), changes);
    shop.assert_quiet(&arguments);
    assert_eq!(shop.lines(&[&arguments[..], &["--all"]].concat()).len(), 12);
}

#[test]
fn an_amount_is_compared_by_value_and_a_version_as_written() {
    let shop = Shop::new();
    let page = |cost, version| shop.page("/tool", &format!("<h1>Tool</h1><p id=c>{cost}</p><p id=v>{version}</p>"));
    let schema = shop.write("tool.yaml", "fields: {cost: \"css('#c')\", version: \"css('#v')\"}");
    let url = page("£1,200.00", "1.1");
    shop.lines(&[&url, "--schema", &schema]);
    page("£1200", "1.10");
    assert_eq!(shop.lines(&[&url, "--schema", &schema]), ["/tool cost: £1200 | version: 1.1 -> 1.10"]);
    page("€1200", "1.10");
    assert_eq!(shop.lines(&[&url, "--schema", &schema, "--field=cost"]), ["/tool cost: £1200 -> €1200"]);
    shop.watch(&[&url, "--schema", &schema, "--field=cots"]).assert_fails(1, "did you mean `cost`?");
}

#[test]
fn a_list_is_compared_by_item() {
    let shop = Shop::new();
    let url = shop.page("/teapots", &category(&TEAPOTS));
    let schema =
        shop.write("pots.yaml", "each: css('.card')\nfields: {name: it.css('h3'), price: it.css('.price').money()}");
    let by_schema = [url.as_str(), "--json", "--schema", &schema];
    let by_map = || once(&[&url, "--field=items", "--json", "--state", &shop.file("map.json")]);
    assert_eq!([shop.watch(&by_schema).json()["first"].take(), by_map().json()["first"].take()], [true, true]);

    let [amber, birch, cedar, dune, ember] = TEAPOTS;
    shop.page("/teapots", &category(&[ember, dune, cedar, birch, amber]));
    shop.assert_quiet(&by_schema);
    assert_eq!(by_map().stdout, "");

    shop.page("/teapots", &category(&[("Fern", "26.00"), amber, birch, ("Cedar", "19.00"), ember]));
    for line in [shop.watch(&by_schema).json(), by_map().json()] {
        let change = &line["changes"]["items"];
        let names = |key: &str| Vec::from_iter(change[key].as_array().unwrap().iter().map(|item| item["name"].clone()));
        assert_eq!([names("added"), names("removed")], [["Fern teapot"], ["Dune teapot"]]);
        assert_eq!(change["changed"], json!([{"at": ["Cedar teapot", "price"], "from": "23.00", "to": "19.00"}]));
    }
}

#[test]
fn a_json_schema_follows_a_value_from_one_source_to_another() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    let schema = json!({"type": "object", "properties": {"name": {"type": "string"}, "price": {"type": "number"}}});
    let arguments = [url.as_str(), "--schema", &shop.write("mug.json", &schema.to_string())];
    shop.lines(&arguments);
    shop.page("/p/mug", "<h1>Blue mug</h1><p class=price>€9.50</p><button>Add to cart</button>");
    let line = shop.watch(&[&arguments[..], &["--json"]].concat()).json();
    assert_eq!((line["changes"]["price"]["from"].as_f64(), line["values"]["price"].as_f64()), (Some(12.0), Some(9.5)));
}

#[test]
fn a_table_is_compared_by_row() {
    let shop = Shop::new();
    let page = |rows: &str| shop.page("/rates", &format!("<h1>Rates</h1><table><tr><th>Zone<th>Rate{rows}</table>"));
    let url = page("<tr><td>North<td>4<tr><td>South<td>5<tr><td>West<td>6");
    shop.lines(&[&url, "--tables"]);
    page("<tr><td>East<td>3<tr><td>North<td>4<tr><td>South<td>7<tr><td>West<td>6");
    let change = &shop.watch(&[&url, "--tables", "--json"]).json()["changes"]["tables"];
    assert_eq!((&change["added"], &change["removed"]), (&json!([["East", "3"]]), &json!(null)));
    assert_eq!([&change["changed"][0]["from"], &change["changed"][0]["to"]], ["5", "7"]);
}

#[test]
fn a_section_shows_the_words_that_changed() {
    let shop = Shop::new();
    let filler = "We pack each pot in straw and send it by the slow boat. ".repeat(10);
    let page = |days: &str, more: &str, news: &str| {
        let text =
            format!("<p>{filler}You may return it within {days} days of its arrival.</p><p>Keep the box.</p>{more}");
        shop.page("/terms", &format!("<h1>Terms</h1><h2>Returns</h2>{text}<h2 id=news>News</h2><p>{news}</p>"))
    };
    let url = page("30", "", "None today.");
    let arguments = [url.as_str(), "--section", "Returns"];
    shop.lines(&arguments);
    page("30", "", "A kiln came.");
    shop.assert_quiet(&arguments);
    page("14", "<p>Postage is yours.</p>", "A kiln came.");
    let edit = "may return it within 30 days of its arrival. -> may return it within 14 days of its arrival.";
    assert_eq!(shop.lines(&arguments), [format!("/terms Returns: {edit}; + Postage is yours.")]);
    shop.page("/terms", "<h1>Terms</h1><h2>News</h2><p>A kiln came.</p>");
    assert_has(&shop.lines(&arguments)[0], &["unreadable: Returns can no longer be read"]);
    assert_has(&once(&arguments).stderr, &["a heading: Terms, News"]);
    assert_has(&shop.watch(&[&url, "--section=#hours", "--section=News"]).stderr, &["it has no section `#hours`"]);
}

#[test]
fn a_misspelt_field_is_refused_and_one_that_the_page_lacks_is_waited_for() {
    let shop = Shop::new();
    let url = shop.page("/p/mug", &mug("12.00"));
    shop.watch(&[&url, "--field=price,availabilty"]).assert_fails(1, "did you mean `availability`?");
    shop.watch(&[&url, "--field=price,items.0.prize"]).assert_fails(1, "no record has the key `prize`");
    let arguments = [url.as_str(), "--field", " Original_price"];
    assert_eq!(shop.lines(&arguments), ["/p/mug original_price: (none)"]);
    shop.page("/p/mug", &mug("9.00").replace("<p class=price>", "<p class=price><del>€12.00</del> "));
    assert_eq!(shop.lines(&arguments), ["/p/mug original_price: (none) -> 12.00"]);
    shop.page("/p/mug", &mug("12.00"));
    assert_eq!(shop.lines(&arguments), ["/p/mug original_price: 12.00 -> (none)"]);
}
