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
use crate::author::shared::inventory;
use crate::engine::{Analysis, Options};
use crate::pack::RuleSet;
use crate::page::{NodeId, Snapshot};
use essence::Essence;

/// For each kind of cut, trials may map so many nodes in all.
const WORK: usize = 30_000;
/// They are at least and at most so many, whatever the page's size.
const TRIALS: std::ops::Range<usize> = 8..48;
/// So many bytes of text, most of which is script, are as much work as a node.
const BYTES_PER_WORK: usize = 512;
/// What a node adds to a fixture, beside its text and attributes.
const NODE_BYTES: usize = 24;

pub fn trim(page: Snapshot, set: &RuleSet) -> Snapshot {
    let analysis = Analysis::new(&page, set, &Options::default());
    let (kept, rules) = (Essence::of(&analysis), analysis.rules.clone());
    drop(analysis);
    let written = inventory::rules(&rules).into_iter().map(|(rule, _)| &*rule.written);
    let spelled: FxHashSet<&str> = written.flat_map(names).collect();
    let (shown, mut own) = (kept.all_text(), Trimmer { page, set, kept });
    own.cut(markup::blanks(&own.page), markup::Nodes::of);
    own.cut(markup::for_machines(&own.page, &spelled), markup::Nodes::of);
    own.cut(markup::attributes(&own.page, &spelled), markup::Attributes);
    own.cut(scripts::keys(&own.page, &spelled), scripts::Keys);
    // The second round looks inside the parts that had to stay.
    for depth in 0..2 {
        own.cut(markup::idle_parts(&own.page, set, depth, &shown), markup::Nodes::of);
    }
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
        // Halves by what they would save, so that a large thing is soon tried by itself.
        let halves = |(start, end): (usize, usize)| {
            let first = (start..end).take_while(|&at| 2 * bytes(start, at + 1) <= bytes(start, end)).count();
            let middle = (start + first.min((end - start).saturating_sub(1)).max(1)).min(end);
            [(start, middle), (middle, end)].into_iter().filter(|(start, end)| start < end)
        };
        let ranked = |(start, end)| (bytes(start, end), start, end);
        let likely = things.partition_point(|_, gain| !gain.is_doubtful);
        // The doubtful ones never all go, so that trial is saved.
        let mut untried: BinaryHeap<_> = halves((likely, things.len())).flat_map(halves).map(ranked).collect();
        untried.extend((likely > 0).then_some((usize::MAX, 0, likely)));
        let (mut gone, mut best, mut trials, mut work) = (FxHashSet::default(), None, 0, 0);
        while trials < TRIALS.start || (trials < TRIALS.end && work < WORK) {
            let Some((_, start, end)) = untried.pop() else { break };
            let tried: FxHashSet<T> = gone.iter().chain(things[start..end].keys()).cloned().collect();
            let trial = rebuild(&self.page, &edit(tried.clone()));
            (trials, work) = (trials + 1, work + work_of(&trial));
            if self.kept.holds_on(&Analysis::new(&trial, self.set, &Options::default())) {
                (gone, best) = (tried, Some(trial));
            } else if end - start > 1 {
                untried.extend(halves((start, end)).map(ranked));
            }
        }
        if let Some(best) = best {
            self.page = best;
        }
        tracing::debug!(things = things.len(), gone = gone.len(), trials, work, "tried one kind of cut");
    }
}

/// The words of a text that could each be a key or an attribute's name.
fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).filter(|name| !name.is_empty())
}

fn work_of(page: &Snapshot) -> usize {
    page.ids().len() + page.ids().map(|node| own_bytes(page, node)).sum::<usize>() / BYTES_PER_WORK
}

fn own_bytes(page: &Snapshot, node: NodeId) -> usize {
    let attributes: usize = page.attributes(node).map(|(name, value)| name.len() + value.len()).sum();
    NODE_BYTES + attributes + page.own_text(node).map_or(0, str::len)
}
