//! The elements, blanks and attributes that a page may do without.

use std::borrow::Cow;
use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Candidates, Gain, names, own_bytes};
use crate::author::record::rebuild::Edit;
use crate::engine::{Analysis, Options};
use crate::pack::RuleSet;
use crate::page::{NodeId, Snapshot};

/// A part is looked for in the map by so many characters of its text.
const PROBE: usize = 24;

pub struct Nodes(FxHashSet<NodeId>);

impl Nodes {
    pub fn of(groups: FxHashSet<Vec<NodeId>>) -> Self {
        Self(groups.into_iter().flatten().collect())
    }
}

impl Edit for Nodes {
    fn drops(&self, _: &Snapshot, node: NodeId) -> bool {
        self.0.contains(&node)
    }
}

/// Nodes that are alike stay or go together. `sort` gives a node's kind, and whether it may well be needed.
fn grouped<K: Eq + Hash>(
    page: &Snapshot,
    nodes: impl Iterator<Item = NodeId>,
    sort: impl Fn(NodeId) -> (K, bool),
) -> Candidates<Vec<NodeId>> {
    let mut groups: IndexMap<K, (Vec<NodeId>, Gain)> = IndexMap::new();
    for node in nodes {
        let (kind, is_doubtful) = sort(node);
        let (members, gain) = groups.entry(kind).or_default();
        members.push(node);
        gain.add((node..page.end(node)).map(|inner| own_bytes(page, inner)).sum(), is_doubtful);
    }
    groups.into_values().collect()
}

/// What shows nothing itself. `spelled` holds the words of the rules.
pub fn for_machines(page: &Snapshot, spelled: &FxHashSet<&str>) -> Candidates<Vec<NodeId>> {
    let nodes = page.ids().filter(|&node| matches!(page.tag(node), "script" | "style" | "link" | "meta" | "noscript"));
    let is_named = |node, key| page.attr(node, key).is_some_and(|name| names(name).all(|word| spelled.contains(word)));
    grouped(page, nodes, |node| match page.tag(node) {
        "meta" => (
            node,
            page.attr(node, "http-equiv").is_some()
                || ["name", "property", "itemprop"].iter().any(|key| is_named(node, key)),
        ),
        "link" => (node, page.attr(node, "rel").is_none_or(|rel| rel == "canonical")),
        "script" => (node, page.source_text(node).contains('{')),
        tag => (node, tag == "style"),
    })
}

/// Text that is only white space, in groups by the tags around it, which decide whether it parts words.
pub fn blanks(page: &Snapshot) -> Candidates<Vec<NodeId>> {
    let nodes = page.ids().filter(|&node| page.is_blank(node));
    grouped(page, nodes, |node| {
        let around = [page.previous_sibling(node), page.next_sibling(node)].map(|own| own.map(|own| page.tag(own)));
        let is_block =
            |tag: &Option<&str>| matches!(tag, Some("div" | "li" | "p" | "ul" | "tr" | "td" | "section" | "meta"));
        (around, !around.iter().any(is_block))
    })
}

/// The largest subtrees without controls or main content, or their children. `shown` is all that the map holds.
pub fn idle_parts(page: &Snapshot, set: &RuleSet, depth: usize, shown: &str) -> Candidates<Vec<NodeId>> {
    let analysis = Analysis::new(page, set, &Options::default());
    let controls = analysis.document().controls().all().iter().map(|control| control.node);
    let busy: FxHashSet<NodeId> =
        controls.chain(analysis.main_blocks().map(|block| block.node)).flat_map(|node| page.lineage(node)).collect();
    let is_top =
        |&node: &NodeId| !busy.contains(&node) && page.parent(node).is_some_and(|parent| busy.contains(&parent));
    // Words that stand directly in a control or a block are its name or its text.
    let is_part = |&node: &NodeId| page.is_element(node) && !matches!(page.tag(node), "head" | "script");
    let mut parts: Vec<NodeId> = page.ids().filter(is_top).filter(is_part).collect();
    for _ in 0..depth {
        parts = parts.into_iter().flat_map(|part| page.children(part)).filter(is_part).collect();
    }
    grouped(page, parts.into_iter(), |part| {
        let text: String = analysis.document().readable(part).chars().take(PROBE).collect();
        let holds_data = (part..page.end(part)).any(|node| matches!(page.tag(node), "img" | "script" | "meta"));
        let is_in_control = page.ancestors(part).any(|above| matches!(page.tag(above), "a" | "button" | "select"));
        let is_doubtful = holds_data || (!text.is_empty() && (is_in_control || shown.contains(&text)));
        ((text.is_empty(), page.tag(part), page.attr(part, "class")), is_doubtful)
    })
}

pub struct Attributes(pub FxHashSet<String>);

impl Edit for Attributes {
    fn attribute<'v>(&self, _: &Snapshot, _: NodeId, name: &str, value: &'v str) -> Option<Cow<'v, str>> {
        (!self.0.contains(name)).then_some(value.into())
    }
}

/// By name. One that a site made up, or that only draws, is needed only if a rule spells it.
pub fn attributes(page: &Snapshot, spelled: &FxHashSet<&str>) -> Candidates<String> {
    let mut found = Candidates::<String>::new();
    for node in page.ids() {
        let is_drawing = || page.lineage(node).any(|own| page.tag(own) == "svg");
        for (name, value) in page.attributes(node) {
            let is_standard = name.starts_with("aria-") || (!name.contains(['-', ':', '_']) && !is_drawing());
            // In a rule, a single letter is a tag or part of a pattern.
            let is_doubtful = is_standard || (name.len() > 1 && spelled.contains(&**name));
            found.entry(name.to_string()).or_default().add(name.len() + value.len(), is_doubtful);
        }
    }
    found
}
