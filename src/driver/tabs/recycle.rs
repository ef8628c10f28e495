//! Gives a long-lived tab a fresh browser context, so that what Chromium piles up in one is let go.

use std::sync::Arc;

use url::Url;

use super::home::context;
use super::list::Tabs;
use crate::browser::storage;
use crate::driver::answer::Result;
use crate::driver::tab::MAX_ORIGINS;
use crate::net::Visit;

/// Called just before the active tab opens an address, when its page is about to be lost anyway.
pub async fn recycle_if_due(tabs: &mut Tabs, next: &Url) -> Result<()> {
    let (Some(limits), Ok(tab)) = (tabs.browser.options().recycling, tabs.active()) else { return Ok(()) };
    if tab.page.is_borrowed() {
        return Ok(());
    }
    // A page in which something was entered must get to ask before it is left.
    if !tab.wear.has_reached(limits) || tab.page.dialog().is_some() || tab.page.may_ask_about_entries().await {
        return Ok(());
    }
    let (name, old, page) = (tab.name.clone(), tab.context.clone(), tab.page.clone());
    let mut origins = tab.wear.origins.clone();
    // A popup and its opener speak to each other, which a new tab could not take over.
    if tabs.all().iter().filter(|tab| Arc::ptr_eq(&tab.context, &old)).count() > 1 {
        return Ok(());
    }
    // A download ends with its context, and offline the page is only going to a part of itself.
    if tabs.downloads.is_busy() || page.is_offline() {
        return Ok(());
    }
    // A refusal must leave the current page as it is.
    tabs.browser.network().await?.admit(next, Visit::Single).await?;
    origins.extend(storage::origins(&page).await?.into_iter().chain(old.noted_origins()));

    let fresh = context(&*tabs.browser.chrome().await?, &tabs.downloads, false).await?;
    let moved = origins.len() <= MAX_ORIGINS
        && !old.is_profile()
        && old.copy_logins(&fresh, origins.iter()).await.unwrap_or(false);
    // Where a login might not survive the move, only the tab is renewed.
    let context = if moved { fresh } else { old.clone() };
    let blank = context.new_page().await?;
    let mut renewed = tabs.tab(&name, blank, context.clone());
    storage::copy_session_storage(&page, &renewed.page).await?;
    renewed.wear.origins = origins;
    let tab = tabs.active()?;
    (renewed.opener, renewed.privacy) = (tab.opener.take(), std::mem::take(&mut tab.privacy));
    *tab = renewed;
    if let Some(home) = tabs.home.as_mut().filter(|home| Arc::ptr_eq(&home.context, &old)) {
        home.context = context;
    }
    tracing::debug!(moved, "context recycled");
    Ok(())
}
