//! The Actions section: single controls first, then the rows of tables and lists, and a count of all that is left out.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::budget::Queue;
use super::rows::{Controls, gap_line, heading_line, row_line, undrawn_line};
use crate::engine::{Action, Listing, Reading, Row};
use crate::page::{NodeId, takes_entry};
use crate::render::lines::{action_line, fold_line};

/// So many rows of each list give every button a line at once, which shows what the refs in the other rows are.
const FULL_ROWS: usize = 3;
/// The bytes that a row's line has besides its text.
const ROW_OVERHEAD: usize = 30;

pub struct Actions<'r> {
    page: Rc<Page<'r>>,
    /// These three hold indexes of actions.
    major: Queue<'r>,
    minor: Queue<'r>,
    /// Controls of rows, which the row's line already mentions.
    mentioned: Queue<'r>,
    /// Holds indexes of [`Page::rows`].
    rows: Queue<'r>,
}

/// A reading's controls, arranged for lookup.
struct Page<'r> {
    reading: &'r Reading,
    indexes: FxHashMap<NodeId, usize>,
    /// For the first of a folded run, how many it stands for and the last of them.
    folds: FxHashMap<NodeId, (usize, NodeId)>,
    rows: Vec<Entry<'r>>,
    /// Actions that an item of a list offers. They need no line of their own, and are counted with their list.
    carried: FxHashSet<usize>,
    /// Whether nothing is in reach, so that what is covered is all there is to tell of.
    lists_covered: bool,
}

struct Entry<'r> {
    listing: &'r Listing,
    row: &'r Row,
    /// Its place in its list's order of importance, and the bytes of the rows before it in that order.
    turn: usize,
    bytes_before: usize,
}

/// The controls, and which of them have a line.
struct Lined<'p, 'r>(&'p Page<'r>, &'p FxHashSet<NodeId>);

impl Controls for Lined<'_, '_> {
    fn action(&self, node: NodeId) -> &Action {
        self.0.action(node)
    }

    fn has_line(&self, node: NodeId) -> bool {
        self.1.contains(&node)
    }

    fn is_suspect(&self, row: &Row) -> bool {
        self.0.reading.cautions.iter().any(|caution| caution.is_about(&row.nodes))
    }
}

impl<'r> Page<'r> {
    fn new(reading: &'r Reading, carried: FxHashSet<usize>) -> Self {
        let mut folds: FxHashMap<NodeId, (usize, NodeId)> = FxHashMap::default();
        for (action, first) in reading.actions.iter().filter_map(|action| Some((action, action.alike?))) {
            let (count, last) = folds.entry(first).or_default();
            (*count, *last) = (*count + 1, action.node.max(*last));
        }
        Self {
            reading,
            indexes: reading.actions.iter().enumerate().map(|(index, action)| (action.node, index)).collect(),
            folds,
            rows: reading.listings.iter().flat_map(Entry::all).collect(),
            carried,
            lists_covered: reading.actions.iter().all(|action| action.covered),
        }
    }

    fn action(&self, node: NodeId) -> &'r Action {
        &self.reading.actions[self.indexes[&node]]
    }

    fn is_offered(&self, index: usize) -> bool {
        let action = &self.reading.actions[index];
        !action.repeat && !self.carried.contains(&index) && (self.lists_covered || !action.covered)
    }

    fn line(&self, index: usize) -> String {
        let action = &self.reading.actions[index];
        match self.folds.get(&action.node) {
            Some(&(count @ 2.., last)) => fold_line(action, count, self.action(last)),
            _ => action_line(action),
        }
    }

    /// The controls of a row that get their lines together with it.
    fn attached(&self, entry: &Entry<'r>) -> impl Iterator<Item = NodeId> {
        let is_full = entry.turn < FULL_ROWS;
        entry.row.others().filter(move |&node| {
            let role = self.action(node).role;
            takes_entry(role) || is_full && role != "link"
        })
    }

    /// All the lines that taking a row brings.
    fn bill(&self, entry: &Entry<'r>) -> String {
        let attached: FxHashSet<NodeId> = self.attached(entry).collect();
        let controls = Lined(self, &attached);
        let mut lines = vec![row_line(entry.row, &controls)];
        lines.extend(attached.iter().map(|&node| action_line(self.action(node))));
        if entry.turn == 0 {
            lines.extend(entry.listing.heading.as_ref().and_then(|heading| heading_line(heading, &controls)));
            lines.extend((entry.listing.rows.len() > FULL_ROWS).then(|| left_out(entry.listing, 1)));
        }
        lines.join("\n")
    }
}

