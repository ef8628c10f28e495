//! Puts the cells of a table into their columns.

use html5ever::local_name;
use rustc_hash::FxHashMap;

use super::parts::Part;
use super::text::PageText;
use crate::page::markup::NodeSet;
use crate::page::sight::Sight;
use crate::page::snapshot::{NodeId, Snapshot};

/// Spans are followed up to this column, which bounds what they add to a row.
const WIDEST: usize = 32;

/// One place in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Cell(NodeId),
    /// A cell of an earlier row reaches down to here.
    Below(NodeId),
    Empty,
}

/// The rows into which a cell reaches from above.
#[derive(Debug, Default)]
pub struct Grid(FxHashMap<NodeId, Vec<Slot>>);

/// For each column, what a cell above puts there, and in how many more rows.
type Reach = [(Slot, usize); WIDEST];

impl Grid {
    pub fn of(document: &PageText) -> Self {
        let tree = document.tree;
        let spanning = ["rowspan", "aria-rowspan"].into_iter().flat_map(|name| tree.index().with_attribute(name));
        let rows = spanning.filter_map(|&cell| tree.ancestors(cell).take(2).find(|&row| is_table_row(tree, row)));
        let groups: NodeSet = rows.filter_map(|row| tree.parent(row)).collect();
        let mut grid = Self::default();
        for &group in groups.all() {
            let mut reach = [(Slot::Empty, 0); WIDEST];
            let is_row = |&row: &NodeId| is_table_row(tree, row) && document.sight(row) != Sight::Hidden;
            for row in tree.child_elements(group).filter(is_row) {
                let is_reached = reach.iter().any(|(_, rows)| *rows > 0);
                let slots = lay_out(document, row, &mut reach);
                grid.0.extend(is_reached.then_some((row, slots)));
            }
        }
        grid
    }

    pub fn slots(&self, document: &PageText, row: NodeId) -> Vec<Slot> {
        self.0.get(&row).cloned().unwrap_or_else(|| lay_out(document, row, &mut [(Slot::Empty, 0); WIDEST]))
    }

    pub fn is_reached(&self, row: NodeId) -> bool {
        self.0.contains_key(&row)
    }
}

fn lay_out(document: &PageText, row: NodeId, reach: &mut Reach) -> Vec<Slot> {
    let mut slots = Vec::new();
    for cell in cells(document, row) {
        while let Some(&(slot, 1..)) = reach.get(slots.len()) {
            slots.push(slot);
        }
        let span = |names: [&str; 2]| {
            names.into_iter().find_map(|name| document.tree.attr(cell, name)?.trim().parse::<usize>().ok()).unwrap_or(1)
        };
        // A span of no rows reaches to the end of the group.
        let rows = Some(span(["rowspan", "aria-rowspan"])).filter(|&rows| rows > 0).unwrap_or(usize::MAX);
        let first = slots.len();
        slots.push(Slot::Cell(cell));
        slots.resize(first.saturating_add(span(["colspan", "aria-colspan"])).min(WIDEST).max(first + 1), Slot::Empty);
        for (column, own) in reach.iter_mut().enumerate().take(slots.len()).skip(first) {
            *own = (if column == first { Slot::Below(cell) } else { Slot::Empty }, rows);
        }
    }
    let width = reach.iter().rposition(|(_, rows)| *rows > 0).map_or(0, |last| last + 1);
    let after = reach.iter().take(width).skip(slots.len());
    slots.extend(after.map(|&(slot, rows)| if rows > 0 { slot } else { Slot::Empty }));
    reach.iter_mut().for_each(|(_, rows)| *rows = rows.saturating_sub(1));
    slots
}

/// The cells of a row, empty ones too. Cells by role may stand in a wrapper.
pub fn cells<'d>(document: &'d PageText, row: NodeId) -> impl Iterator<Item = NodeId> + use<'d> {
    let tree = document.tree;
    let is_cell = move |node: NodeId| document.part(node) == Part::Cell || matches!(tree.tag(node), "td" | "th");
    let unwrapped = tree.child_elements(row).flat_map(move |child| {
        let wraps = !is_cell(child) && tree.child_elements(child).any(is_cell);
        (!wraps).then_some(child).into_iter().chain(tree.child_elements(child).take_while(move |_| wraps))
    });
    unwrapped.filter(|&cell| document.sight(cell) != Sight::Hidden)
}

/// Whether an element is a row by its tag or by its role.
pub fn is_table_row(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "tr" || tree.attr_named(node, &local_name!("role")) == Some("row")
}

/// The table or grid that a row belongs to.
pub fn table_of(tree: &Snapshot, row: NodeId) -> Option<NodeId> {
    let is_table = |&above: &NodeId| {
        tree.tag(above) == "table" || matches!(tree.attr(above, "role"), Some("table" | "grid" | "treegrid"))
    };
    tree.ancestors(row).find(is_table).or_else(|| tree.parent(row))
}
