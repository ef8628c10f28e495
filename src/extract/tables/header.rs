//! Takes the header rows off a table, and makes of them one name for each column.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::Line;
use crate::page::{Document, NodeId, Snapshot};

/// Stands between a heading and the one under it.
pub const JOINT: &str = " / ";

pub struct Header {
    /// A heading across all columns, above their names.
    pub title: Option<String>,
    pub columns: Vec<String>,
}

pub fn take(document: &Document, lines: &mut Vec<Line>) -> Header {
    let tree = document.tree;
    let is_in_head = |line: &Line| tree.parent(line.row).is_some_and(|group| tree.tag(group) == "thead");
    let is_marked = |line: &Line| is_in_head(line) || names_columns(tree, line);
    let has_title =
        matches!(&lines[..], [first, second, ..] if is_across(first) && (is_marked(first) || is_marked(second)));
    let title = has_title.then(|| lines.remove(0).cells.swap_remove(0).text);
    let count = match lines.iter().take_while(|line| is_in_head(line)).count() {
        0 => lines.iter().take_while(|line| names_columns(tree, line) && !is_across(line)).count(),
        count => count,
    };
    let count = match &lines[..] {
        [first, second, ..] if count == 0 => usize::from(is_bold(document, first) && !is_bold(document, second)),
        // Nothing but headings: they are data, unless spans show that they head one another.
        [first, _, ..] if count == lines.len() && !has_span(first) => 1,
        _ => count,
    };
    let head: Vec<Line> = lines.drain(..count).collect();
    // A long table repeats its header.
    let repeated: FxHashSet<Vec<&str>> = head.iter().map(texts).collect();
    lines.retain(|line| !(names_columns(tree, line) && repeated.contains(&texts(line))));
    Header {
        title,
        columns: distinct((0..head.first().map_or(0, |line| line.cells.len())).map(|column| name(&head, column))),
    }
}

fn texts(line: &Line) -> Vec<&str> {
    line.cells.iter().map(|cell| cell.text.as_str()).collect()
}

pub fn is_heading(tree: &Snapshot, cell: NodeId) -> bool {
    tree.tag(cell) == "th" || matches!(tree.attr(cell, "role"), Some("columnheader" | "rowheader"))
}

fn names_columns(tree: &Snapshot, line: &Line) -> bool {
    let heads_row = |cell| {
        matches!(tree.attr(cell, "scope"), Some("row" | "rowgroup")) || tree.attr(cell, "role") == Some("rowheader")
    };
    let heads_column = |cell| is_heading(tree, cell) && !heads_row(cell) || tree.attr(cell, "scope") == Some("col");
    // A label whose value is empty names no column.
    let is_lone_label = line.filled().count() == 1
        && !line.cells[0].text.is_empty()
        && line.cells.iter().any(|cell| cell.node.is_none_or(|cell| !is_heading(tree, cell)));
    !is_lone_label && line.filled().all(|(cell, _)| heads_column(cell))
}

/// Whether one cell spans all of several columns.
fn is_across(line: &Line) -> bool {
    line.cells.len() > 1 && line.cells.iter().all(|cell| cell.node == line.cells[0].node)
}

fn has_span(line: &Line) -> bool {
    line.cells.windows(2).any(|pair| pair[0].node == pair[1].node)
}

/// Editors for prose make a header of bold text.
fn is_bold(document: &Document, line: &Line) -> bool {
    let tree = document.tree;
    let is_bold = |cell: NodeId| {
        let is_in_bold = |text| tree.ancestors(text).take(4).any(|above| matches!(tree.tag(above), "b" | "strong"));
        let mut texts = tree.descendants(cell).filter(|&inner| !document.text_of(inner..inner + 1).is_empty());
        texts.clone().next().is_some() && texts.all(is_in_bold)
    };
    line.filled().count() > 1 && line.filled().all(|(cell, _)| is_bold(cell))
}

fn name(head: &[Line], column: usize) -> String {
    let mut texts: Vec<&str> =
        head.iter().map(|line| line.cells[column].text.as_str()).filter(|text| !text.is_empty()).collect();
    texts.dedup();
    if texts.is_empty() { format!("column_{}", column + 1) } else { texts.join(JOINT) }
}

/// A name that is taken gets a number.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let names: Vec<String> = names.collect();
    let (written, mut counts) =
        (FxHashSet::from_iter(names.iter().map(String::as_str)), FxHashMap::<&str, usize>::default());
    let mut distinct = Vec::new();
    for name in &names {
        let count = counts.entry(name).or_default();
        *count += 1;
        while *count > 1 && written.contains(format!("{name}_{count}").as_str()) {
            *count += 1;
        }
        distinct.push(if *count == 1 { name.clone() } else { format!("{name}_{count}") });
    }
    distinct
}
