//! What the built-in packs hold themselves to, beyond what any pack must.

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::written::FORMAT;
use super::{PackFile, Packs, RuleSet, yaml};

/// An expression past this many characters wants named steps.
const LONGEST_EXPRESSION: usize = 300;

fn files(set: &RuleSet) -> impl Iterator<Item = &PackFile> {
    set.all_units().flat_map(|unit| &unit.files)
}

/// Every text of a file's rules.
fn texts(file: &PackFile) -> Vec<String> {
    let mut pack: serde_json::Map<String, Value> = yaml::read(file.origin.source()).unwrap();
    pack.retain(|key, _| !["tests", "public", "hidden", "markup", "tells", "glossary"].contains(&key.as_str()));
    let (mut open, mut texts) = (vec![Value::Object(pack)], Vec::new());
    while let Some(value) = open.pop() {
        match value {
            Value::String(text) => texts.push(text),
            Value::Array(items) => open.extend(items),
            Value::Object(entries) => open.extend(entries.into_values()),
            _ => {}
        }
    }
    texts
}

#[test]
fn each_has_the_current_format_a_test_and_short_expressions() {
    for file in files(&Packs::embedded().current()) {
        let name = file.origin.pack();
        assert!(file.written.format == Some(FORMAT) && file.migrated().is_none(), "{name}");
        assert!(!file.written.tests.is_empty(), "{name} has no test");
        for text in texts(file) {
            assert!(text.chars().count() <= LONGEST_EXPRESSION, "{name}: {text}");
        }
    }
}

#[test]
fn the_generic_packs_read_one_way() {
    let set = Packs::embedded().current();
    let setters =
        set.generic.files.iter().flat_map(|file| file.written.set.keys().map(|name| (name.as_str(), file.stem())));
    let setters: FxHashMap<&str, &str> = setters.collect();
    let sources = |file: &PackFile| -> FxHashSet<String> {
        let texts = texts(file);
        let names = texts.iter().flat_map(|text| text.split('$').skip(1));
        let names = names.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next());
        let stems =
            names.filter_map(|name| setters.get(name).copied()).chain(file.written.imports.keys().map(String::as_str));
        stems.filter(|stem| *stem != file.stem()).map(String::from).collect()
    };
    let mut waiting: FxHashMap<&str, _> = set.generic.files.iter().map(|file| (file.stem(), sources(file))).collect();
    assert_eq!(waiting.len(), set.generic.files.len(), "two files have one name");
    while let Some(stem) =
        waiting.iter().find(|(_, read)| read.iter().all(|stem| !waiting.contains_key(&**stem))).map(|(stem, _)| *stem)
    {
        waiting.remove(stem);
    }
    assert!(waiting.is_empty(), "these read in a circle, or from one: {:?}", waiting.keys());
}

#[test]
fn every_export_is_imported() {
    let set = Packs::embedded().current();
    for file in &set.generic.files {
        let imported: Vec<_> =
            set.generic.written().filter_map(|pack| pack.imports.get(file.stem())).flatten().collect();
        let unused: Vec<_> = file.written.exports.iter().filter(|name| !imported.contains(name)).collect();
        assert!(unused.is_empty(), "{}: {unused:?}", file.origin.pack());
    }
}

#[test]
fn every_public_name_has_a_type_and_every_base_term_a_meaning() {
    let set = Packs::embedded().current();
    assert!(set.generic.written().flat_map(|pack| pack.public.values()).all(|public| public.item_type.is_some()));
    for pack in set.locales[set.base_locale().unwrap()].written() {
        assert_eq!(Vec::from_iter(pack.words.keys()), Vec::from_iter(pack.terms.keys()));
    }
}
