//! Cuts a page down to what keeps its map the same.
//!
//! Only mapping the page again shows whether a cut is harmless, and that is all the cost. So what is unlikely to be
//! needed is tried in one go, the rest in the order of what it would save, and the trials end when their work is spent.

mod entries;
mod essence;
mod markup;
mod scripts;

use std::collections::BinaryHeap;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::rebuild::{Edit, rebuild};
use crate::author::inventory;
use crate::engine::{Analysis, Options};
use crate::pack::RuleSet;
use crate::page::{NodeId, Snapshot};
use essence::Essence;

/// For each kind of cut, trials may map so many bytes of page in all.
const WORK: usize = 1_500_000;
/// They are at least and at most so many, whatever the page's size.
const TRIALS: std::ops::Range<usize> = 6..100;
/// What a node adds to the work, beside its text and attributes.
const NODE_BYTES: usize = 24;

pub fn trim(page: Snapshot, set: &RuleSet) -> Snapshot {
    let analysis = Analysis::new(&page, set, &Options::default());
    let (kept, rules) = (Essence::of(&analysis), analysis.rules.clone());
    drop(analysis);
    let written = inventory::rules(&rules).into_iter().map(|(rule, _)| &*rule.written);
    let spelled: FxHashSet<&str> = written.flat_map(names).collect();
    let (shown, mut own) = (kept.all_text(), Trimmer { page, set, kept });
    own.cut(markup::for_machines(&own.page, &spelled), markup::Nodes::of);
    own.cut(markup::attributes(&own.page, &spelled), markup::Attributes);
    own.cut(scripts::keys(&own.page, &spelled), scripts::Keys);
    // The second round looks inside the parts that had to stay.
    for depth in 0..2 {
        own.cut(markup::idle_parts(&own.page, set, depth, &shown), markup::Nodes::of);
    }
    own.cut(markup::blanks(&own.page), markup::Nodes::of);
    own.cut(scripts::opaque_runs(&own.page, &shown), scripts::Runs);
    own.page
}

/// Things that may go, such as nodes or the names of attributes.
type Candidates<T> = IndexMap<T, Gain>;

#[derive(Clone, Copy, Default)]
struct Gain {
    bytes: usize,
    /// Something speaks for its being needed.
    is_doubtful: bool,
}

impl Gain {
    fn add(&mut self, bytes: usize, is_doubtful: bool) {
        *self = Self { bytes: self.bytes + bytes, is_doubtful: self.is_doubtful || is_doubtful };
    }
}

struct Trimmer<'a> {
    page: Snapshot,
    set: &'a RuleSet,
    kept: Essence,
}

impl Trimmer<'_> {
    /// Cuts as many of some things as can go. A cut that changes the map is halved.
    fn cut<T: Clone + Eq + Hash, E: Edit>(&mut self, mut things: Candidates<T>, edit: impl Fn(FxHashSet<T>) -> E) {
        things.sort_by_cached_key(|_, gain| (gain.is_doubtful, std::cmp::Reverse(gain.bytes)));
        let mut before = vec![0];
        things.values().for_each(|gain| before.push(before[before.len() - 1] + gain.bytes));
        let bytes = |start: usize, end: usize| before[end] - before[start];
        let likely = things.partition_point(|_, gain| !gain.is_doubtful);
        let mut untried =
            BinaryHeap::from([(usize::MAX, 0, likely), (bytes(likely, things.len()), likely, things.len())]);
        let (mut gone, mut best, mut trials, mut work) = (FxHashSet::default(), None, 0, 0);
        while trials < TRIALS.start || (trials < TRIALS.end && work < WORK) {
            let Some((_, start, end)) = untried.pop() else { break };
            if start == end {
                continue;
            }
            let tried: FxHashSet<T> = gone.iter().chain(things[start..end].keys()).cloned().collect();
            let trial = rebuild(&self.page, &edit(tried.clone()));
            (trials, work) = (trials + 1, work + trial.ids().map(|node| own_bytes(&trial, node)).sum::<usize>());
            if self.kept.holds_on(&Analysis::new(&trial, self.set, &Options::default())) {
                (gone, best) = (tried, Some(trial));
            } else if end - start > 1 {
                let first_half = (start..end).take_while(|&at| 2 * bytes(start, at + 1) <= bytes(start, end));
                let middle = start + first_half.count().clamp(1, end - start - 1);
                untried.extend([(start, middle), (middle, end)].map(|(start, end)| (bytes(start, end), start, end)));
            }
        }
        if let Some(best) = best {
            self.page = best;
        }
        tracing::debug!(
            things = things.len(),
            gone = gone.len(),
            trials,
            work,
            left = self.page.save().len(),
            "tried one kind of cut"
        );
    }
}

/// The words of a text that could each be a key or an attribute's name.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|name| !name.is_empty())
}

fn own_bytes(page: &Snapshot, node: NodeId) -> usize {
    let attributes: usize = page.attributes(node).map(|(name, value)| name.len() + value.len()).sum();
    NODE_BYTES + attributes + page.own_text(node).map_or(0, str::len)
}
