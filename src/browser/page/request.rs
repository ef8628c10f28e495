//! One request of a page, and what became of it.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use crate::browser::protocol::{Event, headers, text};
use crate::net::site;

/// A body of unknown length whose end is not told counts as whole after such a pause.
const LAST_DATA: Duration = Duration::from_millis(500);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Resource {
    Document,
    Script,
    Sheet,
    /// By `fetch` or `XMLHttpRequest`.
    Data,
    Socket,
}

/// How far a request has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It has had no answer yet.
    Open,
    /// Its answer has this status, and the page does not have all of the body yet.
    Arriving(u16),
    /// It was answered with this status.
    Answered(u16),
    /// Its answer had this status, and broke off.
    Cut(u16),
    /// It failed before an answer reached the page.
    Failed,
    /// It was given up before an answer came.
    Abandoned,
    /// It never left the browser, which was offline.
    Unsent,
}

/// What there is to tell of a request.
#[derive(Debug, Clone, PartialEq)]
pub struct RequestReport {
    pub method: String,
    pub url: String,
    pub fate: Fate,
    /// An earlier answer named it as open.
    pub was_named: bool,
}

#[derive(Debug, Clone)]
pub struct OpenRequest {
    pub began: Instant,
    pub resource: Resource,
    pub method: String,
    /// Without its query, where tokens live.
    pub url: String,
    /// Known once its headers have come.
    pub status: Option<u16>,
    /// Bytes of its body after gunzip, as far as they have come.
    pub received: usize,
    /// An input of ours may have caused it.
    pub is_heeded: bool,
    pub was_named: bool,
    /// It goes to the site of the document that made it.
    pub is_own: bool,
    pub is_markup: bool,
    /// Chromium leaves a body that may not be stored to the page, and tells of no end unless the page reads it.
    pub has_silent_end: bool,
    /// Of its body, if the headers tell.
    length: Option<usize>,
    last_data: Option<Instant>,
    pub session: String,
    pub frame: String,
    pub loader: String,
}

/// Whether a request by this method may change something at its server.
pub fn is_write(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD" | "OPTIONS")
}

impl OpenRequest {
    /// None for what cannot change a page's text, such as a picture.
    pub fn begun(Event { method, params, session }: &Event) -> Option<Self> {
        let resource = match text(&params["type"]) {
            _ if method == "Network.webSocketCreated" => Resource::Socket,
            // A worker's script has no loader, and its end is told only to the worker.
            _ if text(&params["loaderId"]).is_empty() => return None,
            "Document" => Resource::Document,
            "Script" => Resource::Script,
            "Stylesheet" => Resource::Sheet,
            "XHR" | "Fetch" => Resource::Data,
            _ => return None,
        };
        let [url, page] = [&params["request"]["url"], &params["documentURL"]].map(|url| Url::parse(text(url)).ok());
        Some(Self {
            began: Instant::now(),
            resource,
            method: params["request"]["method"].as_str().unwrap_or("GET").to_owned(),
            url: url.as_ref().map(without_query).unwrap_or_default(),
            status: None,
            received: 0,
            is_heeded: false,
            was_named: false,
            is_own: url.as_ref().and_then(site) == page.as_ref().and_then(site),
            is_markup: false,
            has_silent_end: false,
            length: None,
            last_data: None,
            session: session.clone(),
            frame: text(&params["frameId"]).to_owned(),
            loader: text(&params["loaderId"]).to_owned(),
        })
    }

    pub fn answer(&mut self, response: &Value) {
        let headers = headers(&response["headers"]);
        let values =
            |wanted: &'static str| headers.iter().filter(move |(name, _)| name == wanted).map(|(_, value)| value);
        self.status = response["status"].as_u64().map(|status| status as u16);
        self.has_silent_end =
            self.resource == Resource::Data && values("cache-control").any(|value| value.contains("no-store"));
        let is_encoded = values("content-encoding").next().is_some();
        self.length = values("content-length").find_map(|length| length.trim().parse().ok()).filter(|_| !is_encoded);
        self.is_markup = matches!(text(&response["mimeType"]), "text/html" | "application/xhtml+xml" | "text/plain");
    }

    pub fn is_write(&self) -> bool {
        is_write(&self.method)
    }

    pub fn receive(&mut self, bytes: usize) {
        (self.received, self.last_data) = (self.received + bytes, Some(Instant::now()));
    }

    /// Whether it has ended, though no event may say so.
    pub fn is_over(&self) -> bool {
        self.has_silent_end && self.length.is_some_and(|length| self.received >= length)
    }

    fn may_be_over(&self) -> bool {
        self.has_silent_end && self.length.is_none()
    }

    /// Whether there is reason to wait for more of it. Only a plain success comes as a stream, with pauses.
    pub fn promises_more(&self) -> bool {
        let has_paused = self.last_data.is_some_and(|last| last.elapsed() > LAST_DATA);
        !(self.may_be_over() && has_paused && self.status != Some(200))
    }

    /// Whether an input of ours has sent something whose outcome is not known yet.
    pub fn is_undecided_write(&self) -> bool {
        self.is_heeded && self.is_write() && !self.may_be_over()
    }

    pub fn report(&self, fate: Fate) -> RequestReport {
        RequestReport { method: self.method.clone(), url: self.url.clone(), fate, was_named: self.was_named }
    }

    pub fn report_as_open(&self) -> RequestReport {
        self.report(self.status.map_or(Fate::Open, Fate::Arriving))
    }
}

fn without_query(url: &Url) -> String {
    match url.scheme() {
        "http" | "https" => url.origin().ascii_serialization() + url.path(),
        scheme => format!("{scheme}:"),
    }
}
