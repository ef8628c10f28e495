//! Turns the tables, lists and runs that the packs choose into rows: each a text with the controls that stand in it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::engine::analysis::Analysis;
use crate::engine::reading::{Action, Listing, Mark, Row};
use crate::page::{Document, NodeId, Series, Sight, is_table_row, takes_entry, undrawn_rows};

impl Analysis<'_> {
    pub(in crate::engine) fn listings(&self, actions: &[Action]) -> Vec<Listing> {
        let among = self.rules.rows.among.as_ref().map(|among| self.eval(among)).unwrap_or_default();
        let candidates: Vec<_> = among.nodes().map(Some).collect();
        if candidates.is_empty() {
            return Vec::new();
        }
        let priorities: FxHashMap<NodeId, f64> =
            among.nodes().zip(self.margins(&self.rules.rows, &candidates)).filter(|(_, sum)| *sum >= 0.0).collect();
        let mut usable: Vec<&Action> = actions.iter().filter(|action| !action.covered).collect();
        usable.sort_unstable_by_key(|action| action.node);
        let page = Rows { document: self.document(), actions: usable, undrawn: undrawn_rows(self.document()) };
        self.page.series().iter().filter_map(|series| page.listing(series, &priorities)).collect()
    }
}

struct Rows<'a> {
    document: &'a Document<'a>,
    /// In page order.
    actions: Vec<&'a Action>,
    undrawn: FxHashMap<NodeId, usize>,
}

impl Rows<'_> {
    fn within(&self, node: NodeId) -> &[&Action] {
        let place = |bound: NodeId| self.actions.partition_point(|action| action.node < bound);
        &self.actions[place(node)..place(self.document.tree.end(node))]
    }

    fn listing(&self, series: &Series, priorities: &FxHashMap<NodeId, f64>) -> Option<Listing> {
        let chosen: Vec<_> = series.rows.iter().filter_map(|row| Some((*row, *priorities.get(row)?))).collect();
        let controls = || chosen.iter().flat_map(|(row, _)| self.within(*row));
        if controls().next().is_none() || controls().any(|action| action.alike.is_some()) {
            return None;
        }
        let mut namesakes: FxHashMap<&str, usize> = FxHashMap::default();
        controls().for_each(|action| *namesakes.entry(&action.name).or_default() += 1);
        let row = |&(node, priority): &(NodeId, f64)| Row {
            lead: self.lead(node, &namesakes),
            has_columns: series.heading.is_some(),
            priority,
            ..self.row(node)
        };
        Some(Listing {
            heading: series.heading.map(|node| Row { has_columns: true, ..self.row(node) }),
            rows: chosen.iter().map(row).collect(),
            is_run: series.is_run,
            undrawn: series.rows.last().and_then(|last| self.undrawn.get(last)).copied().unwrap_or_default(),
        })
    }

    /// The control that stands for a row: the row itself, or else at best a link that shows what no other row does.
    fn lead(&self, row: NodeId, namesakes: &FxHashMap<&str, usize>) -> Option<NodeId> {
        let unfitness = |action: &&&Action| {
            let is_worded = self.document.readable(action.node).contains(char::is_alphanumeric);
            let is_own = namesakes[action.name.as_str()] == 1;
            (action.node != row, takes_entry(action.role), !(is_worded && is_own), !is_own, !is_worded)
        };
        self.within(row).iter().min_by_key(unfitness).map(|action| action.node)
    }

    fn row(&self, node: NodeId) -> Row {
        let (document, tree) = (self.document, self.document.tree);
        let (mut text, mut marks) = (String::new(), Vec::<Mark>::new());
        let mut waiting = self.within(node).iter().peekable();
        // The marks of the controls that the walk is inside.
        let mut open: Vec<usize> = Vec::new();
        let mut cells = cells(document, node).into_iter().skip(1).peekable();
        for inner in node..tree.end(node) {
            while open.pop_if(|mark| tree.end(marks[*mark].control) <= inner).is_some() {}
            if cells.next_if(|&cell| cell == inner).is_some() {
                text += if text.ends_with(' ') { "| " } else { " | " };
            }
            if let Some(action) = waiting.next_if(|action| action.node == inner) {
                open.push(marks.len());
                marks.push(Mark { control: action.node, text: text.len()..text.len() });
            }
            if tree.is_element(inner) || !document.is_visible(inner) {
                continue;
            }
            let own = document.spaced_text(inner);
            text += if text.is_empty() || text.ends_with(' ') { own.trim_start() } else { own };
            open.iter().for_each(|&mark| marks[mark].text.end = text.len());
        }
        let nodes: Range<NodeId> = node..tree.end(node);
        Row { nodes, text, has_columns: false, marks, lead: None, priority: 0.0 }
    }
}

/// A table's cells, empty ones too; or the boxes with text into which any other row divides.
fn cells(document: &Document, row: NodeId) -> Vec<NodeId> {
    let tree = document.tree;
    if is_table_row(tree, row) {
        return tree.child_elements(row).filter(|&cell| document.sight(cell) != Sight::Hidden).collect();
    }
    let mut holder = row;
    loop {
        let is_worded =
            |&child: &NodeId| document.is_visible(child) && !document.text_of(child..tree.end(child)).is_empty();
        let parts: Vec<NodeId> = tree.children(holder).filter(is_worded).collect();
        match parts[..] {
            [only] => holder = only,
            _ if parts.iter().all(|&part| document.is_block(part)) => return parts,
            _ => return Vec::new(),
        }
    }
}
