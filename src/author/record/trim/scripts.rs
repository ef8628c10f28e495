//! The entries of embedded data, and the opaque strings, that a page may do without.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::FxHashSet;

use super::{Candidates, entries, names};
use crate::author::record::rebuild::{Edit, is_code};
use crate::author::record::scrub::REMOVED;
use crate::extract::learn::search::generated::looks_generated;
use crate::page::{NodeId, Snapshot};

/// A long run of letters and digits, as keys and session ids are.
static OPAQUE: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Za-z0-9_+=-]{20,}").expect("a valid pattern"));

fn scripts(page: &Snapshot) -> impl Iterator<Item = &str> {
    page.ids().filter(|&node| is_code(page, node)).filter_map(|node| page.own_text(node))
}

/// Entries of scripts, by key.
pub struct Keys(pub FxHashSet<String>);

impl Edit for Keys {
    fn text<'t>(&self, page: &Snapshot, node: NodeId, text: &'t str) -> Cow<'t, str> {
        if is_code(page, node) { entries::without(text, |key| self.0.contains(key)).into() } else { text.into() }
    }
}

/// A key may be needed if a rule spells it, or one that lies under it.
pub fn keys(page: &Snapshot, spelled: &FxHashSet<&str>) -> Candidates<String> {
    let mut found = Candidates::<String>::new();
    for all in scripts(page).map(entries::entries) {
        // Entries come in the order in which they start, so the nearest one after each is at hand.
        let mut next_spelled = usize::MAX;
        for entry in all.iter().rev() {
            if entry.key.contains('@') || names(entry.key).all(|word| spelled.contains(word)) {
                next_spelled = entry.span.start;
            }
            found.entry(entry.key.to_owned()).or_default().add(entry.span.len(), next_spelled < entry.span.end);
        }
    }
    found
}

/// Runs of characters that may be tokens under a name that nobody would suspect.
pub struct Runs(pub FxHashSet<String>);

impl Runs {
    fn blank<'t>(&self, text: &'t str) -> Cow<'t, str> {
        OPAQUE.replace_all(text, |run: &Captures| if self.0.contains(&run[0]) { REMOVED } else { &run[0] }.to_owned())
    }
}

impl Edit for Runs {
    fn attribute<'v>(&self, _: &Snapshot, _: NodeId, _: &str, value: &'v str) -> Option<Cow<'v, str>> {
        Some(self.blank(value))
    }

    fn text<'t>(&self, _: &Snapshot, _: NodeId, text: &'t str) -> Cow<'t, str> {
        self.blank(text)
    }
}

/// `shown` is all that the map holds. A run in it is part of a value, and stays.
pub fn opaque_runs(page: &Snapshot, shown: &str) -> Candidates<String> {
    let in_map: FxHashSet<&str> = OPAQUE.find_iter(shown).map(|run| run.as_str()).collect();
    let attributes = page.ids().flat_map(|node| page.attributes(node)).filter(|(name, _)| &***name != "class");
    let texts = scripts(page).map(|code| (code, false));
    // An id or an address ties elements together, or tells them apart.
    let texts = texts.chain(attributes.map(|(name, value)| (value, !name.starts_with("data-"))));
    let mut found = Candidates::<String>::new();
    for (text, is_doubtful) in texts {
        let runs = OPAQUE.find_iter(text).map(|run| run.as_str()).filter(|run| !in_map.contains(run));
        for run in runs.filter(|run| run.split(['-', '_']).any(looks_generated)) {
            found.entry(run.to_owned()).or_default().add(run.len(), is_doubtful);
        }
    }
    found
}
