//! A page's question before it is left: whose it is to answer, and closing a tab so that it can be asked.

use std::time::Duration;

use serde_json::json;
use tokio::time::timeout;

use super::commands::{Page, hindrance};
use crate::browser::protocol::text;
use crate::browser::{Error, Result};

/// How long a page gets to close or ask, and then to show that it is not stuck.
const CLOSING_LIMIT: Duration = Duration::from_secs(5);

impl Page {
    /// From now on this document's question before it is left stays open. Many pages ask with nothing to lose.
    pub fn note_entry(&self) {
        self.shared.state.send_modify(|state| state.has_entries = true);
    }

    /// Whether something was entered, and the page or one of its frames might ask about it if it were left.
    pub async fn may_ask_about_entries(&self) -> bool {
        if !self.state(|state| state.has_entries) {
            return false;
        }
        let expression = "window.length > 0 || 'beforeunload' in getEventListeners(window)";
        let answer = self.call("Runtime.evaluate", json!({"expression": expression, "includeCommandLineAPI": true}));
        !answer.await.is_ok_and(|answer| answer["result"]["value"] == false)
    }

    pub fn asks_before_leaving(&self) -> bool {
        self.dialog().is_some_and(|dialog| dialog.leaving.is_some())
    }

    /// Closes the tab as a person would, if something may have been entered. True if its page asks first.
    pub async fn objects_to_closing(&self) -> Result<bool> {
        if self.state(|state| !state.may_lose_work() || state.ended.is_some() || state.paused) {
            return Ok(false);
        }
        if self.dialog().is_some() {
            self.answer_dialog(false, "").await?;
        }
        loop {
            self.host.connection.send(&self.session, "Page.close", json!({}));
            if let Ok(hindrance) = timeout(CLOSING_LIMIT, self.until(hindrance)).await {
                return Ok(matches!(hindrance, Error::Dialog));
            }
            // Only a page that is stuck is closed without its say.
            if !self.catches_up().await {
                return Ok(self.dialog().is_some());
            }
        }
    }

    /// Waits until the page has dealt with what it was sent. False if it does not answer.
    pub(super) async fn catches_up(&self) -> bool {
        let answer = timeout(CLOSING_LIMIT, self.call("Runtime.evaluate", json!({"expression": "0"}))).await;
        matches!(answer, Ok(Ok(_)))
    }

    /// Where in its history the tab is. While a page asks, the browser already counts from where it would go.
    pub(super) fn place_in(&self, entries: &[serde_json::Value], current: usize) -> usize {
        let Some(address) = self.dialog().and_then(|dialog| dialog.leaving) else { return current };
        let same = (0..entries.len()).filter(|index| text(&entries[*index]["url"]) == address);
        same.min_by_key(|index| index.abs_diff(current)).unwrap_or(current)
    }
}
