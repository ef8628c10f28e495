//! Says which elements are controls: by tag, by ARIA role, or on a live page by how they behave.

use html5ever::local_name;

use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Snapshot};

/// ARIA's widget roles that one can act on.
pub const WIDGET_ROLES: [&str; 17] = [
    "button",
    "checkbox",
    "combobox",
    "link",
    "listbox",
    "menuitem",
    "menuitemcheckbox",
    "menuitemradio",
    "option",
    "radio",
    "searchbox",
    "slider",
    "spinbutton",
    "switch",
    "tab",
    "textbox",
    "treeitem",
];

/// A listener on more text than this is there to catch the clicks of what it holds.
const LONGEST_LISTENER_TEXT: usize = 160;
/// A pointer cursor is meant for people, so it may cover a whole card.
const LONGEST_POINTER_TEXT: usize = 600;

/// What opens on a hover is a short row or a title.
const LONGEST_HOVER_TEXT: usize = 60;

/// The role that an element's markup gives it, if that is a control's.
pub fn declared(tree: &Snapshot, node: NodeId) -> Option<&'static str> {
    let has = |name: &str| tree.attr(node, name).is_some();
    let written = tree.attr_named(node, &local_name!("role")).unwrap_or_default();
    if let Some(role) = written
        .split_whitespace()
        .find_map(|role| WIDGET_ROLES.into_iter().find(|known| role.eq_ignore_ascii_case(known)))
    {
        return Some(role);
    }
    Some(match tree.tag(node) {
        "a" | "area" if has("href") => "link",
        "button" | "summary" => "button",
        "textarea" => "textbox",
        "select"
            if has("multiple")
                || tree.attr(node, "size").is_some_and(|size| size.parse().is_ok_and(|rows: u32| rows > 1)) =>
        {
            "listbox"
        }
        "select" => "combobox",
        "input" => match tree.attr(node, "type").unwrap_or_default().to_ascii_lowercase().as_str() {
            "hidden" => return None,
            "submit" | "button" | "reset" | "image" | "file" => "button",
            "checkbox" => "checkbox",
            "radio" => "radio",
            "range" => "slider",
            "number" => "spinbutton",
            _ if has("list") => "combobox",
            "search" => "searchbox",
            _ => "textbox",
        },
        _ if tree.attr_named(node, &local_name!("contenteditable")).is_some_and(|value| value != "false") => "textbox",
        // A calendar's days, unless each holds a button.
        _ if written == "gridcell"
            && has("tabindex")
            && tree.descendants(node).all(|inner| !matches!(tree.tag(inner), "button" | "a" | "input")) =>
        {
            "gridcell"
        }
        _ => return None,
    })
}

