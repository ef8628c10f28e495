//! The engine's choice as a probability, and how badly shifted numbers explain the labels.
//!
//! The engine takes the label furthest above its threshold, or none. That is the likeliest outcome of a softmax over
//! the margins in which "none" has the margin 0. With one label, as for content, it is logistic regression.

use std::sync::Arc;

use super::{f1, solve};

/// One label that an example could get.
#[derive(Debug)]
pub struct Choice {
    pub label: Arc<str>,
    pub accepted: bool,
    /// Its sum less its threshold, with the numbers as written.
    pub margin: f64,
    /// How far the margin moves with each number, by the number's index.
    pub terms: Vec<(u32, f32)>,
}

impl Choice {
    pub fn shifted(&self, shifts: &[f64]) -> f64 {
        self.terms.iter().fold(self.margin, |sum, &(number, slope)| sum + shifts[number as usize] * f64::from(slope))
    }
}

/// A page, form, field or block with its right answer.
#[derive(Debug)]
pub struct Example {
    /// The index of its page.
    pub page: usize,
    /// The answer in the data set's words. Without one, it shapes the fit but is not scored.
    pub wanted: Option<String>,
    pub choices: Vec<Choice>,
    /// Whether it is right to give no label.
    pub none_accepted: bool,
    /// The share of it for which the accepted labels are right: below 1 only for a block that is partly content.
    pub share: f64,
    /// 0 for a block of which the labels say nothing.
    pub weight: f64,
    /// How much the F1 of a block's page counts, beside that of a page whose whole content is labelled.
    pub trust: f64,
    /// The bytes of a block, by which the engine cuts its page.
    pub length: f64,
}

impl Example {
    /// The engine's choice: the highest margin that is not negative, and of equals the earlier.
    pub fn chosen(&self, shifts: &[f64]) -> Option<&Choice> {
        let reached = self.choices.iter().map(|choice| (choice, choice.shifted(shifts))).filter(|(_, at)| *at >= 0.0);
        reached.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(choice, _)| choice)
    }

    pub fn is_right(&self, shifts: &[f64]) -> bool {
        self.chosen(shifts).map_or(self.none_accepted, |choice| choice.accepted)
    }

    /// The negative log-likelihood, whose slopes are added to `gradient`. `odds` is scratch space.
    fn loss(&self, shifts: &[f64], gradient: &mut [f64], odds: &mut Vec<f64>) -> f64 {
        odds.clear();
        odds.extend(self.choices.iter().map(|choice| choice.shifted(shifts)));
        let top = odds.iter().copied().fold(0.0, f64::max);
        odds.iter_mut().for_each(|margin| *margin = (*margin - top).exp());

        // Each is a pair of the refused labels' and the accepted labels'.
        let (mut masses, shares) = ([f64::MIN_POSITIVE; 2], [1.0 - self.share, self.share]);
        masses[usize::from(self.none_accepted)] += (-top).exp();
        self.choices.iter().zip(&*odds).for_each(|(choice, odds)| masses[usize::from(choice.accepted)] += odds);
        let whole = masses[0] + masses[1];
        for (choice, odds) in self.choices.iter().zip(&*odds) {
            let side = usize::from(choice.accepted);
            let push = self.weight * (odds / whole - shares[side] * (odds / masses[side]));
            choice.terms.iter().for_each(|&(number, slope)| gradient[number as usize] += push * f64::from(slope));
        }
        self.weight * (whole.ln() - shares[0] * masses[0].ln() - shares[1] * masses[1].ln())
    }
}

/// Where one number is drawn to.
#[derive(Debug, Clone, Copy)]
pub enum Anchor {
    /// It does not move.
    Fixed,
    /// To this shift.
    At(f64),
    /// To this far beyond the shift of the number with this index.
    Beside(usize, f64),
}

/// What is believed of the numbers before any page is seen.
#[derive(Debug)]
pub struct Prior {
    pub anchors: Vec<Anchor>,
    /// The cost of lying 1 from the anchor is half of this.
    pub pull: f64,
    /// Whether the examples are blocks, so that each page's F1 counts too.
    pub by_page: bool,
}

/// One page type has few pages, so its numbers are held to the general ones this many times as firmly.
const KINSHIP: f64 = 5.0;

impl Prior {
    /// Adds its slopes to `gradient`, and clears those of the numbers that may not move.
    fn loss(&self, shifts: &[f64], gradient: &mut [f64]) -> f64 {
        let mut loss = 0.0;
        // Backwards, since a number comes after the one that it is anchored beside.
        for (index, anchor) in self.anchors.iter().enumerate().rev() {
            let (distance, pull) = match *anchor {
                Anchor::Fixed => {
                    gradient[index] = 0.0;
                    continue;
                }
                Anchor::At(shift) => (shifts[index] - shift, self.pull),
                Anchor::Beside(other, shift) => {
                    let distance = shifts[index] - shifts[other] - shift;
                    gradient[other] -= KINSHIP * self.pull * distance;
                    (distance, KINSHIP * self.pull)
                }
            };
            gradient[index] += pull * distance;
            loss += pull * distance * distance / 2.0;
        }
        loss
    }

    /// The shifts that explain the examples best.
    pub fn fit(&self, examples: &[&Example]) -> Vec<f64> {
        /// The variance of a choice that is right nine times in ten, as a guess at the loss's curvature.
        const VARIANCE: f64 = 0.09;
        let mut curvatures = vec![self.pull; self.anchors.len()];
        for example in examples {
            for &(number, slope) in example.choices.iter().flat_map(|choice| &choice.terms) {
                curvatures[number as usize] += VARIANCE * example.weight * f64::from(slope * slope);
            }
        }
        let mut odds = Vec::new();
        solve::minimise(&curvatures, |shifts, gradient| {
            let misfit: f64 = examples.iter().map(|example| example.loss(shifts, gradient, &mut odds)).sum();
            let pages = examples.chunk_by(|a, b| a.page == b.page).take_while(|_| self.by_page);
            let shortfall: f64 = pages.map(|blocks| f1::loss(blocks, shifts, gradient)).sum();
            misfit + shortfall + self.loss(shifts, gradient)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(share: f64, numbers: &[u32]) -> Example {
        let terms = numbers.iter().map(|&number| (number, 1.0)).collect();
        let choices = vec![Choice { label: "".into(), accepted: true, margin: 0.0, terms }];
        Example { page: 0, wanted: None, choices, none_accepted: false, share, weight: 1000.0, trust: 1.0, length: 1.0 }
    }

    #[test]
    fn a_weight_becomes_the_log_odds_of_its_examples() {
        let shifts = Prior { anchors: vec![Anchor::At(0.0)], pull: 0.001, by_page: false }.fit(&[&block(0.8, &[0])]);
        assert!((shifts[0] - 4f64.ln()).abs() < 0.01, "{shifts:?}");
    }

    #[test]
    fn numbers_without_examples_stay_at_their_anchors() {
        let anchors = vec![Anchor::Fixed, Anchor::At(0.0), Anchor::Beside(1, 0.0), Anchor::Beside(0, 0.0)];
        let shifts = Prior { anchors, pull: 0.5, by_page: false }.fit(&[&block(0.8, &[0, 1]), &block(0.8, &[3])]);
        assert_eq!(shifts[0], 0.0);
        assert!(shifts[1] > 1.3 && (shifts[2] - shifts[1]).abs() < 0.05, "{shifts:?}");
    }
}
