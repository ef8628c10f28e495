//! Decides what the test of a recorded page expects, and refuses a page on which it would check nothing.

use std::time::Duration;

use serde_json::Value;

use crate::author::edit::{Change, Draft, Put};
use crate::author::shared::inventory::{self, Role};
use crate::diagnostic::Diagnostic;
use crate::engine::{Analysis, Options};
use crate::pack::{Rule, RuleSet};
use crate::page::Snapshot;
use crate::render::{Map, PAGINATION};

/// A longer text is prose, which nobody checks by eye. The snapshot pins it.
const LONGEST_VALUE: usize = 200;

pub struct TestEntry {
    url: Option<String>,
    /// The entries under `expect`.
    expect: Vec<String>,
    /// What the test does not show of the pack.
    pub warnings: Vec<String>,
}

impl TestEntry {
    /// Expects what the packs find now: the type, barriers and forms, each short value, and the ends of lists.
    pub fn new(page: &Snapshot, pack: &Draft, set: &RuleSet) -> Result<Self, Diagnostic> {
        let options = Options::default();
        let analysis = Analysis::new(page, set, &options);
        pack.must_apply(&analysis, set)?;
        let (map, page_type) = (Map::new(analysis.read(), options.budget, Duration::ZERO).json(), analysis.page_type());
        let kinds = |key: &str| map[key].as_array().into_iter().flatten().map(|own| own["kind"].clone());
        let values = values(&map, &analysis, pack.name());
        let (own, unread) = (OwnRules { analysis: &analysis, pack: pack.name() }, |field: &str| {
            format!("its rule for `{field}` finds a value, but a page of type {page_type} has no such field")
        });
        let has_type = analysis.rules.types.get(page_type).is_some();
        let is_bare = values.is_empty() && kinds("barriers").next().is_none();
        if let Some(why) =
            own.unread().map(unread).or((!has_type).then(|| "the packs find no type and no value".into()))
            && is_bare
        {
            let help = "first give it rules, as in `rules suggest PAGE type=product_detail price=... --write`";
            let fault = Diagnostic::error(format!("a test of this page would check nothing of {}: {why}", pack.name()));
            return Err(fault.help(help.to_owned()));
        }
        let mut expect =
            vec![format!("type: {}", scalar(page_type)), format!("barriers: {}", Value::from_iter(kinds("barriers")))];
        // Where a page has no data, its forms are what it is for.
        if is_bare && kinds("forms").next().is_some() {
            expect.push(format!(
                "forms: {}",
                Value::from_iter(kinds("forms").map(|kind| serde_json::json!({"kind": kind})))
            ));
        }
        expect.extend(values);
        let idle = (!own.has_part()).then(|| {
            let why = own.unread().map(|field| format!("; {}", unread(field))).unwrap_or_default();
            format!("no rule of {} has a part in this test, so it is no evidence for the pack{why}", pack.name())
        });
        let warnings = own.passed_over().chain(idle).collect();
        Ok(Self { url: page.url().map(String::from), expect, warnings })
    }

    /// Adds the test to a pack. `file` is its page.
    pub fn change(&self, file: &str, captured: Option<jiff::civil::Date>) -> Change {
        let mut lines = vec![format!("page: {}", scalar(file))];
        lines.extend(self.url.iter().map(|url| format!("url: {}", scalar(url))));
        lines.extend(captured.map(|date| format!("captured: {date}")));
        lines.push(
            "# To confirm: these are what the packs found. Check each against the page, then delete this line.".into(),
        );
        lines.push("expect:".into());
        lines.extend(self.expect.iter().flat_map(|entry| entry.lines()).map(|line| format!("  {line}")));
        Change { path: vec!["tests".into()], value: Put::Item(lines) }
    }
}

