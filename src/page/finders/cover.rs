//! Finds the modal layer of a live page, and tells which nodes are out of reach: under that layer, or inert.

use crate::page::document::Document;
use crate::page::snapshot::{NodeId, Rect, Snapshot};

/// An element that takes up this share of the window leaves nothing under it in reach.
const VEIL_SHARE: f32 = 0.9;
/// Applications are laid out in panes that fill the window too, so the topmost few are tried.
const MOST_CANDIDATES: usize = 8;

/// All that keeps a person from using parts of a page.
#[derive(Debug, Clone)]
pub struct Cover {
    veil: Option<Veil>,
    /// For each node, whether it is inert. Empty if none is.
    inert: Vec<bool>,
}

impl Cover {
    pub fn of(document: &Document) -> Self {
        Self { veil: Veil::of(document), inert: inert(document.tree) }
    }

    pub fn covers(&self, tree: &Snapshot, node: NodeId) -> bool {
        self.inert.get(node as usize) == Some(&true) || self.veil.is_some_and(|veil| veil.covers(tree, node))
    }
}

fn inert(tree: &Snapshot) -> Vec<bool> {
    let marked = tree.index().with_attribute("inert");
    if marked.is_empty() {
        return Vec::new();
    }
    let mut inert = vec![false; tree.node_count()];
    marked.iter().for_each(|&node| inert[node as usize] = true);
    // A modal dialog escapes the inertness of its ancestors.
    for node in tree.ids().filter(|&node| !is_modal_dialog(tree, node)) {
        inert[node as usize] |= inert[tree.parent(node).unwrap_or(0) as usize];
    }
    inert
}

fn is_modal_dialog(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "dialog"
        && tree.attr(node, "popover").is_none()
        && tree.live(node).map_or_else(|| tree.attr(node, "open").is_some(), |live| live.style.topmost)
}

/// The topmost element that keeps the pointer from what was drawn before it.
#[derive(Debug, Clone, Copy)]
struct Veil {
    node: NodeId,
    layer: u32,
    /// Absent for a modal dialog, which shuts off the whole page.
    rect: Option<Rect>,
    /// It stays in place, so what scrolls into the window comes under it.
    pinned: bool,
}

impl Veil {
    fn of(document: &Document) -> Option<Self> {
        let (tree, viewport) = (document.tree, document.tree.viewport()?);
        let mut veils: Vec<Self> = tree.ids().filter_map(|node| Self::at(document, node, viewport)).collect();
        veils.sort_by_key(|veil| std::cmp::Reverse(veil.layer));
        let covers_a_control = |veil: &Self| {
            let mut controls = document.controls().all().iter();
            controls.any(|control| document.is_visible(control.face) && veil.covers(tree, control.face))
        };
        veils.into_iter().take(MOST_CANDIDATES).find(|veil| veil.rect.is_none() || covers_a_control(veil))
    }

    fn at(document: &Document, node: NodeId, viewport: Rect) -> Option<Self> {
        let tree = document.tree;
        let live = tree.live(node).filter(|live| !live.style.invisible && tree.is_element(node))?;
        let rect = live.rect?;
        let is_modal = is_modal_dialog(tree, node);
        let fills = rect.share_of(viewport).is_some_and(|share| share >= VEIL_SHARE) && !live.style.untouchable;
        if !is_modal && !fills {
            return None;
        }
        // A shade with a hole in it is a shape in a drawing that lets the pointer through.
        let placed = tree.parent(node).filter(|&parent| tree.tag(parent) == "svg").unwrap_or(node);
        let style = &tree.live(placed)?.style;
        let pinned = style.fixed || style.topmost;
        let floats = pinned || style.absolute && document.is_visible(node);
        let in_frame = || tree.ancestors(node).any(|above| tree.tag(above) == "iframe");
        (floats && !in_frame()).then_some(Self { node, layer: live.layer, rect: (!is_modal).then_some(rect), pinned })
    }

    fn covers(&self, tree: &Snapshot, node: NodeId) -> bool {
        let mut drawn = tree.lineage(node).filter_map(|node| tree.live(node)).filter(|live| live.rect.is_some());
        let Some(own) = drawn.next().filter(|own| own.layer < self.layer && !tree.contains(self.node, node)) else {
            return false;
        };
        let Some((veil, window)) = self.rect.zip(tree.viewport()) else { return true };
        // What is scrolled out of a pane comes into sight where the pane is.
        let panes = drawn.filter(|live| live.style.scrolls);
        let mut places = [own].into_iter().chain(panes).filter_map(|live| live.rect);
        match places.find(|&place| holds_middle(window, place) || holds_middle(veil, place)) {
            Some(place) => holds_middle(veil, place),
            None => self.pinned,
        }
    }
}

fn holds_middle(outer: Rect, inner: Rect) -> bool {
    (outer.x..outer.x + outer.width).contains(&(inner.x + inner.width / 2.0))
        && (outer.y..outer.y + outer.height).contains(&(inner.y + inner.height / 2.0))
}
