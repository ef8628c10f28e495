//! Routes that change a request, and clearing the logs.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use pagelens::{Action, Logs, Options, Rewrite, Route, RouteEffect};
use serde_json::{Value, json};

use super::{inspecting, served};
use crate::live::client::{BROWSER, Client, RUNTIME, assert_has, assert_lacks};

const PAGE: &str = r#"<input id=to aria-label=Path><button onclick="send()">Send</button><p id=out></p>
<script>let n = 0; const send = () => { console.log('sending', to.value); new Image().src = '/api/picture' + n;
  fetch(to.value, {method: 'POST', body: to.value.endsWith('json') ? '{"id":7,"qty":1}' : 'own body', headers: {'X-Own': 'own'}})
  .then(got => got.status, () => 'none').then(said => out.textContent = `Answer ${said} (${++n})`) }</script>"#;

/// Keeps each request in lower case, and echoes it. `?307=ADDRESS` and the like redirect.
struct Ear {
    port: u16,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Ear {
    fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let ear = Self { port: listener.local_addr().unwrap().port(), heard: Arc::default() };
        let heard = ear.heard.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let heard = heard.clone();
                std::thread::spawn(move || Self::answer(stream, &heard));
            }
        });
        ear
    }

    fn answer(mut stream: TcpStream, heard: &Mutex<Vec<String>>) -> Option<()> {
        let mut reader = BufReader::new(&stream);
        let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let mut request = head.join("\n").to_lowercase() + "\n\n";
        let length = request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
        reader.take(length.unwrap_or(0)).read_to_string(&mut request).ok()?;
        heard.lock().unwrap().push(request.clone());
        let path = head.first()?.split(' ').nth(1)?;
        let (status, more, body) = match path.split_once('?').and_then(|(_, query)| query.split_once('=')) {
            Some((status, to)) => (status, format!("Location: {to}"), ""),
            None if path == "/" => ("200", "Content-Type: text/html\r\nSet-Cookie: visit=1".into(), PAGE),
            None => ("200", "Content-Type: text/plain".into(), request.as_str()),
        };
        let more = format!("{more}\r\nAccess-Control-Allow-Origin: *\r\nAccess-Control-Allow-Headers: *");
        write!(
            stream,
            "HTTP/1.1 {status} So\r\n{more}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        )
        .ok()
    }

    fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// The latest request for a path, or nothing.
    fn at(&self, path: &str) -> String {
        let is_it =
            |request: &&String| request.split([' ', '?']).nth(1) == Some(path) && !request.starts_with("options");
        self.heard.lock().unwrap().iter().rfind(is_it).cloned().unwrap_or_default()
    }
}

fn send(client: &mut Client, path: &str) -> String {
    client.act("Path", "type", path);
    client.click("Send")
}

fn modify(mut more: Value) -> Value {
    (more["action"], more["pattern"]) = ("modify".into(), "/api/".into());
    more
}

#[test]
fn a_route_changes_headers_body_and_method_and_the_logs_blank_its_credentials() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    let headers = json!({"Authorization": "Bearer route-credential", "X-Own": null, "X-New": "fresh"});
    let route =
        json!({"headers": headers, "body": {"n": 2}, "method": "post", "new_method": "put", "types": ["Fetch"]});
    let listed = client.call("network", modify(route));
    assert_has(&listed, &["Route 1", "modified in method, body, authorization"]);
    assert_has(&send(&mut client, "/api/a"), &["Answer 200"]);
    let heard = ear.at("/api/a");
    assert_has(
        &heard,
        &["put /api/a", "bearer route-credential", "x-new: fresh", "cookie: visit=1\n", "\n\n{\"n\":2}"],
    );
    assert_lacks(&heard, &["x-own", "own body"]);
    send(&mut client, "/plain");
    assert_has(&ear.at("/plain"), &["post /plain", "x-own: own", "own body"]);
    assert_lacks(&(ear.at("/plain") + &ear.at("/api/picture0")), &["x-new"]);

    let log = client.call("logs", json!({"action": "network", "filter": "route 1"}));
    let number = log.split('#').nth(1).unwrap().split(' ').next().unwrap();
    let shown = client.call("logs", json!({"action": "request", "id": number, "bodies": true}));
    assert_has(&shown, &["PUT http", "x-new: fresh", "authorization: ***", "## Request body\n| {\"n\":2}"]);
    assert_lacks(&(shown + &listed), &["route-credential"]);
}

#[test]
fn a_route_merges_keys_into_json_and_leaves_other_bodies() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    assert_has(&client.refusal("network", modify(json!({"body": "[1]", "merge": true}))), &["JSON object"]);
    client.call("network", modify(json!({"body": {"qty": 0, "gift": true}, "merge": true})));
    for (path, body) in [("/api/json", r#"{"id":7,"qty":0,"gift":true}"#), ("/api/text", "own body")] {
        send(&mut client, path);
        assert!(ear.at(path).ends_with(body), "{}", ear.at(path));
    }
}

#[test]
fn a_route_can_be_limited_to_types() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    client.call("network", json!({"action": "block", "pattern": "/api/", "types": ["image"]}));
    assert_has(&send(&mut client, "/api/a"), &["Answer 200"]);
    assert_has(&client.call("network", json!({"action": "routes"})), &["(any method, image) is blocked; hits: 1"]);
    assert_eq!(ear.at("/api/picture0"), "");
    let unknown = json!({"action": "block", "pattern": "a", "types": ["picture"]});
    assert_has(&client.refusal("network", unknown), &["stylesheet, image"]);
}

