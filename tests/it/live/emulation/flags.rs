//! The flags, with a browser and without. The server is also the proxy, so that a host has a robots.txt.

use crate::documents::server::{Server, response};
use crate::live::client::{assert_has, assert_lacks};
use crate::program::{Ran, pagelens, pagelens_with};

const ENGINES: [&[&str]; 2] = [&[], &["--no-browser"]];

fn proxy() -> Server {
    Server::start(|target, _| match target {
        "http://site.test/robots.txt" => {
            response(200, "text/plain", "User-agent: Googlebot\nAllow: /\n\nUser-agent: *\nDisallow: /private")
        }
        _ => response(200, "text/html", "<p>Arrived"),
    })
}

fn map(proxy: &Server, path: &str, flags: &[&[&str]]) -> Ran {
    let (url, through) = (format!("http://site.test{path}"), proxy.url(""));
    let always = ["map", &url, "--proxy", &through, "--allow-host=site.test", "--timeout=120"];
    pagelens(&[&always[..], &flags.concat()].concat(), b"")
}

#[test]
fn each_flag_has_its_variable_and_reaches_a_batch() {
    let web = super::web();
    let variables = [
        ("PAGELENS_DEVICE", "iPhone 15"),
        ("PAGELENS_LOCALE", "de_DE.UTF-8"),
        ("PAGELENS_TIMEZONE", "Asia/Tokyo"),
        ("PAGELENS_COLOR_SCHEME", "dark"),
        ("PAGELENS_VIEWPORT", "500X600"),
        ("PAGELENS_OFFLINE", "0"),
    ];
    let arguments = ["map", "--batch", "--allow-local", "--timeout=120", "--geolocation", "-33.9,151.2"];
    let ran = pagelens_with(&variables, &arguments, [web.url("/"), web.url("/screen")].join("\n").as_bytes());
    assert_has(&ran.stdout, &[super::IN_TOKYO, "500,600,3"]);
}

#[test]
fn a_user_agent_is_sent_but_does_not_get_round_robots() {
    for engine in ENGINES {
        let (proxy, flags) = (proxy(), ["--user-agent", "Googlebot/2.1", "--locale", "pt-br"]);
        assert_has(&map(&proxy, "/open", &[&flags, engine]).stdout, &["Arrived"]);
        let head = proxy.heads_for("http://site.test/open")[0].to_lowercase();
        assert_has(&head, &["user-agent: googlebot/2.1", "accept-language: pt-br,pt;q=0.9"]);
        map(&proxy, "/private", &[&flags, engine]).assert_fails(1, "robots.txt");
        assert_lacks(&proxy.heads_for("http://site.test/robots.txt").concat(), &["Googlebot"]);
        map(&proxy, "/open", &[&flags, engine, &["--bot-ua"]]).assert_fails(2, "--bot-ua");
    }
}

#[test]
fn a_plain_request_says_what_it_cannot_carry() {
    let proxy = proxy();
    let ran = map(&proxy, "/open", &[&["--no-browser", "--device=pixel-7", "--timezone=UTC"]]);
    assert_has(&ran.stderr, &["--timezone has no effect", "--device sets only the user agent"]);
    assert_has(&proxy.heads_for("http://site.test/open")[0], &["Android 14; Pixel 7"]);
    assert_has(&pagelens(&["map", "-", "--viewport=400x700"], b"<p>Saved").stderr, &["no effect on a saved page"]);
}

#[test]
fn offline_not_even_robots_is_fetched() {
    let proxy = proxy();
    for engine in ENGINES {
        map(&proxy, "/open", &[&["--offline"], engine]).assert_fails(1, "being offline is emulated");
    }
    let through = proxy.url("");
    let batch = pagelens(&["map", "--batch", "--offline", "--proxy", &through], b"http://site.test/open");
    assert_has(&batch.stdout, &["being offline is emulated"]);
    assert_eq!(["robots.txt", "open"].map(|path| proxy.requests_for(&format!("http://site.test/{path}"))), [0, 0]);
}

#[test]
fn a_wrong_value_stops_a_server_before_it_starts() {
    pagelens(&["serve", "--device", "iphone 99"], b"").assert_fails(2, "iPhone 17 Pro");
    pagelens(&["serve", "--user-agent", "a\r\nCookie: b"], b"").assert_fails(2, "one line");
}
