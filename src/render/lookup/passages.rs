//! The passages that answer a query, each under its titles and with its gaps marked.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::error::LookupError;
use super::rank::Hit;
use super::reader::{Reader, whereabouts};
use crate::text::count_tokens;

/// Matches that score less than this share of the best one are noise.
const WEAKEST: f64 = 0.15;
/// Those that score less than this share get a passage of their own, after all the better ones.
const STRONG: f64 = 0.4;
const MOST_HITS: usize = 60;
/// A passage takes in no more matches of its section beyond so many tokens of text.
const FULL_PASSAGE: usize = 260;

const GAP: &str = "[…]";

/// What a page says to a query.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The best first. None if nothing matches.
    pub passages: Vec<Passage>,
    /// The words of the query that the page does not have, in any form.
    pub missing: Vec<String>,
    /// How many further blocks match, less well than those of the passages.
    pub more: usize,
}

/// The matching text of one section. It prints with a line that says where it stands.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Passage {
    /// The titles above it, outermost first: headings, and terms that it describes.
    pub path: Vec<String>,
    /// The id that gives its whole section.
    pub id: Option<String>,
    /// The text. A line that starts with `[…` stands where some of the section is left out.
    pub markdown: String,
    /// Whether it is main content, and not a sidebar, a footer or a comment.
    pub is_main: bool,
    /// How well it matches, as a share of the best one's score.
    pub score: f64,
}

impl Passage {
    /// Whether it matches about as well as the best one.
    pub fn is_strong(&self) -> bool {
        self.score >= STRONG
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let aside = if self.is_main { "" } else { ", outside the main content" };
        write!(f, "In: {}{aside}\n\n{}", whereabouts(&self.path, self.id.as_deref()), self.markdown)
    }
}

/// The blocks of a passage.
struct Gathered {
    best: Hit,
    places: BTreeSet<usize>,
}

impl Reader<'_> {
    /// Searches all readable text, or the part that `within` names.
    pub fn search(&self, query: &str, within: Option<&str>) -> Result<Found, LookupError> {
        let scope = self.scope(within)?;
        let ranking = self.rank(query, &scope)?;
        let best = ranking.hits.first().map_or(0.0, |best| best.score);
        let is_worthy = |hit: &&Hit| hit.has_all || hit.score >= best * WEAKEST;
        let (mut gathered, mut more) = (Vec::<Gathered>::new(), 0);
        // The passage that a section's next match joins, and the blocks and texts that some passage has.
        let mut open: FxHashMap<(Option<usize>, bool), usize> = FxHashMap::default();
        let (mut shown, mut texts) = (vec![false; self.blocks.len()], BTreeSet::new());
        for hit in ranking.hits.iter().filter(is_worthy) {
            if shown[hit.place] {
                continue;
            } else if texts.len() >= MOST_HITS {
                more += 1;
                continue;
            }
            let places = self.context(hit.place, hit.is_named);
            // Pages repeat themselves for small screens.
            let home = self.sections.home(hit.place);
            let text: Vec<_> = places.iter().map(|&place| self.text(place)).collect();
            if !texts.insert((self.path(home), text)) {
                continue;
            }
            places.iter().for_each(|&place| shown[place] = true);
            let key = (home, hit.score >= best * STRONG);
            let has_room = |&&index: &&usize| {
                let all = gathered[index].places.union(&places);
                home.is_some() && all.map(|&place| self.tokens(place..place + 1)).sum::<usize>() <= FULL_PASSAGE
            };
            match open.get(&key).filter(has_room) {
                Some(&index) => gathered[index].places.extend(places),
                None => {
                    open.insert(key, gathered.len());
                    gathered.push(Gathered { best: *hit, places });
                }
            }
        }
        let passages = gathered.iter().map(|gathered| self.passage(gathered, best)).collect();
        Ok(Found { passages, missing: ranking.missing, more })
    }

    fn passage(&self, Gathered { best, places }: &Gathered, top_score: f64) -> Passage {
        let home = self.sections.home(best.place);
        let section = home.map(|home| &self.sections.all[home]);
        // The path gives a heading, so its own line would say it twice.
        let path = self.path(home);
        let is_whole = places.len() > 1 && path.last().is_some_and(|title| !title.ends_with('…'));
        let in_path = section.filter(|section| is_whole && section.level.is_some()).map(|section| section.title.start);
        let shown: Vec<_> = places.iter().copied().filter(|&place| Some(place) != in_path).collect();
        let mut parts: Vec<String> = Vec::new();
        let mut next = section.map_or(0, |section| section.title.end);
        let same_table = |a: usize, b: usize| self.rows_around(a).contains(&b);
        for run in shown.chunk_by(|&a, &b| a + 1 == b || same_table(a, b)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            parts.extend((first > next).then(|| GAP.to_owned()));
            parts.extend(self.with_tables_apart(run));
            next = self.rows_around(last).end.max(last + 1);
        }
        let end = section.map_or(self.blocks.len(), |section| section.blocks.end);
        if next < end {
            let is_opening = section.is_some_and(|section| section.title.contains(&best.place));
            let size = || format!("[… {} more tokens in this section]", self.tokens(next..end));
            parts.push(if is_opening { size() } else { GAP.to_owned() });
        }
        Passage {
            path,
            id: home.and_then(|home| self.id_of(home)),
            markdown: parts.join("\n\n"),
            is_main: places.iter().any(|&place| self.has_main(place..place + 1)),
            score: best.score / top_score,
        }
    }

    /// A mark inside a table would end it, so rows that are left out between others are counted after it.
    fn with_tables_apart(&self, run: &[usize]) -> Vec<String> {
        let (mut parts, mut start) = (Vec::new(), 0);
        for (index, &place) in run.iter().enumerate() {
            let rows = self.rows_around(place);
            let ends_table = !rows.is_empty() && run.get(index + 1).is_none_or(|next| !rows.contains(next));
            let given = run[..=index].iter().rev().take_while(|row| ends_table && rows.contains(row)).count();
            if ends_table && given < rows.len() {
                parts.push(self.markdown(run[start..=index].iter().copied()));
                parts.push(format!("[… {given} of the table's {} rows are shown]", rows.len()));
                start = index + 1;
            }
        }
        parts.extend((start < run.len()).then(|| self.markdown(run[start..].iter().copied())));
        parts
    }
}

impl Found {
    /// The passages as texts of about so many tokens each. The first holds only the strong ones.
    pub(crate) fn pages(&self, first_tokens: usize, later_tokens: usize) -> Vec<String> {
        let (mut pages, mut used) = (Vec::<String>::new(), 0);
        for passage in &self.passages {
            let text = passage.to_string();
            let size = count_tokens(&text);
            let has_room = match pages.len() {
                1 => passage.is_strong() && used + size <= first_tokens,
                _ => used + size <= later_tokens,
            };
            match pages.last_mut().filter(|_| has_room) {
                Some(page) => (*page, used) = (format!("{page}\n\n{text}"), used + size),
                None => {
                    pages.push(text);
                    used = size;
                }
            }
        }
        pages
    }
}
