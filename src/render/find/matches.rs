//! What a search of a page's controls gives.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::render::lookup::Mention;

/// The controls and the text that fit a query.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Matches {
    /// The best, in order.
    pub controls: Vec<Match>,
    /// How many more fit.
    pub more: usize,
    /// How many controls the page has.
    pub among: usize,
    /// The best places at which the page's text has the words. A query with filters looks for none.
    pub mentions: Vec<Mention>,
    /// How many more there are.
    pub more_mentions: usize,
    /// Which parts of the query name nothing on this page, and what it has in their place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// One control that fits a query.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Match {
    /// Its ref.
    #[serde(rename = "ref")]
    pub reference: u32,
    /// Its semantic id, which names it as well as its ref does.
    pub id: String,
    /// Its line in a map.
    pub line: String,
    /// Its `href` attribute, cut if it is long.
    pub href: Option<String>,
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let link = self.href.as_ref().map(|href| format!(", href: {href}"));
        write!(f, "{} (id: {}{})", self.line, self.id, link.unwrap_or_default())
    }
}

impl fmt::Display for Matches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text("search the text"))
    }
}

impl Matches {
    /// `rest` says how to reach the mentions that are left out.
    pub(crate) fn text(&self, rest: &str) -> String {
        let Self { controls, more, among, mentions, more_mentions, notes } = self;
        if controls.len() + more + mentions.len() + notes.len() == 0 {
            return format!(
                "No match among {among} controls. Try fewer words; what a closed menu holds shows once it is open."
            );
        }
        let mut lines: Vec<_> = controls.iter().map(Match::to_string).collect();
        lines.extend((*more > 0).then(|| format!("+ {more} more: narrow the query")));
        lines.extend(lines.is_empty().then(|| format!("No match among {among} controls.")));
        lines.extend(notes.iter().map(|note| format!("Note: {note}")));
        lines.extend((!mentions.is_empty()).then(|| "### Text".into()));
        lines.extend(mentions.iter().map(Mention::to_string));
        lines.extend((*more_mentions > 0).then(|| format!("+ {more_mentions} more in the text: {rest}")));
        lines.join("\n")
    }
}

/// The distinct ones of some names, as many as a note has room for.
pub(super) fn listing(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    const MOST: usize = 30;
    let names: indexmap::IndexSet<String> = names.into_iter().map(Into::into).collect();
    let shown = names.iter().take(MOST).map(String::as_str).collect::<Vec<_>>().join(", ");
    match names.len() {
        0 => "none".into(),
        1..=MOST => shown,
        all => format!("{shown} and {} more", all - MOST),
    }
}
