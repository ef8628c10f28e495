//! The way that a plain request takes to its page.

use super::server::{Server, response};
use crate::live::client::{assert_has, assert_lacks};
use crate::program::{Ran, pagelens};

fn refresh(target: &str, more_headers: &str) -> Vec<u8> {
    response(
        200,
        &format!("text/html{more_headers}"),
        format!("<meta http-equiv=refresh content='0; url={target}'>Wait"),
    )
}

fn server() -> Server {
    Server::start(|target, head| {
        let cookies = head.lines().find_map(|line| line.strip_prefix("cookie: ")).unwrap_or("none");
        let elsewhere =
            head.lines().find_map(|line| line.strip_prefix("host: ")).unwrap().replace("127.0.0.1", "localhost");
        match target {
            "/start" => response(302, "text/html\nSet-Cookie: a=1\nSet-Cookie: b=2; Path=/other\nLocation: /wait", ""),
            "/wait" => refresh("/header", "\nSet-Cookie: c=3"),
            "/header" => response(200, "text/html\nRefresh: 0; url=/end", ""),
            "/again" if cookies == "none" => refresh("/again", "\nSet-Cookie: seen=1"),
            "/away" => refresh(&format!("http://{elsewhere}/end"), "\nSet-Cookie: a=1"),
            "/ticker" => refresh("/ticker", ""),
            "/ping" => refresh("/pong", ""),
            "/pong" => response(302, "text/html\nLocation: /ping", ""),
            "/gone" => response(404, "text/html", "<meta http-equiv=refresh content='0; url=/end'>Gone"),
            "http://site.test/robots.txt" => response(200, "text/plain", "User-agent: *\nDisallow: /private"),
            "http://site.test/open" => refresh("/private", ""),
            _ => response(200, "text/html", format!("<title>Cookies: {cookies}.</title><p>Arrived")),
        }
    })
}

fn fetch(url: &str, flags: &[&str]) -> Ran {
    pagelens(&[&["map", url, "--no-browser", "--allow-local"], flags].concat(), b"")
}

#[test]
fn cookies_last_over_redirects_and_refreshes_and_stay_with_their_host() {
    let server = server();
    assert_has(&fetch(&server.url("/start"), &[]).stdout, &["/end\n", "Cookies: a=1; c=3."]);
    assert_has(&fetch(&server.url("/again"), &[]).stdout, &["Cookies: seen=1."]);
    assert_has(&fetch(&server.url("/away"), &[]).stdout, &["localhost", "Cookies: none."]);
}

#[test]
fn a_refresh_is_held_to_the_policy_to_robots_and_to_the_limit_of_redirects() {
    let server = server();
    fetch(&server.url("/away"), &["--deny-host", "localhost"]).assert_fails(1, "--deny-host");
    assert_eq!(server.requests_for("/end"), 0);

    // As a proxy the server plays a public site, so that nothing leaves loopback.
    fetch("http://site.test/open", &["--proxy", &server.url("")]).assert_fails(1, "robots.txt");
    assert_eq!(server.requests_for("http://site.test/private"), 0);

    fetch(&server.url("/ping"), &[]).assert_fails(1, "more than 10 redirects");
    assert_eq!(server.requests_for("/ping") + server.requests_for("/pong"), 11);
}

#[test]
fn a_page_that_reloads_itself_or_reports_an_error_is_read() {
    let server = server();
    assert_has(&fetch(&server.url("/ticker"), &[]).stdout, &["Wait"]);
    assert_eq!(server.requests_for("/ticker"), 1);
    assert_lacks(&fetch(&server.url("/gone"), &[]).stdout, &["Arrived"]);
}
