//! What the ways of finding and naming controls all ask about an element's box and kind.

use crate::page::snapshot::{NodeId, Rect, Snapshot};

/// What floats beside a control and is no taller than this is a badge or a hint.
const TALLEST_BADGE: f32 = 40.0;

/// An element's box, if it has any size.
pub fn drawn_box(tree: &Snapshot, node: NodeId) -> Option<Rect> {
    tree.live(node)?.rect.filter(|rect| rect.width.min(rect.height) > 1.0)
}

/// Whether an element inside a control is a menu or a branch that the control opens, and so no part of it.
pub fn is_popup(tree: &Snapshot, node: NodeId) -> bool {
    let floats_outside = || {
        let live = tree.live(node).filter(|live| live.style.absolute || live.style.fixed)?;
        let own = live.rect.filter(|rect| rect.height > TALLEST_BADGE && tree.descendants(node).len() > 2)?;
        Some(drawn_box(tree, tree.parent(node)?)?.share_of(own)? < 0.3)
    };
    // A dropdown may show its choice in a list of its own.
    let lies_inside = || Some(drawn_box(tree, tree.parent(node)?)?.share_of(drawn_box(tree, node)?)? > 0.9);
    match tree.attr(node, "role") {
        Some("menu" | "dialog" | "tooltip") => true,
        Some("listbox") => lies_inside() != Some(true),
        Some("group") => {
            tree.ancestors(node).take(3).any(|above| matches!(tree.attr(above, "role"), Some("treeitem" | "menuitem")))
        }
        _ => floats_outside() == Some(true),
    }
}

pub fn is_heading(tree: &Snapshot, node: NodeId) -> bool {
    matches!(tree.tag(node), "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "legend" | "caption")
        || tree.attr(node, "role") == Some("heading")
}

pub fn is_row(tree: &Snapshot, node: NodeId) -> bool {
    matches!(tree.tag(node), "tr" | "li") || matches!(tree.attr(node, "role"), Some("row" | "listitem"))
}

/// An element's tag and first class, which the items of one list share whatever their state.
pub fn kind(tree: &Snapshot, node: NodeId) -> (&str, Option<&str>) {
    (tree.tag(node), tree.attr(node, "class").and_then(|classes| classes.split_whitespace().next()))
}
