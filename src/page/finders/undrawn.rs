//! Finds the tables that draw only the rows in sight, and say with `aria-rowcount` how many they have.

use rustc_hash::FxHashMap;

use crate::page::document::Document;
use crate::page::reading::is_table_row;
use crate::page::snapshot::NodeId;

/// For the last row of each such table, how many rows are missing.
pub fn undrawn_rows(document: &Document) -> FxHashMap<NodeId, usize> {
    let tree = document.tree;
    let tables = tree.index().with_attribute("aria-rowcount");
    if tables.is_empty() {
        return FxHashMap::default();
    }
    let rows: Vec<NodeId> = tree.ids().filter(|&node| is_table_row(tree, node)).collect();
    let missing = |&table: &NodeId| {
        let place = |bound: NodeId| rows.partition_point(|&row| row < bound);
        let drawn = &rows[place(table)..place(tree.end(table))];
        let stated: usize = tree.attr(table, "aria-rowcount")?.trim().parse().ok()?;
        Some((*drawn.last()?, stated.saturating_sub(drawn.len())))
    };
    tables.iter().filter_map(missing).collect()
}
