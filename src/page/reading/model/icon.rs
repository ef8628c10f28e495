//! Says in text what the icons of a cell or an item show.

use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::{clip, tidy};

/// Nobody sees a name, so it is kept too short to carry much else.
const LONGEST_NAME: usize = 40;
const MOST_NODES: usize = 60;

/// The sign for a tick or a cross that a pack knows. In a cell that names its icon, the name says more.
pub fn sign(document: &Prose, node: NodeId) -> Option<&'static str> {
    let (tree, icons) = (document.tree, document.icons());
    let sign = [(&icons.ticks, "✓"), (&icons.crosses, "✗")].into_iter().find(|(nodes, _)| nodes.has(node))?.1;
    let around = || tree.lineage(node).take(4);
    let wordless = around().take_while(|&above| document.readable(above).is_empty()).last().unwrap_or(node);
    let is_cell = matches!(tree.tag(wordless), "td" | "th")
        || tree.attr(wordless, "role").is_some_and(|role| role.ends_with("cell"));
    let is_pressed = around().any(|above| is_button(tree, above) || tree.tag(above) == "a");
    (!(is_pressed || is_cell && name(document, wordless).is_some())).then_some(sign)
}

/// The names of the icons in a cell that has no text.
pub fn name(document: &Prose, cell: NodeId) -> Option<String> {
    let tree = document.tree;
    let (mut names, mut node) = (Vec::<String>::new(), cell + 1);
    while node < tree.end(cell).min(cell + MOST_NODES as NodeId) {
        let is_shown = document.sight(node) != Sight::Hidden && !is_button(tree, node);
        let own = if document.icons().labels.has(node)
            && tree.parent(node).is_some_and(|own| document.sight(own) != Sight::Hidden)
        {
            Some(document.held_text(node))
        } else {
            own_name(tree, node).filter(|_| is_shown)
        };
        let own = own.filter(|own| !own.is_empty());
        node = if own.is_some() || !is_shown { tree.end(node) } else { node + 1 };
        names.extend(own.filter(|own| !names.contains(own)));
    }
    let of_cell = || label(tree, cell).filter(|_| tree.child_elements(cell).next().is_some() && node > cell + 1);
    let name = if names.is_empty() { of_cell()? } else { names.join(", ") };
    Some(clip(&name, LONGEST_NAME))
}

fn own_name(tree: &Snapshot, node: NodeId) -> Option<String> {
    match tree.tag(node) {
        // A box that can be ticked is a control, and Actions gives its state.
        "input" if tree.attr(node, "type") == Some("checkbox") && tree.attr(node, "disabled").is_some() => {
            Some(if is_ticked(tree, node) { "☑" } else { "☐" }.into())
        }
        "input" | "select" | "textarea" | "a" | "label" => None,
        "img" => tree.attr(node, "alt").map(tidy).filter(|alt| !alt.is_empty()).or_else(|| label(tree, node)),
        "svg" => label(tree, node).or_else(|| {
            let title = tree.child_elements(node).find(|&child| tree.tag(child) == "title")?;
            Some(tidy(&tree.source_text(title)))
        }),
        _ => label(tree, node),
    }
}

fn label(tree: &Snapshot, node: NodeId) -> Option<String> {
    let named = tree.attr(node, "aria-labelledby").and_then(|id| tree.by_id(id, node));
    let words =
        |named| tree.descendants(named).take(MOST_NODES).filter_map(|inner| tree.own_text(inner)).flat_map(str::chars);
    let named: Option<String> = named.map(|named| words(named).take(4 * LONGEST_NAME).collect());
    let attributes = ["aria-label", "title"].into_iter().filter_map(|name| tree.attr(node, name));
    named.as_deref().into_iter().chain(attributes).map(tidy).find(|name| !name.is_empty())
}

fn is_button(tree: &Snapshot, node: NodeId) -> bool {
    matches!(tree.tag(node), "button" | "select")
        || matches!(tree.attr(node, "role"), Some("button" | "checkbox" | "switch"))
}

pub fn is_ticked(tree: &Snapshot, input: NodeId) -> bool {
    tree.live(input).map_or_else(|| tree.attr(input, "checked").is_some(), |live| live.state.checked)
}
