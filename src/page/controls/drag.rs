//! Finds what can be dragged, and what it can be dropped on.

use rustc_hash::FxHashSet;

use super::control::{Control, Controls, Gesture};
use super::role;
use super::shape::{drawn_box, kind};
use super::widgets::{Widgets, select};
use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Snapshot};

/// How far into an item to look for its handle, and for the part of it that listens.
const MOST_NODES: usize = 100;
/// How far above an item its column may lie.
const COLUMN_LEVELS: usize = 4;

pub fn add(document: &Prose, controls: &mut Controls, widgets: &Widgets) {
    let tree = document.tree;
    let mut items = draggable(document, widgets);
    items.retain(|&item| is_free(document, controls, item));
    // Without anything to drag, a zone is there for files, which go by `upload`.
    if items.is_empty() {
        return;
    }
    let mut zones = zones(document, widgets, &items);
    // A list hears presses for the sake of its rows, and is no button for that.
    let is_list = |node| {
        let is_zone = zones.binary_search(&node).is_ok() && tree.live(node).is_some_and(|live| !live.style.pointer);
        let has_rows = || tree.child_elements(node).filter(|row| items.binary_search(row).is_ok()).nth(1).is_some();
        (is_zone || has_rows()) && role::declared(tree, node).is_none() && tree.tag(node) != "canvas"
    };
    controls.all.retain(|control| !is_list(control.node));
    add_items(document, controls, &items);
    zones.retain(|&zone| is_free(document, controls, zone));
    // A list that only sorts itself has its rows to drop on.
    let only_sorts = |zone| items.iter().all(|&item| tree.ancestors(item).take(3).any(|above| above == zone));
    if !matches!(zones[..], [only] if only_sorts(only)) {
        // Of zones inside each other, the innermost are the places to drop.
        zones.dedup_by(|inner, outer| {
            let is_inside = tree.contains(*outer, *inner);
            *outer = if is_inside { *inner } else { *outer };
            is_inside
        });
        controls.add(zones.into_iter().map(|zone| Control::new(zone, "group").with(Gesture::Drop)));
    }
}

/// In sight, and no part of a field or a button.
fn is_free(document: &Prose, controls: &Controls, node: NodeId) -> bool {
    let tree = document.tree;
    let takes_it =
        |control: &Control| control.is_field(tree) && control.role != "listbox" || tree.tag(control.node) == "button";
    document.is_visible(node)
        && drawn_box(tree, node).is_some()
        && !matches!(tree.tag(node), "html" | "body" | "iframe")
        && !tree.ancestors(node).filter_map(|above| controls.get(above)).any(takes_it)
}

fn add_items(document: &Prose, controls: &mut Controls, items: &[NodeId]) {
    let (tree, mut added) = (document.tree, Vec::new());
    for &item in items {
        let role = if tree.tag(item) == "tr" { "row" } else { "listitem" };
        match controls.get_mut(filling(document, controls, item).unwrap_or(item)) {
            Some(control) if control.is_field(tree) => {}
            Some(control) => control.gesture = Some(Gesture::Drag),
            None => added.push(Control::new(item, role).with(Gesture::Drag)),
        }
    }
    controls.add(added);
}

/// In document order.
fn draggable(document: &Prose, widgets: &Widgets) -> Vec<NodeId> {
    let tree = document.tree;
    let with = |name| tree.index().with_attribute(name).iter().copied();
    let mut items: Vec<_> = with("draggable").filter(|&node| tree.attr(node, "draggable") == Some("true")).collect();
    items.extend(with("aria-grabbed").chain(select(tree, &widgets.draggable)));
    items.extend(tree.ids().filter(|&node| starts_grab(tree, node)));
    // A list that sorts its items marks one as draggable only once it is pressed.
    let sorts = |&node: &NodeId| tree.live(node).is_some_and(|live| live.state.hears_press && live.state.hears_drop);
    let lists: Vec<_> = tree.ids().filter(sorts).collect();
    for (index, &list) in lists.iter().enumerate() {
        let rows: Vec<_> = tree.child_elements(list).filter(|&row| document.is_visible(row)).collect();
        let has_handle = |row| (row..tree.end(row)).take(MOST_NODES).any(|inner| starts_grab(tree, inner));
        let mut neighbours = lists[..index].last().into_iter().chain(lists.get(index + 1));
        let has_twin = neighbours.any(|&other| kind(tree, other) == kind(tree, list));
        let is_list = rows.iter().all(|&row| kind(tree, row) == kind(tree, rows[0]))
            && (rows.len() > 1 || has_twin || rows.iter().any(|&row| matches!(tree.tag(row), "li" | "tr")));
        items.extend(rows.iter().filter(|&&row| is_list && !has_handle(row)));
    }
    items.sort_unstable();
    items.dedup();
    items
}

