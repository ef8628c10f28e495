//! Maps many addresses side by side, each in a tab that the session never lists.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::stream::{self, BoxStream, StreamExt};

use super::address::address;
use super::deadline::late;
use super::telling::{Show, tell};
use crate::browser::{Context, Emulator, loading};
use crate::driver::act::dismiss_dialogs;
use crate::driver::answer::{Answer, Cause, LiveError, Result};
use crate::driver::launch::Browser;
use crate::driver::tab::{Tab, too_large};
use crate::driver::tabs::{Tabs, Terms};
use crate::driver::view::Counter;
use crate::engine::Options;
use crate::net::Visit;
use crate::page::PageError;

/// What the time limit counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    EachPage,
    AllPages,
}

/// No page is opened with less time than this.
const SHORTEST_TURN: Duration = Duration::from_millis(500);

/// What each page of a batch takes from its session.
#[derive(Clone)]
struct Common {
    options: Options,
    context: Arc<Context>,
    browser: Browser,
    counter: Counter,
    terms: Terms,
    emulator: Emulator,
    #[cfg(feature = "inspect")]
    recording: crate::driver::tabs::Recording,
}

pub async fn map_many(
    tabs: &mut Tabs,
    urls: Vec<String>,
    options: Options,
    concurrency: usize,
    timing: Timing,
) -> Result<BoxStream<'static, (usize, Result<Answer>)>> {
    let browser = tabs.browser.clone();
    let context = browser.gate().pass(tabs.home()).await?;
    let concurrency = concurrency.min(browser.options().max_tabs.saturating_sub(tabs.all().len()));
    let (start, count, whole) = (Instant::now(), urls.len(), tabs.timeout());
    let common = Common {
        options,
        context,
        browser,
        counter: tabs.counter.clone(),
        terms: tabs.terms,
        emulator: tabs.emulator.clone(),
        #[cfg(feature = "inspect")]
        recording: tabs.recording.without_routes(),
    };
    let one = move |(index, url): (usize, String)| {
        let (common, browser) = (common.clone(), common.browser.clone());
        async move {
            let left = whole.saturating_sub(start.elapsed());
            let limit = match timing {
                Timing::EachPage => whole,
                // A page that hangs leaves time for those that wait for its tab.
                Timing::AllPages if index + 1 < count && count > concurrency => (left / 2).max(SHORTEST_TURN).min(left),
                Timing::AllPages => left,
            };
            let timed = async {
                if limit < SHORTEST_TURN.min(whole / 2) {
                    return Err(out_of_turn("It was not opened", whole));
                }
                let work = map_one(url, common, limit / 2);
                let done = tokio::time::timeout(limit, loading::allowing(limit, Box::pin(work))).await;
                done.unwrap_or_else(|_| match timing {
                    Timing::EachPage => Err(late(limit)),
                    Timing::AllPages => Err(out_of_turn("It did not finish loading", whole)),
                })
            };
            (index, browser.gate().pass(timed).await)
        }
    };
    Ok(stream::iter(urls.into_iter().enumerate()).map(one).buffer_unordered(concurrency.max(1)).boxed())
}

fn out_of_turn(what: &str, whole: Duration) -> LiveError {
    let seconds = whole.as_secs();
    let next = "Map it by itself, or raise `--timeout`.";
    Cause::Late.says(format!("{what} in its share of the {seconds} s that the whole call has. {next}")).into()
}

/// `patience` is how long it may wait for its turn at the host.
async fn map_one(url: String, common: Common, patience: Duration) -> Result<Answer> {
    let Common { options, context, browser, counter, terms, emulator, .. } = common;
    browser.options().check_online(&emulator.emulation())?;
    let (url, budget) = (address(&url)?, options.budget);
    let network = browser.network().await?.clone();
    network.wait_for_turn(&url, patience).await?;
    let mut tab = Tab::new(String::new(), context.new_page().await?, context, browser, counter);
    tab.context.emulate(&tab.page, &emulator);
    #[cfg(feature = "inspect")]
    common.recording.start(&tab.page, &tab.browser);
    tab.options = options;
    let forbidden = tab.obey_robots(Visit::Crawl).await?;
    let map = async {
        tab.open(&url, Visit::Crawl).await?;
        dismiss_dialogs(&tab.page).await?;
        tell(&mut tab, Answer::new(Vec::new(), Vec::new(), Some(budget)), Show::Map, terms).await
    };
    let map = forbidden.or(map.await);
    if let Some(view) = &tab.mapped {
        network.note_answer(&url, &view.snapshot);
    }
    tab.page.outgrew().map_or(map, |limit| Err(too_large(PageError::TooLarge(limit))))
}
