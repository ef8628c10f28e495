//! Puts a session back in working order after a failure, and says what was lost.

use super::list::Tabs;
use crate::browser::{self, Health, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Refusal};
use crate::driver::tab::awaited_requests;
use crate::page::PageError;

pub async fn recover(tabs: &mut Tabs, error: LiveError) -> LiveError {
    let is_stuck =
        matches!(error, LiveError::Timeout(_)) || matches!(error.in_browser(), Some(browser::Error::Unresponsive));
    if !is_stuck && error.in_browser().is_none() {
        return error;
    }
    if let Some(home) = &tabs.home
        && !home.chrome.is_lent
        && !home.chrome.responds().await
    {
        home.chrome.close().await;
        return tabs.lose_browser().into();
    }
    let Ok(index) = tabs.active_index() else { return error };
    let tab = &mut tabs.open[index];
    if let Some(limit) = tab.page.outgrew() {
        return replace(tabs, index, &format!("was closed, as {}", PageError::TooLarge(limit))).await.into();
    }
    if let Some(bytes) = tab.page.heavy_arrival().filter(|_| is_stuck) {
        let fate =
            format!("was closed, as its page is too large to load in time: {} MiB had come, and no end", bytes >> 20);
        return replace(tabs, index, &fate).await.into();
    }
    let awaited: Vec<_> = awaited_requests(tab).iter().map(ToString::to_string).collect();
    let refusal = match error.in_browser() {
        Some(browser::Error::Crashed) => replace(tabs, index, "crashed").await,
        Some(browser::Error::Closed) => {
            Cause::TabLost.says(format!("Tab {:?} closed during the call.", tab.name)).advising(Advice::SeePageOrTabs)
        }
        Some(browser::Error::Dialog) => {
            let question = tab.question().map(|question| question.to_string());
            Cause::Dialog.says("A dialog blocks the page. Answer it first.").listing(question)
        }
        Some(browser::Error::Paused) => {
            let place = crate::driver::tab::pause_place(tab).await.ok().flatten();
            Cause::Paused.says("The page is paused in the debugger.").advising(Advice::Resume).listing(place)
        }
        _ if !is_stuck => return error,
        _ => match loading::revive(&tab.page).await {
            Health::Fine => match error {
                LiveError::Timeout(_) if tab.page.is_guests() => Cause::Late
                    .says("The call did not finish in time, and the page was left to go on.")
                    .advising(Advice::CheckOrRaiseLimit)
                    .listing(awaited),
                LiveError::Timeout(refusal) => refusal.listing(awaited),
                error => return error,
            },
            Health::Interrupted => Cause::Late
                .says("The page was stuck in a busy loop, so its script was stopped and its work may be half done.")
                .advising(Advice::CheckBeforeRepeating)
                .listing(awaited),
            Health::Lost => replace(tabs, index, "stopped responding and was closed").await.listing(awaited),
        },
    };
    refusal.into()
}

/// Puts a blank tab in the place of one that is of no more use.
async fn replace(tabs: &mut Tabs, index: usize, fate: &str) -> Refusal {
    let lost = tabs.open.remove(index);
    let (name, context, address) = (lost.name.clone(), lost.context.clone(), lost.last_address());
    if lost.page.is_borrowed() {
        // Every fate but a crash speaks of a closing, which the person's tab is spared.
        let instead = if lost.page.is_guests() { "is read no further" } else { "was handed back to the person" };
        let fate = fate.replace("was closed", instead);
        return Cause::TabLost.says(format!("Tab {name:?} {fate}. Its refs are lost.")).advising(Advice::SeePageOrTabs);
    }
    drop(lost);
    if let Ok(page) = context.new_page().await {
        tabs.open.insert(index, tabs.tab(&name, page, context));
    }
    Cause::TabLost
        .says(format!("Tab {name:?} {fate}. Its page, history, typed text and refs are lost; cookies are kept."))
        .advising(Advice::OpenToGoOn)
        .listing(address.map(|address| format!("It was last seen at {address}")))
}
