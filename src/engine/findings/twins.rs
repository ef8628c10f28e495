//! Gives controls of one role and name the words that tell them apart.

use rustc_hash::FxHashMap;

use crate::engine::reading::Action;
use crate::page::{Document, NodeId};
use crate::text::clip;

/// A twin's context is cut to this many characters.
const LONGEST_CONTEXT: usize = 50;
/// A link of fewer bytes is a tag or a command rather than its row's title.
const SHORTEST_TITLE: usize = 16;

pub fn tell_twins_apart(document: &Document, actions: &mut [Action]) {
    let mut twins: FxHashMap<(&str, String), Vec<NodeId>> = FxHashMap::default();
    for action in actions.iter().filter(|action| !action.repeat) {
        twins.entry((action.role, action.name.clone())).or_default().push(action.node);
    }
    twins.values_mut().for_each(|nodes| nodes.sort_unstable());
    for action in actions.iter_mut() {
        if let Some(twins) = twins.get(&(action.role, action.name.clone())).filter(|twins| twins.len() > 1) {
            action.context = context(document, action.node, twins);
        }
    }
}

/// What names the largest element that holds this twin and no other: its heading, its main link or its first words.
fn context(document: &Document, node: NodeId, twins: &[NodeId]) -> Option<String> {
    let tree = document.tree;
    let index = twins.binary_search(&node).ok()?;
    let neighbours = [index.checked_sub(1).map(|before| twins[before]), twins.get(index + 1).copied()];
    let row = tree
        .lineage(node)
        .take_while(|&above| !neighbours.iter().flatten().any(|&twin| tree.contains(above, twin)))
        .last()?;
    let is_heading = |inner: &NodeId| matches!(tree.tag(*inner), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "legend");
    let words = |inner: NodeId| {
        Some(document.text_of(inner..tree.end(inner))).filter(|text| text.contains(char::is_alphanumeric))
    };
    let others = || tree.descendants(row).filter(|&inner| !tree.contains(node, inner) && !tree.contains(inner, node));
    let titled_links = others().filter(|&inner| tree.tag(inner) == "a").filter_map(words);
    let texts = || others().filter(|&inner| !tree.is_element(inner)).filter_map(words);
    let text = (others().filter(is_heading).find_map(words))
        .or_else(|| titled_links.filter(|text| text.len() >= SHORTEST_TITLE).max_by_key(|text| text.len()))
        .or_else(|| texts().find(|text| text.starts_with(char::is_alphabetic)))
        .or_else(|| texts().next());
    text.map(|text| clip(text, LONGEST_CONTEXT))
}
