//! The part of a page that an output is limited to.

use std::ops::Range;

use crate::page::{NodeId, Snapshot};

/// For each node, how many of those before it are in the part. The whole page needs no count.
pub struct Part(Option<Vec<u32>>);

impl Part {
    pub const WHOLE: Self = Self(None);

    /// The ranges may overlap, and come in any order.
    pub fn of(tree: &Snapshot, ranges: impl IntoIterator<Item = Range<NodeId>>) -> Self {
        let mut ends = vec![0; tree.node_count()];
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            ends[range.start as usize] = range.end.max(ends[range.start as usize]);
        }
        let (mut counts, mut count, mut reach) = (vec![0], 0, 0);
        for (node, end) in (0..).zip(ends) {
            reach = end.max(reach);
            count += u32::from(node < reach);
            counts.push(count);
        }
        Self(Some(counts))
    }

    pub fn has(&self, node: NodeId) -> bool {
        self.meets(&(node..node + 1))
    }

    pub fn meets(&self, nodes: &Range<NodeId>) -> bool {
        self.0.as_ref().is_none_or(|counts| counts[nodes.start as usize] < counts[nodes.end as usize])
    }
}
