//! Extra headers and HTTP credentials reach their own hosts and no other, and never come back.
//!
//! Every server here has two names: `localhost` is the host that they are for, and `127.0.0.1` is another site.

use pagelens::{Browser, BrowserOptions, Packs, Secrets};
use serde_json::json;
use tempfile::NamedTempFile;

use super::certificates::{certificate, secure};
use crate::documents::server::{Server, response};
use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks, eventually, options};
use crate::program::{Ran, pagelens_with};

const FILE: &str = "
secrets:
  TOKEN: {value: heron-4417, hosts: [localhost, shop.test]}
headers:
  - {hosts: [localhost, www.shop.test], name: X-Gate, value: otter-9052}
  - {hosts: [localhost], name: X-Signed, value: 'v1 {{secret:TOKEN}}'}
  - {hosts: [localhost], name: X-Word, value: sesame}
credentials:
  - {hosts: [localhost, www.shop.test], username: ann, password: grün & 7731}";
const BASIC: &str = "YW5uOmdyw7xuICYgNzczMQ";
const VALUES: [&str; 4] = ["heron-4417", "otter-9052", "& 7731", BASIC];

fn header<'h>(head: &'h str, name: &str) -> Option<&'h str> {
    head.lines()
        .filter_map(|line| line.split_once(": "))
        .find(|(own, _)| own.eq_ignore_ascii_case(name))
        .map(|pair| pair.1)
}

/// In `pages`, and after `/to/`, OWN and OTHER stand for the server's two origins.
fn answer(pages: &[(&str, &str)], target: &str, head: &str) -> Vec<u8> {
    let port = header(head, "host").and_then(|host| host.rsplit(':').next()).unwrap_or_default();
    let placed = |text: &str| {
        text.replace("OWN", &format!("http://localhost:{port}")).replace("OTHER", &format!("http://127.0.0.1:{port}"))
    };
    let given = header(head, "authorization").unwrap_or_default();
    let demand = |challenge: &str| response(401, &format!("text/html\nWWW-Authenticate: {challenge}"), "<p>Who?");
    if let Some(next) = target.strip_prefix("/to/") {
        let next = next.replacen("own/", "OWN/", usize::from(next.starts_with("own/")));
        let next = next.replacen("other/", "OTHER/", usize::from(next.starts_with("other/")));
        return response(302, &format!("text/html\nAccess-Control-Allow-Origin: *\nLocation: {}", placed(&next)), "");
    }
    match target {
        _ if target.starts_with("/basic") && !given.contains(BASIC) => demand("Basic realm=\"Staff\""),
        "/changed" => demand("Basic realm=\"Changed\""),
        "/digest" if !given.starts_with("Digest username=\"ann\"") => demand("Digest realm=\"Staff\", nonce=\"1\""),
        "/proxy" => response(407, "text/html\nProxy-Authenticate: Basic realm=\"Staff\"", ""),
        "/file" => response(200, "application/zip\nContent-Disposition: attachment", "PK"),
        _ => match pages.iter().find(|(path, _)| *path == target) {
            Some((path, page)) => {
                response(200, if path.ends_with(".js") { "text/javascript" } else { "text/html" }, placed(page))
            }
            None => response(
                200,
                "text/html\nAccess-Control-Allow-Origin: *",
                format!("<title>Echo</title><pre>{head}</pre>"),
            ),
        },
    }
}

fn site(pages: &'static [(&str, &str)]) -> Server {
    Server::start(move |target, head| answer(pages, target, head))
}

fn own(server: &Server, path: &str) -> String {
    server.url(path).replace("127.0.0.1", "localhost")
}

/// Asserts whether the harmless header and the confidential one came with each request for these targets.
#[track_caller]
fn assert_got(server: &Server, targets: &str, wanted: (bool, bool)) {
    for target in targets.split_whitespace() {
        eventually(target, || server.requests_for(target) > 0);
        for head in server.heads_for(target) {
            let got = (header(&head, "x-team") == Some("blue"), header(&head, "x-gate") == Some("otter-9052"));
            assert_eq!(got, wanted, "{head}");
        }
    }
}

