//! Maps many addresses side by side, each in a tab that the session never lists.

use std::sync::Arc;

use futures::stream::{self, BoxStream, StreamExt};

use super::address::address;
use super::deadline::late;
use super::telling::{Show, tell};
use crate::browser::Context;
use crate::driver::act::dismiss_dialogs;
use crate::driver::answer::{Answer, Result};
use crate::driver::launch::Browser;
use crate::driver::tab::Tab;
use crate::driver::tabs::Tabs;
use crate::driver::view::Counter;
use crate::engine::Options;
use crate::net::Visit;

pub async fn map_many(
    tabs: &mut Tabs,
    urls: Vec<String>,
    options: Options,
    concurrency: usize,
) -> Result<BoxStream<'static, (usize, Result<Answer>)>> {
    let (browser, counter) = (tabs.browser.clone(), tabs.counter.clone());
    let context = browser.gate().pass(tabs.home()).await?;
    let concurrency = concurrency.min(browser.options().max_tabs.saturating_sub(tabs.all().len()));
    let one = move |(index, url): (usize, String)| {
        let work = map_one(url, options.clone(), context.clone(), browser.clone(), counter.clone());
        let browser = browser.clone();
        async move {
            let limit = browser.options().timeout;
            let timed = async { tokio::time::timeout(limit, work).await.unwrap_or_else(|_| Err(late(limit))) };
            (index, browser.gate().pass(timed).await)
        }
    };
    Ok(stream::iter(urls.into_iter().enumerate()).map(one).buffer_unordered(concurrency.max(1)).boxed())
}

async fn map_one(
    url: String,
    options: Options,
    context: Arc<Context>,
    browser: Browser,
    counter: Counter,
) -> Result<Answer> {
    let (url, budget) = (address(&url)?, options.budget);
    let mut tab = Tab::new(String::new(), context.new_page().await?, context, browser, counter);
    tab.options = options;
    tab.open(&url, Visit::Crawl).await?;
    dismiss_dialogs(&tab.page).await?;
    tell(&mut tab, Answer::new(Vec::new(), Vec::new(), Some(budget)), Show::Map).await
}