/// Adds the elements that only a listener or a pointer cursor marks to `known`, which is in document order.
///
/// `labels` are the labels of fields, sorted: a click on one belongs to its field.
pub fn add_implied(document: &Prose, known: &mut Vec<(NodeId, &'static str)>, labels: &[NodeId]) {
    let tree = document.tree;
    let holds_control = |node: NodeId| {
        let next = known.partition_point(|&(other, _)| other <= node);
        known.get(next).is_some_and(|&(other, _)| other < tree.end(node))
    };
    let mut implied = Vec::new();
    // The ends of the declared control, and of the implied one, that the walk is inside.
    let (mut declared_end, mut implied_end, mut next) = (0, 0, 0);
    for node in tree.ids().filter(|&node| tree.is_element(node)) {
        if let Some(&(_, role)) = known.get(next).filter(|&&(other, _)| other == node) {
            next += 1;
            // A list's options may be bare elements.
            declared_end = declared_end.max(if role == "listbox" { 0 } else { tree.end(node) });
            continue;
        }
        let (listens, points) = (listens(tree, node) || takes_focus(tree, node), starts_pointer(tree, node));
        if node < declared_end || !(listens || points && node >= implied_end) {
            continue;
        }
        if labels.binary_search(&node).is_ok() {
            declared_end = tree.end(node);
        } else if let Some(items) = delegates(document, node) {
            implied
                .extend(items.into_iter().filter(|&item| !holds_control(item) || has_own_text(document, item, known)));
        } else if is_one_target(document, node)
            && (!holds_control(node) || is_row(tree, node) && has_own_text(document, node, known))
        {
            implied.push(node);
            implied_end = implied_end.max(tree.end(node));
        }
    }
    known.extend(implied.into_iter().map(|node| (node, if tree.tag(node) == "a" { "link" } else { "button" })));
    // The sort is stable, so a declared role stays.
    known.sort_by_key(|&(node, _)| node);
    known.dedup_by_key(|&mut (node, _)| node);
}

fn listens(tree: &Snapshot, node: NodeId) -> bool {
    tree.attr_named(node, &local_name!("onclick")).is_some() || tree.live(node).is_some_and(|live| live.state.listens)
}

/// A bare element in the tab order is there to be used, though its listener may sit far above it.
fn takes_focus(tree: &Snapshot, node: NodeId) -> bool {
    tree.is_live()
        && tree.attr_named(node, &local_name!("tabindex")) == Some("0")
        && matches!(tree.tag(node), "div" | "span" | "li" | "a" | "i" | "svg")
        && tree.attr(node, "role").is_none()
        && tree.live(node).is_some_and(|live| !live.style.scrolls)
}

/// Adds the rows and menu titles whose only controls are hidden by a style sheet, which a hover may undo.
pub fn add_hoverable(document: &Prose, known: &mut Vec<(NodeId, &'static str)>) {
    let tree = document.tree;
    let shown: Vec<NodeId> = known.iter().map(|&(node, _)| node).filter(|&node| document.is_visible(node)).collect();
    let holds_shown = |node: NodeId| {
        shown.get(shown.partition_point(|&other| other < node)).is_some_and(|&other| other < tree.end(node))
    };
    let trigger = |control: NodeId| {
        let hidden = tree.lineage(control).take_while(|&node| !document.is_visible(node)).last()?;
        // What a script hides, a hover does not bring back.
        if ["hidden", "style"].iter().any(|name| tree.attr(hidden, name).is_some()) || tree.tag(hidden) == "dialog" {
            return None;
        }
        let holder = tree.ancestors(hidden).take(2).find(|&above| !document.readable(above).is_empty())?;
        let role = match tree.tag(holder) {
            "li" => "listitem",
            "tr" => "row",
            "div" | "span" => "group",
            _ => return None,
        };
        let is_in_control = || tree.ancestors(holder).any(|above| shown.binary_search(&above).is_ok());
        (document.readable(holder).len() <= LONGEST_HOVER_TEXT && !holds_shown(holder) && !is_in_control())
            .then_some((holder, role))
    };
    let pressable = known.iter().filter(|(_, role)| matches!(*role, "button" | "link" | "menuitem"));
    let triggers: Vec<_> = pressable.filter(|_| tree.is_live()).filter_map(|&(node, _)| trigger(node)).collect();
    known.extend(triggers);
    known.sort_by_key(|&(node, _)| node);
    known.dedup_by_key(|&mut (node, _)| node);
}

fn points(tree: &Snapshot, node: NodeId) -> bool {
    tree.live(node).is_some_and(|live| live.style.pointer && !live.style.untouchable)
}

/// The cursor is inherited, so only the element where it starts means anything by it.
fn starts_pointer(tree: &Snapshot, node: NodeId) -> bool {
    let is_drawn = |&above: &NodeId| tree.live(above).is_some_and(|live| live.rect.is_some());
    points(tree, node) && !tree.ancestors(node).find(is_drawn).is_some_and(|above| points(tree, above))
}

/// Whether a click anywhere on an element can be taken to mean one thing.
fn is_one_target(document: &Prose, node: NodeId) -> bool {
    let tree = document.tree;
    if matches!(tree.tag(node), "html" | "body" | "form" | "main" | "dialog" | "iframe" | "option") {
        return false;
    }
    let area = tree.live(node).and_then(|live| live.rect).map(|rect| rect.area());
    let is_backdrop = area.zip(tree.viewport()).is_some_and(|(area, viewport)| area > viewport.area() / 2.0);
    let length = document.readable(node).len();
    let fits = match points(tree, node) {
        true => length <= LONGEST_POINTER_TEXT,
        false => {
            length <= LONGEST_LISTENER_TEXT
                && !tree
                    .descendants(node)
                    .take(200)
                    .any(|inner| tree.is_element(inner) && (points(tree, inner) || listens(tree, inner)))
        }
    };
    fits && !is_backdrop
}

/// The items of a list whose one listener or cursor serves them all.
fn delegates(document: &Prose, node: NodeId) -> Option<Vec<NodeId>> {
    let tree = document.tree;
    let list = match tree.tag(node) {
        "table" => tree.child_elements(node).find(|&child| tree.tag(child) == "tbody")?,
        _ => node,
    };
    let items: Vec<_> = tree.child_elements(list).filter(|&item| document.is_visible(item)).collect();
    let &[first, second, ..] = &items[..] else { return None };
    // What tells a script which item was clicked: one attribute with a value for each.
    let is_keyed = || {
        tree.attributes(first).any(|(name, value)| {
            name.starts_with("data-")
                && !name.starts_with("data-test")
                && tree.attr(second, name).is_some_and(|other| other != value)
        })
    };
    let is_list = items.iter().all(|&item| tree.tag(item) == tree.tag(first))
        && (matches!(tree.tag(first), "li" | "tr") || is_keyed());
    let points_elsewhere = || !points(tree, node) && tree.descendants(node).any(|inner| points(tree, inner));
    let has_buttons = || tree.descendants(node).any(|inner| tree.is_element(inner) && declared(tree, inner).is_some());
    // Without a cursor to say otherwise, a listener above buttons is there for the buttons.
    (is_list && tree.is_live() && !points_elsewhere() && (points(tree, node) || !has_buttons())).then(|| {
        items.into_iter().filter(|&item| (1..=LONGEST_LISTENER_TEXT).contains(&document.readable(item).len())).collect()
    })
}

/// Whether an element that holds controls may be one itself, as a row that opens on a click is.
fn is_row(tree: &Snapshot, node: NodeId) -> bool {
    // A card with a link in it leads where the link does.
    (points(tree, node) || matches!(tree.tag(node), "tr" | "li"))
        && !tree.descendants(node).any(|inner| tree.tag(inner) == "a")
}

/// Whether an element says something outside the controls that it holds, and is not just one field's label.
fn has_own_text(document: &Prose, node: NodeId, known: &[(NodeId, &str)]) -> bool {
    let after = &known[known.partition_point(|&(other, _)| other <= node)..];
    let inner = after.iter().take_while(|&&(other, _)| other < document.tree.end(node));
    document.readable(node).len() > inner.map(|&(other, _)| document.readable(other).len() + 1).sum::<usize>()
}
