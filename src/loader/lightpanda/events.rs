//! What Lightpanda's events tell of one document, and the answer to each request that it holds.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::time::Duration;

use indexmap::IndexMap;
use regex::Regex;
use serde_json::{Value, json};
use tokio::time::Instant;
use url::Url;

use crate::browser::text;
use crate::net::site;
use crate::page::Lack;
use crate::text::clip;

/// A page can have any number of each.
const MAX_FRAMES: usize = 32;
const MAX_REQUESTS: usize = 1000;
const NAMED_PARTS: usize = 3;

#[derive(Default)]
pub struct Events {
    top: String,
    /// The answer to the document's own request, until that comes.
    answer: Option<Value>,
    pub url: Option<Url>,
    /// Where the page wants to go, and by which method.
    pub leaving: Option<(Url, String)>,
    /// The top one first, and each after its parent.
    pub frames: IndexMap<String, Frame>,
    has_more_frames: bool,
    open: HashMap<String, Request>,
    lost: Vec<Request>,
    /// The first error that a script of the page's own site did not deal with.
    pub crash: Option<String>,
}

#[derive(Default, Clone)]
pub struct Frame {
    pub parent: Option<String>,
    pub context: Option<i64>,
    is_own: bool,
}

struct Request {
    began: Instant,
    /// `script`, `frame`, `WebSocket` or `request`.
    kind: &'static str,
    /// Without its query, where tokens live.
    address: String,
    is_own: bool,
}

impl Events {
    pub fn of(top: &str, url: &Url, answer: Value) -> Self {
        let frames = IndexMap::from([(top.to_owned(), Frame::default())]);
        Self { top: top.into(), answer: Some(answer), url: Some(url.clone()), frames, ..Self::default() }
    }

    /// Gives the command that the event asks for, if any.
    pub fn note(&mut self, method: &str, params: &Value) -> Option<(&'static str, Value)> {
        match method {
            "Fetch.requestPaused" => return Some(self.decide(params)),
            "Network.responseReceived" => self.note_response(params),
            "Network.loadingFinished" => drop(self.open.remove(text(&params["requestId"]))),
            "Network.loadingFailed" => {
                let request = self.open.remove(text(&params["requestId"]))?;
                // Pages give up requests that they no longer need.
                let is_given_up = request.kind == "request" && params["canceled"] == true;
                if !is_given_up {
                    self.lose(request);
                }
            }
            "Page.frameAttached" if self.frames.len() == MAX_FRAMES => self.has_more_frames = true,
            "Page.frameAttached" => {
                let parent = Some(self.frames.get_key_value(text(&params["parentFrameId"]))?.0.clone());
                self.frames.insert(text(&params["frameId"]).into(), Frame { parent, ..Frame::default() });
            }
            "Page.frameDetached" if params["frameId"] != self.top => {
                drop(self.frames.shift_remove(text(&params["frameId"])))
            }
            "Page.frameNavigated" if params["frame"]["id"] == self.top => {
                self.url = text(&params["frame"]["url"]).parse().ok()
            }
            "Page.navigatedWithinDocument" if params["frameId"] == self.top => {
                self.url = text(&params["url"]).parse().ok()
            }
            "Runtime.executionContextCreated" if params["context"]["auxData"]["isDefault"] == true => {
                let context = &params["context"];
                let is_own = text(&context["origin"]).parse().is_ok_and(|origin| self.is_own(&origin));
                let frame = self.frames.get_mut(text(&context["auxData"]["frameId"]))?;
                (frame.context, frame.is_own) = (context["id"].as_i64(), is_own);
            }
            "Runtime.exceptionThrown" => {
                let details = &params["exceptionDetails"];
                let is_thrown = details["text"] == "Uncaught";
                self.note_error(&details["executionContextId"], &details["exception"], is_thrown);
            }
            // Frameworks catch what their components throw, and log it.
            "Runtime.consoleAPICalled" if params["type"] == "error" => {
                for logged in params["args"].as_array()? {
                    self.note_error(&params["executionContextId"], logged, false);
                }
            }
            _ => {}
        }
        None
    }

    fn is_own(&self, url: &Url) -> bool {
        self.url.as_ref().is_some_and(|page| site(page) == site(url))
    }

