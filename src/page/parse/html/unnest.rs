//! Keeps tags that are never closed from nesting without end, as a browser does.

use html5ever::{LocalName, local_name};
use rustc_hash::FxHashMap;
use scraper::Node;

use crate::page::snapshot::BROWSER_DEPTH;

type Open<'t> = ego_tree::NodeRef<'t, Node>;

/// Past a browser's depth, an element inside one of its own name is closed before another opens in it. So a run of
/// `<font>` becomes siblings, and a link or a form after it stays whole.
#[derive(Default)]
pub struct Unnester {
    /// How many elements of each name were closed early, and so have an end tag too many.
    closed: FxHashMap<LocalName, usize>,
}

impl Unnester {
    /// The element to close before a start tag.
    pub fn before_start(&mut self, current: Open) -> Option<LocalName> {
        let deep = self.too_deep(current);
        let (name, above) = deep.split_first()?;
        (above.contains(name) && !holds_only_its_parts(name)).then(|| {
            *self.closed.entry(name.clone()).or_default() += 1;
            name.clone()
        })
    }

    /// Whether an end tag is that of an element which was closed early.
    pub fn is_spent(&mut self, name: &LocalName, current: Open) -> bool {
        let own_is_open = self.too_deep(current).iter().filter(|open| *open == name).count() > 1;
        self.closed.get_mut(name).filter(|count| **count > 0 && !own_is_open).map(|count| *count -= 1).is_some()
    }

    /// The names of the open elements past a browser's depth, innermost first.
    fn too_deep(&mut self, current: Open) -> Vec<LocalName> {
        let names = std::iter::successors(Some(current), Open::parent).filter_map(|node| node.value().as_element());
        let excess = names.clone().count().saturating_sub(BROWSER_DEPTH);
        if excess == 0 {
            self.closed.clear();
        }
        names.take(excess).map(|element| element.name.local.clone()).collect()
    }
}

/// The parser drops a row or a cell that is outside these.
fn holds_only_its_parts(name: &LocalName) -> bool {
    let parts = [local_name!("tbody"), local_name!("thead"), local_name!("tfoot"), local_name!("tr")];
    let holders = [local_name!("table"), local_name!("td"), local_name!("th"), local_name!("template")];
    parts.contains(name) || holders.contains(name)
}
