//! Gives an element the hints that packs know the words of its classes for.

use rustc_hash::FxHashMap;

use super::model::Element;
use crate::engine::Analysis;
use crate::page::Snapshot;
use crate::text::split_identifier;

pub struct Hints(FxHashMap<String, &'static str>);

impl Hints {
    pub fn of(analysis: &Analysis) -> Self {
        let words = analysis.rules.marks.markup.0.iter().flat_map(|markup| &markup.hints);
        Self(words.map(|(hint, word)| (word.to_ascii_lowercase(), *hint)).collect())
    }

    pub fn add(&self, tree: &Snapshot, element: &mut Element) {
        let classes = tree.attr(element.source.0.node, "class").unwrap_or_default().split_whitespace();
        let mut words = String::new();
        // A class with a condition, such as `disabled:opacity-50`, says nothing of the present.
        classes.filter(|class| !class.contains(':')).for_each(|class| split_identifier(class, &mut words));
        element.hints.extend(words.split(' ').filter_map(|word| self.0.get(word)));
        element.hints.sort_unstable();
        element.hints.dedup();
    }
}
