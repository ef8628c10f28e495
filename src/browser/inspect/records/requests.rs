//! The latest requests with their answers. Response bodies stay in the browser, unless a HAR will want them.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::retired::Retired;
use super::routes::Mark;
use super::timing::{PageLoad, Phases};
use crate::browser::lock;
use crate::browser::protocol::{Event, headers, items, text};

const KEPT_REQUESTS: usize = 1000;
const KEPT_REQUEST_BYTES: usize = 64 << 10;
/// The browser forgets a response's body with its page. Those of these kinds are copied, within these limits.
const COPIED_KINDS: [&str; 3] = ["document", "xhr", "fetch"];
const COPIED_BODY_BYTES: u64 = 1 << 20;
const COPIED_BYTES: usize = 16 << 20;

pub fn buffers() -> Value {
    json!({"maxTotalBufferSize": 32 << 20, "maxResourceBufferSize": 4 << 20, "maxPostDataSize": KEPT_REQUEST_BYTES})
}

/// Names are in lower case.
pub type Headers = Vec<(String, String)>;

#[derive(Clone, Default)]
pub enum Body {
    #[default]
    None,
    Kept(Arc<[u8]>),
    /// There was one, but it was too large, held a file, or was a person's own.
    Dropped,
}

pub fn is_binary(body: &[u8]) -> bool {
    body.iter().take(1024).any(|&byte| byte < b'\t')
}

/// The body in the answer to `Network.getResponseBody`.
pub fn body_in(answer: &Value) -> Option<Arc<[u8]>> {
    match text(&answer["body"]) {
        // A body that the page read as a blob is reported as empty.
        "" => None,
        body if answer["base64Encoded"] == true => BASE64_STANDARD.decode(body).ok().map(Arc::from),
        body => Some(body.as_bytes().into()),
    }
}

/// None if a part of a request's body is not told, as a file is not.
pub fn body_of(request: &Value) -> Option<Vec<u8>> {
    let part = |part: &Value| BASE64_STANDARD.decode(part["bytes"].as_str()?).ok();
    items(&request["postDataEntries"]).map(part).collect::<Option<Vec<_>>>().map(|parts| parts.concat())
}

/// One request. Each hop of a redirect is one.
#[derive(Clone, Default)]
pub struct Exchange {
    pub number: u64,
    /// Seconds since 1970.
    pub began: f64,
    pub page: Option<Arc<PageLoad>>,
    pub method: String,
    pub url: String,
    /// The protocol's resource type in lower case, or `replay`.
    pub kind: String,
    /// Without those that the network stack adds, such as cookies.
    pub headers: Headers,
    pub body: Body,
    /// A replay of it may carry the cookies of its origin.
    pub has_cookies: bool,
    pub status: Option<u64>,
    pub status_text: String,
    pub protocol: String,
    pub response_headers: Headers,
    /// A replay's, or a copy for a HAR.
    pub response_body: Option<Arc<[u8]>>,
    pub failure: Option<String>,
    pub bytes: Option<u64>,
    /// Of the response's body, unpacked.
    pub body_bytes: u64,
    pub seconds: Option<f64>,
    pub phases: Option<Phases>,
    pub cached: bool,
    /// The route that blocked, answered or changed it.
    pub route: Option<u32>,
    pub source: Source,
}

/// How the browser knows a request.
#[derive(Clone, Default)]
pub struct Source {
    pub(in crate::browser) session: String,
    pub(in crate::browser) id: String,
    hop: usize,
    started: f64,
    pub(in crate::browser) redirected: bool,
}

/// What is told of a request apart from it, and sometimes before it. The headers are by hop.
#[derive(Default)]
struct Extra {
    sent: Vec<Headers>,
    received: Vec<Headers>,
    mark: Option<Mark>,
}

#[derive(Default)]
pub struct Requests {
    pub exchanges: VecDeque<Exchange>,
    /// Those that were dropped count too.
    pub total: u64,
    /// Up to this number they are listed no more. They stay for a HAR, and for the credentials that they tell of.
    pub cleared: u64,
    extras: IndexMap<String, Extra>,
    /// A person is at the keyboard, and what they send is not recorded.
    pub(in crate::browser) discreet: bool,
    /// The page that each tab shows, by its target.
    pages: HashMap<String, Arc<PageLoad>>,
    /// Those who get each request when it leaves this log.
    pub(in crate::browser) heirs: Vec<Arc<Mutex<Retired>>>,
    pub(in crate::browser) keeps_bodies: bool,
}

