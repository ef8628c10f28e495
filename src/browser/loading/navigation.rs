//! Sends a page to an address or back, and frees one that is stuck.

use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;
use url::Url;

use super::settle::{Patience, Watch, settle_load, watch_route};
use crate::browser::page::{Page, hindrance, is_answer_without_page};
use crate::browser::{Error, Result};

/// What [`revive`] found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Health {
    Fine,
    /// It answers again now that its script was stopped.
    Interrupted,
    Lost,
}

/// Opens an address and waits until its page has settled.
pub async fn navigate(page: &Page, url: &Url) -> Result<()> {
    leave_dialog(page).await?;
    if page.shared.state.send_if_modified(|state| std::mem::take(&mut state.is_being_set_up)) {
        // Answers come in order, so this one shows that the earlier commands are in force.
        page.top_document().await?;
    }
    let commits = page.state(|state| state.commits);
    let route = if url.fragment().is_some() { watch_route(page).await } else { None };
    page.shared.hold_responses();
    page.shared.state.send_modify(|state| (state.files.is_opening, state.files.refusal) = (true, None));
    let answer = page.call("Page.navigate", json!({"url": url.as_str()})).await;
    page.shared.state.send_modify(|state| state.files.is_opening = false);
    let answer = match answer {
        Err(Error::Dialog) => return Ok(()),
        answer => answer?,
    };
    match answer["errorText"].as_str() {
        _ if answer["isDownload"] == true => {}
        // An error status is the news, also with an empty body or a demand for a password.
        Some(reason) if !reason.is_empty() && !is_answer_without_page(reason) => {
            return Err(Error::Load { url: url.to_string(), reason: reason.to_owned() });
        }
        // Without a loader, only the fragment changed.
        _ if answer["loaderId"].is_null() => {}
        _ => {
            page.until(|state| {
                (state.commits > commits || !state.navigating || hindrance(state).is_some()).then_some(())
            })
            .await
        }
    }
    settle_route(page, route).await
}

/// A page that stays in its document takes the new address as it would a click.
async fn settle_route(page: &Page, route: Option<Watch<'_>>) -> Result<()> {
    match route {
        Some(watch) => watch.settle(Patience::Brief).await,
        None => settle_load(page).await,
    }
}

/// Loads the page again. False if it is the answer to a POST, which the browser would send again unasked.
pub async fn reload(page: &Page) -> Result<bool> {
    let (posted, commits) = page.state(|state| (state.posted, state.commits));
    if posted {
        return Ok(false);
    }
    leave_dialog(page).await?;
    page.shared.hold_responses();
    page.call("Page.reload", json!({})).await?;
    let begun =
        page.until(|state| (state.navigating || state.commits > commits || hindrance(state).is_some()).then_some(()));
    // The page may have kept itself from being left.
    let _ = timeout(Duration::from_secs(3), begun).await;
    settle_load(page).await.map(|()| true)
}

/// Goes some steps forward in the tab's history, or back, or says that there is no page there.
pub async fn travel(page: &Page, steps: isize) -> Result<bool> {
    let (entries, current) = page.history().await?;
    let Some(entry) = current.checked_add_signed(steps).and_then(|index| entries.get(index)) else { return Ok(false) };
    if entry["url"] == "about:blank" {
        return Ok(false);
    }
    leave_dialog(page).await?;
    let route = watch_route(page).await;
    page.shared.hold_responses();
    page.call("Page.navigateToHistoryEntry", json!({"entryId": entry["id"]})).await?;
    settle_route(page, route).await.map(|()| true)
}

/// Leaves the page for an empty one.
pub async fn clear(page: &Page) -> Result<()> {
    page.call("Page.navigate", json!({"url": "about:blank"})).await?;
    settle_load(page).await
}

async fn leave_dialog(page: &Page) -> Result<()> {
    if page.dialog().is_some() { page.answer_dialog(false, "").await } else { Ok(()) }
}

/// After a call ran out of time: stops whatever holds the page up.
pub async fn revive(page: &Page) -> Health {
    // What runs or loads there is the guest's to stop.
    if page.is_guests() {
        return Health::Fine;
    }
    stop_navigating(page);
    if responds(page).await {
        return Health::Fine;
    }
    page.host.connection.send(&page.session, "Runtime.terminateExecution", json!({}));
    // A loop that a timer starts again shows at the second try.
    if responds(page).await && responds(page).await { Health::Interrupted } else { Health::Lost }
}

async fn responds(page: &Page) -> bool {
    let params = json!({"expression": "new Promise(done => setTimeout(done, 100))", "awaitPromise": true});
    let answer = timeout(Duration::from_secs(3), page.call("Runtime.evaluate", params)).await;
    matches!(answer, Ok(Ok(_) | Err(Error::Dialog | Error::Paused | Error::Protocol { .. })))
}

/// Gives up a navigation that still waits for its server.
fn stop_navigating(page: &Page) {
    if page.state(|state| state.navigating) {
        page.host.connection.send(&page.session, "Page.stopLoading", json!({}));
        page.shared.state.send_modify(|state| (state.navigating, state.files.is_opening) = (false, false));
    }
}
