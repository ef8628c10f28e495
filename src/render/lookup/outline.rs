//! Lists a page's sections with their ids and sizes.

use std::cmp::Reverse;
use std::fmt;

use serde::Serialize;

use super::error::LookupError;
use super::reader::Reader;
use crate::text::count_tokens;

/// Menus have many headings, and a short outline gives no more than these.
const MOST_OUTSIDE: usize = 8;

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
    /// The main content's sections in about so many tokens, and after them the largest of the others.
    pub(crate) fn within(&self, tokens: usize) -> String {
        let families = self.entries.chunk_by(|_, next| next.depth > 0);
        let (main, mut others): (Vec<_>, Vec<_>) = families.partition(|family| family[0].is_main);
        if main.is_empty() {
            return self.levels_within(tokens);
        }
        let smaller = others.len().saturating_sub(MOST_OUTSIDE);
        others.sort_by_key(|family| Reverse(family[0].tokens));
        others.truncate(MOST_OUTSIDE);
        let [main, others] = [main, others].map(|families| Self { entries: families.concat() });
        let rest = (smaller > 0).then(|| format!("+ {smaller} smaller ones outside the main content\n"));
        main.levels_within(tokens) + &others.down_to(0) + &rest.unwrap_or_default()
    }

    /// With as many levels as fit into so many tokens, but at least those down to the first that branches.
    fn levels_within(&self, tokens: usize) -> String {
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
