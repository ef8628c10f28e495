//! An answer waits for an application that is still starting, and says so if it stops waiting.

use std::net::TcpListener;
use std::time::Duration;

use async_tungstenite::tungstenite;
use serde_json::json;

use super::client::{Client, assert_has, assert_lacks};
use super::site::Site;

const STYLE: &str = "<style>@keyframes turn { to { transform: rotate(360deg) } } @keyframes glow { to { opacity: .4 } }
    i { display: block; width: 30px; height: 30px; border-top: 3px solid; animation: turn 1s infinite }
    hr { height: 20px; background: #ccc; animation: glow 1s infinite }</style>";

/// An application that shows `placeholder` until `start` calls `ready`.
fn app(placeholder: &str, start: &str) -> String {
    let ready = "const ready = () => view.innerHTML = '<button>Compose</button>'";
    format!(
        "{STYLE}<nav><a href=/agent>Mail</a></nav><main id=view>{placeholder}</main><script>{ready}; {start}</script>"
    )
}

#[test]
fn the_first_map_waits_out_spinners_skeletons_and_busy_marks() {
    let (site, mut client) = (Site::new(), Client::new());
    let still = "<div class=skeleton style='height: 40px'></div>";
    for placeholder in ["<i></i>", "<hr><hr>", still, "<p aria-busy=true>&nbsp;", "<p>Ladataan…"] {
        let map = client.open(&site.page("/", &app(placeholder, "setTimeout(ready, 900)")));
        assert_has(&map, &["button: Compose"]);
        assert_lacks(&map, &["loading"]);
    }
}

#[test]
fn the_first_map_waits_for_what_a_socket_brings() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        std::thread::sleep(Duration::from_millis(900));
        socket.send("go".into()).unwrap();
        let _ = socket.read();
    });
    let page = app("", &format!("new WebSocket('ws://{address}').onmessage = ready"));
    assert_has(&Client::new().open(&Site::new().page("/", &page)), &["button: Compose"]);
}

#[test]
fn a_page_that_outlasts_the_wait_is_said_to_be_still_loading() {
    let (site, mut client) = (Site::new(), Client::new());
    let poll = "setInterval(async () => { const go = await fetch('/go'); await go.text(); if (go.ok) ready() }, 1500)";
    assert_has(&client.open(&site.page("/", &app("<i></i>", poll))), &["The page is still loading. Call wait_for"]);
    assert_has(&client.refusal("wait_for", json!({"timeout": 1})), &["still loading after 1 s"]);
    site.page("/go", "");
    let settled = client.call("wait_for", json!({"timeout": 60}));
    assert_has(&settled, &["The page has settled.", "button: Compose"]);
    assert_lacks(&(settled + &client.look()), &["loading"]);

    client.open(&site.page("/save", "<button onclick=\"fetch('/hang')\">Save</button>"));
    let saved = client.click("Save");
    assert_has(&saved, &["still loading: a request has had no answer"]);
    assert_lacks(&saved, &["no change"]);
}

#[test]
fn what_only_moves_or_trails_off_is_not_loading() {
    let page = format!(
        "{STYLE}<h1>Garden</h1><b style='display: block; width: 8px; height: 8px; animation: glow 1s infinite'></b>
        <i style='animation-duration: 20s'></i><p style='animation: glow 1s infinite'>On sale now</p>
        <button>Save as…</button><a href=/agent>More…</a><script></script>"
    );
    let mut client = Client::at(&Site::new().page("/", &page));
    assert_has(&client.call("wait_for", json!({"timeout": 60})), &["The page has settled."]);
    assert_lacks(&client.answers.concat(), &["loading"]);
}

#[test]
fn a_worker_is_no_open_request() {
    let site = Site::new();
    site.page("/idle.js", "");
    let mut client =
        Client::at(&site.page("/", "<button onclick=\"new Worker('/idle.js').onerror = () => false\">Start</button>"));
    assert_lacks(&client.click("Start"), &["loading"]);
    let blob = "<button onclick=\"new Worker(URL.createObjectURL(new Blob(['1'])))\">Start</button>";
    client.open(&site.page("/blob", blob));
    assert_lacks(&client.click("Start"), &["loading"]);
}

#[test]
fn going_back_to_a_hash_route_waits_for_its_view() {
    let page = "<a href='#/sent'>Sent</a><p id=view>Inbox<script>
        onhashchange = () => setTimeout(() => view.textContent = location.hash ? 'Two letters sent' : 'Inbox again', 400)</script>";
    let mut client = Client::at(&Site::new().page("/", page));
    assert_has(&client.click("Sent"), &["Two letters sent"]);
    assert_has(&client.call("navigate_back", json!({})), &["Inbox again"]);
}

#[test]
fn a_wait_takes_a_ref_a_selector_or_an_address() {
    let site = Site::new();
    let mut client = Client::at(&site.page(
        "/",
        "<button id=pay disabled>Pay</button><p class=receipt hidden>Paid</p><script>setInterval(async () => {
            const go = await fetch('/go'); await go.text();
            if (go.ok) { pay.disabled = pay.nextSibling.hidden = false; history.replaceState(0, '', '/orders/7/done') } }, 300)</script>",
    ));
    let waits = [
        ("ref", json!(client.find("Pay")), "still disabled", "Ready: ["),
        ("selector", json!(".receipt"), "matches nothing in sight", "The element is there."),
        ("url", json!("/orders/*/done"), "at another address", "The page is at that address."),
    ];
    for (key, value, unmet, _) in &waits {
        assert_has(&client.refusal("wait_for", json!({*key: value, "timeout": 0})), &[unmet]);
    }
    site.page("/go", "");
    for (key, value, _, met) in &waits {
        assert_has(&client.call("wait_for", json!({*key: value, "timeout": 60})), &[met]);
    }
    assert_has(&client.refusal("wait_for", json!({"ref": 9999})), &["never given out"]);
    assert_has(&client.refusal("wait_for", json!({"selector": "<<"})), &["no CSS selector"]);
}
