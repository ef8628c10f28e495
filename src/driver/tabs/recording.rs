//! What a session's tabs record, from their first request on.

use std::sync::{Arc, Mutex};

use super::list::Tabs;
use crate::browser::Page;
use crate::browser::inspect::{self, Routes};
use crate::driver::har::Journal;
use crate::driver::launch::Browser;

#[derive(Clone, Default)]
pub struct Recording {
    /// There once the session inspects its tabs.
    pub routes: Option<Arc<Mutex<Routes>>>,
    /// There once it keeps a HAR of its own. The browser may keep another, of all sessions.
    pub journal: Option<Arc<Journal>>,
}

impl Recording {
    /// For pages that are in no tab of the list, where a changed route would not reach them.
    pub fn without_routes(&self) -> Self {
        Self { routes: None, ..self.clone() }
    }

    pub fn start(&self, page: &Page, browser: &Browser) {
        if self.routes.is_some() || self.journal.is_some() || browser.journal().is_some() {
            inspect::start_recording(page, &self.routes.clone().unwrap_or_default());
        }
        // An attached browser fetches what the policy would have refused, so each of its bodies is judged when asked for.
        self.journal.iter().for_each(|journal| journal.archive.follow(page, !browser.options().attaches()));
        browser.journal().into_iter().for_each(|journal| journal.archive.follow(page, false));
    }
}

impl Tabs {
    pub fn start_journal(&mut self) {
        if self.recording.journal.is_none() {
            self.recording.journal.insert(Arc::default()).mind(&self.confidences);
            self.open.iter().for_each(|tab| self.recording.start(&tab.page, &self.browser));
        }
    }
}
