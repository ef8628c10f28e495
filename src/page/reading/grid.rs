//! Puts the cells of a table into their columns.

use html5ever::local_name;
use rustc_hash::FxHashMap;

use super::parts::Part;
use super::text::PageText;
use crate::page::markup::NodeSet;
use crate::page::sight::Sight;
use crate::page::snapshot::{NodeId, Snapshot};

/// In the text of a page, spans are followed up to this column, which bounds what they add to a row.
const WIDEST: usize = 32;

/// One place in a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Cell(NodeId),
    /// A cell of an earlier row reaches down to here.
    Below(NodeId),
    /// A cell of an earlier column reaches across to here.
    Beside(NodeId),
    Empty,
}

impl Slot {
    /// The cell that covers this place.
    pub fn cell(self) -> Option<NodeId> {
        if let Self::Cell(cell) | Self::Below(cell) | Self::Beside(cell) = self { Some(cell) } else { None }
    }
}

/// The rows into which a cell reaches from above.
#[derive(Debug, Default)]
pub struct Grid(FxHashMap<NodeId, Vec<Slot>>);

impl Grid {
    pub fn of(document: &PageText) -> Self {
        let tree = document.tree;
        let spanning = ["rowspan", "aria-rowspan"].into_iter().flat_map(|name| tree.index().with_attribute(name));
        let rows = spanning.filter_map(|&cell| tree.ancestors(cell).take(2).find(|&row| is_table_row(tree, row)));
        let groups: NodeSet = rows.filter_map(|row| tree.parent(row)).collect();
        let mut grid = Self::default();
        for &group in groups.all() {
            let mut layout = Layout::new(WIDEST);
            let is_row = |&row: &NodeId| is_table_row(tree, row) && document.sight(row) != Sight::Hidden;
            for row in tree.child_elements(group).filter(is_row) {
                let is_reached = !layout.reach.is_empty();
                let slots = layout.shown_row(document, row);
                grid.0.extend(is_reached.then_some((row, slots)));
            }
        }
        grid
    }

    pub fn slots(&self, document: &PageText, row: NodeId) -> Vec<Slot> {
        self.0.get(&row).cloned().unwrap_or_else(|| Layout::new(WIDEST).shown_row(document, row))
    }

    pub fn is_reached(&self, row: NodeId) -> bool {
        self.0.contains_key(&row)
    }
}

/// Lays out the rows of one group, one after another.
pub struct Layout {
    /// For each column, what a cell above puts there, and in how many more rows.
    reach: Vec<(Slot, usize)>,
    /// Spans are followed up to this column.
    widest: usize,
}

impl Layout {
    pub fn new(widest: usize) -> Self {
        Self { reach: Vec::new(), widest }
    }

    /// The next row. Each cell comes with the first column in which it may stand.
    pub fn row(&mut self, tree: &Snapshot, cells: impl Iterator<Item = (NodeId, usize)>) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (cell, least) in cells {
            while let Some(slot) =
                self.above(slots.len()).or((slots.len() < least.min(self.widest)).then_some(Slot::Empty))
            {
                slots.push(slot);
            }
            let span = |names: [&str; 2]| {
                names.into_iter().find_map(|name| tree.attr(cell, name)?.trim().parse::<usize>().ok()).unwrap_or(1)
            };
            // A span of no rows reaches to the end of the group.
            let rows = Some(span(["rowspan", "aria-rowspan"])).filter(|&rows| rows > 0).unwrap_or(usize::MAX);
            let first = slots.len();
            let end = first.saturating_add(span(["colspan", "aria-colspan"])).min(self.widest).max(first + 1);
            slots.push(Slot::Cell(cell));
            slots.resize(end, Slot::Beside(cell));
            if rows > 1 {
                self.reach.resize(end.min(self.widest).max(self.reach.len()), (Slot::Empty, 0));
            }
            for (column, own) in self.reach.iter_mut().enumerate().take(end).skip(first) {
                *own = (if column == first { Slot::Below(cell) } else { Slot::Beside(cell) }, rows);
            }
        }
        slots.extend((slots.len()..self.reach.len()).map(|column| self.above(column).unwrap_or(Slot::Empty)));
        self.reach.iter_mut().for_each(|(_, rows)| *rows = rows.saturating_sub(1));
        while self.reach.pop_if(|(_, rows)| *rows == 0).is_some() {}
        slots
    }

    fn above(&self, column: usize) -> Option<Slot> {
        self.reach.get(column).filter(|(_, rows)| *rows > 0).map(|(slot, _)| *slot)
    }

    fn shown_row(&mut self, document: &PageText, row: NodeId) -> Vec<Slot> {
        self.row(document.tree, cells(document, row).map(|cell| (cell, 0)))
    }
}

/// The cells of a row that are not hidden, empty ones too.
pub fn cells<'d>(document: &'d PageText, row: NodeId) -> impl Iterator<Item = NodeId> + use<'d> {
    all_cells(document, row).filter(|&cell| document.sight(cell) != Sight::Hidden)
}

/// Cells by role may stand in a wrapper.
pub fn all_cells<'d>(document: &'d PageText, row: NodeId) -> impl Iterator<Item = NodeId> + use<'d> {
    let tree = document.tree;
    let is_cell = move |node: NodeId| document.part(node) == Part::Cell || matches!(tree.tag(node), "td" | "th");
    tree.child_elements(row).flat_map(move |child| {
        let wraps = !is_cell(child) && tree.child_elements(child).any(is_cell);
        (!wraps).then_some(child).into_iter().chain(tree.child_elements(child).take_while(move |_| wraps))
    })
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
