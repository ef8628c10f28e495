//! Lightpanda's one page: shows it a document, and asks what has become of that.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use cookie_store::{CookieDomain, CookieStore};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::events::Events;
use super::tree::Tree;
use super::wire::{Fault, Wire};
use crate::Limits;
use crate::browser::{items, text};

/// Where `page.js` keeps its functions.
const OURS: &str = "__pagelens";

pub struct Tab {
    wire: Wire,
    top: String,
    pub events: Events,
}

/// The signs of life of all frames together.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Pulse {
    /// It grows with every change to a tree.
    pub changes: u64,
    pub parsing: bool,
    /// A timer is due in a moment.
    pub soon: bool,
    /// One is due in some seconds, or a socket has yet to bring its first message.
    pub later: bool,
    failed_sockets: Vec<String>,
}

impl Tab {
    pub async fn open(wire: Wire) -> Result<Self, Fault> {
        let mut tab = Self { wire, top: String::new(), events: Events::default() };
        let target = tab.call("Target.createTarget", json!({"url": "about:blank"})).await?["targetId"].take();
        tab.top = text(&target).into();
        let mut attached = tab.call("Target.attachToTarget", json!({"targetId": target, "flatten": true})).await?;
        tab.wire.session = Some(attached["sessionId"].take());
        for domain in ["Page.enable", "Runtime.enable", "Network.enable", "Fetch.enable"] {
            tab.call(domain, json!({})).await?;
        }
        // Chromium's window, and the one that style sheets are read for.
        let window = json!({"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        tab.call("Emulation.setDeviceMetricsOverride", window).await?;
        tab.call("Page.addScriptToEvaluateOnNewDocument", json!({"source": include_str!("page.js")})).await?;
        Ok(tab)
    }

    async fn call(&mut self, method: &'static str, params: Value) -> Result<Value, Fault> {
        self.try_call(method, params).await?.ok_or(Fault::Refused(method))
    }

    /// None if it is refused, as when a frame has just gone.
    async fn try_call(&mut self, method: &str, params: Value) -> Result<Option<Value>, Fault> {
        let id = self.wire.send(method, params).await?;
        loop {
            let mut message = self.wire.receive().await?;
            if message["id"] == id {
                return Ok(message.get_mut("result").map(Value::take));
            }
            self.hear(&message).await?;
        }
    }

    async fn hear(&mut self, message: &Value) -> Result<(), Fault> {
        match self.events.note(text(&message["method"]), &message["params"]) {
            Some((method, params)) => self.wire.send(method, params).await.map(drop),
            None => Ok(()),
        }
    }

    /// Lets the page work for a while.
    pub async fn listen(&mut self, time: Duration) -> Result<(), Fault> {
        let end = Instant::now() + time;
        while Instant::now() < end
            && let Ok(message) = timeout_at(end, self.wire.receive()).await
        {
            self.hear(&message?).await?;
        }
        Ok(())
    }

    /// Has Lightpanda take this markup for the answer at an address.
    pub async fn show(&mut self, url: &Url, status: u16, markup: &str, cookies: &CookieStore) -> Result<(), Fault> {
        if self.events.url.is_some() {
            // An address that differs only by its fragment would load nothing.
            self.call("Page.navigate", json!({"url": "about:blank"})).await?;
            self.call("Network.clearBrowserCookies", json!({})).await?;
        }
        for cookie in cookies.iter_unexpired() {
            let domain = match &cookie.domain {
                CookieDomain::HostOnly(host) => host.clone(),
                CookieDomain::Suffix(domain) => format!(".{domain}"),
                CookieDomain::NotPresent | CookieDomain::Empty => continue,
            };
            let cookie = json!({
                "name": cookie.name(), "value": cookie.value(), "domain": domain, "path": String::from(&cookie.path),
                "secure": cookie.secure() == Some(true), "httpOnly": cookie.http_only() == Some(true),
            });
            self.try_call("Network.setCookie", cookie).await?;
        }
        let body = BASE64_STANDARD.encode(markup);
        let headers = json!([{"name": "Content-Type", "value": "text/html; charset=utf-8"}]);
        // One that still redirects names no address.
        let status = if (300..400).contains(&status) { 200 } else { status };
        self.events =
            Events::of(&self.top, url, json!({"responseCode": status, "responseHeaders": headers, "body": body}));
        match self.call("Page.navigate", json!({"url": url.as_str()})).await?.get("errorText") {
            Some(Value::String(_)) => Err(Fault::Refused("Page.navigate")),
            _ => Ok(()),
        }
    }

    /// The cookies as the page has left them.
    pub async fn cookies(&mut self) -> Result<CookieStore, Fault> {
        let (all, mut store) = (self.call("Storage.getCookies", json!({})).await?, CookieStore::default());
        for cookie in items(&all["cookies"]) {
            let [name, value, domain, path] = ["name", "value", "domain", "path"].map(|key| text(&cookie[key]));
            let mut header = format!("{name}={value}; Path={path}");
            header.extend(domain.strip_prefix('.').map(|domain| format!("; Domain={domain}")));
            header.extend(
                [("secure", "; Secure"), ("httpOnly", "; HttpOnly")]
                    .iter()
                    .filter(|(key, _)| cookie[key] == true)
                    .map(|(_, mark)| *mark),
            );
            if let Ok(from) = format!("https://{}/", domain.trim_start_matches('.')).parse() {
                let _ = store.parse(&header, &from);
            }
        }
        Ok(store)
    }

    async fn ask(&mut self, context: i64, call: &str) -> Result<Value, Fault> {
        let params = json!({"expression": format!("{OURS}.{call}"), "contextId": context, "returnByValue": true});
        let answer = self.try_call("Runtime.evaluate", params).await?;
        Ok(answer.and_then(|mut answer| Some(answer.pointer_mut("/result/value")?.take())).unwrap_or_default())
    }

    pub async fn pulse(&mut self) -> Result<Pulse, Fault> {
        let mut all = Pulse::default();
        for (index, frame) in self.events.frames.clone().into_values().enumerate() {
            let Some(context) = frame.context else { continue };
            let one: Pulse = serde_json::from_value(self.ask(context, "pulse()").await?).unwrap_or_default();
            one.failed_sockets.iter().flat_map(|url| url.parse()).for_each(|url| self.events.note_failed_socket(&url));
            all.changes = all.changes.wrapping_add(one.changes).wrapping_add(context as u64);
            all.parsing |= one.parsing && index == 0;
            (all.soon, all.later) = (all.soon || one.soon, all.later || one.later);
        }
        Ok(all)
    }

    pub async fn tree(&mut self, limits: &Limits) -> Result<Tree, Fault> {
        let (frames, mut written, mut room) = (self.events.frames.clone(), Vec::new(), limits.bytes);
        for (number, (id, frame)) in frames.iter().enumerate() {
            if let Some(context) = frame.parent.as_ref().and_then(|parent| frames.get(parent)?.context) {
                self.number_owner(id, context, number).await?;
            }
        }
        for (number, frame) in frames.values().enumerate() {
            let answer = match frame.context {
                Some(context) => self.ask(context, &format!("tree({room}, {})", number > 0)).await?,
                None => Value::Null,
            };
            written.push(match answer {
                Value::String(tree) => tree,
                Value::Bool(false) => return Err(Fault::TooLarge),
                _ if number == 0 => return Err(Fault::Refused("Runtime.evaluate")),
                _ => "[]".into(),
            });
            room = room.saturating_sub(written[number].len() / 2);
        }
        Tree::read(&written).ok_or(Fault::Refused("Runtime.evaluate"))
    }

    /// Tells the script which frame an element holds, since it cannot look into another site's.
    async fn number_owner(&mut self, frame: &str, context: i64, number: usize) -> Result<(), Fault> {
        let Some(owner) = self.try_call("DOM.getFrameOwner", json!({"frameId": frame})).await? else { return Ok(()) };
        let node = json!({"backendNodeId": owner["backendNodeId"], "executionContextId": context});
        let Some(node) = self.try_call("DOM.resolveNode", node).await? else { return Ok(()) };
        let function = format!("function () {{ {OURS}.frames.set(this, {number}) }}");
        let params = json!({"objectId": node["object"]["objectId"], "functionDeclaration": function});
        self.try_call("Runtime.callFunctionOn", params).await.map(drop)
    }
}
