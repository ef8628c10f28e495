//! Changes a request on its way.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

use super::requests::body_of;
use crate::browser::protocol::{headers, text};

/// How a request is changed. Its address stays as it is.
#[derive(Debug, Clone, Default)]
pub struct Rewrite {
    /// Names and values to set. An empty value removes the header.
    pub headers: Vec<(String, String)>,
    /// The method to send.
    pub method: Option<String>,
    /// The body to send, with any method but GET and HEAD.
    pub body: Option<String>,
    /// `body` is a JSON object, whose keys are set in the request's own. Any other body stays as it is.
    pub merges: bool,
}

impl Rewrite {
    /// What it changes of a paused request. After a redirect, the browser takes nothing but headers.
    pub(super) fn of(&self, paused: &Value) -> Self {
        let (request, headers) = (&paused["request"], self.headers.clone());
        if paused["redirectedRequestId"].is_string() {
            return Self { headers, ..Self::default() };
        }
        let own = text(&request["method"]);
        let body = match self.method.as_deref().unwrap_or(own) {
            "GET" | "HEAD" => (request["hasPostData"] == true).then(String::new),
            _ if self.merges => self.merged_into(request),
            _ => self.body.clone(),
        };
        Self { headers, method: self.method.clone().filter(|method| method != own), body, merges: self.merges }
    }

    fn merged_into(&self, request: &Value) -> Option<String> {
        let mut own: Map<String, Value> = serde_json::from_slice(&body_of(request)?).ok()?;
        own.extend(serde_json::from_str::<Map<String, Value>>(self.body.as_ref()?).ok()?);
        Some(Value::Object(own).to_string())
    }

    pub(super) fn change_headers(&self, headers: &mut Vec<(String, String)>) {
        set_headers(headers, &self.headers);
    }

    /// The parameters of `Fetch.continueRequest`. Its headers last for one hop of a redirect.
    pub(super) fn command(&self, paused: &Value) -> Value {
        let mut command = json!({"requestId": paused["requestId"]});
        if !self.headers.is_empty() {
            let mut all = headers(&paused["request"]["headers"]);
            self.change_headers(&mut all);
            command["headers"] = all.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
        }
        if let Some(method) = &self.method {
            command["method"] = method.as_str().into();
        }
        if let Some(body) = &self.body {
            command["postData"] = BASE64_STANDARD.encode(body).into();
        }
        command
    }
}

/// An empty value removes the header.
pub(super) fn set_headers(headers: &mut Vec<(String, String)>, set: &[(String, String)]) {
    headers.retain(|(own, _)| set.iter().all(|(name, _)| name != own));
    headers.extend(set.iter().filter(|(_, value)| !value.is_empty()).cloned());
}
