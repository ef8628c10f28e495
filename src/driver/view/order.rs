//! Says which rows have changed places between two views.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::look::{Item, View};
use crate::driver::answer::quote;
use crate::page::{NodeId, Rect, Snapshot};

const MAX_RUNS_NAMED: usize = 8;
const MAX_NAME_CHARS: usize = 50;

/// What a place in the order is known by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key<'v> {
    Text(&'v str),
    Control(u32),
}

struct Entry<'v> {
    key: Key<'v>,
    node: NodeId,
    control: Option<&'v Item>,
}

/// `acted_on` is the control that most likely was moved, where two have swapped.
pub fn change_of_order(before: &View, after: &View, acted_on: Option<u32>) -> Option<String> {
    let (were, are) = (entries(before), entries(after));
    let (old_places, new_places) = (unique_places(&were), unique_places(&are));
    let is_shared = |entry: &&Entry| {
        [&old_places, &new_places].iter().all(|places| matches!(places.get(&entry.key), Some(Some(_))))
    };
    let were: Vec<_> = were.iter().filter(is_shared).collect();
    let ranks: FxHashMap<_, _> = were.iter().map(|entry| entry.key).zip(0_usize..).collect();
    let are: Vec<_> = are.iter().filter(is_shared).map(|entry| (ranks[&entry.key], entry)).collect();

    let is_displaced = |(place, (rank, _)): (usize, &(usize, &Entry))| place != *rank;
    let first = are.iter().enumerate().position(is_displaced)?;
    let moved = &are[first..=are.iter().enumerate().rposition(is_displaced)?];
    // Bringing a window to the front changes the order of nodes, and nobody's place.
    let stays =
        |(rank, entry): &(usize, &Entry)| rect(&before.snapshot, were[*rank].node) == rect(&after.snapshot, entry.node);
    if moved.iter().all(stays) {
        return None;
    }
    let runs: Vec<_> = moved.chunk_by(|(one, _), (next, _)| one + 1 == *next).collect();
    let was_acted_on =
        |run: &[(usize, &Entry)]| run.iter().any(|(_, entry)| Some(entry.key) == acted_on.map(Key::Control));
    Some(match runs[..] {
        [up, down] if was_acted_on(down) || !was_acted_on(up) && down.len() < up.len() => {
            format!("Order: {} is now after {}", name(down.iter()), name(up.iter().rev()))
        }
        [up, down] => format!("Order: {} is now before {}", name(up.iter()), name(down.iter())),
        _ => {
            let names: Vec<_> = runs.iter().take(MAX_RUNS_NAMED).map(|run| name(run.iter())).collect();
            format!("Order is now: {}{}", names.join(", "), if runs.len() > MAX_RUNS_NAMED { ", …" } else { "" })
        }
    })
}

/// The first words of a run, or else its first control.
fn name<'a>(run: impl Iterator<Item = &'a (usize, &'a Entry<'a>)> + Clone) -> String {
    /// A text further on is some other row's.
    const NEAR: usize = 3;
    let mut entries = run.map(|(_, entry)| entry);
    let text =
        entries.clone().take(NEAR).find_map(|entry| if let Key::Text(text) = entry.key { Some(text) } else { None });
    match (text, entries.find_map(|entry| entry.control)) {
        (Some(text), _) => format!("{:?}", quote(text, MAX_NAME_CHARS)),
        (None, control) => control.map(Item::label).unwrap_or_default(),
    }
}

/// The lines and controls of a view, as a person meets them.
fn entries(view: &View) -> Vec<Entry<'_>> {
    let lines = view.study.lines.iter().filter(|line| !line.is_control);
    let lines = lines.map(|line| Entry { key: Key::Text(&line.text), node: line.nodes.start, control: None });
    let controls = view.controls().iter().map(|item| Entry {
        key: Key::Control(item.reference),
        node: item.node,
        control: Some(item),
    });
    let (mut entries, places): (Vec<_>, _) = (lines.chain(controls).collect(), drawn_places(&view.snapshot));
    entries.sort_by_key(|entry| places[entry.node as usize]);
    entries
}

/// None for a key that several entries have.
fn unique_places<'v>(entries: &[Entry<'v>]) -> FxHashMap<Key<'v>, Option<usize>> {
    let mut places = FxHashMap::default();
    for (place, entry) in entries.iter().enumerate() {
        places.entry(entry.key).and_modify(|known| *known = None).or_insert(Some(place));
    }
    places
}

fn rect(tree: &Snapshot, node: NodeId) -> Option<Rect> {
    tree.lineage(node).find_map(|above| tree.live(above)?.rect)
}

/// The place of each node in page order, but with the items of a row or column as styles have arranged them.
fn drawn_places(tree: &Snapshot) -> Vec<NodeId> {
    let mut places = vec![0; tree.node_count()];
    let mut children = Vec::new();
    for node in 0..tree.node_count() as NodeId {
        children.clear();
        children.extend(tree.children(node));
        arrange(tree, &mut children);
        let mut place = places[node as usize] + 1;
        for &child in &children {
            places[child as usize] = place;
            place += tree.end(child) - child;
        }
    }
    places
}

/// Sorts siblings by their boxes, if they are of one make and stand in one line.
fn arrange(tree: &Snapshot, siblings: &mut [NodeId]) {
    let rect = |node: NodeId| tree.live(node).and_then(|live| live.rect).filter(|_| tree.is_element(node));
    let make = |node: NodeId| (tree.tag(node), tree.attr(node, "class").and_then(|class| class.split(' ').next()));
    let items = || siblings.iter().filter_map(|&node| Some((node, rect(node)?)));
    let Some((first, lead)) = items().next() else { return };
    let (is_column, is_row) = (items().all(|(_, rect)| rect.x == lead.x), items().all(|(_, rect)| rect.y == lead.y));
    let is_pinned = |node| tree.live(node).is_some_and(|live| live.style.fixed);
    let has_text = siblings.iter().any(|&node| tree.own_text(node).is_some_and(|text| !text.trim().is_empty()));
    // A header that sticks to the window passes its siblings as the page scrolls, but lies over them.
    let offset = |rect: Rect| if is_column { rect.y } else { rect.x };
    if is_column != is_row
        && !has_text
        && !items().map(|(_, rect)| offset(rect)).is_sorted()
        && items().all(|(node, _)| make(node) == make(first) && !is_pinned(node))
    {
        let mut boxes: Vec<_> = items().map(|(_, rect)| rect).collect();
        boxes.sort_by(|one, other| offset(*one).total_cmp(&offset(*other)));
        if boxes.windows(2).all(|pair| {
            pair[0].share_of(pair[1]).is_none_or(|share| share < 0.05)
                && pair[1].share_of(pair[0]).is_none_or(|share| share < 0.05)
        }) {
            siblings.sort_by(|&one, &other| rect(one).map_or(0.0, offset).total_cmp(&rect(other).map_or(0.0, offset)));
        }
    }
}
