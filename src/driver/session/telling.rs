//! Puts an answer together: what was done, what else happened, and then a diff or a map.

use super::{traces, unread};
use crate::browser::Notice;
use crate::driver::answer::{Answer, Done, News, Result, Sight, quote};
use crate::driver::flows::settle_consent;
use crate::driver::tab::{Tab, loading_sign, look_at_rest, pause_place, request_news};
use crate::driver::tabs::{Tabs, Terms, borrowing, catch_up, downloads};
use crate::driver::view::{Diff, View};
use crate::text::clip_to_tokens;

/// The budget of an answer that the caller did not ask for as a map.
pub const ANSWER_BUDGET: usize = 1500;
const FAULT_TOKENS: usize = 600;

/// What an answer shows of the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Show {
    Map,
    SinceLastMap,
    SinceLastAnswer,
}

/// Follows what was done with what that changed.
pub async fn changes(tabs: &mut Tabs, done: Vec<Done>) -> Result<Answer> {
    answer(tabs, done, Show::SinceLastAnswer, ANSWER_BUDGET).await
}

/// Follows what was done with the state of whichever tab is active by now.
pub async fn answer(tabs: &mut Tabs, done: Vec<Done>, mut show: Show, budget: usize) -> Result<Answer> {
    loop {
        if catch_up(tabs).await? {
            show = Show::Map;
        }
        downloads::note(tabs).await;
        let lead = Answer::new(done.clone(), tabs.news.clone(), Some(budget));
        let terms = tabs.terms;
        let told = match tabs.active() {
            Ok(tab) => tell(tab, lead, show, terms).await,
            Err(_) if !lead.done.is_empty() || !lead.news.is_empty() => Ok(lead),
            Err(error) => Err(error),
        };
        match told {
            // A dialog opened or the tab closed meanwhile, and the next round says so.
            Err(error) if error.is_interruption() => tokio::task::yield_now().await,
            told => {
                // No later answer would tell of a download again.
                tabs.news.retain(|news| told.is_err() && matches!(news, News::Download { .. }));
                let tab = tabs.active().ok().filter(|tab| tab.page.dialog().is_none());
                if let Some(view) = tab.and_then(|tab| tab.told.clone()) {
                    tabs.witness.told(&view);
                }
                return told.map_err(|error| unread::after(error, &done));
            }
        }
    }
}

/// Adds one tab's news and page to an answer.
pub async fn tell(tab: &mut Tab, mut answer: Answer, show: Show, terms: Terms) -> Result<Answer> {
    if let Some(obstacle) = obstacle(tab).await? {
        answer.news.extend(notices(tab));
        return Ok(answer.showing(obstacle));
    }
    let mut view = look_at_rest(tab).await?;
    let (acted_on, reaction) = (tab.forget_touch(), std::mem::take(&mut *tab.page.reaction()));
    tab.page.release_objects();
    let baseline = match show {
        Show::Map => None,
        Show::SinceLastMap => tab.mapped.as_ref(),
        Show::SinceLastAnswer => tab.told.as_ref(),
    };
    let mut diff = baseline.map(|before| Diff::between(before, &view, acted_on)).filter(|diff| !diff.is_upheaval);
    let is_scroll = matches!(answer.done.last(), Some(Done::Scrolled { .. }));
    let is_silent = diff.as_ref().is_some_and(Diff::is_empty) && !is_scroll;
    if let (Some(diff), Some(before), Show::SinceLastAnswer) = (&mut diff, baseline, show) {
        traces::complete(diff, tab, (before, &view), &reaction, is_scroll).await;
    }
    let passed =
        traces::passed_messages(tab, &reaction.messages, &view, diff.is_some() && show == Show::SinceLastAnswer);
    // A banner that an action brought up, as a link to the cookie settings does, is the caller's to answer.
    if diff.is_none() && settle_consent(tab, &view).await? {
        view = tab.look().await?;
    }
    // One may have begun while the page came to rest.
    answer.news.extend(downloads::news_of(tab).await);
    answer.news.extend(failure_to_load(tab, &view).await);
    #[cfg(feature = "inspect")]
    answer.news.extend(page_tools(tab).filter(|_| diff.is_none()));
    let sign = loading_sign(tab, &view);
    let requests = request_news(tab, is_silent);
    let has_news_of_page = !passed.is_empty() || sign.is_some() || !requests.is_empty();
    answer.news.extend(requests.into_iter().chain(notices(tab)));
    answer.news.extend(passed.into_iter().chain(sign.map(|sign| News::StillLoading { sign })));
    if diff.is_none() || show == Show::SinceLastMap {
        tab.mapped = Some(view.clone());
    }
    let page = match diff {
        Some(diff) if diff.is_empty() && show == Show::SinceLastMap => Sight::SameMap,
        Some(diff) if diff.is_empty() && has_news_of_page => Sight::NoOtherChange,
        Some(diff) if diff.is_empty() => Sight::NoChange,
        Some(diff) => Sight::Changes(diff.within(answer.room())),
        None => {
            let map = view.map(answer.room());
            answer.map = terms.json_map.then(|| map.json());
            Sight::Map(map.text().trim_end().to_owned())
        }
    };
    tab.told = Some(view);
    Ok(answer.showing(page))
}