fn secrets() -> Secrets {
    let mut secrets = Secrets::parse(FILE).unwrap();
    secrets.add_header(&["localhost".parse().unwrap()], "X-Team", "blue").unwrap();
    secrets
}

fn in_browser(test: impl FnOnce(&Browser)) {
    let browser = Browser::new(Packs::embedded(), BrowserOptions { secrets: secrets(), ..options() });
    test(&browser);
    RUNTIME.block_on(browser.close());
}

fn map(url: &str, flags: &[&str]) -> Ran {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, FILE).unwrap();
    let given = ["--secrets", file.path().to_str().unwrap(), "--header", "LocalHost, =www.shop.test = x-team:blue"];
    let arguments = [&["map", url, "--allow-local", "--timeout", "120"], &given[..], flags].concat();
    let ran = pagelens_with(&[("PAGELENS_LOG", "trace")], &arguments, b"");
    assert_lacks(&format!("{}{}", ran.stdout, ran.stderr), &VALUES);
    ran
}

#[test]
fn a_header_goes_with_every_request_to_its_host_and_with_no_other() {
    let server = site(&[
        (
            "/",
            "<img src=/picture><img src=OTHER/their-picture><img src=/to/other/landed-picture><img src=/to/own/moved>
            <iframe src=/frame></iframe><iframe src=OTHER/their-frame></iframe><iframe src=/to/other/landed-frame></iframe>
            <button onclick=\"window.open('/popup')\">Ours</button><button onclick=\"window.open('OTHER/their-popup')\">Theirs</button>
            <a href=/file download>Save</a><script>new Worker('/worker.js'); new SharedWorker('/shared.js');
            fetch('/posted', {method: 'POST', body: 'x'}); fetch('/to/other/landed-data')</script>",
        ),
        ("/worker.js", "fetch('/from-worker'); fetch('OTHER/their-data')"),
        ("/shared.js", "fetch('/from-shared')"),
        ("/form", "<meta name=referrer content=no-referrer><form method=post action=/sent><button>Send</button></form>"),
    ]);
    in_browser(|browser| {
        let mut client = Client::of(browser);
        for control in ["Save", "Ours", "Theirs"] {
            client.open(&own(&server, "/"));
            assert_got(&server, "/from-worker /from-shared", (true, true));
            client.click(control);
        }
        let mut client = Client::of(browser);
        client.open(&own(&server, "/form"));
        client.click("Send");
        client.open(&own(&server, "/to/other/landed"));
        client.open(&server.url("/to/own/arrived"));
        let ours = "/ /picture /moved /frame /popup /file /worker.js /from-worker /from-shared /posted /sent /arrived";
        assert_got(&server, ours, (true, true));
        let theirs =
            "/their-picture /their-frame /their-popup /their-data /landed /landed-picture /landed-frame /landed-data";
        assert_got(&server, theirs, (false, false));
    });
}

#[test]
fn another_site_may_embed_the_host_but_not_read_or_write_with_its_credential() {
    let server = site(&[
        (
            "/",
            "<meta name=referrer content=no-referrer><iframe src=OWN/frame name=inner></iframe>
            <img src=OWN/picture><img src=OWN/readable-picture crossorigin>
            <form method=post action=OWN/sent><button formtarget=inner formaction=OWN/into-frame>Inside</button>
            <button formtarget=_blank formaction=OWN/into-popup>Beside</button><button>Send</button></form>
            <script>fetch('OWN/read'); fetch('/to/own/bounced'); fetch('OWN/to/own/twice');
            new EventSource('OWN/events'); import('OWN/module'); navigator.sendBeacon('OWN/beacon');
            const old = new XMLHttpRequest(); old.open('GET', 'OWN/old'); old.send(); navigator.serviceWorker.register('/service.js');
            fetch('OWN/write', {method: 'POST', mode: 'no-cors'}); new Worker('/worker.js'); new SharedWorker('/shared.js')</script>",
        ),
        ("/worker.js", "fetch('OWN/from-worker')"),
        ("/shared.js", "fetch('OWN/from-shared')"),
        ("/service.js", "fetch('OWN/from-service')"),
    ]);
    in_browser(|browser| {
        let mut client = Client::of(browser);
        for control in ["Inside", "Send", "Beside"] {
            client.open(&server.url("/"));
            assert_got(&server, "/read /bounced /twice /write /from-worker /from-shared", (true, false));
            assert_got(&server, "/from-service /events /module /beacon /old /readable-picture", (true, false));
            client.click(control);
        }
        assert_got(&server, "/sent /into-frame /into-popup", (true, false));
        assert_got(&server, "/frame /picture", (true, true));
    });
}

