//! Finds the part of a page that tells a control from its twins.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::scene::Scene;
use crate::page::controls::Control;
use crate::page::document::Document;
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::fold;

/// An element with more plain text than this is a part of the layout, even if its sibling is made like it.
pub const MAX_CARD_PIECES: usize = 12;

/// Where a control's row is in one look.
#[derive(Debug, Clone)]
pub struct Row {
    pub nodes: Range<NodeId>,
    /// How many levels above the control the element is that holds it.
    pub levels: usize,
    pub kind: RowKind,
    /// Twins have shown it to be a row.
    pub is_repeated: bool,
    /// No text of the row comes before the control.
    pub is_led: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RowKind {
    /// The only item of its list.
    Only,
    /// One of several items, each of which a list may draw in the nodes of another.
    Item,
    /// A dialog, or all that lies nearer to the control than to a twin in some other kind of place.
    Area,
}

pub fn is_dialog(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "dialog" || matches!(tree.attr(node, "role"), Some("dialog" | "alertdialog"))
}

/// Folds a text and masks numbers of up to two digits. Those count things; longer ones name them.
pub fn stem(text: &str) -> String {
    let is_count = |word: &str| word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    fold(text).split_whitespace().map(|word| if is_count(word) { "#" } else { word }).collect::<Vec<_>>().join(" ")
}

/// The row of each of the controls in sight, which are in page order. Twins have one role and one stem.
pub fn rows(document: &Document, scene: &Scene, controls: &[&Control]) -> Vec<Option<Row>> {
    let keys: Vec<_> = controls.iter().map(|control| (control.role, stem(&control.name))).collect();
    let mut twins: FxHashMap<_, Vec<NodeId>> = FxHashMap::default();
    controls.iter().zip(&keys).for_each(|(control, key)| twins.entry(key).or_default().push(control.node));
    controls.iter().zip(&keys).map(|(control, key)| row(document, scene, control.node, &twins[&key])).collect()
}

/// The row of a control among its `twins`, which include it. Without others, the list item or dialog around it.
fn row(document: &Document, scene: &Scene, node: NodeId, twins: &[NodeId]) -> Option<Row> {
    let tree = document.tree;
    let says_more = |&above: &NodeId| document.readable(above).len() > document.readable(node).len();
    let is_item = |&above: &NodeId| is_list_item(tree, above) || is_card(tree, above);
    let item = || tree.lineage(node).take(8).filter(is_item).find(says_more);
    let kind_of_item = |item: NodeId| match tree.previous_element(item).or(tree.next_element(item)) {
        _ if !is_list_item(tree, item) && scene.plain_pieces(&extent(tree, item)).nth(MAX_CARD_PIECES).is_some() => {
            RowKind::Area
        }
        Some(_) => RowKind::Item,
        None => RowKind::Only,
    };
    let is_repeated = twins.len() > 1;
    let of = |above, kind| Row {
        nodes: extent(tree, above),
        levels: tree.depth(node) - tree.depth(above),
        kind,
        is_repeated,
        is_led: !scene.has_text(&(above..node)),
    };
    if twins.len() == 1 {
        let item = item().or_else(|| tree.lineage(node).take(2).find(is_item));
        let dialog = || tree.ancestors(node).find(|&above| is_dialog(tree, above));
        return item.map(|item| of(item, kind_of_item(item))).or_else(|| Some(of(dialog()?, RowKind::Area)));
    }
    let place = twins.partition_point(|&twin| twin < node);
    let neighbours = [place.checked_sub(1), Some(place + 1)].map(|place| twins.get(place?).copied());
    let neighbours = || neighbours.into_iter().flatten();
    let alone = tree.lineage(node).take_while(|&above| !neighbours().any(|twin| tree.contains(above, twin))).last();
    let repeats = neighbours().any(|twin| is_made_alike(tree, node, twin));
    match alone.filter(says_more) {
        Some(alone) if repeats || is_list_item(tree, alone) => Some(of(alone, RowKind::Item)),
        // The item of a list in one part of the page, with twins only in others.
        Some(alone) => Some(match item().filter(|&item| tree.contains(alone, item) && is_list_item(tree, item)) {
            Some(item) => Row { is_repeated: false, ..of(item, kind_of_item(item)) },
            None => of(alone, RowKind::Area),
        }),
        // A row may hold the same control twice, so the item around both counts too.
        None => item()
            .filter(|&item| is_list_item(tree, item))
            .map(|item| of(item, kind_of_item(item)))
            .or_else(|| run(tree, scene, alone.filter(|_| repeats)?, twins, place))
            .or_else(|| item().map(|item| of(item, kind_of_item(item))))
            // A row of fields has no text, but is known by what they hold.
            .or_else(|| alone.filter(|&alone| repeats && alone != node).map(|alone| of(alone, RowKind::Item))),
    }
}

/// In a list whose rows have no element of their own, the siblings that go with one twin.
fn run(tree: &Snapshot, scene: &Scene, own: NodeId, twins: &[NodeId], place: usize) -> Option<Row> {
    let list = extent(tree, tree.parent(own)?);
    let first = twins.partition_point(|&twin| twin < list.start);
    let count = twins.partition_point(|&twin| twin < list.end);
    let text_leads = scene.has_text(&(list.start..*twins.get(first)?));
    let nodes = |place: usize| match text_leads {
        true if place == first => list.start..tree.end(twins[place]),
        true => tree.end(twins[place - 1])..tree.end(twins[place]),
        false => twins[place]..if place + 1 < count { twins[place + 1] } else { list.end },
    };
    let says_something = |place: usize| !scene.pieces(&nodes(place), twins[place]).is_empty();
    let is_list = (first..count).contains(&place) && [first, place, count - 1].into_iter().all(says_something);
    let levels = tree.depth(twins[place]) - tree.depth(list.start);
    is_list.then(|| Row { nodes: nodes(place), levels, kind: RowKind::Item, is_repeated: true, is_led: !text_leads })
}

fn extent(tree: &Snapshot, node: NodeId) -> Range<NodeId> {
    node..tree.end(node)
}

pub fn is_list_item(tree: &Snapshot, node: NodeId) -> bool {
    matches!(tree.tag(node), "tr" | "li") || matches!(tree.attr(node, "role"), Some("row" | "listitem"))
}

/// Whether the same tags lead from two nodes up to the element that holds both, and through no dialog.
fn is_made_alike(tree: &Snapshot, one: NodeId, other: NodeId) -> bool {
    let mut apart = tree.lineage(one).zip(tree.lineage(other)).take_while(|(one, other)| one != other);
    tree.depth(one) == tree.depth(other)
        && apart
            .all(|(one, other)| tree.tag(one) == tree.tag(other) && !is_dialog(tree, one) && !is_dialog(tree, other))
}

/// Whether an element has a sibling of the same make.
fn is_card(tree: &Snapshot, node: NodeId) -> bool {
    let make = |node| (tree.tag(node), tree.attr(node, "class"));
    let shape = |node| tree.child_elements(node).take(4).map(|child| tree.tag(child));
    let beside = [tree.previous_element(node), tree.next_element(node)];
    tree.child_elements(node).next().is_some()
        && beside.into_iter().flatten().any(|other| make(other) == make(node) && shape(other).eq(shape(node)))
}
