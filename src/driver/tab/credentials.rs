//! Gathers the credentials that a tab has seen, so that they can be taken out of what is shown of it.

use std::collections::HashSet;

use super::state::Tab;
use crate::browser::inspect::records;
use crate::driver::answer::Result;
use crate::driver::privacy::redact::Redactor;
use crate::driver::privacy::sent;
use crate::driver::view::View;
use crate::page::{MASK, is_private};

/// Asks nothing of the page, so it works while that is paused.
pub async fn redactor(tab: &Tab, more: Vec<String>) -> Result<Redactor> {
    Ok(Redactor::new(tab.browser.options().secrets.clone(), [known(tab).await?, more].concat()))
}

pub async fn known(tab: &Tab) -> Result<Vec<String>> {
    let mut known: Vec<_> = tab.privacy.typed_texts().map(str::to_owned).collect();
    known.extend(tab.told.iter().flat_map(|view| private_values(view)));
    known.extend(records(&tab.page).requests.exchanges.iter().flat_map(sent::credentials));
    known.extend(tab.context.cookie_pairs().await?.iter().map(|(name, value)| sent::cookie(name, value)));
    Ok(known)
}

pub fn private_values(view: &View) -> Vec<String> {
    let page = &view.snapshot;
    let masked = view.controls().iter().filter(|control| control.state.value.as_deref() == Some(MASK));
    let masked: HashSet<_> = masked.map(|control| control.node).collect();
    let value = |node| {
        let value = page.live(node)?.state.value.as_deref().filter(|value| *value != MASK)?;
        (masked.contains(&node) || is_private(page, node, value)).then(|| value.to_owned())
    };
    page.ids().filter_map(value).collect()
}
