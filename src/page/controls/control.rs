//! A control, and the list of them to which each way of finding one adds.

use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Snapshot};

/// Something that a person can click, fill, choose from, drag or drop on.
#[derive(Debug, Clone, PartialEq)]
pub struct Control {
    pub node: NodeId,
    /// What a person sees and points at: the node itself, the label of a hidden checkbox, or a row that shows it.
    pub face: NodeId,
    pub role: &'static str,
    /// Empty if the page gives it none.
    pub name: String,
    pub gesture: Option<Gesture>,
}

/// What the pointer can do with a control, besides what its role says.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gesture {
    Hover,
    Drag,
    Drop,
}

impl Control {
    pub(super) fn new(node: NodeId, role: &'static str) -> Self {
        Self { node, face: node, role, name: String::new(), gesture: None }
    }

    pub(super) fn with(self, gesture: Gesture) -> Self {
        Self { gesture: Some(gesture), ..self }
    }

    /// Whether it holds a value, so that its text is not its name.
    pub(super) fn is_field(&self, tree: &Snapshot) -> bool {
        matches!(self.role, "textbox" | "searchbox" | "combobox" | "listbox" | "slider" | "spinbutton")
            || tree.tag(self.node) == "input" && (self.role != "button" || tree.attr(self.node, "type") == Some("file"))
    }
}

/// Every control of a page in document order, hidden ones too.
#[derive(Debug, Default)]
pub struct Controls {
    pub(super) all: Vec<Control>,
    /// For each node its place in `all`, or one past the end. It is filled once all are found.
    places: Vec<u32>,
}

impl Controls {
    pub fn all(&self) -> &[Control] {
        &self.all
    }

    pub fn get(&self, node: NodeId) -> Option<&Control> {
        match self.places.get(node as usize) {
            Some(&place) => self.all.get(place as usize),
            None => self.all.get(self.place(node)).filter(|control| control.node == node),
        }
    }

    pub(super) fn get_mut(&mut self, node: NodeId) -> Option<&mut Control> {
        let place = self.place(node);
        self.all.get_mut(place).filter(|control| control.node == node)
    }

    fn place(&self, node: NodeId) -> usize {
        self.all.partition_point(|control| control.node < node)
    }

    /// Those among a range of nodes.
    pub(super) fn among(&self, nodes: std::ops::Range<NodeId>) -> &[Control] {
        &self.all[self.place(nodes.start)..self.place(nodes.end.max(nodes.start))]
    }

    /// The first of those in an element that a person sees.
    pub(super) fn shown_in(&self, document: &Prose, node: NodeId) -> impl Iterator<Item = &Control> {
        /// Bounds the work for an element that holds a large closed menu.
        const MOST_TRIED: usize = 400;
        let inside = self.among(document.tree.descendants(node)).iter().take(MOST_TRIED);
        inside.filter(|control| document.is_visible(control.face))
    }

    /// A node that is a control already stays as it is.
    pub(super) fn add(&mut self, more: impl IntoIterator<Item = Control>) {
        self.all.extend(more);
        self.all.sort_by_key(|control| control.node);
        self.all.dedup_by_key(|control| control.node);
    }

    pub(super) fn index(&mut self, tree: &Snapshot) {
        self.places = vec![self.all.len() as u32; tree.node_count()];
        self.all.iter().zip(0..).for_each(|(control, place)| self.places[control.node as usize] = place);
    }
}
