//! Says where the focus and the selection went between two views.

use super::look::{Item, View};
use crate::page::NodeId;

/// The element that keys go to: the one with the focus, or the option that it says is active.
fn focus(view: &View) -> Option<NodeId> {
    let (tree, node) = (&view.snapshot, view.node(view.attention.focus?)?);
    Some(tree.attr(node, "aria-activedescendant").and_then(|id| tree.by_id(id, node)).unwrap_or(node))
}

pub fn focused_control(view: &View) -> Option<&Item> {
    view.control_around(focus(view)?)
}

/// The focus is no news where it is on the control that was acted on.
pub fn change_of_focus(before: &View, after: &View, acted_on: Option<u32>) -> Option<String> {
    let [was, is] = [before, after].map(|view| focused_control(view).map(|control| control.reference));
    let [then, now] = [before, after].map(|view| focus(view).map(|node| view.handle(node)));
    match focus(after) {
        _ if then == now || is.is_some() && (is == acted_on || is == was) => None,
        Some(node) => Some(format!("Focus: {}", after.name_of(node))),
        None => acted_on.is_none().then(|| "Focus: on no control".into()),
    }
}

pub fn change_of_selection(before: &View, after: &View) -> Option<String> {
    let (was, is) = (before.attention.caret, after.attention.caret);
    (is.selected > 0 && was != is).then(|| format!("Selected: {} characters", is.selected))
}

/// Worth telling only where nothing else has changed.
pub fn change_of_caret(before: &View, after: &View) -> Option<String> {
    let (was, is) = (before.attention, after.attention);
    match () {
        () if was.caret.selected > 0 && is.caret.selected == 0 => Some("The text is no longer selected.".into()),
        () => (was.focus == is.focus && was.caret.place != is.caret.place).then(|| "The text cursor moved.".into()),
    }
}
