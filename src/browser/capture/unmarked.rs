//! Adds to a snapshot what its capture does not mark: what a hover shows, delegated clicks and half-ticked boxes.

use std::collections::{BTreeSet, HashMap, HashSet};

use futures::future::join_all;
use serde::Deserialize;
use serde_json::json;

use super::tree::Part;
use crate::browser::page::{Document, Page};
use crate::page::{Handle, Live, NodeId, Selector, Snapshot};

/// Each half-ticked box costs two commands.
const MAX_MIXED: usize = 50;
/// A page writes the selectors, so they may test each of its nodes only so many times in all.
const TESTS_PER_NODE: usize = 30;

/// A style rule by which a hover shows elements, and the properties that it changes.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Reveal {
    selector: String,
    opacity: bool,
    visibility: bool,
    display: bool,
    place: bool,
}

impl Reveal {
    fn shows(&self, Live { rect, style, .. }: &Live) -> bool {
        self.opacity && style.transparent
            || self.visibility && style.invisible
            || self.display && rect.is_none()
            || self.place && rect.is_some_and(|rect| rect.x + rect.width < 0.0)
    }
}

#[derive(Deserialize, Default)]
struct Seen {
    reveals: Vec<Reveal>,
    mixed: usize,
}

/// What our script sees in one document.
pub struct Unmarked {
    reveals: Vec<Reveal>,
    mixed: Vec<Handle>,
}

impl Unmarked {
    pub async fn of(page: &Page, document: &Document) -> Self {
        let seen: Seen =
            page.unless_stalled(&document.session, page.peek(document, "unmarked")).await.unwrap_or_default();
        let boxes = (0..seen.mixed.min(MAX_MIXED)).map(|index| kept_element(page, document, "mixedBox", index));
        Self { reveals: seen.reveals, mixed: join_all(boxes).await.into_iter().flatten().collect() }
    }
}

/// One of the elements that a function of our script has kept from its last look.
pub async fn kept_element(page: &Page, document: &Document, function: &str, index: usize) -> Option<Handle> {
    let world = page.world(document).await.ok()?;
    let element = page.invoke(&document.session, &world, function, vec![json!({"value": index})], false).await;
    page.handle(document, &element.ok()?).await
}

pub fn mark(tree: &mut Snapshot, parts: &[Part], unmarked: &[Unmarked]) {
    let mut tests = TESTS_PER_NODE * tree.node_count();
    let mut select = |tree: &Snapshot, css: &str| -> Vec<NodeId> {
        let Ok(selector) = Selector::parse(css) else { return Vec::new() };
        let Some(left) = tests.checked_sub(selector.candidates(tree)) else { return Vec::new() };
        tests = left;
        selector.select(tree)
    };
    for reveal in unmarked.iter().flat_map(|own| &own.reveals).collect::<BTreeSet<_>>() {
        for node in select(tree, &reveal.selector) {
            let live = tree.live_mut(node);
            live.state.shows_on_hover |= reveal.shows(live);
        }
    }

    let mut listeners: HashMap<&str, HashSet<i64>> = HashMap::new();
    for (listener, css) in parts.iter().flat_map(|part| &part.listeners.delegated) {
        listeners.entry(css).or_default().insert(*listener);
    }
    let documents: HashSet<i64> = parts.iter().flat_map(|part| part.capture.document_nodes()).collect();
    let mut listeners: Vec<_> = listeners.into_iter().collect();
    listeners.sort_unstable_by_key(|&(css, _)| css);
    for (css, above) in listeners {
        let hears_all = !above.is_disjoint(&documents);
        for node in select(tree, css) {
            let hears = |node| tree.live(node).is_some_and(|live| above.contains(&live.handle.node));
            if hears_all || tree.ancestors(node).any(hears) {
                tree.live_mut(node).state.delegated = true;
            }
        }
    }

    let mixed: HashSet<_> = unmarked.iter().flat_map(|own| &own.mixed).collect();
    for node in tree.ids().filter(|_| !mixed.is_empty()) {
        let live = tree.live_mut(node);
        live.state.mixed = mixed.contains(&live.handle);
    }
}
