//! Chooses the blocks of text that make up the main content.

use super::repeats::copies;
use crate::dsl::Variables;
use crate::engine::analysis::{Analysis, once};
use crate::pack::SAID_ONCE;
use crate::page::{Block, BlockKind};

/// The verdict on one block.
#[derive(Debug, Clone, Copy)]
pub struct Judged {
    /// How likely it is main content.
    pub probability: f64,
    pub kept: bool,
    /// Whether it is dropped only because the content has its text already.
    pub is_copy: bool,
}

impl Analysis<'_> {
    /// The verdict on each block of the page, in order.
    pub fn judged_blocks(&self) -> &[Judged] {
        once::<Vec<_>>(&self.content, || {
            let blocks = self.document().blocks().all();
            let candidates: Vec<_> = blocks.iter().map(|block| Some(block.node)).collect();
            let margins = self.margins(&self.rules.content_for(self.page_type()), &candidates);
            let probabilities: Vec<f64> = margins.into_iter().map(probability).collect();
            let lengths: Vec<f64> =
                blocks.iter().map(|block| self.document().readable(block.node).len() as f64).collect();
            let cut = best_cut(&probabilities, &lengths);
            let judge = |probability| Judged { probability, kept: probability >= cut, is_copy: false };
            let mut judged: Vec<_> = probabilities.into_iter().map(judge).collect();
            self.drop_copies(blocks, &mut judged);
            judged
        })
    }

    fn drop_copies(&self, blocks: &[Block], judged: &mut [Judged]) {
        let said_once = self.value(SAID_ONCE);
        let kept = blocks.iter().map(|block| block.node).zip(judged).filter(|(_, judged)| judged.kept);
        let (nodes, verdicts): (Vec<_>, Vec<_>) = kept.unzip();
        let copies = copies(self.document(), &nodes, |node| said_once.has_node(node));
        for (verdict, is_copy) in verdicts.into_iter().zip(copies) {
            (verdict.kept, verdict.is_copy) = (!is_copy, is_copy);
        }
    }

    pub fn main_blocks(&self) -> impl Iterator<Item = &Block> {
        let judged = self.document().blocks().all().iter().zip(self.judged_blocks());
        judged.filter(|(_, judged)| judged.kept).map(|(block, _)| block)
    }

    /// The main blocks under the page's headline. Fitted weights often drop it, since data sets keep titles apart.
    pub fn headed_blocks(&self) -> impl Iterator<Item = &Block> {
        let is_headline = |block: &&Block| block.kind == BlockKind::Heading(1);
        let start = self.main_blocks().next().map_or(0, |first| first.node);
        let before = self.document().blocks().all().iter().take_while(|block| block.node < start);
        let headline =
            before.filter(is_headline).last().filter(|_| !self.main_blocks().any(|block| is_headline(&block)));
        headline.into_iter().chain(self.main_blocks())
    }
}

pub fn probability(margin: f64) -> f64 {
    1.0 / (1.0 + (-margin).exp())
}

/// The probability from which to keep blocks, so that the expected F1 of the kept text peaks.
pub fn best_cut(probabilities: &[f64], lengths: &[f64]) -> f64 {
    let mut blocks: Vec<(f64, f64)> = probabilities.iter().copied().zip(lengths.iter().copied()).collect();
    blocks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let wanted: f64 = blocks.iter().map(|(probability, length)| probability * length).sum();
    let (mut kept, mut right, mut best) = (0.0, 0.0, (0.0, 1.0));
    for (probability, length) in blocks {
        kept += length;
        right += probability * length;
        let f1 = 2.0 * right / (kept + wanted);
        if f1 > best.0 {
            best = (f1, probability);
        }
    }
    best.1
}
