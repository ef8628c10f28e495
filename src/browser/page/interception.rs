//! Decides when a tab's responses are held, and catches the files that came while they were not.
//!
//! While responses are held, Chromium passes each of a page's requests through a proxy, which makes a load cost two
//! fifths more. So they are held from a navigation or an input of ours until a web page arrives.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::timeout;

use super::events::Shared;
use super::files::{Errand, Held, Replaced, held_responses};
use crate::browser::protocol::{Event, text};
use crate::page::{Arrival, PageError};

/// Each PDF in a frame costs a process for a while.
const MAX_FRAMED_FILES: usize = 3;
const PARSING_LIMIT: Duration = Duration::from_secs(2);
const COMMAND_LIMIT: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Interception {
    is_on: bool,
    /// The caller has named the address that the top frame is on its way to.
    pub is_opening: bool,
    /// The loader of the top frame's latest response that was held, and what became of it if it was read.
    judged: Option<(Value, Option<Replaced>)>,
    /// The address that was last loaded again, so that none is loaded without end.
    repeated: Option<String>,
    /// How many files the frames of the current document have had read, and loaded again.
    framed: usize,
    repeated_frames: usize,
    /// Why the current document is a notice in place of a file.
    pub refusal: Option<PageError>,
    /// The current document came as the browser's viewer for PDFs.
    pub came_as_viewer: bool,
    /// The current document is about to give way to one that we write.
    pub is_pending: bool,
}

impl Shared {
    /// Call it before anything that may send the tab elsewhere.
    pub fn hold_responses(&self) {
        if !self.is_guests() && !self.change(|own| std::mem::replace(&mut own.is_on, true)) {
            self.hold_in(&self.session);
        }
    }

    fn hold_in(&self, session: &str) {
        self.switch(session, "Fetch.enable", json!({"patterns": [held_responses()]}));
    }

    fn switch(&self, session: &str, method: &'static str, params: Value) {
        if !self.observer.get().is_some_and(|observer| observer.holds_requests()) {
            self.connection.send(session, method, params);
        }
    }

    /// Nobody waits for these changes.
    fn change<T: Default>(&self, change: impl FnOnce(&mut Interception) -> T) -> T {
        let mut result = T::default();
        self.state.send_if_modified(|state| {
            result = change(&mut state.files);
            false
        });
        result
    }

    /// Lets a response go on, or has it read as a file first.
    pub(super) fn judge_response(&self, Event { params, session, .. }: &Event) {
        let (held, loader) = (Held::of(params), params["networkId"].clone());
        // The request of a link with `download` is no navigation, and has no id in the network.
        let (is_navigation, on_top) = (loader.is_string(), params["frameId"] == self.target);
        let errand = match (on_top, self.state.borrow().files.is_opening) {
            (false, _) => Errand::Framed,
            (true, true) => Errand::Opened,
            (true, false) => Errand::Followed,
        };
        let is_wanted = is_navigation
            && self.change(|own| {
                if !on_top {
                    let is_wanted = held.is_wanted(errand, self.files.policy);
                    own.framed += usize::from(is_wanted);
                    return is_wanted && own.framed <= MAX_FRAMED_FILES;
                }
                own.judged = Some((loader.clone(), None));
                held.is_wanted(errand, self.files.policy)
            });
        if !is_wanted {
            self.connection.send(session, "Fetch.continueRequest", json!({"requestId": params["requestId"]}));
            if is_navigation && on_top && held.is_last() {
                self.change(|own| own.is_on = false);
                self.switch(session, "Fetch.disable", json!({}));
            }
            return;
        }
        let (connection, session) = (self.connection.clone(), session.clone());
        let (files, state) = (self.files.clone(), self.state.clone());
        let failure = json!({"requestId": params["requestId"], "errorReason": "Failed"});
        tokio::spawn(async move {
            let Ok((replaced, answer)) = held.read(&connection, &session, &files, errand).await else {
                return connection.send(&session, "Fetch.failRequest", failure);
            };
            state.send_modify(|state| {
                if let Some((_, file)) = state.files.judged.as_mut().filter(|(latest, _)| *latest == loader) {
                    *file = Some(replaced);
                }
            });
            if connection.call(&session, "Fetch.fulfillRequest", answer).await.is_err() {
                connection.send(&session, "Fetch.failRequest", failure);
            }
        });
    }

    /// Looks at a frame's new document. It runs before anyone is told of that document.
    pub(super) fn meet_document(&self, Event { params, session, .. }: &Event) -> Option<Vec<(String, String)>> {
        let frame = &params["frame"];
        let (url, is_viewer) = (text(&frame["url"]), frame["mimeType"] == "application/pdf");
        if frame["id"] != self.target {
            let is_due = |own: &mut Interception| {
                own.repeated_frames += 1;
                own.repeated_frames <= MAX_FRAMED_FILES
            };
            if is_viewer && url.starts_with("http") && self.change(is_due) {
                self.hold_in(session);
                self.connection.send(session, "Page.navigate", json!({"frameId": frame["id"], "url": url}));
            }
            return None;
        }
        let arrival = Arrival { content_type: frame["mimeType"].as_str(), ..Arrival::default() };
        let is_posted = self.state.borrow().is_posted_by(&frame["loaderId"]);
        let may_repeat = arrival.label().is_some() && url.starts_with("http") && !is_posted;
        let (headers, repeats) = self.change(|own| {
            let judged = own.judged.take().filter(|(loader, _)| *loader == frame["loaderId"]);
            let is_missed = judged.is_none() && params["type"] != "BackForwardCacheRestore";
            let repeats = may_repeat && is_missed && own.repeated.as_deref() != Some(url);
            let (headers, refusal) = judged.and_then(|(_, file)| file).map(|file| (file.headers, file.refusal)).unzip();
            *own = Interception {
                is_on: own.is_on,
                is_opening: own.is_opening,
                repeated: repeats.then(|| url.to_owned()),
                refusal: refusal.flatten(),
                came_as_viewer: is_viewer,
                is_pending: repeats || is_viewer,
                ..Interception::default()
            };
            (headers, repeats)
        });
        if repeats {
            self.hold_responses();
        }
        if repeats || is_viewer {
            tokio::spawn(self.replace_document(url.to_owned(), repeats));
        }
        headers
    }

    /// Loads a file again that the page went to by itself. A PDF that no request can bring, as a blob, is written over
    /// the browser's viewer.
    fn replace_document(&self, url: String, repeats: bool) -> impl Future<Output = ()> + use<> {
        // The task must not keep the tab open.
        let (connection, files, state) = (self.connection.clone(), self.files.clone(), self.state.clone());
        let (session, frame, commits) = (self.session.clone(), self.target.clone(), self.state.borrow().commits + 1);
        async move {
            let (method, params) = match repeats {
                true => ("Page.reload", json!({})),
                false => {
                    ("Page.setDocumentContent", json!({"frameId": frame, "html": files.page_for_viewer(&url).await}))
                }
            };
            let mut changes = state.subscribe();
            let _ = timeout(PARSING_LIMIT, changes.wait_for(|state| state.commits >= commits && state.parsed)).await;
            if state.borrow().commits == commits {
                let _ = timeout(COMMAND_LIMIT, connection.call(&session, method, params)).await;
            }
            if repeats {
                let _ =
                    timeout(COMMAND_LIMIT, changes.wait_for(|state| state.navigating || state.commits > commits)).await;
            }
            state.send_modify(|state| state.files.is_pending &= state.commits != commits);
        }
    }
}
