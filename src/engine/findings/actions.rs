//! Ranks the visible controls, and gives each its number, state and area.

use rustc_hash::FxHashSet;

use super::twins::tell_twins_apart;
use crate::engine::analysis::Analysis;
use crate::engine::reading::Action;
use crate::page::{Control, NodeId, Veil};

impl Analysis<'_> {
    pub fn actions(&self) -> Vec<Action> {
        let document = self.document();
        let visible: Vec<&Control> =
            document.controls().all().iter().filter(|control| document.is_visible(control.face)).collect();
        let candidates: Vec<_> = visible.iter().map(|control| Some(control.node)).collect();
        let mut ranked: Vec<_> = visible.iter().zip(self.margins(&self.rules.controls, &candidates)).zip(1..).collect();
        ranked.sort_by(|((_, a), _), ((_, b), _)| b.total_cmp(a));
        let veil = Veil::of(document);
        let is_covered = |control: &Control| veil.is_some_and(|veil| veil.covers(document.tree, control.face));
        ranked.sort_by_cached_key(|((control, _), _)| is_covered(control));

        let areas: Vec<_> = self.rules.areas.iter().map(|(name, rule)| (name, self.eval(rule))).collect();
        let area = |node: NodeId| {
            areas.iter().find(|(_, holders)| document.tree.lineage(node).any(|above| holders.has_node(above)))
        };
        let mut addresses = FxHashSet::default();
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
                repeat: href.as_ref().is_some_and(|href| !addresses.insert(href.clone())),
                href,
            }
        };
        let mut actions: Vec<Action> = ranked.into_iter().map(action).collect();
        for private in self.rules.private.values().map(|rule| self.eval(rule)) {
            let fields = actions.iter_mut().filter(|action| private.has_node(action.node));
            fields.filter_map(|field| field.state.value.as_mut()).for_each(|value| *value = crate::page::MASK.into());
        }
        tell_twins_apart(document, &mut actions);
        actions
    }
}
