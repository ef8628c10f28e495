//! Tells a table of data from one that lays out a page.

use super::header::is_heading;
use super::lines::Line;
use crate::page::{BlockKind, Document, NodeId};

/// What a cell holds only where the table is the page's frame.
const FRAME_TAGS: [&str; 7] = ["table", "h1", "h2", "nav", "main", "article", "footer"];

/// `is_named` tells whether it has a caption or names for its columns, and `lines` are the rows under those.
pub fn is_data(document: &Document, table: NodeId, lines: &[Line], is_named: bool) -> bool {
    let tree = document.tree;
    let holds = |line: &Line, tags: &[&str]| tree.descendants(line.row).any(|inner| tags.contains(&tree.tag(inner)));
    let most = |test: &dyn Fn(&Line) -> bool| 2 * lines.iter().filter(|line| test(line)).count() > lines.len();
    let is_labelled = |line: &Line| line.filled().count() > 1 && line.filled().any(|(cell, _)| is_heading(tree, cell));
    match tree.attr(table, "role") {
        Some("table" | "grid" | "treegrid") => return true,
        Some("presentation" | "none") => return false,
        _ if is_named || most(&is_labelled) => return !lines.iter().any(|line| holds(line, &["h1", "main"])),
        _ => {}
    }
    // With no mark of its purpose, it must read as rows in Markdown too, and be neither a form nor a menu.
    let is_row = |line: &Line| {
        let is_text = |&(cell, _): &(NodeId, &str)| !document.readable(cell).is_empty();
        line.filled().filter(is_text).count() > 1
            && document.blocks().get(line.row).is_some_and(|block| block.kind == BlockKind::Row)
    };
    let is_links =
        |line: &Line| line.filled().all(|(cell, _)| document.linked_length(cell) >= document.readable(cell).len());
    let is_field = |node: NodeId| match tree.tag(node) {
        "input" => !matches!(tree.attr(node, "type"), Some("hidden" | "checkbox" | "radio" | "submit" | "button")),
        tag => matches!(tag, "select" | "textarea"),
    };
    let rows = lines.iter().filter(|line| is_row(line)).count();
    rows > 1
        && 2 * rows >= lines.len()
        && !lines.iter().all(is_links)
        && !most(&|line| tree.descendants(line.row).any(is_field))
        && !lines.iter().any(|line| holds(line, &FRAME_TAGS))
}
