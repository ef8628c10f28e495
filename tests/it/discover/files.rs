//! `llms.txt` and sitemaps.

use std::io::Write;

use serde_json::{Value, json};

use super::{Server, TEXT, discover, redirect, report, response, rows, run, web};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn sitemap(body: impl AsRef<[u8]>) -> (Value, Value) {
    let mut report = discover(&web([("/sitemap.xml", response(200, "application/xml", body))]), &["--timeout", "300"]);
    (report["sitemaps"][0].take(), report["limits_reached"].take())
}

#[test]
fn llms_txt_gives_its_title_summary_and_links() {
    let text = "\u{feff}# The `kiln` API\r\n\r\n> Fires pots\r\n> by the hour.\r\n\r\n## Guides\r\n\
                - [Start](start.md#one): The *first* firing\r\n- [Mail](mailto:a@site.test)\r\n\
                ```\r\n- [Code](/code.md)\r\n```\r\n## Optional\r\n* [Glazes](https://glaze.test/)\r\n";
    let web = web([
        ("/llms.txt", redirect("/docs/llms.txt")),
        ("/docs/llms.txt", response(200, "text/html", text)),
        ("/llms-full.txt", response(200, TEXT, format!("# All\n{}", "Long text.\n".repeat(400_000)))),
    ]);
    let report = discover(&web, &[]);
    let (short, full) = (&report["llms_txt"], &report["llms_full_txt"]);
    assert_eq!((&short["title"], &short["summary"]), (&json!("The kiln API"), &json!("Fires pots by the hour.")));
    assert_eq!(
        rows(&short["links"], &["section", "title", "url", "notes"]),
        ["Guides Start http://site.test/docs/start.md#one The first firing", "Optional Glazes https://glaze.test/"]
    );
    assert_eq!((&full["outcome"], &full["title"]), (&json!("found"), &json!("All")));
    assert_eq!(report["limits_reached"], json!(["4194304 bytes in /llms-full.txt"]));

    let cut = discover(&web, &["--limit", "1"]);
    assert_eq!((rows(&cut["llms_txt"]["links"], &[]).len(), &cut["llms_txt"]["link_count"]), (1, &json!(2)));
    assert!(cut["limits_reached"].to_string().contains("1 items in a list"));
}

#[test]
fn a_page_that_answers_for_every_address_is_none_of_the_files() {
    for (kind, page) in
        [(TEXT, "<!DOCTYPE html>\n<title>App</title>\n\n# Not a title"), ("text/html", "Hi [a](/b) <p>")]
    {
        let site = Server::start(move |_, _| response(200, kind, page));
        let report = report(&run(&["discover", &site.url("/"), "--allow-local"]));
        let mut outcomes =
            [rows(&report["ard"]["checks"], &["outcome"]), rows(&report["sitemaps"], &["outcome"])].concat();
        outcomes.extend(rows(&json!([report["llms_txt"], report["llms_full_txt"]]), &["outcome", "title"]));
        assert_eq!((outcomes, &report["checked"]), (vec!["absent".to_owned(); 8], &json!("all")));
    }
}

#[test]
fn sitemaps_of_every_kind_are_counted_and_children_are_not_fetched() {
    let pages = "\n<?xml version='1.0'?><s:urlset xmlns:s='x'><s:url><image:image><image:loc>http://site.test/a.png</image:loc>
        </image:image><s:loc> http://site.test/?a=1&amp;b=2&c=3 </s:loc><s:lastmod>2026-03-01</s:lastmod></s:url>
        <s:url><s:loc><![CDATA[http://site.test/b]]></s:loc></s:url><s:url><s:loc>/relative</s:loc></s:url><s:url/></s:urlset>";
    let index = "<sitemapindex><sitemap><loc>http://site.test/child.xml</loc></sitemap></sitemapindex>";
    let rss =
        "<rss><channel><link>http://site.test/</link><item><link>http://site.test/r</link></item></channel></rss>";
    let atom =
        "<feed><entry><link rel='edit' href='http://site.test/e'/><link href='http://site.test/a'/></entry></feed>";
    let robots = ["/pages.gz", "/list.txt", "/list.txt", "/rss", "/atom", "/busy"];
    let web = web([
        ("/robots.txt", response(200, TEXT, robots.map(|path| format!("SITEMAP: http://site.test{path}\n")).concat())),
        ("/sitemap.xml", response(200, "text/html", index)),
        ("/pages.gz", response(200, "application/gzip", gzip(pages.as_bytes()))),
        ("/list.txt", response(200, TEXT, "\u{feff}http://site.test/1\r\n\r\nnone\r\nhttp://site.test/2")),
        ("/rss", response(200, TEXT, rss)),
        ("/atom", response(200, TEXT, atom)),
        ("/busy", response(503, TEXT, "")),
    ]);
    let found = &discover(&web, &[])["sitemaps"];
    assert_eq!(
        rows(found, &["source", "outcome", "cause", "kind", "gzip", "count", "skipped"]),
        [
            "robots_txt found urlset true 2 2",
            "robots_txt found text false 2 1",
            "robots_txt found rss false 1 0",
            "robots_txt found atom false 1 0",
            "robots_txt unchecked status",
            "well_known found index false 1 0",
        ]
    );
    let listed = |at: usize, key: &str| rows(&found[at][key], &["url", "lastmod"]);
    assert_eq!(listed(0, "sample"), ["http://site.test/?a=1&b=2&c=3 2026-03-01", "http://site.test/b"]);
    assert_eq!([listed(2, "sample"), listed(3, "sample")].concat(), ["http://site.test/r", "http://site.test/a"]);
    assert_eq!(listed(5, "children"), ["http://site.test/child.xml"]);
    assert_eq!(web.requests_for("http://site.test/child.xml"), 0);
}

#[test]
fn a_sitemap_that_is_damaged_or_past_a_limit_is_never_whole() {
    let entry = "<url><loc>http://site.test/</loc></url>";
    let summary = |(found, limits): (Value, Value)| {
        format!("{} {limits}", rows(&json!([found]), &["outcome", "count", "whole"]).concat())
    };
    assert_eq!(summary(sitemap(format!("<urlset>{entry}<url><loc>http://site.te"))), "invalid 1 false []");
    assert_eq!(summary(sitemap("Not found")), "invalid []");
    assert_eq!(summary(sitemap("<urlset/>")), "found 0 true []");
    let lines = |count| "http://site.test/\n".repeat(count);
    assert_eq!(summary(sitemap(lines(50_000))), "found 50000 true []");
    assert_eq!(summary(sitemap(lines(50_001))), "found 50000 false [\"50000 entries in a sitemap\"]");
    let large = [gzip(format!("<urlset>{entry}").as_bytes()), gzip(&vec![b' '; 1 << 20]).repeat(51)].concat();
    assert_eq!(summary(sitemap(large)), "found 1 false [\"52428800 bytes in a sitemap\"]");
}

#[test]
fn only_so_many_sitemaps_are_fetched() {
    let robots: String = (0..18).map(|number| format!("Sitemap: /{number}.xml\n")).collect();
    let web = web([("/robots.txt", response(200, TEXT, robots))]);
    let report = discover(&web, &[]);
    assert_eq!(rows(&report["sitemaps"], &["outcome"])[15..], ["absent", "unchecked", "unchecked", "absent"]);
    assert_eq!((web.requests_for("http://site.test/16.xml"), &report["limits_reached"]), (0, &json!(["16 sitemaps"])));
}