    fn decide(&mut self, held: &Value) -> (&'static str, Value) {
        let (id, request) = (&held["requestId"], &held["request"]);
        let failure = ("Fetch.failRequest", json!({"requestId": id, "errorReason": "Aborted"}));
        let go_on = ("Fetch.continueRequest", json!({"requestId": id}));
        let url = match text(&request["url"]).parse::<Url>() {
            Ok(url) if matches!(url.scheme(), "http" | "https") => url,
            Ok(url) if matches!(url.scheme(), "data" | "blob" | "about") => return go_on,
            _ => return failure,
        };
        let kind = match text(&held["resourceType"]) {
            // Documents of the top frame are ours to fetch, under robots.txt and the limits.
            "Document" if held["frameId"] == self.top => {
                if let Some(mut answer) = self.answer.take() {
                    answer["requestId"] = id.clone();
                    return ("Fetch.fulfillRequest", answer);
                }
                self.leaving = Some((url, text(&request["method"]).into()));
                return failure;
            }
            "Document" => "frame",
            "Script" => "script",
            _ => "request",
        };
        if self.open.len() < MAX_REQUESTS {
            self.open.insert(text(&held["networkId"]).into(), self.request(kind, &url));
        }
        go_on
    }

    fn request(&self, kind: &'static str, url: &Url) -> Request {
        let address = url.origin().ascii_serialization() + &clip(url.path(), 80);
        Request { began: Instant::now(), kind, address, is_own: self.is_own(url) }
    }

    fn lose(&mut self, request: Request) {
        if self.lost.len() < MAX_REQUESTS {
            self.lost.push(request);
        }
    }

    pub fn note_failed_socket(&mut self, url: &Url) {
        self.lose(self.request("WebSocket", url));
    }

    fn note_response(&mut self, params: &Value) {
        // Such a stream never ends.
        if params["response"]["mimeType"] == "text/event-stream" {
            self.open.remove(text(&params["requestId"]));
        }
    }

    /// An error that is only logged or rejected with counts if it reads as a missing API does.
    fn note_error(&mut self, context: &Value, error: &Value, is_thrown: bool) {
        // Only names are repeated, since the rest of a message is the page's to write.
        static MISSING: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"(?-u)^(ReferenceError|TypeError|NotSupportedError)(: [\w$.]{1,60} is not (defined|a function|a constructor))?";
            Regex::new(pattern).expect("the pattern is valid")
        });
        let is_own = self.frames.values().any(|frame| frame.is_own && frame.context == context.as_i64());
        let description = text(&error["description"]);
        // A failed request is told as such.
        if is_own && self.crash.is_none() && !description.starts_with("TypeError: fetch error") {
            let named = MISSING.find(description).map(|found| found.as_str());
            self.crash = named.or(is_thrown.then_some("an error")).map(String::from);
        }
    }

    /// Whether a request that is younger than this has not ended.
    pub fn is_asking(&self, age: Duration) -> bool {
        self.open.values().any(|request| request.began.elapsed() < age)
    }

    /// On a page that looks whole, what other sites owe it is more likely adverts, and an open request waits for news.
    pub fn lacks(&self, looks_whole: bool, stalled: Duration) -> Vec<(Lack, String)> {
        let matters = |request: &&Request| request.is_own || !looks_whole;
        let is_stalled = |request: &&Request| match request.kind {
            "request" => !looks_whole && request.began.elapsed() >= stalled,
            _ => true,
        };
        let open = self.open.values().filter(matters).filter(is_stalled).map(|request| (request, "has not come"));
        let lost = self.lost.iter().filter(matters).map(|request| (request, "failed"));
        let mut parts: Vec<_> =
            open.chain(lost).map(|(it, fate)| format!("the {} {} {fate}", it.kind, it.address)).collect();
        // Scripts come first.
        parts.sort_by(|one, other| other.cmp(one));
        parts.dedup();
        let more = parts.len().saturating_sub(NAMED_PARTS);
        parts.truncate(NAMED_PARTS);
        parts.extend((more > 0).then(|| format!("{more} more did not load")));
        parts.extend(self.has_more_frames.then(|| format!("only {MAX_FRAMES} frames were read")));
        let parts = (!parts.is_empty()).then(|| (Lack::Parts, format!("{}; content may be missing", parts.join(", "))));
        let crash = self.crash.as_ref().map(|error| {
            (Lack::Scripts, format!("a script failed in Lightpanda ({error}), so content may be missing or out of date; try --engine chromium"))
        });
        parts.into_iter().chain(crash).collect()
    }
}
