//! The outcomes that several inspecting calls share.

use serde::Serialize;

use crate::driver::answer::{Advice, Answer, Result, Texts, Worded, Wording, texts};
use crate::driver::session::telling;
use crate::driver::tabs::Tabs;
use crate::driver::view::{page_among, paginate};
use crate::text::clip_to_tokens;

/// The size of one page of an answer.
pub const PAGE_TOKENS: usize = 4000;

/// One page of a document or a list that may be long.
#[derive(Serialize)]
pub struct Sheet {
    /// What the document is.
    pub title: Option<String>,
    text: String,
    /// Counted from 1.
    page: usize,
    pages: usize,
    /// Its first line is the rest of the last one on the page before.
    starts_in_a_line: bool,
    /// How to get the other pages, where the same call would not give them.
    pub rest: Option<Advice>,
}

texts!(Sheet { title, text, page, pages, starts_in_a_line, rest });

impl Sheet {
    pub fn of(text: &str, page: usize) -> Result<Self> {
        let pages = paginate(text, PAGE_TOKENS);
        let text = page_among(&pages, page)?.trim_end().to_owned();
        let starts_in_a_line = page > 1 && !pages[page - 2].ends_with('\n');
        Ok(Self { title: None, text, page, pages: pages.len(), starts_in_a_line, rest: None })
    }

    /// The lines that hold `filter`, under their count.
    pub fn listing(what: &str, mut lines: Vec<String>, filter: Option<&str>, page: usize) -> Result<Self> {
        let total = lines.len();
        lines.retain(|line| holds(line, filter));
        let head = match filter {
            Some(_) => format!("{} of {total} {what} match.", lines.len()),
            None => format!("{total} {what}."),
        };
        Self::of(&format!("{head}\n{}", lines.join("\n")), page)
    }
}

impl Worded for Sheet {
    fn worded(&self, wording: Wording) -> String {
        let Self { title, text, page, pages, starts_in_a_line, rest } = self;
        let next = if page < pages { format!("; page: {} goes on", page + 1) } else { String::new() };
        let place = (*pages > 1).then(|| format!("Page {page} of {pages}{next}"));
        // A line that goes on keeps the mark of quoted text.
        let text = if *starts_in_a_line { format!("| {text}") } else { text.clone() };
        let lines = [title.clone(), place, Some(text), rest.filter(|_| *pages > 1).map(wording)];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

/// An outcome, and what it changed in the page if it may have changed anything.
#[derive(Serialize)]
pub struct Effect<T> {
    outcome: T,
    changes: Option<Answer>,
}

impl<T> Effect<T> {
    pub fn none(outcome: T) -> Self {
        Self { outcome, changes: None }
    }

    pub async fn on_page(tabs: &mut Tabs, outcome: T) -> Result<Self> {
        Ok(Self { outcome, changes: Some(telling::changes(tabs, Vec::new()).await?) })
    }
}

impl<T: Texts> Texts for Effect<T> {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        let Self { outcome, changes } = self;
        outcome.texts(visit);
        changes.texts(visit);
    }
}

impl<T: Worded> Worded for Effect<T> {
    fn worded(&self, wording: Wording) -> String {
        let outcome = self.outcome.worded(wording);
        match &self.changes {
            Some(changes) => format!("{}\n{}", clip_to_tokens(&outcome, PAGE_TOKENS), changes.worded(wording)),
            None => outcome,
        }
    }
}

pub fn holds(line: &str, wanted: Option<&str>) -> bool {
    wanted.is_none_or(|wanted| line.to_lowercase().contains(&wanted.to_lowercase()))
}
