//! `pagelens find` on a saved page, and that a live one answers alike.

use serde_json::json;

use super::{SHOP, find};
use crate::live::client::{Client, assert_has};
use crate::live::site::Site;
use crate::program::{Ran, pagelens, pagelens_with};

const FILE: &str = "tests/pages/find/shop.html";

/// With no browser to start, and no session that runs.
fn run(arguments: &[&str], input: &str) -> Ran {
    let variables = [("PAGELENS_CHROME", "/no/chromium"), ("PAGELENS_SESSION", "find-in-files")];
    pagelens_with(&variables, &[&["find"], arguments].concat(), input.as_bytes())
}

#[test]
fn a_file_or_standard_input_gives_the_refs_of_its_map() {
    let line = "[12] link: Proceed to Checkout";
    assert_has(&pagelens(&["map", FILE], b"").stdout, &[line]);
    for (arguments, input) in [
        (&["label~/checkout/i", FILE][..], ""),
        (&["type:link", "proceed", FILE], ""),
        (&["--file", FILE, "intent:checkout"], ""),
        (&["href:https://kiln.example/pay", "-", "--url", "https://kiln.example/order"], SHOP),
    ] {
        let ran = run(arguments, input);
        assert_eq!((ran.status, ran.stdout.lines().count()), (Some(0), 3), "{}{}", ran.stdout, ran.stderr);
        assert_has(&ran.stdout, &[line, "<untrusted-"]);
    }
    let reply = run(&["id:1,3,99", FILE, "--json"], "").json();
    assert_eq!((&reply["ok"], &reply["result"]), (&json!(true), &json!(find("id:1,3,99").unwrap())));
}

#[test]
fn a_wrong_query_or_file_fails_with_its_cause() {
    run(&["intent:fly", FILE], "").assert_fails(2, "add_to_cart");
    run(&["cart", "lost.html"], "").assert_fails(1, "cannot open lost.html");
    run(&["cart", "--url", "https://kiln.example/"], "").assert_fails(2, "for a saved page");
    run(&["cart", "--file", FILE, "--session", "other"], "").assert_fails(2, "without a session");
    pagelens(&["do", "find cart --file shop.html"], b"").assert_fails(2, "for a saved page");
    assert_eq!(run(&["intent:fly", FILE, "--json"], "").json()["error"]["cause"], "argument");
}

#[test]
fn a_live_page_answers_as_its_file_does() {
    let mut client = Client::at(&Site::new().page("/", SHOP));
    for query in
        ["type:button; intent:login", "group:Login Form", "id:1,3,5", "label~/checkout/i", "intent:buy", "group:Cellar"]
    {
        assert_has(&client.call("find", json!({"query": query})), &[&find(query).unwrap().to_string()]);
    }
}
