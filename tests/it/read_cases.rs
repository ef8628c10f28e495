//! The pages in `tests/cases` that need no browser. Each is a fault that users reported against a similar tool.

use std::path::Path;

use fancy_regex::Regex;
use pagelens::{Options, Packs, PageAnalysis, Snapshot};
use serde_json::Value;

/// Amounts are equal whatever their trailing zeros, and whether they are numbers or strings.
fn same(got: &Value, wanted: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    got == wanted || number(got).is_some_and(|got| Some(got) == number(wanted))
}

/// The part at a dotted path, where `#` is a list's length.
fn at(value: &Value, path: &str) -> Value {
    path.split('.').fold(value.clone(), |value, key| match (&value, key.parse::<usize>()) {
        (Value::Array(items), _) if key == "#" => items.len().into(),
        (_, Ok(index)) => value[index].clone(),
        _ => value[key].clone(),
    })
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn text_faults(what: &str, text: &str, check: &Value) -> Vec<String> {
    let matches = |pattern: &str| Regex::new(&format!("(?m){pattern}")).unwrap().is_match(text).unwrap();
    let faults = |key: &str, fault: &str, is_wrong: &dyn Fn(&str) -> bool| -> Vec<String> {
        let wrong = strings(&check[key]).into_iter().filter(|part| is_wrong(part));
        wrong.map(|part| format!("{what} {fault} {part:?}")).collect()
    };
    let groups = check["together"].as_array().into_iter().flatten().map(strings);
    let parted = groups.filter(|group| group.iter().any(|part| text.contains(part) != text.contains(group[0])));
    [
        faults("contains", "lacks", &|part| !text.contains(part)),
        faults("absent", "shows", &|part| text.contains(part)),
        faults("matches", "does not match", &|pattern| !matches(pattern)),
        parted.map(|group| format!("{what} shows only a part of {group:?}")).collect(),
    ]
    .concat()
}

fn faults(folder: &Path, case: &Value, packs: &Packs) -> Vec<String> {
    let bytes = std::fs::read(folder.join(case["file"].as_str().unwrap_or("index.html"))).unwrap();
    let page = Snapshot::from_bytes(&bytes, case["url"].as_str()).unwrap();
    let mut options = Options::default();
    options.budget = case["budget"].as_u64().map_or(options.budget, |budget| budget as usize);
    let analysis = PageAnalysis::new(&page, packs, &options);
    let (map, expect) = (analysis.map(), &case["expect"]);
    let barriers: Value = map.barriers().iter().map(|barrier| barrier.kind).collect();

    let mut values = vec![];
    values.extend(expect.get("type").map(|wanted| ("type", map.page_type().into(), wanted)));
    values.extend(expect.get("barriers").map(|wanted| ("barriers", barriers, wanted)));
    let fields = expect["data"].as_object().into_iter().flatten();
    values.extend(fields.map(|(key, wanted)| (key.as_str(), at(&map.data(), key), wanted)));
    let wrong = values.into_iter().filter(|(_, got, wanted)| !same(got, wanted));

    (wrong.map(|(key, got, wanted)| format!("{key} is {got}, not {wanted}")))
        .chain(text_faults("the map", map.text(), expect))
        .chain(text_faults("the Markdown", &analysis.markdown(), &expect["markdown"]))
        .map(|fault| format!("{}: {fault}", folder.display()))
        .collect()
}

#[test]
fn every_reported_fault_stays_fixed() {
    let packs = Packs::embedded();
    let (mut ran, mut all_faults) = (0, Vec::new());
    for folder in std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()) {
        let case: Value = serde_json::from_slice(&std::fs::read(folder.join("case.json")).unwrap()).unwrap();
        if case["kind"] == "read"
            && (cfg!(feature = "pdf") || !case["file"].as_str().is_some_and(|file| file.ends_with(".pdf")))
        {
            ran += 1;
            all_faults.extend(faults(&folder, &case, &packs));
        }
    }
    assert!(ran > 0 && all_faults.is_empty(), "of {ran} cases:\n{}", all_faults.join("\n"));
}
