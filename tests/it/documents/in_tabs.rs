//! PDFs that a tab comes to.

use pagelens::{Browser, BrowserOptions, Packs};
use serde_json::json;

use super::samples::{encrypted, timetable};
use super::server::{Server, response};
use crate::live::client::{Client, RUNTIME, assert_has, assert_lacks, eventually, options};
use crate::program::pagelens;

const PAGE: &str =
    "<title>Ferry</title><h1>Ferry</h1><a href=/once>Here</a> <a href=/once?aside target=_blank>Aside</a>
    <a href=/attached>Attached</a> <a href=/once?saved download=times.pdf>Save</a> <a href=/locked>Locked</a>
    <form method=post action=/once?posted><button>Send</button></form>
    <button onclick='made().then(url => location = url)'>Made here</button>
    <button onclick='made().then(url => { window.open(url); window.URL.revokeObjectURL(url) })'>Made aside</button>
    <script>const made = async () => URL.createObjectURL(await (await fetch('/once?fetched')).blob())</script>";
const READ: [&str; 3] = ["# Winter ferries", "The last ferry leaves at 18:40", "| North Isle | 07:10 | 4.50 |"];

fn server() -> Server {
    Server::start(|target, head| match target {
        "/" => response(200, "text/html\nSet-Cookie: member=1\nContent-Security-Policy: connect-src 'self'", PAGE),
        "/framing" => response(200, "text/html", "<h1>Times</h1><iframe src=/open.pdf width=900 height=600></iframe>"),
        "/leading" => response(200, "text/html", "<script>location = '/open.pdf'</script>"),
        "/open.pdf" => response(200, "application/pdf", timetable()),
        "/unnamed" => response(200, "application/octet-stream", timetable()),
        "/attached" => response(
            200,
            "application/octet-stream\nContent-Disposition: attachment; filename=\"a b.pdf\"",
            timetable(),
        ),
        "/locked" => response(200, "application/pdf", encrypted()),
        _ if head.contains("member=1") => response(200, "application/pdf", timetable()),
        _ => response(403, "text/html", "Members only"),
    })
}

#[test]
fn an_address_is_read_with_the_browser_and_without() {
    let (server, mut client) = (server(), Client::new());
    for url in ["/open.pdf", "/attached", "/unnamed", "/framing"].map(|path| server.url(path)) {
        let map = client.open(&url);
        assert_has(&map, &[&format!("URL: {url}"), "18:40"]);
        assert_lacks(&map, &["Download"]);
    }
    for url in ["/open.pdf", "/attached", "/unnamed"].map(|path| server.url(path)) {
        assert_has(
            &pagelens(&["map", &url, "--no-browser", "--allow-local", "--format", "markdown"], b"").stdout,
            &READ,
        );
    }
}

#[test]
fn a_click_reads_it_with_one_request_and_the_tabs_cookies() {
    let (server, mut client) = (server(), Client::new());
    for control in ["link: Here", "Attached", "Send", "Made here", "link: Aside", "Made aside"] {
        client.open(&server.url("/"));
        assert_has(&client.click(control), &["Format: PDF", "18:40"]);
        assert_has(&client.call("read_page", json!({})), &READ);
    }
    assert_eq!(["/once", "/once?posted", "/once?aside"].map(|target| server.requests_for(target)), [1; 3]);
}

#[test]
fn so_is_one_that_a_page_goes_to_by_itself() {
    let mut client = Client::at(&server().url("/leading"));
    client.wait_for("18:40");
    assert_has(&client.call("read_page", json!({})), &READ);
}

#[test]
fn the_way_back_leads_to_the_page_before() {
    let mut client = Client::at(&server().url("/"));
    client.click("link: Here");
    assert_has(&client.call("navigate_back", json!({})), &["Title: Ferry"]);
}

#[test]
fn one_that_cannot_be_read_says_why() {
    let server = server();
    let mut client = Client::at(&server.url("/"));
    assert_has(&client.click("Locked"), &["Caution: unread_document", "the PDF is encrypted"]);
    assert_has(&client.refusal("get_page_map", json!({"url": server.url("/locked")})), &["the PDF is encrypted"]);
    assert_has(&client.open(&server.url("/")), &["Title: Ferry"]);
}

#[test]
fn by_default_an_attachment_that_a_click_reads_is_saved_too() {
    let answer = Client::at(&server().url("/")).click("Attached");
    assert_has(&answer, &["Download: \"a b.pdf\"", "18:40"]);
    let path = answer.lines().find_map(|line| line.split_once(" bytes) as ")).unwrap().1;
    assert_eq!(std::fs::read(path).unwrap(), timetable());
}

#[test]
fn a_download_is_saved_as_it_came() {
    let folder = tempfile::tempdir().unwrap();
    let browser =
        Browser::new(Packs::embedded(), BrowserOptions { download_dir: Some(folder.path().into()), ..options() });
    let mut client = Client::of(&browser);
    client.open(&server().url("/"));
    for (control, name) in [("Attached", "a b.pdf"), ("Save", "times.pdf")] {
        assert_has(&client.click(control), &["Download"]);
        eventually("the file is saved", || {
            std::fs::read(folder.path().join(name)).is_ok_and(|file| file == timetable())
        });
    }
    RUNTIME.block_on(browser.close());
}
