//! Blocks requests, answers them in the server's place, or changes them, by patterns of addresses.

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::amendment::Amendment;
use super::requests::Headers;
use super::rewrite::Rewrite;
use crate::browser::page::held_responses;
use crate::browser::protocol::text;
use crate::text::fits;

/// How many changed requests are remembered, for a redirect that may follow.
const REMEMBERED: usize = 1024;
/// The browser holds all of these as one type.
const SCRIPTED_KINDS: [&str; 3] = ["xhr", "fetch", "eventsource"];

/// What is done to the requests that fit.
#[derive(Debug, Clone)]
pub struct Route {
    /// A part of the address, or all of it with `*` for anything.
    pub pattern: String,
    /// The only method that fits.
    pub method: Option<String>,
    /// The only resource types that fit, such as `image` or `fetch`. With none, all do.
    pub types: Vec<String>,
    /// What becomes of them.
    pub effect: RouteEffect,
}

/// What a [`Route`] does.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum RouteEffect {
    /// Fails the request.
    Block,
    /// Answers in the server's place.
    Mock(Mock),
    /// Changes the request, and lets it go on.
    Rewrite(Rewrite),
    /// Lets the request go on, and changes its response.
    Amend(Amendment),
}

/// An answer that no server gave.
#[derive(Debug, Clone)]
pub struct Mock {
    /// From 200 to 599.
    pub status: u16,
    /// Names and values.
    pub headers: Headers,
    /// Its text.
    pub body: String,
}

impl Route {
    /// A route for requests of any method and type.
    pub fn new(pattern: impl Into<String>, effect: RouteEffect) -> Self {
        Self { pattern: pattern.into(), method: None, types: Vec::new(), effect }
    }

    fn takes(&self, url: &str, kind: &str) -> bool {
        let is_it = |own: &String| own == kind || [own.as_str(), kind].iter().all(|kind| SCRIPTED_KINDS.contains(kind));
        (self.types.is_empty() || self.types.iter().any(is_it)) && fits(&self.pattern, url)
    }
}

pub struct Kept {
    pub number: u32,
    /// Its pattern is one for [`fits`], and its names are in lower case.
    pub route: Route,
    pub hits: u64,
}

/// What a route did to one hop of a request.
pub struct Mark {
    pub url: String,
    pub route: u32,
    /// As far as it took effect.
    pub rewrite: Option<Rewrite>,
}

/// A method or a body of a route's, which the browser keeps through a redirect.
#[derive(Clone)]
struct Carried {
    route: u32,
    pattern: String,
    method: Option<String>,
    has_body: bool,
}

/// The routes of a session. The latest that fits decides.
#[derive(Default)]
pub struct Routes {
    routes: Vec<Kept>,
    given: u32,
    /// By the id of the hop.
    carried: IndexMap<String, Carried>,
    /// The route that waits for the response of each hop.
    amending: IndexMap<String, u32>,
    /// If there are any, a request that fits none of these passes no route.
    pub scope: Vec<Route>,
}

impl Routes {
    pub fn all(&self) -> &[Kept] {
        &self.routes
    }

    pub fn add(&mut self, route: Route) {
        self.given += 1;
        self.routes.push(Kept { number: self.given, route, hits: 0 });
    }

    /// Removes one route, or all. False if there is no such route.
    pub fn remove(&mut self, number: Option<u32>) -> bool {
        let removed = self.routes.extract_if(.., |route| number.is_none_or(|number| route.number == number));
        removed.count() > 0 || number.is_none()
    }

    /// What is served from the cache would pass no route.
    pub(in crate::browser) fn commands(&self) -> Vec<(&'static str, Value)> {
        let any = !self.routes.is_empty();
        let patterns: Value =
            std::iter::once(held_responses()).chain(any.then(|| json!({"urlPattern": "*"}))).collect();
        vec![
            ("Fetch.enable", json!({"patterns": patterns})),
            ("Network.setCacheDisabled", json!({"cacheDisabled": any})),
        ]
    }

