//! What a search or a reading of the page gives.

use std::fmt;

use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::texts::texts;

/// The controls that fit a query.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Matches {
    /// The best, in order.
    pub controls: Vec<Match>,
    /// How many more fit.
    pub more: usize,
    /// How many controls the page has.
    pub among: usize,
}

/// One control that fits a query.
#[derive(Debug, Clone, PartialEq, Serialize)]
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
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text.
    pub markdown: String,
    /// Which page this is, counted from 1.
    pub page: usize,
    /// How many there are.
    pub pages: usize,
}

texts!(Matches { controls, more, among });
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
    fn worded(&self, _: Wording) -> String {
        let Self { controls, more, among } = self;
        if controls.len() + more == 0 {
            return format!(
                "No match among {among} controls. Try fewer words; what a closed menu holds shows once it is open."
            );
        }
        let more = (*more > 0).then(|| format!("+ {more} more: narrow the query"));
        controls.iter().map(Match::to_string).chain(more).collect::<Vec<_>>().join("\n")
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
