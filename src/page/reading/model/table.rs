//! Reads a row as one list of inlines for each column.

use rustc_hash::FxHashMap;

use super::inline::{Content, Gap, Inline, Reader, Weight};
use super::line::Detail;
use crate::page::reading::block::{Block, BlockKind};
use crate::page::reading::grid::{Slot, table_of};
use crate::page::reading::prose::Prose;
use crate::page::snapshot::NodeId;

/// A cell that spans rows is repeated in each if it is no longer than this, and has no more nodes.
const LONGEST_REPEAT: usize = 120;
const MOST_NODES: usize = 40;
const DITTO: &str = "〃";

/// For each table, how many of its first columns are empty in every row.
#[derive(Debug, Default)]
pub struct Tables(FxHashMap<Option<NodeId>, usize>);

impl Tables {
    pub fn of(document: &Prose) -> Self {
        let mut tables = Self::default();
        for row in document.blocks().all().iter().filter(|block| block.kind == BlockKind::Row) {
            let unused = tables.0.entry(table_of(document.tree, row.node)).or_insert(usize::MAX);
            let slots = document.blocks().grid().slots(document, row.node).into_iter().take(*unused);
            *unused = slots.take_while(|&slot| row.cell(document, slot, Detail::Brief).is_empty()).count();
        }
        tables
    }
}

impl Block {
    /// What a row has in each column. A cell that spans columns stands in its first.
    pub fn columns(&self, document: &Prose, detail: Detail) -> Vec<Vec<Inline>> {
        let slots = document.blocks().grid().slots(document, self.node);
        slots.into_iter().map(|slot| self.cell(document, slot, detail)).collect()
    }

    /// The first row of this row's table, if that names the columns.
    pub fn column_names<'d>(&self, document: &'d Prose) -> Option<&'d Block> {
        let (tree, blocks) = (document.tree, document.blocks().all());
        let table = table_of(tree, self.node)?;
        // A caption may come first.
        let mut opening = blocks[blocks.partition_point(|block| block.node < table)..].iter().take(3);
        let first = opening.find(|block| block.kind == BlockKind::Row && table_of(tree, block.node) == Some(table))?;
        let is_name = |cell: NodeId| {
            tree.tag(cell) == "th"
                || tree.attr(cell, "role") == Some("columnheader")
                || document.readable(cell).is_empty()
        };
        let is_in_head = tree.parent(first.node).is_some_and(|group| tree.tag(group) == "thead");
        (is_in_head || first.cells(document).all(is_name)).then_some(first)
    }

    pub(super) fn unused_columns(&self, document: &Prose) -> usize {
        document.tables().0.get(&table_of(document.tree, self.node)).copied().unwrap_or_default()
    }

    fn cell(&self, document: &Prose, slot: Slot, detail: Detail) -> Vec<Inline> {
        let tree = document.tree;
        let is_long =
            |cell| document.readable(cell).len() > LONGEST_REPEAT || tree.descendants(cell).len() > MOST_NODES;
        match slot {
            Slot::Empty | Slot::Beside(_) => Vec::new(),
            Slot::Below(_) if detail == Detail::Words => Vec::new(),
            Slot::Below(cell) if is_long(cell) => {
                let content = Content::Text(DITTO.into());
                vec![Inline { gap: Gap::None, content, weight: Weight::default(), struck: false, link: None }]
            }
            Slot::Below(cell) => Reader::new(document, self, Detail::Brief).read(cell..tree.end(cell)),
            Slot::Cell(cell) => Reader::new(document, self, detail).read(cell..tree.end(cell)),
        }
    }
}
