//! Writes blocks of text whole, as Markdown or as plain text.

mod inline;

use self::inline::{inline, longest_backticks};
use crate::page::{Block, BlockKind, Document, NodeId, Sight, Snapshot, table_of};
use crate::text::tidy;

/// Lists and quotes nested deeper than this are written at this depth.
const DEEPEST: usize = 8;
/// A cell is taken to span no more columns than this.
const WIDEST_CELL: usize = 20;

pub fn plain<'b>(document: &Document, blocks: impl Iterator<Item = &'b Block>) -> String {
    let text = |block: &Block| if block.kind == BlockKind::Code { code(document, block) } else { block.line(document) };
    blocks.map(|block| text(block) + "\n").collect()
}

pub fn markdown<'b>(document: &Document, blocks: impl Iterator<Item = &'b Block>) -> String {
    let tree = document.tree;
    let table = |block: &Block| (block.kind == BlockKind::Row).then(|| table_of(tree, block.node));
    let blocks: Vec<&Block> = blocks.collect();
    let mut page = Page::default();
    for piece in blocks.chunk_by(|a, b| table(a).is_some() && table(a) == table(b)) {
        page.add(tree, piece[0].node, &written(document, piece));
    }
    page.text
}

/// Markdown so far, and the list items and quotes that its last piece stands in, outermost first.
#[derive(Default)]
struct Page {
    text: String,
    open: Vec<Container>,
}

struct Container {
    node: NodeId,
    /// What starts its first line, and what starts the others.
    marker: String,
    indent: String,
}

impl Page {
    fn add(&mut self, tree: &Snapshot, node: NodeId, piece: &str) {
        let mut around: Vec<_> =
            tree.lineage(node).filter(|&above| matches!(tree.tag(above), "li" | "blockquote")).collect();
        around.reverse();
        if around.len() > DEEPEST {
            around.drain(DEEPEST - 1..around.len() - 1);
        }
        let shared = self.open.iter().zip(&around).take_while(|(open, node)| open.node == **node).count();
        let indent = |containers: &[Container]| -> String { containers.iter().map(|open| &*open.indent).collect() };
        let mut start = indent(&self.open[..shared]);
        if !self.text.is_empty() && !self.continues_list(tree, &around, shared) {
            self.text += start.trim_end();
            self.text.push('\n');
        }
        self.open.truncate(shared);
        self.open.extend(around[shared..].iter().map(|&node| Container::of(tree, node)));
        start.extend(self.open[shared..].iter().map(|open| &*open.marker));
        for line in piece.lines() {
            self.text += (start + line).trim_end();
            self.text.push('\n');
            start = indent(&self.open);
        }
    }

    /// Whether a piece opens the next item of the last one's list, or a list inside its item.
    fn continues_list(&self, tree: &Snapshot, around: &[NodeId], shared: usize) -> bool {
        let opened = around.get(shared).filter(|&&node| tree.tag(node) == "li");
        opened.is_some_and(|&item| match self.open.get(shared) {
            Some(last) => tree.parent(last.node) == tree.parent(item),
            None => self.open.last().is_some_and(|last| tree.tag(last.node) == "li"),
        })
    }
}

impl Container {
    fn of(tree: &Snapshot, node: NodeId) -> Self {
        /// Counting an item's place walks its siblings; Markdown numbers on from the first item by itself.
        const HIGHEST_PLACE: usize = 999;
        if tree.tag(node) != "li" {
            return Self { node, marker: "> ".into(), indent: "> ".into() };
        }
        let number = |list: NodeId| {
            let earlier = std::iter::successors(tree.previous_element(node), |&item| tree.previous_element(item));
            let first: u16 = tree.attr(list, "start").and_then(|start| start.parse().ok()).unwrap_or(1);
            usize::from(first) + earlier.take(HIGHEST_PLACE).filter(|&item| tree.tag(item) == "li").count()
        };
        let numbered = tree.parent(node).filter(|&list| tree.tag(list) == "ol");
        let marker = numbered.map_or_else(|| "- ".to_owned(), |list| format!("{}. ", number(list)));
        Self { node, indent: " ".repeat(marker.len()), marker }
    }
}

/// One block, or the rows of one table.
fn written(document: &Document, piece: &[&Block]) -> String {
    let block = piece[0];
    let text = || inline(document, block.nodes.clone());
    match block.kind {
        BlockKind::Paragraph | BlockKind::Item => guard_start(text()),
        BlockKind::Heading(level) => format!("{} {}", "#".repeat(level.into()), text()),
        BlockKind::Code => {
            let code = code(document, block);
            let fence = "`".repeat(longest_backticks(&code).max(2) + 1);
            format!("{fence}{}\n{code}\n{fence}", language(document.tree, block.node).unwrap_or_default())
        }
        BlockKind::Row => table(document, piece),
    }
}

/// Markdown drops the cells beyond the first row's, so that one is filled up to the widest.
fn table(document: &Document, rows: &[&Block]) -> String {
    let mut grid: Vec<Vec<String>> = Vec::new();
    // For each column, how many more rows a cell above reaches down.
    let mut reach: Vec<usize> = Vec::new();
    for row in rows {
        let mut cells = Vec::new();
        for cell in row.cells(document) {
            while reach.get(cells.len()).is_some_and(|&rows| rows > 0) {
                cells.push(String::new());
            }
            let span = |name| document.tree.attr(cell, name).and_then(|span| span.parse().ok()).unwrap_or(1);
            let columns = cells.len()..cells.len() + usize::clamp(span("colspan"), 1, WIDEST_CELL);
            cells.push(inline(document, document.extent(cell)).replace('|', "\\|"));
            cells.resize(columns.end, String::new());
            reach.resize(reach.len().max(columns.end), 0);
            reach[columns].fill(span("rowspan").min(WIDEST_CELL));
        }
        reach.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        grid.push(cells);
    }
    grid[0].resize(reach.len(), String::new());
    grid.insert(1, vec!["---".to_owned(); reach.len()]);
    grid.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

/// Keeps a paragraph from reading as a heading, a quote, a list, a rule or a table.
fn guard_start(text: String) -> String {
    let marked =
        text.starts_with(['#', '>', '|']) || ["- ", "+ ", "--", "~~~"].iter().any(|mark| text.starts_with(mark));
    if marked { format!("\\{text}") } else { text }
}

/// The language of a `pre`, by the class that the HTML standard suggests for it or its `code`.
fn language(tree: &Snapshot, pre: NodeId) -> Option<&str> {
    let classes = [pre].into_iter().chain(tree.child_elements(pre).take(1)).filter_map(|node| tree.attr(node, "class"));
    let name = classes.flat_map(str::split_whitespace).find_map(|class| class.strip_prefix("language-"));
    name.filter(|name| {
        name.len() <= 20 && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '#' | '-'))
    })
}

/// The text of a `pre` with its lines and indentation.
fn code(document: &Document, block: &Block) -> String {
    let tree = document.tree;
    let mut source = String::new();
    for node in block.nodes.clone().filter(|&node| document.sight(node) != Sight::Hidden) {
        match tree.own_text(node) {
            Some(text) => source += text,
            None if tree.tag(node) == "br" || (document.is_block(node) && !source.ends_with('\n')) => source.push('\n'),
            None => {}
        }
    }
    let clean = |line: &str| {
        let spaced = line.replace('\t', "    ");
        spaced.split(' ').map(tidy).collect::<Vec<_>>().join(" ").trim_end().to_owned()
    };
    source.lines().map(clean).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests;
