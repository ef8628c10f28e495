//! Writes what became of one page as a line or as rows.

use serde_json::{Value, json};

use super::Outcome;
use crate::Secrets;
use crate::records::Columns;
use crate::text::{printable, scrub, scrub_sparingly};

pub enum Form {
    JsonLines,
    Csv(Columns),
    /// A bare address on each line.
    Addresses,
}

/// What all of a page's records say.
pub struct Record<'a> {
    pub asked_for: &'a str,
    /// Where redirects ended.
    pub url: &'a str,
    pub depth: u32,
    pub status: Option<u16>,
    pub page_type: Option<&'a str>,
    pub engine: Option<&'a str>,
    pub secrets: &'a Secrets,
}

impl Form {
    pub fn header(&self) -> String {
        if let Self::Csv(columns) = self { columns.header() } else { String::new() }
    }

    /// Empty if the form has no row for it.
    pub(super) fn of_output(&self, record: &Record, output: Value, warning: Option<String>) -> String {
        self.text(record.with(Outcome::Ok, [("output", output), ("warning", json!(warning))]))
    }

    /// None if the form has no place for errors.
    pub(super) fn of_error(&self, record: &Record, outcome: Outcome, why: &str) -> Option<String> {
        let has_place = match self {
            Self::JsonLines => true,
            Self::Csv(columns) => columns.shows("error"),
            Self::Addresses => false,
        };
        has_place.then(|| self.text(record.with(outcome, [("error", scrub(&record.secrets.conceal(why)).into())])))
    }

    fn text(&self, record: Value) -> String {
        match self {
            Self::JsonLines => format!("{}\n", printable(&record.to_string())),
            Self::Csv(columns) => columns.rows(&record),
            Self::Addresses => format!("{}\n", record["url"].as_str().unwrap_or_default()),
        }
    }
}

impl Record<'_> {
    fn with(&self, outcome: Outcome, rest: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
        let masked = |address| json!(scrub_sparingly(&self.secrets.conceal(address), "***"));
        let usual = [
            ("id", masked(self.asked_for)),
            ("url", masked(self.url)),
            ("outcome", json!(outcome)),
            ("status", json!(self.status)),
            ("type", json!(self.page_type)),
            ("depth", json!(self.depth)),
            ("engine", json!(self.engine)),
        ];
        usual.into_iter().chain(rest).filter(|(_, value)| !value.is_null()).collect()
    }
}

/// Whether an extraction's data holds no value at all.
pub fn is_empty(data: &Value) -> bool {
    match data {
        Value::Null => true,
        Value::Array(items) => items.iter().all(is_empty),
        Value::Object(entries) => entries.values().all(is_empty),
        _ => false,
    }
}
