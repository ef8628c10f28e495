//! Finds the controls that show only under the pointer, and the rows and titles that bring them out.

use super::control::{Control, Controls, Gesture};
use super::shape::{drawn_box, is_row};
use crate::page::reading::Prose;
use crate::page::snapshot::{Live, NodeId, Snapshot};

/// What opens on a hover is a short row or a title.
const LONGEST_TRIGGER_TEXT: usize = 60;
/// More controls or nodes than these are a menu, whose entries get refs once it is open.
const MOST_ACTIONS: usize = 8;
const MOST_NODES: usize = 150;
/// The most text that a faded button may have, where no style rule says that a hover shows it.
const LONGEST_FADED_TEXT: usize = 24;

pub fn add(document: &Prose, controls: &mut Controls) {
    let tree = document.tree;
    let hidden = controls.all().iter().filter(|control| !document.is_visible(control.face));
    let hidden: Vec<_> = hidden
        .filter_map(|control| {
            Some((control, tree.lineage(control.node).take_while(|&node| !document.is_visible(node)).last()?))
        })
        .collect();
    let (mut triggers, mut revealed) = (Vec::new(), Vec::new());
    for group in hidden.chunk_by(|(_, one), (_, other)| one == other) {
        let cover = group[0].1;
        let is_small = group.len() <= MOST_ACTIONS && tree.descendants(cover).len() <= MOST_NODES;
        let host = tree.ancestors(cover).find(|&above| drawn_box(tree, above).is_some()).filter(|_| is_small);
        let mut needs_trigger = false;
        for (control, _) in group {
            let host = host.filter(|_| is_revealed(document, control, cover));
            revealed.extend(host.map(|host| (control.node, host)));
            // A person thinks of links as being under their title, and of buttons as being in their row.
            needs_trigger |= matches!(control.role, "link" | "menuitem") || control.role == "button" && host.is_none();
        }
        triggers.extend(needs_trigger.then(|| trigger(document, controls, cover)).flatten());
    }
    for (node, host) in revealed {
        controls.get_mut(node).into_iter().for_each(|control| control.face = host);
    }
    controls.add(triggers);
}

/// The row or menu title whose only controls are hidden in a way that a hover may undo.
fn trigger(document: &Prose, controls: &Controls, cover: NodeId) -> Option<Control> {
    let tree = document.tree;
    let holder = tree.ancestors(cover).take(2).find(|&above| !document.readable(above).is_empty())?;
    // What a script hides, only a script brings back.
    let is_scripted = ["hidden", "style"].iter().any(|name| tree.attr(cover, name).is_some());
    if is_scripted && !tree.live(holder)?.state.hears_hover || tree.tag(cover) == "dialog" {
        return None;
    }
    let role = match tree.tag(holder) {
        "li" => "listitem",
        "tr" => "row",
        "div" | "span" => "group",
        _ => return None,
    };
    let is_in_control = || tree.ancestors(holder).any(|above| controls.get(above).is_some());
    let is_bare =
        document.readable(holder).len() <= LONGEST_TRIGGER_TEXT && controls.shown_in(document, holder).next().is_none();
    (is_bare && !is_in_control()).then(|| Control::new(holder, role).with(Gesture::Hover))
}

/// Whether a hover undoes all that hides a control, from `cover` down.
fn is_revealed(document: &Prose, control: &Control, cover: NodeId) -> bool {
    let tree = document.tree;
    let chain = || tree.lineage(control.node).take(tree.depth(control.node) - tree.depth(cover) + 1);
    let is_list = |node| matches!(tree.tag(node), "ul" | "ol" | "nav");
    let is_menu =
        chain().any(|node| tree.attr(node, "role") == Some("menu") || control.role == "link" && is_list(node));
    let by_rule = |hides: fn(&Live) -> bool| {
        chain().filter_map(|node| tree.live(node)).any(|live| live.state.shows_on_hover && hides(live))
    };
    let is_undone = |hides: fn(&Live) -> bool| !tree.live(control.node).is_some_and(hides) || by_rule(hides);
    let stays_faded = |live: &Live| live.style.transparent && !live.state.shows_on_hover;
    let is_ruled = by_rule(|_| true)
        && is_undone(|live| live.rect.is_none())
        && is_undone(|live| live.style.invisible)
        && !chain().filter_map(|node| tree.live(node)).any(stays_faded)
        && !chain().any(|node| is_shut(tree, node));
    let holds_text = matches!(control.role, "textbox" | "searchbox" | "combobox" | "listbox" | "spinbutton");
    !is_menu && !holds_text && (is_ruled || is_faded_button(document, control, cover))
}

/// Hidden by its markup, which no style rule undoes.
fn is_shut(tree: &Snapshot, node: NodeId) -> bool {
    let style = tree.attr(node, "style").unwrap_or_default().replace(' ', "");
    tree.attr(node, "hidden").is_some() || style.contains("display:none") || style.contains("visibility:hidden")
}

/// A script, or a style sheet that cannot be read, may fade a row's buttons in. They take clicks all the while.
fn is_faded_button(document: &Prose, control: &Control, cover: NodeId) -> bool {
    let tree = document.tree;
    let takes_clicks = tree.live(control.node).is_some_and(|live| !live.style.untouchable && !live.style.invisible);
    let is_faded = tree.live(cover).is_some_and(|live| live.style.transparent && !live.style.fixed);
    let is_in_row = || {
        let mut around = tree.ancestors(cover).take(3);
        around.any(|above| is_row(tree, above) || tree.live(above).is_some_and(|live| live.state.hears_hover))
    };
    control.role == "button"
        && is_faded
        && takes_clicks
        && drawn_box(tree, control.node).is_some()
        && document.held_text(cover).len() <= LONGEST_FADED_TEXT
        && is_in_row()
}
