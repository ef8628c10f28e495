//! Follows the requests and WebSockets that may yet change a page, and keeps what became of those that matter.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use indexmap::IndexMap;
use serde_json::Value;
use tokio::time::Instant;

use super::request::{Fate, OpenRequest, RequestReport, Resource};
use crate::browser::protocol::{Event, text};

/// A page can fail requests without end.
const MAX_REPORTS: usize = 4;
const MAX_BREAKS: usize = 64;

/// A request that has been open for less is not worth a word, unless it sends something.
pub const OVERDUE: Duration = Duration::from_secs(1);

/// Why a document did not come, or not whole.
#[derive(Debug, Clone)]
pub struct Break {
    /// Chromium's name for it.
    pub reason: String,
    pub request: OpenRequest,
}

#[derive(Default)]
pub struct Traffic {
    /// A socket counts until it is connected.
    pub requests: HashMap<String, OpenRequest>,
    pub sockets: HashSet<String>,
    /// When a socket last sent a message, and last got one.
    pub sent: Option<Instant>,
    pub heard: Option<Instant>,
    /// An input has been sent since the last answer.
    pub is_heeding: bool,
    /// By loader.
    pub breaks: IndexMap<String, Break>,
    /// The scripts and style sheets of the current page that failed.
    pub lost: Vec<OpenRequest>,
    /// What the next answer may tell.
    ended: Vec<RequestReport>,
}

impl Traffic {
    /// `top` is the id of the top frame.
    pub fn track(&mut self, event: &Event, top: &str) {
        let params = &event.params;
        let (id, frame) = (text(&params["requestId"]), text(&params["frameId"]));
        match event.method.as_str() {
            "Network.requestWillBeSent" | "Network.webSocketCreated" => self.begin(id, event, top),
            "Network.responseReceived" => self.answer(id, &params["response"]),
            "Network.dataReceived" => {
                let length = params["dataLength"].as_u64().unwrap_or_default() as usize;
                self.requests.get_mut(id).into_iter().for_each(|open| open.receive(length));
                if self.requests.get(id).is_some_and(OpenRequest::is_over) {
                    self.finish(id);
                }
            }
            "Network.loadingFinished" => self.finish(id),
            "Network.loadingFailed" => self.fail(id, text(&params["errorText"]), params["canceled"] == true),
            "Network.webSocketHandshakeResponseReceived" => {
                self.requests.remove(id);
                self.sockets.insert(id.to_owned());
            }
            "Network.webSocketClosed" => {
                self.requests.remove(id);
                self.sockets.remove(id);
            }
            "Network.webSocketFrameSent" => self.sent = Some(Instant::now()),
            "Network.webSocketFrameReceived" => self.heard = Some(Instant::now()),
            // No end is told of what a document had open when it went.
            "Page.frameNavigated" => {
                let (frame, loader) = (text(&params["frame"]["id"]), text(&params["frame"]["loaderId"]));
                self.abandon(|open| open.loader != loader && (frame == top || open.frame == frame));
                if frame == top {
                    let (requests, breaks, ended) =
                        (std::mem::take(&mut self.requests), std::mem::take(&mut self.breaks), self.ended.split_off(0));
                    *self = Self { requests, breaks, ended, ..Self::default() };
                }
            }
            "Page.frameDetached" if params["reason"] != "swap" => self.abandon(|open| open.frame == frame),
            "Target.detachedFromTarget" => self.abandon(|open| params["sessionId"] == open.session),
            _ => {}
        }
    }

    fn begin(&mut self, id: &str, event: &Event, top: &str) {
        let Some(mut request) = OpenRequest::begun(event) else { return };
        request.is_heeded = self.is_heeding || request.resource == Resource::Document && request.frame == top;
        // A redirect keeps the id. Unless it asks for the same again, it is the answer to what was sent.
        if let Some(earlier) = self.requests.get_mut(id) {
            request.is_heeded = earlier.is_heeded;
            earlier.answer(&event.params["redirectResponse"]);
            if !request.is_write() {
                self.finish(id);
            }
        }
        self.requests.insert(id.to_owned(), request);
    }

    fn answer(&mut self, id: &str, response: &Value) {
        let Some(open) = self.requests.get_mut(id) else { return };
        open.answer(response);
        // The body of an error is seldom read, unless the error is about something that was sent.
        let goes_unread = open.has_silent_end && !open.is_write() && open.status >= Some(300);
        if goes_unread || open.is_over() || matches!(open.status, Some(204 | 205)) {
            self.finish(id);
        }
    }

    fn finish(&mut self, id: &str) {
        let Some(open) = self.requests.remove(id) else { return };
        if let Some(status) = open.status.filter(|_| open.is_heeded && open.is_write())
            && (open.is_own || open.was_named)
        {
            self.note(open.report(Fate::Answered(status)));
        }
    }

