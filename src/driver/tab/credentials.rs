//! Gathers the credentials that a tab has seen, so that they can be taken out of what is shown of it.

use std::collections::HashSet;

use super::state::Tab;
use crate::browser::inspect::{Exchange, records};
use crate::driver::answer::Result;
use crate::driver::privacy::redact::{Redactor, UNIQUE_BYTES, is_telling};
use crate::driver::view::View;
use crate::page::{MASK, is_private};

/// Asks nothing of the page, so it works while that is paused.
pub async fn redactor(tab: &Tab, mut known: Vec<String>) -> Result<Redactor> {
    known.extend(tab.privacy.typed_texts().map(str::to_owned));
    known.extend(tab.told.iter().flat_map(|view| private_values(view)));
    known.extend(records(&tab.page).requests.exchanges.iter().flat_map(header_credentials));
    for (name, value) in tab.context.cookie_pairs().await? {
        // A short value such as `true` means something else wherever it stands without its name.
        known.push(if value.len() < UNIQUE_BYTES { format!("{name}={value}") } else { value });
    }
    Ok(Redactor::new(tab.browser.options().secrets.clone(), known))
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

fn header_credentials(exchange: &Exchange) -> impl Iterator<Item = String> {
    let telling = exchange.headers.iter().filter(|(name, _)| is_telling(name));
    // What follows a scheme such as `Bearer`.
    telling
        .filter_map(|(_, value)| value.rsplit(' ').next())
        .filter(|value| value.len() >= UNIQUE_BYTES)
        .map(String::from)
}
