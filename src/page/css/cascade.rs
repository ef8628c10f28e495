//! Puts rules and inline styles in the order in which they overrule each other.

use super::declaration::{Declaration, declarations};
use crate::page::snapshot::{NodeId, Scopes, Selector, Snapshot};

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

/// Gives `apply` what these rules and the page's inline styles say of each element, weakest first.
/// Each rule comes with its sheet. The default `T` is silence.
pub fn cascade<T: Copy + Default + PartialEq>(
    tree: &Snapshot,
    mut rules: Vec<(NodeId, Selector, Weighed<T>)>,
    inline_reader: impl Fn(&[Declaration]) -> T,
    mut apply: impl FnMut(NodeId, T),
) {
    rules.sort_by_key(|(_, selector, _)| selector.specificity());
    let scopes = Scopes::of(tree);
    let read = |&node| (node, Weighed::read(tree.attr(node, "style").unwrap_or_default(), &inline_reader));
    let inline: Vec<_> = tree.index().with_attribute("style").iter().map(read).collect();
    for important in [false, true] {
        let said =
            |by: &Weighed<T>| Some(if important { by.important } else { by.all }).filter(|said| *said != T::default());
        for (sheet, selector, said) in
            rules.iter().filter_map(|(sheet, selector, by)| Some((*sheet, selector, said(by)?)))
        {
            let reached = selector.select(tree).into_iter().filter(|&node| scopes.are_same(sheet, node));
            reached.for_each(|node| apply(node, said));
        }
        inline.iter().filter_map(|(node, by)| Some((*node, said(by)?))).for_each(|(node, said)| apply(node, said));
    }
}
