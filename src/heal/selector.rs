//! Writes a CSS selector for a control of a fragment, to be used on a page of which the rest is unknown.
//!
//! So it says more than the fragment needs, and goes by names before it goes by places.

use std::iter::successors;

use super::fragment::Fragment;
use crate::driver::Secrets;
use crate::driver::plans::offline::masked;
use crate::extract::learn::search::generated::{is_test_id, looks_generated};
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
    grade: Grade,
}

/// How well an element's own tests tell it from the rest of a page.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grade {
    Bare,
    /// By classes or states, which many elements share.
    Styled,
    Named,
    Identified,
}

/// It matches this element of the fragment and no other. Nothing if the fragment says too little of the element.
pub fn selector_for(fragment: &Fragment, node: NodeId, secrets: &Secrets) -> Option<Written> {
    let tree = &*fragment.view.snapshot;
    let is_exact = |css: &str| Selector::parse(css).is_ok_and(|selector| selector.select(tree) == [node]);
    let real = |node: NodeId| Some(node).filter(|&node| fragment.is_real(node));
    let lineage: Vec<_> = successors(Some(node), |&node| real(tree.parent(node)?)).collect();
    let compounds: Vec<_> = lineage.iter().map(|&node| compound(tree, node, secrets)).collect();
    // The nearest of the best-named elements from a level up.
    let anchor = |level: usize| {
        let best = compounds[level..].iter().reduce(|best, above| if above.grade > best.grade { above } else { best });
        let best = best.filter(|best| best.grade > Grade::Bare);
        best.map_or((String::new(), Grade::Bare), |best| (format!("{} ", best.css), best.grade))
    };
    let (own, (outer, outer_grade)) = (&compounds[0], anchor(1));
    let is_named = own.grade >= Grade::Named || own.grade == Grade::Styled && outer_grade >= Grade::Named;
    let by_names = [(own.grade == Grade::Identified).then(|| own.css.clone()), is_named.then(|| outer + &own.css)];
    if let Some(css) = by_names.into_iter().flatten().find(|css| is_exact(css)) {
        return Some(Written { css, is_by_place: false });
    }

    let (mut steps, mut is_named) = (Vec::new(), false);
    for (level, (&node, own)) in lineage.iter().zip(&compounds).enumerate() {
        // Only the control and its parent are worth the length that their siblings add.
        let (step, has_named_sibling) = placed(fragment, node, own, secrets, level < 2);
        steps.insert(0, step);
        is_named |= own.grade > Grade::Bare || has_named_sibling;
        let is_identified = own.grade == Grade::Identified;
        let outer = if is_identified { String::new() } else { anchor(level + 1).0 };
        let css = format!("{outer}{}", steps.join(" > "));
        if (is_identified || level + 1 == lineage.len() || steps.len() >= MAX_STEPS) && is_exact(&css) {
            let is_by_place = !is_named && outer.is_empty();
            let is_only_a_tag = is_by_place && steps.len() == 1 && !fragment.has_siblings_of(node);
            return (!is_only_a_tag).then_some(Written { css, is_by_place });
        }
    }
    None
}

/// An element by its place, and whether a sibling lends it a name.
fn placed(fragment: &Fragment, node: NodeId, own: &Compound, secrets: &Secrets, is_near: bool) -> (String, bool) {
    let (tree, mut css) = (&*fragment.view.snapshot, own.css.clone());
    let earlier = || successors(tree.previous_element(node), |&node| tree.previous_element(node));
    let later = || successors(tree.next_element(node), |&node| tree.next_element(node));
    let is_alike = |&sibling: &NodeId| tree.tag(sibling) == tree.tag(node);
    if own.grade == Grade::Identified && tree.index().with_id(tree.attr(node, "id").unwrap_or_default()).len() == 1 {
        return (css, false);
    }
    if is_near && own.grade == Grade::Bare && ["id", "class"].iter().all(|name| tree.attr(node, name).is_none()) {
        css += ":not([id]):not([class])";
    }
    if fragment.has_siblings_of(node) {
        css += &match (earlier().filter(is_alike).count() + 1, later().filter(is_alike).count() + 1) {
            (place, _) if fragment.is_cut || !is_near => format!(":nth-of-type({place})"),
            (1, 1) => ":only-of-type".into(),
            (place, from_end) => format!(":nth-of-type({place}):nth-last-of-type({from_end})"),
        };
    }
    if !is_near || own.grade >= Grade::Named {
        return (css, false);
    }
    let before = earlier().take(MAX_STEPS).map(|sibling| (compound(tree, sibling, secrets), true));
    let after = later().take(MAX_STEPS).map(|sibling| (compound(tree, sibling, secrets), false));
    match before.chain(after).reduce(|best, other| if other.0.grade > best.0.grade { other } else { best }) {
        Some((sibling, true)) => (format!("{} ~ {css}", sibling.css), sibling.grade > Grade::Bare),
        Some((sibling, false)) => (format!("{css}:has(~ {})", sibling.css), sibling.grade > Grade::Bare),
        None => (css, false),
    }
}

fn compound(tree: &Snapshot, node: NodeId, secrets: &Secrets) -> Compound {
    let is_true = |value: &str| {
        let is_hidden = value.contains(REDACTED) || Secrets::are_named_in(value) || masked(value, secrets) != value;
        !value.trim().is_empty() && value.len() <= MAX_VALUE_BYTES && !is_hidden
    };
    let id = tree.attr(node, "id").filter(|id| is_true(id));
    let by_id = |id| Compound { css: format!("#{}", identifier(id)), grade: Grade::Identified };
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
    // Other data attributes hold a state, unless they hold a record's number.
    let is_state = |(name, value): (&str, &str)| {
        name.starts_with("data-") && !is_test_id(name) && !value.contains(char::is_numeric)
    };
    let is_named = attributes().filter(names).take(MAX_TESTS).any(|attribute| !is_state(attribute));
    // An id that a build made up is short-lived, but no other element of the page has it.
    if let Some(id) = id.filter(|_| !is_named) {
        return by_id(id);
    }
    let classes: Vec<_> = tree.attr(node, "class").unwrap_or_default().split_ascii_whitespace().collect();
    let (mut classes, made_up): (Vec<_>, Vec<_>) =
        classes.into_iter().filter(|name| is_true(name)).partition(is_chosen);
    classes.extend(made_up.into_iter().filter(|_| !is_named).take(usize::from(classes.is_empty())));
    let classes: String = classes.iter().take(MAX_CLASSES).map(|name| format!(".{}", identifier(name))).collect();
    let kind: String = attributes().filter(|(name, _)| matches!(*name, "type" | "role")).map(test).collect();
    let css = format!("{}{classes}{kind}{naming}", identifier(tree.tag(node)));
    let unnamed = if naming.is_empty() && classes.is_empty() { Grade::Bare } else { Grade::Styled };
    Compound { css, grade: if is_named { Grade::Named } else { unnamed } }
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
