//! Finds the modal layer of a live page, and tells which nodes lie under it.

use crate::page::document::Document;
use crate::page::snapshot::{NodeId, Snapshot};

/// A fixed element that takes up this share of the window leaves nothing under it in reach.
const VEIL_SHARE: f32 = 0.9;

/// The topmost element that keeps the pointer from all that was drawn before it.
#[derive(Debug, Clone, Copy)]
pub struct Veil {
    pub node: NodeId,
    layer: u32,
}

impl Veil {
    pub fn of(document: &Document) -> Option<Self> {
        let (tree, viewport) = (document.tree, document.tree.viewport()?);
        let veil = |node: NodeId| {
            let live = tree.live(node).filter(|live| live.style.fixed || live.style.topmost)?;
            let rect = live.rect.filter(|_| tree.is_element(node) && !live.style.invisible)?;
            let width = (rect.x + rect.width).min(viewport.x + viewport.width) - rect.x.max(viewport.x);
            let height = (rect.y + rect.height).min(viewport.y + viewport.height) - rect.y.max(viewport.y);
            let fills = width.max(0.0) * height.max(0.0) >= VEIL_SHARE * viewport.area() && !live.style.untouchable;
            let is_modal = live.style.topmost && tree.tag(node) == "dialog" && tree.attr(node, "popover").is_none();
            let in_frame = || tree.ancestors(node).any(|above| tree.tag(above) == "iframe");
            ((fills || is_modal) && !in_frame()).then_some(Self { node, layer: live.layer })
        };
        tree.ids().filter_map(veil).max_by_key(|veil| veil.layer)
    }

    pub fn covers(&self, tree: &Snapshot, node: NodeId) -> bool {
        let mut drawn = tree.lineage(node).filter_map(|node| tree.live(node)).filter(|live| live.rect.is_some());
        !tree.contains(self.node, node) && drawn.next().is_some_and(|live| live.layer < self.layer)
    }
}
