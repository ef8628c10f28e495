//! CSS selectors over a snapshot. Each is filed under a key, so that only likely elements are tested.

use std::cell::Cell;

use html5ever::{Namespace, local_name};
use scraper::selector::{CssLocalName, CssString, NonTSPseudoClass, Parser, PseudoElement, Simple};
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::matching::{self, MatchingContext, SelectorCaches};
use selectors::parser::{Combinator, Component, ParseRelative, SelectorList};
use selectors::{Element, OpaqueElement};

use super::index::{Key, NodeId};
use super::tree::Snapshot;

/// The parser recurses on brackets, and a page's style sheet is untrusted.
const MAX_BRACKETS: usize = 24;

/// A compiled list of selectors.
#[derive(Debug, Clone)]
pub struct Selector(Vec<Alternative>);

#[derive(Debug, Clone)]
struct Alternative {
    selector: selectors::parser::Selector<Simple>,
    /// Keys that the matched element must have.
    keys: Vec<Key>,
    /// Keys that it, or the elements that it is matched by way of, must have.
    all_keys: Vec<Key>,
    /// Keys that some ancestor must have.
    keys_above: Vec<Key>,
    /// It asks for its one key and no more.
    is_bare_key: bool,
    /// What the element's classes must spell somewhere, in lower case.
    class_part: Option<String>,
}

impl Selector {
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.split(',').map(|part| part.matches('(').count()).sum::<usize>() > MAX_BRACKETS {
            return Err(format!("it has more than {MAX_BRACKETS} brackets"));
        }
        let list = SelectorList::parse(&Parser, &mut cssparser::Parser::new(text), ParseRelative::No)
            .map_err(|_| "it is not valid CSS, or has a pseudo-class that needs a browser".to_owned())?;
        let alternative = |selector: &selectors::parser::Selector<Simple>| Alternative {
            keys: selector.iter().filter_map(key).collect(),
            all_keys: selector.iter_raw_match_order().filter_map(key).collect(),
            keys_above: keys_above(selector),
            is_bare_key: selector.len() == 1 && selector.iter().all(is_bare_key),
            class_part: selector.iter().find_map(class_part),
            selector: selector.clone(),
        };
        Ok(Self(list.slice().iter().map(alternative).collect()))
    }

    /// The highest specificity in the list.
    pub fn specificity(&self) -> u32 {
        self.0.iter().map(|alternative| alternative.selector.specificity()).max().unwrap_or(0)
    }

    /// How many nodes [`Self::select`] has to test.
    pub fn candidates(&self, tree: &Snapshot) -> usize {
        let fewest = |own: &Alternative| own.keys.iter().map(|&key| tree.index().get(key).len()).min();
        self.0.iter().map(|alternative| fewest(alternative).unwrap_or(tree.node_count())).sum()
    }

    /// The matching elements in document order.
    pub fn select(&self, tree: &Snapshot) -> Vec<NodeId> {
        self.select_within(tree, &Cell::new(usize::MAX)).unwrap_or_default()
    }

    /// Like [`Self::select`], but each element that is looked at takes one of `visits`. Nothing if they run out.
    pub fn select_within(&self, tree: &Snapshot, visits: &Cell<usize>) -> Option<Vec<NodeId>> {
        let mut caches = SelectorCaches::default();
        let mut context = context(&mut caches);
        let mut found = Vec::new();
        for Alternative { selector, keys, all_keys, keys_above, is_bare_key, class_part } in &self.0 {
            if visits.get() == 0 || all_keys.iter().any(|&key| tree.index().get(key).is_empty()) {
                continue;
            }
            let matches = |&node: &NodeId| {
                let at = At { tree, node, visits }.to(Some(node)).filter(|_| tree.is_element(node));
                at.is_some_and(|at| matching::matches_selector(selector, 0, None, &at, &mut context))
            };
            let rarest = |keys: &[Key]| keys.iter().map(|&key| tree.index().get(key)).min_by_key(|bucket| bucket.len());
            match (rarest(keys), class_part) {
                (Some(bucket), _) if *is_bare_key => {
                    visits.set(visits.get().saturating_sub(bucket.len()));
                    found.extend_from_slice(bucket);
                }
                (_, Some(part)) if keys.len() == 1 => found.extend(tree.index().with_class_part(part).filter(matches)),
                (Some(bucket), _)
                    if let Some(above) = rarest(keys_above).filter(|above| above.len() < bucket.len()) =>
                {
                    found.extend(under(tree, above, bucket).filter(matches));
                }
                (Some(bucket), _) => found.extend(bucket.iter().copied().filter(matches)),
                (None, _) => found.extend(tree.ids().filter(matches)),
            }
        }
        if self.0.len() > 1 {
            // The stable sort merges the runs that the alternatives leave.
            found.sort();
            found.dedup();
        }
        (visits.get() > 0).then_some(found)
    }

    /// Like [`Self::select_within`], for the elements under one, which is what `:scope` matches.
    pub fn select_under(&self, tree: &Snapshot, scope: NodeId, visits: &Cell<usize>) -> Option<Vec<NodeId>> {
        let mut caches = SelectorCaches::default();
        let (mut context, scope) = (context(&mut caches), At { tree, node: scope, visits });
        context.scope_element = Some(scope.opaque());
        let elements = tree.descendants(scope.node).filter(|&node| tree.is_element(node));
        let matches =
            |at: &At| self.0.iter().any(|own| matching::matches_selector(&own.selector, 0, None, at, &mut context));
        let found = elements.map_while(|node| scope.to(Some(node))).filter(matches).map(|at| at.node).collect();
        (visits.get() > 0).then_some(found)
    }
}

