//! The open tabs, and which of them a call works in.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use url::Url;

use super::home::{Home, context};
use super::witness::Witness;
use crate::browser::downloads::Downloads;
use crate::browser::input::Clipboard;
use crate::browser::{self, Context, Cookie, Emulator, Page};
use crate::driver::answer::{Advice, Cause, LiveError, News, Refusal, Result};
use crate::driver::launch::Browser;
use crate::driver::privacy::{Confidences, Privacy};
use crate::driver::tab::Tab;
use crate::driver::view::Counter;
use crate::page::MASK;

pub(super) const FIRST_TAB: &str = "main";

/// What a front end asks of the calls that follow.
#[derive(Debug, Clone, Copy, Default)]
pub struct Terms {
    /// In place of the browser's time limit.
    pub timeout: Option<Duration>,
    /// A text map comes with the JSON map.
    pub json_map: bool,
}

pub struct Tabs {
    pub browser: Browser,
    pub counter: Counter,
    /// What happened to tabs since the last answer.
    pub news: Vec<News>,
    /// The tab that calls work in, where that is not left to be the current one.
    pub named: Option<String>,
    pub terms: Terms,
    pub witness: Witness,
    pub emulator: Emulator,
    pub clipboard: Clipboard,
    pub downloads: Downloads,
    #[cfg(feature = "inspect")]
    pub recording: super::recording::Recording,
    pub(super) confidences: Confidences,
    /// It takes neither the kept profile's cookies nor the storage state.
    is_isolated: bool,
    /// The current one is last.
    pub(super) open: Vec<Tab>,
    pub(super) home: Option<Home>,
    pub(super) popups: usize,
    /// Those of its own tabs that have closed.
    pub(super) former_names: HashSet<String>,
}

impl Tabs {
    pub fn new(browser: Browser, is_isolated: bool) -> Self {
        let confidences = Confidences::default();
        #[cfg(feature = "inspect")]
        browser.journal().into_iter().for_each(|journal| journal.mind(&confidences));
        Self {
            downloads: super::downloads::start(browser.options(), is_isolated),
            emulator: Emulator::new(browser.options().emulation.clone(), browser.options().net.bot_ua),
            browser,
            counter: Counter::default(),
            news: Vec::new(),
            named: None,
            terms: Terms::default(),
            witness: Witness::default(),
            clipboard: Clipboard::default(),
            #[cfg(feature = "inspect")]
            recording: Default::default(),
            confidences,
            is_isolated,
            open: Vec::new(),
            home: None,
            popups: 0,
            former_names: HashSet::new(),
        }
    }

    /// How long a call may take.
    pub fn timeout(&self) -> Duration {
        self.terms.timeout.unwrap_or(self.browser.options().timeout)
    }

    /// Like [`Tab::conceal`], for a text that belongs to no tab of the session.
    pub(super) fn conceal(&self, text: &str) -> String {
        Privacy::sharing(self.confidences.clone()).conceal_all(text, &self.browser.options().secrets)
    }

    /// Every tab, the current one last.
    pub fn all(&self) -> &[Tab] {
        &self.open
    }

    /// The tab that the call works in: the named one, or else the current one.
    pub fn active(&mut self) -> Result<&mut Tab> {
        let index = self.active_index()?;
        Ok(&mut self.open[index])
    }

    pub fn active_name(&self) -> Option<String> {
        Some(self.open[self.active_index().ok()?].name.clone())
    }

    pub(super) fn active_index(&self) -> Result<usize> {
        match &self.named {
            Some(name) => self.position(name),
            None => self.open.len().checked_sub(1).ok_or_else(no_page),
        }
    }

    /// The active tab, opened now if there is none.
    pub async fn active_or_first(&mut self) -> Result<&mut Tab> {
        if self.open.is_empty() && self.named.is_none() {
            let context = self.home().await?;
            let page = context.new_page().await?;
            self.open.push(self.tab(FIRST_TAB, page, context));
        }
        self.active()
    }

    /// The session's own cookies. Starts the browser if need be.
    pub async fn home(&mut self) -> Result<Arc<Context>> {
        match &self.home {
            Some(home) if home.chrome.is_alive() => return Ok(home.context.clone()),
            Some(_) => return Err(self.lose_browser().into()),
            None => {}
        }
        let chrome = self.browser.chrome().await?;
        let context = context(&chrome, &self.downloads, self.uses_profile()).await?;
        #[cfg(feature = "storage")]
        if !self.is_isolated {
            super::seed::seed(&context, self.browser.options()).await?;
        }
        Ok(self.home.insert(Home { context, chrome }).context.clone())
    }

    fn uses_profile(&self) -> bool {
        !self.is_isolated && self.browser.options().has_own_profile()
    }

