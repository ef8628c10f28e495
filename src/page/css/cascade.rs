//! Puts rules and inline styles in the order in which they overrule each other.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::declaration::{Declaration, declarations};
use crate::page::snapshot::{NodeId, Scopes, Selector, Snapshot};

/// The elements that a page's rules may visit in all: about a second's work.
const MAX_VISITS: usize = 50_000_000;

/// What a reader makes of one block: of all its declarations, and of the `!important` ones alone.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Weighed<T> {
    pub all: T,
    pub important: T,
}

impl<T> Weighed<T> {
    pub fn read(block: &str, reader: impl Fn(&[Declaration]) -> T) -> Self {
        let all = declarations(block);
        Self { important: reader(&all[all.partition_point(|declaration| !declaration.important)..]), all: reader(&all) }
    }
}

/// What one selector matches, for all the rules that have it.
#[derive(Default)]
struct Matched {
    specificity: u32,
    /// Those of one document or shadow tree lie together.
    nodes: Vec<NodeId>,
}

/// Gives `apply` what these rules and the page's inline styles say of each element, weakest first.
/// Each rule comes with its sheet and its selector. The default `T` is silence.
///
/// False if some rules were left out, since they would cost too much.
pub fn cascade<T: Copy + Default + PartialEq>(
    tree: &Snapshot,
    rules: Vec<(NodeId, &str, Weighed<T>)>,
    inline_reader: impl Fn(&[Declaration]) -> T,
    mut apply: impl FnMut(NodeId, T),
) -> bool {
    let (scopes, visits) = (Scopes::of(tree), Cell::new(MAX_VISITS));
    let rules = without_repeats(rules, &scopes);
    let mut matched: FxHashMap<&str, Matched> = FxHashMap::default();
    for (_, selector, _) in &rules {
        matched.entry(selector).or_insert_with(|| {
            let Ok(selector) = Selector::parse(selector) else { return Matched::default() };
            let mut nodes = selector.select_within(tree, &visits).unwrap_or_default();
            nodes.sort_by_key(|&node| scopes.root(node));
            Matched { specificity: selector.specificity(), nodes }
        });
    }
    let mut is_whole = visits.get() > 0;
    let mut rules: Vec<_> = rules.iter().map(|(scope, selector, by)| (*scope, &matched[selector], by)).collect();
    rules.sort_by_key(|(_, matched, _)| matched.specificity);

    let read = |&node| (node, Weighed::read(tree.attr(node, "style").unwrap_or_default(), &inline_reader));
    let inline: Vec<_> = tree.index().with_attribute("style").iter().map(read).collect();
    let mut applied = 0;
    for important in [false, true] {
        let said =
            |by: &Weighed<T>| Some(if important { by.important } else { by.all }).filter(|said| *said != T::default());
        for (scope, nodes, said) in rules.iter().filter_map(|(scope, own, by)| Some((*scope, &own.nodes, said(by)?))) {
            let from = &nodes[nodes.partition_point(|&node| scopes.root(node) < scope)..];
            let reached = &from[..from.partition_point(|&node| scopes.root(node) == scope)];
            if applied + reached.len() > MAX_VISITS {
                is_whole = false;
                continue;
            }
            applied += reached.len();
            reached.iter().for_each(|&node| apply(node, said));
        }
        inline.iter().filter_map(|(node, by)| Some((*node, said(by)?))).for_each(|(node, said)| apply(node, said));
    }
    is_whole
}

/// Keeps the last of each rule that a page repeats, as it does with a component's sheet. Each now comes with its scope.
fn without_repeats<'s, T: PartialEq + Copy>(
    rules: Vec<(NodeId, &'s str, T)>,
    scopes: &Scopes,
) -> Vec<(NodeId, &'s str, T)> {
    let mut later: FxHashMap<(NodeId, &str), Vec<T>> = FxHashMap::default();
    let mut kept = Vec::new();
    for (sheet, selector, said) in rules.into_iter().rev() {
        let (scope, selector) = (scopes.root(sheet), selector.trim());
        let sayings = later.entry((scope, selector)).or_default();
        if !sayings.contains(&said) {
            sayings.push(said);
            kept.push((scope, selector, said));
        }
    }
    kept.reverse();
    kept
}
