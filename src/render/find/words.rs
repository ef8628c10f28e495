//! Ranks controls by how well some words fit their names and surroundings.

use rustc_hash::FxHashMap;

use super::groups::Grouping;
use super::ids::Listed;
use crate::engine::{Action, Groups};
use crate::page::row::rows;
use crate::page::scene::Scene;
use crate::page::{Document, NodeId};
use crate::text::{fold, similarity};

/// How alike a word must be to pass for a misspelling of another.
const WORD_SIMILARITY: f64 = 0.75;
/// How much of a row a search goes by.
const ROW_PIECES: usize = 12;

/// Those of the controls that have all the words, best first.
pub fn ranked<'c>(
    words: &[String],
    controls: &[&'c Action],
    document: &Document,
    listed: &Listed,
    grouping: &Grouping,
) -> Vec<&'c Action> {
    if words.is_empty() || controls.is_empty() {
        return controls.to_vec();
    }
    let rows = row_texts(document, listed);
    let attr = |control: &Action, name| document.tree.attr(control.node, name).unwrap_or_default();
    // A word counts most in the name, and a short name fits best.
    let score = |control: &Action, further: &str| {
        let row = rows.get(&control.node).map_or("", String::as_str);
        let context = control.context.as_deref().unwrap_or_default();
        let around = [context, control.role, attr(control, "placeholder"), attr(control, "title"), row];
        let (name, around) = (fold(&control.name), fold(&around.join(" ")));
        let each = words.iter().map(|word| {
            let nearby = || likeness(word, &around).map(|score| score / 2.0);
            likeness(word, &name).or_else(nearby).or_else(|| further.split(' ').any(|own| own == word).then_some(0.0))
        });
        Some(each.sum::<Option<f64>>()? + similarity(&words.join(" "), &name) / 2.0)
    };
    let mut found: Vec<_> = controls.iter().filter_map(|&control| Some((score(control, "")?, control))).collect();
    // Many controls share a group or a part of an address, so those count only if nothing else does.
    if found.is_empty() {
        let further = |control: &Action| {
            let group = Some(grouping.groups().name_of(control.node)).filter(|&name| name != Groups::NONE);
            let tag = Some(document.tree.tag(control.node)).filter(|_| control.role != "link");
            let own = [group, tag].map(Option::unwrap_or_default).join(" ");
            fold(&[&own, attr(control, "type"), attr(control, "href")].join(" "))
        };
        found.extend(controls.iter().filter_map(|&control| Some((score(control, &further(control))?, control))));
    }
    found.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    found.into_iter().map(|(_, control)| control).collect()
}

fn row_texts(document: &Document, listed: &Listed) -> FxHashMap<NodeId, String> {
    let mut controls: Vec<_> =
        listed.controls.iter().filter_map(|control| document.controls().get(control.node)).collect();
    controls.sort_unstable_by_key(|control| control.node);
    let scene = Scene::of(document, &controls);
    let texts = controls.iter().zip(rows(document, &scene, &controls)).filter_map(|(control, row)| {
        let pieces = scene.pieces(&row?.nodes, control.node);
        Some((control.node, pieces[..pieces.len().min(ROW_PIECES)].join(" ")))
    });
    texts.collect()
}

fn likeness(word: &str, text: &str) -> Option<f64> {
    let is_number = word.contains(|letter: char| letter.is_ascii_digit());
    let score = |other: &str| match () {
        () if other == word => 1.0,
        // A number that is nearly right names something else.
        () if is_number => 0.0,
        () if other.starts_with(word) || word.len() > 2 && other.contains(word) => 0.9,
        () if word.len() > 3 => similarity(word, other) * 0.9,
        () => 0.0,
    };
    text.split_whitespace().map(score).reduce(f64::max).filter(|&score| score >= WORD_SIMILARITY * 0.9 - f64::EPSILON)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_may_be_misspelt_but_numbers_may_not() {
        assert!(likeness("chekout", "go to checkout").is_some());
        assert!(likeness("1001", "order 1002").is_none());
        assert!(likeness("cart", "about us").is_none());
    }
}
