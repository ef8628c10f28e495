//! Offline, nothing is fetched, and answers say why.

use serde_json::json;

use super::client_with;
use crate::documents::server::{Server, response};
use crate::live::client::{assert_has, assert_lacks};

const WORKER: &str = "onmessage = event => fetch('/asked').then(() => 'reached', () => 'failed')
    .then(fate => (event.source ?? self).postMessage(event.data + ' ' + fate))";
const PAGE: &str =
    "<title>Notes</title><a href=/asked>Leave</a> <button onclick=\"fetch('/asked', {method: 'POST'})\">Sync</button>
    <button onclick=\"worker.postMessage('Worker'); service.postMessage('Service')\">Work</button>
    <script>const say = text => document.body.append(Object.assign(document.createElement('p'), {textContent: text}));
    onoffline = () => say('No connection'); onhashchange = () => say('At ' + location.hash);
    var worker = new Worker('/worker.js'), service;
    worker.onmessage = navigator.serviceWorker.onmessage = event => say(event.data);
    navigator.serviceWorker.register('/worker.js');
    navigator.serviceWorker.ready.then(({active}) => { service = active; say('Installed') })</script>";

fn web() -> Server {
    Server::start(|target, _| match target {
        "/worker.js" => response(200, "text/javascript", WORKER),
        _ => response(200, "text/html", PAGE),
    })
}

#[test]
fn an_open_page_and_its_workers_lose_the_network_and_get_it_back() {
    let (web, mut client) = (web(), client_with(json!({})));
    client.open(&web.url("/"));
    client.wait_for("Installed");
    assert_has(&client.call("emulate", json!({"offline": true})), &["Emulating offline", "No connection"]);
    let synced = client.click("Sync");
    assert_has(&synced, &["was not sent, since being offline is emulated"]);
    assert_lacks(&synced, &["may have acted"]);
    client.click("Work");
    client.wait_for("Worker failed");
    client.wait_for("Service failed");
    assert_has(&client.refusal("get_page_map", json!({"url": web.url("/asked")})), &["being offline is emulated"]);
    assert_has(&client.open(&web.url("/#drafts")), &["Title: Notes"]);
    client.wait_for("At #drafts");
    assert_has(&client.click("Leave"), &["being offline is emulated"]);
    assert_eq!(web.requests_for("/asked"), 0);

    client.call("emulate", json!({"offline": false}));
    assert_lacks(&client.open(&web.url("/asked")), &["offline"]);
    assert_eq!(web.requests_for("/asked"), 1);
}

#[test]
fn a_request_that_had_left_is_not_called_unsent() {
    const SYNC: &str =
        "<button onclick=\"fetch('/asked', {method: 'POST'}).catch(() => this.after('Lost'))\">Sync</button>";
    let (release, released) = std::sync::mpsc::channel::<()>();
    let released = std::sync::Mutex::new(released);
    let web = Server::start(move |target, _| match target {
        "/asked" => {
            // The connection ends without an answer once the test lets go.
            released.lock().unwrap().recv().ok();
            Vec::new()
        }
        _ => response(200, "text/html", SYNC),
    });
    let mut client = client_with(json!({}));
    client.open(&web.url("/"));
    client.click("Sync");
    client.call("emulate", json!({"offline": true}));
    drop(release);
    client.wait_for("Lost");
    assert_has(&client.answers.concat(), &["brought no answer. The server may have acted"]);
    assert_lacks(&client.answers.concat(), &["was not sent"]);
}

#[test]
fn no_call_opens_an_address() {
    let (web, mut client) = (web(), client_with(json!({"offline": true})));
    let url = web.url("/");
    assert_has(&client.refusal("open_tab", json!({"name": "other", "url": url})), &["being offline is emulated"]);
    let batch = client.try_call("batch_get_page_map", json!({"urls": [url]})).unwrap_or_else(|refusal| refusal);
    assert_has(&batch, &["being offline is emulated"]);
    assert_eq!(web.requests_for("/"), 0);
}