#[test]
fn the_other_tabs_of_an_attached_browser_get_nothing() {
    let server = site(&[
        ("/ours", "<iframe src=/our-frame></iframe><iframe src=OTHER/outer></iframe>"),
        ("/our-frame", "<img src=/our-picture>"),
        ("/outer", "<iframe src=OWN/inner></iframe>"),
        ("/theirs", "<iframe src=/their-frame></iframe><img src=/basic-picture>"),
    ]);
    let (profile, chrome_args) = (tempfile::tempdir().unwrap(), vec!["--remote-debugging-port=0".into()]);
    let persons = BrowserOptions { profile: Some(profile.path().into()), chrome_args, ..options() };
    let persons = Browser::new(Packs::embedded(), persons);
    let mut person = Client::of(&persons);
    person.open(&server.url("/start"));
    let port = std::fs::read_to_string(profile.path().join("DevToolsActivePort")).unwrap();
    let cdp_url = Some(format!("http://127.0.0.1:{}", port.lines().next().unwrap()));
    let attached = Browser::new(Packs::embedded(), BrowserOptions { cdp_url, secrets: secrets(), ..options() });
    let mut client = Client::of(&attached);
    client.open(&own(&server, "/ours"));
    person.open(&own(&server, "/theirs"));
    assert_got(&server, "/ours /our-frame /our-picture /inner", (true, true));
    assert_got(&server, "/theirs /their-frame /basic-picture", (false, false));
    assert_lacks(&server.heads_for("/basic-picture").join("\n"), &[BASIC]);
    assert_has(&client.open(&own(&server, "/basic")), &["Title: Echo"]);
    RUNTIME.block_on(persons.close());
}

#[test]
fn credentials_answer_their_own_host_once() {
    let server = site(&[("/", "<a href=/changed>Rota</a>")]);
    in_browser(|browser| {
        let mut client = Client::of(browser);
        assert_has(&client.open(&server.url("/basic-elsewhere")), &["login_required", "`credentials`", "--secrets"]);
        client.open(&own(&server, "/to/other/basic-landed"));
        client.try_call("get_page_map", json!({"url": own(&server, "/proxy")})).ok();
        for head in ["/basic-elsewhere", "/basic-landed", "/proxy"].map(|target| server.heads_for(target).join("\n")) {
            assert!(!head.is_empty() && !head.to_lowercase().contains("authorization"), "{head}");
        }
        assert_has(&client.open(&own(&server, "/changed")), &["localhost refused the credentials"]);
        assert_eq!(server.requests_for("/changed"), 2);
        client.open(&own(&server, "/"));
        assert_has(&client.click("Rota"), &["localhost refused the credentials"]);
        for path in ["/basic", "/digest"] {
            assert_has(&Client::of(browser).open(&own(&server, path)), &["Title: Echo"]);
        }
    });
}

