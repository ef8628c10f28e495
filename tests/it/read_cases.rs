//! The pages in `tests/cases` that need no browser. Each is a fault that users reported against a similar tool.

use std::path::Path;

use pagelens::{Options, Packs, Snapshot};
use regex::Regex;
use serde_json::Value;

/// Amounts are equal whatever their trailing zeros, and whether they are numbers or strings.
fn same(got: &Value, wanted: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    got == wanted || number(got).is_some_and(|got| Some(got) == number(wanted))
}

fn faults(folder: &Path, case: &Value, packs: &Packs) -> Vec<String> {
    let page = Snapshot::from_bytes(&std::fs::read(folder.join("index.html")).unwrap(), case["url"].as_str()).unwrap();
    let map = pagelens::map(&page, packs, &Options::default());
    let (json, expect) = (map.json(), &case["expect"]);
    let barriers: Value = json["barriers"].as_array().unwrap().iter().map(|barrier| barrier["kind"].clone()).collect();

    let mut values = vec![];
    values.extend(expect.get("type").map(|wanted| ("type", &json["type"], wanted)));
    values.extend(expect.get("barriers").map(|wanted| ("barriers", &barriers, wanted)));
    values.extend(
        expect["data"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, wanted)| (key.as_str(), &json["data"][key], wanted)),
    );
    let wrong = values.into_iter().filter(|(_, got, wanted)| !same(got, wanted));
    let texts = |key: &str| expect[key].as_array().into_iter().flatten().filter_map(Value::as_str);
    let matches = |pattern: &str| Regex::new(&format!("(?m){pattern}")).unwrap().is_match(map.text());

    (wrong.map(|(key, got, wanted)| format!("{key} is {got}, not {wanted}")))
        .chain(texts("contains").filter(|text| !map.text().contains(text)).map(|text| format!("lacks {text:?}")))
        .chain(
            texts("matches").filter(|pattern| !matches(pattern)).map(|pattern| format!("does not match {pattern:?}")),
        )
        .chain(texts("absent").filter(|text| map.text().contains(text)).map(|text| format!("shows {text:?}")))
        .map(|fault| format!("{}: {fault}", folder.display()))
        .collect()
}

#[test]
fn every_reported_fault_stays_fixed() {
    let packs = Packs::embedded();
    let (mut ran, mut all_faults) = (0, Vec::new());
    for folder in std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()) {
        let case: Value = serde_json::from_slice(&std::fs::read(folder.join("case.json")).unwrap()).unwrap();
        if case["kind"] == "read" {
            ran += 1;
            all_faults.extend(faults(&folder, &case, &packs));
        }
    }
    assert!(ran > 0 && all_faults.is_empty(), "of {ran} cases:\n{}", all_faults.join("\n"));
}
