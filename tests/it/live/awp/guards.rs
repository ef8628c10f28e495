//! Who may connect, where pages may go, and what stays masked.

use std::net::TcpListener;

use serde_json::json;

use super::client::{Server, command};
use crate::live::client::{assert_has, assert_lacks};
use crate::live::site::Site;

#[test]
fn a_forbidden_address_stays_shut() {
    let forbidden = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = forbidden.local_addr().unwrap().port();
    let (site, server, away) = (Site::new(), Server::start("--allow-evaluate"), format!("http://localhost:{port}/"));
    let mut client = server.client();
    client.assert_fails("page.navigate", json!({"url": away}), "NAVIGATION_FAILED", "--allow-host");
    let file = format!("file://{}/Cargo.toml", env!("CARGO_MANIFEST_DIR"));
    client.assert_fails("page.navigate", json!({"url": file}), "NAVIGATION_FAILED", "file");
    let own = format!("http://127.0.0.1:{}/health", server.port);
    client.assert_fails("page.navigate", json!({"url": own}), "NAVIGATION_FAILED", "controls the browser");

    client.open(&site.page("/", &format!("<img src={away}><a href={away}>Away</a><script>fetch('{away}')</script>")));
    let click = json!({"intent": {"action": "click", "target": {"text": "Away"}}});
    client.assert_fails("page.act", click, "NAVIGATION_FAILED", "--allow-host");
    client.call("network.enableInterception", json!({}));
    client.call("network.addRule", json!({"rule": {"url_pattern": "*/moved", "redirect_url": away}}));
    client.assert_fails("page.navigate", json!({"url": site.url("/moved")}), "NAVIGATION_FAILED", "--allow-host");
    client.assert_fails("session.create", json!({"proxy": away}), "INVALID_REQUEST", "--proxy");
    client.assert_fails("session.create", json!({"tls": {"insecure": true}}), "INVALID_REQUEST", "--ca-cert");
    client.assert_fails("proxy.pool.set", json!({"proxies": [away]}), "INVALID_REQUEST", "--proxy");

    let by_default = Server::of(&mut command(""));
    let local = json!({"url": format!("http://127.0.0.1:{port}/")});
    by_default.client().assert_fails("page.navigate", local, "NAVIGATION_FAILED", "--allow-local");
    forbidden.set_nonblocking(true).unwrap();
    assert!(forbidden.accept().is_err());
}

#[test]
fn a_web_page_and_a_client_without_the_key_are_turned_away() {
    let server = Server::start("");
    assert_eq!(server.connect("/", &[("origin", "https://elsewhere.example")]).err(), Some(403));
    assert_eq!(server.connect("/", &[("origin", "null")]).err(), Some(403));
    assert_eq!(server.connect("/", &[("host", "rebound.example")]).err(), Some(403));
    assert_eq!(server.connect("/health", &[("origin", "https://elsewhere.example")]).err(), Some(200));
    assert!(server.connect("/", &[("origin", &format!("http://127.0.0.1:{}", server.port))]).is_ok());

    let locked = Server::of(command("").env("PAGELENS_API_KEYS", "key-of-ann"));
    assert_eq!(locked.connect("/", &[]).err(), Some(401));
    assert!(locked.connect("/", &[("authorization", "Bearer key-of-ann")]).is_ok());
    for (flags, why) in [
        ("--host 0.0.0.0", "needs API keys"),
        ("--profile shared", "--profile"),
        ("--transport stdio", "leave out --transport"),
        ("--replica one", "--replica"),
    ] {
        let output = command(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&output.stderr), &[why]);
    }
}

#[test]
fn secrets_and_passwords_stay_masked() {
    let (site, folder) = (Site::new(), tempfile::tempdir().unwrap());
    let secrets = folder.path().join("secrets.yaml");
    std::fs::write(&secrets, "secrets: {CODE: {value: otter-7731, hosts: [127.0.0.1]}}").unwrap();
    let server = Server::start(&format!("--secrets {}", secrets.display()));
    let mut client = server.client();
    let page = "<input aria-label=Code id=code> <input aria-label=Password type=password id=word> <p id=out></p>
        <button onclick='out.append(code.value.length, ` `, code.value); document.cookie = `c=${code.value}-${word.value}`'>Show</button>";
    client.open(&site.page("/", page));
    let answers = [
        client.act("type", json!({"text": "Code"}), Some("{{secret:CODE}}")),
        client.act("type", json!({"text": "Password"}), Some("heron-lake-42")),
        client.click("Show"),
        client.call("page.observe", json!({"mode": "mutations"})),
        client.call("page.observe", json!({})),
        client.call("session.cookies.get", json!({})),
    ];
    let all = json!(answers).to_string();
    assert_has(&all, &["10 {{secret:CODE}}", r#""count":1"#]);
    assert_lacks(&all, &["otter-7731", "heron-lake-42"]);
}
