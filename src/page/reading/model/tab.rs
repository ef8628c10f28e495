//! Finds the label of each tab's panel.

use rustc_hash::FxHashMap;

use crate::page::markup::NodeSet;
use crate::page::reading::block::Block;
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{clip, tidy};

const LONGEST_LABEL: usize = 80;

#[derive(Debug, Default)]
pub struct Tabs {
    labels: FxHashMap<NodeId, String>,
    /// Each tab whose label was given to a panel, with that panel.
    panels: FxHashMap<NodeId, NodeId>,
}

impl Tabs {
    pub fn of(document: &Prose) -> Self {
        let (tree, markup) = (document.tree, document.markup());
        let panels = markup.select(tree, |own| &own.tab_panels).with(tree.with_role("tabpanel"));
        let tabs = markup.select(tree, |own| &own.tabs).with(tree.with_role("tab"));
        let controlled = |&tab: &NodeId| Some((tree.by_id(tree.attr(tab, "aria-controls")?, tab)?, tab));
        let controllers: FxHashMap<NodeId, NodeId> = tabs.all().iter().filter_map(controlled).collect();
        let panels = panels.with(controllers.keys().copied());
        let mut sets = FxHashMap::<_, Vec<NodeId>>::default();
        panels.all().iter().for_each(|&panel| sets.entry(tree.parent(panel)).or_default().push(panel));
        let mut found = Self::default();
        for set in sets.values() {
            let in_order = tabs_before(document, &tabs, set);
            for (place, &panel) in set.iter().enumerate() {
                let named = tree.attr(panel, "aria-labelledby").and_then(|id| tree.by_id(id, panel));
                let tab = (controllers.get(&panel).copied().or(named))
                    .or_else(|| in_order.get(place).copied())
                    .or_else(|| tree.previous_element(panel).filter(|&before| tabs.has(before)))
                    .filter(|&tab| !tree.contains(panel, tab) && document.sight(tab) != Sight::Hidden);
                let own = || tree.attr(panel, "aria-label").map(|label| tidy(&clip(label, LONGEST_LABEL)));
                let label =
                    tab.map(|tab| clip(document.readable(tab), LONGEST_LABEL)).filter(|label| !label.is_empty());
                found.panels.extend(tab.filter(|_| label.is_some()).map(|tab| (tab, panel)));
                // Sliders call their slides panels, and label them by number.
                let label = label.or_else(|| own().filter(|_| !tabs.all().is_empty()));
                found
                    .labels
                    .extend(label.filter(|label| label.contains(char::is_alphabetic)).map(|label| (panel, label)));
            }
        }
        found
    }
}

/// The row of tabs that stands before a set of panels, if it has one for each.
fn tabs_before<'t>(document: &Prose, tabs: &'t NodeSet, panels: &[NodeId]) -> &'t [NodeId] {
    let (tree, before) = (document.tree, tabs.within(0..panels[0]));
    let Some(row @ [first, .., last]) = before.len().checked_sub(panels.len()).map(|start| &before[start..]) else {
        return &[];
    };
    let list = tree.common_ancestor(*first, *last);
    let is_whole = tabs.within(list..tree.end(list).min(panels[0])).len() == row.len();
    let is_near = document.text_before(panels[0]).saturating_sub(document.span(*last).end) <= LONGEST_LABEL;
    if is_whole && is_near { row } else { &[] }
}

impl Block {
    /// The labelled panels that a block stands in, outermost first.
    pub fn panels<'d>(&self, document: &'d Prose) -> Vec<(NodeId, &'d str)> {
        let labels = &document.tabs().labels;
        let around = document.tree.lineage(self.node).take_while(|_| !labels.is_empty());
        let mut panels: Vec<_> = around.filter_map(|above| Some((above, labels.get(&above)?.as_str()))).collect();
        panels.reverse();
        panels
    }

    /// If a block holds only the labels of tabs, their panels.
    pub fn labelled_panels(&self, document: &Prose) -> Option<Vec<NodeId>> {
        let panels = Some(&document.tabs().panels).filter(|panels| !panels.is_empty())?;
        let texts = self.nodes.clone().filter(|&node| !document.text_of(node..node + 1).is_empty());
        texts.map(|text| document.tree.lineage(text).find_map(|above| panels.get(&above).copied())).collect()
    }
}
