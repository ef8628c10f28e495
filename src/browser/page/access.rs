//! Gives a browser's requests the headers of their hosts, and answers those hosts' demands for a password.
//!
//! Requests are held for the whole browser, which reaches every frame, worker and download from its first request, and
//! leaves each tab's own use of `Fetch` alone. What is added lasts for one hop of a redirect, whereas
//! `Network.setExtraHTTPHeaders` would go to every host.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use serde_json::{Value, json};
use url::Url;

use crate::browser::protocol::{BROWSER, Connection, Event, text};
use crate::browser::{Result, lock};
use crate::net::{Access, Asker};

/// How many requests are remembered, for a redirect or a second challenge that may follow.
const REMEMBERED: usize = 1024;

pub struct Presenter {
    access: Access,
    /// The browser has tabs that are not ours, and whose requests get nothing.
    is_shared: bool,
    askers: Recent<Asker>,
    answered: Recent<()>,
}

impl Presenter {
    pub fn new(access: Access, is_shared: bool) -> Self {
        Self { access, is_shared, askers: Recent(Mutex::default()), answered: Recent(Mutex::default()) }
    }

    pub async fn hold_requests(&self, connection: &Connection) -> Result<()> {
        let patterns: Value = self.access.hosts().map(|hosts| json!({"urlPattern": hosts.wildcard()})).collect();
        let params = json!({"patterns": patterns, "handleAuthRequests": !self.access.logins.is_empty()});
        connection.call(BROWSER, "Fetch.enable", params).await.map(drop)
    }

    pub fn hear(self: &Arc<Self>, connection: &Connection, event: &Event, is_our_frame: impl FnOnce(&str) -> bool) {
        let params = &event.params;
        let own_url = || {
            let url = Url::parse(text(&params["request"]["url"])).ok();
            url.filter(|_| !self.is_shared || is_our_frame(text(&params["frameId"])))
        };
        match event.method.as_str() {
            "Fetch.requestPaused" => match own_url().filter(|url| self.access.has_headers_for(url)) {
                Some(url) => drop(tokio::spawn(self.clone().add_headers(connection.clone(), url, params.clone()))),
                None => connection.send(BROWSER, "Fetch.continueRequest", json!({"requestId": params["requestId"]})),
            },
            "Fetch.authRequired" => {
                let answer = self.answer(own_url(), params);
                let answer = json!({"requestId": params["requestId"], "authChallengeResponse": answer});
                connection.send(BROWSER, "Fetch.continueWithAuth", answer);
            }
            _ => {}
        }
    }

    async fn add_headers(self: Arc<Self>, connection: Connection, url: Url, paused: Value) {
        let asker = self.asker(&connection, &url, &paused).await;
        let added = self.access.headers_for(&url, &asker);
        self.askers.note(text(&paused["requestId"]), asker);
        let mut params = json!({"requestId": paused["requestId"]});
        if !added.is_empty() {
            let own = paused["request"]["headers"].as_object().into_iter().flatten();
            let kept = own.filter(|(name, _)| !added.contains_key(name.as_str()));
            let ours = added.iter().map(|(name, value)| (name.as_str(), String::from_utf8_lossy(value.as_bytes())));
            let all = kept.map(|(name, value)| (name.as_str(), text(value).into())).chain(ours);
            params["headers"] = all.map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        connection.send(BROWSER, "Fetch.continueRequest", params);
    }

    async fn asker(&self, connection: &Connection, url: &Url, paused: &Value) -> Asker {
        let (request, is_page) = (&paused["request"], paused["resourceType"] == "Document");
        if is_page && request["method"] == "GET" {
            return Asker::User;
        }
        // After a redirect, `Origin` no longer tells. One that passed through other hosts was steered by them.
        if let Some(earlier) = paused["redirectedRequestId"].as_str() {
            return lock(&self.askers.0).get(earlier).cloned().unwrap_or(Asker::Page(None));
        }
        Asker::Page(match request["headers"]["Origin"].as_str() {
            // It stays within its origin, or embeds what its page cannot read.
            None => Some(url.clone()),
            Some("null") if is_page => sender_of_form(connection, &paused["frameId"]).await,
            Some(origin) => origin.parse().ok(),
        })
    }

    fn answer(&self, url: Option<Url>, demand: &Value) -> Value {
        let challenge = &demand["authChallenge"];
        let is_answerable = challenge["source"] == "Server" && matches!(text(&challenge["scheme"]), "basic" | "digest");
        match url.filter(|_| is_answerable).and_then(|url| self.access.login_for(&url)) {
            None => json!({"response": "Default"}),
            Some(login) if self.answered.note(text(&demand["requestId"]), ()) => {
                json!({"response": "ProvideCredentials", "username": login.username, "password": login.password})
            }
            // They were wrong, and would be again.
            Some(_) => json!({"response": "CancelAuth"}),
        }
    }
}

/// A form on a page with `no-referrer` names no origin. It counts as its tab's own, unless another page opened the tab.
async fn sender_of_form(connection: &Connection, frame: &Value) -> Option<Url> {
    let answer = connection.call(BROWSER, "Target.getTargetInfo", json!({"targetId": frame})).await.ok()?;
    let target = &answer["targetInfo"];
    text(&target["url"]).parse().ok().filter(|_| target["type"] == "page" && target["openerId"].is_null())
}

/// Something about each of the latest requests, by id.
struct Recent<T>(Mutex<IndexMap<String, T>>);

impl<T> Recent<T> {
    /// Whether the request is new.
    fn note(&self, id: &str, value: T) -> bool {
        let mut all = lock(&self.0);
        if all.len() >= 2 * REMEMBERED {
            all.drain(..REMEMBERED);
        }
        all.insert(id.to_owned(), value).is_none()
    }
}

/// The ids of the frames inside a tab.
#[derive(Default)]
pub struct FrameIds(HashSet<String>);

impl FrameIds {
    pub fn contains(&self, frame: &str) -> bool {
        self.0.contains(frame)
    }

    pub fn track(&mut self, Event { method, params, .. }: &Event, top: &str) {
        let frame = match method.as_str() {
            "Page.frameAttached" | "Page.frameStartedNavigating" => &params["frameId"],
            // That is all that is heard of a frame which was there before us.
            "Runtime.executionContextCreated" => &params["context"]["auxData"]["frameId"],
            "Page.frameDetached" if params["reason"] != "swap" => {
                self.0.remove(text(&params["frameId"]));
                return;
            }
            "Page.frameNavigated" if params["frame"]["id"] == top => return self.0.clear(),
            _ => return,
        };
        self.0.extend(frame.as_str().map(String::from));
    }
}
