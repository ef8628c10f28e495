//! Changes a response before the page gets it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::rewrite::set_headers;
use crate::browser::page::Held;

/// They describe the body that came.
const OF_THE_BODY: [&str; 3] = ["content-length", "content-encoding", "transfer-encoding"];

/// How a response is changed. The server still gets the request.
#[derive(Debug, Clone, Default)]
pub struct Amendment {
    /// From 200 to 599.
    pub status: Option<u16>,
    /// Names and values to set. An empty value removes the header.
    pub headers: Vec<(String, String)>,
    /// The text in place of the server's.
    pub body: Option<String>,
}

impl Amendment {
    /// The command for a paused response. A redirect or a failure is left as it is.
    pub(super) fn command(&self, paused: &Value) -> Option<(&'static str, Value)> {
        let mut held = Some(Held::of(paused)).filter(|held| held.status != 0 && held.is_last())?;
        held.headers.retain(|(name, _)| self.body.is_none() || !OF_THE_BODY.contains(&name.as_str()));
        set_headers(&mut held.headers, &self.headers);
        let mut command = json!({
            "requestId": paused["requestId"], "responseCode": self.status.map_or(held.status, u64::from),
            "responsePhrase": "Amended",
            "responseHeaders": held.headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect::<Value>(),
        });
        let Some(body) = &self.body else { return Some(("Fetch.continueResponse", command)) };
        command["body"] = BASE64_STANDARD.encode(body).into();
        Some(("Fetch.fulfillRequest", command))
    }
}
