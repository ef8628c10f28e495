//! Ranks the visible controls, and gives each its number, state and area.

use rustc_hash::FxHashSet;

use super::folds::fold_runs;
use super::twins::tell_twins_apart;
use crate::engine::analysis::Analysis;
use crate::engine::reading::{Action, Listing};
use crate::page::{Control, Document, NodeId};

impl Analysis<'_> {
    pub fn actions_and_listings(&self) -> (Vec<Action>, Vec<Listing>) {
        let mut actions = self.ranked_actions();
        let listings = self.listings(&actions);
        mark_repeats(self.document(), &mut actions, &listings);
        tell_twins_apart(self.document(), &mut actions);
        for action in actions.iter_mut().filter(|action| action.name.is_empty() && action.context.is_none()) {
            action.context = crate::page::whereabouts(self.document(), action.node);
        }
        (actions, listings)
    }

    fn ranked_actions(&self) -> Vec<Action> {
        let document = self.document();
        let visible: Vec<&Control> =
            document.controls().all().iter().filter(|control| document.is_visible(control.face)).collect();
        let candidates: Vec<_> = visible.iter().map(|control| Some(control.node)).collect();
        let mut ranked: Vec<_> = visible.iter().zip(self.margins(&self.rules.controls, &candidates)).zip(1..).collect();
        ranked.sort_by(|((_, a), _), ((_, b), _)| b.total_cmp(a));
        let is_covered = |control: &Control| self.page.is_covered(control.node);
        ranked.sort_by_cached_key(|((control, _), _)| is_covered(control));

        let areas: Vec<_> = self.rules.areas.iter().map(|(name, rule)| (name, self.eval(rule))).collect();
        let area = |node: NodeId| {
            areas.iter().find(|(_, holders)| document.tree.lineage(node).any(|above| holders.has_node(above)))
        };
        let action = |((control, margin), reference): ((&&Control, f64), u32)| {
            // A link to a fragment mostly runs a script, so equal addresses prove nothing there.
            let href = document.tree.attr(control.node, "href").filter(|href| !href.starts_with('#'));
            let href = href.and_then(|href| document.resolve(href));
            Action {
                node: control.node,
                reference,
                role: control.role,
                name: control.name.clone(),
                state: control.state(document),
                area: area(control.node).map(|(name, _)| (*name).to_owned()),
                context: None,
                covered: is_covered(control),
                minor: margin < 0.0,
                repeat: false,
                alike: None,
                href,
            }
        };
        let mut actions: Vec<Action> = ranked.into_iter().map(action).collect();
        for private in self.rules.private.values().map(|rule| self.eval(rule)) {
            for field in actions.iter_mut().filter(|action| private.has_node(action.node)) {
                field.state.private = true;
                field.state.value.iter_mut().for_each(|value| *value = crate::page::MASK.into());
            }
        }
        fold_runs(document, &visible, &mut actions);
        actions
    }
}

/// Of the links to one address the best keeps its line, and one outside the rows goes before any in them.
/// So does one that stands for its row or its run, or that ranks high and has other words than those before it.
fn mark_repeats(document: &Document, actions: &mut [Action], listings: &[Listing]) {
    let rows = || listings.iter().flat_map(|listing| &listing.rows);
    let leads: FxHashSet<NodeId> = rows().filter_map(|row| row.lead).collect();
    let others: FxHashSet<NodeId> = rows().flat_map(|row| row.others()).collect();
    let mut links: Vec<&mut Action> = actions.iter_mut().filter(|action| action.href.is_some()).collect();
    links.sort_by_key(|link| (link.covered, others.contains(&link.node), leads.contains(&link.node)));
    let (mut addresses, mut wordings) = (FxHashSet::default(), FxHashSet::default());
    for link in links {
        let is_first = addresses.insert(link.href.clone());
        let is_reworded = wordings.insert((link.href.clone(), document.readable(link.node)))
            && !link.minor
            && !others.contains(&link.node)
            && !document.readable(link.node).is_empty();
        link.repeat = !is_first && !is_reworded && !leads.contains(&link.node) && link.alike != Some(link.node);
    }
}
