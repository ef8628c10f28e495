//! What a search or a reading of the page gives.

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::texts::texts;
use crate::render::Mention;
pub use crate::render::{Match, Matches};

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

texts!(Matches { controls, more, among, mentions, more_mentions, notes });
texts!(Mention { snippet, path, id });
texts!(Match { reference, id, line, href });
texts!(Excerpt { markdown, page, pages });
displayed!(Excerpt);

impl Worded for Matches {
    fn worded(&self, wording: Wording) -> String {
        self.text(&wording(Advice::QueryRest))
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
