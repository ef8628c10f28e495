//! Finds which `label` elements belong to which field.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::page::snapshot::{NodeId, Snapshot};

pub struct Labels {
    by_field: FxHashMap<NodeId, SmallVec<[NodeId; 1]>>,
    by_label: FxHashMap<NodeId, NodeId>,
}

impl Labels {
    pub fn of(tree: &Snapshot) -> Self {
        let mut labels = Self { by_field: FxHashMap::default(), by_label: FxHashMap::default() };
        for &label in tree.index().with_tag("label") {
            let is_field = |&inner: &NodeId| match tree.tag(inner) {
                "input" => tree.attr(inner, "type") != Some("hidden"),
                "select" | "textarea" => true,
                "" => false,
                _ => matches!(tree.attr(inner, "role"), Some("checkbox" | "radio" | "switch" | "combobox")),
            };
            // HTML would give it to a help button that comes before its field, though nobody means that.
            let held = || tree.descendants(label).find(is_field);
            let button = || tree.descendants(label).find(|&inner| tree.tag(inner) == "button");
            let named = tree.attr(label, "for").and_then(|id| tree.by_id(id, label));
            if let Some(field) = named.or_else(held).or_else(button) {
                labels.by_field.entry(field).or_default().push(label);
                labels.by_label.insert(label, field);
            }
        }
        labels
    }

    pub fn of_field(&self, field: NodeId) -> &[NodeId] {
        self.by_field.get(&field).map_or(&[], |labels| labels)
    }

    pub fn field(&self, label: NodeId) -> Option<NodeId> {
        self.by_label.get(&label).copied()
    }
}
