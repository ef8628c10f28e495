//! `/v1/heal` with no model.

use std::process::Command;

use serde_json::{Value, json};

use super::{assert_healed, heal, host, request};
use crate::documents::server::{Server, response};
use crate::live::hosting::{ANN, assert_refused};
use crate::live::site::Site;
use crate::published::PYTHON;

const PEOPLE: &str = "<ul><li id=row-ann data-id=7>Ann Lee <button class=danger>Delete</button>\
    <li id=row-bob data-id=9>Bob Ray <button>Delete</button></ul>";

/// The attribute `right` of each element that a selector finds.
fn matches(selector: &str, html: &str) -> Vec<String> {
    let selector = scraper::Selector::parse(selector).unwrap_or_else(|_| panic!("not CSS: {selector}"));
    let page = scraper::Html::parse_document(html);
    page.select(&selector).map(|element| element.attr("right").unwrap_or("wrong").to_owned()).collect()
}

#[test]
fn the_selector_finds_the_control_alone_on_the_whole_page() {
    let host = host(&[], &[]);
    let rest = "<header><form><input name=q><button class=btn type=submit>Go</button></form><div><button>A</button>\
        <button>B</button></div><a href=/>Home</a></header>";
    let mut faults = Vec::new();
    for (broken, kind, label, html) in [
        (
            "binding:button",
            "button",
            "Save",
            "<div><button id=undo>Undo</button><button id=keep right>Save</button></div>",
        ),
        ("#a", "BUTTON", " save! ", "<p><button id='1:x.y z' right>Save</button></p>"),
        ("#a", "button", "Save", "<form name=own><input type=submit value=Save right><input type=reset></form>"),
        ("#a", "button", "Say \"hi\" \\", "<p><button aria-label='Say \"hi\" \\' right>👋</button></p>"),
        ("#a", "button", "Save", "<div id=bar><button>Undo</button><button right>Save</button></div>"),
        ("#a", "button", "Save", "<div><h2 id=own>Own</h2><p><button right>Save</button></p></div>"),
        ("#a", "button", "Save", "<form class=own><button class=btn type=submit right>Save</button></form>"),
        ("#a", "button", "Save", "<p class=own><button hidden>Save</button><button right>Save</button></p>"),
        ("#a", "button", "Cart (2)", "<p><button data-testid=cart right>Cart (3)</button></p>"),
        ("#a", "a", "Prices", "<nav><button id=b>Prices</button><a href=/prices right>Prices</a></nav>"),
        (
            "#a",
            "input[email]",
            "you@example.com",
            "<label>Email <input name=e placeholder=you@example.com right></label>",
        ),
        ("#a", "input[text]", "Email", "<form><label for=e>Email</label><input id=e type=email right></form>"),
        (
            "input[name=zip]",
            "input[text]",
            "ZIP",
            "<p><input name=town placeholder=Town><input name=zip placeholder=Postcode right></p>",
        ),
        (
            "a#keep",
            "button",
            "Store",
            "<p><button id=other>Print</button><button data-testid=keep right>Hold</button></p>",
        ),
        ("button:has-text('Save')", "button", "", "<p><button id=x>Undo</button><button id=y right>Save</button></p>"),
        ("#row-bob .remove", "button", "Delete", &PEOPLE.replace("<button>", "<button right>")),
        ("//li[@data-id='9']/a", "button", "Delete", &PEOPLE.replace("<button>", "<button right>")),
        ("#delete-ann", "button", "Delete", &PEOPLE.replace("danger", "danger right")),
        ("#a", "button", "Log in", "<p><button id=in right>Login</button></p>"),
        ("#a", "button", "Save", "<div><button right>Save</button><button id=undo>Undo</button></div>"),
        ("#a", "button", "Save", "<div><button class=btn right>Save</button><button class=btn>Undo</button></div>"),
        ("#a", "button", "Save", "<div><button right>Save</button></div>"),
        ("#a", "a", "Terms", "<p><a href=/terms id=top right>Terms</a> <a href=/terms id=end>Terms</a></p>"),
        (
            "[value=m]",
            "input[radio]",
            "size",
            "<label><input type=radio name=size value=s>S</label><label><input type=radio name=size value=m right>M</label>",
        ),
        ("#btn-123", "button", "Save", "<p><button id=btn-456 right>Save</button></p>"),
    ] {
        let answer = heal(&host, &request(broken, kind, label, html));
        let body: Value = serde_json::from_str(&answer.body).unwrap();
        let found = body["selector"].as_str().map(|selector| matches(selector, &format!("{rest}<main>{html}</main>")));
        if found != Some(vec![String::new()]) || body["source"] != "local" {
            faults.push(format!("{broken} in {html}: {body} finds {found:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");

    let marked =
        "<div><a href=/>Home</a><button data-sid=2 data-sw-bind=b2 name=go value=[redacted]>Save</button></div>";
    assert_healed(heal(&host, &request("*[data-sid=\"1\"]", "button", "Save", marked)), "button[name=\"go\"]", "local");
    let row = "<tr data-order=7><td>Hat</td><td><button class=open>Open</button></td></tr>";
    assert_healed(heal(&host, &request("#a", "button", "Open", row)), "tr[data-order=\"7\"] button.open", "local");
}

#[test]
fn a_wrong_control_is_never_given() {
    let host = host(&[], &[]);
    let one = |name: &str| format!("<p><button id=only>{name}</button></p>");
    let cut = format!("<p title='{}'><button id=only>Delete", "x".repeat(3966));
    assert_eq!(cut.len(), 4000);
    let mut faults = Vec::new();
    for (broken, kind, label, html) in [
        ("#a", "button", "Delete", one("Delete all")),
        ("a#only", "button", "Delete", one("Delete all")),
        ("#a", "button", "Delete messages", one("Delete all messages")),
        ("#a", "button", "Save your changes", one("Don't save your changes")),
        ("#a", "button", "Subscribe", one("Unsubscribe")),
        ("#a", "button", "Log in", one("Log out")),
        ("#a", "button", "Page 2", one("Page 3")),
        ("#a", "input[password]", "Code", "<p><input id=c placeholder=Code></p>".into()),
        ("binding:button", "button", "Delete", PEOPLE.into()),
        ("*[data-sid=\"7\"]", "button", "Delete", PEOPLE.into()),
        ("li:nth-child(2) > a", "button", "Delete", PEOPLE.into()),
        ("#row-carol .danger", "button", "Delete", PEOPLE.into()),
        ("#row-carol button", "button", "Delete", "<li id=row-bob>Bob <button>Delete</button></li>".into()),
        ("[data-id='8'] button", "button", "Delete", "<li data-id=9>Bob <button>Delete</button></li>".into()),
        ("#a", "button", "Save", "<button>Save</button>".into()),
        ("#row-carol button", "button", "Delete", "<div id=row-bob><b>Bob</b> <button>Delete</button></div>".into()),
        ("#delete-17", "button", "Delete", "<td><button id=delete-18>Delete</button></td>".into()),
        ("li:has-text('Carol') a", "button", "Delete", "<li>Bob <button id=only>Delete</button></li>".into()),
        ("a[href='/17/edit']", "a", "Edit", "<p><a href=/18/edit>Edit</a></p>".into()),
        ("a[href='/wipe']", "a", "Delete", "<p><a href=/wipe>Delete all</a></p>".into()),
        ("#a", "button", "Delete", cut),
    ] {
        let answer = heal(&host, &request(broken, kind, label, &html));
        if answer.status != 422 || !answer.body.starts_with("{\"detail\":") {
            faults.push(format!("{broken} {label}: {}", answer.body));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");

    let mut bare = request("#a", "button", "Save", "<div><button>Undo</button><button>Save</button></div>");
    assert_eq!(heal(&host, &bare).status, 200);
    bare["verify"] = false.into();
    assert_refused(heal(&host, &bare), 422, "Send more of the markup");
}

#[test]
fn the_route_is_behind_the_gate_and_says_what_is_wrong() {
    let host = host(&["--max-body-bytes=300000", "--rate-limit=7"], &[]);
    let good = request("#a", "button", "Save", "<p><button id=keep>Save</button></p>");
    assert_refused(host.send("POST /v1/heal", "", &good.to_string()), 401, "{\"detail\":\"Send a valid API key");
    let foreign = format!("{ANN}Origin: https://other.example\r\n");
    assert_refused(host.send("POST /v1/heal", &foreign, &good.to_string()), 403, "Origin");
    assert_refused(host.send("POST /v1/heal", ANN, "{"), 422, "Send JSON such as");
    assert_refused(heal(&host, &json!({"broken_selector": "#a"})), 422, "context_html");
    assert_refused(heal(&host, &request("", "a", "", "<p>")), 422, "`broken_selector` takes 1 to 2000");
    assert_refused(heal(&host, &request("#a", "a", "", &"x".repeat(200_001))), 422, "200000");
    assert_healed(heal(&host, &good), "#keep", "local");
    assert!(host.shows_metric("pagelens_http_requests_total{route=\"/v1/heal\",status=\"200\"} 1"));
    let last = (0..20).map(|_| heal(&host, &good)).find(|answer| answer.status != 200).unwrap();
    assert_refused(last, 429, "--rate-limit");

    let small = super::host(&["--max-body-bytes=20"], &[]);
    assert_refused(heal(&small, &good), 413, "--max-body-bytes");
}

#[test]
fn nothing_in_the_markup_is_fetched_or_run() {
    let (host, listener) = (host(&["--allow-local"], &[]), Server::start(|_, _| response(200, "text/html", "")));
    let html = "<base href=URL><link rel=stylesheet href=URL><meta http-equiv=refresh content='0;url=URL'>\
        <style>@import 'URL';</style><script src=URL></script><script>fetch('URL'); keep.remove()</script>\
        <iframe src=URL></iframe><img src=URL><object data=URL></object><button id=keep>Save</button>";
    let html = html.replace("URL", &listener.url("/bait"));
    assert_healed(heal(&host, &request("#a", "button", "Save", &html)), "#keep", "local");
    assert_eq!(listener.requests_for("/bait"), 0);
}

#[test]
fn the_published_client_finishes_a_task_through_the_route() {
    let (mock, site) = (super::mock::Mock::start(super::mock::Reply::Picks("Send the order", "N")), Site::new());
    let (host, home) = (host(&[], &mock.variables()), tempfile::tempdir().unwrap());
    let chromium =
        ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(|name| which::which(name).ok());
    let chromium = std::env::var_os("PAGELENS_CHROME").map(Into::into).or(chromium).expect("no Chromium is installed");
    let ran = Command::new(PYTHON.join("bin/python"))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/live/healing/client.py"))
        .args([site.url("/redesigned.html"), format!("http://127.0.0.1:{}/v1/heal", host.port)])
        .arg(chromium)
        .envs([("HOME", home.path().to_str().unwrap()), ("NO_PROXY", "127.0.0.1"), ("no_proxy", "127.0.0.1")])
        .output()
        .unwrap();
    let told = String::from_utf8_lossy(&ran.stdout);
    assert_eq!(told.trim(), "Sent 2 to Ann", "{}", String::from_utf8_lossy(&ran.stderr));
    assert!(host.shows_metric("pagelens_http_requests_total{route=\"/v1/heal\",status=\"200\"} 2"));
    assert_eq!(mock.calls().len(), 1);
}
