//! Gives controls of one role and name the words that tell them apart.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::reading::Action;
use crate::page::{BlockKind, Document, NodeId, Snapshot, is_table_row};
use crate::text::clip;

/// A twin's context is cut to this many characters.
const LONGEST_CONTEXT: usize = 50;
const LONGEST_ROW_TEXT: usize = 70;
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
        let rows: Vec<_> =
            (0..twins.len()).filter_map(|index| Some((twins[index], row(document, &twins, index)?))).collect();
        let named = rows.iter().map(|(node, _)| *node).zip(names_of_rows(document, &rows));
        contexts.extend(named.filter_map(|(node, name)| Some((node, name?))));
    }
    actions.iter_mut().for_each(|action| action.context = contexts.remove(&action.node));
}

/// A title that rows share, such as a status, tells nothing. Then their first words may, or else all their words.
fn names_of_rows(document: &Document, rows: &[(NodeId, NodeId)]) -> Vec<Option<String>> {
    let short = |text: Option<&str>| text.map(|text| clip(text, LONGEST_CONTEXT));
    let shared = |names: &[Option<String>]| -> FxHashSet<String> {
        let mut seen = FxHashSet::default();
        names.iter().flatten().filter(|name| !seen.insert(*name)).cloned().collect()
    };
    let titles: Vec<_> = rows.iter().map(|&(node, row)| short(title(document, node, row))).collect();
    let common = shared(&titles);
    if common.is_empty() {
        return titles;
    }
    let openings: Vec<_> = rows.iter().map(|&(node, row)| short(first_words(document, node, row))).collect();
    if shared(&openings).is_empty() {
        return openings;
    }
    let name = |(title, &(node, row)): (Option<String>, _)| match &title {
        Some(own) if common.contains(own) => all_words(document, node, row).or(title),
        _ => title,
    };
    titles.into_iter().zip(rows).map(name).collect()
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
    Some(clip(words.trim(), LONGEST_ROW_TEXT))
}

/// The nodes of a row that are neither in the twin nor around it.
fn others(tree: &Snapshot, node: NodeId, row: NodeId) -> impl Iterator<Item = NodeId> {
    tree.descendants(row).filter(move |&inner| !tree.contains(node, inner) && !tree.contains(inner, node))
}

fn words<'d>(document: &'d Document, node: NodeId) -> Option<&'d str> {
    Some(document.text_of(node..document.tree.end(node))).filter(|text| text.contains(char::is_alphanumeric))
}

/// What names a twin's row: its heading, its main link or its first words.
fn title<'d>(document: &'d Document, node: NodeId, row: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let is_heading = |inner: &NodeId| matches!(tree.tag(*inner), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "legend");
    let mut headings = others(tree, node, row).filter(is_heading);
    if document.readable(row).len() > LARGEST_ROW && !is_table_row(tree, row) && !repeats_itself(tree, row) {
        return headings.take_while(|&heading| heading < node).filter_map(|heading| words(document, heading)).last();
    }
    let links =
        others(tree, node, row).filter(|&inner| tree.tag(inner) == "a").filter_map(|link| words(document, link));
    (headings.find_map(|heading| words(document, heading)))
        .or_else(|| links.filter(|text| text.len() >= SHORTEST_TITLE).max_by_key(|text| text.len()))
        .or_else(|| first_words(document, node, row))
}

fn first_words<'d>(document: &'d Document, node: NodeId, row: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let shows = |inner: &NodeId| !tree.is_element(*inner) && document.is_visible(*inner);
    let texts = || others(tree, node, row).filter(shows).filter_map(|inner| Some((inner, words(document, inner)?)));
    let (first, text) = texts().find(|(_, text)| text.starts_with(char::is_alphabetic)).or_else(|| texts().next())?;
    // A short cell is read whole, though its text may come in many pieces.
    let cell = tree.child_elements(row).find(|&cell| tree.contains(cell, first)).filter(|_| is_table_row(tree, row));
    let cell = cell.filter(|&cell| !tree.contains(cell, node)).and_then(|cell| words(document, cell));
    Some(cell.filter(|cell| cell.len() <= LONGEST_CONTEXT).unwrap_or(text))
}

/// Whether an element stands beside another of its tag and classes, as a long post does.
fn repeats_itself(tree: &Snapshot, node: NodeId) -> bool {
    let shape = |node| (tree.tag(node), tree.attr(node, "class"));
    [tree.previous_element(node), tree.next_element(node)]
        .into_iter()
        .flatten()
        .any(|other| shape(other) == shape(node))
}
