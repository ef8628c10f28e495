//! Makes one combobox of a dropdown that a library draws from several elements.

use super::control::{Control, Controls};
use super::shape::{drawn_box, is_popup};
use super::widgets::{Widgets, select};
use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Rect};

/// A field that shows its choice has no more wrappers, or nodes in them, than these.
const MOST_WRAPPERS: usize = 4;
const MOST_NODES: usize = 200;

/// Adds those that packs know, and gives each search field the face of the box that shows its choice.
pub fn add(document: &Prose, controls: &mut Controls, widgets: &Widgets) {
    let tree = document.tree;
    let marked = select(tree, &widgets.dropdowns);
    controls.add(marked.iter().map(|&node| Control::new(node, "combobox")));
    for control in controls.all.iter_mut().filter(|control| control.role == "textbox") {
        if marked.binary_search(&control.node).is_ok() {
            control.role = "combobox";
        }
    }
    let inputs =
        controls.all().iter().filter(|control| control.role == "combobox" && tree.tag(control.node) == "input");
    let shown = inputs.filter(|input| document.is_visible(input.face));
    let shells: Vec<_> = shown.filter_map(|input| Some((input.node, shell(document, controls, input.node)?))).collect();
    for (input, shell) in shells {
        controls.get_mut(input).into_iter().for_each(|control| control.face = shell);
    }
}

/// The box around a search field that holds the choice: as words under the field, or as chips before it.
fn shell(document: &Prose, controls: &Controls, input: NodeId) -> Option<NodeId> {
    let tree = document.tree;
    let own =
        tree.live(input)?.rect.map(|rect| Rect { width: rect.width.max(8.0), height: rect.height.max(8.0), ..rect })?;
    let is_its_own = |&wrapper: &NodeId| {
        let says_more = |other: &Control| {
            other.node != input
                && other.role != "option"
                && other.role != "listbox"
                && (other.is_field(tree) || document.readable(other.node).contains(char::is_alphabetic))
        };
        tree.descendants(wrapper).len() <= MOST_NODES
            && controls.get(wrapper).is_none()
            && !controls.shown_in(document, wrapper).any(says_more)
            && !(wrapper..tree.end(wrapper)).any(|inner| matches!(tree.tag(inner), "label" | "legend" | "kbd" | "form"))
    };
    let is_choice = |wrapper: NodeId, text: NodeId| {
        let parts = || tree.ancestors(text).take_while(|&above| above != wrapper);
        let is_chip = |part| {
            tree.attr(part, "data-value").is_some()
                || controls.shown_in(document, part).next().is_some() && !tree.contains(part, input)
        };
        let is_painted = |part| {
            tree.live(part).is_some_and(|live| live.style.paint.has_background()) && tree.descendants(part).len() > 2
        };
        let lies_under = drawn_box(tree, text).and_then(|words| words.share_of(own)) > Some(0.0);
        !parts().any(|part| is_popup(tree, part))
            && (lies_under || text < input && parts().any(|part| is_chip(part) || is_painted(part)))
    };
    let is_words =
        |&node: &NodeId| !tree.is_element(node) && document.text_of(node..node + 1).contains(char::is_alphanumeric);
    let mut wrappers = tree.ancestors(input).take(MOST_WRAPPERS).take_while(is_its_own);
    let inner =
        wrappers.find(|&wrapper| tree.descendants(wrapper).filter(is_words).any(|text| is_choice(wrapper, text)))?;
    let says_the_same =
        |&outer: &NodeId| document.readable(outer).len() == document.readable(inner).len() && is_its_own(&outer);
    tree.lineage(inner).take(MOST_WRAPPERS).take_while(says_the_same).last()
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
