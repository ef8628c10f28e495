//! A page's data tables, with spans and header rows resolved.
//!
//! `lines` finds each table's rows and lays them out, `header` names the columns, and `purpose` tells data from layout.

mod header;
mod lines;
mod purpose;

use serde_json::{Map, Value};

use super::Extraction;
use crate::page::{Document, NodeId, undrawn_rows};
use crate::render::PageAnalysis;
use header::Header;
use lines::{Line, Texts};

/// Spans multiply what a page holds. One table may take this much more memory than the page accounts for.
const SPARE_BYTES: usize = 16 << 20;
/// About what a place in a table takes besides its text.
const PLACE_BYTES: usize = 100;

pub struct Table {
    pub node: NodeId,
    pub caption: Option<String>,
    /// One name for each column, or none where the table has no header.
    pub columns: Vec<String>,
    /// Each as wide as the table. A cell that spans stands in every place that it covers.
    pub rows: Vec<Vec<Cell>>,
    /// How many more rows it has, for which its spans left no room.
    pub rows_left_out: usize,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub node: Option<NodeId>,
    pub text: String,
}

pub fn tables(page: &PageAnalysis) -> Vec<Table> {
    let (document, texts) = (page.analysis.document(), Texts::new(&page.analysis));
    let mut room = 2 * (SPARE_BYTES + document.whole_text().len() + 2 * PLACE_BYTES * document.tree.node_count());
    let (mut tables, mut lone_header) = (Vec::new(), None::<Table>);
    for (node, rows) in lines::rows_by_table(document) {
        // No table may leave the later ones without room.
        let mut own_room = room / 2;
        let (mut lines, rows_left_out) = lines::lay_out(&texts, &rows, &mut own_room);
        room -= room / 2 - own_room;
        let Header { title, mut columns } = header::take(document, &mut lines);
        // A header that stays in sight while the rows scroll is often a table of its own, just before them.
        let above = lone_header.take().filter(|above| {
            let is_adjacent = document.span(above.node).end == document.span(node).start;
            is_adjacent
                && columns.is_empty()
                && lines.first().is_some_and(|line| line.cells.len() == above.columns.len())
        });
        let mut caption = [caption(document, node), title].into_iter().flatten().reduce(|a, b| a + header::JOINT + &b);
        if let Some(above) = above {
            (columns, caption) = (above.columns, above.caption.or(caption));
        }
        let is_data = purpose::is_data(document, node, &lines, !columns.is_empty() || caption.is_some());
        let rows = lines.into_iter().map(|Line { cells, .. }| cells).collect();
        let table = Table { node, caption, columns, rows, rows_left_out };
        if table.rows.is_empty() && rows_left_out == 0 {
            lone_header = Some(table).filter(|table| !table.columns.is_empty());
        } else if is_data || rows_left_out > 0 {
            tables.push(table);
        }
    }
    tables
}

fn caption(document: &Document, table: NodeId) -> Option<String> {
    let tree = document.tree;
    let child = |parent: NodeId, tag: &str| tree.child_elements(parent).find(|&child| tree.tag(child) == tag);
    let is_alone_in = |&figure: &NodeId| tree.tag(figure) == "figure" && tree.child_elements(figure).nth(2).is_none();
    let of_figure = || child(tree.parent(table).filter(is_alone_in)?, "figcaption");
    let label = || tree.by_id(tree.attr(table, "aria-labelledby")?.split_whitespace().next()?, table);
    let element =
        child(table, "caption").or_else(|| label().filter(|&label| !tree.contains(label, table))).or_else(of_figure);
    let text = element.map(|element| document.text(element)).filter(|text| !text.is_empty());
    let text = text.as_deref().or(tree.attr(table, "aria-label"))?;
    // Many tables may name one long element.
    Some(crate::text::clip(text.trim(), 2000)).filter(|text| !text.is_empty())
}

pub fn extraction(page: &PageAnalysis) -> Extraction {
    let document = page.analysis.document();
    let (mut extraction, mut data) = (Extraction::default(), Vec::new());
    let undrawn: std::collections::BTreeMap<NodeId, usize> = undrawn_rows(document).into_iter().collect();
    for (place, table) in tables(page).into_iter().enumerate() {
        let id = document.tree.attr(table.node, "id").map(|id| format!("#{id}")).unwrap_or_default();
        extraction.sources.insert(place.to_string(), format!("{}{id}", document.tree.tag(table.node)));
        if let Some((_, count @ 1..)) = undrawn.range(document.tree.descendants(table.node)).next() {
            extraction.notes.push(format!(
                "table {place} has {count} more rows than the page has drawn; scroll it or turn its pages"
            ));
        }
        if let count @ 1.. = table.rows_left_out {
            extraction.notes.push(format!(
                "the last {count} rows of table {place} are left out, as its spans would make it too large"
            ));
        }
        let rows = table.rows.into_iter().map(|row| row.into_iter().map(|cell| cell.text).collect::<Value>());
        let mut object = Map::from_iter(table.caption.map(|caption| ("caption".to_owned(), caption.into())));
        object.extend([("columns".to_owned(), table.columns.into()), ("rows".to_owned(), rows.collect())]);
        data.push(Value::Object(object));
    }
    if data.is_empty() {
        extraction.missing.push("*".into());
        extraction.notes.push("the page has no data table; for a list of cards, use a schema or expressions".into());
    }
    Extraction { data: data.into(), ..extraction }
}
