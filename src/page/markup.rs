//! What packs know of the libraries that write formulas, code, lists and tabs.

use std::sync::Arc;

use super::snapshot::{NodeId, Selector, Snapshot};

/// The `markup` of one pack. Its written form says what each key means.
#[derive(Debug, Default)]
pub struct Markup {
    pub formulas: Vec<Selector>,
    pub display_formulas: Vec<Selector>,
    pub tex_scripts: Vec<Selector>,
    pub tex_attributes: Vec<String>,
    pub typesetters: Vec<Selector>,
    pub superscripts: Vec<Selector>,
    pub subscripts: Vec<Selector>,
    pub raised_endings: Vec<String>,
    pub code: Vec<Selector>,
    pub code_lines: Vec<Selector>,
    pub line_numbers: Vec<Selector>,
    pub language_prefixes: Vec<String>,
    pub language_attributes: Vec<String>,
    pub no_language: Vec<String>,
    pub signatures: Vec<Selector>,
    pub emoji: Vec<Selector>,
    pub ticks: Vec<Selector>,
    pub crosses: Vec<Selector>,
    pub icon_labels: Vec<Selector>,
    pub done: Vec<Selector>,
    pub to_do: Vec<Selector>,
    pub tabs: Vec<Selector>,
    pub tab_panels: Vec<Selector>,
    pub decorations: Vec<Selector>,
    /// Each role or hint, with one name or word for it.
    pub regions: Vec<(&'static str, String)>,
    pub hints: Vec<(&'static str, String)>,
}

/// The markup of all packs that apply to a page.
#[derive(Debug, Clone, Default)]
pub struct Markups(pub Vec<Arc<Markup>>);

impl Markups {
    /// The elements that one key picks in any pack.
    pub fn select(&self, tree: &Snapshot, key: impl Fn(&Markup) -> &Vec<Selector>) -> NodeSet {
        self.0.iter().flat_map(|markup| key(markup)).flat_map(|selector| selector.select(tree)).collect()
    }

    /// The entries of one key in all packs.
    pub fn words(&self, key: impl Fn(&Markup) -> &Vec<String>) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(move |markup| key(markup)).map(String::as_str)
    }
}

/// Nodes in document order.
#[derive(Debug, Default)]
pub struct NodeSet(Vec<NodeId>);

impl NodeSet {
    pub fn has(&self, node: NodeId) -> bool {
        self.0.binary_search(&node).is_ok()
    }

    pub fn all(&self) -> &[NodeId] {
        &self.0
    }

    pub fn within(&self, nodes: std::ops::Range<NodeId>) -> &[NodeId] {
        let from = &self.0[self.0.partition_point(|&node| node < nodes.start)..];
        &from[..from.partition_point(|&node| node < nodes.end)]
    }

    pub fn with(self, more: impl IntoIterator<Item = NodeId>) -> Self {
        self.0.into_iter().chain(more).collect()
    }
}

impl FromIterator<NodeId> for NodeSet {
    fn from_iter<I: IntoIterator<Item = NodeId>>(nodes: I) -> Self {
        let mut nodes: Vec<_> = nodes.into_iter().collect();
        nodes.sort_unstable();
        nodes.dedup();
        Self(nodes)
    }
}
