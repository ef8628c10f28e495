//! Markdown, text, data and feeds read alike from a file, by a plain request and in Chromium.

use serde_json::json;

use super::server::{Server, response};
use crate::live::client::{Client, assert_has, assert_lacks};
use crate::program::pagelens;

const MARKDOWN: &str = "---\ndraft: true\n---\n# Page not found\n\nReturn a `Vec<T>`, or Option<Row>. See [usage](#usage).\n\n\
    <script>document.title = 'ran'</script>\n\n## Usage\n\n- Sign in to continue\n- Add to cart: $39.00\n\n\
    ```sh\nif up; then\n    run --fast\nfi\n```\n\n| Flag | Effect |\n|---|---|\n| -v | Talks |\n";
const TEXT: &str = "Access denied\n\n    if a <b> c:\n        stop()\n\nWrite to <ada@example.com>.\n";
const JSON: &str =
    "{\n  \"error\": \"No results found\",\n  \"html\": \"<p>Größe &amp; <b>\",\n  \"id\": 12345678901234567890123\n}";
const RSS: &str = "<?xml version='1.0' encoding='utf-8'?><rss version='2.0' xmlns:g='http://base.google.com/ns/1.0'><channel>\
    <title>Hafen &amp; Fähre</title><item><title>Neue Fähre</title><link>https://example.de/neu</link>\
    <pubDate>Thu, 14 Mar 2024 09:15:00 GMT</pubDate><g:price>4.50 EUR</g:price>\
    <description><![CDATA[<p>Sie fährt <b>täglich</b>.<script>steal()</script><table><td>offen]]></description></item>\
    <item><title>Sturm</title><description>Keine Fahrten.</description></item></channel></rss>";
const ATOM: &str = "<feed xmlns='http://www.w3.org/2005/Atom'><title>Releases</title><entry><title>Vec&lt;T&gt; is faster</title>\
    <link href='https://example.com/2.0'/><author><name>Ada</name></author><content type='xhtml'>\
    <div xmlns='http://www.w3.org/1999/xhtml'><ul><li>Twice as fast</li></ul></div></content></entry></feed>";
const XHTML: &str = "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'><head><title>Tides</title><script/></head>\
    <body><h1>Tides</h1><p>The water is highest at noon, <![CDATA[and lowest at dusk]]>.</p></body></html>";

/// A file's name, its type, its text, and what its Markdown must hold.
const DOCUMENTS: [(&str, &str, &str, &[&str]); 6] = [
    (
        "notes.md",
        "text/plain",
        MARKDOWN,
        &[
            "draft: true",
            "# Page not found",
            "`Vec<T>`",
            "Row",
            "document.title",
            "- Sign in to continue\n",
            "\n    run --fast\n",
            "| -v | Talks |",
        ],
    ),
    ("notes.txt", "text/plain", TEXT, &["    if a <b> c:\n        stop()\n", "<ada@example.com>"]),
    ("search.json", "application/json", JSON, &[JSON]),
    (
        "news.rss",
        "application/rss+xml",
        RSS,
        &[
            "[Neue Fähre](https://example.de/neu)",
            "2024-03-14",
            "Sie fährt **täglich**.",
            "4.50 EUR",
            "## Sturm",
            "Keine Fahrten.",
        ],
    ),
    ("releases.atom", "application/atom+xml", ATOM, &["is faster](https://example.com/2.0)", "Ada", "- Twice as fast"]),
    ("tides.xhtml", "application/xhtml+xml", XHTML, &["The water is highest at noon"]),
];

fn server() -> Server {
    Server::start(|target, _| match DOCUMENTS.iter().find(|(name, ..)| target[1..] == **name) {
        Some((_, kind, text, _)) => response(200, kind, text),
        None => response(404, "application/json", "{\"detail\": \"No such ferry\"}"),
    })
}

#[test]
fn each_is_whole_from_a_file_from_standard_input_and_by_a_plain_request() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    for (name, _, text, wanted) in DOCUMENTS {
        let (file, url) = (folder.path().join(name), server.url(&format!("/{name}")));
        std::fs::write(&file, text).unwrap();
        let ways: [&[&str]; 3] =
            [&[file.to_str().unwrap()], &["-", "--url", &url], &[&url, "--no-browser", "--allow-local"]];
        for way in ways {
            let markdown = pagelens(&[&["map", "--format", "markdown"], way].concat(), text.as_bytes()).stdout;
            assert_has(&markdown, wanted);
            assert_lacks(&markdown, &["steal()"]);
        }
    }
}

#[test]
fn each_is_whole_in_a_tab_and_raises_no_barrier() {
    let (server, mut client) = (server(), Client::new());
    for (name, .., wanted) in DOCUMENTS {
        let map = client.open(&server.url(&format!("/{name}")));
        assert_lacks(&map, &["Barrier", "Caution", "Type: product", "Type: error", "Type: blocked", "Title: ran"]);
        assert_has(&client.call("read_page", json!({})), wanted);
    }
}

#[test]
fn data_comes_back_as_it_was() {
    assert_eq!(pagelens(&["map", "-", "--format", "plain"], JSON.as_bytes()).stdout.trim_end(), JSON);
}

#[test]
fn an_error_status_still_bars_the_way() {
    let url = server().url("/ferries/9");
    let fetched = pagelens(&["map", &url, "--no-browser", "--allow-local"], b"").stdout;
    for map in [fetched, Client::new().open(&url)] {
        assert_has(&map, &["Barrier: error_page", "No such ferry"]);
    }
}

#[test]
fn a_page_about_a_file_is_still_a_page() {
    let page = "<!-- cached --><h1>Readme</h1><p>Shown <b>on the web</b>.</p>";
    let map = pagelens(&["map", "-", "--url", "https://code.example.com/blob/README.txt"], page.as_bytes()).stdout;
    assert_has(&map, &["Shown on the web."]);
    assert_lacks(&map, &["Format:"]);
}
