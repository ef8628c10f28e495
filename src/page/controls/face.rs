//! Finds what a person sees of a control that a drawn widget stands in for.

use super::control::Control;
use super::editor::DrawnEditor;
use super::label::Labels;
use super::shape::drawn_box;
use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Snapshot};

/// A larger element around a hidden input is a part of the page, and no drawing of that input.
const TALLEST_WIDGET: f32 = 320.0;

/// A styled box, switch, slider or dropdown hides the real one, and shows its label or wrapper in its place.
pub fn of(document: &Prose, labels: &Labels, &Control { node, role, .. }: &Control) -> NodeId {
    let tree = document.tree;
    if let Some(editor) = DrawnEditor::of(tree, node) {
        return editor.frame;
    } else if tree.tag(node) == "area" {
        return picture(tree, node).unwrap_or(node);
    } else if document.is_visible(node) {
        return node;
    }
    let is_file = tree.attr(node, "type") == Some("file");
    let is_styled = matches!(role, "checkbox" | "radio" | "switch") || is_file;
    let label = labels.of_field(node).first().copied().filter(|_| is_styled);
    let is_drawn_elsewhere = tree.tag(node) == "input" && (is_styled || matches!(role, "slider" | "combobox"));
    let wrapper = || match is_glass(tree, node) {
        true if is_drawn_elsewhere || is_styled || tree.tag(node) == "select" || lies_on_drawing(document, node) => {
            tree.parent(node)
        }
        _ if is_drawn_elsewhere && (is_file || takes_keys(tree, node, role)) => widget_around(document, node),
        _ => None,
    };
    label.filter(|&label| document.is_visible(label)).or_else(wrapper).or(label).unwrap_or(node)
}

fn picture(tree: &Snapshot, area: NodeId) -> Option<NodeId> {
    let map = tree.ancestors(area).find(|&above| tree.tag(above) == "map")?;
    let uses_map = |&picture: &NodeId| {
        let used = tree.attr(picture, "usemap").and_then(|used| used.strip_prefix('#'));
        used.is_some() && [tree.attr(map, "name"), tree.attr(map, "id")].contains(&used)
    };
    tree.index().with_attribute("usemap").iter().copied().find(uses_map)
}

/// Transparent, but there for the pointer.
fn is_glass(tree: &Snapshot, node: NodeId) -> bool {
    tree.live(node).is_some_and(|live| live.style.transparent && !live.style.untouchable && !live.style.invisible)
        && drawn_box(tree, node).is_some()
}

/// Whether an input lies over boxes that draw its value, as for a one-time code. A trap for robots lies over nothing.
fn lies_on_drawing(document: &Prose, input: NodeId) -> bool {
    let tree = document.tree;
    let covers = |other| drawn_box(tree, input)?.share_of(drawn_box(tree, other)?);
    let mut around = tree.ancestors(input).take(2).flat_map(|above| tree.child_elements(above).take(12));
    tree.tag(input) == "input"
        && takes_keys(tree, input, "textbox")
        && around.any(|other| !tree.contains(other, input) && document.is_visible(other) && covers(other) > Some(0.5))
}

/// An input that only carries a value for its form is kept from the keyboard and from screen readers.
fn takes_keys(tree: &Snapshot, input: NodeId, role: &str) -> bool {
    tree.attr(input, "aria-hidden") != Some("true") && (tree.attr(input, "tabindex") != Some("-1") || role == "radio")
}

/// What is drawn around an input that is laid out, but shrunk or clipped to nothing.
fn widget_around(document: &Prose, input: NodeId) -> Option<NodeId> {
    let tree = document.tree;
    tree.live(input).filter(|live| live.rect.is_some() && !live.style.invisible)?;
    let hidden = tree.lineage(input).take_while(|&node| !document.is_visible(node)).last()?;
    let widget = tree.ancestors(hidden).take(2).find(|&above| drawn_box(tree, above).is_some())?;
    let is_alone = tree.descendants(hidden).len() <= 3 && !matches!(tree.tag(widget), "body" | "form" | "main");
    (is_alone && drawn_box(tree, widget)?.height <= TALLEST_WIDGET).then_some(widget)
}
