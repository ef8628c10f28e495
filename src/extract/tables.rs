//! A page's data tables, with spans and header rows resolved.

use super::Extraction;
use crate::page::NodeId;
use crate::render::PageAnalysis;

pub struct Table {
    pub node: NodeId,
    pub caption: Option<String>,
    /// One name for each column, or none where the table has no header.
    pub columns: Vec<String>,
    /// Each as wide as the table. A cell that spans stands in every place that it covers.
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub struct Cell {
    pub node: Option<NodeId>,
    pub text: String,
}

pub fn tables(_: &PageAnalysis) -> Vec<Table> {
    Vec::new()
}

pub fn extraction(_: &PageAnalysis) -> Extraction {
    todo!()
}
