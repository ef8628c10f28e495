//! Keeps credentials out of what a caller reads from a page's markup.

use rustc_hash::FxHashSet;

use crate::page::{MASK, NodeId, Snapshot, is_private};
use crate::text::secret_names::{self, Place};

/// Whether an element's value is a password, a card or a token, by its type or its name.
pub fn is_confidential(page: &Snapshot, node: NodeId) -> bool {
    let mut names = ["name", "id"].into_iter().filter_map(|name| page.attr(node, name));
    is_private(page, node, "") || names.any(|name| secret_names::is_secret(name, Place::Data))
}

/// Masks the values of such elements, and all that the `private` fields hold, whoever filled them.
pub fn mask_values(page: &mut Snapshot, private: impl Iterator<Item = NodeId>) {
    let mut masked: FxHashSet<NodeId> = private.collect();
    for &field in &masked {
        if page.live(field).is_some_and(|live| live.state.value.as_ref().is_some_and(|value| !value.is_empty())) {
            page.set_value(field, MASK);
        }
        page.descendants(field).for_each(|inner| page.set_text(inner, MASK));
    }
    let with_value = ["value", "content"].into_iter().flat_map(|name| page.index().with_attribute(name));
    masked.extend(with_value.copied().filter(|&node| is_confidential(page, node)));
    page.rewrite_attributes(|node, name, value| {
        let is_value = matches!(name, "value" | "content" | "aria-valuetext" | "aria-valuenow") && !value.is_empty();
        (is_value && masked.contains(&node)).then(|| MASK.into())
    });
}
