//! Finds the values that a page shows under a label, and the lists that it shows under a heading.

use std::ops::Range;

use super::facts::{Fact, Found, Label};
use super::name::Reader;
use crate::pack::Side;
use crate::page::{Block, BlockKind, Document, NodeId, pairs};
use crate::text::COLONS;

/// In bytes.
const LONGEST_LABEL: usize = 60;
const LONGEST_VALUE: usize = 400;
/// Where only the layout says that two texts belong together.
const LONGEST_LOOSE_VALUE: usize = 80;
/// Between the pairs of one line.
const DIVIDERS: [char; 4] = ['|', '•', '·', '｜'];

/// A label with its value, and where it stands.
pub struct Pair {
    pub node: NodeId,
    pub fact: Fact,
    /// The markup or a colon says that it is a pair, and not the layout alone.
    pub is_marked: bool,
}

struct Finder<'a> {
    reader: Reader<'a>,
    document: &'a Document<'a>,
    subjects: &'a [String],
    found: Vec<Pair>,
}

/// All the pairs of a page, in its order.
pub fn labelled(reader: Reader, subjects: &[String]) -> Vec<Pair> {
    let document = &reader.page.document;
    let mut finder = Finder { reader, document, subjects, found: Vec::new() };
    let (blocks, index) = (document.blocks().all(), document.tree.index());
    index.with_tag("dt").iter().for_each(|&term| finder.term(term));
    index.with_tag("tr").iter().for_each(|&row| finder.row(row));
    for (at, block) in blocks.iter().enumerate() {
        finder.lines(block);
        finder.headed_list(block, &blocks[at + 1..]);
    }
    pairs(document).into_iter().for_each(|places| finder.neighbours(&blocks[places]));
    document.tree.ids().for_each(|node| finder.halves(node));
    finder.found.sort_by_key(|pair| pair.node);
    finder.found
}