    /// Whether the person's tabs are within reach. They never are for a session with cookies of its own.
    pub fn may_borrow(&self) -> bool {
        self.uses_profile() && self.browser.options().attaches()
    }

    pub(super) fn check_room(&self) -> Result<()> {
        let limit = self.browser.options().max_tabs;
        if self.open.len() >= limit {
            let refusal = Cause::Limit.says(format!("The limit of {limit} tabs is reached (--max-tabs)."));
            return Err(refusal.advising(Advice::CloseATab).into());
        }
        Ok(())
    }

    /// A tab of this session that is not yet in its list.
    pub(super) fn tab(&self, name: &str, page: Page, context: Arc<Context>) -> Tab {
        #[cfg(feature = "inspect")]
        self.recording.start(&page, &self.browser);
        if !page.is_borrowed() {
            context.emulate(&page, &self.emulator);
        }
        let mut tab = Tab::new(name.to_owned(), page, context, self.browser.clone(), self.counter.clone());
        tab.privacy = Privacy::sharing(self.confidences.clone());
        tab
    }

    /// Opens a blank tab with cookies of its own, and makes it current.
    pub async fn add(&mut self, name: &str, cookies: &[Cookie], url: &Url) -> Result<&mut Tab> {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
        if name.is_empty() || name.len() > 64 || !name.chars().all(is_plain) {
            return Err(LiveError::invalid(
                "A tab's name is up to 64 letters, digits, spaces, dots, dashes or underscores.",
            ));
        }
        if self.position(name).is_ok() {
            let refusal = Cause::Argument.says(format!("A tab named {name:?} is open."));
            return Err(refusal.advising(Advice::SwitchOrRename).into());
        }
        self.check_room()?;
        self.home().await?;
        let context = context(&*self.browser.chrome().await?, &self.downloads, false).await?;
        if !cookies.is_empty() {
            let refused = |error| {
                LiveError::invalid(format!("The cookies were not set ({error}). Check their names and domains."))
            };
            context.set_cookies(cookies, url).await.map_err(refused)?;
        }
        let (page, index) = (context.new_page().await?, self.open.len());
        self.open.push(self.tab(name, page, context));
        Ok(&mut self.open[index])
    }

    pub(super) fn position(&self, name: &str) -> Result<usize> {
        self.open.iter().position(|tab| tab.name == name).ok_or_else(|| {
            let names: Vec<_> = self.open.iter().map(|tab| tab.name.as_str()).collect();
            let open = if names.is_empty() { "none".into() } else { names.join(", ") };
            let others = if self.may_borrow() { " One of the person's must be switched to first." } else { "" };
            Cause::NoTab.says(format!("No tab is named {name:?}. Open tabs: {open}.{others}")).into()
        })
    }

    pub fn switch(&mut self, name: &str) -> Result<()> {
        let tab = self.open.remove(self.position(name)?);
        tab.page.bring_to_front();
        self.open.push(tab);
        Ok(())
    }

    /// Closes a tab. If it was current, its opener or else the tab used before it takes over.
    pub fn close(&mut self, name: &str) -> Result<()> {
        let index = self.position(name)?;
        let closed = self.open.remove(index);
        self.former_names.extend((!closed.is_taken_over()).then(|| name.to_owned()));
        closed.context.note_origins(closed.wear.origins());
        if let Some(opener) = closed.opener.filter(|_| index == self.open.len()) {
            // The opener may have gone first.
            let _ = self.switch(&opener);
        }
        Ok(())
    }

    /// An address without what was typed in confidence in any tab.
    pub fn recordable(&self, url: &Url) -> String {
        self.confidences.conceal_address(url.as_str(), MASK)
    }

    pub fn close_all(&mut self) {
        self.open.clear();
        self.home = None;
    }

    /// The death of the browser or of the active tab, if there has been one.
    pub fn loss(&self) -> Option<browser::Error> {
        if self.home.as_ref().is_some_and(|home| !home.chrome.is_alive()) {
            return Some(browser::Error::Disconnected);
        }
        self.open[self.active_index().ok()?].page.ended().filter(|end| matches!(end, browser::Error::Crashed))
    }

    pub(super) fn lose_browser(&mut self) -> Refusal {
        let pages =
            self.open.iter().filter_map(|tab| Some(format!("Tab {:?} was at {}", tab.name, tab.last_address()?)));
        let cookies = if self.uses_profile() { "" } else { ", cookies" };
        let what = format!("The browser died. Its tabs{cookies} and refs are lost.");
        let refusal = Cause::BrowserLost.says(what).advising(Advice::OpenToRestart).listing(pages);
        self.close_all();
        refusal
    }
}

pub fn no_page() -> LiveError {
    Cause::NoPage.says("No page is open.").advising(Advice::OpenFirst).into()
}