fn context(caches: &mut SelectorCaches) -> MatchingContext<'_, Simple> {
    MatchingContext::new(
        matching::MatchingMode::Normal,
        None,
        caches,
        matching::QuirksMode::NoQuirks,
        matching::NeedsSelectorFlags::No,
        matching::MatchingForInvalidation::No,
    )
}

/// Those of `nodes` that lie under one of `above`. All are in document order.
fn under(tree: &Snapshot, above: &[NodeId], mut nodes: &[NodeId]) -> impl Iterator<Item = NodeId> {
    above.iter().flat_map(move |&ancestor| {
        let from = &nodes[nodes.partition_point(|&node| node <= ancestor)..];
        let (inside, after) = from.split_at(from.partition_point(|&node| node < tree.end(ancestor)));
        nodes = after;
        inside.iter().copied()
    })
}

fn keys_above(selector: &selectors::parser::Selector<Simple>) -> Vec<Key> {
    let mut is_above = false;
    let own = |component: &Component<Simple>| {
        if let Component::Combinator(combinator) = component {
            is_above = matches!(combinator, Combinator::Child | Combinator::Descendant);
        }
        key(component).filter(|_| is_above)
    };
    selector.iter_raw_match_order().filter_map(own).collect()
}

fn key(component: &Component<Simple>) -> Option<Key> {
    Some(match component {
        Component::ID(id) => Key::id(&id.0),
        Component::Class(class) => Key::class(&class.0),
        Component::LocalName(name) => Key::tag(&name.lower_name.0),
        Component::AttributeInNoNamespaceExists { local_name_lower: name, .. }
        | Component::AttributeInNoNamespace { local_name: name, .. } => Key::attribute(&name.0),
        _ => return None,
    })
}

fn is_bare_key(component: &Component<Simple>) -> bool {
    key(component).is_some() && !matches!(component, Component::AttributeInNoNamespace { .. })
}

fn class_part(component: &Component<Simple>) -> Option<String> {
    let Component::AttributeInNoNamespace { local_name, value, .. } = component else { return None };
    (local_name.0 == local_name!("class") && !value.0.is_empty()).then(|| value.0.to_ascii_lowercase())
}

