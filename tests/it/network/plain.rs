//! What `--no-browser` makes of servers that stall, hang up or refuse.

use crate::documents::server::{Server, response};
use crate::live::client::assert_has;
use crate::program::{Ran, pagelens};

const SHOP: &str = "<title>Shop</title><h1>Kettle</h1><p class=price>$1299.00</p><button>Add to cart</button>";

fn server() -> Server {
    Server::start(|target, _| {
        let cut = |whole: Vec<u8>| whole[..whole.len() - SHOP.len() + SHOP.find("99.00").unwrap()].to_vec();
        match target {
            "/stalled" | "http://site.test/robots.txt" => loop {
                std::thread::park();
            },
            "/to-stalled" => response(302, "text/html\nLocation: /stalled", ""),
            "/cut" => cut(response(200, "text/html", SHOP)),
            "/cut-error" => cut(response(503, "text/html", SHOP)),
            "/cut-chunks" => b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n6\r\n<p>$12\r\n".to_vec(),
            "/404" => response(404, "text/html", "<h1>Not here</h1>"),
            "/429" => response(429, "text/plain\nRetry-After: 120", "Too many requests"),
            "/503" => response(503, "text/html", ""),
            "/401" => response(401, "text/html\nWWW-Authenticate: Basic realm=x", ""),
            "/401.json" => response(401, "application/json\nWWW-Authenticate: Bearer", r#"{"error": "no"}"#),
            "/401.txt" => response(401, "text/plain\nWWW-Authenticate: Basic realm=x", "Unauthorized"),
            "/401-shop" => response(401, "text/html\nWWW-Authenticate: Basic realm=x", SHOP),
            _ => response(200, "text/html", SHOP),
        }
    })
}

fn fetch(url: &str, flags: &[&str]) -> Ran {
    pagelens(&[&["map", url, "--no-browser", "--allow-local"], flags].concat(), b"")
}

#[test]
fn the_timeout_covers_redirects_and_robots() {
    let server = server();
    for url in [server.url("/stalled"), server.url("/to-stalled"), "http://site.test/".into()] {
        let proxy = server.url("");
        let proxy = if url.contains("site.test") { &["--proxy", &proxy][..] } else { &[] };
        fetch(&url, &[&["--timeout", "1"], proxy].concat())
            .assert_fails(1, "within 1 s; try later, or raise --timeout");
    }
    assert_eq!(server.requests_for("http://site.test/"), 0);
}

#[test]
fn nothing_is_read_from_a_body_that_was_cut_short() {
    let server = server();
    fetch(&server.url("/cut"), &[]).assert_fails(1, "cut short");
    fetch(&server.url("/cut-chunks"), &[]).assert_fails(1, "cut short");
    let error = fetch(&server.url("/cut-error"), &[]).stdout;
    assert_has(&error, &["Status: 503"]);
    assert!(!error.contains("Kettle"), "{error}");
}

#[test]
fn an_error_page_is_no_content_with_either_engine() {
    let server = server();
    for (path, format, words) in
        [("/404", "markdown", "status 404"), ("/429", "plain", "wait 120 s"), ("/503", "markdown", "status 503")]
    {
        let url = server.url(path);
        fetch(&url, &["--format", format]).assert_fails(1, words);
        pagelens(&["map", &url, "--allow-local", "--format", format], b"").assert_fails(1, words);
        let map = fetch(&url, &[]);
        assert_eq!(map.status, Some(0));
        assert_has(&map.stdout, &[&format!("Status: {}", &path[1..])]);
    }
}

#[test]
fn a_challenge_asks_for_a_login() {
    let server = server();
    for path in ["/401", "/401.json", "/401.txt", "/401-shop"] {
        assert_has(&fetch(&server.url(path), &[]).stdout, &["Barrier: login_required"]);
    }
}

#[test]
fn no_flag_of_the_browser_is_passed_over_in_silence() {
    let server = server();
    for (flag, value) in [("--profile", "logins"), ("--cdp-url", &*server.url(""))] {
        fetch(&server.url("/"), &[flag, value]).assert_fails(2, flag);
        assert_eq!(fetch(crate::program::EXAMPLE, &[flag, value]).status, Some(0));
    }
    assert_eq!(server.requests_for("/"), 0);
    let ran = fetch(&server.url("/"), &["--headed", "--chrome-arg=--lang=de", "--consent", "accept"]);
    assert_has(&ran.stderr, &["--headed", "--chrome-arg", "--consent"]);
    assert_has(&ran.stdout, &["Kettle"]);
}
