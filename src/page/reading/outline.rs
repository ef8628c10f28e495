//! Groups a page's blocks: by their headings, by their path in the tree, and by their text.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::block::BlockKind;
use super::prose::Prose;
use crate::page::snapshot::NodeId;

/// The box around a heading may hold this many bytes more, such as a link to see all.
const BESIDE_HEADING: usize = 40;

#[derive(Debug)]
pub struct Outline {
    /// The offsets in the page's text of its start, each heading and its end.
    cuts: Vec<usize>,
    /// For each block, its group of peers and the number of blocks with its text.
    groups: Vec<usize>,
    copies: Vec<usize>,
    /// The bytes of text in each group.
    lengths: Vec<usize>,
}

impl Outline {
    pub fn of(document: &Prose) -> Self {
        let (blocks, paths) = (document.blocks().all(), paths(document));
        let (mut by_path, mut by_text) = (FxHashMap::default(), FxHashMap::<&str, usize>::default());
        let (mut cuts, mut groups, mut lengths) = (vec![0], Vec::new(), Vec::new());
        for block in blocks {
            let group = *by_path.entry(paths[block.node as usize]).or_insert(lengths.len());
            lengths.resize(by_path.len(), 0);
            lengths[group] += document.span(block.node).len();
            groups.push(group);
            *by_text.entry(document.readable(block.node)).or_default() += 1;
            cuts.extend(matches!(block.kind, BlockKind::Heading(_)).then(|| document.text_before(block.node)));
        }
        cuts.push(document.whole_text().len());
        let copies = blocks.iter().map(|block| by_text[document.readable(block.node)]).collect();
        Self { cuts, groups, copies, lengths }
    }

    /// The stretch of the page's text between the headings around an offset.
    pub fn section_at(&self, offset: usize) -> Range<usize> {
        let next = self.cuts.partition_point(|&cut| cut <= offset).min(self.cuts.len() - 1);
        self.cuts[next - 1]..self.cuts[next]
    }

    /// The group of the block with this index, and the bytes of text in that group.
    pub fn peers(&self, block: usize) -> (usize, usize) {
        (self.groups[block], self.lengths[self.groups[block]])
    }

    pub fn peer_groups(&self) -> usize {
        self.lengths.len()
    }

    /// How many blocks have the text of the one with this index.
    pub fn copies(&self, block: usize) -> usize {
        self.copies[block]
    }
}

/// For each node with text, a hash of the tags and first classes from the root down to it.
fn paths(document: &Prose) -> Vec<u64> {
    let tree = document.tree;
    let mut paths = vec![0; tree.node_count()];
    for node in tree.ids().filter(|&node| !document.text_of(node..tree.end(node)).is_empty()) {
        let class = tree.attr(node, "class").and_then(|classes| classes.split_whitespace().next());
        let above = paths[tree.parent(node).unwrap_or(0) as usize];
        paths[node as usize] = FxBuildHasher.hash_one((above, tree.tag(node), class));
    }
    paths
}

/// A heading's own box and the siblings after it, up to one that opens with a heading of the same rank or higher.
pub fn section(document: &Prose, heading: NodeId) -> impl Iterator<Item = NodeId> {
    let tree = document.tree;
    let rank = move |node: NodeId| match document.blocks().first_from(node)?.kind {
        BlockKind::Heading(level) => Some(level),
        _ => None,
    };
    let (own, own_rank) = (document.span(heading), rank(heading).unwrap_or(u8::MAX));
    let is_its_box = |&above: &NodeId| {
        let span = document.span(above);
        span.start == own.start && span.len() <= own.len() + BESIDE_HEADING
    };
    let start = tree.ancestors(heading).take_while(is_its_box).last().unwrap_or(heading);
    let end = tree.parent(start).map_or(0, |parent| tree.end(parent));
    let siblings = std::iter::successors(Some(start), move |&node| Some(tree.end(node)).filter(|&next| next < end));
    let worded = siblings.filter(move |&node| !document.text_of(node..tree.end(node)).is_empty());
    // What directly follows may be a list of cards, whose titles are headings of any rank.
    let goes_on = move |&(place, node): &(usize, NodeId)| {
        rank(node).is_none_or(|rank| rank > own_rank)
            || place == 0
            || (place == 1 && document.blocks().get(node).is_none())
    };
    worded.enumerate().take_while(goes_on).map(|(_, node)| node)
}