/// An element as the `selectors` crate sees it.
#[derive(Clone, Copy)]
struct At<'a> {
    tree: &'a Snapshot,
    node: NodeId,
    visits: &'a Cell<usize>,
}

impl std::fmt::Debug for At<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "<{}> at {}", self.tree.tag(self.node), self.node)
    }
}

impl At<'_> {
    fn to(&self, node: Option<NodeId>) -> Option<Self> {
        self.visits.set(self.visits.get().checked_sub(1)?);
        node.map(|node| Self { node, ..*self })
    }
}

impl Element for At<'_> {
    type Impl = Simple;

    fn opaque(&self) -> OpaqueElement {
        // The tag lives inside the node, so its address identifies the node.
        self.tree.local_name(self.node).map_or_else(|| OpaqueElement::new(self.tree), OpaqueElement::new)
    }

    fn parent_element(&self) -> Option<Self> {
        self.to(self.tree.parent(self.node))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.to(self.tree.previous_element(self.node))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.to(self.tree.next_element(self.node))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.to(self.tree.child_elements(self.node).next())
    }

    fn has_local_name(&self, name: &CssLocalName) -> bool {
        self.tree.local_name(self.node) == Some(&name.0)
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.tree.local_name(self.node) == self.tree.local_name(other.node)
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Namespace>,
        name: &CssLocalName,
        operation: &AttrSelectorOperation<&CssString>,
    ) -> bool {
        self.tree.attr_named(self.node, &name.0).is_some_and(|value| operation.eval_str(value))
    }

    fn has_id(&self, id: &CssLocalName, _: CaseSensitivity) -> bool {
        self.tree.attr_named(self.node, &local_name!("id")) == Some(&*id.0)
    }

    fn has_class(&self, name: &CssLocalName, _: CaseSensitivity) -> bool {
        let classes = || self.tree.attr_named(self.node, &local_name!("class")).unwrap_or_default();
        self.tree.index().may_have_class(self.node, &name.0)
            && classes().split_ascii_whitespace().any(|class| class == &*name.0)
    }

    fn is_empty(&self) -> bool {
        self.tree.descendants(self.node).is_empty()
    }

    fn is_root(&self) -> bool {
        self.tree.parent(self.node).is_none()
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_namespace(&self, _: &Namespace) -> bool {
        true
    }

    // Shadow trees are spliced in and the parser accepts no pseudo-class, so the rest never applies.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_non_ts_pseudo_class(&self, _: &NonTSPseudoClass, _: &mut MatchingContext<Simple>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<Simple>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: matching::ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &CssLocalName) -> bool {
        false
    }

    fn imported_part(&self, _: &CssLocalName) -> Option<CssLocalName> {
        None
    }

    fn is_part(&self, _: &CssLocalName) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut selectors::bloom::BloomFilter) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_agrees_with_a_plain_scan() {
        let html = "<div id=a class='x y'><p class=x data-k=V>1</p><p>2<b class=y></b></p></div><INPUT TYPE=Text>";
        let (tree, plain) = (Snapshot::from_html(html, None).unwrap(), scraper::Html::parse_document(html));
        let cases = ".x|#a > p|p.x, b|[data-k=v i]|p:has(b)|div :not(.x)|P + p|[type=text]|*|#a, [data-k], INPUT|\
            [class*=y]|[class*='X Y' i]|[class^=y], [class$=x]|.x + p > b|div .x ~ p|body p";
        for css in cases.split('|') {
            let found: Vec<_> = Selector::parse(css).unwrap().select(&tree).iter().map(|&n| tree.tag(n)).collect();
            let selector = scraper::Selector::parse(css).unwrap();
            assert_eq!(found, plain.select(&selector).map(|e| e.value().name()).collect::<Vec<_>>(), "{css}");
            assert!(!found.is_empty(), "{css}");
        }
    }
}
