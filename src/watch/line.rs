//! What is said of one page after a poll, as JSON and as text.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::compare::{Change, text_of};
use super::watched::Values;
use crate::text::clip;

/// Of a value in a line of text.
const MAX_CHARS: usize = 200;
/// Of one field's edits in a line of text.
const MAX_EDITS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    First,
    Changed,
    Unchanged,
    Gone,
    Walled,
    Unreadable,
    Replaced,
    Back,
    Failed,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Serialize)]
pub struct Line {
    pub time: String,
    pub url: String,
    /// There was nothing to compare its values with.
    pub first: bool,
    pub status: Status,
    /// How the status shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    pub changes: IndexMap<String, Change>,
    pub values: Values,
    /// Whether the condition called for action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matched: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<&'static str>,
}

impl Line {
    /// With no values.
    pub fn bare<'n>(
        url: &str,
        status: Status,
        detail: Option<String>,
        names: impl Iterator<Item = &'n String>,
    ) -> Self {
        Self {
            time: format!("{:.0}", jiff::Timestamp::now()),
            url: url.to_owned(),
            first: false,
            status,
            detail,
            changes: IndexMap::new(),
            values: names.map(|name| (name.clone(), Value::Null)).collect(),
            matched: None,
            engine: None,
        }
    }

    pub fn text(&self) -> String {
        let status = self.detail.as_ref().map(|detail| format!("{}: {}", self.status, one_line(detail)));
        let fields = self
            .values
            .iter()
            .map(|(name, value)| self.change_of(name).unwrap_or_else(|| format!("{name}: {}", shown(value))));
        let engine = self.engine.filter(|_| self.first).map(|engine| format!("engine: {engine}"));
        let parts: Vec<_> = status.into_iter().chain(fields).chain(engine).collect();
        format!("{} {} {}", self.time, self.url, parts.join(" | "))
    }

    /// The changes alone, as the text has them.
    pub fn summary(&self) -> String {
        self.changes.keys().filter_map(|name| self.change_of(name)).collect::<Vec<_>>().join(" | ")
    }

    fn change_of(&self, name: &str) -> Option<String> {
        let change = self.changes.get(name).filter(|_| !self.first)?;
        let arrow = |from, to| format!("{} -> {}", shown(from), shown(to));
        let changed = change.changed.iter().map(|edit| match &edit.at[..] {
            [] => arrow(&edit.from, &edit.to),
            at => format!("{}: {}", clip(&one_line(&at.join(" > ")), MAX_CHARS), arrow(&edit.from, &edit.to)),
        });
        let added = change.added.iter().map(|item| format!("+ {}", shown(item)));
        let removed = change.removed.iter().map(|item| format!("- {}", shown(item)));
        let mut edits: Vec<_> = changed.chain(added).chain(removed).collect();
        match edits.len() {
            0 => edits.push(arrow(&change.from, &change.to)),
            1..=MAX_EDITS => {}
            count => {
                edits.truncate(MAX_EDITS);
                edits.push(format!("and {} more", count - MAX_EDITS));
            }
        }
        Some(format!("{name}: {}", edits.join("; ")))
    }
}

fn shown(value: &Value) -> String {
    if value.is_null() { "(none)".into() } else { clip(&one_line(&text_of(value)), MAX_CHARS) }
}

/// No page can begin a line of its own.
fn one_line(text: &str) -> String {
    let words = text.split(|sign: char| sign.is_control() || sign.is_whitespace()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
