//! Makes one combobox of a dropdown that a library draws from several elements.

use super::control::{Control, Controls};
use super::widgets::{Widgets, select};
use crate::page::reading::Prose;
use crate::page::snapshot::NodeId;

/// Adds those that packs know, unless they have a role.
pub fn add_marked(document: &Prose, controls: &mut Controls, widgets: &Widgets) {
    controls.add(select(document.tree, &widgets.dropdowns).into_iter().map(|node| Control::new(node, "combobox")));
}

pub fn join(document: &Prose, controls: &mut Controls) {
    let tree = document.tree;
    for &list in tree.index().with_tag("select") {
        if let Some(control) = stand_in(document, controls, list).and_then(|node| controls.get_mut(node)) {
            control.role = "combobox";
        }
    }
    // The part that shows the choice may call itself a text box, though it takes no keys.
    let is_display = |node: NodeId| {
        tree.attr(node, "aria-readonly") == Some("true")
            && tree.attr(node, "tabindex").is_none()
            && tree.parent(node).is_some_and(|parent| tree.attr(parent, "role") == Some("combobox"))
    };
    controls.all.retain(|control| control.role != "textbox" || !is_display(control.node));
}

/// The button that follows a hidden `select`, and shows its choice.
fn stand_in(document: &Prose, controls: &Controls, list: NodeId) -> Option<NodeId> {
    let tree = document.tree;
    let next =
        tree.next_element(list).filter(|_| controls.get(list).is_some_and(|own| !document.is_visible(own.face)))?;
    let first = controls.get(next).or_else(|| controls.shown_in(document, next).next())?;
    let is_chosen = |&option: &NodeId| tree.live(option).is_some_and(|live| live.state.checked);
    let choice = document.held_text(tree.descendants(list).find(is_chosen)?);
    let shows_it = !choice.is_empty() && document.readable(first.node).starts_with(&choice);
    (shows_it && matches!(first.role, "button" | "link")).then_some(first.node)
}
