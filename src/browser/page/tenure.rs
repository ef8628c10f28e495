//! Whose a tab is, and so how it is let go.

use std::time::Duration;

use serde_json::json;

use super::commands::Page;
use super::events::{Dialog, Notice, Shared, State};
use crate::browser::protocol::{BROWSER, text};
use crate::browser::{Result, lock};
use crate::page::Arrival;

const GUESTS_TURN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tenure {
    #[default]
    Own,
    /// The person's, or opened by one of theirs. It keeps its size, its identity and its service worker.
    Borrowed,
    /// A guest's, whose script goes on driving it. We also leave it its responses, its dialogs and its popups.
    Guests,
}

/// How we come to a page.
#[derive(Clone, Copy, Default)]
pub struct Meeting {
    pub tenure: Tenure,
    /// It has not waited for us.
    pub is_running: bool,
}

impl Shared {
    pub(super) fn is_guests(&self) -> bool {
        self.state.borrow().tenure == Tenure::Guests
    }

    /// A guest's script gets a while to answer a dialog. Until then, our commands only take longer.
    pub(super) fn leave_to_guest(&self, dialog: Dialog) {
        let (state, notices) = (self.state.clone(), self.notices.clone());
        tokio::spawn(async move {
            tokio::time::sleep(GUESTS_TURN).await;
            state.send_modify(|state| {
                if state.closed_dialogs < dialog.serial {
                    // That notice is of an alert that has been answered.
                    lock(&notices).retain(|notice| *notice != Notice::Alert(dialog.message.clone()));
                    state.dialog = Some(dialog);
                }
            });
        });
    }

    /// Closes our own tab, and hands back the person's. The browser then undoes all that our session had set.
    pub(super) fn let_go(&self, state: &State) {
        if state.tenure == Tenure::Own {
            return self.connection.send(BROWSER, "Target.closeTarget", json!({"targetId": self.target}));
        }
        if state.tenure == Tenure::Borrowed && state.dialog.is_some() {
            self.connection.send(&self.session, "Page.handleJavaScriptDialog", json!({"accept": false}));
        }
        self.connection.send(BROWSER, "Target.detachFromTarget", json!({"sessionId": self.session}));
    }
}

impl Page {
    pub fn is_borrowed(&self) -> bool {
        self.state(|state| state.tenure != Tenure::Own)
    }

    pub fn is_guests(&self) -> bool {
        self.shared.is_guests()
    }

    /// From now on it closes when it is dropped.
    pub fn make_own(&self) {
        self.shared.state.send_modify(|state| state.tenure = Tenure::Own);
    }

    /// Waits until a page that was there before us answers, and finds out how it came. True if it is a file, which the
    /// browser then shows in its own way.
    pub async fn learn_past(&self) -> Result<bool> {
        if !self.state(|state| state.missed_request) {
            return Ok(false);
        }
        let tree = self.call("Page.getFrameTree", json!({})).await?;
        let (entries, current) = self.history().await?;
        // The history does not say by which method.
        let may_be_posted = entries.get(current).is_none_or(|entry| entry["transitionType"] == "form_submit");
        self.shared.state.send_modify(|state| state.posted &= may_be_posted || !state.missed_request);
        let frame = &tree["frameTree"]["frame"];
        let arrival = Arrival { content_type: frame["mimeType"].as_str(), ..Arrival::default() };
        Ok(arrival.label().is_some() && text(&frame["url"]).starts_with("http"))
    }
}
