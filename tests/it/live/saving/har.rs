//! A HAR has every request of its session, and no credential.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use pagelens::{Browser, BrowserOptions, Packs, Secrets};
use serde_json::{Value, json};

use super::super::client::{Client, RUNTIME, assert_has, assert_lacks, options};
use super::{WITH_SECRETS, client_of, save, saved, saving};

const LOGIN: &str = r#"<title>Login</title><script src=/app.js></script><img src=/cut alt=Cut><form method=post action=/login>
    <input name=user aria-label=User> <input name=a type=password aria-label=Word> <input name=b aria-label=Phrase>
    <input type=hidden name=csrf_token value=form-CREDENTIAL> <button>Enter</button></form>"#;
const HOME: &str = r#"<title>Home</title><a href=/other target=_blank>Aside</a><script>
    const headers = {Authorization: 'Bearer bearer-' + 'cred7731'.toUpperCase(), 'Content-Type': 'application/json'};
    fetch('/api?q=coat&next=' + encodeURIComponent('/in?token=inner-CRED' + 'ENTIAL'),
        {method: 'POST', headers, body: JSON.stringify({size: 4, password: 'json-CRED' + 'ENTIAL'})})
        .then(answer => answer.json()).then(() => document.body.append('Fetched'))</script>"#;
const BUSY: &str = "<body><script>(async () => {
    for (let round = 0; round < location.hash.slice(1) / 50; round++) await Promise.all(Array.from({length: 50}, () => fetch('/counted')));
    document.body.append('All sent') })()</script>";

/// Gives its address.
pub fn serve() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        listener.incoming().flatten().for_each(|stream| drop(std::thread::spawn(|| answer(stream))))
    });
    url
}

fn answer(stream: TcpStream) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header =
        |name: &str| head.iter().find_map(|line| line.to_lowercase().starts_with(name).then(|| &line[name.len()..]));
    let mut sent = String::new();
    reader
        .take(header("content-length: ").map_or(0, |length| length.parse().unwrap()))
        .read_to_string(&mut sent)
        .ok()?;
    let page = "200 OK\r\nContent-Type: text/html";
    let (start, body) = match head.first()?.split([' ', '?']).nth(1)? {
        "/" => (page, LOGIN.into()),
        "/login" => (
            "303 See Other\r\nSet-Cookie: visit=cookie-CREDENTIAL; HttpOnly\r\nLocation: /home?access_token=url-CREDENTIAL",
            sent,
        ),
        "/home" => (page, HOME.into()),
        "/api" => {
            std::thread::sleep(std::time::Duration::from_millis(200));
            let echo = json!({"stock": 7, "seen": [header("cookie: "), header("authorization: bearer ")], "token": "new-CREDENTIAL"});
            ("200 OK\r\nContent-Type: application/json\r\nSet-Cookie: visit=gone; Max-Age=0", echo.to_string())
        }
        "/app.js" => ("200 OK\r\nContent-Type: text/javascript", "// The application".into()),
        "/guarded" if header("authorization: ").is_none() => {
            ("401 No\r\nWWW-Authenticate: Basic realm=a", String::new())
        }
        "/guarded" => (page, format!("<p>{}", head.join("<br>"))),
        "/counted" => ("200 OK\r\nCache-Control: max-age=999\r\nContent-Length: 0", String::new()),
        "/busy" => (page, BUSY.into()),
        "/cut" => ("200 OK\r\nContent-Type: image/png\r\nTransfer-Encoding: chunked", "no chunk\r\n".into()),
        _ => (page, "<title>Other</title><p>Other".into()),
    };
    write!(&stream, "HTTP/1.1 {start}\r\nConnection: close\r\n\r\n{body}").ok()
}

fn har(client: &mut Client, bodies: bool) -> Value {
    serde_json::from_slice::<Value>(&saved(client, "save_har", json!({"bodies": bodies}))).unwrap()["log"].take()
}

#[track_caller]
pub fn entry<'h>(log: &'h Value, path: &str) -> &'h Value {
    let is_it = |entry: &&Value| url::Url::parse(entry["request"]["url"].as_str().unwrap()).unwrap().path() == path;
    log["entries"].as_array().unwrap().iter().find(is_it).unwrap_or_else(|| panic!("no {path} in {log:#}"))
}

pub fn sign_in(client: &mut Client, phrase: &str) {
    client.act("User", "type", "ann");
    client.act("Word", "type", "typed CREDENTIAL");
    client.act("Phrase", "type", phrase);
    client.click("Enter");
    client.wait_for("Fetched");
}

