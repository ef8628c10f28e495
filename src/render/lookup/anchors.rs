//! From an id to the text that it stands for, and from a section to its id.

use std::ops::Range;

use super::reader::Reader;
use super::sections::{BESIDE_TITLE, places_in};
use crate::page::NodeId;

const LONGEST_ID: usize = 120;
/// How many nodes before a title may be the boxes and anchors that belong to it.
const NODES_BEFORE_TITLE: NodeId = 24;

/// What a link to an element leads a reader to.
#[derive(Debug, PartialEq)]
pub enum Target {
    Section(usize),
    Blocks(Range<usize>),
    /// What follows an anchor that is no title's.
    Following(Range<usize>),
}

impl Reader<'_> {
    /// As in HTML: the first element with this id, or else the first `a` with this name.
    pub(super) fn element_named(&self, id: &str) -> Option<NodeId> {
        let (tree, index) = (self.document.tree, self.document.tree.index());
        let by_id = index.with_id(id).iter().copied().find(|&node| tree.attr(node, "id") == Some(id));
        by_id.or_else(|| self.named_anchors().get(id).copied()).filter(|_| !id.is_empty())
    }

    pub(super) fn target(&self, element: NodeId) -> Target {
        let own = places_in(self.document, element);
        let titled = self.sections.titled_by(own.start);
        if self.document.readable(element).is_empty() {
            return match titled {
                Some(section) if self.is_empty(element) => Target::Section(section),
                _ if self.is_anchor(element) => self.following(element, own.start),
                _ => Target::Blocks(0..0),
            };
        }
        let is_its_box = |&section: &usize| {
            let section = &self.sections.all[section];
            own == section.blocks
                || own.end <= section.blocks.end
                    && self.text_in(section.title.end.min(own.end)..own.end).len() <= BESIDE_TITLE
        };
        match titled.filter(is_its_box) {
            Some(section) => Target::Section(section),
            None if self.is_anchor(element) && own.len() == 1 => self.following(element, own.start),
            None => Target::Blocks(own),
        }
    }

    /// Whether it has no text, as opposed to hidden text, and is no picture or field.
    fn is_empty(&self, element: NodeId) -> bool {
        matches!(self.document.tree.tag(element), "a" | "span" | "div" | "p")
            && self.document.held_text(element).is_empty()
    }

    /// Whether an element only marks a place.
    fn is_anchor(&self, element: NodeId) -> bool {
        let tree = self.document.tree;
        let is_named = tree.attr(element, "id").or(tree.attr(element, "name")).is_some();
        is_named
            && match tree.tag(element) {
                "a" => tree.attr(element, "href").is_none() || self.is_empty(element),
                "span" => self.is_empty(element),
                _ => false,
            }
    }

    /// Up to the next title, or the next anchor that opens a block.
    fn following(&self, anchor: NodeId, start: usize) -> Target {
        let (tree, home) = (self.document.tree, self.sections.home(start));
        let opens_with_anchor = |place: usize| {
            let nodes = self.blocks[place - 1].nodes.end..self.blocks[place].nodes.end;
            let mut before_text = nodes.clone().take_while(|&node| self.document.text_of(nodes.start..node).is_empty());
            before_text.any(|node| tree.tag(node) == tree.tag(anchor) && self.is_anchor(node))
        };
        let ends = |&place: &usize| self.sections.home(place) != home || opens_with_anchor(place);
        let end = (start + 1..self.blocks.len()).find(ends).unwrap_or(self.blocks.len());
        Target::Following(start.min(end)..end)
    }

    /// The ids in a title, and those of the boxes and anchors just before it, nearest first.
    pub(super) fn ids_at(&self, section: usize) -> impl Iterator<Item = &str> {
        let (tree, section) = (self.document.tree, &self.sections.all[section]);
        let start = section.element;
        let before = (start.saturating_sub(NODES_BEFORE_TITLE)..start).rev();
        let before = before.take_while(move |&node| self.document.text_of(node..start).is_empty());
        let nodes = (start..self.blocks[section.title.end - 1].nodes.end).chain(before);
        nodes
            .filter_map(move |node| tree.attr(node, "id").or(tree.attr(node, "name").filter(|_| tree.tag(node) == "a")))
    }

    /// An id that leads to just this section, if possible the one that its title links to.
    pub(super) fn id_of(&self, section: usize) -> Option<String> {
        let tree = self.document.tree;
        let title = self.sections.all[section].title.clone();
        let nodes = self.blocks[title.start].nodes.start..self.blocks[title.end - 1].nodes.end;
        let linked = nodes.filter_map(|node| tree.attr(node, "href")?.strip_prefix('#'));
        let is_plain = |id: &&str| {
            id.len() <= LONGEST_ID && id.chars().all(|c| c.is_alphanumeric() || "-_.:%/+=~@$&'(),*!?".contains(c))
        };
        let leads_here = |id: &&str| self.element_named(id).is_some_and(|node| self.section_at(node) == Some(section));
        linked.chain(self.ids_at(section)).filter(is_plain).find(leads_here).map(str::to_owned)
    }

    fn section_at(&self, element: NodeId) -> Option<usize> {
        self.sections.titled_by(places_in(self.document, element).start)?;
        if let Target::Section(section) = self.target(element) { Some(section) } else { None }
    }
}