#[test]
fn a_mock_may_have_headers_that_can_run_nothing() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    let mock = |headers| json!({"action": "mock", "pattern": "/api/", "status": 429, "body": "{}", "headers": headers});
    client.call("network", mock(json!({"Content-Type": "application/json; charset=utf-8", "Retry-After": 3})));
    assert_has(&send(&mut client, "/api/a"), &["Answer 429"]);
    for kind in ["text/html", "application/json, text/html"] {
        assert_has(&client.refusal("network", mock(json!({"Content-Type": kind}))), &["--allow-evaluate"]);
    }
}

#[test]
fn nothing_of_a_route_or_of_the_server_follows_a_redirect_elsewhere() {
    let ear = Ear::start();
    let mut client = served(&["--header=127.0.0.1=X-Server: server-value"], &[]);
    client.open(&ear.url());
    let far = |path: &str| format!("http://localhost:{}{path}", ear.port);
    client.call("network", modify(json!({"headers": {"X-New": "fresh"}})));
    assert_has(&send(&mut client, &format!("/api/a?307={}", far("/one"))), &["Answer 200"]);
    assert_has(&ear.at("/api/a"), &["x-new: fresh", "x-server: server-value"]);
    assert_has(&ear.at("/one"), &["own body"]);
    assert_lacks(&ear.at("/one"), &["x-new", "x-server"]);

    client.call("network", modify(json!({"headers": {"X-New": "fresh"}, "body": "new body"})));
    assert_has(&send(&mut client, "/api/b?307=/two"), &["Answer none"]);
    assert_eq!(ear.at("/two"), "");
    assert_has(&send(&mut client, "/api/b?303=/three"), &["Answer 200"]);
    assert_lacks(&ear.at("/three"), &["x-new", "new body"]);
    assert_has(&send(&mut client, "/api/b?307=/api/four"), &["Answer 200"]);
    assert_has(&ear.at("/api/four"), &["x-new: fresh", "new body"]);
}

#[test]
fn a_route_cannot_undo_the_guard() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    for name in ["Host", "proxy-authorization", "Content-Length", "Transfer-Encoding", "Origin", "Cookie"] {
        assert_has(&client.refusal("network", modify(json!({"headers": {name: "x"}}))), &["browser's own"]);
    }
    for (route, why) in [
        (json!({"headers": {"X-A": "a\r\nHost: b"}}), "does not allow"),
        (json!({"headers": {"X-A": "{{secret:PASS}}"}}), "only into a field"),
        (json!({"headers": {"User-Agent": ""}}), "always sends"),
        (json!({"new_method": "trace"}), "no method"),
        (json!({"new_method": "GET / HTTP/1.1"}), "no method"),
        (json!({"new_method": "GET", "body": "a"}), "has no `body`"),
        (json!({"url": "/b", "body": "a"}), "keeps a request's address"),
        (json!({}), "needs `headers`"),
    ] {
        assert_has(&client.refusal("network", modify(route)), &[why]);
    }
    let mut fenced = served(&["--deny-host=localhost"], &[]);
    fenced.open(&ear.url());
    fenced.call("network", modify(json!({"headers": {"X-Forwarded-Host": "127.0.0.1"}, "new_method": "PUT"})));
    let shut = format!("http://localhost:{}/api/shut", ear.port);
    for path in [shut.clone(), format!("/api/a?307={shut}")] {
        assert_lacks(&send(&mut fenced, &path), &["Answer 200"]);
    }
    assert_eq!(ear.at("/api/shut"), "");
    // The browser refuses this one, and the request must not hang.
    client.call("network", modify(json!({"headers": {"X-HTTP-Method-Override": "TRACE"}})));
    assert_has(&send(&mut client, "/api/a"), &["Answer none"]);
}

#[test]
fn cleared_logs_list_only_what_is_new() {
    let ear = Ear::start();
    let mut client = inspecting(&ear.url());
    send(&mut client, "/first");
    client.call("logs", json!({"action": "clear", "type": "Console"}));
    assert_has(&client.call("logs", json!({"action": "console"})), &["0 of 0 messages match."]);
    assert_has(&client.call("logs", json!({"action": "network"})), &["/first"]);
    client.call("logs", json!({"action": "clear"}));
    send(&mut client, "/second");
    for log in ["console", "network"] {
        let listed = client.call("logs", json!({"action": log}));
        assert_has(&listed, &["/second"]);
        assert_lacks(&listed, &["/first", "dropped"]);
    }
    assert_has(&client.refusal("logs", json!({"action": "clear", "type": "image"})), &["console or network"]);
}

#[test]
fn a_har_keeps_what_was_cleared_and_blanks_what_a_route_added() {
    let ear = Ear::start();
    RUNTIME.block_on(async {
        let mut session = BROWSER.isolated_session();
        session.record_har();
        let headers = vec![("X-Api-Key".into(), "route-credential".into())];
        let rewrite = Rewrite { headers, body: Some("new body".into()), ..Rewrite::default() };
        session.add_route(Route::new("/api/a", RouteEffect::Rewrite(rewrite))).await.unwrap();
        session.map(Some(&ear.url()), &Options::default()).await.unwrap();
        session.act(1, Action::Type("/api/a".into())).await.unwrap();
        session.act(2, Action::Click).await.unwrap();
        let requests = session.requests().await.unwrap();
        assert!(requests.iter().any(|request| request.route == Some(1) && request.status == Some(200)), "{requests:?}");
        assert_has(&session.console().await.unwrap().join("\n"), &["sending /api/a"]);
        assert!(session.clear_logs(Logs::Both).await.unwrap() > 2);
        assert!(session.requests().await.unwrap().iter().all(|request| request.route.is_none()));
        let har = String::from_utf8(session.har(true).await.unwrap().bytes).unwrap();
        assert_has(&har, &["/api/a", "x-api-key", "\"text\": \"new body\""]);
        assert_lacks(&har, &["route-credential"]);
    });
}
