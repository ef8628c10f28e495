//! The style sheets that a page links: beside a saved one, or on its server.

use std::fs;
use std::path::Path;

use crate::documents::server::{Server, response};
use crate::live::client::{assert_has, assert_lacks};
use crate::program::{Ran, pagelens};

const HIDES: &str = ".first { display: none }";
const MISSING: &str = "Caution: missing_styles — 1 style sheet was not read";

fn shop(head: &str) -> String {
    format!(
        "<!doctype html><title>Kettle</title>{head}<h1>Kettle</h1><p class='price first'>€5.00</p>\
         <p class=price>€12.00</p><button>Add to cart</button>"
    )
}

fn link(address: &str) -> String {
    format!("<link rel=stylesheet href='{address}'>")
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn map_saved(folder: &Path, head: &str) -> String {
    let page = folder.join("Red kettle.html");
    write(&page, &shop(head));
    pagelens(&["map", page.to_str().unwrap(), "--url", "https://shop.example.com/p/kettle"], b"").stdout
}

#[track_caller]
fn assert_styled(map: &str) {
    assert_has(map, &["Price: 12.00 EUR"]);
    assert_lacks(map, &["5.00", "Caution"]);
}

#[test]
fn a_saved_page_is_read_with_the_sheets_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("Red kettle_files/shop.css", HIDES),
        ("Red kettle-Dateien/load.php", HIDES),
        ("css/all.css", "@charset 'utf-8'; @import 'paper.css' print; @import url(parts/a.css) layer(base) screen;"),
        ("css/parts/a.css", &format!("@import '../all.css'; {HIDES}")),
    ] {
        write(&folder.path().join(name), text);
    }
    for head in [
        link("./Red kettle_files/shop.css"),
        link("Red%20kettle_files/shop.css?v=2#a"),
        link("Red kettle-Dateien/load.php"),
        link("css/all.css"),
        "<base href=css/><style>@import 'all.css';</style>".into(),
        "<link rel=stylesheet href=css/all.css media=print onload=\"this.media='all'\">".into(),
        "<link rel=preload as=style href=css/all.css onload=\"this.rel='stylesheet'\">".into(),
    ] {
        assert_styled(&map_saved(folder.path(), &head));
    }
    let for_print = map_saved(folder.path(), "<link rel=stylesheet href=css/all.css media=print>");
    assert_has(&for_print, &["5.00"]);
    assert_lacks(&for_print, &["Caution"]);
}

#[test]
fn a_saved_page_gets_no_other_file_and_says_what_it_lacks() {
    let top = tempfile::tempdir().unwrap();
    let (folder, outside) = (top.path().join("saved"), top.path().join("outside.css"));
    let server = Server::start(|_, _| response(200, "text/css", HIDES));
    write(&outside, HIDES);
    write(&folder.join("notes/keys"), HIDES);
    write(&folder.join("partly.css"), "@import 'gone.css'");
    let mut addresses =
        ["gone.css", "partly.css", "notes/keys", "../outside.css", "..%2Foutside.css"].map(String::from).to_vec();
    addresses.extend([url::Url::from_file_path(&outside).unwrap().into(), server.url("/a.css")]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.css")).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(folder.join("pipe.css")).status().unwrap().success());
        addresses.extend(["link.css".into(), "pipe.css".into()]);
    }
    for address in addresses {
        assert_has(&map_saved(&folder, &link(&address)), &["5.00", MISSING]);
    }
    assert_eq!(server.requests_for("/a.css"), 0);
    let content = pagelens(&["map", "-", "--format", "markdown"], shop(&link("a.css")).as_bytes());
    assert_has(&content.stderr, &["1 style sheet was not read"]);
}

fn site() -> Server {
    Server::start(|target, head| match target {
        "/moved.css" => response(302, "text/css\nLocation: /css/all.css", ""),
        "/css/all.css" => response(200, "text/css", "@import 'shop.css';"),
        "/css/shop.css" if head.contains("cookie: a=1") => response(200, "text/css; charset=utf-8", HIDES),
        "/fallback.css" => response(200, "text/html", "<h1>Home</h1>"),
        "/stalled.css" => loop {
            std::thread::park();
        },
        _ => match target.strip_prefix("/shop?") {
            Some(sheet) => response(200, "text/html; charset=utf-8\nSet-Cookie: a=1", shop(&link(sheet))),
            None => response(404, "text/css", HIDES),
        },
    })
}

fn fetch(site: &Server, sheet: &str, flags: &[&str]) -> Ran {
    pagelens(&[&["map", &site.url(&format!("/shop?{sheet}")), "--no-browser", "--allow-local"], flags].concat(), b"")
}

#[test]
fn a_plain_fetch_brings_the_sheets_and_a_batch_does_not_ask_for_them_again() {
    let site = site();
    assert_styled(&fetch(&site, "moved.css", &[]).stdout);
    let cores = std::thread::available_parallelism().unwrap().get();
    let jobs = format!("{}\n", site.url("/shop?css/shop.css")).repeat(cores + 5);
    let ran = pagelens(&["map", "--batch", "--no-browser", "--allow-local"], jobs.as_bytes());
    assert_eq!(ran.stdout.matches("Price: 12.00 EUR").count(), cores + 5);
    assert!(site.requests_for("/css/shop.css") <= 1 + cores);
}

#[test]
fn a_sheet_that_is_refused_late_or_gone_is_named() {
    let site = site();
    let denied = site.url("/css/shop.css").replace("127.0.0.1", "localhost");
    for sheet in ["gone.css", "fallback.css", "stalled.css", &denied] {
        assert_has(&fetch(&site, sheet, &["--deny-host", "localhost"]).stdout, &["Kettle", MISSING]);
    }
    assert_eq!(site.requests_for("/css/shop.css"), 0);
}