impl Drop for Requests {
    fn drop(&mut self) {
        self.exchanges.iter().for_each(|exchange| self.retire(exchange));
    }
}

impl Requests {
    pub fn add(&mut self, exchange: Exchange) -> u64 {
        if self.exchanges.len() == KEPT_REQUESTS
            && let Some(oldest) = self.exchanges.pop_front()
        {
            self.retire(&oldest);
        }
        self.total += 1;
        self.exchanges.push_back(Exchange { number: self.total, ..exchange });
        self.total
    }

    fn retire(&self, exchange: &Exchange) {
        self.heirs.iter().for_each(|heir| lock(heir).add(self.on_the_wire(exchange)));
    }

    /// Whether to copy the body of a request that has just ended.
    pub(in crate::browser) fn wants_body(&mut self, id: &str) -> bool {
        let is_wanted = |exchange: &mut Exchange| {
            COPIED_KINDS.contains(&exchange.kind.as_str()) && exchange.body_bytes <= COPIED_BODY_BYTES
        };
        self.keeps_bodies
            && self.latest(id).is_some_and(is_wanted)
            && self.exchanges.iter().map(Exchange::kept_response_bytes).sum::<usize>() < COPIED_BYTES
    }

    /// A request with the headers that really went over the wire, where the browser told them.
    pub fn on_the_wire(&self, exchange: &Exchange) -> Exchange {
        let (mut exchange, extra) = (exchange.clone(), self.extras.get(&exchange.source.id));
        if let Some(sent) = extra.and_then(|extra| extra.sent.get(exchange.source.hop)) {
            exchange.headers.clone_from(sent);
        }
        if let Some(received) = extra.and_then(|extra| extra.received.get(exchange.source.hop)) {
            exchange.response_headers.clone_from(received);
        }
        exchange
    }

    pub(in crate::browser) fn latest(&mut self, id: &str) -> Option<&mut Exchange> {
        self.exchanges.iter_mut().rev().find(|exchange| exchange.source.id == id)
    }

    fn extra(&mut self, id: &str) -> &mut Extra {
        if self.extras.len() >= 2 * KEPT_REQUESTS {
            self.extras.drain(..KEPT_REQUESTS);
        }
        self.extras.entry(id.to_owned()).or_default()
    }

    /// A route may hear of a request before the log does.
    pub(in crate::browser) fn mark(&mut self, id: &str, mark: Mark) {
        let is_it = |exchange: &&mut Exchange| exchange.url == mark.url && exchange.route.is_none();
        match self.latest(id).filter(is_it) {
            Some(exchange) => exchange.routed(mark),
            None => self.extra(id).mark = Some(mark),
        }
    }

    pub(in crate::browser) fn hear(&mut self, event: &Event, target: &str) {
        let (params, id) = (&event.params, text(&event.params["requestId"]));
        match event.method.strip_prefix("Network.") {
            Some("requestWillBeSent") => self.begin(event, target),
            Some("dataReceived") => {
                let bytes = params["dataLength"].as_u64().unwrap_or_default();
                self.latest(id).into_iter().for_each(|exchange| exchange.body_bytes += bytes);
            }
            Some("requestWillBeSentExtraInfo") => self.extra(id).sent.push(headers(&params["headers"])),
            Some("responseReceivedExtraInfo") => self.extra(id).received.push(headers(&params["headers"])),
            Some(news @ ("responseReceived" | "requestServedFromCache" | "loadingFinished" | "loadingFailed")) => {
                let Some(exchange) = self.latest(id) else { return };
                // A frame's document is asked for by its parent, and arrives in its own process.
                exchange.source.session.clone_from(&event.session);
                match news {
                    "responseReceived" => exchange.answered(&params["response"]),
                    "requestServedFromCache" => exchange.cached = true,
                    _ => exchange.ended(params),
                }
            }
            _ => {}
        }
    }

