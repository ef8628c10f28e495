//! A failed call as data. These comments are also the descriptions in its schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Wording};
use super::error::LiveError;
use super::refusal::Cause;

/// Why a call failed.
#[derive(Serialize, JsonSchema)]
pub struct Fault {
    /// The reason, for a program to act on.
    cause: Reason,
    /// What happened and what to do next, in pagelens's own words.
    message: String,
    /// What it is about, such as the controls that may have been meant. This may quote the page.
    details: Vec<String>,
    /// A call that would help.
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<Advice>,
    /// Which of several steps failed, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Reason {
    /// The address is refused, or out of reach.
    Network,
    /// The browser could not be started, or could not do what was asked.
    Browser,
    /// A shell session could not be started or reached.
    Session,
    #[serde(untagged)]
    Refusal(Cause),
}

impl Fault {
    /// Of a command that no session answered. Without a cause, the session itself is the reason.
    pub(crate) fn before_a_call(cause: Option<Cause>, message: String) -> Self {
        let cause = cause.map_or(Reason::Session, Reason::Refusal);
        Self { cause, message, details: Vec::new(), advice: None, step: None }
    }
}

impl LiveError {
    pub(crate) fn fault(&self, wording: Wording) -> Fault {
        let (message, details) = self.parts(wording);
        let (error, step) = match self {
            Self::Stopped(stopped) => (&stopped.error, Some(stopped.step)),
            error => (error, None),
        };
        let cause = match error.refusal() {
            Some(refusal) => Reason::Refusal(refusal.cause),
            None if matches!(error, Self::Net(_)) => Reason::Network,
            None => Reason::Browser,
        };
        Fault { cause, message, details, advice: error.refusal().and_then(|refusal| refusal.advice), step }
    }
}