    /// What a route does to a paused request, and the command that lets it go on.
    pub(in crate::browser) fn answer(&mut self, paused: &Value) -> (Option<Mark>, &'static str, Value) {
        let (id, request) = (&paused["requestId"], &paused["request"]);
        let (url, kind) = (text(&request["url"]), text(&paused["resourceType"]).to_lowercase());
        let mark = |route, rewrite| Some(Mark { url: url.into(), route, rewrite });
        let block = |route| {
            (mark(route, None), "Fetch.failRequest", json!({"requestId": id, "errorReason": "BlockedByClient"}))
        };
        let carried = self.carried_into(paused);
        if let Some(carried) = &carried {
            // No command takes them back out of a redirect.
            if !fits(&carried.pattern, url) {
                return block(carried.route);
            }
            remember(&mut self.carried, text(id), carried.clone());
        }
        let preflight = header(request, "access-control-request-method");
        let method = preflight.unwrap_or(text(&request["method"]));
        let kind = if preflight.is_some() { "fetch" } else { &kind };
        let applies = |Kept { number, route, .. }: &&mut Kept| {
            let has_begun = carried.as_ref().is_some_and(|carried| carried.route == *number);
            (has_begun || route.method.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(method)))
                && route.takes(url, kind)
        };
        let unchanged = (None, "Fetch.continueRequest", json!({"requestId": id}));
        if !self.scope.is_empty() && !self.scope.iter().any(|route| route.takes(url, kind)) {
            return unchanged;
        }
        let Some(Kept { number, route, hits }) = self.routes.iter_mut().rev().find(applies) else { return unchanged };
        let number = *number;
        *hits += u64::from(preflight.is_none() || matches!(route.effect, RouteEffect::Block));
        match &route.effect {
            RouteEffect::Block => block(number),
            RouteEffect::Mock(mock) => (mark(number, None), "Fetch.fulfillRequest", mock.answer(paused)),
            _ if preflight.is_some() => unchanged,
            RouteEffect::Amend(_) => {
                remember(&mut self.amending, text(id), number);
                (mark(number, None), "Fetch.continueRequest", json!({"requestId": id, "interceptResponse": true}))
            }
            RouteEffect::Rewrite(rewrite) => {
                let (rewrite, pattern) = (rewrite.of(paused), route.pattern.clone());
                let has_body = rewrite.body.as_ref().is_some_and(|body| !body.is_empty());
                if has_body || rewrite.method.is_some() {
                    remember(
                        &mut self.carried,
                        text(id),
                        Carried { route: number, pattern, method: rewrite.method.clone(), has_body },
                    );
                }
                let command = rewrite.command(paused);
                (mark(number, Some(rewrite)), "Fetch.continueRequest", command)
            }
        }
    }

    /// The command for a paused response, if a route changes it.
    pub(in crate::browser) fn amend(&mut self, paused: &Value) -> Option<(&'static str, Value)> {
        let number = self.amending.shift_remove(text(&paused["requestId"]))?;
        match &self.routes.iter().find(|kept| kept.number == number)?.route.effect {
            RouteEffect::Amend(amendment) => amendment.command(paused),
            _ => None,
        }
    }

    /// What a hop still has of a change to the one before it. Most redirects make a bare GET of a request.
    fn carried_into(&self, paused: &Value) -> Option<Carried> {
        let (carried, request) = (self.carried.get(paused["redirectedRequestId"].as_str()?)?, &paused["request"]);
        let has_method = carried.method.as_deref().is_some_and(|own| own != "GET" && own == text(&request["method"]));
        (has_method || carried.has_body && request["hasPostData"] == true).then(|| carried.clone())
    }
}

fn remember<T>(by_hop: &mut IndexMap<String, T>, id: &str, value: T) {
    if by_hop.len() >= 2 * REMEMBERED {
        by_hop.drain(..REMEMBERED);
    }
    by_hop.insert(id.into(), value);
}

fn header<'r>(request: &'r Value, name: &str) -> Option<&'r str> {
    let mut headers = request["headers"].as_object().into_iter().flatten();
    headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| text(value))
}

impl Mock {
    fn answer(&self, paused: &Value) -> Value {
        let header = |name| header(&paused["request"], name);
        let preflight = header("access-control-request-method");
        // A page must be able to read a mock of another origin.
        let leave = [
            ("access-control-allow-origin", header("origin")),
            ("access-control-allow-credentials", header("origin").map(|_| "true")),
            ("access-control-allow-methods", preflight),
            ("access-control-allow-headers", header("access-control-request-headers")),
        ];
        let leave = leave.into_iter().filter(|(name, _)| self.headers.iter().all(|(own, _)| own != name));
        let headers: Vec<_> = (leave.filter_map(|(name, value)| Some((name, value?))))
            .chain(self.headers.iter().map(|(name, value)| (name.as_str(), value.as_str())))
            .map(|(name, value)| json!({"name": name, "value": value}))
            .collect();
        let (status, body) = if preflight.is_some() { (204, "") } else { (self.status, self.body.as_str()) };
        // Chromium refuses a status for which it has no phrase of its own, unless it is given one.
        json!({
            "requestId": paused["requestId"], "responseCode": status, "responsePhrase": "Mocked",
            "responseHeaders": headers, "body": BASE64_STANDARD.encode(body),
        })
    }
}
