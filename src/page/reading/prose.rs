//! A page's text with its blocks, in which a run of text can stand as one node.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::{Deref, Range};

use super::block::Blocks;
use super::model::{Lists, Tables, Tabs};
use super::text::PageText;
use crate::page::markup::NodeSet;
use crate::page::sight::{Marks, Sight};
use crate::page::snapshot::{NodeId, Snapshot};

/// A [`PageText`] that is cut into blocks on first use.
pub struct Prose<'s> {
    text: PageText<'s>,
    blocks: OnceCell<Blocks>,
    found: Found,
}

/// What the model of blocks needs to know of the whole page, each part on first use.
#[derive(Default)]
struct Found {
    lists: OnceCell<Lists>,
    tables: OnceCell<Tables>,
    tabs: OnceCell<Tabs>,
    icons: OnceCell<Icons>,
    code_lines: OnceCell<NodeSet>,
    decorations: OnceCell<NodeSet>,
    has_typesetter: OnceCell<bool>,
}

pub(super) struct Icons {
    pub ticks: NodeSet,
    pub crosses: NodeSet,
    pub labels: NodeSet,
}

impl<'s> Deref for Prose<'s> {
    type Target = PageText<'s>;

    fn deref(&self) -> &PageText<'s> {
        &self.text
    }
}

impl<'s> Prose<'s> {
    pub fn new(tree: &'s Snapshot, marks: &Marks) -> Self {
        Self { text: PageText::new(tree, marks), blocks: OnceCell::new(), found: Found::default() }
    }

    pub fn blocks(&self) -> &Blocks {
        self.blocks.get_or_init(|| Blocks::of(self))
    }

    pub(super) fn lists(&self) -> &Lists {
        self.found.lists.get_or_init(|| Lists::of(self))
    }

    pub(super) fn tables(&self) -> &Tables {
        self.found.tables.get_or_init(|| Tables::of(self))
    }

    pub(super) fn tabs(&self) -> &Tabs {
        self.found.tabs.get_or_init(|| Tabs::of(self))
    }

    pub(super) fn icons(&self) -> &Icons {
        self.found.icons.get_or_init(|| Icons {
            ticks: self.markup().select(self.tree, |own| &own.ticks),
            crosses: self.markup().select(self.tree, |own| &own.crosses),
            labels: self.markup().select(self.tree, |own| &own.icon_labels),
        })
    }

    pub(super) fn code_lines(&self) -> &NodeSet {
        self.found.code_lines.get_or_init(|| self.markup().select(self.tree, |own| &own.code_lines))
    }

    pub(super) fn decorations(&self) -> &NodeSet {
        self.found.decorations.get_or_init(|| self.markup().select(self.tree, |own| &own.decorations))
    }

    /// Whether the page has a script typeset the TeX in its text.
    pub(super) fn has_typesetter(&self) -> bool {
        *self
            .found
            .has_typesetter
            .get_or_init(|| !self.markup().select(self.tree, |own| &own.typesetters).all().is_empty())
    }

    /// The nodes that a node stands for: its subtree, or for the first text of a block the whole block.
    pub fn extent(&self, node: NodeId) -> Range<NodeId> {
        let block = self.tree.own_text(node).and_then(|_| self.blocks().get(node));
        block.map_or(node..self.tree.end(node), |block| block.nodes.clone())
    }

    /// The readable text of a node: none if it is hidden.
    pub fn readable(&self, node: NodeId) -> &str {
        self.text_of(self.extent(node))
    }

    /// The readable text of a node; or, if the node itself is out of sight, the text that it holds.
    pub fn text(&self, node: NodeId) -> Cow<'_, str> {
        let readable = self.readable(node);
        let unread = self.sight(node) == Sight::Hidden || matches!(self.tree.tag(node), "option" | "textarea");
        if readable.is_empty() && unread { self.held_text(node).into() } else { readable.into() }
    }

    /// Where a node's readable text lies in the whole text, with the space before it.
    pub fn span(&self, node: NodeId) -> Range<usize> {
        let Range { start, end } = self.extent(node);
        self.text_before(start)..self.text_before(end)
    }

    /// How many bytes of a node's readable text are in links.
    pub fn linked_length(&self, node: NodeId) -> usize {
        let Range { start, end } = self.extent(node);
        self.linked_before(end) - self.linked_before(start)
    }
}
