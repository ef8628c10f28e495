//! `pagelens serve --transport http`, spoken to as raw HTTP.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::{Value, json};

use super::client::{assert_has, assert_lacks, control_lines, eventually};
use super::site::Site;
use crate::documents::server::{Server, response};

mod extract;
mod protocol;

pub const ANN: &str = "Authorization: Bearer key-of-ann\r\n";
const BOB: &str = "Authorization: Bearer key-of-bob\r\n";

pub struct Host {
    process: Child,
    pub port: u16,
    log: Lines<BufReader<ChildStderr>>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    head: String,
    pub body: String,
}

impl Answer {
    fn read(mut stream: TcpStream) -> Self {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }
}

fn command(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pagelens"));
    let always = "serve --transport http --port 0 --log-format json --timeout 120 --allow-local --allow-host 127.0.0.1";
    command.args(always.split(' ').chain(flags.split_whitespace())).env_remove("PAGELENS_LOG").stderr(Stdio::piped());
    command
}

impl Host {
    fn start(flags: &str) -> Self {
        Self::of(&mut command(flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process = command.env("PAGELENS_API_KEYS", "key-of-ann,key-of-bob").spawn().unwrap();
        let mut log = BufReader::new(process.stderr.take().unwrap()).lines();
        let listening: Value = serde_json::from_str(&log.next().unwrap().unwrap()).unwrap();
        let port = url::Url::parse(listening["url"].as_str().unwrap()).unwrap().port().unwrap();
        Self { process, port, log }
    }

    pub fn send(&self, request: &str, headers: &str, body: &str) -> Answer {
        Answer::read(self.begin(request, headers, body, 0))
    }

    /// Sends all but the last `held` bytes. `headers` are whole lines. HTTP/1.0 keeps the answer free of chunks.
    fn begin(&self, request: &str, headers: &str, body: &str, held: usize) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let defaults = [
            "Host: localhost\r\n",
            "Content-Type: application/json\r\n",
            "Accept: application/json, text/event-stream\r\n",
        ];
        let defaults: String = defaults.into_iter().filter(|line| !headers.contains(&line[..5])).collect();
        let whole = format!("{request} HTTP/1.0\r\n{defaults}{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(&whole.as_bytes()[..whole.len() - held]).unwrap();
        stream
    }

    fn initialize(&self, key: &str) -> Answer {
        let params = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
        self.send(
            "POST /mcp",
            key,
            &json!({"jsonrpc": "2.0", "id": 0, "method": "initialize", "params": params}).to_string(),
        )
    }

    /// Opens a session, and gives the headers that lead to it.
    fn session(&self, key: &str) -> String {
        let answer = self.initialize(key);
        let headers =
            format!("{key}{}\r\n", answer.head.lines().find(|line| line.starts_with("mcp-session-id")).unwrap());
        let done = self.send("POST /mcp", &headers, r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
        assert_eq!(done.status, 202);
        headers
    }

    fn call(&self, session: &str, tool: &str, arguments: Value) -> Answer {
        let params = json!({"name": tool, "arguments": arguments});
        let mut answer = self.send(
            "POST /mcp",
            session,
            &json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).to_string(),
        );
        answer.body = answer.body.replace("\\n", "\n");
        answer
    }

    pub fn shows_metric(&self, line: &str) -> bool {
        self.send("GET /metrics", BOB, "").body.lines().any(|shown| shown == line)
    }

    /// Ends it, and gives what it has logged since it began to listen.
    pub fn stop(&mut self) -> String {
        self.process.kill().ok();
        self.log.by_ref().map_while(Result::ok).collect()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

#[track_caller]
pub fn assert_refused(answer: Answer, status: u16, why: &str) {
    assert!(answer.status == status && format!("{}{}", answer.head, answer.body).contains(why), "{answer:?}");
}

#[test]
fn unsafe_settings_do_not_start() {
    for (flags, why) in [
        ("--host 192.0.2.1", "PAGELENS_API_KEYS"),
        ("--trusted-proxy cloudflare", "PAGELENS_API_KEYS"),
        ("--require-tls", "--tls-cert"),
        ("--tls-cert missing.pem --tls-key missing.pem", "missing.pem"),
        ("--cors-origin *", "wildcard"),
        ("--profile unused", "share its logins"),
        #[cfg(feature = "storage")]
        ("--storage-state tests/pages/storage/playwright.json", "share its logins"),
        #[cfg(feature = "storage")]
        ("--save-dir unused", "share its files"),
    ] {
        let ended = command(flags).env("PAGELENS_API_KEYS", " , ").output().unwrap();
        assert_eq!(ended.status.code(), Some(2), "{flags}");
        assert_has(&String::from_utf8_lossy(&ended.stderr), &[why]);
    }
}

#[test]
fn the_gate_checks_key_host_origin_and_size() {
    let mut host =
        Host::start("--cors-origin https://app.example.com --public-host lens.example.com --max-body-bytes 300");
    assert_refused(host.initialize(""), 401, "www-authenticate: Bearer");
    assert_refused(host.initialize("Authorization: Bearer key-of-an\r\n"), 401, "API key");
    assert_refused(host.send("GET /metrics?token=key-of-ann", "", ""), 401, "x-content-type-options: nosniff");
    assert_refused(host.initialize(&format!("{ANN}Host: evil.test\r\n")), 403, "--public-host");
    assert_refused(host.initialize(&format!("{ANN}Origin: https://evil.test\r\n")), 403, "--cors-origin");
    assert_refused(host.send("POST /mcp", ANN, &" ".repeat(301)), 413, "--max-body-bytes");

    let listed = "Host: lens.example.com\r\nOrigin: https://app.example.com\r\n";
    for answer in [host.send("OPTIONS /mcp", listed, ""), host.initialize(&format!("{ANN}{listed}"))] {
        assert!(answer.status < 300 && answer.head.contains("allow-origin: https://app.example.com"), "{answer:?}");
    }
    assert_eq!(["/health", "/ready"].map(|path| host.send(&format!("GET {path}"), "", "").status), [200, 200]);
    assert!(host.shows_metric(r#"pagelens_http_requests_total{route="/mcp",status="401"} 2"#));

    let log: Vec<String> = host.log.by_ref().take(8).map(Result::unwrap).collect();
    let last: Value = serde_json::from_str(&log[7]).unwrap();
    assert_eq!((&last["route"], &last["status"], &last["key"]), (&json!("/mcp"), &json!(200), &json!(1)));
    assert_lacks(&log.join("\n"), &["key-of"]);
}

#[test]
fn tls_is_taken_on_the_word_of_a_trusted_proxy_only() {
    let forwarded = format!("{ANN}X-Forwarded-Proto: https\r\n");
    assert_refused(Host::start("--require-tls --trusted-proxy cloudflare").initialize(&forwarded), 403, "requires TLS");
    let host = Host::start("--require-tls --trusted-proxy 127.0.0.0/8");
    assert_refused(host.initialize(ANN), 403, "requires TLS");
    assert_has(&host.initialize(&forwarded).head, &["200 OK", "strict-transport-security"]);
}

#[test]
#[cfg(all(feature = "storage", feature = "plans"))]
fn clients_do_not_see_each_others_state_or_trace() {
    let (site, host) = (Site::new(), Host::start("--tools core,storage,plans"));
    let page = site.page("/own", "<p>Hello");
    let (ann, bob) = (host.session(ANN), host.session(BOB));
    host.call(&ann, "get_page_map", json!({"url": format!("{page}?by=of-ann")}));
    host.call(&ann, "cookies", json!({"action": "set", "name": "sid", "value": "cookie-of-ann"}));
    host.call(&ann, "web_storage", json!({"action": "set", "key": "user", "value": "item-of-ann"}));
    host.call(&bob, "get_page_map", json!({"url": page}));
    let export = |session: &str| {
        ["storage_state", "plan"].map(|tool| host.call(session, tool, json!({"action": "export"})).body).concat()
    };
    assert_has(&export(&ann), &["cookie-of-ann", "item-of-ann", "by=of-ann"]);
    assert_has(&export(&bob), &["origins", "/own"]);
    assert_lacks(&export(&bob), &["of-ann"]);
}

#[test]
fn each_key_has_its_own_rate() {
    let host = Host::start("--rate-limit 1");
    assert_eq!(host.initialize(ANN).status, 200);
    assert_refused(host.initialize(ANN), 429, "retry-after: ");
    assert_eq!(host.initialize(BOB).status, 200);
}

#[test]
fn sessions_have_owners_quotas_and_an_end() {
    let host = Host::start("--max-sessions 2 --max-sessions-per-key 1 --max-session-calls 1 --replica a");
    let ann = host.session(ANN);
    assert_has(&ann, &["mcp-session-id: a."]);
    assert_refused(host.initialize(ANN), 429, "--max-sessions-per-key");
    host.session(BOB);
    assert_refused(host.initialize(BOB), 503, "--max-sessions");

    let stolen = ann.replace(ANN, BOB);
    assert_refused(host.call(&stolen, "list_tabs", json!({})), 404, "No such session");
    assert_refused(host.send("DELETE /mcp", &stolen, ""), 404, "No such session");
    assert_has(&host.call(&ann, "list_tabs", json!({})).body, &["No tab is open"]);
    assert_refused(host.call(&ann, "list_tabs", json!({})), 404, "--max-session-calls");
    // It has given back its place, since a client starts anew without closing it.
    assert_refused(host.call(&ann, "list_tabs", json!({})), 404, "No such session");
    let ann = host.session(ANN);
    assert_eq!(host.send("DELETE /mcp", &ann, "").status, 204);
    assert_refused(host.call(&ann, "list_tabs", json!({})), 404, "No such session");
    host.session(ANN);
}

#[test]
fn an_idle_session_is_destroyed() {
    let host = Host::start("--session-idle 1");
    assert_eq!(host.initialize(ANN).status, 200);
    eventually("the session is gone", || host.shows_metric("pagelens_sessions 0"));
}

#[test]
fn sessions_share_no_cookie_and_no_ref() {
    let (host, site) = (Host::start(""), Site::new());
    let (first, second) = (host.session(ANN), host.session(ANN));
    let login = site.page("/login", "<script>document.cookie = 'user=ann'</script><button>Pay</button>");
    let map = host.call(&first, "get_page_map", json!({"url": login})).body;
    let cookies = json!({"url": site.url("/cookies")});
    assert_has(&host.call(&second, "get_page_map", cookies.clone()).body, &["Title: none"]);
    let pay = control_lines(&map).next().unwrap().0;
    assert_has(&host.call(&second, "execute_action", json!({"ref": pay})).body, &["never given out"]);
    assert_has(&host.send("POST /v1/map", ANN, &cookies.to_string()).body, &["Title: none"]);
    assert_has(&host.call(&first, "get_page_map", cookies).body, &["Title: user=ann"]);
}

#[test]
fn html_is_mapped_without_a_session_and_no_file_is_read() {
    let host = Host::start("--max-depth 10");
    let post = |job: Value| host.send("POST /v1/map", ANN, &job.to_string());
    let html = "<title>Jacket</title><button>Add to cart</button>";
    let answer: Value = serde_json::from_str(&post(json!({"id": 7, "html": html, "format": "json"})).body).unwrap();
    assert_eq!((&answer["id"], &answer["output"]["title"]), (&json!(7), &json!("Jacket")));
    let raw = host.send(
        "POST /v1/map?url=https://example.com/a&budget=100",
        &format!("{ANN}Content-Type: text/html\r\n"),
        html,
    );
    assert_has(&raw.body, &["URL: https://example.com/a", "[1] button: Add to cart"]);
    let marked = format!("\u{feff}{}", json!({"html": html}));
    assert_has(&host.send("POST /v1/map", ANN, &marked).body, &["Title: Jacket"]);

    assert_refused(post(json!({"file": "Cargo.toml"})), 400, "unknown field `file`");
    assert_refused(post(json!({"url": "file:///Cargo.toml"})), 400, "http or https");
    assert_refused(post(json!({"url": "http://localhost/"})), 403, "--allow-host");
    assert_refused(post(json!({"html": "<div>".repeat(20)})), 422, "--max-depth");
    assert_refused(post(json!({})), 400, "names no page");
}

#[cfg(feature = "som")]
#[test]
fn a_selector_is_honoured_or_refused() {
    let host = Host::start("");
    let html = "<nav><a href=/a>Home</a></nav><main><a href=/b>Owls</a></main>";
    let post = |format: &str, selector: &str| {
        let job = json!({"html": html, "url": "https://example.com/", "format": format, "selector": selector});
        host.send("POST /v1/map", ANN, &job.to_string())
    };
    assert_eq!(post("links", "main").body, r#"{"output":"https://example.com/b\n"}"#);
    assert_has(&post("som", "table").body, &["r_navigation", "r_main", "matches nothing"]);
    assert_refused(post("text", "main"), 400, "a selector needs");
}

#[test]
fn an_error_page_is_no_content() {
    let (host, site) = (Host::start(""), Server::start(|_, _| response(404, "text/html", "<h1>Not here</h1>")));
    let job = json!({"url": site.url("/"), "format": "markdown"});
    assert_refused(host.send("POST /v1/map", ANN, &job.to_string()), 502, "status 404");
}

#[cfg(unix)]
#[test]
fn sigterm_lets_a_call_finish_and_takes_no_new_one() {
    let mut host = Host::start("--drain-timeout 600");
    // The call is in progress for as long as its body is held back.
    let job = r#"{"html": "<title>Late</title>"}"#;
    let mut slow = TcpStream::connect(("127.0.0.1", host.port)).unwrap();
    write!(slow, "POST /v1/map HTTP/1.0\r\nHost: localhost\r\n{ANN}Content-Length: {}\r\n\r\n", job.len()).unwrap();
    eventually("the call has begun", || host.shows_metric("pagelens_calls_in_progress 1"));

    rustix::process::kill_process(rustix::process::Pid::from_child(&host.process), rustix::process::Signal::TERM)
        .unwrap();
    eventually("the server is not ready", || host.send("GET /ready", "", "").status == 503);
    assert_refused(host.initialize(ANN), 503, "shutting down");
    slow.write_all(job.as_bytes()).unwrap();
    assert_has(&std::io::read_to_string(slow).unwrap(), &["200 OK", "Title: Late"]);
    assert!(host.process.wait().unwrap().success());
}