    /// Hears the events of a tab's top frame. A navigation that ends as a download leaves its page as it is.
    pub(in crate::browser) fn follow_page(&mut self, Event { method, params, .. }: &Event, target: &str) {
        match method.as_str() {
            "Page.frameNavigated" if params["frame"]["id"] == target => {
                // A document's request has the id of its loader.
                match self.latest(text(&params["frame"]["loaderId"])).and_then(|document| document.page.clone()) {
                    Some(page) => self.pages.insert(target.into(), page),
                    None => self.pages.remove(target),
                };
            }
            "Page.domContentEventFired" | "Page.loadEventFired" => {
                self.pages.get(target).into_iter().for_each(|page| page.hear(method, params));
            }
            _ => {}
        }
    }

    fn begin(&mut self, event: &Event, target: &str) {
        let (params, request) = (&event.params, &event.params["request"]);
        let (id, url) = (text(&params["requestId"]), text(&request["url"]));
        if !url.starts_with("http") || url.len() > KEPT_REQUEST_BYTES {
            return;
        }
        let [started, began] = ["timestamp", "wallTime"].map(|clock| params[clock].as_f64().unwrap_or_default());
        let mut page = match params["type"] == "Document" && params["frameId"] == target {
            true => Some(Arc::new(PageLoad::new(url, began, started))),
            false => self.pages.get(target).cloned(),
        };
        let mut hop = 0;
        if let Some(redirect) = params.get("redirectResponse")
            && let Some(before) = self.latest(id)
        {
            before.answered(redirect);
            before.ended(params);
            before.source.redirected = true;
            (hop, page) = (before.source.hop + 1, before.page.clone());
        }
        let body = match body_of(request) {
            _ if request["hasPostData"] != true => Body::None,
            Some(body) if (1..=KEPT_REQUEST_BYTES).contains(&body.len()) && !self.discreet => Body::Kept(body.into()),
            _ => Body::Dropped,
        };
        self.add(Exchange {
            began,
            page,
            method: text(&request["method"]).into(),
            url: url.into(),
            kind: text(&params["type"]).to_lowercase(),
            headers: headers(&request["headers"]),
            body,
            has_cookies: true,
            source: Source { session: event.session.clone(), id: id.into(), hop, started, redirected: false },
            ..Exchange::default()
        });
        if let Some(mark) = self.extras.get_mut(id).and_then(|extra| extra.mark.take_if(|mark| mark.url == url)) {
            self.mark(id, mark);
        }
    }
}

impl Exchange {
    /// Whether its body is written as a query is.
    pub fn sends_form(&self) -> bool {
        let is_form = |kind: &str| kind.to_ascii_lowercase().starts_with("application/x-www-form-urlencoded");
        self.headers.iter().any(|(name, value)| name == "content-type" && is_form(value))
    }

    pub fn kept_response_bytes(&self) -> usize {
        self.response_body.as_ref().map_or(0, |body| body.len())
    }

    fn routed(&mut self, Mark { route, rewrite, .. }: Mark) {
        self.route = Some(route);
        let Some(rewrite) = rewrite else { return };
        rewrite.change_headers(&mut self.headers);
        if let Some(method) = rewrite.method {
            self.method = method;
        }
        match rewrite.body.map(|body| (body.len(), body)) {
            None => {}
            Some((0, _)) => self.body = Body::None,
            // What is merged into was not to be kept.
            Some(_) if rewrite.merges && matches!(self.body, Body::Dropped) => {}
            Some((..=KEPT_REQUEST_BYTES, body)) => self.body = Body::Kept(body.as_bytes().into()),
            Some(_) => self.body = Body::Dropped,
        }
    }

    fn answered(&mut self, response: &Value) {
        self.status = response["status"].as_u64();
        (self.status_text, self.protocol) = (text(&response["statusText"]).into(), text(&response["protocol"]).into());
        self.phases = Phases::of(&response["timing"], self.source.started);
        self.response_headers = headers(&response["headers"]);
        self.cached |= response["fromDiskCache"] == true;
    }

    fn ended(&mut self, params: &Value) {
        self.seconds = params["timestamp"].as_f64().map(|now| (now - self.source.started).max(0.0));
        self.bytes = params["encodedDataLength"].as_f64().map(|bytes| bytes as u64);
        let cause = params["corsErrorStatus"]["corsError"].as_str().map(|cause| format!("CORS {cause}"));
        self.failure = cause.or_else(|| params["errorText"].as_str().map(str::to_owned));
    }
}
