//! `--engine auto` takes the lightest engine that has the content, and says which.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::process::stand_in;
use super::{APP, html, map, run, serving, whole_map};
use crate::documents::server::{Server, response};
use crate::live::client::assert_has;

const PLAIN: &str = "<title>Mug</title><h1>Mug</h1><p class=price>€12.00</p><button>Add to cart</button>";

/// A page that shows its content only in Chromium.
fn only_in_chromium(otherwise: &str) -> String {
    APP.replace(
        "root.innerHTML",
        &format!("if (navigator.userAgent.includes('Lightpanda')) {otherwise}; else root.innerHTML"),
    )
}

#[test]
fn each_page_gets_the_lightest_engine_that_has_its_content() {
    let filled = PLAIN.replace("€12.00", "") + "<script>document.querySelector('p').append('€12.00')</script>";
    for (page, engine, requests) in [
        (PLAIN.into(), "http", 1),
        (APP.into(), "lightpanda", 1),
        (filled, "lightpanda", 1),
        (only_in_chromium("root.append('Mug'), missing()"), "chromium", 2),
        (only_in_chromium("root.append('Your browser is not supported')"), "chromium", 2),
    ] {
        let site = serving(page);
        assert_has(&whole_map("auto", &site.url("/"), &[]), &[&format!("Engine: {engine}\n"), "Price: 12.00"]);
        assert_eq!(site.requests_for("/"), requests, "{engine}");
    }
}

#[test]
fn no_other_engine_is_tried_on_a_wall() {
    let site = Server::start(|target, _| match target {
        "/forbidden" => response(403, "text/html", APP),
        "/limited" => response(429, "text/html", APP),
        _ => html(
            "<title>Just a moment...</title><div id=challenge-running></div><script src=/cdn-cgi/challenge-platform/h/b/orchestrate/chl_page/v1></script>",
        ),
    });
    let (folder, flag) = stand_in("");
    for (path, words) in
        [("/forbidden", "Status: 403"), ("/limited", "Status: 429"), ("/check", "Barrier: bot_blocked")]
    {
        assert_has(&whole_map("auto", &site.url(path), &[&flag]), &["Engine: http", words]);
        assert_eq!(site.requests_for(path), 1);
    }
    assert!(!folder.path().join("pid").exists());
}

#[test]
fn a_batch_names_the_engine_of_each_answer() {
    let jobs = [serving(PLAIN).url("/"), serving(APP).url("/"), json!({"html": PLAIN}).to_string()].join("\n");
    let ran = run(&["map", "--batch", "--engine=auto", "--allow-local", "--format=plain"], &jobs);
    let answers: Vec<Value> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let engines: Vec<_> = answers.iter().map(|answer| answer["engine"].as_str()).collect();
    assert_eq!(engines, [Some("http"), Some("lightpanda"), None], "{answers:?}");
    assert_eq!(answers[0]["output"], answers[1]["output"]);
}

#[test]
fn no_browser_is_the_engine_http() {
    let url = serving(PLAIN).url("/");
    assert_has(&whole_map("http", &url, &["--no-browser"]), &["12.00"]);
    map("auto", &url, &["--no-browser"]).assert_fails(2, "--no-browser means --engine http");
}

/// The lines of a watch on a page that is each of these in turn, without their times and addresses.
#[cfg(feature = "plans")]
fn watch(engine: &str, pages: Vec<String>) -> Vec<String> {
    let (polls, asked) = (format!("--polls={}", pages.len()), AtomicUsize::new(0));
    let site = Server::start(move |_, _| html(&pages[asked.fetch_add(1, Ordering::Relaxed)]));
    let ran =
        run(&["watch", &site.url("/"), "--engine", engine, "--allow-local", "--every=1", "--field=price", &polls], "");
    ran.stdout.lines().map(|line| line.split_once("/ ").unwrap().1.to_owned()).collect()
}

#[test]
#[cfg(feature = "plans")]
fn in_a_watch_neither_another_engine_nor_a_failed_script_is_a_change() {
    let at = |page: &str, price: &str| page.replace("12.00", price);
    let lines = watch("auto", vec![PLAIN.into(), at(APP, "11.00"), at(PLAIN, "11.00"), at(PLAIN, "9.50")]);
    assert_eq!(lines, ["price: 12.00 | engine: http", "price: 11.00 | engine: lightpanda", "price: 11.00 -> 9.50"]);
    assert_eq!(watch("auto", vec![PLAIN.into(), APP.into()]), ["price: 12.00 | engine: http"]);
    let broken = at(APP, "0.01") + "<script>missing()</script>";
    assert_eq!(watch("lightpanda", vec![APP.into(), broken, APP.into()]), ["price: 12.00 | engine: lightpanda"]);
}
