//! Which document or shadow tree each node of a file belongs to. A style sheet holds only within its own.

use super::index::NodeId;
use super::tree::Snapshot;

/// The attribute of a `template` that holds a shadow tree.
pub const SHADOW_ROOT: &str = "shadowrootmode";
/// The attribute that the parser gives a `slot` which holds its host's children.
pub const FILLED_SLOT: &str = "data-pagelens-filled";

/// Empty where a page is one tree.
pub struct Scopes(Vec<NodeId>);

impl Scopes {
    pub fn of(tree: &Snapshot) -> Self {
        let is_root = |node: NodeId| match tree.tag(node) {
            "iframe" | "frame" => tree.child_elements(node).next().is_some(),
            "template" => tree.attr(node, SHADOW_ROOT).is_some(),
            _ => false,
        };
        let mut candidates = ["iframe", "frame", "template"].into_iter().flat_map(|tag| tree.index().with_tag(tag));
        if !candidates.any(|&node| is_root(node)) {
            return Self(Vec::new());
        }
        let mut roots = vec![0; tree.node_count()];
        for node in tree.ids() {
            let parent = tree.parent(node).unwrap_or(0);
            roots[node as usize] = match roots[parent as usize] {
                _ if is_root(parent) => parent,
                shadow if tree.tag(parent) == "slot" && tree.attr(parent, FILLED_SLOT).is_some() => {
                    roots[shadow as usize]
                }
                same => same,
            };
        }
        Self(roots)
    }

    /// The frame or template that a node's tree hangs from, or 0.
    pub fn root(&self, node: NodeId) -> NodeId {
        self.0.get(node as usize).copied().unwrap_or(0)
    }
}
