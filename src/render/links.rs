//! Lists where a page's links lead.

use indexmap::IndexSet;

use super::address::harmless;
use super::part::Part;
use crate::page::{Document, Sight};

/// Each address once, in page order, of the links that a reader can see or unfold.
pub fn links(document: &Document, part: &Part) -> Vec<String> {
    // A jump within the page leads nowhere, but an application's route does.
    let leads_away = |href: &&str| href.strip_prefix('#').is_none_or(|fragment| fragment.starts_with(['/', '!']));
    let controls = document.controls().all().iter();
    let shown = controls.filter(|control| document.sight(control.face) != Sight::Hidden && part.has(control.node));
    let written = shown.filter_map(|control| document.tree.attr(control.node, "href")).map(str::trim);
    let addresses: IndexSet<_> = written.filter(leads_away).filter_map(|href| harmless(document, href)).collect();
    addresses.into_iter().collect()
}
