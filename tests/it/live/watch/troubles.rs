//! A page that is gone, walled, unreadable or another, and one that is only out of reach.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::shop::{Shop, TEAPOTS, category, html, json_lines, mug, once, product, redirect};
use crate::documents::server::Server;
use crate::live::client::assert_has;

const SIGN_IN: &str =
    "<title>Sign in</title><h1>Sign in</h1><form><input name=user><input type=password><button>Sign in</button></form>";
const CHALLENGE: &str = "<title>Just a moment...</title><div id=challenge-running></div>\
    <script src=/cdn-cgi/challenge-platform/h/b/orchestrate/chl_page/v1></script>";

#[test]
fn each_trouble_is_told_once_as_what_it_is_and_so_is_the_return() {
    let shop = Shop::new();
    shop.page("/", &mug("5.00").replace("Blue mug", "The Pottery"));
    shop.page("/teapots", &category(&TEAPOTS));
    shop.page("/login", SIGN_IN);
    let withdrawn = mug("12.00").replace("<button>Add to cart</button>", "<p>This product has been removed.</p>");
    let troubles = [
        (html(404, &mug("12.00")), "gone"),
        (html(410, ""), "gone"),
        (html(200, "<title>Page not found</title><h1>Page not found</h1>"), "gone"),
        (html(200, "<html lang=de><h1>Schade</h1><p>Dieser Artikel ist leider nicht mehr lieferbar.</p>"), "gone"),
        (html(200, &withdrawn), "gone"),
        (html(200, &category(&TEAPOTS)), "gone"),
        (redirect("/"), "gone"),
        (redirect("/teapots"), "gone"),
        (html(503, CHALLENGE), "walled"),
        (html(200, CHALLENGE), "walled"),
        (html(403, "No"), "walled"),
        (redirect("/login"), "walled"),
        (html(200, &mug("")), "unreadable"),
        (html(200, "<title>Blue mug</title><h1>Blue mug</h1><p>Thrown by hand.</p>"), "unreadable"),
    ];
    let paths: Vec<_> = (0..troubles.len()).map(|number| format!("/p/{number}")).collect();
    let urls: Vec<_> = paths.iter().map(|path| shop.page(path, &mug("12.00"))).collect();
    let arguments: Vec<_> = urls.iter().map(String::as_str).chain(["--json"]).collect();
    shop.watch(&arguments);

    paths.iter().zip(&troubles).for_each(|(path, (answer, _))| drop(shop.answer(path, answer.clone())));
    let lines = json_lines(&shop.watch(&arguments).stdout);
    let told: Vec<_> =
        lines.iter().map(|line| (line["url"].as_str().unwrap(), line["status"].as_str().unwrap())).collect();
    assert_eq!(told, Vec::from_iter(urls.iter().zip(&troubles).map(|(url, (_, status))| (url.as_str(), *status))));
    assert_eq!(lines[0]["values"], json!({"price": null, "currency": null, "availability": null}));
    assert!(lines.iter().all(|line| line["values"]["price"].is_null() && line["detail"].is_string()));
    shop.assert_quiet(&arguments);

    paths.iter().for_each(|path| drop(shop.page(path, &mug("9.50"))));
    let back = json_lines(&shop.watch(&arguments).stdout);
    assert_eq!(back.len(), troubles.len());
    for line in back {
        assert_eq!(
            (&line["status"], &line["changes"]),
            (&json!("back"), &json!({"price": {"from": "12.00", "to": "9.50"}}))
        );
    }
    shop.assert_quiet(&arguments);
}

#[test]
fn another_product_is_told_from_a_small_edit_of_the_name() {
    let shop = Shop::new();
    let cases = [
        (["Blue mug", ""], ["Blue Mug – new!", ""], "changed"),
        (["Grey wool scarf", ""], ["Gray wool scarf", ""], "changed"),
        (["Mug 350ml", ""], ["Mug 350 ml", ""], "changed"),
        (["The Silent River", "B-17"], ["The Quiet River", "B-17"], "changed"),
        (["The Silent River", ""], ["The Silent Garden", ""], "replaced"),
        (["Pocket phone 15", ""], ["Pocket phone 16", ""], "replaced"),
        (["Blue mug", "M-10"], ["Blue mug", "M-22"], "replaced"),
        (["Blue mug", "M-10"], ["Garden hose", "M-10"], "replaced"),
    ];
    let serve =
        |place: usize, [name, sku]: [&str; 2], price| shop.page(&format!("/p/{place}"), &product(name, sku, price));
    let urls: Vec<_> = cases.iter().enumerate().map(|(place, case)| serve(place, case.0, "12.00")).collect();
    let arguments: Vec<_> = urls.iter().map(String::as_str).chain(["--json"]).collect();
    shop.watch(&arguments);
    cases.iter().enumerate().for_each(|(place, case)| drop(serve(place, case.1, "40.00")));
    let lines = json_lines(&shop.watch(&arguments).stdout);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line["status"].clone())), cases.map(|case| case.2));
    assert_eq!((&lines[7]["changes"], &lines[7]["values"]["price"]), (&json!({}), &json!("40.00")));
    assert_has(lines[7]["detail"].as_str().unwrap(), &["Garden hose", "Blue mug"]);
    shop.assert_quiet(&arguments);
    serve(7, cases[7].0, "12.00");
    assert_eq!(shop.watch(&arguments).json()["status"], "back");
}

