//! Finds elements that repeat one shape, as cards and posts do, whatever their classes or row.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::page::document::Document;
use crate::page::snapshot::{NodeId, Snapshot};

/// For each node, how many visible elements with text share its tag path and its first children's tags.
pub fn repeats(document: &Document) -> Vec<u32> {
    /// Badges and other extras tend to come later, so only the first children give the shape.
    const SHAPING_CHILDREN: usize = 2;
    let tree = document.tree;
    let mut paths = vec![0u64; tree.node_count()];
    let mut shapes: Vec<(NodeId, u64)> = Vec::new();
    let mut counts: FxHashMap<u64, u32> = FxHashMap::default();
    for node in tree.ids().filter(|&node| tree.is_element(node) && document.is_visible(node)) {
        let mut hasher = FxHasher::default();
        (paths[tree.parent(node).unwrap_or(0) as usize], tree.local_name(node)).hash(&mut hasher);
        paths[node as usize] = hasher.finish();
        if !document.readable(node).is_empty() {
            let children = tree.child_elements(node).filter(|&child| document.is_visible(child));
            children.take(SHAPING_CHILDREN).for_each(|child| tree.local_name(child).hash(&mut hasher));
            shapes.push((node, hasher.finish()));
            *counts.entry(hasher.finish()).or_default() += 1;
        }
    }
    let mut repeats = vec![0; tree.node_count()];
    for (node, shape) in shapes {
        repeats[node as usize] = counts[&shape];
    }
    repeats
}

/// Those of the nodes whose tag path at least `least` of them have.
pub fn alike(tree: &Snapshot, nodes: &[NodeId], least: usize) -> Vec<NodeId> {
    let path_of = |&node: &NodeId| {
        let mut hasher = FxHasher::default();
        tree.lineage(node).for_each(|above| tree.local_name(above).hash(&mut hasher));
        hasher.finish()
    };
    let paths: Vec<u64> = nodes.iter().map(path_of).collect();
    let mut counts: FxHashMap<u64, usize> = FxHashMap::default();
    paths.iter().for_each(|&path| *counts.entry(path).or_default() += 1);
    nodes.iter().zip(&paths).filter(|(_, path)| counts[path] >= least).map(|(&node, _)| node).collect()
}

/// Whether the element before or after this one has its tag and its first class, and so is a card of the same kind.
pub fn has_twin(tree: &Snapshot, node: NodeId) -> bool {
    let kind = |node: NodeId| (tree.tag(node), tree.attr(node, "class").and_then(|all| all.split_whitespace().next()));
    [tree.previous_element(node), tree.next_element(node)].into_iter().flatten().any(|other| kind(other) == kind(node))
}
