//! `pagelens run --check`.

use serde_json::{Value, json};

use crate::documents::server::{Server, response};
use crate::live::client::assert_has;
use crate::live::plans::{column, run};

/// It tells its server of any input.
const PAGE: &str = "<title>Shop</title><h1>Shop</h1><input aria-label=Name><button>Save items</button>\
    <ul><li>Hat <button>Remove</button><li>Scarf <button>Remove</button></ul>\
    <div role=dialog id=cookie-banner style='position:fixed;bottom:0'><p>We use cookies to improve this site.</p>\
    <button>Accept all</button><button>Reject all</button></div>\
    <script>for (const kind of ['click', 'pointerdown', 'mouseover', 'keydown', 'input', 'focusin'])\
    addEventListener(kind, () => { const call = new XMLHttpRequest(); call.open('GET', '/input', false); call.send() }, true)</script>";

#[test]
fn each_step_gets_its_verdict_and_nothing_is_touched() {
    let server = Server::start(|target, _| response(if target == "/gone" { 404 } else { 200 }, "text/html", PAGE));
    let check = |steps: &[&str]| {
        let steps = [&["open, url: HERE/"], steps].concat().into_iter().enumerate();
        let steps: String = steps.map(|(id, step)| format!("- {{id: s{id}, action: {step}}}\n")).collect();
        let plan = format!("version: 1\nsteps:\n{}", steps.replace("HERE", &server.url("")));
        run(&plan, &["--check", "--step-timeout=0"])
    };
    let typing = "type, value: Ann, control: {role: textbox, name: Name}";
    let (saving, paying) =
        ("click, control: {role: button, name: Save item}", "click, control: {role: button, name: Pay}");

    let ran = check(&["wait, text: Shop", typing, saving]);
    assert_eq!(column(&ran, "status"), ["passed", "passed", "found", "healed"]);
    assert_eq!((ran.status, &ran.json()["status"]), (Some(0), &json!("found")));

    let ran = check(&[saving, typing, "wait, text: Shop", "open, url: HERE/next", typing, paying]);
    assert_eq!(column(&ran, "status"), ["passed", "healed", "unknown", "unknown", "passed", "found", "unknown"]);
    assert_eq!(column(&ran, "depends_on")[2..], [json!("s1"), json!("s1"), Value::Null, Value::Null, json!("s5")]);
    assert_eq!((ran.status, &ran.json()["status"]), (Some(1), &json!("unknown")));
    assert_has(&ran.stderr, &["s2,s3,s6"]);

    assert_eq!(column(&check(&[typing, "wait, text_gone: Wrong name"]), "status"), ["passed", "found", "unknown"]);

    for (step, status) in [
        (paying, "missing"),
        ("click, control: {role: button, name: Remove}", "ambiguous"),
        ("open, url: HERE/gone", "failed"),
    ] {
        let ran = check(&[&format!("{paying}, optional: true"), step, typing]);
        assert_eq!(column(&ran, "status"), ["passed", "skipped", status, "unknown"]);
        assert_eq!((ran.status, &ran.json()["status"]), (Some(1), &json!("failed")));
    }
    assert_eq!(server.requests_for("/input"), 0);

    // A run answers the banner, which shows that the page would have told.
    run(&format!("version: 1\nsteps: [{{id: open, action: open, url: '{}'}}]", server.url("/")), &[]);
    assert!(server.requests_for("/input") > 0);
}

#[test]
fn a_forbidden_address_stays_shut() {
    let shut = Server::start(|_, _| response(200, "text/html", "<button>Pay</button>"));
    let bait = shut.url("/bait").replace("127.0.0.1", "localhost");
    let (moved, page) =
        (format!("text/html\nLocation: {bait}"), format!("<img src={bait}><script>fetch('{bait}')</script>"));
    let open = Server::start(move |target, _| match target {
        "/moved" => response(302, &moved, ""),
        _ => response(200, "text/html", &page),
    });
    let check =
        |url: &str| run(&format!("version: 1\nsteps: [{{id: open, action: open, url: '{url}'}}]"), &["--check"]);
    check(&bait).assert_fails(1, "--allow-host");
    assert_eq!(column(&check(&open.url("/moved")), "status"), ["failed"]);
    assert_eq!(column(&check(&open.url("/")), "status"), ["passed"]);
    assert_eq!(shut.requests_for("/bait"), 0);
}
