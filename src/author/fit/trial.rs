//! Fits one part's numbers on all pages, and again without each group of hosts, to test on those.

use std::collections::BTreeSet;

use super::examples::Subject;
use super::labels::Labelled;
use super::model::{Anchor, Example, Prior};
use super::numbers::{Number, rounded};
use super::{Part, Request};

/// The outcome of fitting: shifts of the written numbers, by the numbers' index.
pub struct Trial {
    /// From all pages.
    pub shifts: Vec<f64>,
    /// For each fold, from the pages of the others. Empty if there are too few hosts.
    by_fold: Vec<Vec<f64>>,
    /// The fold of each page. The pack's tests are in none.
    folds: Vec<Option<usize>>,
}

impl Trial {
    pub fn run(subject: &Subject, examples: &[Example], pages: &[Labelled], request: &Request) -> Self {
        let host = |example: &Example| pages[example.page].folder.as_ref().map(|_| pages[example.page].host());
        let by_page = || examples.chunk_by(|a, b| a.page == b.page).map(|examples| &examples[0]);
        let hosts = Vec::from_iter(by_page().filter_map(host).collect::<BTreeSet<_>>());
        let count = request.folds.min(hosts.len());
        let mut folds = vec![None; pages.len()];
        for example in by_page().filter(|_| count > 1) {
            folds[example.page] = host(example).and_then(|host| hosts.binary_search(&host).ok()).map(|at| at % count);
        }
        let fit_without = |fold: Option<usize>| {
            let labelled = examples.iter().filter(|example| example.weight > 0.0);
            let kept: Vec<_> = labelled.filter(|example| fold.is_none() || folds[example.page] != fold).collect();
            fit(subject, &kept, request)
        };
        let by_fold = (0..count).filter(|_| count > 1).map(|fold| fit_without(Some(fold))).collect();
        Self { shifts: fit_without(None), by_fold, folds }
    }

    /// The shifts that were fitted without this page's host.
    pub fn unseen(&self, page: usize) -> Option<&[f64]> {
        Some(&self.by_fold[self.folds[page]?])
    }
}

/// The shifts as they will be written.
fn fit(subject: &Subject, examples: &[&Example], request: &Request) -> Vec<f64> {
    let numbers = &subject.numbers.by_path;
    let mut used = vec![false; numbers.len()];
    for choice in examples.iter().flat_map(|example| &example.choices) {
        choice.terms.iter().for_each(|&(number, _)| used[number as usize] = true);
    }
    let anchor = |(number, used): (&Number, bool)| {
        // A label that no page has could only be pushed down, until it never won.
        let is_exemplified = number.label.as_deref().is_none_or(|label| subject.exemplified.contains(label));
        match (number.general, request.from_zero) {
            _ if number.fixed || !is_exemplified || !used => Anchor::Fixed,
            (Some(general), true) => Anchor::Beside(general, numbers[general].written - number.written),
            (Some(general), false) => Anchor::Beside(general, 0.0),
            (None, true) => Anchor::At(-number.written),
            (None, false) => Anchor::At(0.0),
        }
    };
    let shifts = Prior {
        anchors: numbers.values().zip(used).map(anchor).collect(),
        pull: request.pull,
        by_page: subject.part == Part::Content,
    }
    .fit(examples);
    let as_written = |(number, shift): (&Number, f64)| match shift == 0.0 {
        true => 0.0,
        false => rounded(number.written + shift) - number.written,
    };
    numbers.values().zip(shifts).map(as_written).collect()
}
