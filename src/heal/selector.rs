//! Writes a CSS selector for a control of a fragment, to be used on a page of which the rest is unknown.
//!
//! So it says more than the fragment needs, and goes by names before it goes by places.

use std::iter::successors;

use super::fragment::Fragment;
use crate::author::looks_generated;
use crate::driver::Secrets;
use crate::driver::plans::offline::masked;
use crate::page::{NodeId, Selector, Snapshot};

const NAMING_ATTRIBUTES: [&str; 8] = ["name", "aria-label", "placeholder", "href", "title", "alt", "for", "action"];
/// The marks of shadow-web's maps, and of our parser. No live page has them.
pub const INJECTED: [&str; 3] = ["data-sid", "data-sw-", "data-pagelens"];
/// What the client puts in place of a private value.
const REDACTED: &str = "[redacted]";
const MAX_VALUE_BYTES: usize = 120;
const MAX_TESTS: usize = 5;
const MAX_CLASSES: usize = 3;
const MAX_STEPS: usize = 6;

pub struct Written {
    pub css: String,
    /// It has no id, class or naming attribute, so another part of the page may be built the same.
    pub is_by_place: bool,
}

/// The tests of one element.
struct Compound {
    css: String,
    is_named: bool,
    has_id: bool,
}

/// It matches this element of the fragment and no other. Nothing if the fragment says too little of the element.
pub fn selector_for(fragment: &Fragment, node: NodeId, secrets: &Secrets) -> Option<Written> {
    let tree = &*fragment.view.snapshot;
    let is_exact = |css: &str| Selector::parse(css).is_ok_and(|selector| selector.select(tree) == [node]);
    let real = |node: NodeId| Some(node).filter(|&node| fragment.is_real(node));
    let lineage: Vec<_> = successors(Some(node), |&node| real(tree.parent(node)?)).collect();
    let compounds: Vec<_> = lineage.iter().map(|&node| compound(tree, node, secrets)).collect();
    let own = &compounds[0];
    let anchor = |level: usize| {
        let above = &compounds[level..];
        let nearest = above.iter().find(|above| above.has_id).or(above.iter().find(|above| above.is_named));
        nearest.map(|above| format!("{} ", above.css)).unwrap_or_default()
    };
    let by_names = [own.has_id.then(|| own.css.clone()), own.is_named.then(|| anchor(1) + &own.css)];
    if let Some(css) = by_names.into_iter().flatten().find(|css| is_exact(css)) {
        return Some(Written { css, is_by_place: false });
    }

    let (mut steps, mut is_named) = (Vec::new(), false);
    for (level, (&node, own)) in lineage.iter().zip(&compounds).enumerate() {
        let (step, has_named_sibling) = placed(fragment, node, own, secrets);
        steps.insert(0, step);
        is_named |= own.is_named || has_named_sibling;
        let outer = if own.has_id { String::new() } else { anchor(level + 1) };
        let css = format!("{outer}{}", steps.join(" > "));
        let is_top = level + 1 == lineage.len();
        if (own.has_id || is_top || steps.len() >= MAX_STEPS) && is_exact(&css) {
            let is_by_place = !is_named && outer.is_empty();
            let is_only_a_tag = is_by_place && steps.len() == 1 && !fragment.has_siblings_of(node);
            return (!is_only_a_tag).then_some(Written { css, is_by_place });
        }
    }
    None
}

/// An element among its siblings, and whether one of those lends it a name.
fn placed(fragment: &Fragment, node: NodeId, own: &Compound, secrets: &Secrets) -> (String, bool) {
    let (tree, mut css) = (&*fragment.view.snapshot, own.css.clone());
    let earlier = || successors(tree.previous_element(node), |&node| tree.previous_element(node));
    if own.has_id && tree.index().with_id(tree.attr(node, "id").unwrap_or_default()).len() == 1 {
        return (css, false);
    }
    if !own.is_named && tree.attr(node, "class").is_none() && tree.attr(node, "id").is_none() {
        css += ":not([id]):not([class])";
    }
    if fragment.has_siblings_of(node) {
        let place = earlier().filter(|&sibling| tree.tag(sibling) == tree.tag(node)).count() + 1;
        css += &format!(":nth-of-type({place})");
    }
    let landmark =
        earlier().take(MAX_STEPS).map(|sibling| compound(tree, sibling, secrets)).find(|other| other.is_named);
    match (landmark.filter(|_| !own.is_named), earlier().next().filter(|_| !own.is_named)) {
        (Some(landmark), _) => (format!("{} ~ {css}", landmark.css), true),
        (None, Some(before)) => (format!("{} ~ {css}", identifier(tree.tag(before))), false),
        (None, None) => (css, false),
    }
}

fn compound(tree: &Snapshot, node: NodeId, secrets: &Secrets) -> Compound {
    let is_true = |value: &str| {
        let is_hidden = value.contains(REDACTED) || Secrets::are_named_in(value) || masked(value, secrets) != value;
        !value.trim().is_empty() && value.len() <= MAX_VALUE_BYTES && !is_hidden
    };
    let id = tree.attr(node, "id").filter(|id| is_true(id));
    let by_id = |id| Compound { css: format!("#{}", identifier(id)), is_named: true, has_id: true };
    // React's ids are made up too, between colons or guillemets.
    let is_chosen = |name: &&str| !looks_generated(name) && !name.starts_with([':', '«']);
    if let Some(id) = id.filter(is_chosen) {
        return by_id(id);
    }
    let is_choice = matches!(tree.attr(node, "type"), Some("radio" | "checkbox" | "submit" | "button"));
    let names = |&(name, value): &(&str, &str)| match name {
        _ if INJECTED.iter().any(|mark| name.starts_with(mark)) => false,
        // The client's serializer escapes addresses anew.
        "href" | "action" => !value.contains('%') && value != "#",
        "value" => is_choice || tree.tag(node) == "button",
        _ => NAMING_ATTRIBUTES.contains(&name) || name.starts_with("data-") && !looks_generated(name),
    };
    let attributes = || tree.attributes(node).map(|(name, value)| (&**name, value)).filter(|(_, value)| is_true(value));
    let test = |(name, value): (&str, &str)| format!("[{}={}]", identifier(name), string(value));
    let naming: String = attributes().filter(names).take(MAX_TESTS).map(test).collect();
    // An id that a build made up is short-lived, but no other element of the page has it.
    if let Some(id) = id.filter(|_| naming.is_empty()) {
        return by_id(id);
    }
    let classes: Vec<_> = tree.attr(node, "class").unwrap_or_default().split_ascii_whitespace().collect();
    let (mut classes, made_up): (Vec<_>, Vec<_>) =
        classes.into_iter().filter(|name| is_true(name)).partition(is_chosen);
    classes.extend(made_up.into_iter().filter(|_| naming.is_empty()).take(usize::from(classes.is_empty())));
    let classes: String = classes.iter().take(MAX_CLASSES).map(|name| format!(".{}", identifier(name))).collect();
    let kind: String = attributes().filter(|(name, _)| matches!(*name, "type" | "role")).map(test).collect();
    let css = format!("{}{classes}{kind}{naming}", identifier(tree.tag(node)));
    Compound { css, is_named: !naming.is_empty() || !classes.is_empty(), has_id: false }
}

fn identifier(name: &str) -> String {
    let mut css = String::new();
    cssparser::serialize_identifier(name, &mut css).expect("a string takes any text");
    css
}

fn string(value: &str) -> String {
    let mut css = String::new();
    cssparser::serialize_string(value, &mut css).expect("a string takes any text");
    css
}
