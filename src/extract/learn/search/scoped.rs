//! Writes selectors that tie an element to the part of the page in which it stands.
//!
//! Nothing tells which of an element's classes is its state, as in `outofstock availability`. So any of them will do.

use rustc_hash::FxHashSet;

use super::own::Own;
use super::selectors::{self, BARE, COUNTED, Scored, is_identifier, is_stable};
use crate::page::{NodeId, Snapshot};

/// So many of the nearest ancestors that have a name are tried.
const HOLDERS: usize = 4;
/// So many of an element's classes stand in its name: the longest.
const CLASSES: usize = 4;
const SHORTEST_CLASS: usize = 3;
/// A class on so many kinds of element is about looks.
const UTILITY_TAGS: usize = 3;
/// A selector with this score, as an id's, says more than any class.
const FIXED: i32 = 50;
/// A longer run of siblings is a list, of which the first show what they share.
const SIBLINGS: usize = 50;
/// The scores of an element that has a name, and of one that has only its tags down from an ancestor's.
const NAMED: i32 = 44;
const PATH: i32 = 36;

#[derive(Clone, Copy)]
pub struct Namer<'a> {
    pub tree: &'a Snapshot,
    pub own: &'a Own,
}

impl Namer<'_> {
    /// A selector that looks at the element alone and has more than a common tag.
    pub fn name(&self, node: NodeId) -> Option<String> {
        let lasting: Vec<_> =
            selectors::own(self.tree, node).into_iter().filter(|own| !self.own.marks(&own.0)).collect();
        let fixed = lasting.iter().find(|own| own.1 >= FIXED).map(|own| own.0.clone());
        let other = || lasting.iter().find(|own| own.1 > BARE && !own.0.starts_with('.')).map(|own| own.0.clone());
        fixed.or_else(|| self.by_any_class(node)).or_else(other)
    }

    /// The nearest ancestors that have a name, each with it. Failing any, the body.
    pub fn holders(&self, node: NodeId) -> impl Iterator<Item = (NodeId, String)> {
        let name = |above| self.name(above).or_else(|| (self.tree.tag(above) == "body").then(|| "body".to_owned()));
        let above = self.tree.ancestors(node).take_while(|&above| self.tree.tag(above) != "html");
        above.filter_map(move |above| Some((above, name(above)?))).take(HOLDERS)
    }

    /// The element's name, or else its tag, by way of the tags down from its nearest holder.
    pub fn path(&self, node: NodeId) -> Option<String> {
        self.steps(node, self.name(node).or_else(|| self.tag(node))?, |above| self.tag(above))
    }

    /// Selectors that count no siblings.
    pub fn lasting(&self, node: NodeId) -> Vec<Scored> {
        let (name, mut found) = (self.name(node), Vec::new());
        let named = if name.as_ref().is_some_and(|name| name.starts_with("[class")) { PATH } else { NAMED };
        if let Some(name) = &name {
            found.extend(
                self.holders(node).zip(0..).map(|((_, holder), far)| (format!("{holder} {name}"), named - far)),
            );
        }
        let classes: String = self.classes(node).iter().map(|class| format!(".{class}")).collect();
        let is_unclassed = |&node: &NodeId| self.tree.attr(node, "class").is_none();
        let has_classed_twin =
            || self.siblings(node).any(|own| self.tree.tag(own) == self.tree.tag(node) && !is_unclassed(&own));
        let tag = self
            .tag(node)
            .map(|tag| if is_unclassed(&node) && has_classed_twin() { tag + ":not([class])" } else { tag });
        let every_class = Some(classes).filter(|classes| !classes.is_empty());
        for (last, score) in [(name, named), (every_class, PATH + 1), (tag, PATH)] {
            found.extend(self.within_holders(
                node,
                last.and_then(|last| self.steps(node, last, |own| self.tag(own))),
                score,
            ));
        }
        found
    }

    /// The last resort. Siblings are counted only below `row`, whose own place differs from row to row.
    pub fn counted(&self, node: NodeId, row: Option<NodeId>) -> Vec<Scored> {
        let step =
            |own| if row.is_some_and(|row| own <= row) { self.tag(own) } else { selectors::counted(self.tree, own) };
        self.within_holders(node, step(node).and_then(|last| self.steps(node, last, step)), COUNTED)
    }

    fn steps(&self, node: NodeId, last: String, step: impl Fn(NodeId) -> Option<String>) -> Option<String> {
        let (holder, name) = self.holders(node).next()?;
        let mut between = self.tree.ancestors(node).take_while(|&above| above != holder);
        between
            .try_fold(last, |css, above| Some(format!("{} > {css}", step(above)?)))
            .map(|css| format!("{name} > {css}"))
    }

    /// A path from the nearest holder as it is, and within each of the others.
    fn within_holders(&self, node: NodeId, path: Option<String>, score: i32) -> Vec<Scored> {
        let Some(path) = path else { return Vec::new() };
        let score = score - path.matches('>').count() as i32;
        let outer = self.holders(node).skip(1).map(|(_, outer)| format!("{outer} {path}"));
        [path.clone()].into_iter().chain(outer).zip(0..).map(|(css, far)| (css, score - far)).collect()
    }

    fn tag(&self, node: NodeId) -> Option<String> {
        Some(self.tree.tag(node)).filter(|tag| is_identifier(tag)).map(String::from)
    }

    fn siblings(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.parent(node).into_iter().flat_map(|parent| self.tree.child_elements(parent)).take(SIBLINGS)
    }

    fn classes(&self, node: NodeId) -> Vec<&str> {
        let all = self.tree.attr(node, "class").unwrap_or_default().split_whitespace();
        let mut classes: Vec<_> = all
            .filter(|class| class.len() >= SHORTEST_CLASS && is_stable(class) && !self.own.has_name(class))
            .collect();
        classes.sort_by_key(|class| std::cmp::Reverse(class.len()));
        classes.truncate(CLASSES);
        classes
    }

    /// A class that siblings of another kind have too does not say which is meant, and counts only if there is no other.
    fn by_any_class(&self, node: NodeId) -> Option<String> {
        let (all, written) = (self.classes(node), self.tree.attr(node, "class")?);
        let others = self.siblings(node).filter(|&own| self.tree.tag(own) == self.tree.tag(node));
        let others = others.filter_map(|own| self.tree.attr(own, "class")).filter(|own| *own != written);
        let shared: Vec<_> = others.flat_map(str::split_whitespace).collect();
        let is_utility = |class: &str| {
            let holders = selectors::select(self.tree, &format!(".{class}"));
            holders.iter().map(|&own| self.tree.tag(own)).collect::<FxHashSet<_>>().len() >= UTILITY_TAGS
        };
        let is_telling = |class: &&str| all.len() == 1 || !shared.contains(class) && !is_utility(class);
        let telling: Vec<_> = all.iter().copied().filter(is_telling).collect();
        match if telling.is_empty() { &all[..] } else { &telling[..] } {
            [] => None,
            [only] => Some(format!("{}.{only}", self.tag(node)?)),
            several => Some(format!("{}:is(.{})", self.tag(node)?, several.join(", ."))),
        }
    }
}
