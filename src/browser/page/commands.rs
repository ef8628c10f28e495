//! One page: commands that cannot hang, and what is known of it without asking.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::documents::{Documents, decode};
use super::events::{ANNOUNCEMENT, Dialog, Notice, Shared, State};
use super::host::Host;
use super::overrides::metrics;
use super::reaction::Reaction;
use super::tenure::Meeting;
use crate::browser::downloads::Saver;
use crate::browser::protocol::{BROWSER, text};
use crate::browser::{Error, Result, lock};
use crate::emulation::Emulation;
use crate::page::PageError;

/// A page that ignores a command for this long, with no navigation to excuse it, is stuck.
const SILENCE_LIMIT: Duration = Duration::from_secs(15);

/// Closes when dropped.
pub struct Page {
    pub(in crate::browser) host: Arc<Host>,
    pub(in crate::browser) shared: Arc<Shared>,
    pub(in crate::browser) target: String,
    pub(in crate::browser) session: String,
    pub(in crate::browser) documents: Mutex<Documents>,
    is_hurried: AtomicBool,
}

/// Gives a page its earlier pace back when dropped.
pub struct Pace {
    page: Arc<Page>,
    was_hurried: bool,
}

impl Drop for Pace {
    fn drop(&mut self) {
        self.page.is_hurried.store(self.was_hurried, Ordering::Relaxed);
    }
}

impl Page {
    pub(in crate::browser) fn start(host: Arc<Host>, target: &str, session: &str) -> Self {
        if host.windowless {
            let (method, params) = metrics(&Emulation::default(), true);
            host.connection.send(session, method, params);
        }
        Self::of(host.follow(target, session, None, Meeting::default()), host)
    }

    pub(in crate::browser) fn of(shared: Arc<Shared>, host: Arc<Host>) -> Self {
        shared.state.send_modify(|state| state.has_window = !host.windowless);
        let (target, session) = (shared.target.clone(), shared.session.clone());
        Self { host, shared, target, session, documents: Mutex::default(), is_hurried: AtomicBool::new(false) }
    }

    /// While it is hurried, nothing waits for its reaction to input, nor for a document that is being left.
    #[must_use]
    pub fn pace(self: &Arc<Self>, is_hurried: bool) -> Pace {
        Pace { page: self.clone(), was_hurried: self.is_hurried.swap(is_hurried, Ordering::Relaxed) }
    }

    pub fn is_hurried(&self) -> bool {
        self.is_hurried.load(Ordering::Relaxed)
    }

    /// Sends a command to the tab's top frame.
    pub async fn call(&self, method: &'static str, params: Value) -> Result<Value> {
        self.call_in(&self.session, method, params).await
    }

