//! Writes a block's model without markup, for the map and for plain text.

use super::inline::{Content, Gap, Inline};
use crate::page::reading::block::{Block, BlockKind};
use crate::page::reading::prose::Prose;
use crate::page::snapshot::NodeId;

/// How much of a block an output takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The page's own words, marked only where they would otherwise mislead.
    Words,
    /// Also the names of icons, the marks of notes, and a spanning cell in each of its rows.
    Brief,
    /// Also links, emphasis, pictures and the readings of words.
    Whole,
}

impl Block {
    /// What the map shows: one line, but for code. A row's cells are joined by ` | `.
    pub fn shown_line(&self, document: &Prose) -> String {
        self.text(document, Detail::Brief)
    }

    pub fn text(&self, document: &Prose, detail: Detail) -> String {
        match self.kind {
            BlockKind::Code => self.code(document),
            BlockKind::Row => {
                let mut cells = self.cell_texts(document, detail);
                while cells.pop_if(|last| last.is_empty()).is_some() {}
                let unused = cells.iter().take_while(|cell| cell.is_empty()).count();
                let unused = if unused == 0 { 0 } else { unused.min(self.unused_columns(document)) };
                cells[unused..].join(" | ").trim_start().to_owned()
            }
            _ => line(&self.inlines(document, detail)),
        }
    }

    /// What a row says in each column.
    pub fn cell_texts(&self, document: &Prose, detail: Detail) -> Vec<String> {
        self.columns(document, detail).iter().map(|cell| line(cell)).collect()
    }
}

impl Prose<'_> {
    /// What a table's cell says, as the map shows it.
    pub fn cell_text(&self, cell: NodeId) -> String {
        let block = Block { node: cell, nodes: cell..self.tree.end(cell), kind: BlockKind::Row };
        line(&block.inlines(self, Detail::Brief))
    }
}

fn line(inlines: &[Inline]) -> String {
    let mut line = String::new();
    for run in inlines.chunk_by(|a, b| a.struck == b.struck) {
        let strike = if run[0].struck { "~~" } else { "" };
        for (place, inline) in run.iter().enumerate() {
            line += if inline.gap == Gap::None { "" } else { " " };
            line += if place == 0 { strike } else { "" };
            match &inline.content {
                Content::Text(text) | Content::Code(text) => line += &text.replace('\n', " "),
                Content::Formula { tex, display: true } => line.extend(["$$", tex, "$$"]),
                Content::Formula { tex, display: false } => line.extend(["$", tex, "$"]),
                Content::Note(label) => line.extend(["[^", label, "]"]),
                Content::Picture(_) => {}
            }
        }
        line += strike;
    }
    line
}
