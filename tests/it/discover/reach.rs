//! Where discovery may go, for how long, and what it makes of not getting there.

use serde_json::json;

use super::{JSON, Server, TEXT, discover, redirect, report, response, rows, run, through, web};
use crate::live::client::{Client, assert_has};
use crate::network::certificates::{certificate, secure};

#[test]
fn a_forbidden_address_stays_shut_however_it_is_named() {
    let shut = Server::start(|_, _| response(200, TEXT, "# Inside"));
    let inside = shut.url("/inside");
    for command in ["discover", "crawl-policy"] {
        run(&[command, &inside]).assert_fails(1, "--allow-local");
    }
    let web = web([
        ("/", response(200, "text/html", format!("<link rel=ard href={inside}><script src={inside}></script>"))),
        (
            "/robots.txt",
            response(200, TEXT, format!("Sitemap: {inside}\nSitemap: ftp://site.test/\nAgentmap: {inside}")),
        ),
        ("/llms.txt", redirect(&inside)),
        ("http://moved.test/robots.txt", redirect(&inside)),
    ]);
    let found = discover(&web, &[]);
    let (checks, sitemaps) = (&found["ard"]["checks"], &found["sitemaps"]);
    let named = json!([found["llms_txt"], checks[2], checks[3], sitemaps[0], sitemaps[1]]);
    assert_eq!(rows(&named, &["outcome", "cause"]), ["unchecked refused"; 5]);
    assert_eq!(report(&through(&web, &["crawl-policy", "http://moved.test/"]))["decision"]["allowed"], false);
    assert_eq!([shut.requests_for("/inside"), shut.requests_for("/robots.txt"), web.requests_for(&inside)], [0; 3]);
}

#[test]
fn a_bare_host_is_https_and_nothing_of_it_comes_over_plain_http() {
    let plain = Server::start(|_, _| response(200, TEXT, "# Plain"));
    let clear = plain.url("/clear");
    let site = secure(&["good"], move |target, _| match target {
        "/robots.txt" => response(200, TEXT, format!("Sitemap: {clear}")),
        "/llms.txt" => response(200, TEXT, "# Kiln"),
        "/llms-full.txt" => redirect(&clear),
        "/.well-known/ard.json" => {
            let entry = json!({"identifier": "urn:air:site.test:a", "displayName": "A", "type": JSON, "url": clear});
            response(200, JSON, json!({"entries": [entry]}).to_string())
        }
        _ => response(404, TEXT, ""),
    });
    let host = site.url("").replace("https://", "");
    let found = report(&run(&["discover", &host, "--allow-local", "--ca-cert", &certificate("ca")]));
    assert_eq!((&found["url"], &found["llms_txt"]["title"]), (&json!(site.url("/")), &json!("Kiln")));
    assert_eq!(rows(&json!([found["llms_full_txt"], found["sitemaps"][0]]), &["cause"]), ["refused"; 2]);
    assert_eq!((&found["ard"]["catalogs"][0]["rejected_count"], plain.requests_for("/clear")), (&json!(1), 0));
}

#[test]
fn robots_txt_is_obeyed_also_after_a_redirect() {
    let site = web([
        ("/robots.txt", response(200, TEXT, "User-agent: *\nDisallow: /llms.txt")),
        ("/llms.txt", response(200, TEXT, "# Kiln")),
        ("/llms-full.txt", redirect("/llms.txt")),
    ]);
    let found = discover(&site, &[]);
    assert_eq!(rows(&json!([found["llms_txt"], found["llms_full_txt"]]), &["cause"]), ["robots"; 2]);
    assert_eq!(site.requests_for("http://site.test/llms.txt"), 0);
    assert_eq!(discover(&site, &["--ignore-robots"])["llms_txt"]["title"], "Kiln");

    let closed = web([("/robots.txt", response(200, TEXT, "User-agent: *\nDisallow: /"))]);
    let ran = through(&closed, &["discover", "http://site.test"]);
    assert_eq!((ran.status, &ran.json()["checked"]), (Some(1), &json!("none")));
    assert_has(&ran.stderr, &["--ignore-robots"]);
}

#[test]
fn redirects_and_time_have_limits_that_the_report_names() {
    let web = web([("/llms.txt", redirect("/llms.txt")), ("/llms-full.txt", Vec::new())]);
    let found = discover(&web, &["--timeout", "8"]);
    assert_eq!(
        rows(&json!([found["llms_txt"], found["llms_full_txt"]]), &["outcome", "cause"]),
        ["unchecked limit"; 2]
    );
    assert_eq!(found["limits_reached"], json!(["5 redirects", "8 s in all (--timeout)"]));
    assert_eq!(web.requests_for("http://site.test/llms.txt"), 6);
}

#[test]
fn nothing_found_is_a_result_and_no_answer_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("report.json");
    let ran = through(&web([]), &["discover", "http://site.test", "--output", file.to_str().unwrap()]);
    assert_eq!((ran.status, ran.stdout.as_str()), (Some(0), ""));
    assert_has(&std::fs::read_to_string(file).unwrap(), &["\"checked\": \"all\"", "\"catalogs\": []"]);

    let mute = Server::start(|_, _| Vec::new());
    run(&["discover", &mute.url("/"), "--allow-local"]).assert_fails(1, "cannot reach");
    let broken = Server::start(|_, _| response(503, TEXT, ""));
    assert_eq!(run(&["discover", &broken.url("/"), "--allow-local"]).status, Some(1));
    run(&["discover", "no address"]).assert_fails(2, "no web address");
    run(&["discover", &mute.url("/").replace("//", "//ada:pw@")]).assert_fails(2, "--secrets");
}

#[test]
fn a_secret_that_a_site_echoes_is_masked_even_where_it_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secrets.yaml");
    std::fs::write(&file, "secrets: {PASS: {value: otter-77-river, hosts: [site.test]}}").unwrap();
    let catalog = json!({"host": {"otter-77-river": 1}, "entries": []});
    let web = web([
        ("/llms.txt", response(200, TEXT, format!("# {}otter-77-river", "a".repeat(190)))),
        ("/.well-known/ard.json", response(200, JSON, catalog.to_string())),
        ("/sitemap.xml", response(200, TEXT, "http://site.test/otter-77-river")),
    ]);
    let found = discover(&web, &["--secrets", file.to_str().unwrap()]).to_string();
    assert!(!found.contains("otter") && found.contains("site.test/{{secret:PASS}}"), "{found}");
}

#[test]
fn the_tools_are_a_set_of_their_own_and_mark_their_answers() {
    let web = web([("/llms.txt", response(200, TEXT, "# Kiln"))]);
    let mut client = Client::of_program(
        env!("CARGO_BIN_EXE_pagelens"),
        &["serve", "--tools", "discover", "--proxy", &web.url(""), "--chrome", "/no/chromium"],
    );
    assert_has(&client.call("discover", json!({"url": "http://site.test"})), &["<untrusted-", "\"title\":\"Kiln\""]);
    let asked = json!({"url": "http://site.test/a", "product_token": "KilnBot"});
    assert_has(&client.call("crawl_policy", asked), &["<untrusted-", "\"reason\":\"robots_unavailable\""]);
}