#[test]
fn a_column_that_no_row_has_any_more_is_unreadable() {
    let shop = Shop::new();
    let url = shop.page("/teapots", &category(&TEAPOTS));
    let schema = shop.write("pots.yaml", "each: css('.card')\nfields: {name: it.css('h3'), price: it.css('.price')}");
    let arguments = [url.as_str(), "--schema", &schema];
    shop.lines(&arguments);
    shop.page("/teapots", &category(&TEAPOTS).replace("class=price", "class=cost"));
    assert_has(&shop.lines(&arguments)[0], &["unreadable: items.*.price can no longer be read"]);
    shop.assert_quiet(&arguments);
}

#[test]
fn a_page_that_moves_is_not_gone() {
    let shop = Shop::new();
    let url = shop.page("/p/mug/blue", &mug("12.00"));
    shop.lines(&[&url]);
    shop.page("/p/mug", &mug("12.00"));
    shop.answer("/p/mug/blue", redirect("/p/mug"));
    shop.assert_quiet(&[&url]);
    assert_eq!(once(&[&url, "--json"]).json()["status"], "first");
}

#[test]
fn a_passing_fault_is_no_change_but_is_logged_and_stops_no_other_page() {
    let shop = Shop::new();
    let faults = [html(500, ""), Vec::new(), html(200, "<h1>Down for maintenance</h1>"), html(200, "<div></div>")];
    let paths = ["/p/a", "/p/b", "/p/c", "/p/d", "/p/e"];
    let urls = paths.map(|path| shop.page(path, &mug("12.00")));
    let arguments: Vec<_> = urls.iter().map(String::as_str).chain(["--field=price"]).collect();
    shop.lines(&arguments);
    paths.iter().zip(faults).for_each(|(path, fault)| drop(shop.answer(path, fault)));
    shop.page("/p/e", &mug("9.50"));
    let ran = shop.watch(&arguments);
    assert_eq!((ran.status, shop.lines_of(&ran)), (Some(1), vec!["/p/e price: 12.00 -> 9.50".to_owned()]));
    assert_has(&ran.stderr, &["/p/a: the poll failed", "status 500", "/p/b: the poll failed", "4 of 5 pages"]);
    paths[..4].iter().for_each(|path| drop(shop.page(path, &mug("12.00"))));
    shop.assert_quiet(&arguments);
}

#[test]
fn a_server_that_stumbles_is_asked_once_more_and_a_wall_is_not() {
    let has_stumbled = AtomicBool::new(false);
    let site = Server::start(move |target, _| match target {
        "/p/mug" if has_stumbled.swap(true, Ordering::Relaxed) => html(200, &mug("12.00")),
        "/p/jug" => html(503, CHALLENGE),
        _ => html(500, ""),
    });
    let paths = ["/p/mug", "/p/jug", "/p/pot"];
    let [mug, jug, pot] = paths.map(|path| site.url(path));
    let lines = json_lines(&once(&[&mug, &jug, &pot, "--json"]).stdout);
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line["status"].clone())), ["first", "walled", "failed"]);
    assert_eq!(paths.map(|path| site.requests_for(path)), [2, 1, 2]);
}

#[test]
fn a_page_that_was_never_read_fails_each_run() {
    let shop = Shop::new();
    shop.page("/teapots", &category(&TEAPOTS));
    let url = shop.answer("/p/mug", redirect("/teapots"));
    let (first, second) = (shop.watch(&[&url]), shop.watch(&[&url]));
    assert_eq!(first.status, Some(1));
    assert_has(&shop.lines_of(&first)[0], &["/p/mug gone: it leads to /teapots"]);
    second.assert_fails(1, "has never been read, and is still gone");
}
