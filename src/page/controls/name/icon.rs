//! Names an icon by the words of its class, id or file, where a pack knows them.

use crate::page::controls::widgets::Widgets;
use crate::page::reading::Prose;
use crate::page::snapshot::NodeId;
use crate::text::split_identifier;

/// An element with more nodes is more than an icon.
const MOST_NODES: usize = 40;
/// A phrase has at most this many words, and an attribute is searched for this many identifiers.
const LONGEST_PHRASE: usize = 3;
const MOST_IDENTIFIERS: usize = 24;

/// An id is chosen for this one control, and so says more than the icon, which says more than the control's classes.
pub fn of(document: &Prose, widgets: &Widgets, node: NodeId) -> Option<String> {
    let by_id = document.tree.attr(node, "id").and_then(|id| known(widgets, id));
    by_id.or_else(|| inside(document, widgets, node)).or_else(|| spelt(document, widgets, node))
}

/// The icon in an element. Of several, one that shows is the present one.
pub fn inside(document: &Prose, widgets: &Widgets, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let is_icon = |&inner: &NodeId| tree.is_element(inner) && !document.readable(inner).contains(char::is_alphanumeric);
    let parts = tree.descendants(node).take(MOST_NODES).filter(is_icon);
    let shows = |&inner: &NodeId| document.sight(inner) <= document.sight(node);
    parts.clone().filter(shows).chain(parts.take(3)).find_map(|inner| spelt(document, widgets, inner))
}

fn spelt(document: &Prose, widgets: &Widgets, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let file = match tree.tag(node) {
        "use" => tree.attr(node, "href").or_else(|| tree.attr(node, "xlink:href")),
        "img" => tree.attr(node, "src").and_then(|address| address.split('?').next()?.strip_suffix(".svg")),
        _ => None,
    };
    let values = widgets.icon_attributes.iter().filter_map(|name| tree.attr(node, name));
    let identifiers = values.flat_map(|value| value.split_whitespace().take(MOST_IDENTIFIERS));
    file.and_then(|file| file.rsplit(['/', '#']).next())
        .into_iter()
        .chain(identifiers)
        .find_map(|identifier| known(widgets, identifier))
}

/// The name for the longest phrase with which an identifier ends: `menu-close` closes, and `close-menu-item` is no icon.
fn known(widgets: &Widgets, identifier: &str) -> Option<String> {
    // Build tools add a hash to a class.
    let is_hash = |(_, end): &(&str, &str)| end.len() >= 5 && end.contains(|c: char| c.is_ascii_digit());
    let mut text = String::new();
    split_identifier(
        identifier.rsplit_once(['_', '-']).filter(is_hash).map_or(identifier, |(start, _)| start),
        &mut text,
    );
    let mut rest = text.trim_end();
    loop {
        let starts = rest.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]).take(LONGEST_PHRASE);
        if let Some(name) = starts.filter_map(|start| widgets.icons.get(&rest[start..])).last() {
            return Some(name.clone());
        }
        let is_ending =
            |(_, last): &(&str, &str)| widgets.icon_endings.contains(*last) || last.starts_with(char::is_numeric);
        rest = rest.rsplit_once(' ').filter(is_ending)?.0;
    }
}
