//! Gives controls of one role and name the words that tell them apart.

use rustc_hash::FxHashMap;

use crate::engine::reading::Action;
use crate::page::{BlockKind, Document, NodeId, Snapshot, is_table_row};
use crate::text::clip;

/// A twin's context is cut to this many characters.
const LONGEST_CONTEXT: usize = 50;
/// A link of fewer bytes is a tag or a command rather than its row's title.
const SHORTEST_TITLE: usize = 16;
/// An element with more bytes of text is a part of the page, whose words are not about any one control in it.
const LARGEST_ROW: usize = 1000;

pub fn tell_twins_apart(document: &Document, actions: &mut [Action]) {
    let mut twins: FxHashMap<(&str, &str, bool), Vec<NodeId>> = FxHashMap::default();
    for action in actions.iter().filter(|action| !action.repeat && action.alike.is_none()) {
        twins.entry((action.role, &action.name, action.covered)).or_default().push(action.node);
    }
    let mut contexts: FxHashMap<NodeId, String> = FxHashMap::default();
    for mut twins in twins.into_values().filter(|twins| twins.len() > 1) {
        twins.sort_unstable();
        let rows: Vec<_> = (0..twins.len()).filter_map(|index| Some((twins[index], row(document, &twins, index)?))).collect();
        let titles: Vec<_> = rows.iter().map(|&(node, row)| title(document, node, row)).collect();
        let mut counts: FxHashMap<Option<&str>, usize> = FxHashMap::default();
        titles.iter().for_each(|&title| *counts.entry(title).or_default() += 1);
        for (&(node, row), title) in rows.iter().zip(titles) {
            // A title that rows share, such as a status, tells nothing.
            let whole = (counts[&title] > 1 && title.is_some()).then(|| all_words(document, node, row)).flatten();
            let context = whole.or_else(|| title.map(|title| clip(title, LONGEST_CONTEXT)));
            contexts.extend(context.map(|context| (node, context)));
        }
    }
    actions.iter_mut().for_each(|action| action.context = contexts.remove(&action.node));
}

/// The largest element that holds one of the twins and no other.
fn row(document: &Document, twins: &[NodeId], index: usize) -> Option<NodeId> {
    let tree = document.tree;
    let neighbours = [index.checked_sub(1).map(|before| twins[before]), twins.get(index + 1).copied()];
    let is_its_own = |&above: &NodeId| !neighbours.iter().flatten().any(|&twin| tree.contains(above, twin));
    tree.lineage(twins[index]).take_while(is_its_own).last()
}

/// What a row says besides the twin.
fn all_words(document: &Document, node: NodeId, row: NodeId) -> Option<String> {
    let tree = document.tree;
    let words = match document.blocks().get(row).filter(|block| block.kind == BlockKind::Row) {
        Some(block) => {
            let cells = block.cells(document).map(|cell| document.readable(cell));
            cells.filter(|&cell| !cell.is_empty() && cell != document.readable(node)).collect::<Vec<_>>().join(" | ")
        }
        None if document.readable(row).len() > LARGEST_ROW => return None,
        None => format!("{} {}", document.text_of(row..node), document.text_of(tree.end(node)..tree.end(row))),
    };
    Some(clip(words.trim(), LONGEST_CONTEXT * 2))
}

/// What names a twin's row: its heading, its main link or its first words.
fn title<'d>(document: &'d Document, node: NodeId, row: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let is_heading = |inner: &NodeId| matches!(tree.tag(*inner), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "legend");
    let words = |inner: NodeId| {
        Some(document.text_of(inner..tree.end(inner))).filter(|text| text.contains(char::is_alphanumeric))
    };
    let others = || tree.descendants(row).filter(|&inner| !tree.contains(node, inner) && !tree.contains(inner, node));
    if document.readable(row).len() > LARGEST_ROW && !is_table_row(tree, row) && !repeats_itself(tree, row) {
        return others().take_while(|&inner| inner < node).filter(is_heading).filter_map(words).last();
    }
    let titled_links = others().filter(|&inner| tree.tag(inner) == "a").filter_map(words);
    // A cell is read whole, though its text may come in many pieces.
    let cells = tree.child_elements(row).filter(|&cell| is_table_row(tree, row) && !tree.contains(cell, node));
    let mut cells = cells.filter_map(words).filter(|text| text.len() <= LONGEST_CONTEXT);
    let texts = || others().filter(|&inner| !tree.is_element(inner)).filter_map(words);
    let first_words = texts().find(|text| text.starts_with(char::is_alphabetic));
    (others().filter(is_heading).find_map(words))
        .or_else(|| titled_links.filter(|text| text.len() >= SHORTEST_TITLE).max_by_key(|text| text.len()))
        .or_else(|| first_words.and_then(|first| cells.find(|cell| cell.starts_with(first))))
        .or(first_words)
        .or_else(|| texts().next())
}

/// Whether an element stands beside another of its tag and classes, as a long post does.
fn repeats_itself(tree: &Snapshot, node: NodeId) -> bool {
    let shape = |node| (tree.tag(node), tree.attr(node, "class"));
    [tree.previous_element(node), tree.next_element(node)].into_iter().flatten().any(|other| shape(other) == shape(node))
}
