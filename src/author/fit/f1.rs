//! The F1 of one page's words or snippets: as the engine would cut them, and as a smooth loss to fit on.

use super::model::Example;
use crate::engine::{best_cut, probability};

/// A page's F1 weighs this much against the likelihood of its words. Likelihood alone spends the weights on the
/// few pages that nothing explains; F1 alone leaves the probabilities too sure to cut by.
const PAGE_WEIGHT: f64 = 28.0;

fn probabilities<'a>(blocks: impl Iterator<Item = &'a Example>, shifts: &[f64]) -> Vec<f64> {
    blocks.map(|block| probability(block.choices[0].shifted(shifts))).collect()
}

/// The F1 if each block is kept to the given degree, and the sum of kept and wanted words that it is divided by.
fn f1<'a>(kept: impl Iterator<Item = (&'a Example, f64)>) -> (f64, f64) {
    let (right, whole) = kept.fold((0.0, f64::MIN_POSITIVE), |(right, whole), (block, degree)| {
        (right + block.weight * block.share * degree, whole + block.weight * (block.share + degree))
    });
    (2.0 * right / whole, whole)
}

pub fn as_cut(blocks: &[Example], shifts: &[f64]) -> f64 {
    let chances = probabilities(blocks.iter(), shifts);
    let cut = best_cut(&chances, &Vec::from_iter(blocks.iter().map(|block| block.length)));
    f1(blocks.iter().zip(chances.iter().map(|&chance| f64::from(chance >= cut)))).0
}

/// What the expected F1 lacks of 1. Its slopes are added to `gradient`.
pub fn loss(blocks: &[&Example], shifts: &[f64], gradient: &mut [f64]) -> f64 {
    let chances = probabilities(blocks.iter().copied(), shifts);
    let (expected, whole) = f1(blocks.iter().copied().zip(chances.iter().copied()));
    let weight = PAGE_WEIGHT * blocks[0].trust;
    for (block, chance) in blocks.iter().zip(chances) {
        let push = weight * block.weight * chance * (1.0 - chance) * (expected - 2.0 * block.share) / whole;
        block.choices[0].terms.iter().for_each(|&(number, slope)| gradient[number as usize] += push * f64::from(slope));
    }
    weight * (1.0 - expected)
}
