//! Takes a page's snapshot or picture.

use std::time::Duration;

use url::Url;

use crate::browser::{Screenshot, capture, loading};
use crate::driver::act::dismiss_dialogs;
use crate::driver::answer::{Advice, Cause, LiveError, Result};
use crate::driver::flows::settle_consent;
use crate::driver::tab::{Tab, loading_sign, look_at_rest};
use crate::driver::tabs::Tabs;
use crate::driver::tabs::downloads::only_a_download;
use crate::driver::view::View;
use crate::net::Visit;
use crate::page::{Rect, Snapshot};

/// More numbers than this would hide the page that they are drawn on.
const MAX_LABELS: usize = 600;

/// Chromium draws nothing of a page that waits for a style sheet, and then never gives a picture.
const UNDRAWN_LIMIT: Duration = Duration::from_secs(10);

/// What to take a picture of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shot {
    /// What the window shows.
    Viewport,
    /// The whole page, which is cut into parts: a few of them from this one on, counted from 1.
    FromPart(usize),
}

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
    let mut view = look_at_rest(tab).await?;
    if view.url() == "about:blank" {
        return Err(only_a_download(tab).await);
    } else if let Some(why) = view.snapshot.failure_to_load().filter(|_| url.is_some()) {
        return Err(Cause::Absent.says(format!("That address leads on to another, where {why}.")).into());
    } else if settle_consent(tab, &view).await? {
        view = tab.look().await?;
    }
    if loading_sign(tab, &view).is_some() {
        tracing::warn!("the page may be still loading, and is read as far as it has come");
    }
    let (mut snapshot, secrets) = (Snapshot::clone(&view.snapshot), &tab.browser.options().secrets);
    snapshot.set_headers(tab.page.headers().into_iter().map(|(name, value)| (name, secrets.conceal(&value).into())));
    Ok(snapshot)
}

pub async fn screenshot(tabs: &mut Tabs, shot: Shot, labels: bool) -> Result<Screenshot> {
    let first = match shot {
        Shot::Viewport => None,
        Shot::FromPart(0) => return Err(LiveError::invalid("Parts are counted from 1.")),
        Shot::FromPart(part) => Some(part - 1),
    };
    let tab = tabs.active()?;
    check_for_secrets(tab).await?;
    let labels = if labels { boxes(&*tab.look().await?) } else { Vec::new() };
    let limit = if tab.page.may_be_undrawn() { UNDRAWN_LIMIT.min(loading::time_left()) } else { Duration::MAX };
    let Ok(taken) = tokio::time::timeout(limit, capture::screenshot(&tab.page, first, &labels)).await else {
        let what = "No screenshot was taken: the page waits for a style sheet or a script, and is not drawn yet.";
        return Err(Cause::Absent.says(what).advising(Advice::MapInstead).into());
    };
    match taken? {
        Screenshot { pictures, parts } if pictures.is_empty() => {
            Err(LiveError::invalid(format!("The page has {parts} part(s).")))
        }
        screenshot => Ok(screenshot),
    }
}

async fn check_for_secrets(tab: &mut Tab) -> Result<()> {
    if tab.browser.options().secrets.names().is_empty() {
        return Ok(());
    }
    tab.look().await?;
    if tab.privacy.shows_secret() {
        let refusal = Cause::Secret.says("No screenshot was taken: the page shows a secret.");
        return Err(refusal.advising(Advice::MapInstead).into());
    }
    Ok(())
}

fn boxes(view: &View) -> Vec<(u32, Rect)> {
    let open = view.controls().iter().filter(|control| !control.covered);
    open.filter_map(|control| Some((control.reference, view.snapshot.live(control.face)?.rect?)))
        .take(MAX_LABELS)
        .collect()
}
