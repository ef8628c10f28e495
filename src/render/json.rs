//! The JSON form of a map. These comments are also the descriptions in its schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::lines::Refs;
use super::parts::{Barrier, Caution, Control, Form};
use super::text::Fitted;
use crate::engine::{Datum, Provenance, Reading};
use crate::pack::Tier;

/// The group of fields that stands beside `data` and not in it.
pub const PAGINATION: &str = "pagination";

/// The map of one page.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Map")]
pub struct JsonMap<'r> {
    /// The page's address; empty if it is not known.
    url: &'r str,
    /// The page's title.
    title: &'r str,
    /// The HTTP status, if it is known and no success.
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    /// What loaded the page, with `--engine auto` or `lightpanda`: `http`, `lightpanda` or `chromium`.
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<&'r str>,
    /// The page's language code.
    locale: &'r str,
    /// The kind of page, or `unknown`.
    #[serde(rename = "type")]
    page_type: &'r str,
    /// What is in the way.
    barriers: Vec<Barrier<'r>>,
    /// What to be wary of.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    cautions: Vec<Caution<'r>>,
    /// What was done about a consent banner.
    #[serde(skip_serializing_if = "Option::is_none")]
    consent: Option<&'r str>,
    /// The fields of the page's type. One that is not known is absent; amounts are decimal strings.
    pub(super) data: IndexMap<&'r str, Value>,
    /// For each field of `data`, the pack and rule that gave it. A nested field is named `key.field`.
    pub(super) sources: IndexMap<String, &'r Provenance>,
    /// The controls that the text map lists.
    actions: Vec<Control<'r>>,
    /// Every form.
    forms: Vec<Form<'r>>,
    /// The absolute addresses of neighbouring pages, under `next` and `previous`.
    pagination: IndexMap<&'r str, Value>,
    /// Facts about the map itself.
    meta: Meta<'r>,
}

/// Facts about a map.
#[derive(Serialize, JsonSchema)]
struct Meta<'r> {
    /// The cl100k tokens of the text map.
    tokens: usize,
    /// The visible controls, listed or not.
    interactables: usize,
    /// How long the map took to make, in milliseconds.
    generation_ms: u128,
    /// Rules that ran out of steps.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'r [String],
}

impl<'r> JsonMap<'r> {
    pub fn new(reading: &'r Reading, fitted: &Fitted) -> Self {
        let refs = Refs::of(reading);
        let mut map = Self {
            url: &reading.url,
            title: &reading.title,
            status: reading.status,
            engine: reading.engine,
            locale: &reading.locale,
            consent: reading.consent.as_deref(),
            page_type: &reading.page_type,
            barriers: Barrier::all(reading, &refs),
            cautions: Caution::all(reading, &refs),
            data: IndexMap::new(),
            sources: IndexMap::new(),
            actions: fitted.actions.iter().map(|&index| Control::of(&reading.actions[index])).collect(),
            forms: Form::all(reading, &refs),
            pagination: IndexMap::new(),
            meta: Meta {
                tokens: fitted.tokens,
                interactables: reading.actions.len(),
                generation_ms: fitted.elapsed.as_millis(),
                warnings: &reading.warnings,
            },
        };
        map.add_fields(reading, &refs);
        map
    }

    fn add_fields(&mut self, reading: &'r Reading, refs: &Refs) {
        for section in &reading.sections {
            // Whoever says where a group of their own applies wants its fields there, whatever their names.
            let is_own = section.group.types.is_none()
                && section.group.when.as_ref().is_some_and(|when| when.origin.tier() >= Tier::Platform);
            if let Some(key) = &section.group.key {
                self.data.extend(value(&section.values, refs).map(|nested| (key.as_str(), nested)));
                self.sources.extend(section.sources.first().map(|(_, source)| (key.clone(), source)));
                self.sources.extend(section.sources.iter().map(|(field, source)| (format!("{key}.{field}"), source)));
                continue;
            }
            for (field, source) in &section.sources {
                let Some(value) = section.values.get(field).and_then(|datum| value(datum, refs)) else { continue };
                if section.name == PAGINATION {
                    self.pagination.insert(field, value);
                } else if is_own || !self.data.contains_key(field.as_str()) {
                    self.data.insert(field, value);
                    self.sources.insert(field.clone(), source);
                }
            }
        }
    }
}

fn value(datum: &Datum, refs: &Refs) -> Option<Value> {
    Some(match datum {
        Datum::Text(text) => text.as_str().into(),
        Datum::Number(whole) if *whole == *whole as i64 as f64 => (*whole as i64).into(),
        Datum::Number(number) => (*number).into(),
        Datum::Money(money) => money.to_string().into(),
        Datum::Bool(flag) => (*flag).into(),
        Datum::Control(node) => refs.get(*node)?.into(),
        Datum::List(items) => items.iter().filter_map(|item| value(item, refs)).collect(),
        Datum::Record(entries) => {
            entries.iter().filter_map(|(key, datum)| Some((key.clone(), value(datum, refs)?))).collect()
        }
    })
}
