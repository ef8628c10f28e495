//! The project's own packs, schemas and snapshots.

use std::path::Path;
use std::sync::LazyLock;

use serde_json::Value;

use super::scratch::{PROJECT, Scratch, rules_in};
use crate::live::client::assert_has;

static REPORT: LazyLock<Value> =
    LazyLock::new(|| rules_in(Path::new(PROJECT), &["test", "--no-snapshots", "--format", "json"]).json());

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value[key].as_array().unwrap().iter()
}

pub fn project_file(name: &str) -> String {
    std::fs::read_to_string(Path::new(PROJECT).join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_packs_pass_check_without_warnings() {
    let ran = rules_in(Path::new(PROJECT), &["check", "--strict"]);
    assert_eq!(ran.status, Some(0), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn the_packs_pass_their_tests() {
    let parts = items(&REPORT, "packs").flat_map(|pack| items(pack, "tests").chain([pack]));
    let failures = parts.flat_map(|part| items(part, "failures"));
    let failures: Vec<_> = failures.map(|own| format!("{}:{} {}", own["file"], own["line"], own["message"])).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(REPORT["passed"].as_u64() > Some(0) && REPORT["skipped"] == 0);
}

#[test]
fn the_maps_match_their_snapshots() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(PROJECT).join("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    let _bound = settings.bind_to_scope();
    for test in items(&REPORT, "packs").flat_map(|pack| items(pack, "tests")) {
        let map = test["map"].as_str().unwrap_or_default();
        insta::assert_snapshot!(test["snapshot"]["name"].as_str().unwrap(), map);
    }
}

#[test]
fn every_pack_names_its_schema_and_its_format() {
    for pack in items(&REPORT, "packs").map(|pack| pack["pack"].as_str().unwrap()) {
        let text = project_file(pack);
        let schema = text.lines().next().and_then(|line| line.strip_prefix("# yaml-language-server: $schema="));
        assert!(schema.is_some_and(|schema| Path::new(PROJECT).join(pack).with_file_name(schema).is_file()), "{pack}");
        assert!(text.contains("\nformat: "), "{pack}");
    }
}

#[test]
fn the_schemas_are_fresh_and_a_map_fits_its_own() {
    let scratch = Scratch::new();
    scratch.run(&["schema"], 0);
    for name in [
        "schemas/pack.json",
        "schemas/map.json",
        "schemas/reply.json",
        #[cfg(feature = "discover")]
        "schemas/discover.json",
        #[cfg(feature = "discover")]
        "schemas/crawl-policy.json",
        #[cfg(feature = "plans")]
        "schemas/plan.json",
    ] {
        assert!(scratch.read(name) == project_file(name), "{name} is stale: run `rules schema`");
    }
    let schema = serde_json::from_str(&scratch.read("schemas/map.json")).unwrap();
    let map = crate::program::pagelens(&["map", crate::program::EXAMPLE, "--format", "json"], b"").json();
    jsonschema::validate(&schema, &map).unwrap();
    assert!(!jsonschema::is_valid(&schema, &serde_json::json!({"type": 1})));
}

#[test]
fn breaking_any_field_rule_of_a_site_fails_its_test_at_that_line() {
    let (scratch, pack) = (Scratch::new(), project_file("sites/zara.yaml"));
    let lines: Vec<&str> = pack.lines().collect();
    for page in lines.iter().filter_map(|line| Some(line.split_once("page: tests/")?.1)) {
        scratch.write(&format!("tests/{page}"), std::fs::read(Path::new(PROJECT).join("tests").join(page)).unwrap());
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let fields = lines.iter().enumerate().skip_while(|(_, line)| **line != "fields:").skip(1);
    let fields = fields.take_while(|(_, line)| line.is_empty() || indent(line) > 0);
    let sources: Vec<_> = fields.filter(|(_, line)| indent(line) == 6 && !line.trim_start().starts_with('#')).collect();
    assert!(sources.len() >= 2);
    for (index, line) in sources {
        let (name, start) = line.split_once(": ").unwrap();
        let rest = lines[index + 1..].iter().take_while(|line| indent(line) > 6).count();
        let folded = lines[index + 1..][..rest].join(" ");
        let expression = if start == ">-" { &folded } else { start.trim_matches('"') };
        let broken = format!("{name}: {}", Value::from(format!("({expression}).when(false)")));
        scratch.write("sites/zara.yaml", [&lines[..index], &[&broken], &lines[index + 1 + rest..]].concat().join("\n"));
        assert_has(
            &scratch.run(&["test", "sites/zara.yaml"], 1),
            &["FAIL", &format!("--> sites/zara.yaml:{}:7", index + 1)],
        );
    }
}