    pub(in crate::browser) async fn call_in(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> Result<Value> {
        self.call_for(session, method, params).await
    }

    /// Gives up as soon as a dialog, a crash or silence shows that no answer will come.
    pub(in crate::browser) async fn call_for<T: DeserializeOwned + Default>(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> Result<T> {
        if let Some(error) = self.state(hindrance) {
            return Err(error);
        }
        let silence = async {
            loop {
                let commits = self.state(|state| state.commits);
                sleep(SILENCE_LIMIT).await;
                if self.state(|state| !state.navigating && state.commits == commits) {
                    break;
                }
            }
        };
        // Chromium holds back the commands for a document until its navigation ends.
        let gives_up = self.is_hurried() && !method.starts_with("Input.");
        tokio::select! {
            biased;
            answer = self.host.connection.call_for(session, method, params) => {
                answer.map_err(|error| self.state(hindrance).unwrap_or(error))
            }
            error = self.until(hindrance) => Err(error),
            () = self.until(|state| state.navigating.then_some(())), if gives_up => Err(Error::Detached),
            () = silence => Err(Error::Unresponsive),
        }
    }

    pub(in crate::browser) fn state<T>(&self, read: impl FnOnce(&State) -> T) -> T {
        read(&self.shared.state.borrow())
    }

    /// Waits until the tab's events give `read` something to return.
    pub(in crate::browser) async fn until<T>(&self, read: impl Fn(&State) -> Option<T>) -> T {
        let mut changes = self.shared.state.subscribe();
        loop {
            if let Some(found) = read(&changes.borrow_and_update()) {
                return found;
            }
            // The sender is ours, so it cannot be gone.
            let _ = changes.changed().await;
        }
    }

    pub(in crate::browser) async fn history(&self) -> Result<(Vec<Value>, usize)> {
        let mut history = self.host.connection.call(&self.session, "Page.getNavigationHistory", json!({})).await?;
        let current = history["currentIndex"].as_u64().unwrap_or_default() as usize;
        let entries: Vec<_> = serde_json::from_value(history["entries"].take()).unwrap_or_default();
        let current = self.place_in(&entries, current);
        Ok((entries, current))
    }

    /// The address and title by the page's own word, which the browser learns a little later.
    pub async fn own_address_and_title(&self) -> Result<(String, String)> {
        let params = json!({"expression": "[location.href, String(document.title)]", "returnByValue": true});
        match self
            .call("Runtime.evaluate", params)
            .await
            .and_then(|mut answer| decode::<(String, String)>(answer["result"].take()))
        {
            Ok((url, title)) if !url.starts_with("chrome-error:") => Ok((url, title)),
            Ok(_) | Err(Error::Dialog | Error::Paused | Error::Protocol { .. }) => self.address_and_title().await,
            Err(error) => Err(error),
        }
    }

    /// The address and title as the browser knows them, which works while the page is blocked.
    pub async fn address_and_title(&self) -> Result<(String, String)> {
        let info = self.host.connection.call(BROWSER, "Target.getTargetInfo", json!({"targetId": self.target})).await?;
        let entry = self.history().await.ok().and_then(|(entries, current)| entries.into_iter().nth(current));
        let entry = entry.as_ref().unwrap_or(&info["targetInfo"]);
        Ok((text(&entry["url"]).to_owned(), text(&entry["title"]).to_owned()))
    }

    pub fn headers(&self) -> Vec<(String, String)> {
        self.state(|state| state.headers.clone())
    }

    /// Why the tab shows a notice in place of the file that it was sent to.
    pub fn refusal(&self) -> Option<PageError> {
        self.state(|state| state.files.refusal.clone())
    }

    /// Whether the tab was sent to a PDF that came by no request.
    pub fn shows_made_pdf(&self) -> bool {
        self.state(|state| state.files.came_as_viewer)
    }

    pub fn dialog(&self) -> Option<Dialog> {
        self.state(|state| state.dialog.clone())
    }

    /// Whether the page stands still until the caller answers a dialog or resumes it.
    pub fn is_held(&self) -> bool {
        self.state(|state| state.dialog.is_some() || state.paused)
    }

    pub async fn answer_dialog(&self, accept: bool, text: &str) -> Result<()> {
        let serial = self.dialog().map(|dialog| dialog.serial);
        let is_about_leaving = self.asks_before_leaving();
        if is_about_leaving {
            // The page's own navigation, or its closing, begins only some time after the answer.
            self.shared.state.send_modify(|state| state.expecting = accept.then(|| Instant::now() + ANNOUNCEMENT));
        }
        let params = json!({"accept": accept, "promptText": text});
        self.host.connection.call(&self.session, "Page.handleJavaScriptDialog", params).await?;
        self.shared.state.send_modify(|state| drop(state.dialog.take_if(|dialog| Some(dialog.serial) == serial)));
        if is_about_leaving && !accept {
            // Until the page has passed the refusal on, Chromium takes it for the answer to the next try as well.
            self.catches_up().await;
        }
        Ok(())
    }

    /// Why the tab is of no more use, if it is not.
    pub fn ended(&self) -> Option<Error> {
        self.state(|state| state.ended.clone())
    }

    /// Whether a popup was opened for a file, and so has no page.
    pub fn is_only_a_download(&self) -> bool {
        self.state(|state| state.commits == 0 && state.downloaded)
    }

    /// Call it before the tab goes anywhere. Its popups do the same.
    pub(in crate::browser) fn save_downloads_by(&self, saver: Arc<Saver>) {
        self.shared.files.saver.get_or_init(|| saver);
    }

    pub fn id(&self) -> &str {
        &self.target
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.shared.notices))
    }

    pub fn reaction(&self) -> MutexGuard<'_, Reaction> {
        lock(&self.shared.reaction)
    }

    /// The notices that the next answer will tell.
    pub fn notices(&self) -> Vec<Notice> {
        lock(&self.shared.notices).clone()
    }

    /// The windows that the page opened since the last call.
    pub fn take_popups(&self) -> Vec<Self> {
        let mut popups = Vec::new();
        self.shared.state.send_modify(|state| popups = std::mem::take(&mut state.popups));
        popups.into_iter().map(|popup| Self::of(popup, self.host.clone())).collect()
    }

    pub fn bring_to_front(&self) {
        self.host.connection.send(&self.session, "Page.bringToFront", json!({}));
    }
}

/// What keeps the page from answering.
pub(in crate::browser) fn hindrance(state: &State) -> Option<Error> {
    state
        .ended
        .clone()
        .or_else(|| state.dialog.as_ref().map(|_| Error::Dialog))
        .or(state.paused.then_some(Error::Paused))
}