/// What keeps the page from being read, and stands in its place.
async fn obstacle(tab: &mut Tab) -> Result<Option<Sight>> {
    if let Some(question) = tab.question() {
        return Ok(Some(Sight::Dialog { heading: tab.heading().await?, question }));
    }
    let Some(place) = pause_place(tab).await? else { return Ok(None) };
    Ok(Some(Sight::Paused { heading: tab.heading().await?, place }))
}

/// Where the active tab is, without reading its page.
pub async fn state(tabs: &mut Tabs) -> Result<Answer> {
    downloads::note(tabs).await;
    let (mut news, count) = (std::mem::take(&mut tabs.news), tabs.all().len());
    let mut answer = match tabs.active() {
        Ok(tab) => {
            let (url, title) = tab.page.own_address_and_title().await?;
            // Input that was not awaited may have led to an address that did not load.
            if tab.told.as_ref().is_some_and(|told| told.url() != url)
                && let Ok(view) = tab.glance().await
            {
                news.extend(failure_to_load(tab, &view).await);
            }
            let heading = tab.concealed((url, title));
            let (question, pause) = (tab.question(), pause_place(tab).await?);
            news.extend(notices(tab));
            let tab = tab.info(heading);
            Answer::new(Vec::new(), news, None).showing(Sight::State { tab, tabs: count, question, pause })
        }
        Err(_) => Answer::new(Vec::new(), Vec::new(), None).showing(Sight::Blank),
    };
    answer.pack_fault = tabs.browser.packs().fault().map(|fault| clip_to_tokens(&fault.to_string(), FAULT_TOKENS));
    Ok(answer)
}

/// Follows what was done with the list of tabs.
pub async fn tab_list(tabs: &mut Tabs, done: Vec<Done>) -> Result<Answer> {
    let listed = borrowing::list(tabs).await?;
    downloads::note(tabs).await;
    Ok(Answer::new(done, std::mem::take(&mut tabs.news), None).showing(Sight::Tabs(listed)))
}

fn notices(tab: &Tab) -> Vec<News> {
    // Concealed first, since a secret that is cut would not be recognised.
    let shown = |text: String, limit| quote(&tab.conceal(&text), limit);
    let news = |notice| match notice {
        Notice::Alert(message) => News::Alert { message: shown(message, 160) },
        Notice::LeaveAccepted => News::LeaveAccepted,
        Notice::ScriptError(message) => News::ScriptError { message: shown(message, 160) },
        Notice::RequestFailed { url, status } => News::RequestFailed { url: shown(url, 120), status },
        Notice::FileChooser => News::FileChooser,
    };
    tab.page.take_notices().into_iter().map(news).collect()
}

/// Why a link led to the browser's error page, if that is known, or why credentials did not open a page.
async fn failure_to_load(tab: &Tab, view: &View) -> Option<News> {
    if tab.page.is_offline() && view.snapshot.failure_to_load().is_some() {
        return Some(News::Offline);
    }
    let why = match view.snapshot.status() {
        None => tab.browser.network().await.ok()?.guard().why_failed(view.snapshot.address()?),
        Some(_) => tab.browser.options().secrets.access().why_unauthorized(&view.snapshot, true),
    };
    Some(News::NotLoaded { why: why?.to_string() })
}

#[cfg(feature = "inspect")]
fn page_tools(tab: &Tab) -> Option<News> {
    const NAMED: usize = 6;
    let (tools, secrets) = (crate::browser::inspect::page_tools(&tab.page), &tab.browser.options().secrets);
    let names: Vec<_> = tools.iter().take(NAMED).map(|tool| quote(&secrets.conceal(&tool.name), 40)).collect();
    (!tools.is_empty()).then(|| News::PageTools { more: tools.len() - names.len(), names })
}
