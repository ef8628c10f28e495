//! `rules test --profile`: the rules that take the most steps on the tests' pages.
//!
//! Steps stand in for time, since they are the same on every machine and in every run.

use std::fmt;

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::author::shared::show::count;
use crate::engine::{Analysis, Options};
use crate::pack::{Origin, RuleSet};
use crate::page::Snapshot;

const LISTED: usize = 10;

#[derive(Default)]
pub struct Profile {
    /// By pack and path.
    steps: IndexMap<(String, String), (Origin, u64)>,
    pages: usize,
    /// The packs whose tests ran.
    pub tested: Vec<String>,
}

impl Profile {
    pub fn add(&mut self, page: &Snapshot, set: &RuleSet) {
        self.pages += 1;
        for (origin, steps) in Analysis::new(page, set, &Options::default()).costs_of_reading() {
            self.steps.entry((origin.pack().to_owned(), origin.path())).or_insert((origin, 0)).1 += steps;
        }
    }

    fn total(&self) -> u64 {
        self.steps.values().map(|(_, steps)| steps).sum()
    }

    /// The costliest rules of the tested packs, or of the others.
    fn costliest(&self, tested: bool) -> Vec<&(Origin, u64)> {
        let is_tested = |origin: &Origin| self.tested.iter().any(|pack| pack == origin.pack());
        let mut rules: Vec<_> = self.steps.values().filter(|(origin, _)| is_tested(origin) == tested).collect();
        rules.sort_by_key(|(_, steps)| std::cmp::Reverse(*steps));
        rules.truncate(LISTED);
        rules
    }

    pub fn json(&self) -> Value {
        let rule = |(origin, steps): &(Origin, u64)| json!({"pack": origin.pack(), "line": origin.key_place().line(), "rule": origin.path(), "steps": steps});
        let [tested, others] =
            [true, false].map(|tested| Value::from_iter(self.costliest(tested).into_iter().map(rule)));
        json!({"pages": self.pages, "steps": self.total(), "tested": tested, "others": others})
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.total();
        write!(f, "all rules took {total} steps on {}", count(self.pages, "page"))?;
        for (tested, heading) in [(true, "the tested packs"), (false, "the packs beside them")] {
            let rules = self.costliest(tested);
            if !rules.is_empty() {
                write!(f, "\n\nthe costliest of {heading}:")?;
            }
            for (origin, steps) in rules {
                let share = 100.0 * *steps as f64 / total.max(1) as f64;
                write!(
                    f,
                    "\n{steps:>9} {share:>5.1}%  {}:{} {}",
                    origin.pack(),
                    origin.key_place().line(),
                    origin.path()
                )?;
            }
        }
        Ok(())
    }
}
