//! What came of looking in one place.

use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

use crate::net::NetError;

/// What came of looking in one place.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Check {
    /// The address that was asked for.
    pub url: String,
    pub outcome: Outcome,
    /// Why it is `unchecked`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// The HTTP status, if an answer came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Where redirects led.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub final_url: Option<String>,
    /// The reason in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// Whether it is there.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It is there.
    Found,
    /// The site has none there.
    Absent,
    /// Something is there that is not of the format.
    Invalid,
    /// It may or may not be there.
    Unchecked,
}

/// What kept a place from being checked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The address policy forbids it, or it is plain http for an https site.
    Refused,
    /// robots.txt disallows it.
    Robots,
    /// The server answered with a status such as 403 or 503.
    Status,
    /// No whole answer came.
    Network,
    /// One of `limits_reached` ended it.
    Limit,
}

/// How an address was learnt.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// It is the usual place.
    WellKnown,
    /// A `link` element of the page names it.
    HtmlLink,
    /// It is the page, with its JSON-LD.
    InPage,
    /// robots.txt names it.
    RobotsTxt,
}

impl Check {
    pub fn new(url: &str, outcome: Outcome) -> Self {
        Self { url: url.into(), outcome, cause: None, status: None, final_url: None, detail: None }
    }

    pub fn ending(self, outcome: Outcome, detail: impl Into<String>) -> Self {
        Self { outcome, detail: Some(detail.into()), ..self }
    }

    pub fn unchecked(self, cause: Cause, detail: impl Into<String>) -> Self {
        Self { cause: Some(cause), ..self.ending(Outcome::Unchecked, detail) }
    }

    pub fn answered(url: &Url, end: &Url, status: u16) -> Self {
        let final_url = (end != url).then(|| end.to_string());
        let check = Self { status: Some(status), final_url, ..Self::new(url.as_str(), Outcome::Found) };
        match status {
            200..300 => check,
            404 | 410 => Self { outcome: Outcome::Absent, ..check },
            _ => check.unchecked(Cause::Status, format!("the server answered with status {status}")),
        }
    }

    pub fn failed(url: &Url, error: &NetError) -> Self {
        let cause = match error {
            NetError::Robots { .. } | NetError::RobotsUnreadable { .. } => Cause::Robots,
            _ if error.is_refusal() => Cause::Refused,
            _ => Cause::Network,
        };
        Self::new(url.as_str(), Outcome::Unchecked).unchecked(cause, error.to_string())
    }

    /// Many sites answer any address with a page and status 200.
    pub fn with_page_in_its_place(self) -> Self {
        self.ending(Outcome::Absent, "the site answers with an HTML page in its place")
    }
}