#[cfg(feature = "inspect")]
#[test]
fn no_answer_or_log_shows_a_value() {
    let server = site(&[]);
    in_browser(|browser| {
        let mut client = Client::with(browser, &[pagelens::Toolset::Core, pagelens::Toolset::Inspect]);
        client.open(&own(&server, "/basic"));
        let page = client.call("read_page", json!({"selector": "pre"}));
        assert_has(&page, &["x-team: blue", "v1 {{secret:TOKEN}}", "x-gate: ***", "Basic ***"]);
        client.call("logs", json!({"action": "network"}));
        let request = client.call("logs", json!({"action": "request", "id": 1}));
        assert_has(&request, &["x-team: blue", "x-word: ***"]);
        client.call("logs", json!({"action": "request", "id": 1, "bodies": true}));
        assert_has(&client.refusal("take_screenshot", json!({})), &["shows a secret"]);
        client.call("network", json!({"action": "replay", "id": 1, "url": own(&server, "/again")}));
        client.call("network", json!({"action": "replay", "id": 1, "url": server.url("/elsewhere")}));
        assert_got(&server, "/again", (true, true));
        assert_got(&server, "/elsewhere", (false, false));
        assert_lacks(&client.answers.join("\n"), &VALUES);
    });
    assert_lacks(&format!("{:?}", BrowserOptions { secrets: secrets(), ..options() }), &VALUES);
}

#[test]
fn a_password_is_masked_in_a_file_that_names_no_secret() {
    let server = site(&[("/", "<meta charset=utf-8><p>Your password is grün &amp; 7731")]);
    let mut secrets = Secrets::default();
    secrets.add_credentials(&["localhost".parse().unwrap()], "ann", "grün & 7731").unwrap();
    let browser = Browser::new(Packs::embedded(), BrowserOptions { secrets, ..options() });
    let mut client = Client::of(&browser);
    assert_has(&client.open(&own(&server, "/")), &["Your password is ***"]);
    assert_has(&client.refusal("take_screenshot", json!({})), &["shows a secret"]);
    RUNTIME.block_on(browser.close());
}

#[test]
fn a_plain_fetch_keeps_to_the_same_hosts() {
    let server =
        site(&[("/", "<link rel=stylesheet href=/basic.css><link rel=stylesheet href=OTHER/theirs.css><p>Hi")]);
    let fetch = |url: String| map(&url, &["--no-browser"]);
    assert_lacks(&fetch(own(&server, "/")).stderr, &["no effect"]);
    assert_has(
        &map(&own(&server, "/basic"), &["--no-browser", "--format", "plain"]).stdout,
        &["x-gate: ***", "Basic ***"],
    );
    assert_has(&fetch(own(&server, "/to/other/basic-landed")).stdout, &["login_required", "--secrets"]);
    assert_got(&server, "/ /basic /basic.css", (true, true));
    assert_got(&server, "/theirs.css /basic-landed", (false, false));
    assert_eq!(["/basic.css", "/basic-landed"].map(|target| server.requests_for(target)), [2, 1]);
    fetch(own(&server, "/changed")).assert_fails(1, "localhost refused the credentials");
    assert_eq!(server.requests_for("/changed"), 2);
    fetch(own(&server, "/digest")).assert_fails(1, "leave out --no-browser");
    map(&own(&server, "/changed"), &[]).assert_fails(1, "localhost refused the credentials");
}

/// A proxy that plays `www.shop.test` on http, and leads each tunnel to `secure`.
fn public_web(plain: &Server, secure: &Server) -> String {
    use std::io::{Read, Write, copy};
    use std::net::{Shutdown, TcpListener, TcpStream};

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let [plain, secure] = [plain, secure].map(|server| server.url("").split_once("//").unwrap().1.to_owned());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let mut head = Vec::new();
            while let Some(Ok(byte)) = (!head.ends_with(b"\r\n\r\n")).then(|| Read::bytes(&client).next()).flatten() {
                head.push(byte);
            }
            let is_tunnel = head.starts_with(b"CONNECT");
            let mut server = TcpStream::connect(if is_tunnel { &secure } else { &plain }).unwrap();
            if is_tunnel { client.write_all(b"HTTP/1.1 200 OK\r\n\r\n") } else { server.write_all(&head) }.ok();
            for (mut from, mut to) in [(client.try_clone().unwrap(), server.try_clone().unwrap()), (server, client)] {
                std::thread::spawn(move || (copy(&mut from, &mut to).ok(), to.shutdown(Shutdown::Write).ok()));
            }
        }
    });
    url
}

