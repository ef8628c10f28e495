//! The order of calls over HTTP, and requests that name no session or name it by a handle.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::{ANN, Answer, BOB, Host, assert_refused};
use crate::live::client::{assert_has, assert_lacks, control_lines, eventually};
use crate::live::site::Site;

const NOTE: &str = "<input aria-label=Note id=n><button onclick='document.title += `=${n.value};`'>Send</button>";

fn call(id: impl Into<Value>, tool: &str, arguments: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
}

fn post(host: &Host, headers: &str, message: &Value) -> TcpStream {
    host.begin("POST /mcp", headers, &message.to_string(), 0)
}

/// Sends a request as MCP 2026-07-28 has it, with all that a session would know.
fn self_contained(host: &Host, headers: &str, version: &str, mut message: Value) -> Answer {
    message["params"]["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "0"},
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let name = message["params"]["name"].as_str().map(|name| format!("Mcp-Name: {name}\r\n")).unwrap_or_default();
    let method = message["method"].as_str().unwrap();
    let headers = format!("{headers}MCP-Protocol-Version: {version}\r\nMcp-Method: {method}\r\n{name}");
    Answer::read(post(host, &headers, &message))
}

/// The refs of the field and the button.
fn open_note(host: &Host, session: &str, site: &Site) -> (u32, u32) {
    let map = host.call(session, "get_page_map", json!({"url": site.page("/", NOTE)})).body;
    let refs: Vec<_> = control_lines(&map).map(|(reference, _)| reference).collect();
    (refs[0], refs[1])
}

#[test]
fn calls_sent_back_to_back_run_in_that_order() {
    let (host, site) = (Host::start(""), Site::new());
    let session = host.session(ANN);
    let (field, button) = open_note(&host, &session, &site);
    let steps = (0..6).flat_map(|n| [json!({"ref": field, "action": "type", "value": n}), json!({"ref": button})]);
    let sent: Vec<_> =
        steps.zip(2..).map(|(step, id)| post(&host, &session, &call(id, "execute_action", step))).collect();
    sent.into_iter().for_each(|stream| assert_has(&Answer::read(stream).body, &[r#""isError":false"#]));
    assert_has(&host.call(&session, "get_page_state", json!({})).body, &["Title: =0;=1;=2;=3;=4;=5;"]);
}

#[test]
fn a_short_call_does_not_pass_one_whose_body_is_still_coming() {
    let (host, site) = (Host::start(""), Site::new());
    let session = host.session(ANN);
    let (field, button) = open_note(&host, &session, &site);
    let typing = call("a", "execute_action", json!({"ref": field, "action": "type", "value": "whole"}));
    let mut slow = host.begin("POST /mcp", &session, &typing.to_string(), 1);
    eventually("nothing is in progress", || host.shows_metric("pagelens_calls_in_progress 0"));
    let click = post(&host, &session, &call("b", "execute_action", json!({"ref": button})));
    eventually("the click has arrived", || host.shows_metric("pagelens_calls_in_progress 1"));
    slow.write_all(b"}").unwrap();
    assert_has(&Answer::read(click).body, &["Clicked"]);
    assert_has(&host.call(&session, "get_page_state", json!({})).body, &["Title: =whole;"]);
}

#[test]
fn a_cancelled_call_neither_runs_nor_holds_up_the_rest() {
    let (host, site) = (Host::start(""), Site::new());
    let session = host.session(ANN);
    let (_, button) = open_note(&host, &session, &site);
    let calls = [
        call(2, "wait_for", json!({"text": "never", "timeout": 120})),
        call(3, "execute_action", json!({"ref": button})),
        call(4, "get_page_state", json!({})),
    ];
    let [_waiting, _click, state] = calls.map(|call| post(&host, &session, &call));
    eventually("all have arrived", || host.shows_metric("pagelens_calls_in_progress 3"));
    for id in [3, 2] {
        let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}});
        assert_eq!(Answer::read(post(&host, &session, &cancel)).status, 202);
    }
    let state = Answer::read(state).body;
    assert_has(&state, &["Title:"]);
    assert_lacks(&state, &["=;"]);
    eventually("none counts as in progress", || host.shows_metric("pagelens_calls_in_progress 0"));
}

#[test]
fn no_call_runs_outside_a_session() {
    let (host, site) = (Host::start("--max-session-calls 2"), Site::new());
    let open = call(1, "get_page_map", json!({"url": site.page("/", "<title>Kept</title>")}));
    assert_refused(Answer::read(post(&host, ANN, &open)), 400, "`initialize`");
    for version in ["2025-11-25", "2026-07-28"] {
        assert_refused(self_contained(&host, ANN, version, open.clone()), 400, "`initialize`");
    }
    // rmcp serves such a request apart from the session that it names.
    let session = host.session(ANN);
    assert_has(&self_contained(&host, &session, "2025-11-25", open.clone()).body, &["Title: Kept"]);
    assert_has(&host.call(&session, "get_page_state", json!({})).body, &["Title: Kept"]);
    assert_refused(self_contained(&host, &session, "2025-11-25", open), 404, "--max-session-calls");
}

#[test]
fn a_handle_names_a_session_with_an_owner_quotas_and_an_end() {
    let (host, site) = (Host::start("--session-handles --max-sessions 2 --max-session-calls 3"), Site::new());
    let ask = |key, tool, arguments| self_contained(&host, key, "2026-07-28", call(1, tool, arguments)).body;
    let open = || ask(ANN, "open_session", json!({})).split_once("in every call: ").unwrap().1[..36].to_owned();
    let (first, second) = (open(), open());
    assert_has(&ask(ANN, "open_session", json!({})), &["--max-sessions", r#""isError":true"#]);
    assert_refused(host.initialize(ANN), 503, "--max-sessions");

    let url = site.page("/", "<button onclick='document.title = `Paid`'>Pay</button>");
    assert_has(&ask(ANN, "get_page_map", json!({"url": url})), &["Give `session`", r#""isError":true"#]);
    assert_has(&ask(ANN, "get_page_map", json!({"session": first, "url": url})), &["[1] button: Pay"]);
    assert_has(&ask(BOB, "execute_action", json!({"session": first, "ref": 1})), &["No such session"]);
    assert_has(&ask(BOB, "close_session", json!({"session": first})), &["No such session"]);
    assert_has(&ask(ANN, "execute_action", json!({"session": second, "ref": 1})), &["No page is open"]);
    assert_has(&ask(ANN, "execute_action", json!({"session": first, "ref": 1})), &["Clicked [1]"]);
    assert_has(&ask(ANN, "get_page_state", json!({"session": first})), &["Title: Paid"]);
    assert_has(&ask(ANN, "get_page_state", json!({"session": first})), &["--max-session-calls"]);
    assert_has(&ask(ANN, "close_session", json!({"session": second})), &["has ended"]);
    assert_has(&ask(ANN, "list_tabs", json!({"session": second})), &["No such session"]);
    assert!(host.shows_metric("pagelens_sessions 0"));

    // A client with sessions of its own needs none.
    assert_has(&host.call(&host.session(ANN), "list_tabs", json!({})).body, &["No tab is open"]);
}

#[test]
#[cfg(all(unix, feature = "lightpanda"))]
fn a_map_without_a_session_names_its_engine() {
    let (host, site) = (Host::start(&format!("--lightpanda {}", *crate::network::engines::LIGHTPANDA)), Site::new());
    let post = |job: Value| host.send("POST /v1/map", ANN, &job.to_string());
    let url = site.page("/app", "<body><script>document.write('<p>Drawn')</script>");
    let answer: Value =
        serde_json::from_str(&post(json!({"url": url, "engine": "Auto", "format": "plain"})).body).unwrap();
    assert_eq!(answer, json!({"output": "Drawn\n", "engine": "lightpanda"}));
    let away = site.page("/away", "<script>location = 'OTHER_SITE/app'</script>");
    assert_refused(post(json!({"url": away, "engine": "lightpanda"})), 403, "--allow-host");
    assert_refused(post(json!({"url": url, "engine": "gecko"})), 400, "http, lightpanda, chromium, auto");
    assert_refused(post(json!({"html": "<p>", "engine": "auto"})), 400, "an engine loads an address");
}
