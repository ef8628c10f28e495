//! Writes blocks of text whole, as Markdown or as plain text.

mod escape;
mod inline;
mod page;
mod table;

use rustc_hash::FxHashSet;

use self::inline::{inline, picture};
use self::page::Page;
use self::table::{table, table_around};
use crate::page::{Block, BlockKind, Detail, Document, NodeId, image_address, pictures_among};

pub fn plain<'b>(document: &Document, blocks: impl Iterator<Item = &'b Block>) -> String {
    blocks
        .map(|block| block.text(document, Detail::Words))
        .filter(|text| !text.is_empty())
        .map(|text| text + "\n")
        .collect()
}

/// The blocks, which are in document order, with the pictures between them and the labels of their tabs.
pub fn markdown<'b>(document: &Document, blocks: impl Iterator<Item = &'b Block>) -> String {
    let mut blocks: Vec<&Block> = blocks.collect();
    let mut pictures = pictures_among(document, &blocks).into_iter().peekable();
    // Each label is given above its panel, and so not also in a row of them.
    let panels: FxHashSet<NodeId> =
        blocks.iter().flat_map(|block| block.panels(document)).map(|(panel, _)| panel).collect();
    blocks.retain(|block| {
        !block.labelled_panels(document).is_some_and(|own| own.iter().all(|panel| panels.contains(panel)))
    });
    let mut writer = Writer { document, page: Page::default(), panels, addresses: FxHashSet::default() };
    let mut rest = &blocks[..];
    while let [first, ..] = rest {
        let piece = rest.split_off(..piece_length(document, rest)).unwrap_or_default();
        let panels = first.panels(document);
        let start = panels.iter().map(|(panel, _)| *panel).find(|panel| writer.panels.contains(panel));
        writer.pictures(std::iter::from_fn(|| pictures.next_if(|&image| image < start.unwrap_or(first.node))));
        panels.into_iter().for_each(|(panel, label)| writer.label(panel, label, first));
        writer.pictures(std::iter::from_fn(|| pictures.next_if(|&image| image < first.node)));
        writer.blocks(piece);
    }
    writer.pictures(pictures);
    writer.page.text
}

/// How many of some blocks are written as one: the first, or all rows of its table.
fn piece_length(document: &Document, blocks: &[&Block]) -> usize {
    let is_row = |block: &&Block| block.kind == BlockKind::Row;
    let Some(table) = blocks.first().filter(|first| is_row(first)).and_then(|row| table_around(document, row)) else {
        return 1;
    };
    let length = blocks.iter().take_while(|block| table_around(document, block) == Some(table)).count();
    blocks[..length].iter().rposition(is_row).map_or(1, |last| last + 1)
}

struct Writer<'d> {
    document: &'d Document<'d>,
    page: Page,
    /// The panels whose labels are still to come.
    panels: FxHashSet<NodeId>,
    /// Of the pictures so far. A slider or a lazy loader has each one twice.
    addresses: FxHashSet<String>,
}

impl Writer<'_> {
    fn add(&mut self, node: NodeId, piece: &str, is_paragraph: bool) {
        if !piece.is_empty() {
            self.page.add(self.document.tree, self.document.containers(node), piece, is_paragraph);
        }
    }

    fn pictures(&mut self, images: impl Iterator<Item = NodeId>) {
        for image in images {
            if image_address(self.document, image).is_some_and(|address| self.addresses.insert(address)) {
                self.add(image, &picture(self.document, image).unwrap_or_default(), true);
            }
        }
    }

    fn label(&mut self, panel: NodeId, label: &str, first: &Block) {
        if self.panels.remove(&panel) && self.document.readable(first.node) != label {
            self.add(panel, &format!("**{}**", escape::text(label, true, false)), true);
        }
    }

    /// One block, or the rows of one table.
    fn blocks(&mut self, piece: &[&Block]) {
        let (document, block) = (self.document, piece[0]);
        let text = || inline(document, &block.inlines(document, Detail::Whole));
        let written = match block.kind {
            // Two spaces end a line, where a backslash would read as a shell's.
            BlockKind::Paragraph | BlockKind::Item => {
                text().lines().map(escape::line_start).collect::<Vec<_>>().join("  \n")
            }
            BlockKind::Heading(level) => match text() {
                text if text.is_empty() => text,
                text => format!("{} {}", "#".repeat(level.into()), escape::heading(&text)),
            },
            BlockKind::Code => match block.code(document) {
                code if code.is_empty() => code,
                code => {
                    let fence = "`".repeat(escape::longest_backticks(&code).max(2) + 1);
                    format!("{fence}{}\n{code}\n{fence}", block.language(document).unwrap_or_default())
                }
            },
            BlockKind::Row => table(document, piece),
        };
        self.add(block.node, &written, matches!(block.kind, BlockKind::Paragraph | BlockKind::Item));
    }
}

#[cfg(test)]
mod round_trip;
#[cfg(test)]
mod tests;