impl<'r> Entry<'r> {
    /// In page order.
    fn all(listing: &'r Listing) -> Vec<Self> {
        let mut entries: Vec<_> =
            listing.rows.iter().map(|row| Self { listing, row, turn: 0, bytes_before: 0 }).collect();
        let mut ranked: Vec<&mut Self> = entries.iter_mut().collect();
        ranked.sort_by(|a, b| b.row.priority.total_cmp(&a.row.priority));
        let mut bytes = 0;
        for (turn, entry) in ranked.into_iter().enumerate() {
            (entry.turn, entry.bytes_before) = (turn, bytes);
            bytes += entry.row.text.len() + ROW_OVERHEAD;
        }
        entries
    }
}

fn left_out(listing: &Listing, count: usize) -> String {
    match listing.is_run {
        true => format!("+ {count} more like these: use find"),
        false => gap_line(count),
    }
}

impl<'r> Actions<'r> {
    pub fn new(reading: &'r Reading, carried: FxHashSet<usize>) -> Self {
        let page = Rc::new(Page::new(reading, carried));
        let queue = |order: Vec<usize>| {
            let page = page.clone();
            Queue::new(order, move |index| page.line(index))
        };
        let in_rows: FxHashSet<NodeId> =
            page.rows.iter().flat_map(|entry| entry.row.marks.iter().map(|mark| mark.control)).collect();
        let singles = |minor: bool| {
            let is_single = |&index: &usize| {
                let Action { node, alike, .. } = reading.actions[index];
                page.is_offered(index) && !in_rows.contains(&node) && alike.is_none_or(|first| first == node)
            };
            (0..reading.actions.len())
                .filter(|&index| reading.actions[index].minor == minor)
                .filter(is_single)
                .collect()
        };
        let mut mentioned: Vec<usize> = Vec::new();
        for entry in &page.rows {
            let attached: Vec<NodeId> = page.attached(entry).collect();
            let others = entry.row.others().filter(|node| !attached.contains(node));
            mentioned.extend(others.map(|node| page.indexes[&node]).filter(|&index| page.is_offered(index)));
        }
        mentioned.sort_by_key(|&index| reading.actions[index].role == "link");
        // The lists take turns, so that a long one starves no other.
        let mut rows: Vec<usize> = (0..page.rows.len()).collect();
        rows.sort_by_key(|&index| page.rows[index].bytes_before);
        let rows_page = page.clone();
        Self {
            major: queue(singles(false)),
            minor: queue(singles(true)),
            mentioned: queue(mentioned),
            rows: Queue::new(rows, move |index| rows_page.bill(&rows_page.rows[index])),
            page,
        }
    }

    /// The tokens of all but the minor controls.
    pub fn spent(&self) -> usize {
        self.major.spent + self.rows.spent + self.mentioned.spent
    }

    /// Single controls go before rows, but leave them a third.
    pub fn take(&mut self, allowance: usize, left: &mut usize) {
        let limit = self.spent().saturating_add(allowance);
        if !self.rows.is_done() {
            self.major.take(allowance / 3 * 2, left);
            self.rows.take(limit - self.spent(), left);
        }
        self.major.take(limit - self.spent(), left);
        if self.rows.is_done() {
            self.mentioned.take(limit - self.spent(), left);
        }
    }

    /// Uses up what is left.
    pub fn take_what_fits(&mut self, left: &mut usize) {
        self.major.take_what_fits(left);
        self.take(usize::MAX, left);
    }

    /// Minor controls wait until every row is in.
    pub fn take_minor(&mut self, allowance: usize, left: &mut usize) {
        if self.rows.is_done() {
            self.minor.take(allowance, left);
        }
    }

