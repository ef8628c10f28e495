//! Ranks what may stand under Info: blocks of text, labels joined to their values, titles, and canvases.

use super::units::units;
use crate::engine::analysis::Analysis;
use crate::engine::reading::{Canvas, Listing, Passage, Rank, Unit};
use crate::page::{Block, BlockKind, NodeId, pairs, undrawn_rows};
use crate::text::{COLONS, lead_length, tidy};

/// Longer code is first shown by the lines that start within this many bytes.
const CODE_LEAD: usize = 240;
/// In bytes. A longer text that ends in a colon says something by itself.
const LONGEST_BARE_LABEL: usize = 30;

impl Analysis<'_> {
    /// In page order, without what the rows of `listings` say.
    pub(in crate::engine) fn passages(&self, listings: &[Listing]) -> (Vec<Passage>, Vec<Unit>) {
        let document = self.document();
        let rows = listings.iter().flat_map(|listing| listing.heading.iter().chain(&listing.rows));
        let mut rows: Vec<_> = rows.map(|row| &row.nodes).collect();
        rows.sort_unstable_by_key(|row| row.start);
        let is_passage = |&node: &NodeId| {
            let is_original = |block: usize| !self.judged_blocks()[block].is_copy;
            (document.blocks().index_of(node).is_some_and(is_original) || document.tree.tag(node) == "canvas")
                && !rows[..rows.partition_point(|row| row.start <= node)].last().is_some_and(|row| row.contains(&node))
        };
        let mut among: Vec<NodeId> = match self.rules.passages.among.as_ref() {
            Some(among) => self.eval(among).sorted_nodes().to_vec(),
            None => self.main_blocks().map(|block| block.node).collect(),
        };
        among.retain(is_passage);
        let context = self.rules.context.as_ref().map(|rule| self.eval(rule)).unwrap_or_default();
        let mut nodes = self.ranked(among);
        nodes.extend(context.sorted_nodes().iter().copied().filter(is_passage).map(|node| (node, None)));
        nodes.sort_by_key(|(node, _)| *node);
        nodes.dedup_by_key(|(node, _)| *node);

        let undrawn = undrawn_rows(document);
        let passage = |(node, rank): (NodeId, Option<Rank>)| Passage {
            undrawn: undrawn.get(&node).copied().unwrap_or_default(),
            rank,
            ..self.passage(node)
        };
        let passages = self.without_bare_labels(self.with_pairs_joined(nodes.into_iter().map(passage).collect()));
        let titles = self.titles();
        let mut passages = self.with_titles(passages, &titles);
        let titled: Vec<NodeId> = titles.into_iter().map(|(part, _)| part).collect();
        let units = units(document, &mut passages, &titled);
        (passages, units)
    }

    /// Those of the nodes that reach the threshold.
    fn ranked(&self, nodes: Vec<NodeId>) -> Vec<(NodeId, Option<Rank>)> {
        let candidates: Vec<_> = nodes.iter().copied().map(Some).collect();
        let [leads, rests] =
            [&self.rules.passages, &self.rules.passage_rests].map(|scorer| self.margins(scorer, &candidates));
        let ranks = leads.into_iter().zip(rests).map(|(lead, rest)| Rank { lead, rest: lead + rest.min(0.0) });
        nodes
            .into_iter()
            .zip(ranks)
            .filter(|(_, rank)| rank.lead >= 0.0)
            .map(|(node, rank)| (node, Some(rank)))
            .collect()
    }

    fn passage(&self, node: NodeId) -> Passage {
        let document = self.document();
        let Some(block) = document.blocks().get(node) else {
            return Passage { canvas: self.canvas(node), ..line_at(node, String::new()) };
        };
        let mut lead = block.shown_line(document);
        let rest = lead.split_off(match block.kind {
            BlockKind::Code => code_lead_length(&lead),
            BlockKind::Row | BlockKind::Heading(_) => lead.len(),
            _ => lead_length(&lead),
        });
        Passage {
            nodes: node..block.nodes.end,
            kind: block.kind,
            marker: block.marker(document),
            canvas: self.canvas(node),
            rest,
            ..line_at(node, lead)
        }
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
            let rank = Rank::best(earlier.and_then(|earlier| earlier.rank), passage.rank);
            let parts: Vec<String> = group.iter().map(|part| part.shown_line(document)).collect();
            let parts: Vec<&str> = parts.iter().map(|part| part.trim_end_matches(COLONS)).collect();
            joined.push(Passage { nodes, kind: BlockKind::Row, rank, ..line_at(group[0].node, parts.join(" | ")) });
        }
        joined
    }

    /// A label whose value is a control, or a fact that another section gives, would seem to name the next line.
    fn without_bare_labels(&self, passages: Vec<Passage>) -> Vec<Passage> {
        let document = self.document();
        let next_starts: Vec<_> = passages.iter().skip(1).map(|next| Some(next.nodes.start)).chain([None]).collect();
        let is_bare = |passage: &Passage, next: Option<NodeId>| {
            let value = document.blocks().first_from(passage.nodes.end).map(|block| block.node);
            passage.kind == BlockKind::Paragraph
                && passage.length() <= LONGEST_BARE_LABEL
                && passage.lead.ends_with(COLONS)
                && next.is_some_and(|next| value.is_some_and(|value| value < next))
        };
        let passages = passages.into_iter().zip(next_starts);
        passages.filter(|(passage, next)| !is_bare(passage, *next)).map(|(passage, _)| passage).collect()
    }

    /// A title stands before the first passage of its part.
    fn with_titles(&self, passages: Vec<Passage>, titles: &[(NodeId, String)]) -> Vec<Passage> {
        let (mut all, mut titles) = (Vec::with_capacity(passages.len()), titles.iter().peekable());
        for passage in passages {
            while let Some((part, title)) = titles.next_if(|(part, _)| *part <= passage.nodes.start) {
                let holds_it = self.document().tree.contains(*part, passage.nodes.start);
                all.extend(holds_it.then(|| Passage { nodes: *part..*part, ..line_at(*part, title.clone()) }));
            }
            all.push(passage);
        }
        all
    }
}

fn line_at(node: NodeId, lead: String) -> Passage {
    Passage {
        nodes: node..node + 1,
        kind: BlockKind::Paragraph,
        marker: String::new(),
        canvas: None,
        undrawn: 0,
        lead,
        rest: String::new(),
        rank: None,
        series: None,
        card: None,
    }
}

fn code_lead_length(code: &str) -> usize {
    let mut breaks = code.match_indices('\n').map(|(at, _)| at);
    breaks.find(|&at| at >= CODE_LEAD).filter(|at| code.len() - at >= CODE_LEAD).unwrap_or(code.len())
}
