//! Messages, and the life of sessions.

use serde_json::json;

use super::client::Server;
use crate::live::client::eventually;
use crate::live::site::Site;

#[test]
fn a_bad_message_is_answered_and_the_connection_goes_on() {
    let server = Server::start("");
    let mut client = server.connect("/any/path", &[]).unwrap();
    for (frame, id) in [
        ("{oops", ""),
        ("[]", ""),
        (r#"{"id": "7"}"#, "7"),
        (r#"{"id": "8", "type": "event", "method": "awp.hello"}"#, "8"),
    ] {
        client.send_raw(frame);
        let answer = client.receive();
        assert_eq!((&answer["id"], &answer["error"]["code"]), (&json!(id), &json!("INVALID_REQUEST")));
    }
    client.assert_fails("session.create", json!({}), "INVALID_REQUEST", "awp.hello");
    client.assert_fails("awp.hello", json!({"awp_version": "9"}), "INVALID_REQUEST", "0.1");
    assert_eq!(client.call("awp.hello", json!({"awp_version": "0.1"}))["server_name"], "pagelens");
    client.assert_fails("page.fly", json!({}), "INVALID_REQUEST", "page.fly");
    client.assert_fails("page.observe", json!({}), "INVALID_REQUEST", "session_id");
    assert_eq!(client.call("plugin.list", json!({})), json!({"plugins": [], "count": 0}));
}

#[test]
fn sessions_belong_to_their_connection_and_share_nothing() {
    let (site, server) = (Site::new(), Server::start(""));
    let (mut ann, mut bob) = (server.client(), server.client());
    ann.open(&site.page("/in", "<script>document.cookie = 'who=ann'</script>In"));
    assert_eq!(ann.open(&site.url("/cookies"))["title"], "who=ann");
    assert_eq!(bob.open(&site.url("/cookies"))["title"], "none");
    bob.session = ann.session.clone();
    bob.assert_fails("page.observe", json!({}), "NOT_FOUND", "No such session");

    ann.create(json!({"user_agent": "Heron/1", "locale": "de_DE", "timeout_ms": 600_000, "proxy": null}));
    assert_eq!(ann.open(&site.url("/cookies"))["title"], "none");
    assert_eq!(ann.open(&site.url("/agent"))["title"], "Heron/1");
    assert_eq!(
        ann.open(&site.page("/language", "Hi<script>document.title = navigator.language</script>"))["title"],
        "de-DE"
    );
    assert_eq!(ann.call("session.close", json!({})), json!({"closed": true}));
    ann.assert_fails("session.close", json!({}), "NOT_FOUND", "No such session");
    assert_eq!(ann.call("session.list", json!({}))["count"], 1);
}

#[test]
fn a_session_keeps_its_order_and_holds_up_no_other() {
    let (site, server) = (Site::new(), Server::start(""));
    let mut client = server.client();
    let stuck = client.session.clone();
    client.create(json!({}));
    let free = std::mem::replace(&mut client.session, stuck);
    client.send("stuck", "page.navigate", json!({"url": site.url("/hang")}));
    client.session = free;
    client.send("open", "page.navigate", json!({"url": site.url("/slow")}));
    client.send("look", "page.observe", json!({}));
    assert_eq!(client.receive()["id"], "open");
    assert_eq!(client.receive()["result"]["som"]["url"], site.url("/slow"));
}

#[test]
fn sessions_are_limited_in_number_and_calls() {
    let server = Server::start("--max-sessions 2 --max-session-calls 2");
    let mut client = server.client();
    let used: Vec<_> = (0..49).map(|_| client.create(json!({}))).collect();
    client.assert_fails("session.create", json!({}), "INTERNAL", "50 sessions");
    for session in &used[..2] {
        client.session = session.clone();
        client.call("network.clearRules", json!({}));
    }
    client.session = used[2].clone();
    client.assert_fails("network.clearRules", json!({}), "INTERNAL", "--max-sessions");
    client.session = used[0].clone();
    client.call("network.clearRules", json!({}));
    client.assert_fails("network.clearRules", json!({}), "NOT_FOUND", "--max-session-calls");
    client.session = used[2].clone();
    client.call("network.clearRules", json!({}));

    let second = server.client();
    assert_eq!(server.connect("/", &[]).err(), Some(503));
    drop(second);
    eventually("the place is free", || server.connect("/", &[]).is_ok());
}

#[test]
fn an_idle_session_ends() {
    let server = Server::start("--session-idle 1");
    let mut client = server.client();
    eventually("it has ended", || client.call("session.list", json!({}))["count"] == 0);
    client.assert_fails("page.observe", json!({}), "NOT_FOUND", "idle");
}
