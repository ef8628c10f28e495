//! Runs a rule on the examples and on the rows around them, and judges how well it would carry over.

use super::search::Prompt;
use super::search::lead::Lead;
use super::search::wanted::Wanted;
use super::weigh::only_entry;
use crate::dsl::{Item, List};
use crate::page::{NodeId, Snapshot};

/// The cost of a rule that also finds other values, and so depends on their order.
const AMBIGUOUS: i32 = 24;
/// The cost of one that finds the value in elements of different kinds, which agree only by chance.
const SCATTERED: i32 = 12;
/// The cost of giving a value where the example has none.
const UNASKED: i32 = 30;
/// The costs of reading another kind of element in some row, of a text that is cut short in one, and of finding
/// nothing in any.
const STRAYS: i32 = 30;
const CUT_SHORT: i32 = 30;
const SPARSE: f64 = 15.0;

/// One field of one example, as it is looked for.
pub struct Target<'a> {
    pub prompt: &'a Prompt<'a>,
    pub row: Option<&'a Item>,
    /// Empty if the example lacks the field.
    pub wanted: Vec<Wanted<'a>>,
}

/// The rows of a page's list, whether or not they are examples.
pub struct Peers<'a> {
    pub prompt: &'a Prompt<'a>,
    pub rows: Vec<Item>,
}

/// How a rule fares that is wrong on no example.
pub struct Trial {
    pub lead: Lead,
    /// For each example, whether the rule gives it. If not, it gives nothing.
    pub gives: Vec<bool>,
    pub score: i32,
    /// Each example has one element, and another row has several of that kind.
    pub repeats: bool,
}

/// The tags from an element up to the root, or to the level of its row.
pub fn tags(tree: &Snapshot, node: NodeId, row: Option<NodeId>) -> Vec<&str> {
    let below = tree.depth(node).saturating_sub(row.map_or(0, |row| tree.depth(row)));
    tree.lineage(node).take(below + 1).map(|own| tree.tag(own)).collect()
}

impl Trial {
    pub fn new(lead: &Lead, targets: &[Target], peers: &[Peers], many: bool) -> Option<Self> {
        let mut trial = Self { lead: lead.clone(), gives: Vec::new(), score: lead.score, repeats: false };
        let (mut doubt, mut is_single) = (0, true);
        for Target { prompt, row, wanted } in targets {
            let value = prompt.gives(&lead.expression, *row);
            let is_wanted = |item: &Item| wanted.iter().any(|own| own.is(item));
            let is_right = match value.first() {
                _ if wanted.is_empty() => true,
                Some(_) if many => {
                    value.len() == wanted.len() && wanted.iter().all(|own| value.iter().any(|item| own.is(item)))
                }
                Some(first) => is_wanted(first),
                None => false,
            };
            if !is_right && !value.is_empty() {
                return None;
            }
            doubt = doubt.max(if value.iter().all(is_wanted) {
                0
            } else if wanted.is_empty() {
                UNASKED
            } else {
                AMBIGUOUS
            });
            is_single &= value.len() <= 1;
            trial.gives.push(is_right);
        }
        trial.score -= doubt;
        trial.weigh_elements(targets, peers);
        trial.repeats &= is_single;
        Some(trial)
    }

    fn weigh_elements(&mut self, targets: &[Target], peers: &[Peers]) {
        let lead = &self.lead;
        let elements = format!("{}.where((it{}).count() > 0)", lead.place(), lead.read());
        let (mut usual, mut is_scattered, mut entry) = (Vec::new(), false, None);
        for Target { prompt, row, .. } in
            targets.iter().filter(|target| lead.node.is_some() && !target.wanted.is_empty())
        {
            let found = prompt.gives(&elements, *row);
            let kinds: Vec<_> = found.nodes().map(|node| tags(prompt.tree(), node, row.and_then(Item::node))).collect();
            is_scattered |= kinds.iter().any(|kind| *kind != kinds[0]);
            usual.extend(kinds.into_iter().next());
            entry = entry.or_else(|| only_entry(prompt.analysis.document(), found.nodes().next()?));
        }
        let (mut filled, mut all, mut strays, mut is_cut) = (0, 0, false, false);
        for Peers { prompt, rows } in peers {
            let (tree, values) = (prompt.tree(), prompt.gives_each(&lead.expression, rows));
            for ((row, found), value) in rows.iter().zip(prompt.gives_each(&elements, rows)).zip(&values) {
                let is_usual = found.nodes().all(|node| usual.contains(&tags(tree, node, row.node())));
                // What holds one link in the examples is a list of them in this row.
                let is_list = |node| tree.child_elements(node).filter(|&own| Some(tree.tag(own)) == entry).count() > 1;
                strays |= !is_usual || found.nodes().any(is_list);
                filled += usize::from(!value.is_empty());
                is_cut |= ends_in_ellipsis(value);
                let class = |node| tree.attr(node, "class");
                let is_run =
                    || found.nodes().all(|node| found.nodes().next().is_some_and(|first| class(first) == class(node)));
                self.repeats |= is_usual && found.nodes().nth(1).is_some() && is_run();
            }
            all += rows.len();
        }
        let gaps = (SPARSE * (all - filled) as f64 / all.max(1) as f64) as i32;
        self.score -=
            gaps + SCATTERED * i32::from(is_scattered) + STRAYS * i32::from(strays) + CUT_SHORT * i32::from(is_cut);
    }
}

fn ends_in_ellipsis(value: &List) -> bool {
    matches!(value.first(), Some(Item::Text(text)) if text.ends_with('…') || text.ends_with("..."))
}
