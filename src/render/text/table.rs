//! The items of a list field as lines. A list that does not fit keeps its answer: its size, its range and its least item.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Queue;
use super::facts::{fill, fill_whole};
use super::shown::not_shown;
use crate::engine::{Datum, Reading};
use crate::pack::Rows;
use crate::page::NodeId;
use crate::render::lines::{Refs, defused};
use crate::text::{Money, inert};

pub struct Table<'r> {
    /// The index of its section in the reading.
    pub section: usize,
    pub queue: Queue<'r>,
    rows: &'r Rows,
    items: Cow<'r, [Datum]>,
    runs: Vec<Run>,
    /// The controls whose numbers its items carry.
    controls: Vec<NodeId>,
}

/// Neighbouring items with the same heading, or with none.
struct Run {
    heading: Option<String>,
    items: Range<usize>,
}

impl Run {
    /// The line above its items, if `listed` of them have a line.
    fn line(&self, listed: usize) -> Option<String> {
        let (heading, total) = (self.heading.as_ref()?, self.items.len());
        Some(if listed < total { format!("{heading} ({listed} of {total})") } else { heading.clone() })
    }
}

impl<'r> Table<'r> {
    pub fn all(reading: &'r Reading, refs: &'r Refs) -> Vec<Self> {
        let mut tables = Vec::new();
        for (index, section) in reading.sections.iter().enumerate() {
            let lists = section
                .group
                .rows
                .iter()
                .filter(|(_, rows)| rows.under.is_none())
                .filter_map(|(key, rows)| Some((rows, section.values.get(key)?)));
            for (rows, list) in lists {
                let items =
                    if rows.unless_shown { not_shown(list.items(), reading).into() } else { list.items().into() };
                tables.push(Self::new(index, rows, items, refs));
            }
        }
        tables
    }

    fn new(section: usize, rows: &'r Rows, items: Cow<'r, [Datum]>, refs: &Refs) -> Self {
        let fill = if rows.whole { fill_whole } else { fill };
        let mut filled: Vec<_> = items.iter().map(|item| fill(&rows.line, item, refs)).collect();
        for (line, place) in filled.iter_mut().flatten().zip(1..).filter(|_| rows.numbered) {
            line.text = format!("{place}. {}", line.text);
        }
        let controls = filled.iter().flatten().flat_map(|line| line.controls.iter().copied()).collect();
        let mut order: Vec<usize> = (0..items.len()).filter(|&index| filled[index].is_some()).collect();
        let least = order.iter().filter_map(|&index| Some((amount(rows, &items[index])?.amount, index))).min();
        let is_kept = |item: &Datum| {
            rows.keep.as_ref().and_then(|key| item.get(key)).is_some_and(|flag| *flag != Datum::Bool(false))
        };
        order.sort_by_key(|&index| {
            let kept = is_kept(&items[index]);
            // Of the items to keep the lesser go first, in case not all of them fit.
            let kept_amount = amount(rows, &items[index]).filter(|_| kept).map(|money| money.amount);
            (least.is_none_or(|(_, least)| index != least), !kept, kept_amount)
        });
        let runs = runs(rows, &items, refs);
        let headings = heading_payers(&runs, &order);
        // An item's details wait under its index plus the number of items.
        let details_of = |index: usize| fill(rows.details.as_ref()?, &items[index], refs).map(|filled| filled.text);
        let details: Vec<_> = (0..items.len()).map(details_of).collect();
        let (kept, others) =
            order.split_at(order.iter().rposition(|&index| is_kept(&items[index])).map_or(0, |at| at + 1));
        let with_details = |indexes: &[usize]| {
            let detailed = indexes.iter().filter(|&&index| details[index].is_some());
            indexes.iter().copied().chain(detailed.map(|index| index + items.len())).collect::<Vec<_>>()
        };
        let order = [with_details(kept), with_details(others)].concat();
        let spell = move |index: usize| {
            let line = match filled.get(index) {
                Some(Some(line)) if line.controls.is_empty() => defused(line.text.trim().to_owned()),
                Some(line) => line.as_ref().map_or("", |line| line.text.trim()).to_owned(),
                None => details[index - filled.len()].clone().unwrap_or_default(),
            };
            headings.get(&index).map(|heading| format!("{heading}\n{line}")).unwrap_or(line)
        };
        Self { section, queue: Queue::new(order, spell), rows, items, runs, controls }
    }

