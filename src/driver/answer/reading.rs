//! What a search or a reading of the page gives.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::texts::texts;
use crate::render::Mention;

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

/// One page of a page's content.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text.
    pub markdown: String,
    /// Which page this is, counted from 1.
    pub page: usize,
    /// How many there are.
    pub pages: usize,
}

texts!(Matches { controls, more, among, mentions, more_mentions });
texts!(Mention { snippet, path, id });
texts!(Match { reference, id, line, href });
texts!(Excerpt { markdown, page, pages });
displayed!(Matches, Excerpt);

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let link = self.href.as_ref().map(|href| format!(", href: {href}"));
        write!(f, "{} (id: {}{})", self.line, self.id, link.unwrap_or_default())
    }
}

impl Worded for Matches {
    fn worded(&self, wording: Wording) -> String {
        let Self { controls, more, among, mentions, more_mentions } = self;
        if controls.len() + more + mentions.len() == 0 {
            return format!(
                "No match among {among} controls. Try fewer words; what a closed menu holds shows once it is open."
            );
        }
        let mut lines: Vec<_> = controls.iter().map(Match::to_string).collect();
        lines.extend((*more > 0).then(|| format!("+ {more} more: narrow the query")));
        lines.extend(lines.is_empty().then(|| format!("No match among {among} controls.")));
        lines.extend((!mentions.is_empty()).then(|| "### Text".into()));
        lines.extend(mentions.iter().map(Mention::to_string));
        let rest = wording(Advice::QueryRest);
        lines.extend((*more_mentions > 0).then(|| format!("+ {more_mentions} more in the text: {rest}")));
        lines.join("\n")
    }
}

impl Worded for Excerpt {
    fn worded(&self, wording: Wording) -> String {
        let Self { markdown, page, pages } = self;
        let next = if page < pages { format!("; {}", wording(Advice::NextPageRest(page + 1))) } else { String::new() };
        let text = if markdown.is_empty() { "The page has no text." } else { markdown };
        format!("Page {page} of {pages}{next}\n\n{text}")
    }
}