impl<'a> Finder<'a> {
    fn text(&self, node: NodeId) -> &'a str {
        self.document.readable(node)
    }

    fn add(&mut self, node: NodeId, label: &str, value: Found, is_marked: bool) {
        let label =
            label.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end().trim_end_matches(COLONS).trim_end();
        let is_value = |value: &Found| value.text().is_some_and(|text| !text.is_empty() && !text.ends_with(COLONS));
        if label.len() <= LONGEST_LABEL
            && label.contains(char::is_alphabetic)
            && value.items().first().is_some_and(is_value)
        {
            let source = format!("label \"{label}\"").into();
            let fact = Fact { label: Label::new(label, Side::Page, self.subjects, self.reader), value, source };
            self.found.push(Pair { node, fact, is_marked });
        }
    }

    /// The first field or button among the nodes. Its choices and captions are no value.
    fn first_control(&self, nodes: Range<NodeId>) -> Option<NodeId> {
        let controls = self.document.controls().all();
        let rest = &controls[controls.partition_point(|control| control.node < nodes.start)..];
        let mut inside = rest.iter().take_while(|control| control.node < nodes.end);
        inside.find(|control| control.role != "link").map(|control| control.node)
    }

    fn has_control(&self, nodes: Range<NodeId>) -> bool {
        self.first_control(nodes).is_some()
    }

    /// Whether a text is itself the name of a property, as in a row of tabs or a table's head.
    fn is_name(&self, text: &str) -> bool {
        self.reader.glossary.key(&self.reader.name(text, Side::Page).words, Side::Page).is_some()
    }

    /// What a cell or a description holds.
    fn values(&self, holder: NodeId) -> Vec<Found> {
        let tree = self.document.tree;
        if self.has_control(tree.descendants(holder)) {
            return Vec::new();
        }
        let items: Vec<_> =
            tree.descendants(holder).filter(|&node| tree.tag(node) == "li").map(|item| self.text(item)).collect();
        let is_list = items.iter().map(|item| item.len() + 1).sum::<usize>() == self.text(holder).len() + 1;
        let texts = if is_list { items } else { vec![self.text(holder)] };
        texts.into_iter().filter(|text| !text.is_empty()).map(|text| Found::Text(text.to_owned())).collect()
    }

    fn add_held(&mut self, label: NodeId, holders: impl Iterator<Item = NodeId>) {
        // A button in a label opens its explanation.
        let end = self.first_control(self.document.tree.descendants(label)).unwrap_or(self.document.tree.end(label));
        let name = self.document.text_of(label..end);
        if (1..=LONGEST_LABEL).contains(&name.len()) {
            let holders = holders.filter(|&holder| self.text(holder).len() <= LONGEST_VALUE);
            let mut values: Vec<_> = holders.flat_map(|holder| self.values(holder)).collect();
            let value = if values.len() == 1 { values.remove(0) } else { Found::List(values) };
            self.add(label, name, value, true);
        }
    }

    fn term(&mut self, term: NodeId) {
        let tree = self.document.tree;
        let following = std::iter::successors(tree.next_element(term), |&node| tree.next_element(node));
        self.add_held(term, following.take_while(|&node| tree.tag(node) == "dd"));
    }

    /// A row of two cells, or of several headers that each have one cell.
    fn row(&mut self, row: NodeId) {
        let tree = self.document.tree;
        let mut cells: Vec<_> = tree.child_elements(row).collect();
        cells.retain(|&cell| !self.text(cell).strip_prefix(COLONS).is_some_and(str::is_empty));
        let is_header = |cell: NodeId| tree.tag(cell) == "th" || self.text(cell).ends_with(COLONS);
        let is_pair = |pair: &[NodeId]| matches!(*pair, [label, value] if !is_header(value) && (cells.len() == 2 || is_header(label)));
        let names_columns =
            || tree.previous_element(row).is_none() && !is_header(cells[0]) && self.is_name(self.text(cells[1]));
        if !cells.is_empty() && cells.chunks(2).all(is_pair) && !names_columns() {
            cells.chunks(2).for_each(|pair| self.add_held(pair[0], [pair[1]].into_iter()));
        }
    }

    /// "Label: value", on each line of a block.
    fn lines(&mut self, block: &Block) {
        let (document, tree) = (self.document, self.document.tree);
        if matches!(block.kind, BlockKind::Row | BlockKind::Code | BlockKind::Heading(1))
            || !document.text_of(block.nodes.clone()).contains(COLONS)
        {
            return;
        }
        let breaks = block.nodes.clone().filter(|&node| tree.tag(node) == "br");
        let edges: Vec<_> = [block.nodes.start].into_iter().chain(breaks).chain([block.nodes.end]).collect();
        for line in edges.windows(2).map(|edges| edges[0]..edges[1]) {
            let text = document.text_of(line.clone());
            let is_divided = text.matches(COLONS).count() > 1;
            for part in text.split(|c| is_divided && DIVIDERS.contains(&c)) {
                if let Some((label, value)) = parted(part).filter(|_| !self.has_control(line.clone())) {
                    self.add(block.node, label, Found::Text(value.to_owned()), true);
                }
            }
        }
    }

    /// The items that directly follow a heading, or a line that ends in a colon.
    fn headed_list(&mut self, head: &Block, rest: &[Block]) {
        let (document, tree) = (self.document, self.document.tree);
        let label = document.text_of(head.nodes.clone());
        let list_of = |block: &Block| tree.lineage(block.node).find(|&above| matches!(tree.tag(above), "ul" | "ol"));
        let is_head = matches!(head.kind, BlockKind::Heading(2..)) || label.ends_with(COLONS);
        let first = rest.first().filter(|first| is_head && first.kind == BlockKind::Item);
        if let Some(list) = first
            .and_then(list_of)
            .filter(|&list| !tree.contains(list, head.node) && !self.has_control(tree.descendants(list)))
        {
            let items = tree.child_elements(list).map(|item| self.text(item)).filter(|text| !text.is_empty());
            self.add(head.node, label, Found::List(items.map(|text| Found::Text(text.to_owned())).collect()), false);
        }
    }

    /// Two blocks that the map shows on one line. A figure may stand above its name.
    fn neighbours(&mut self, blocks: &[Block]) {
        let (document, tree) = (self.document, self.document.tree);
        let [first, second] = [0, 1].map(|at| document.text_of(blocks[at].nodes.clone()));
        let is_listed =
            |block: &Block| tree.lineage(block.node).take(3).any(|above| matches!(tree.tag(above), "dt" | "td" | "th"));
        if blocks.len() > 2 || is_listed(&blocks[0]) || self.has_control(blocks[0].nodes.start..blocks[1].nodes.end) {
            return;
        }
        if first.ends_with(COLONS) {
            self.add_loose(blocks[0].node, first, second);
        } else if first.starts_with(char::is_numeric) && !second.contains(char::is_numeric) {
            self.add_loose(blocks[0].node, second, first);
        }
    }

    /// An element that holds just two texts, the first in an element of its own.
    fn halves(&mut self, holder: NodeId) {
        let tree = self.document.tree;
        if !tree.is_element(holder) || !(2..=LONGEST_LABEL + LONGEST_LOOSE_VALUE).contains(&self.text(holder).len()) {
            return;
        }
        let mut worded = tree.children(holder).filter(|&child| !self.text(child).is_empty());
        let Some((label, second)) = worded.next().zip(worded.next()) else { return };
        let value = self.document.text_of(second..tree.end(holder));
        let is_apart = self.text(label).ends_with(COLONS)
            || worded.next().is_none() && !value.starts_with(char::is_lowercase)
            || tree.is_element(second) && value == self.text(second);
        let is_label =
            tree.is_element(label) && !matches!(tree.tag(label), "a" | "li" | "td" | "th" | "dt" | "h1" | "option");
        if is_label
            && is_apart
            && !self.has_control(holder..tree.end(holder))
            && !tree.lineage(holder).take(3).any(|above| tree.tag(above) == "a")
        {
            self.add_loose(label, self.text(label), value);
        }
    }

    fn add_loose(&mut self, node: NodeId, label: &str, value: &str) {
        let is_marked = label.ends_with(COLONS);
        let (label, value) =
            (label.trim_end_matches(['-', '–']), value.trim_start_matches("- ").trim_start_matches("– "));
        let has_own_label = value.starts_with(COLONS) || value.contains(": ");
        if !has_own_label && (is_marked || value.contains(char::is_alphanumeric) && !self.is_name(value)) {
            self.add(node, label, Found::Text(value.to_owned()), is_marked);
        }
    }
}

/// The two sides of a line's only colon. That of a time or an address parts nothing.
fn parted(line: &str) -> Option<(&str, &str)> {
    let (label, value) = line.split_once(COLONS)?;
    let is_inner = value.starts_with("//") || label.ends_with(char::is_numeric) && value.starts_with(char::is_numeric);
    let has_more = value.contains(": ") || value.contains('：');
    (!is_inner && !has_more && value.len() <= LONGEST_VALUE)
        .then_some((label, value.trim().trim_end_matches([';', ','])))
}
