//! Finds the rows of each table, and puts their cells into columns.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{Cell, PLACE_BYTES};
use crate::engine::Analysis;
use crate::page::{Document, Layout, NodeId, Sight, Slot, Snapshot, all_cells};

/// As far as HTML lets a cell span.
const WIDEST: usize = 1000;

/// A row as it shows, as wide as its table.
pub struct Line {
    pub row: NodeId,
    pub cells: Vec<Cell>,
}

impl Line {
    /// Each cell with text, once however many columns it spans.
    pub fn filled(&self) -> impl Iterator<Item = (NodeId, &str)> {
        let runs = self.cells.chunk_by(|a, b| a.node == b.node).map(|run| &run[0]);
        runs.filter_map(|cell| Some((cell.node?, cell.text.as_str()))).filter(|(_, text)| !text.is_empty())
    }
}

/// What the cells of a page say.
pub struct Texts<'a> {
    analysis: &'a Analysis<'a>,
    /// Of its fields, masked as in the map.
    values: OnceCell<FxHashMap<NodeId, String>>,
}

/// A row's cells, each with the first column in which it may stand.
struct Row {
    node: NodeId,
    cells: Vec<(NodeId, usize)>,
}

/// The rows that are not hidden, in page order.
pub fn rows_by_table(document: &Document) -> BTreeMap<NodeId, Vec<NodeId>> {
    let tree = document.tree;
    let mut rows: Vec<NodeId> = tree.index().with_tag("tr").iter().copied().chain(tree.with_role("row")).collect();
    rows.sort_unstable();
    rows.dedup();
    let mut tables = BTreeMap::<NodeId, Vec<NodeId>>::new();
    for row in rows.into_iter().filter(|&row| document.sight(row) != Sight::Hidden) {
        // A grid may lend its rows to a table that has no meaning of its own.
        let is_table = |&above: &NodeId| match tree.attr(above, "role") {
            Some("table" | "grid" | "treegrid") => true,
            role => tree.tag(above) == "table" && (role.is_none() || tree.attr(row, "role") != Some("row")),
        };
        if let Some(table) = tree.ancestors(row).find(is_table) {
            tables.entry(table).or_default().push(row);
        }
    }
    tables
}

/// The rows that have text, and how many rows there was no room for.
pub fn lay_out(texts: &Texts, rows: &[NodeId], room: &mut usize) -> (Vec<Line>, usize) {
    let document = texts.analysis.document();
    let (rows, is_shown) = (ordered(document, rows), |cell| document.sight(cell) != Sight::Hidden);
    let is_even = |grid: &[Vec<Slot>]| grid.iter().all(|slots| slots.len() == grid[0].len());
    let mut grid = places(document.tree, &rows, is_shown, *room);
    // A hidden cell may keep its place, as that of a heading for screen readers does.
    if !is_even(&grid) && rows.iter().flat_map(|row| &row.cells).any(|&(cell, _)| !is_shown(cell)) {
        let with_hidden = places(document.tree, &rows, |_| true, *room);
        grid = if is_even(&with_hidden) { with_hidden } else { grid };
    }
    let places: usize = grid.iter().map(Vec::len).sum();
    *room = room.saturating_sub(places * size_of::<Slot>());
    // A column in which no cell starts has no width.
    let starts = grid.iter().flat_map(|slots| slots.iter().enumerate());
    let starts = starts.filter(|(_, slot)| matches!(slot, Slot::Cell(cell) if is_shown(*cell)));
    let columns: BTreeSet<usize> = starts.map(|(column, _)| column).collect();
    let (mut known, mut lines) = (FxHashMap::default(), Vec::new());
    for (place, (row, slots)) in rows.iter().zip(&grid).enumerate() {
        let mut cells = Vec::new();
        for &column in &columns {
            let node = slots.get(column).and_then(|slot| slot.cell()).filter(|&cell| is_shown(cell));
            let text = node.map_or("", |cell| known.entry(cell).or_insert_with(|| texts.of(cell)));
            let Some(left) = room.checked_sub(PLACE_BYTES + text.len()) else { return (lines, rows.len() - place) };
            *room = left;
            cells.push(Cell { node, text: text.into() });
        }
        lines.extend(Some(Line { row: row.node, cells }).filter(|line| line.filled().next().is_some()));
    }
    (lines, rows.len() - grid.len())
}

/// The head comes first and the foot last. Rows and cells that ARIA numbers go by their numbers, which joins a row
/// that is drawn in pieces.
fn ordered(document: &Document, nodes: &[NodeId]) -> Vec<Row> {
    let tree = document.tree;
    let number = |node, name| tree.attr(node, name)?.trim().parse::<usize>().ok()?.checked_sub(1);
    let is_numbered = nodes.iter().all(|&row| number(row, "aria-rowindex").is_some());
    let mut nodes = nodes.to_vec();
    nodes.sort_by_key(|&row| match tree.parent(row).map_or("", |group| tree.tag(group)) {
        "thead" => (0, None),
        "tfoot" => (2, None),
        _ => (1, number(row, "aria-rowindex").filter(|_| is_numbered)),
    });
    let is_piece = |&a: &NodeId, &b: &NodeId| {
        is_numbered
            && tree.tag(a) != "tr"
            && tree.parent(a) != tree.parent(b)
            && number(a, "aria-rowindex") == number(b, "aria-rowindex")
    };
    let row = |pieces: &[NodeId]| {
        let cells = pieces.iter().flat_map(|&piece| all_cells(document, piece));
        let mut cells: Vec<_> = cells.map(|cell| (cell, number(cell, "aria-colindex"))).collect();
        if cells.iter().all(|(_, column)| column.is_some()) {
            cells.sort_by_key(|&(_, column)| column);
        }
        Row { node: pieces[0], cells: cells.into_iter().map(|(cell, column)| (cell, column.unwrap_or(0))).collect() }
    };
    nodes.chunk_by(is_piece).map(row).collect()
}

/// The places of as many rows as a quarter of the room holds. No span leaves its group of rows.
fn places(tree: &Snapshot, rows: &[Row], counts: impl Fn(NodeId) -> bool, room: usize) -> Vec<Vec<Slot>> {
    let (mut grid, mut left) = (Vec::new(), room / 4 / size_of::<Slot>());
    for group in rows.chunk_by(|a, b| tree.parent(a.node) == tree.parent(b.node)) {
        let mut layout = Layout::new(WIDEST);
        for row in group {
            let slots = layout.row(tree, row.cells.iter().copied().filter(|&(cell, _)| counts(cell)));
            let Some(rest) = left.checked_sub(slots.len()) else { return grid };
            left = rest;
            grid.push(slots);
        }
    }
    grid
}

impl<'a> Texts<'a> {
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        Self { analysis, values: OnceCell::new() }
    }

    /// A cell without text gives what its fields hold.
    fn of(&self, cell: NodeId) -> String {
        let (text, tree) = (self.analysis.document().cell_text(cell), self.analysis.document().tree);
        if !text.is_empty() {
            return text;
        }
        let all_values = || {
            let actions = self.analysis.actions_and_listings().0;
            actions.iter().filter_map(|action| Some((action.node, action.state.value.clone()?))).collect()
        };
        let fields = tree.descendants(cell).filter(|&inner| matches!(tree.tag(inner), "input" | "select" | "textarea"));
        let values = fields.filter_map(|field| self.values.get_or_init(all_values).get(&field).map(String::as_str));
        values.collect::<Vec<_>>().join(" ")
    }
}
