//! Measures how the text of some nodes is spread over a page: around a block, among its peers, and in each element.

use std::cell::OnceCell;
use std::ops::Range;

use crate::page::document::Document;
use crate::page::snapshot::NodeId;

/// The bytes of text that count as just before or after a node: a paragraph or so.
const NEARBY: usize = 300;
/// The bytes of text that make an element a region: a few paragraphs.
const REGION: usize = 1000;

/// Some text that a node belongs with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Own,
    Before,
    After,
    /// All text before the node.
    Earlier,
    /// The nearest element above that has more text.
    Siblings,
    Region,
    /// From the heading before the node to the next.
    Section,
    /// The blocks at the same path of tags and classes.
    Peers,
}

/// The text that some nodes hold.
#[derive(Debug, Clone)]
pub struct Spread {
    /// Stretches of the page's text in order, each with the length of those before it.
    spans: Vec<(Range<usize>, usize)>,
    by_peers: OnceCell<Vec<usize>>,
}

impl Spread {
    /// `nodes` are in document order.
    pub fn of(document: &Document, nodes: &[NodeId]) -> Self {
        let mut spans: Vec<(Range<usize>, usize)> = Vec::new();
        let (mut end, mut length) = (0, 0);
        for span in nodes.iter().map(|&node| document.span(node)) {
            if span.end > end {
                let new = span.start.max(end)..span.end;
                spans.push((new.clone(), length));
                (end, length) = (new.end, length + new.len());
            }
        }
        Self { spans, by_peers: OnceCell::new() }
    }

    pub fn length(&self) -> usize {
        self.before(usize::MAX)
    }

    fn before(&self, offset: usize) -> usize {
        let started = &self.spans[..self.spans.partition_point(|(span, _)| span.start < offset)];
        started.last().map_or(0, |(span, earlier)| earlier + span.end.min(offset) - span.start)
    }

    fn within(&self, span: Range<usize>) -> usize {
        self.before(span.end) - self.before(span.start)
    }

    /// How many bytes of a node's scope are covered, and how many it has.
    pub fn measure(&self, document: &Document, node: NodeId, scope: Scope) -> Option<(usize, usize)> {
        let own = document.span(node);
        let above = |least: usize| {
            let mut spans = document.tree.ancestors(node).map(|above| document.span(above));
            spans.find(|span| span.len() >= least).unwrap_or(0..document.whole_text().len())
        };
        let span = match scope {
            Scope::Own => own,
            Scope::Before => own.start.saturating_sub(NEARBY)..own.start,
            Scope::After => own.end..own.end + NEARBY,
            Scope::Earlier => 0..own.start,
            Scope::Siblings => above(own.len() + 1),
            Scope::Region => above(REGION),
            Scope::Section => document.outline().section_at(own.start),
            Scope::Peers => {
                let (group, length) = document.outline().peers(document.blocks().index_of(node)?);
                return Some((self.by_peers.get_or_init(|| self.count_by_peers(document))[group], length));
            }
        };
        Some((self.within(span.clone()), span.len()))
    }

    fn count_by_peers(&self, document: &Document) -> Vec<usize> {
        let mut covered = vec![0; document.outline().peer_groups()];
        for (index, block) in document.blocks().all().iter().enumerate() {
            covered[document.outline().peers(index).0] += self.within(document.span(block.node));
        }
        covered
    }

    /// The element with the most of this text and the least of any other, by their F1. Of equals, the innermost.
    pub fn densest(&self, document: &Document) -> Option<NodeId> {
        let fit = |node: NodeId| {
            let span = document.span(node);
            let covered = Some(self.within(span.clone())).filter(|&covered| covered > 0)?;
            Some((covered as f64 / (span.len() + self.length()) as f64, node))
        };
        let elements = document.tree.ids().filter(|&node| document.tree.is_element(node));
        elements.filter_map(fit).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }
}