    fn fail(&mut self, id: &str, reason: &str, is_cancelled: bool) {
        let Some(open) = self.requests.get(id).cloned() else { return };
        // The browser shows a page of its own in place of such an answer, or saves it.
        let is_unshown = open.resource == Resource::Document
            && (is_cancelled && open.received == 0 || is_answer_without_page(reason));
        let fate = match open.status {
            Some(_) if is_unshown || is_cancelled && open.resource != Resource::Document => return self.finish(id),
            Some(status) => Fate::Cut(status),
            None if is_cancelled => Fate::Abandoned,
            None if reason == "net::ERR_INTERNET_DISCONNECTED" => Fate::Unsent,
            None => Fate::Failed,
        };
        self.requests.remove(id);
        let is_news = match open.resource {
            _ if is_cancelled => open.is_heeded && open.is_write(),
            Resource::Data => open.is_heeded || open.is_own,
            _ => open.is_heeded && open.is_write(),
        };
        if is_news {
            self.note(open.report(fate));
        }
        match open.resource {
            // A player takes over the load of a film, which then counts as cancelled.
            Resource::Document if open.is_markup || !is_cancelled => {
                self.breaks.insert(id.to_owned(), Break { reason: reason.to_owned(), request: open });
                if self.breaks.len() > MAX_BREAKS {
                    self.breaks.shift_remove_index(0);
                }
            }
            // Adverts and trackers are blocked on many pages, and missed on none.
            Resource::Script | Resource::Sheet if !is_cancelled && (open.is_own || open.status.is_some()) => {
                self.lost.extend((self.lost.len() < MAX_BREAKS).then_some(open));
            }
            _ => {}
        }
    }

    fn abandon(&mut self, is_gone: impl Fn(&OpenRequest) -> bool) {
        let gone: Vec<_> = self.requests.extract_if(|_, open| is_gone(open)).collect();
        // Many pages send a last word to their statistics as they are left.
        for (_, open) in gone.iter().filter(|(_, open)| open.is_undecided_write() && open.began.elapsed() >= OVERDUE) {
            self.note(open.report(open.status.map_or(Fate::Abandoned, Fate::Answered)));
        }
    }

    fn note(&mut self, report: RequestReport) {
        if !self.ended.contains(&report) {
            self.ended.push(report);
            self.ended.sort_by_key(urgency);
            self.ended.truncate(MAX_REPORTS);
        }
    }

    /// When the first request began that is no older than `since` and has had no answer.
    pub fn oldest_unanswered(&self, since: Instant) -> Option<Instant> {
        let unanswered = self.requests.values().filter(|open| open.began >= since && open.status.is_none());
        unanswered.map(|open| open.began).min()
    }

    /// The requests that an input or a navigation of ours still waits for.
    pub fn awaited(&self) -> Vec<RequestReport> {
        let awaited = self.requests.values().filter(|open| open.is_heeded && open.resource != Resource::Socket);
        most_urgent(awaited.map(OpenRequest::report_as_open).collect())
    }

    /// What has ended since the last call, and what is still open. `waited_for` is when a request began that held up
    /// the page. One that sends something is named for as long as it is open, and any other once.
    pub fn take_reports(&mut self, waited_for: Option<Instant>) -> Vec<RequestReport> {
        self.is_heeding = false;
        let mut reports = std::mem::take(&mut self.ended);
        for open in self.requests.values_mut().filter(|open| open.resource == Resource::Data || open.is_write()) {
            let is_overdue = open.is_heeded && !open.was_named && open.began.elapsed() >= OVERDUE;
            let is_unread = open.is_heeded && !open.was_named && open.is_write() && !open.promises_more();
            if open.is_undecided_write() || is_overdue || is_unread || Some(open.began) == waited_for {
                reports.push(open.report_as_open());
                open.was_named = true;
            }
        }
        most_urgent(reports)
    }
}

/// Whether a navigation failed only in that its answer, which has a status, has no page that Chromium shows.
pub fn is_answer_without_page(reason: &str) -> bool {
    let reasons = [
        "HTTP_RESPONSE_CODE_FAILURE",
        "INVALID_AUTH_CREDENTIALS",
        "MISSING_AUTH_CREDENTIALS",
        "UNSUPPORTED_AUTH_SCHEME",
    ];
    reason.strip_prefix("net::ERR_").is_some_and(|reason| reasons.contains(&reason))
}

/// First comes what was sent and has no known outcome.
fn urgency(report: &RequestReport) -> (bool, bool) {
    (!super::request::is_write(&report.method), matches!(report.fate, Fate::Answered(_)))
}

fn most_urgent(mut reports: Vec<RequestReport>) -> Vec<RequestReport> {
    reports.sort_by(|a, b| (urgency(a), &a.url).cmp(&(urgency(b), &b.url)));
    reports.dedup();
    reports.truncate(MAX_REPORTS);
    reports
}
