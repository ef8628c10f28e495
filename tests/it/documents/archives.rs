//! MHTML, with the style sheets, frames and shadow trees that it holds.

use pagelens::{Packs, PageError, Snapshot};

use crate::live::client::{assert_has, assert_lacks};

const URL: &str = "https://laden.example.de/waren/kanne";

/// Each part is its type, the header that names it, and its text.
fn archive(url: &str, page: &str, parts: &[(&str, &str, &str)]) -> String {
    let own = format!("Content-Location: {url}");
    let parts = [("text/html", &*own, page)].into_iter().chain(parts.iter().copied());
    let parts: String =
        parts.map(|(kind, name, text)| format!("--cut\nContent-Type: {kind}\n{name}\n\n{text}\n")).collect();
    let head = "MIME-Version: 1.0\nContent-Type: multipart/related;\n\ttype=\"text/html\";\n\tboundary=\"cut\"";
    format!("From: <Saved by Blink>\nSnapshot-Content-Location: {url}\n{head}\n\n{parts}--cut--\n")
        .replace('\n', "\r\n")
}

fn markdown(bytes: impl AsRef<[u8]>) -> String {
    pagelens::markdown(&Snapshot::from_bytes(bytes.as_ref(), None).unwrap(), &Packs::embedded())
}

#[test]
fn linked_and_imported_sheets_hide_text_unless_they_are_for_print() {
    let page = "<link rel=stylesheet href=../a.css><link rel=stylesheet href=cid:print@blink media=print>\
        <h1>Kanne</h1><p class=a>Ausverkauft.</p><p class=b>Nur heute.</p><p class=c>Außen glasiert.</p>";
    let text = markdown(archive(
        URL,
        page,
        &[
            (
                "text/css",
                "Content-Location: https://laden.example.de/a.css",
                "@import url(\"css/b.css\"); .a { display: none }",
            ),
            (
                "text/css",
                "Content-Location: https://laden.example.de/css/b.css",
                "@import '../a.css'; .b { display: none }",
            ),
            ("text/css", "Content-Location: cid:print@blink", ".c { display: none }"),
        ],
    ));
    assert_has(&text, &["Außen glasiert."]);
    assert_lacks(&text, &["Ausverkauft", "Nur heute"]);
}

#[test]
fn a_frame_keeps_its_own_styles_and_addresses() {
    let page = "<style>.b { display: none }</style><h1>Kanne</h1><p class=a>Außen glasiert.</p>\
        <iframe src=https://post.example.de/info/>Kein Rahmen</iframe>";
    let frame = "<style>.a { display: none }</style><p class=a>Geheim.</p><p class=b>Versand am <a href=tage>Dienstag</a>.</p>\
        <iframe src=https://post.example.de/info/></iframe>";
    let text = markdown(archive(URL, page, &[("text/html", "Content-Location: https://post.example.de/info/", frame)]));
    assert_has(&text, &["Außen glasiert.", "[Dienstag](https://post.example.de/info/tage)"]);
    assert_lacks(&text, &["Geheim", "Kein Rahmen"]);
    assert_eq!(text.matches("Versand").count(), 1);
}

#[test]
fn a_shadow_tree_shows_its_hosts_children_in_their_slots() {
    let page = "<h1>Kanne</h1><x-pflege><template shadowmode=closed><style>i { display: none }</style>\
        <p>Alle <slot name=wann>paar Jahre</slot> mit <slot>Wasser</slot> spülen.<i>Geheim.</i></p></template>\
        <span slot=wann><i>vier</i> Wochen</span><span slot=nirgends>Übrig.</span></x-pflege><template><p>Vorlage.</p></template>";
    let text = markdown(archive(URL, page, &[]));
    assert_has(&text, &["Alle *vier* Wochen mit Wasser spülen."]);
    assert_lacks(&text, &["Geheim", "Übrig", "Vorlage"]);
}

#[test]
fn a_byte_order_mark_or_a_long_address_hides_no_archive() {
    let (page, long) = ("<h1>Kanne</h1><p>Außen glasiert.</p>", format!("{URL}?q={}", "a".repeat(20_000)));
    let marked = format!("\u{feff}{}", archive(URL, page, &[]));
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, url) in [(marked.into_bytes(), URL), (wide, URL), (archive(&long, page, &[]).into_bytes(), &long)] {
        assert_eq!(Snapshot::from_bytes(&bytes, None).unwrap().url(), Some(url));
        assert_eq!(markdown(bytes).trim_end(), "# Kanne\n\nAußen glasiert.");
    }
}

#[test]
fn frames_that_multiply_meet_the_limits() {
    let frames = |next: usize| format!("<iframe src=cid:{next}></iframe>").repeat(30);
    let parts: Vec<_> = (1..8).map(|number| (format!("Content-ID: <{number}>"), frames(number + 1))).collect();
    let parts: Vec<_> = parts.iter().map(|(name, text)| ("text/html", &**name, &**text)).collect();
    let mut limits = pagelens::Limits::default();
    limits.nodes = 10_000;
    let refusal = Snapshot::from_bytes_within(archive(URL, &frames(1), &parts).as_bytes(), None, &limits).unwrap_err();
    assert_eq!(refusal, PageError::TooManyNodes(10_000));
}
