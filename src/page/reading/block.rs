//! Cuts a page's readable text into typed blocks: paragraphs, headings, items, rows and code.

use std::ops::Range;

use html5ever::local_name;

use super::grid::{Grid, cells, is_table_row};
use super::parts::Part;
use super::text::PageText;
use crate::page::sight::Sight;
use crate::page::snapshot::{NodeId, Snapshot};

/// A row with a longer cell lays out a page rather than listing data.
const LONGEST_DATA_CELL: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading(u8),
    /// The first block of a list item.
    Item,
    /// A whole row of a data table.
    Row,
    Code,
}

/// A run of text that reads as one piece.
#[derive(Debug, Clone)]
pub struct Block {
    /// What rules see: the element that holds exactly this text, or else the first text node of the run.
    pub node: NodeId,
    pub nodes: Range<NodeId>,
    pub kind: BlockKind,
}

/// The blocks of a page in document order. They do not overlap.
#[derive(Debug, Default)]
pub struct Blocks {
    all: Vec<Block>,
    /// For each node its place in `all`, or one past the end.
    places: Vec<u32>,
    grid: Grid,
}

impl Blocks {
    pub(super) fn of(document: &PageText) -> Self {
        let tree = document.tree;
        let mut blocks = Self { grid: Grid::of(document), ..Self::default() };
        // The open block elements, and the start of the run of inline nodes in the innermost.
        let (mut open, mut run): (Vec<NodeId>, NodeId) = (vec![0], 1);
        let mut node = 1;
        while let Some(&holder) = open.last() {
            if node >= tree.end(holder) {
                blocks.add_run(document, holder, run..node);
                open.pop();
                run = node;
            } else if document.sight(node) == Sight::Hidden || document.part(node) == Part::Unread {
                node = tree.end(node);
            } else if document.is_block(node) || parts_paragraphs(document, node) {
                blocks.add_run(document, holder, run..node);
                if let Some(kind) = undivided_kind(document, &blocks.grid, node) {
                    let nodes = node..tree.end(node);
                    blocks.all.extend((!document.text_of(nodes.clone()).is_empty()).then_some(Block {
                        node,
                        nodes,
                        kind,
                    }));
                    node = tree.end(node);
                } else if matches!(document.part(node), Part::Formula { .. }) {
                    blocks.add_run(document, node, node..tree.end(node));
                    node = tree.end(node);
                } else {
                    open.push(node);
                    node += 1;
                }
                run = node;
            } else {
                node += 1;
            }
        }
        blocks.places = vec![blocks.all.len() as u32; tree.node_count()];
        blocks.all.iter().zip(0..).for_each(|(block, place)| blocks.places[block.node as usize] = place);
        blocks
    }

    fn add_run(&mut self, document: &PageText, holder: NodeId, nodes: Range<NodeId>) {
        let tree = document.tree;
        let mut worded = nodes.clone().filter(|&node| !document.text_of(node..node + 1).is_empty());
        let Some(first) = worded.clone().next() else { return };
        let whole = document.text_of(nodes.clone()).len() == document.text_of(holder..tree.end(holder)).len();
        let opens = |item: &NodeId| document.text_before(*item) == document.text_before(first);
        let in_item = tree.lineage(holder).take_while(opens).any(|above| is_item(tree, above));
        let kind = if in_item { BlockKind::Item } else { BlockKind::Paragraph };
        self.all.push(if whole && holder != 0 {
            Block { node: holder, nodes: holder..tree.end(holder), kind }
        } else {
            Block { node: worded.find(|&node| !tree.is_element(node)).unwrap_or(first), nodes, kind }
        });
    }

    pub fn all(&self) -> &[Block] {
        &self.all
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The block that this node stands for.
    pub fn get(&self, node: NodeId) -> Option<&Block> {
        self.index_of(node).map(|index| &self.all[index])
    }

    pub fn index_of(&self, node: NodeId) -> Option<usize> {
        Some(*self.places.get(node as usize)? as usize).filter(|&place| place < self.all.len())
    }

    /// The first block that starts at or after this node.
    pub fn first_from(&self, node: NodeId) -> Option<&Block> {
        self.all.get(self.all.partition_point(|block| block.node < node))
    }
}

/// Two line breaks in a row part paragraphs, and one parts two commands.
fn parts_paragraphs(document: &PageText, node: NodeId) -> bool {
    let tree = document.tree;
    let beside = |step: fn(&Snapshot, NodeId) -> Option<NodeId>| {
        let mut siblings = std::iter::successors(step(tree, node), |&sibling| step(tree, sibling));
        siblings.find(|&sibling| !tree.is_blank(sibling)).map_or("", |sibling| tree.tag(sibling))
    };
    tree.tag(node) == "br"
        && match beside(Snapshot::previous_sibling) {
            "br" => true,
            tag @ ("code" | "kbd" | "tt") => beside(Snapshot::next_sibling) == tag,
            _ => false,
        }
}

/// Whether an element is a list's item by its tag or by its role.
pub(super) fn is_item(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "li" || tree.attr_named(node, &local_name!("role")) == Some("listitem")
}

/// The kind of an element that is one block whatever it holds.
fn undivided_kind(document: &PageText, grid: &Grid, node: NodeId) -> Option<BlockKind> {
    match document.tree.tag(node).as_bytes() {
        [b'h', level @ b'1'..=b'6'] => Some(BlockKind::Heading(level - b'0')),
        _ if document.part(node) == Part::Code => Some(BlockKind::Code),
        _ if is_table_row(document.tree, node) && is_data_row(document, grid, node) => Some(BlockKind::Row),
        _ => None,
    }
}

fn is_data_row(document: &PageText, grid: &Grid, row: NodeId) -> bool {
    let tree = document.tree;
    let length = |cell: NodeId| document.text_of(cell..tree.end(cell)).len();
    let has_gutter = tree.child_elements(row).any(|cell| document.part(cell) == Part::Unread);
    (tree.child_elements(row).count() >= 2 || cells(document, row).count() >= 2 || grid.is_reached(row))
        && !has_gutter
        && cells(document, row).all(|cell| length(cell) <= LONGEST_DATA_CELL)
        && !tree.descendants(row).any(|inner| matches!(tree.tag(inner), "table" | "pre" | "h1" | "form"))
}

impl Block {
    /// The cells of a row, empty ones too.
    pub fn cells<'d>(&self, document: &'d PageText) -> impl Iterator<Item = NodeId> + use<'d> {
        cells(document, self.node)
    }

    /// The text that rules see, with a row's cells joined by ` | `.
    pub fn line(&self, document: &PageText) -> String {
        if self.kind != BlockKind::Row {
            return document.text_of(self.nodes.clone()).to_owned();
        }
        let cells: Vec<&str> =
            self.cells(document).map(|cell| document.text_of(cell..document.tree.end(cell))).collect();
        cells.join(" | ").trim_matches([' ', '|']).to_owned()
    }
}
