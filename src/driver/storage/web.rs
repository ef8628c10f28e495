//! Lists, sets and clears the local and session storage of the current page.

use std::sync::Arc;

use super::jar::{shown, web_address};
use super::outcome::{Area, Stored};
use crate::browser::{self, Page, WebStorage};
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::session::Session;
use crate::driver::tabs::{Tabs, no_page};

/// Only the item with a given key shows its whole value.
pub async fn list_items(session: &mut Session, is_local: bool, key: Option<&str>) -> Result<Stored> {
    session
        .within_deadline(async |tabs| {
            let (page, origin) = page_with_storage(tabs).await?;
            let mut items = WebStorage::of(&page, &origin, is_local).entries().await.map_err(out_of_reach)?;
            items.retain(|(own, _)| key.is_none_or(|key| key == own));
            let items = items.iter().map(|(name, value)| (shown(tabs, name, false), shown(tabs, value, key.is_some())));
            Ok(Stored::Items { area: Area { is_local, origin }, items: items.collect() })
        })
        .await
}

pub async fn set_item(session: &mut Session, is_local: bool, key: &str, value: &str) -> Result<Stored> {
    [key, value].into_iter().try_for_each(|text| session.browser().options().check_value(text))?;
    session
        .within_deadline(async |tabs| {
            let (page, origin) = page_with_storage(tabs).await?;
            WebStorage::of(&page, &origin, is_local).set(key, value).await.map_err(out_of_reach)?;
            Ok(Stored::ItemSet { area: Area { is_local, origin } })
        })
        .await
}

/// Removes one item, or without a key all.
pub async fn clear_items(session: &mut Session, is_local: bool, key: Option<&str>) -> Result<Stored> {
    session
        .within_deadline(async |tabs| {
            let (page, origin) = page_with_storage(tabs).await?;
            let storage = WebStorage::of(&page, &origin, is_local);
            let items = storage.entries().await.map_err(out_of_reach)?;
            storage.clear(key).await.map_err(out_of_reach)?;
            let count = items.iter().filter(|(own, _)| key.is_none_or(|key| key == own)).count();
            Ok(Stored::ItemsRemoved { area: Area { is_local, origin }, count })
        })
        .await
}

pub async fn page_with_storage(tabs: &mut Tabs) -> Result<(Arc<Page>, String)> {
    let url = web_address(tabs).await?.ok_or_else(no_page)?;
    tabs.browser.network().await?.policy().check(&url).await?;
    Ok((tabs.active()?.page.clone(), url.origin().ascii_serialization()))
}

pub fn out_of_reach(error: browser::Error) -> LiveError {
    match error {
        browser::Error::Protocol { message, .. } => Cause::Declined
            .says("The page's storage is full or out of reach. Clear some, or open the page again.")
            .about(message)
            .into(),
        error => error.into(),
    }
}
