//! Ranks what may stand under Info: blocks of text, labels joined to their values, and canvases.

use crate::engine::analysis::Analysis;
use crate::engine::reading::{Canvas, Listing, Passage};
use crate::page::{Block, BlockKind, NodeId, pairs, undrawn_rows};
use crate::text::{lead_length, tidy};

impl Analysis<'_> {
    /// In page order, without what the rows of `listings` say.
    pub(in crate::engine) fn passages(&self, listings: &[Listing]) -> Vec<Passage> {
        let document = self.document();
        let is_passage = |&node: &NodeId| document.blocks().get(node).is_some() || document.tree.tag(node) == "canvas";
        let mut nodes: Vec<NodeId> = match self.rules.passages.among.as_ref().map(|among| self.eval(among)) {
            Some(among) => among.sorted_nodes().iter().copied().filter(is_passage).collect(),
            None => self.main_blocks().map(|block| block.node).collect(),
        };
        let rows = listings.iter().flat_map(|listing| listing.heading.iter().chain(&listing.rows));
        let mut rows: Vec<_> = rows.map(|row| &row.nodes).collect();
        rows.sort_unstable_by_key(|row| row.start);
        nodes.retain(|node| {
            !rows[..rows.partition_point(|row| row.start <= *node)].last().is_some_and(|row| row.contains(node))
        });
        let candidates: Vec<_> = nodes.iter().copied().map(Some).collect();
        let [priorities, rests] =
            [&self.rules.passages, &self.rules.passage_rests].map(|scorer| self.margins(scorer, &candidates));
        let undrawn = undrawn_rows(document);
        let passage = |((node, priority), rest_margin): ((NodeId, f64), f64)| {
            let block = document.blocks().get(node);
            let mut lead = block.map(|block| block.shown_line(document)).unwrap_or_default();
            let rest = lead.split_off(lead_length(&lead));
            Passage {
                nodes: node..block.map_or(node + 1, |block| block.nodes.end),
                kind: block.map_or(BlockKind::Paragraph, |block| block.kind),
                canvas: self.canvas(node),
                undrawn: undrawn.get(&node).copied().unwrap_or_default(),
                lead,
                rest,
                priority,
                rest_priority: priority + rest_margin.min(0.0),
            }
        };
        let ranked = nodes.into_iter().zip(priorities).zip(rests);
        self.with_pairs_joined(ranked.filter(|((_, priority), _)| *priority >= 0.0).map(passage).collect())
    }

    fn canvas(&self, node: NodeId) -> Option<Canvas> {
        let (document, tree) = (self.document(), self.document().tree);
        let label = || ["aria-label", "title"].into_iter().find_map(|name| tree.attr(node, name));
        (tree.tag(node) == "canvas").then(|| Canvas {
            label: label().map(tidy).filter(|label| !label.is_empty()),
            has_fallback: !document.readable(node).is_empty(),
        })
    }

    /// A pair of which any part got in stands whole, at the rank of its best part.
    fn with_pairs_joined(&self, passages: Vec<Passage>) -> Vec<Passage> {
        let document = self.document();
        let paired = self.rules.paired.as_ref().map(|rule| self.eval(rule)).unwrap_or_default();
        if paired.is_empty() {
            return passages;
        }
        let groups = pairs(document).into_iter().map(|places| &document.blocks().all()[places]);
        let groups: Vec<&[Block]> =
            groups.filter(|group| group.iter().all(|part| paired.has_node(part.node))).collect();
        let mut joined: Vec<Passage> = Vec::with_capacity(passages.len());
        for passage in passages {
            let node = passage.nodes.start;
            let group = groups[..groups.partition_point(|group| group[0].node <= node)].last();
            let Some(group) =
                group.filter(|group| passage.canvas.is_none() && group.iter().any(|part| part.node == node))
            else {
                joined.push(passage);
                continue;
            };
            let nodes = group[0].node..group[group.len() - 1].nodes.end;
            let earlier = joined.pop_if(|last| last.nodes == nodes);
            let priority = earlier.map_or(passage.priority, |earlier| earlier.priority.max(passage.priority));
            let parts: Vec<&str> = group.iter().map(|part| document.text_of(part.nodes.clone())).collect();
            joined.push(Passage {
                nodes,
                kind: BlockKind::Row,
                canvas: None,
                undrawn: 0,
                lead: parts.iter().map(|part| part.trim_end_matches([':', '：'])).collect::<Vec<_>>().join(" | "),
                rest: String::new(),
                priority,
                rest_priority: priority,
            });
        }
        joined
    }
}
