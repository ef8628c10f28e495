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
