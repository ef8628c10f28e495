//! Blocks requests, or answers them in the server's place, by patterns of addresses.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::requests::Headers;
use crate::browser::page::held_responses;
use crate::browser::protocol::text;
use crate::text::fits;

#[derive(Clone)]
pub struct Mock {
    pub status: u16,
    pub headers: Headers,
    pub body: String,
}

#[derive(Clone)]
pub struct Route {
    pub number: u32,
    /// For [`fits`].
    pub pattern: String,
    pub method: Option<String>,
    /// Without one, the request is blocked.
    pub mock: Option<Mock>,
    pub hits: u64,
}

/// The routes of a session. The latest that fits decides.
#[derive(Default)]
pub struct Routes {
    routes: Vec<Route>,
    given: u32,
}

impl Routes {
    pub fn all(&self) -> &[Route] {
        &self.routes
    }

    pub fn add(&mut self, pattern: String, method: Option<String>, mock: Option<Mock>) {
        self.given += 1;
        self.routes.push(Route { number: self.given, pattern, method, mock, hits: 0 });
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

    /// The route for a paused request, and the command that lets it go on.
    pub(in crate::browser) fn answer(&mut self, paused: &Value) -> (Option<u32>, &'static str, Value) {
        let (id, request) = (&paused["requestId"], &paused["request"]);
        let header = |name: &str| {
            let mut headers = request["headers"].as_object().into_iter().flatten();
            headers.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| text(value))
        };
        let preflight = header("access-control-request-method");
        let method = preflight.unwrap_or(text(&request["method"]));
        let applies = |route: &&mut Route| {
            route.method.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(method))
                && fits(&route.pattern, text(&request["url"]))
        };
        let Some(route) = self.routes.iter_mut().rev().find(applies) else {
            return (None, "Fetch.continueRequest", json!({"requestId": id}));
        };
        let Some(mock) = &route.mock else {
            route.hits += 1;
            return (
                Some(route.number),
                "Fetch.failRequest",
                json!({"requestId": id, "errorReason": "BlockedByClient"}),
            );
        };
        // A page must be able to read a mock of another origin.
        let leave = [
            ("access-control-allow-origin", header("origin")),
            ("access-control-allow-credentials", header("origin").map(|_| "true")),
            ("access-control-allow-methods", preflight),
            ("access-control-allow-headers", header("access-control-request-headers")),
        ];
        let leave = leave.into_iter().filter(|(name, _)| mock.headers.iter().all(|(own, _)| own != name));
        let headers: Vec<_> = (leave.filter_map(|(name, value)| Some((name, value?))))
            .chain(mock.headers.iter().map(|(name, value)| (name.as_str(), value.as_str())))
            .map(|(name, value)| json!({"name": name, "value": value}))
            .collect();
        let (status, body) = if preflight.is_some() { (204, "") } else { (mock.status, mock.body.as_str()) };
        route.hits += u64::from(preflight.is_none());
        // Chromium refuses a status for which it has no phrase of its own, unless it is given one.
        let answer = json!({
            "requestId": id, "responseCode": status, "responsePhrase": "Mocked", "responseHeaders": headers,
            "body": BASE64_STANDARD.encode(body),
        });
        (Some(route.number), "Fetch.fulfillRequest", answer)
    }
}
