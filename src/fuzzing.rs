//! Lets the targets in `tests/fuzz` reach the rule language without loading every pack for each input.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::engine::Analysis;
use crate::pack::RuleSet;
use crate::{Map, Options, Snapshot};

fn map_with(html: &str, yaml: &str) {
    let source = Arc::new(Source { name: "rules/fuzz.yaml".into(), text: yaml.into() });
    match (RuleSet::compile([source]), Snapshot::from_html(html, None)) {
        (Ok(rules), Ok(page)) => {
            Map::new(Analysis::new(&page, &rules, &Options::default()).read(), 200, std::time::Duration::ZERO);
        }
        (Err(faults), _) => drop(faults.to_string()),
        _ => {}
    }
}

/// Loads a pack, and then prints its faults or maps a small page with it.
pub fn load(yaml: &str) {
    map_with("<title>Shop</title><h1>Jacket</h1><p>€9,50</p><form><input name=q><button>Add</button></form>", yaml);
}

/// Evaluates an expression on a page.
pub fn run(html: &str, expression: &str) {
    let rules = serde_json::json!({
        "format": crate::pack::written::FORMAT,
        "groups": {"all": {"lines": {"value": "Value: {value}"}}},
        "fields": {"all.value": {"from": {"only": expression}}},
    });
    map_with(html, &rules.to_string());
}
