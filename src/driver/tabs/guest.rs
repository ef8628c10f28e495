//! A program that drives a browser of its own behind the guard, and has sessions read and act in its tabs.

use std::path::PathBuf;
use std::sync::Arc;

use super::home::Home;
use super::list::{FIRST_TAB, Tabs};
use crate::browser::downloads::Downloads;
use crate::browser::{self, Chrome, Loan};
use crate::driver::act::uploadable;
use crate::driver::answer::{Cause, Result};
use crate::driver::launch::Browser;
use crate::driver::privacy::Confidences;
use crate::driver::view::Counter;

pub struct Guest {
    pub browser: Browser,
    pub loan: Loan,
    chrome: Arc<Chrome>,
    // Its sessions share these, as the tabs of one session do.
    downloads: Downloads,
    counter: Counter,
    confidences: Confidences,
}

impl Guest {
    /// Starts a Chromium that shares only the guard and the packs with `browser`.
    pub async fn start(browser: &Browser) -> Result<Self> {
        let options = browser.options();
        browser.network().await?.guard().limit_unpacking(options.limits.bytes);
        let (chrome, downloads) = (Arc::new(browser.start(true).await?), super::downloads::start(options, true));
        let loan = Loan::start(Arc::new(chrome.profile_context(&downloads).await?), options.max_tabs).await?;
        let (counter, confidences) = Default::default();
        Ok(Self { browser: browser.clone(), loan, chrome, downloads, counter, confidences })
    }

    /// Waits until its processes and its profile are gone.
    pub async fn close(&self) {
        self.chrome.close().await;
    }

    /// The real paths of files that it may give to a page.
    pub fn uploadable(&self, files: &[PathBuf]) -> Result<Vec<PathBuf>> {
        uploadable(files, self.browser.options().upload_dir.as_deref())
    }

    /// Makes one of its tabs the only tab of a session, unless it is already.
    pub(in crate::driver) async fn share(&self, tab: &str, tabs: &mut Tabs) -> Result<()> {
        // The guest may have revived one that crashed.
        tabs.open.retain(|open| open.page.id() == tab && open.page.ended().is_none());
        if !tabs.open.is_empty() {
            return Ok(());
        }
        let (page, context) = (self.loan.follow(tab).await?, self.loan.context.clone());
        if let Err(browser::Error::Unresponsive) = page.learn_past().await {
            return Err(Cause::Dialog
                .says("The page does not respond. If it shows a dialog, answer that first.")
                .into());
        }
        tabs.home = Some(Home { context: context.clone(), chrome: self.chrome.clone() });
        (tabs.downloads, tabs.counter) = (self.downloads.clone(), self.counter.clone());
        tabs.confidences = self.confidences.clone();
        tabs.open.push(tabs.tab(FIRST_TAB, page, context));
        Ok(())
    }
}
