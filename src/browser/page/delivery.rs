//! What a page knows of its requests, and the end of one whose document grows without bounds.

use serde_json::json;

use super::commands::Page;
use super::events::{Shared, State};
use super::reaction::Unfinished;
use super::request::{OpenRequest, RequestReport, Resource};
use crate::browser::Error;
use crate::browser::protocol::{Event, text};

/// A smaller document does the browser no harm, so it is only refused when it is read.
const HARMFUL_BYTES: usize = 4 << 20;

impl Shared {
    /// Closes the page once a document of it is past the limit: a renderer that is busy parsing heeds nothing less.
    pub(super) fn end_if_outgrown(&self, state: &mut State, event: &Event) -> bool {
        let limit = self.files.policy.limits.bytes;
        let open = state.traffic.requests.get(text(&event.params["requestId"]));
        let is_past =
            open.is_some_and(|open| open.resource == Resource::Document && open.received > limit.max(HARMFUL_BYTES));
        if !is_past || state.ended.is_some() {
            return false;
        }
        (state.outgrew, state.ended) = (Some(limit), Some(Error::Crashed));
        self.let_go(state);
        true
    }
}

impl Page {
    /// The limit of bytes, if the page was closed for passing it.
    pub fn outgrew(&self) -> Option<usize> {
        self.state(|state| state.outgrew)
    }

    /// The bytes so far of a document that is still arriving, if they are enough to keep the browser busy.
    pub fn heavy_arrival(&self) -> Option<usize> {
        self.state(|state| {
            let documents = state.traffic.requests.values().filter(|open| open.resource == Resource::Document);
            documents.map(|open| open.received).max().filter(|&bytes| bytes > HARMFUL_BYTES)
        })
    }

    /// Whether a style sheet or a script is outstanding, before which Chromium may draw nothing.
    pub fn may_be_undrawn(&self) -> bool {
        self.state(|state| {
            state.traffic.requests.values().any(|open| matches!(open.resource, Resource::Sheet | Resource::Script))
        })
    }

    /// For a page that did not see the mouse move. Says whether a prompt may have been the cause, and is being closed.
    ///
    /// If a request of the page meets a demand for an HTTP password, Chromium asks for one even with no window, and drops
    /// all input meanwhile. No event tells of it, and only the end of all loads closes the prompt.
    pub(in crate::browser) fn end_password_prompt(&self) -> bool {
        let may_be_challenged = self.state(|state| {
            let is_held = |open: &OpenRequest| open.resource == Resource::Data && open.status.is_none();
            // Pictures are not followed, but keep a page from ending its load.
            state.traffic.requests.values().any(is_held) || !state.has_stopped && state.traffic.requests.is_empty()
        });
        let ends = self.host.windowless && !self.is_guests() && may_be_challenged;
        if ends {
            self.host.connection.send(&self.session, "Page.stopLoading", json!({}));
        }
        ends
    }

    /// Moves before each input.
    pub fn inputs(&self) -> u64 {
        self.state(|state| state.inputs)
    }

    pub fn awaited_requests(&self) -> Vec<RequestReport> {
        self.state(|state| state.traffic.awaited())
    }

    /// What the next answer has to tell of requests.
    pub fn take_request_reports(&self) -> Vec<RequestReport> {
        let mut reports = Vec::new();
        self.shared.state.send_modify(|state| {
            let waited_for = if let Some(Unfinished::Request(began)) = state.unfinished { Some(began) } else { None };
            reports = state.traffic.take_reports(waited_for);
        });
        reports
    }
}
