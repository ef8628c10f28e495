//! What packs know of the libraries that draw controls, and of their icons.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::page::snapshot::{NodeId, Selector, Snapshot};

/// The `widgets` of one pack, or of several merged.
#[derive(Debug, Clone, Default)]
pub struct Widgets {
    pub buttons: Vec<Selector>,
    pub dropdowns: Vec<Selector>,
    pub draggable: Vec<Selector>,
    pub drop_zones: Vec<Selector>,
    /// The attributes that tooltips read, best first.
    pub tooltips: Vec<String>,
    /// The attributes that may spell an icon.
    pub icon_attributes: Vec<String>,
    /// The name for each phrase that spells an icon.
    pub icons: FxHashMap<String, String>,
    /// The words that may follow such a phrase.
    pub icon_endings: FxHashSet<String>,
}

impl Widgets {
    pub fn extend(&mut self, later: &Self) {
        self.buttons.extend_from_slice(&later.buttons);
        self.dropdowns.extend_from_slice(&later.dropdowns);
        self.draggable.extend_from_slice(&later.draggable);
        self.drop_zones.extend_from_slice(&later.drop_zones);
        self.tooltips.extend_from_slice(&later.tooltips);
        self.icon_attributes.extend_from_slice(&later.icon_attributes);
        self.icons.extend(later.icons.clone());
        self.icon_endings.extend(later.icon_endings.iter().cloned());
    }
}

/// The elements that any of the selectors picks, in document order.
pub(super) fn select(tree: &Snapshot, selectors: &[Selector]) -> Vec<NodeId> {
    let mut nodes: Vec<_> = selectors.iter().flat_map(|selector| selector.select(tree)).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}