#[test]
fn it_has_each_hop_failure_and_page_of_all_tabs_with_times_that_add_up() {
    let url = serve();
    let mut client = saving(&url);
    sign_in(&mut client, "plain");
    client.click("Aside");
    client.call("close_tab", json!({"name": "popup-1"}));
    client.call("open_tab", json!({"name": "second", "url": format!("{url}/second")}));
    client.call("close_tab", json!({"name": "second"}));
    client.call("batch_get_page_map", json!({"urls": [format!("{url}/batch")]}));
    let log = har(&mut client, false);

    let pages = log["pages"].as_array().unwrap();
    let titles: Vec<_> = pages.iter().map(|page| page["title"].as_str().unwrap().replace(&url, "")).collect();
    assert_eq!((&log["version"], titles.join(" ").as_str()), (&json!("1.2"), "/ /login /other /second /batch"));
    assert!(pages[0]["pageTimings"]["onLoad"].as_f64() >= pages[0]["pageTimings"]["onContentLoad"].as_f64());
    assert!(pages[0]["pageTimings"]["onContentLoad"].as_f64() > Some(0.0));
    for (path, page) in [("/app.js", 0), ("/login", 1), ("/home", 1), ("/api", 1), ("/other", 2), ("/second", 3)] {
        assert_eq!(entry(&log, path)["pageref"], pages[page]["id"], "{path}");
    }
    let hop = &entry(&log, "/login")["response"];
    assert_eq!((&hop["status"], &hop["statusText"]), (&json!(303), &json!("See Other")));
    assert_eq!(hop["redirectURL"], entry(&log, "/home")["request"]["url"]);
    assert_has(entry(&log, "/cut")["response"]["_error"].as_str().unwrap(), &["net::ERR_"]);
    assert_eq!(entry(&log, "/app.js")["response"]["content"], json!({"size": 18, "mimeType": "text/javascript"}));
    // The server waits that long before it answers.
    assert!(entry(&log, "/api")["timings"]["wait"].as_f64() > Some(100.0));

    let entries = log["entries"].as_array().unwrap();
    let starts =
        entries.iter().map(|entry| entry["startedDateTime"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap());
    assert!(starts.clone().is_sorted() && starts.min().unwrap().as_second() > 1_700_000_000);
    for entry in entries {
        let times = ["blocked", "dns", "connect", "send", "wait", "receive"]
            .map(|step| entry["timings"][step].as_f64().unwrap());
        let sum: f64 = times.iter().filter(|time| **time != -1.0).sum();
        assert!(
            (sum - entry["time"].as_f64().unwrap()).abs() < 0.001 && times[3..].iter().all(|time| *time >= 0.0),
            "{entry}"
        );
    }
}

#[test]
fn no_credential_is_in_it_even_after_its_tab_has_closed() {
    let url = serve();
    let mut client = client_of(&WITH_SECRETS, &url);
    sign_in(&mut client, "{{secret:PASS}}");
    let while_open = har(&mut client, true);
    client.call("open_tab", json!({"name": "second", "url": format!("{url}/second")}));
    client.call("close_tab", json!({"name": "main"}));
    for log in [while_open, har(&mut client, true)] {
        assert_lacks(&log.to_string(), &["CREDENTIAL", "CRED7731", "otter", "heron"]);
        let form = &entry(&log, "/login")["request"]["postData"]["text"];
        assert_eq!(form, "user=ann&a=***&b={{secret:PASS}}&csrf_token=***");
        let (request, response) = (&entry(&log, "/api")["request"], &entry(&log, "/api")["response"]);
        assert_eq!(
            request["queryString"],
            json!([{"name": "q", "value": "coat"}, {"name": "next", "value": "/in?token=***"}])
        );
        assert_eq!(request["cookies"], json!([{"name": "visit", "value": "***"}]));
        assert_eq!(request["postData"]["text"], r#"{"size":4,"password":"***"}"#);
        assert_eq!(response["content"]["text"], r#"{"stock":7,"seen":["visit=***","***"],"token":"***"}"#);
        assert_has(&request["headers"].to_string(), &["/home?access_token=***"]);
    }
    let path = save(&mut client, "save_har", json!({"name": "visit"}));
    assert!(path.extension().is_some_and(|ending| ending == "har"));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&path.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn neither_extra_headers_nor_http_credentials_are_in_it() {
    let (mut secrets, hosts) = (Secrets::default(), ["127.0.0.1".parse().unwrap()]);
    secrets.add_header(&hosts, "X-Team", "blue").unwrap();
    secrets.add_header(&hosts, "X-Bypass", "open-7731").unwrap();
    secrets.add_credentials(&hosts, "ann", "walrus-9052").unwrap();
    let browser = Browser::new(Packs::embedded(), BrowserOptions { secrets, ..options() });
    let log = har(&mut client_of(&browser, &format!("{}/guarded", serve())), true);
    let guarded = entry(&log, "/guarded");
    assert!(guarded["request"]["headers"].as_array().unwrap().contains(&json!({"name": "x-team", "value": "***"})));
    assert_has(&guarded["response"]["content"]["text"].to_string().to_lowercase(), &["x-bypass: ***", "basic ***"]);
    assert_lacks(&log.to_string(), &["open-7731", "walrus", "YW5uOndhbHJ1cy05MDUy"]);
    RUNTIME.block_on(browser.close());
}

#[test]
fn the_open_pages_other_texts_are_fetched_for_it() {
    let log = har(&mut saving(&serve()), true);
    assert_eq!(entry(&log, "/app.js")["response"]["content"]["text"], "// The application");
}

#[test]
fn it_holds_more_than_a_tabs_log() {
    let mut client = saving(&format!("{}/busy#1100", serve()));
    client.call("wait_for", json!({"text": "All sent", "timeout": 120}));
    let log = har(&mut client, false);
    let is_counted = |entry: &&Value| entry["request"]["url"].as_str().unwrap().ends_with("/counted");
    assert_eq!(log["entries"].as_array().unwrap().iter().filter(is_counted).count(), 1100);
    assert_lacks(&format!("{} {}", log["comment"], client.answers.last().unwrap()), &["dropped"]);
}

#[test]
fn it_says_how_many_requests_were_dropped() {
    let mut client = saving(&format!("{}/busy#11050", serve()));
    // A busy machine needs several waits.
    assert!((0..5).any(|_| client.try_call("wait_for", json!({"text": "All sent", "timeout": 120})).is_ok()));
    let log = har(&mut client, false);
    assert_eq!(log["entries"].as_array().unwrap().len(), 11_000);
    let said = client.answers.last().unwrap().lines().next().unwrap();
    // The page itself, and perhaps its icon.
    assert!(
        ["51 older requests were dropped", "52 older requests were dropped"]
            .iter()
            .any(|start| said.starts_with(start)),
        "{said}"
    );
    assert_has(log["comment"].as_str().unwrap(), &[said]);
}
