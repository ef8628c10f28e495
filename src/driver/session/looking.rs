//! Takes a page's snapshot.

use std::sync::Arc;

use url::Url;

use crate::driver::act::dismiss_dialogs;
use crate::driver::answer::{Cause, Result};
use crate::driver::flows::settle_consent;
use crate::driver::tab::{Tab, loading_sign, look_at_rest};
use crate::driver::tabs::Tabs;
use crate::driver::tabs::downloads::only_a_download;
use crate::driver::view::View;
use crate::net::Visit;
use crate::page::Snapshot;

pub async fn snapshot(tabs: &mut Tabs, url: Option<&Url>, visit: Visit) -> Result<Snapshot> {
    if visit == Visit::Single {
        return open_and_take(tabs, url, visit).await;
    }
    let forbidden = tabs.active_or_first().await?.obey_robots(visit).await?;
    forbidden.or(open_and_take(tabs, url, visit).await)
}

async fn open_and_take(tabs: &mut Tabs, url: Option<&Url>, visit: Visit) -> Result<Snapshot> {
    if let Some(url) = url {
        let tab = tabs.active_or_first().await?;
        tab.open(url, visit).await?;
        dismiss_dialogs(&tab.page).await?;
    }
    let tab = tabs.active()?;
    let view = settled(tab, url.is_some()).await?;
    if loading_sign(tab, &view).is_some() {
        tracing::warn!("the page may be still loading, and is read as far as it has come");
    }
    Ok(with_headers(tab, &view))
}

/// The page at rest, with its consent banner answered.
pub async fn settled(tab: &mut Tab, must_have_loaded: bool) -> Result<Arc<View>> {
    let mut view = look_at_rest(tab).await?;
    if view.url() == "about:blank" {
        return Err(only_a_download(tab).await);
    } else if let Some(why) = view.snapshot.failure_to_load().filter(|_| must_have_loaded) {
        return Err(Cause::Absent.says(format!("That address leads on to another, where {why}.")).into());
    } else if settle_consent(tab, &view).await? {
        view = tab.look().await?;
    }
    Ok(view)
}

pub fn with_headers(tab: &Tab, view: &View) -> Snapshot {
    let (mut snapshot, secrets) = (Snapshot::clone(&view.snapshot), &tab.browser.options().secrets);
    snapshot.set_headers(tab.page.headers().into_iter().map(|(name, value)| (name, secrets.conceal(&value).into())));
    snapshot
}
