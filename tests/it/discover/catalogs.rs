//! ARD catalogs: where they are looked for, and which entries pass.

use serde_json::{Value, json};

use super::{JSON, TEXT, discover, response, rows, web};
use crate::live::client::assert_has;

fn entry(name: &str, changes: Value) -> Value {
    let mut entry = json!({
        "identifier": format!("urn:air:site.test:tools:{name}"), "displayName": name,
        "type": "application/mcp-server-card+json", "url": "http://site.test/card.json",
    });
    let terms = entry.as_object_mut().unwrap();
    terms.extend(changes.as_object().unwrap().clone());
    terms.retain(|_, value| !value.is_null());
    entry
}

fn catalog(name: &str) -> Vec<u8> {
    response(200, JSON, format!("\u{feff}{}", json!({"specVersion": "1.0", "entries": [entry(name, json!({}))]})))
}

#[test]
fn every_place_of_either_draft_is_checked_and_no_entry_is_fetched() {
    let page = format!(
        "<base href=/lists/><link rel='alternate AI-Catalog' href=old.json><link rel=ard href=/.well-known/ard.json>
         <script type=application/ld+json>{}</script>",
        json!({"@graph": [{"@type": "WebSite"}, entry("inline", json!({}))]})
    );
    let web = web([
        ("/", response(200, "text/html", page)),
        ("/robots.txt", response(200, TEXT, "agentmap: http://cdn.test/map.json\nAgentmap: /gone.json")),
        ("/.well-known/ard.json", catalog("new")),
        ("/.well-known/ai-catalog.json", catalog("old")),
        ("/lists/old.json", catalog("linked")),
        ("http://cdn.test/map.json", catalog("mapped")),
    ]);
    let report = discover(&web, &[]);
    assert_eq!(
        rows(&report["ard"]["checks"], &["source", "url", "outcome"]),
        [
            "well_known http://site.test/.well-known/ard.json found",
            "well_known http://site.test/.well-known/ai-catalog.json found",
            "html_link http://site.test/lists/old.json found",
            "html_link http://site.test/.well-known/ard.json found",
            "robots_txt http://cdn.test/map.json found",
            "robots_txt http://site.test/gone.json absent",
            "in_page http://site.test/ found",
        ]
    );
    let catalogs = report["ard"]["catalogs"].as_array().unwrap().iter();
    let names: Vec<_> = catalogs.flat_map(|catalog| rows(&catalog["entries"], &["displayName"])).collect();
    assert_eq!(names, ["new", "old", "linked", "mapped", "inline"]);
    assert_eq!(rows(&report["ard"]["catalogs"], &["same_origin"]).join(" "), "true true true false true");
    assert_has(report["trust"].as_str().unwrap(), &["untrusted", "unverified"]);
    let asked = |path: &str| web.requests_for(&format!("http://site.test{path}"));
    assert_eq!(["/card.json", "/robots.txt", "/.well-known/ard.json"].map(asked), [0, 1, 1]);
}

#[test]
fn each_rejected_entry_says_why() {
    let faults = [
        (entry("sound", json!({})), "duplicate"),
        (entry("a", json!({"identifier": "urn:ai:site.test:a"})), "identifier: "),
        (entry("b", json!({"displayName": null})), "\"displayName\" is a required"),
        (entry("c", json!({"data": {}})), "exactly one of url and data"),
        (entry("d", json!({"url": null})), "exactly one of url and data"),
        (entry("e", json!({"url": "javascript:run()"})), "no https address"),
        (entry("f", json!({"url": "/card.json"})), "url: "),
        (entry("g", json!({"capabilities": ["a", 1]})), "capabilities/1: "),
        (entry("h", json!({"updatedAt": "yesterday"})), "updatedAt: "),
        (entry("i", json!({"trustManifest": {}})), "trustManifest: \"identity\""),
        (json!("text"), "entry: "),
    ];
    let sound = [entry("sound", json!({"kiln:glaze": "ash"})), entry("held", json!({"url": null, "data": {"a": 1}}))];
    let entries: Vec<_> = sound.iter().chain(faults.iter().map(|(entry, _)| entry)).collect();
    let whole = json!({"specVersion": "7", "host": {"displayName": "Kiln"}, "entries": entries});
    let report = discover(&web([("/.well-known/ard.json", response(200, JSON, whole.to_string()))]), &[]);
    let catalog = &report["ard"]["catalogs"][0];
    assert_eq!((&catalog["entries"], &catalog["host"]), (&json!(sound), &whole["host"]));
    assert_eq!(catalog["rejected_count"], faults.len());
    for (at, (_, why)) in faults.iter().enumerate() {
        assert_eq!(catalog["rejected"][at]["index"], at + 2);
        assert_has(catalog["rejected"][at]["reasons"][0].as_str().unwrap(), &[why]);
    }
    assert_has(&catalog["warnings"].to_string(), &["specVersion", "representativeQueries"]);
}

#[test]
fn what_is_no_catalog_is_invalid_and_one_too_large_is_unchecked() {
    let web = web([
        ("/robots.txt", response(200, TEXT, "Agentmap: /large.json")),
        ("/.well-known/ard.json", response(200, JSON, "{\"entries\": [")),
        ("/.well-known/ai-catalog.json", response(200, JSON, "[]")),
        ("/large.json", response(200, JSON, format!("{{\"entries\": [{}]}}", " ".repeat(1 << 20)))),
    ]);
    let report = discover(&web, &[]);
    let outcomes = rows(&report["ard"]["checks"], &["outcome", "cause"]);
    assert_eq!(outcomes, ["invalid", "invalid", "absent", "unchecked limit", "absent"]);
    assert_eq!((&report["ard"]["catalogs"], &report["checked"]), (&json!([]), &json!("some")));
    assert_eq!(report["limits_reached"], json!(["1048576 bytes in a catalog"]));
}
