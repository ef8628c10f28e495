//! Follows the requests and WebSockets that may yet change a page.

use std::collections::{HashMap, HashSet};

use tokio::time::Instant;

use crate::browser::protocol::{Event, text};

#[derive(Debug, Clone, Copy)]
pub struct OpenRequest {
    pub began: Instant,
    /// Its headers have come.
    pub is_answered: bool,
}

#[derive(Default)]
pub struct Traffic {
    /// A socket counts until it is connected.
    pub requests: HashMap<String, OpenRequest>,
    pub sockets: HashSet<String>,
    /// When a socket last sent a message, and last got one.
    pub sent: Option<Instant>,
    pub heard: Option<Instant>,
}

impl Traffic {
    pub fn track(&mut self, Event { method, params, .. }: &Event) {
        let (id, now) = (text(&params["requestId"]), Instant::now());
        let begun = OpenRequest { began: now, is_answered: false };
        match method.as_str() {
            // A worker's script has no loader, and its end is told only to the worker.
            "Network.requestWillBeSent" if text(&params["loaderId"]).is_empty() => {}
            "Network.requestWillBeSent"
                if matches!(text(&params["type"]), "XHR" | "Fetch" | "Script" | "Stylesheet" | "Document") =>
            {
                self.requests.insert(id.to_owned(), begun);
            }
            "Network.webSocketCreated" => drop(self.requests.insert(id.to_owned(), begun)),
            "Network.webSocketHandshakeResponseReceived" => {
                self.requests.remove(id);
                self.sockets.insert(id.to_owned());
            }
            "Network.loadingFinished" | "Network.loadingFailed" | "Network.webSocketClosed" => {
                self.requests.remove(id);
                self.sockets.remove(id);
            }
            // A body that the page never reads never finishes, and error bodies are seldom read.
            "Network.responseReceived" if params["response"]["status"].as_u64().is_some_and(|status| status > 200) => {
                self.requests.remove(id);
            }
            "Network.responseReceived" => {
                self.requests.get_mut(id).into_iter().for_each(|open| open.is_answered = true)
            }
            "Network.webSocketFrameSent" => self.sent = Some(now),
            "Network.webSocketFrameReceived" => self.heard = Some(now),
            _ => {}
        }
    }

    /// When the first request began that is no older than `since` and has had no answer.
    pub fn oldest_unanswered(&self, since: Instant) -> Option<Instant> {
        self.requests.values().filter(|open| open.began >= since && !open.is_answered).map(|open| open.began).min()
    }
}
