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
    let is_free = |controls: &Controls, node: NodeId| {
        let takes_it = |control: &Control| control.is_field(tree) || tree.tag(control.node) == "button";
        document.is_visible(node)
            && drawn_box(tree, node).is_some()
            && !matches!(tree.tag(node), "html" | "body" | "iframe")
            && !tree.ancestors(node).filter_map(|above| controls.get(above)).any(takes_it)
    };
    let mut items = draggable(document, widgets);
    items.retain(|&item| is_free(controls, item));
    // Without anything to drag, a zone is there for files, which go by `upload`.
    let mut zones = if items.is_empty() { Vec::new() } else { zones(document, widgets, &items) };
    // A list listens for presses in order to drag its items, and is no button for that.
    let is_list = |node| {
        zones.binary_search(&node).is_ok()
            && role::declared(tree, node).is_none()
            && tree.live(node).is_some_and(|live| !live.style.pointer)
    };
    controls.all.retain(|control| control.role != "button" || !is_list(control.node));
    let mut added = Vec::new();
    for &item in &items {
        let node = filling(document, controls, item).unwrap_or(item);
        match controls.get_mut(node) {
            Some(control) if control.is_field(tree) => {}
            Some(control) => control.gesture = Some(Gesture::Drag),
            None => added
                .push(Control::new(item, if tree.tag(item) == "tr" { "row" } else { "listitem" }).with(Gesture::Drag)),
        }
    }
    controls.add(added);
    // A list hears presses for the sake of its rows.
    let is_list = |node| tree.child_elements(node).filter(|row| items.binary_search(row).is_ok()).nth(1).is_some();
    controls.all.retain(|control| {
        control.gesture.is_some() || role::declared(tree, control.node).is_some() || !is_list(control.node)
    });
    zones.retain(|&zone| is_free(controls, zone));
    // A list that only sorts itself has its rows to drop on.
    let only_sorts = |zone| items.iter().all(|&item| tree.ancestors(item).take(3).any(|above| above == zone));
    if !matches!(zones[..], [only] if only_sorts(only)) {
        let is_innermost =
            |&(index, &zone): &(usize, &NodeId)| zones.get(index + 1).is_none_or(|&next| !tree.contains(zone, next));
        controls.add(
            zones
                .iter()
                .enumerate()
                .filter(is_innermost)
                .map(|(_, &zone)| Control::new(zone, "group").with(Gesture::Drop)),
        );
    }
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
    let mut tried = FxHashSet::default();
    for &item in loose {
        let mut around = tree.ancestors(item).take(COLUMN_LEVELS).take_while(|&above| tried.insert(above));
        zones.extend(around.find_map(|column| columns(document, column, item)).into_iter().flatten());
    }
    zones.sort_unstable();
    zones.dedup();
    zones
}

/// The columns of a board whose listeners are elsewhere: alike, side by side, and with room for more than an item.
fn columns(document: &Prose, column: NodeId, item: NodeId) -> Option<Vec<NodeId>> {
    let tree = document.tree;
    let own = drawn_box(tree, column)?;
    let next = [tree.previous_element(column), tree.next_element(column)].into_iter().flatten();
    let is_beside = |other: NodeId| {
        kind(tree, other) == kind(tree, column)
            && drawn_box(tree, other)
                .is_some_and(|rect| (rect.y - own.y).abs() < 2.0 && (rect.width - own.width).abs() < 2.0)
    };
    let is_board = next.into_iter().any(is_beside)
        && document.readable(column).len() > document.readable(item).len()
        && drawn_box(tree, item)?.width > own.width / 2.0;
    is_board.then(|| {
        tree.parent(column)
            .into_iter()
            .flat_map(|board| tree.child_elements(board))
            .filter(|&other| is_beside(other))
            .collect()
    })
}
