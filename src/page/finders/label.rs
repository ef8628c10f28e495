//! Reads what stands beside something: the value after a label, and the words around a value.

use std::ops::Range;

use crate::page::document::Document;
use crate::page::snapshot::NodeId;

/// A longer text is prose, not a label with its value.
const LONGEST_PAIR: usize = 160;
/// A label that stands alone has its value within this many nodes.
const NODES_APART: usize = 24;
/// The bytes of a caption on each side of its node.
const CAPTION_REACH: usize = 48;
const SEPARATORS: [char; 5] = [':', '：', '#', '№', '|'];

/// The value that a text node labels. `label_end` tells where in a text its label ends, if it has one.
pub fn labelled<'d>(
    document: &'d Document,
    text: NodeId,
    label_end: impl Fn(&str) -> Option<usize>,
) -> Option<&'d str> {
    let own = Some(document.text_of(text..text + 1)).filter(|own| !own.is_empty() && own.len() <= LONGEST_PAIR)?;
    let rest = &own[label_end(own)?..];
    let value = without_lead(rest);
    if value.is_empty() {
        return value_after(document, text);
    }
    // With only a space between them, "Brand new" would be a pair; a code with digits is one all the same.
    let is_parted = rest[..rest.len() - value.len()].contains(SEPARATORS);
    (is_parted || value.split(' ').next()?.contains(char::is_numeric)).then_some(value)
}

fn without_lead(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

fn value_after<'d>(document: &'d Document, label: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let mut following = (label + 1..tree.node_count() as NodeId).take(NODES_APART);
    let next = following.find(|&node| !without_lead(document.text_of(node..node + 1)).is_empty())?;
    let value = without_lead(document.text_of(next..next + 1));
    let is_label =
        value.ends_with(SEPARATORS) || tree.ancestors(next).any(|above| matches!(tree.tag(above), "th" | "dt"));
    (!is_label && value.len() <= LONGEST_PAIR).then_some(value)
}

/// A node's text with the words that go with it. Of the words between it and one of its `peers`, which are in
/// document order, each has those before it.
pub fn caption<'d>(document: &'d Document, node: NodeId, peers: &[NodeId]) -> &'d str {
    let text = document.whole_text();
    let span = |nodes: Range<NodeId>| document.text_before(nodes.start)..document.text_before(nodes.end);
    let (own, line) = (span(document.extent(node)), span(line_of(document, node)));
    let previous = peers[..peers.partition_point(|&peer| peer < node)].last();
    let floor = previous.map_or(0, |&peer| span(document.extent(peer)).end).min(own.start);
    let start = line.start.max(floor).max(own.start.saturating_sub(CAPTION_REACH));
    let next = peers.get(peers.partition_point(|&peer| peer < document.extent(node).end));
    let peer_follows = next.is_some_and(|&peer| document.text_before(peer) < line.end);
    let end = if peer_follows { own.end } else { line.end.min(own.end + CAPTION_REACH) };
    text[text.floor_char_boundary(start)..text.floor_char_boundary(end)].trim()
}

/// The block around a node, with the one before it if that is its label.
pub(super) fn line_of(document: &Document, node: NodeId) -> Range<NodeId> {
    let (tree, own) = (document.tree, document.extent(node));
    let blocks = document.blocks().all();
    let (before, from) = blocks.split_at(blocks.partition_point(|block| block.nodes.end <= own.start));
    let line = from.first().map(|block| block.nodes.clone()).filter(|line| line.start <= own.start);
    let line = line.map_or(own.clone(), |line| line.start..line.end.max(own.end));
    let label = before.last().filter(|block| {
        let words = document.text_of(block.nodes.clone());
        let is_pair = || {
            let both = document.readable(tree.common_ancestor(block.node, node));
            both.len() <= words.len() + document.text_of(line.clone()).len() + 1
                && !tree.tag(block.node).starts_with('h')
        };
        words.len() <= CAPTION_REACH && (words.ends_with(SEPARATORS) || tree.tag(block.node) == "dt" || is_pair())
    });
    label.map_or(line.start, |block| block.nodes.start)..line.end
}