/// The lines for all that `pack` gives, and for what other packs give that can be checked at a glance.
fn values(map: &Value, analysis: &Analysis, pack: &str) -> Vec<String> {
    let is_own = |key: &str| {
        let mut fields = analysis.rules.fields.iter().filter(|(name, _)| top_key(analysis, name) == Some(key));
        fields.any(|(_, field)| analysis.field(field).is_some_and(|found| found.provenance().pack == pack))
    };
    let has_rows = |key: &str| analysis.rules.groups.values().any(|group| group.rows.get(key).is_some());
    let pagination = map.as_object().and_then(|map| map.get_key_value(PAGINATION)).filter(|(_, own)| own.is_object());
    let line = |(key, value): (&String, &Value)| {
        let expected = match value {
            Value::String(text) if text.len() > LONGEST_VALUE && !is_own(key) => return None,
            Value::String(text) => scalar(text),
            Value::Array(_) | Value::Object(_) if !is_own(key) && !has_rows(key) => return None,
            Value::Array(items) => {
                let ends = items.first().into_iter().chain(items[1.min(items.len())..].last());
                let rows: String = ends.map(|item| format!("\n  - {}", in_brackets(&brief(item)))).collect();
                return Some(format!("{}:{rows}\n  - ...", scalar(key)));
            }
            other => in_brackets(&brief(other)),
        };
        Some(format!("{}: {expected}", scalar(key)))
    };
    map["data"].as_object().into_iter().flatten().chain(pagination).filter_map(line).collect()
}

/// The key of `expect` under which a field stands, if the page has the field.
fn top_key<'a>(analysis: &'a Analysis, field: &'a str) -> Option<&'a str> {
    let (name, key) = field.split_once('.').filter(|_| analysis.extracts(field))?;
    Some(analysis.rules.groups.get(name)?.key.as_deref().unwrap_or(if name == PAGINATION { name } else { key }))
}

/// A record without its prose, and without its control's number, which moves with any change to the ranking of controls.
fn brief(item: &Value) -> Value {
    let is_kept = |(key, value): &(&String, &Value)| {
        *key != "ref" && value.as_str().is_none_or(|text| text.len() <= LONGEST_VALUE)
    };
    match item {
        Value::Object(entries) => entries.iter().filter(is_kept).map(|(key, value)| (key, brief(value))).collect(),
        other => other.clone(),
    }
}

/// A value on one line, with the keys of a record unquoted.
fn in_brackets(value: &Value) -> String {
    let entry = |(key, value): (&String, &Value)| format!("{}: {}", scalar(key), in_brackets(value));
    match value {
        Value::Object(entries) => format!("{{{}}}", entries.iter().map(entry).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

/// Text as YAML, quoted unless it is sure to be read back as it is.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_-./:?=&%".contains(c))
        && !text.ends_with(':')
        && !matches!(text, "true" | "false" | "null");
    if is_plain { text.to_owned() } else { Value::from(text).to_string() }
}

/// What the rules of one pack do on a page.
struct OwnRules<'a> {
    analysis: &'a Analysis<'a>,
    pack: &'a str,
}

impl OwnRules<'_> {
    fn owns(&self, rule: &Rule) -> bool {
        rule.origin.pack() == self.pack
    }

    fn has_part(&self) -> bool {
        let analysis = self.analysis;
        let mut own = inventory::rules(&analysis.rules).into_iter().filter(|(rule, _)| self.owns(rule));
        own.any(|(rule, role)| match role {
            Role::Source(name) => analysis.extracts(name) && self.giver(name).is_some_and(|pack| pack == self.pack),
            Role::Signal(signal, subject) => {
                analysis.strengths(signal, &subject.candidates(analysis)).iter().any(|&strength| strength > 0.0)
            }
            Role::Plain => analysis.eval(rule).holds(),
            Role::Step => false,
        })
    }

    /// The pack that gives a field its value.
    fn giver(&self, name: &str) -> Option<String> {
        Some(self.analysis.field(self.analysis.rules.fields.get(name)?)?.provenance().pack.to_string())
    }

    /// The fields for which the pack has a source.
    fn fields(&self) -> impl Iterator<Item = &str> {
        let fields = self.analysis.rules.fields.iter();
        fields.filter(|(_, field)| field.from.values().any(|rule| self.owns(rule))).map(|(name, _)| name)
    }

    /// A field that the pack would give, if the page had its group.
    fn unread(&self) -> Option<&str> {
        self.fields()
            .find(|name| !self.analysis.extracts(name) && self.giver(name).is_some_and(|pack| pack == self.pack))
    }

    fn passed_over(&self) -> impl Iterator<Item = String> {
        self.fields().filter_map(|name| {
            let (key, giver) = (top_key(self.analysis, name)?, self.giver(name).filter(|pack| pack != self.pack)?);
            Some(format!("`{name}` comes from {giver}, and not from this pack's rule. Mend the rule, or add `inherited: [{key}]` to the test"))
        })
    }
}
