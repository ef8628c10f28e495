//! One request of a page, and what became of it.

use serde::Serialize;
use serde_json::Value;
use tokio::time::Instant;
use url::Url;

use crate::browser::protocol::{Event, headers, text};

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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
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
    /// Bytes of its body after gunzip, as far as the page has taken them.
    pub received: usize,
    /// An input of ours may have caused it.
    pub is_heeded: bool,
    pub was_named: bool,
    /// It goes to the site of the document that made it.
    pub is_own: bool,
    pub is_markup: bool,
    is_unstored: bool,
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
            is_unstored: false,
            session: session.clone(),
            frame: text(&params["frameId"]).to_owned(),
            loader: text(&params["loaderId"]).to_owned(),
        })
    }

    pub fn answer(&mut self, response: &Value) {
        let forbids = |(name, value): &(String, String)| name == "cache-control" && value.contains("no-store");
        self.status = response["status"].as_u64().map(|status| status as u16);
        self.is_unstored = headers(&response["headers"]).iter().any(forbids);
        self.is_markup = matches!(text(&response["mimeType"]), "text/html" | "application/xhtml+xml" | "text/plain");
    }

    pub fn is_write(&self) -> bool {
        is_write(&self.method)
    }

    /// Whether it may have ended unseen. Chromium leaves a body that may not be stored to the page, and tells of no end
    /// unless the page reads it.
    pub fn may_be_over(&self) -> bool {
        self.resource == Resource::Data && self.is_unstored && self.received == 0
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

fn site(url: &Url) -> Option<&str> {
    url.domain().and_then(psl::domain_str).or(url.host_str())
}
