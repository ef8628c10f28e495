//! Finds the labels that stand in one block and have their value in the next.

use std::ops::Range;

use super::repeat::has_twin;
use crate::page::document::Document;
use crate::page::reading::{Block, BlockKind};
use crate::page::snapshot::NodeId;
use crate::text::COLONS;

/// In bytes.
const LONGEST_LABEL: usize = 60;
const LONGEST_VALUE: usize = 160;
const LONGEST_FIGURE: usize = 24;
/// How far above its block a `dt`, `dd` or `label` may be.
const WRAPPERS: usize = 5;

/// The places in the page's blocks of each label with its value, and perhaps a note such as a trend.
pub fn pairs(document: &Document) -> Vec<Range<usize>> {
    let blocks = document.blocks().all();
    let (mut found, mut start) = (Vec::new(), 0);
    while start + 1 < blocks.len() {
        let rest = &blocks[start..];
        let boxed = [3, 2].into_iter().find(|&count| rest.get(..count).is_some_and(|group| is_card(document, group)));
        let count = boxed.or_else(|| is_marked_pair(document, &rest[0], &rest[1]).then_some(2));
        found.extend(count.map(|count| start..start + count));
        start += count.unwrap_or(1);
    }
    found
}

fn text<'d>(document: &'d Document, block: &Block) -> &'d str {
    document.text_of(block.nodes.clone())
}

fn is_plain(block: &Block) -> bool {
    !matches!(block.kind, BlockKind::Row | BlockKind::Code | BlockKind::Heading(1))
}

/// Short lines with a box to themselves: a figure and its name, in either order, or one of several like boxes.
fn is_card(document: &Document, group: &[Block]) -> bool {
    let is_figure = |block: &Block| {
        let text = text(document, block);
        text.len() <= LONGEST_FIGURE && text.chars().filter(|c| c.is_numeric()).count() * 3 >= text.chars().count()
    };
    let (first, last) = (&group[0], &group[group.len() - 1]);
    let holder = || document.tree.common_ancestor(first.node, last.node);
    let length = document.text_of(first.nodes.start..last.nodes.end).len();
    let holds_no_more = |&above: &NodeId| document.readable(above).len() == length;
    let is_repeated = || {
        document
            .tree
            .lineage(holder())
            .take_while(holds_no_more)
            .any(|own| document.tree.attr(own, "class").is_some() && has_twin(document.tree, own))
    };
    group.iter().all(|block| is_plain(block) && text(document, block).len() <= LONGEST_LABEL)
        && group[1..].iter().all(|block| block.kind != BlockKind::Item)
        && holds_no_more(&holder())
        && (is_figure(first) != is_figure(&group[1]) || is_repeated())
}

/// A term with its description, or a label that says that it is one and has no field.
fn is_marked_pair(document: &Document, label: &Block, value: &Block) -> bool {
    let tree = document.tree;
    let around = |block: &Block, tag| tree.lineage(block.node).take(WRAPPERS).find(|&above| tree.tag(above) == tag);
    let is_label = |block: &Block| text(document, block).ends_with(COLONS) || around(block, "label").is_some();
    let has_no_field = || {
        let between: Range<NodeId> = label.nodes.start..value.nodes.end;
        let controls = document.controls().all();
        let next = controls.get(controls.partition_point(|control| control.node < between.start));
        !next.is_some_and(|control| between.contains(&control.node))
            && around(label, "label").is_none_or(|own| {
                let first = controls.get(controls.partition_point(|control| control.node < own));
                tree.attr(own, "for").is_none() && !first.is_some_and(|control| tree.contains(own, control.node))
            })
    };
    let are_neighbours = || {
        let top = tree.depth(tree.common_ancestor(label.node, value.node));
        tree.depth(label.node).max(tree.depth(value.node)) - top <= WRAPPERS
    };
    let is_term = around(label, "dt").is_some() && around(value, "dd").is_some() && value.kind != BlockKind::Item;
    let is_value = || value.kind == BlockKind::Paragraph && !is_label(value);
    is_plain(label)
        && is_plain(value)
        && text(document, label).len() <= LONGEST_LABEL
        && text(document, value).len() <= LONGEST_VALUE
        && (is_term || is_label(label) && is_value() && has_no_field() && are_neighbours())
}
