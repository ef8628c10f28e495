//! `pagelens crawl-policy`.

use serde_json::{Value, json};

use super::{Server, TEXT, redirect, report, response, rows, through, web};

const ROBOTS: &str = "# Rules\r\nUser-agent: *\r\nDisallow: /private\r\nAllow: /private/open$ # but this\r\n\r\n\
                      User-agent: KilnBot/2\nUser-agent: MJ12bot\nCrawl-delay: 0.1\nDisallow: /*.pdf\n\
                      Sitemap: http://site.test/map.xml\nUser-agent: kilnbot\nDisallow: /drafts";

fn policy(web: &Server, path: &str, flags: &[&str]) -> Value {
    report(&through(web, &[&["crawl-policy", &format!("http://site.test{path}")], flags].concat()))
}

#[test]
fn the_verdict_names_its_group_and_rule_for_any_token() {
    let web = web([("/robots.txt", redirect("http://cdn.test/r")), ("http://cdn.test/r", response(200, TEXT, ROBOTS))]);
    for (path, token, wanted) in [
        ("/private/a", "Other", "false disallow_rule | 2 * | 3 disallow /private"),
        ("/private/open", "*", "true allow_rule | 2 * | 4 allow /private/open$"),
        ("/private/a", "KILNBOT", "true no_matching_rule | 6 KilnBot/2, 11 kilnbot | "),
        ("/drafts/1", " KilnBot/2.1", "false disallow_rule | 6 KilnBot/2, 11 kilnbot | 12 disallow /drafts"),
        ("/a.pdf?b", "mj12bot", "false disallow_rule | 7 MJ12bot | 9 disallow /*.pdf"),
    ] {
        let decision = &policy(&web, path, &["--product-token", token])["decision"];
        let parts = [
            rows(&json!([decision]), &["allowed", "reason"]),
            rows(&decision["groups"], &["line", "user_agent"]),
            rows(&json!([decision["matched_rule"]]), &["line", "directive", "pattern"]),
        ];
        assert_eq!(parts.map(|part| part.join(", ")).join(" | "), wanted);
    }
    let report = policy(&web, "/", &["--product-token", "KilnBot", "--ignore-robots"]);
    assert_eq!(
        (&report["crawl_delay_seconds"], &report["sitemaps"]),
        (&json!(0.1), &json!(["http://site.test/map.xml"]))
    );
    assert_eq!(rows(&json!([report["source"]]), &["final_url", "classification"]), ["http://cdn.test/r available"]);
    assert_eq!(web.requests_for("http://site.test/"), 0);
    for token in ["", "Mozilla/5.0 (compatible; KilnBot/2)"] {
        through(&web, &["crawl-policy", "site.test", "--product-token", token]).assert_fails(2, "no product token");
    }
}

#[test]
fn it_agrees_with_our_own_crawl_for_every_status() {
    for (answer, wanted) in [
        (response(200, TEXT, ROBOTS), "available false"),
        (response(200, TEXT, "User-agent: other\nDisallow: /"), "available true"),
        (response(403, TEXT, ROBOTS), "unavailable true"),
        (response(429, TEXT, ""), "unreachable false"),
        (response(503, TEXT, ""), "unreachable false"),
        (b"no HTTP".to_vec(), "unreachable false"),
    ] {
        let web = web([("/robots.txt", answer), ("/private", response(200, "text/html", "<p>Here"))]);
        let report = policy(&web, "/private", &[]);
        let allowed = &report["decision"]["allowed"];
        assert_eq!(format!("{} {allowed}", report["source"]["classification"].as_str().unwrap()), wanted);
        let own = through(&web, &["map", "http://site.test/private", "--no-browser", "--bot-ua"]);
        assert_eq!(*allowed, own.status == Some(0), "{}", own.stderr);
    }
}
