//! Finds the tab that each tab panel belongs to.

use rustc_hash::FxHashMap;

use crate::page::snapshot::{NodeId, Snapshot};

/// Each panel with its tab, in no order.
pub fn tab_panels(tree: &Snapshot) -> Vec<(NodeId, NodeId)> {
    let [tabs, panels]: [Vec<NodeId>; 2] = ["tab", "tabpanel"].map(|role| tree.with_role(role).collect());
    let with_id = |id: &str| tree.index().with_id(id).first().copied();
    let mut found: FxHashMap<NodeId, NodeId> = by_place(tree, &tabs, &panels).collect();
    found.extend(panels.iter().filter_map(|&panel| Some((panel, with_id(tree.attr(panel, "aria-labelledby")?)?))));
    let named = tabs.iter().filter_map(|&tab| {
        let id = tree.attr(tab, "aria-controls").or_else(|| tree.attr(tab, "href")?.strip_prefix('#'))?;
        Some((with_id(id).filter(|&panel| !tree.contains(panel, tab))?, tab))
    });
    // Where several tabs share one panel, it shows the chosen one's text.
    let (chosen, others): (Vec<_>, Vec<_>) =
        named.partition(|&(_, tab)| tree.attr(tab, "aria-selected") == Some("true"));
    found.extend(others.into_iter().chain(chosen));
    found.into_iter().collect()
}

/// A row of tabs that is followed by as many panels has them in its own order.
fn by_place(tree: &Snapshot, tabs: &[NodeId], panels: &[NodeId]) -> impl Iterator<Item = (NodeId, NodeId)> {
    let list_of = |tab: NodeId| tree.ancestors(tab).find(|&above| tree.attr(above, "role") == Some("tablist"));
    tabs.chunk_by(move |&a, &b| list_of(a) == list_of(b)).flat_map(move |row| {
        let first = panels.get(panels.partition_point(|&panel| panel < row[row.len() - 1])).copied();
        let siblings = std::iter::successors(first, |&panel| tree.next_element(panel));
        let own: Vec<NodeId> =
            siblings.take_while(|panel| panels.binary_search(panel).is_ok()).take(row.len() + 1).collect();
        let are_as_many = own.len() == row.len();
        own.into_iter().zip(row.iter().copied()).filter(move |_| are_as_many)
    })
}