    pub fn spent_on_minor(&self) -> usize {
        self.minor.spent
    }

    fn taken_rows(&self) -> impl Iterator<Item = &Entry<'r>> {
        self.rows.taken.iter().map(|(index, _)| &self.page.rows[*index])
    }

    /// The indexes of the actions that have a line. Page order keeps a form's fields, and twins, as a reader meets them.
    pub fn listed(&self) -> Vec<usize> {
        let singles = [&self.major, &self.minor, &self.mentioned].into_iter().flat_map(|queue| &queue.taken);
        let of_rows = self.taken_rows().flat_map(|entry| entry.row.lead.into_iter().chain(self.page.attached(entry)));
        let mut listed: Vec<usize> =
            singles.map(|(index, _)| *index).chain(of_rows.map(|node| self.page.indexes[&node])).collect();
        listed.sort_by_key(|&index| self.page.reading.actions[index].node);
        listed
    }

    pub fn lines(&self) -> Vec<String> {
        let (page, reading) = (&*self.page, self.page.reading);
        let listed = self.listed();
        let lined: FxHashSet<NodeId> = listed.iter().map(|&index| reading.actions[index].node).collect();
        let controls = Lined(page, &lined);
        let taken: FxHashSet<NodeId> = self.taken_rows().map(|entry| entry.row.nodes.start).collect();
        let is_taken = |row: &Row| taken.contains(&row.nodes.start);
        // Each line with the node at which it stands, and the controls that some line shows or counts.
        let (mut placed, mut closing, mut told) = (Vec::new(), Vec::new(), lined.clone());
        for listing in reading.listings.iter().filter(|listing| listing.rows.iter().any(is_taken)) {
            let heading = listing.heading.as_ref().and_then(|heading| heading_line(heading, &controls));
            placed.extend(heading.map(|line| (listing.rows[0].nodes.start, line)));
            for rows in listing.rows.chunk_by(|a, b| !is_taken(a) && !is_taken(b)) {
                let line =
                    if is_taken(&rows[0]) { row_line(&rows[0], &controls) } else { left_out(listing, rows.len()) };
                placed.push((rows[0].nodes.start, line));
            }
            let end = listing.rows.last().map_or(0, |last| last.nodes.end - 1);
            closing.extend(undrawn_line(listing.undrawn).map(|line| (end, line)));
            told.extend(listing.rows.iter().flat_map(|row| &row.marks).map(|mark| mark.control));
        }
        let leads: FxHashSet<NodeId> = self.taken_rows().filter_map(|entry| entry.row.lead).collect();
        let singles = listed.iter().map(|&index| (reading.actions[index].node, index));
        placed.extend(singles.filter(|(node, _)| !leads.contains(node)).map(|(node, index)| (node, page.line(index))));
        placed.extend(closing);
        placed.sort_by_key(|(node, _)| *node);
        placed.into_iter().map(|(_, line)| line).chain(self.untold(&told)).chain(self.out_of_reach()).collect()
    }

    /// Counts the other controls, by the part of the page that they are in.
    fn untold(&self, told: &FxHashSet<NodeId>) -> Option<String> {
        let mut counts: IndexMap<&str, usize> = IndexMap::new();
        for (index, action) in self.page.reading.actions.iter().enumerate() {
            if self.page.is_offered(index) && !told.contains(&action.alike.unwrap_or(action.node)) {
                *counts.entry(action.area.as_deref().unwrap_or("page")).or_default() += 1;
            }
        }
        counts.sort_by(|_, a, _, b| b.cmp(a));
        let mut counts = counts.into_iter();
        let (area, count) = counts.next()?;
        let others: String = counts.map(|(area, count)| format!(", {count} in {area}")).collect();
        Some(format!("+ {count} more in {area}{others}: use find"))
    }

    fn out_of_reach(&self) -> Option<String> {
        let count = self.page.reading.actions.iter().filter(|action| action.covered).count();
        (count > 0 && !self.page.lists_covered).then(|| format!("+ {count} covered or inert, and of no use for now"))
    }
}
