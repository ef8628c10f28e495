//! Lists a page's sections with their ids and sizes.

use std::fmt;

use serde::Serialize;

use super::error::LookupError;
use super::reader::Reader;
use crate::text::count_tokens;

/// The sections of a page. It prints as a nested list.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// In page order.
    pub entries: Vec<OutlineEntry>,
}

/// A heading, a term or the summary of a folded box.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OutlineEntry {
    /// Its text, cut if it is long.
    pub title: String,
    /// The id that gives its section. Without one, its title does.
    pub id: Option<String>,
    /// How many entries it stands under.
    pub depth: usize,
    /// The cl100k tokens of its section's text, with the sections inside it and without Markdown's marks.
    pub tokens: usize,
    /// Whether its section has any main content.
    pub is_main: bool,
}

impl Reader<'_> {
    pub fn outline(&self) -> Outline {
        self.outline_in(&vec![true; self.blocks.len()])
    }

    /// The sections in the part that has this name.
    pub fn outline_of(&self, name: &str) -> Result<Outline, LookupError> {
        Ok(self.outline_in(&self.scope(Some(name))?))
    }

    fn outline_in(&self, scope: &[bool]) -> Outline {
        let is_listed = |&section: &usize| scope[self.sections.all[section].title.start];
        let entry = |section: usize| {
            let own = &self.sections.all[section];
            OutlineEntry {
                title: self.title(section),
                id: self.id_of(section),
                depth: self.sections.lineage(own.parent).filter(is_listed).count(),
                tokens: self.tokens(own.blocks.clone()),
                is_main: self.has_main(own.blocks.clone()),
            }
        };
        Outline { entries: (0..self.sections.all.len()).filter(is_listed).map(entry).collect() }
    }
}

impl Outline {
    /// With as many levels as fit into so many tokens, but at least those down to the first that branches.
    pub(crate) fn within(&self, tokens: usize) -> String {
        let deepest = self.entries.iter().map(|entry| entry.depth).max().unwrap_or(0);
        let branches = |&depth: &usize| self.entries.iter().filter(|it| it.depth == depth && it.is_main).count() > 1;
        let least = (0..deepest).find(branches).unwrap_or(deepest);
        let deeper = (least + 1..=deepest).map(|depth| self.down_to(depth));
        deeper.take_while(|text| count_tokens(text) <= tokens).last().unwrap_or_else(|| self.down_to(least))
    }

    fn down_to(&self, depth: usize) -> String {
        let line = |family: &[OutlineEntry]| {
            let OutlineEntry { title, id, depth, tokens, is_main } = &family[0];
            let facts = [
                id.as_ref().map(|id| format!("#{id}")),
                Some(format!("{tokens} tokens")),
                (family.len() > 1).then(|| format!("{} more inside", family.len() - 1)),
                (!is_main).then(|| "outside the main content".into()),
            ];
            let facts: Vec<_> = facts.into_iter().flatten().collect();
            format!("{}- {title} ({})\n", "  ".repeat(*depth), facts.join(", "))
        };
        self.entries.chunk_by(|_, next| next.depth > depth).map(line).collect()
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.down_to(usize::MAX))
    }
}