/// The cursor is inherited, so only the element where it starts means anything by it.
fn starts_grab(tree: &Snapshot, node: NodeId) -> bool {
    let grabs = |node| tree.live(node).is_some_and(|live| live.style.grab);
    let is_drawn = |&above: &NodeId| tree.live(above).is_some_and(|live| live.rect.is_some());
    tree.is_element(node) && grabs(node) && !tree.ancestors(node).find(is_drawn).is_some_and(grabs)
}

/// The control that takes up most of an item, and so is what a person presses to drag it.
fn filling(document: &Prose, controls: &Controls, item: NodeId) -> Option<NodeId> {
    let tree = document.tree;
    let whole = drawn_box(tree, item).filter(|_| controls.get(item).is_none())?;
    let mut inside = controls.shown_in(document, item).take(MOST_NODES).map(|control| control.node);
    inside.find(|&inner| drawn_box(tree, inner).and_then(|own| own.share_of(whole)) > Some(0.6))
}

/// In document order.
fn zones(document: &Prose, widgets: &Widgets, items: &[NodeId]) -> Vec<NodeId> {
    let tree = document.tree;
    let hears_drop = |&node: &NodeId| tree.live(node).is_some_and(|live| live.state.hears_drop);
    let mut zones: Vec<_> =
        tree.ids().filter(hears_drop).filter(|&node| !matches!(tree.tag(node), "html" | "body")).collect();
    zones.extend(
        tree.index().with_attribute("aria-dropeffect").iter().copied().chain(select(tree, &widgets.drop_zones)),
    );
    // A row that takes drops is reached through its handle.
    zones.retain(|zone| items.binary_search(zone).is_err());
    let known: FxHashSet<_> = zones.iter().copied().collect();
    let loose =
        items.iter().filter(|&&item| !tree.ancestors(item).take(COLUMN_LEVELS).any(|above| known.contains(&above)));
    let (mut tried, mut boards) = (FxHashSet::default(), FxHashSet::default());
    for &item in loose {
        let mut around = tree.ancestors(item).take(COLUMN_LEVELS).take_while(|&above| tried.insert(above));
        let column = around.find(|&column| is_column(document, column, item));
        let Some((column, board)) = column.and_then(|column| Some((column, tree.parent(column)?))) else { continue };
        if boards.insert(board) {
            zones.extend(tree.child_elements(board).filter(|&other| are_abreast(tree, column, other)));
        }
    }
    zones.sort_unstable();
    zones.dedup();
    zones
}

/// Whether an item stands under the title of one column of a board, whose listeners are elsewhere.
fn is_column(document: &Prose, column: NodeId, item: NodeId) -> bool {
    let tree = document.tree;
    let mut neighbours = [tree.previous_element(column), tree.next_element(column)].into_iter().flatten();
    let width = |node| drawn_box(tree, node).map(|rect| rect.width);
    neighbours.any(|other| are_abreast(tree, column, other))
        && !document.text_of(column..item).is_empty()
        && !document.readable(item).is_empty()
        && width(item) > width(column).map(|width| width / 2.0)
}

/// Alike, as wide as each other, and side by side.
fn are_abreast(tree: &Snapshot, one: NodeId, other: NodeId) -> bool {
    let boxes = drawn_box(tree, one).zip(drawn_box(tree, other));
    kind(tree, one) == kind(tree, other)
        && boxes.is_some_and(|(a, b)| (a.y - b.y).abs() < 2.0 && (a.width - b.width).abs() < 2.0)
}
