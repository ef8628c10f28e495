//! The items of a list field as lines. A list that does not fit keeps its answer: its size, its range and its least item.

use rustc_hash::FxHashSet;

use super::budget::Queue;
use super::facts::{fill, fill_whole};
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
    items: &'r [Datum],
    /// The controls whose numbers its items carry.
    controls: Vec<NodeId>,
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
            tables.extend(lists.map(|(rows, list)| Self::new(index, rows, list.items(), refs)));
        }
        tables
    }

    fn new(section: usize, rows: &'r Rows, items: &'r [Datum], refs: &Refs) -> Self {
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
        let spell = move |index: usize| match &filled[index] {
            Some(line) if line.controls.is_empty() => defused(line.text.trim().to_owned()),
            line => line.as_ref().map_or("", |line| line.text.trim()).to_owned(),
        };
        Self { section, queue: Queue::new(order, spell), rows, items, controls }
    }

    /// Whether it gets its room before the other sections.
    pub fn goes_first(&self) -> bool {
        self.rows.whole
    }

    /// The chosen lines under their title, and the count of the others.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.queue.lines();
        let (total, unlisted) = (self.items.len(), self.items.len() - lines.len());
        if unlisted > 0 {
            let amounts = || self.items.iter().filter_map(|item| amount(self.rows, item));
            let range = amounts().min_by_key(|money| money.amount).zip(amounts().max_by_key(|money| money.amount));
            let range = range.map(|(least, most)| format!(", all from {least} to {most}")).unwrap_or_default();
            lines.push(format!("+ {unlisted} more of {total}{range}: use find or read_page"));
        }
        self.rows.title.iter().map(|title| defused(inert(title).to_string())).chain(lines).collect()
    }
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
