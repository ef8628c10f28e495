//! Finds the places at which a page's text has all of some words.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::error::LookupError;
use super::reader::{Reader, whereabouts};
use super::sections::places_in;
use crate::page::{BlockKind, NodeId};
use crate::text::{clip, inert};

/// In characters: a snippet, and what it shows before the match.
const LONGEST_SNIPPET: usize = 200;
const BEFORE_MATCH: usize = 60;
/// How many titles say where it stands.
const TITLES: usize = 2;

/// A place where the page's text has the words of a query.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mention {
    /// The text around the words, on one line. `…` marks a cut.
    pub snippet: String,
    /// The nearest titles above it, outermost first.
    pub path: Vec<String>,
    /// The id that gives its whole section.
    pub id: Option<String>,
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "> {}", self.snippet)?;
        if self.path.is_empty() { Ok(()) } else { write!(f, " — in {}", whereabouts(&self.path, self.id.as_deref())) }
    }
}

impl Reader<'_> {
    /// The best few, and how many more there are. A block that is only the name of one of `controls` is none.
    pub fn mentions(
        &self,
        query: &str,
        controls: &[NodeId],
        most: usize,
    ) -> Result<(Vec<Mention>, usize), LookupError> {
        let ranking = self.rank(query, &self.scope(None)?)?;
        let mut is_name = vec![false; self.blocks.len()];
        for &control in controls {
            let places = places_in(self.document, control);
            let is_all = self.text_in(places.clone()).len() <= self.document.readable(control).len();
            is_name[places].iter_mut().for_each(|is_name| *is_name |= is_all);
        }
        let hits: Vec<_> = ranking.hits.iter().filter(|hit| hit.has_all && !is_name[hit.place]).collect();
        let mention = |place: usize| {
            let home = self.sections.home(place);
            // A title or a label says little without what follows it.
            let end = self.context(place, false).range(place + 1..).next().filter(|&&next| next == place + 1).copied();
            let end = end.filter(|_| self.blocks[place].kind != BlockKind::Row).unwrap_or(place);
            let line = |place| match self.sections.titled_by(place) {
                Some(_) => self.title_line(place).to_owned(),
                None => self.blocks[place].shown_line(self.document).split_whitespace().collect::<Vec<_>>().join(" "),
            };
            let text = (place..=end).map(line).collect::<Vec<_>>().join(" | ");
            let at = ranking.terms.iter().filter(|term| !term.is_filler).filter_map(|term| term.position(&text)).min();
            let mut path = self.path(home);
            path.drain(..path.len().saturating_sub(TITLES));
            Mention { snippet: snippet(&text, at.unwrap_or(0)), path, id: home.and_then(|home| self.id_of(home)) }
        };
        Ok((hits.iter().take(most).map(|hit| mention(hit.place)).collect(), hits.len().saturating_sub(most)))
    }
}

fn snippet(text: &str, at: usize) -> String {
    let is_in_reach = text[..at].chars().count() < LONGEST_SNIPPET / 2 || text.chars().count() <= LONGEST_SNIPPET;
    let start = text[..at].char_indices().rev().nth(BEFORE_MATCH).filter(|_| !is_in_reach).map(|(start, _)| start);
    let cut =
        start.map(|start| format!("…{}", &text[text[start..at].find(' ').map_or(start, |space| start + space)..]));
    inert(&clip(cut.as_deref().unwrap_or(text), LONGEST_SNIPPET)).into_owned()
}
