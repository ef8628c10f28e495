//! Tells of the requests whose outcome the page does not show.

use super::state::Tab;
use crate::browser::{Fate, RequestReport};
use crate::driver::answer::{News, quote};

/// A request that simply worked is news only if it was named as open, or if `is_silent`: the page shows nothing of it.
pub fn request_news(tab: &Tab, is_silent: bool) -> Vec<News> {
    let is_news = |report: &RequestReport| is_silent || report.was_named || !matches!(report.fate, Fate::Answered(_));
    tab.page.take_request_reports().into_iter().filter(is_news).map(|report| news(tab, report)).collect()
}

/// What a call that ran out of time was waiting for.
pub fn awaited_requests(tab: &Tab) -> Vec<News> {
    tab.page.awaited_requests().into_iter().map(|report| news(tab, report)).collect()
}

fn news(tab: &Tab, RequestReport { method, url, fate, .. }: RequestReport) -> News {
    let url = quote(&tab.conceal(&url), 120);
    // A connection that is really lost may have carried the request first.
    let fate = if fate == Fate::Unsent && !tab.page.is_offline() { Fate::Failed } else { fate };
    News::Request { method: quote(&method, 12), url, fate }
}
