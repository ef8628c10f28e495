//! Reads a view's text: all of it, one part, what answers a query, or its outline.

use super::look::View;
use super::pages::{PAGE_TOKENS, excerpt, page_among, paginate};
use crate::driver::answer::{Excerpt, LiveError, Result, quote};
use crate::render::{self, Found, LookupError, Reader};

/// Most queries are answered by their first page, so it is short. Only its best passage can make it longer.
const FIRST_PAGE_TOKENS: usize = 420;
const LATER_PAGE_TOKENS: usize = 1500;
const OUTLINE_TOKENS: usize = 2000;

impl From<LookupError> for LiveError {
    fn from(error: LookupError) -> Self {
        Self::invalid(error.to_string())
    }
}

impl View {
    /// Puts what the page lacks before a part of its text.
    pub fn cautioned(&self, mut excerpt: Excerpt) -> Excerpt {
        let cautions: String =
            self.snapshot.lacks().map(|(kind, hint)| format!("Caution: {kind} — {hint}\n\n")).collect();
        excerpt.markdown.insert_str(0, &cautions);
        excerpt
    }

    /// The main content, or the part that a selector, an id or a heading names.
    pub fn read(&self, part: Option<&str>, page: usize) -> Result<Excerpt> {
        let markdown = self.analyse(None, |analysis| match part {
            Some(name) => Reader::new(analysis).part(name),
            None => Ok(render::markdown(analysis.document(), analysis.headed_blocks())),
        });
        excerpt(&markdown?, page)
    }

    pub fn search(&self, query: &str, part: Option<&str>, page: usize) -> Result<Excerpt> {
        let found = self.analyse(None, |analysis| Reader::new(analysis).search(query, part))?;
        let pages = answer_pages(&found, if part.is_some() { "that part" } else { "the page" });
        Ok(Excerpt { markdown: page_among(&pages, page)?.trim().into(), page, pages: pages.len() })
    }

    pub fn outline(&self, part: Option<&str>, page: usize) -> Result<Excerpt> {
        let outline = self.analyse(None, |analysis| match part {
            Some(name) => Reader::new(analysis).outline_of(name),
            None => Ok(Reader::new(analysis).outline()),
        })?;
        let none = "There are no headings or terms to list. Read the text, or give a query.";
        excerpt(&if outline.entries.is_empty() { none.into() } else { outline.within(OUTLINE_TOKENS) }, page)
    }
}

fn answer_pages(found: &Found, searched: &str) -> Vec<String> {
    let mut pages = found.pages(FIRST_PAGE_TOKENS, LATER_PAGE_TOKENS);
    let Some(first) = pages.first_mut() else {
        return vec![format!("No passage of {searched} matches the query. Try other words, or the outline.")];
    };
    if !found.missing.is_empty() {
        let words = quote(&found.missing.join(", "), 200);
        *first = format!("Not in {searched}: {words}. These passages match only the rest of the query.\n\n{first}");
    }
    if let Some(last) = pages.last_mut().filter(|_| found.more > 0) {
        *last += &format!("\n\n+ {} weaker matches: narrow the query", found.more);
    }
    pages.iter().flat_map(|page| paginate(page, PAGE_TOKENS)).collect()
}
