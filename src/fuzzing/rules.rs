//! Checks of what people write: expressions, packs and plans.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::engine::Analysis;
use crate::pack::{RuleSet, files};
use crate::{Map, Options, Snapshot};

const SHOP: &str = r#"<title>Jacket</title><script type=application/ld+json>{"@type": "Product", "offers": [{"price": 9}]}</script>
    <main><h1>Jacket</h1><p class=price><del>€12</del> <b>€9,50</b><ul><li>S<li>M<li>L</ul><a href=/a>Next</a>
    <form><input name=q value=1><button>Add</button></form></main>"#;

/// With one pack alone, since to load the built-in ones for each input would take most of the time.
fn map_with(html: &str, pack: Arc<Source>) {
    match (RuleSet::compile([pack]), Snapshot::from_html(html, Some("https://kiln.example/ware/jacket"))) {
        (Ok(rules), Ok(page)) => {
            Map::new(Analysis::new(&page, &rules, &Options::default()).read(), 200, std::time::Duration::ZERO);
        }
        (Err(faults), _) => assert!(!faults.to_string().is_empty()),
        _ => {}
    }
}

pub(super) fn evaluate(html: &str, expression: &str) {
    let rules = serde_json::json!({
        "format": crate::pack::written::FORMAT,
        "groups": {"all": {"lines": {"value": "Value: {value}"}}},
        "fields": {"all.value": {"from": {"only": expression}}},
    });
    map_with(html, Arc::new(Source { name: "rules/fuzz.yaml".into(), text: rules.to_string() }));
}

/// The rule language: its grammar, type check and evaluation.
pub fn expression(input: &[u8]) {
    evaluate(SHOP, &String::from_utf8_lossy(input));
}

/// A pack file either maps a page or has faults that can be printed.
pub fn pack(input: &[u8]) {
    if let Ok(source) = files::decode("rules/fuzz.yaml".into(), input) {
        map_with(SHOP, source);
    }
}

/// A plan that loads and has no fault is the same plan once it is written and read again.
pub fn plan(input: &[u8]) {
    use crate::plan::Plan;
    let read = |bytes| Plan::read(&files::decode("plan.yaml".into(), bytes)?);
    match read(input) {
        Ok(plan) if plan.faults().is_empty() => {
            let written = plan.to_yaml();
            let again = Plan::read(&Arc::new(Source { name: "plan.yaml".into(), text: written.clone() }));
            assert_eq!(again.unwrap_or_else(|faults| panic!("{faults}")).to_yaml(), written);
            plan.steps.iter().for_each(|step| drop((step.to_action(), step.slug())));
        }
        Ok(_) => {}
        Err(faults) => assert!(!faults.to_string().is_empty()),
    }
}
