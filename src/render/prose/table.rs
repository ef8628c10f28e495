//! Writes rows as one Markdown table.

use super::inline::inline;
use crate::page::{Block, BlockKind, Detail, Document, NodeId, is_table_row, table_of};

/// The table of a row, or of a line that is all of a row, as the title of a group of rows is.
pub fn table_around(document: &Document, block: &Block) -> Option<NodeId> {
    let tree = document.tree;
    let is_whole = |&above: &NodeId| document.span(above) == document.span(block.node);
    let row = match block.kind {
        BlockKind::Row => block.node,
        BlockKind::Code => return None,
        _ => tree.lineage(block.node).take_while(is_whole).find(|&above| is_table_row(tree, above))?,
    };
    table_of(tree, row)
}

/// Markdown takes the first row for the columns' names, so rows from further down get their table's.
pub fn table(document: &Document, rows: &[&Block]) -> String {
    let names = rows[0].column_names(document).filter(|names| names.node < rows[0].node);
    let cells = |row: &Block| -> Vec<String> {
        let columns = match row.kind {
            BlockKind::Row => row.columns(document, Detail::Whole),
            _ => vec![row.inlines(document, Detail::Whole)],
        };
        columns.iter().map(|cell| inline(document, cell).replace('|', "\\|").replace('\n', " ")).collect()
    };
    let mut grid: Vec<Vec<String>> = names.into_iter().chain(rows.iter().copied()).map(cells).collect();
    // Cells beyond the first row's would be dropped.
    let width = grid.iter().map(Vec::len).max().unwrap_or_default().max(1);
    grid[0].resize(width, String::new());
    grid.insert(1, vec!["---".to_owned(); width]);
    grid.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}