    /// Whether it gets its room before the other sections.
    pub fn goes_first(&self) -> bool {
        self.rows.whole
    }

    /// The chosen lines under their title, and the count of the others.
    pub fn lines(&self) -> Vec<String> {
        let texts: BTreeMap<usize, &str> =
            self.queue.taken.iter().filter_map(|(index, text)| Some((*index, text.lines().last()?))).collect();
        let mut lines = Vec::new();
        for run in &self.runs {
            let listed = texts.range(run.items.clone());
            lines.extend(Some(listed.clone().count()).filter(|&count| count > 0).and_then(|count| run.line(count)));
            let details = |index: usize| texts.get(&(index + self.items.len())).copied().unwrap_or_default();
            lines.extend(listed.map(|(&index, text)| format!("{text}{}", details(index))));
        }
        let (total, unlisted) = (self.items.len(), self.items.len() - texts.range(..self.items.len()).count());
        if unlisted > 0 {
            let amounts = || self.items.iter().filter_map(|item| amount(self.rows, item));
            let range = amounts().min_by_key(|money| money.amount).zip(amounts().max_by_key(|money| money.amount));
            let range = range.map(|(least, most)| format!(", all from {least} to {most}")).unwrap_or_default();
            lines.push(format!("+ {unlisted} more of {total}{range}: use find or read_page"));
        }
        self.rows.title.iter().map(|title| defused(inert(title).to_string())).chain(lines).collect()
    }
}

fn runs(rows: &Rows, items: &[Datum], refs: &Refs) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let heading = rows.heading.as_ref().and_then(|heading| fill(heading, item, refs));
        let heading = heading.map(|heading| defused(heading.text.trim().to_owned()));
        match runs.last_mut().filter(|run| run.heading == heading) {
            Some(run) => run.items.end = index + 1,
            None => runs.push(Run { heading, items: index..index + 1 }),
        }
    }
    // Items without a heading must not seem to stand under the one before them.
    for run in runs.iter_mut().skip(1) {
        run.heading.get_or_insert_with(|| "Other items".to_owned());
    }
    runs
}

/// Each run's line at its longest, filed under the first of its items to get in, which pays for it.
fn heading_payers(runs: &[Run], order: &[usize]) -> FxHashMap<usize, String> {
    let run_of = |item: usize| runs.partition_point(|run| run.items.end <= item);
    let mut paid = FxHashSet::default();
    let firsts = order.iter().map(|&index| (index, run_of(index))).filter(|(_, run)| paid.insert(*run));
    firsts.filter_map(|(index, run)| Some((index, runs[run].line((runs[run].items.len() - 1).max(1))?))).collect()
}

fn amount<'d>(rows: &Rows, item: &'d Datum) -> Option<&'d Money> {
    if let Datum::Money(money) = item.get(rows.amount.as_ref()?)? { Some(money) } else { None }
}

/// The indexes of the actions that list items carry, or that lead where one of those does.
pub fn carried_actions(tables: &[Table], reading: &Reading) -> FxHashSet<usize> {
    let nodes: FxHashSet<NodeId> = tables.iter().flat_map(|table| table.controls.iter().copied()).collect();
    let carried = reading.actions.iter().filter(|action| nodes.contains(&action.node));
    let hrefs: FxHashSet<&String> = carried.filter_map(|action| action.href.as_ref()).collect();
    let is_carried = |&index: &usize| {
        let action = &reading.actions[index];
        nodes.contains(&action.node) || action.href.as_ref().is_some_and(|href| hrefs.contains(href))
    };
    (0..reading.actions.len()).filter(is_carried).collect()
}