#[test]
fn robots_txt_gets_them_and_plain_http_gets_no_credential() {
    let plain = Server::start(|_, _| response(401, "text/html\nWWW-Authenticate: Basic realm=Staff", "<p>Who?"));
    let secure = secure(&["good"], |target, head| match target {
        _ if !head.contains(BASIC) => answer(&[], "/basic", head),
        "/robots.txt" => response(200, "text/plain", "User-agent: *\nDisallow: /private"),
        _ => response(302, "text/html\nLocation: http://www.shop.test/down", ""),
    });
    let (proxy, authority) = (public_web(&plain, &secure), certificate("ca"));
    for engine in [&["--no-browser"][..], &[]] {
        let flags = [&["--proxy", &proxy, "--ca-cert", &authority, "--allow-host", "shop.test"], engine].concat();
        map("https://www.shop.test/private", &flags).assert_fails(1, "robots.txt of www.shop.test disallows");
        map("https://www.shop.test/", &flags).assert_fails(1, "only over https");
    }
    assert_got(&secure, "/robots.txt /", (true, true));
    assert_got(&plain, "http://www.shop.test/down", (true, false));
    assert_lacks(&plain.heads_for("http://www.shop.test/down").join("\n"), &VALUES);
}

#[test]
fn the_narrower_host_decides() {
    let server = site(&[]);
    let flags = ["--no-browser", "--header", "127.0.0.1=Accept: a/b", "--header", "127.0.0.0/8=Accept: c/d"];
    assert_eq!(map(&server.url("/"), &flags).status, Some(0));
    let head = server.heads_for("/").remove(0);
    assert_eq!((header(&head, "accept"), head.matches("accept:").count()), (Some("a/b"), 1));
}

#[test]
fn a_clients_settings_get_a_header_but_no_credential() {
    let config = |header| pagelens_with(&[], &["config", "cursor", "--header", header], b"");
    let arguments = &config("a.test=Accept: a/b").json()["mcpServers"]["pagelens"]["args"];
    assert_eq!(*arguments, json!(["serve", "--header=a.test=Accept: a/b"]));
    config("a.test=Authorization: Bearer otter-9052").assert_fails(2, "move it under `headers`");
}

#[test]
fn a_credential_in_the_flag_is_known_by_its_name() {
    let flags = ["--no-browser", "--format", "plain", "--header", "127.0.0.1=X-Api-Key: kestrel"];
    assert_has(&map(&site(&[]).url("/"), &flags).stdout, &["x-api-key: ***"]);
}

#[test]
fn a_wrong_header_is_explained_without_its_value() {
    for (written, why) in [
        ("X-Key: otter-9052", "--header 'api.example.com=X-Team: blue'"),
        ("X-Key:otter-9052=a:b", "starts with its hosts"),
        ("https://a.test=X-Key: otter-9052", "no scheme, port or path"),
        ("*=X-Key: otter-9052", "starts with its hosts"),
        ("a.test=X Key: otter-9052", "letters, digits and dashes"),
        ("a.test=X-Key: otter-9052\r\nHost: b.test", "line break"),
        ("a.test=HOST: otter-9052", "the browser's own"),
        ("a.test=Proxy-Authorization: otter-9052", "the browser's own"),
        ("a.test=Cookie: a=otter-9052", "--storage-state"),
        ("a.test=X-Key: {{secret:OTHER}}", "There are: TOKEN"),
        ("localhost,a.test=X-Key: {{secret:TOKEN}}", "the secret TOKEN is not for all"),
    ] {
        map("-", &["--header", written]).assert_fails(2, why);
    }
    for (file, why) in [
        ("credentials: [{hosts: [], username: ann, password: otter-9052}]", "need a host"),
        ("credentials: [{hosts: [a.test], username: 'ann:otter-9052', password: x}]", "no colon"),
        ("headers:\n  X-Key: otter-9052", "line 2"),
    ] {
        let error = Secrets::parse(file).unwrap_err();
        assert!(error.contains(why) && !error.contains("otter"), "{error}");
    }
}
