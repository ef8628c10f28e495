//! Finds the stretches of a text that say again, word for word, what an earlier one said.
//!
//! Pages hold a list once for wide screens and once for narrow ones, and a reply quotes its question. But two plans may
//! have one feature, and two rows one text. So a stretch is a copy only if it is whole, and its place gives it away.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::page::{BlockKind, Document, NodeId};

/// The least bytes of a copy that directly follows its original, or that is set in other markup.
const SHORTEST: usize = 50;
/// From this many bytes on, a stretch is a copy wherever it stands.
const LONG: usize = 500;

/// What is compared of one block.
struct Line<'d> {
    /// None if it may be said twice.
    text: Option<&'d str>,
    parent: Option<NodeId>,
    peers: Option<usize>,
    /// It stands right under a heading that no other block has, whether or not that is content.
    is_headed: bool,
}

/// For each of `blocks`, whether it is part of a copy. Only those that `is_said_once` can be.
pub fn copies(document: &Document, blocks: &[NodeId], is_said_once: impl Fn(NodeId) -> bool) -> Vec<bool> {
    let line = |&node: &NodeId| Line {
        text: is_said_once(node).then(|| document.readable(node)),
        parent: document.tree.parent(node),
        peers: document.blocks().index_of(node).map(|index| document.outline().peers(index).0),
        is_headed: document.blocks().index_of(node).and_then(|index| index.checked_sub(1)).is_some_and(|before| {
            matches!(document.blocks().all()[before].kind, BlockKind::Heading(_))
                && document.outline().copies(before) == 1
        }),
    };
    let lines: Vec<Line> = blocks.iter().map(line).collect();
    let (mut firsts, mut is_copy) = (FxHashMap::default(), vec![false; lines.len()]);
    // `stays_to` is the end of the last stretch that stays.
    let (mut start, mut stays_to) = (0, 0);
    while let Some(line) = lines.get(start) {
        let original = line.text.map_or(start, |text| *firsts.entry(text).or_insert(start));
        let pairs = lines[original..start].iter().zip(&lines[start..]);
        let count = pairs.take_while(|(earlier, later)| later.text.is_some() && earlier.text == later.text).count();
        let stretch = start..start + count.max(1);
        if count > 0 && is_a_copy(&lines, stretch.clone(), original, original + count >= stays_to) {
            is_copy[stretch.clone()].fill(true);
        } else {
            stays_to = stretch.end;
        }
        start = stretch.end;
    }
    is_copy
}

fn is_a_copy(lines: &[Line], stretch: Range<usize>, original: usize, follows_it: bool) -> bool {
    let are_of_one_list = |a: usize, b: usize| {
        lines.get(b).is_some_and(|other| (lines[a].parent, lines[a].peers) == (other.parent, other.peers))
    };
    let (first, last) = (stretch.start, stretch.end - 1);
    if are_of_one_list(first, original) || are_of_one_list(first, first - 1) || are_of_one_list(last, last + 1) {
        return false;
    }
    let length: usize = lines[stretch].iter().filter_map(|line| line.text).map(str::len).sum();
    let is_given_away = !lines[first].is_headed && (follows_it || lines[first].peers != lines[original].peers);
    length >= if is_given_away { SHORTEST } else { LONG }
}
