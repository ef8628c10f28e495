//! Runs one call: in time, through the gate, and leaving the session in working order.

use std::time::Duration;

use url::Url;

use super::address::address;
use super::emulating::check_address;
use crate::browser::{self, Health, loading};
use crate::driver::answer::{Advice, Cause, LiveError, News, Result, Texts};
use crate::driver::tabs::{Tabs, borrowing, catch_up, recover};

/// Does a call's work in the usual time plus `extra`.
///
/// `in_call` is still set at the start of a call if the one before was cancelled, or panicked.
pub async fn within<T: Texts>(
    tabs: &mut Tabs,
    in_call: &mut bool,
    extra: Duration,
    work: impl AsyncFnOnce(&mut Tabs) -> Result<T>,
) -> Result<T> {
    let browser = tabs.browser.clone();
    let limit = tabs.timeout().saturating_add(extra);
    let call = async {
        let was_cut_short = std::mem::replace(in_call, true);
        let timed = async {
            begin(tabs, was_cut_short).await?;
            work(tabs).await
        };
        let timed = loading::allowing(limit, Box::pin(timed));
        let done = tokio::time::timeout(limit, timed).await.unwrap_or_else(|_| Err(late(limit)));
        *in_call = false;
        match done {
            Ok(answer) => Ok(answer),
            Err(error) => Err(recover(tabs, error).await),
        }
    };
    // A call's state is large, and a caller's future would otherwise hold several.
    browser.gate().pass(Box::pin(call)).await
}

async fn begin(tabs: &mut Tabs, was_cut_short: bool) -> Result<()> {
    // A call that was cut short may have left the page loading, or stuck.
    if was_cut_short
        && let Ok(tab) = tabs.active()
        && loading::revive(&tab.page).await == Health::Lost
    {
        return Err(browser::Error::Unresponsive.into());
    }
    borrowing::hand_back_strays(tabs).await?;
    catch_up(tabs).await?;
    tabs.active().into_iter().for_each(|tab| tab.page.take_over_locale());
    if tabs.named.is_some() {
        // Chromium draws no frames for a tab that lies behind another.
        tabs.active()?.page.bring_to_front();
    }
    Ok(())
}

/// Before a call that opens an address: checks it, and starts the browser, which no deadline should cut short.
pub async fn prepare(tabs: &mut Tabs, written: &str) -> Result<Url> {
    let browser = tabs.browser.clone();
    let work = async {
        let url = address(written)?;
        check_address(tabs, &url).await?;
        start(tabs).await?;
        Ok(url)
    };
    browser.gate().pass(Box::pin(work)).await
}

/// Before a call that may name a tab of the person's: waits while they approve.
pub async fn reach_person(tabs: &mut Tabs) -> Result<()> {
    let browser = tabs.browser.clone();
    if tabs.may_borrow() { browser.gate().pass(Box::pin(start(tabs))).await } else { Ok(()) }
}

async fn start(tabs: &mut Tabs) -> Result<()> {
    // What was lost since the last call is news, but no reason not to go on.
    if let Some(loss) = tabs.loss() {
        let what = recover(tabs, loss.into()).await.in_brief();
        tabs.news.push(News::Loss { what });
    }
    tabs.home().await.map(drop)
}

pub fn late(limit: Duration) -> LiveError {
    let what = format!("The call did not finish in {} s, and loading was stopped.", limit.as_secs_f32());
    Cause::Late.says(what).advising(Advice::CheckOrRaiseLimit).into()
}
