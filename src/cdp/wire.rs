//! Commands and answers as JSON.
//!
//! What we need not look into stays text. That spares a copy, and keeps the lone surrogates of JavaScript's strings.

use std::collections::HashMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::driver::answer::Worded;
use crate::{Advice, LiveError};

/// Of the commands of one client that have no answer yet.
const MAX_UNANSWERED_BYTES: usize = 256 << 20;
/// What a command counts as beside its text.
const COMMAND_BYTES: usize = 4096;

pub type Params = Map<String, Value>;
pub type Outcome = Result<Value, Fault>;

/// An error, with the code that Chromium gives to its kind.
#[derive(Debug, Serialize)]
pub struct Fault {
    code: i32,
    message: String,
}

impl Fault {
    pub fn refusal(message: impl Into<String>) -> Self {
        Self { code: -32000, message: message.into() }
    }

    pub fn no_session() -> Self {
        Self { code: -32001, message: "Session with given id not found.".into() }
    }

    pub fn no_method(method: &str) -> Self {
        Self { code: -32601, message: format!("'{method}' wasn't found") }
    }

    pub fn params(why: impl std::fmt::Display) -> Self {
        Self { code: -32602, message: format!("Invalid parameters: {why}") }
    }

    pub fn request(lack: &str) -> Self {
        Self { code: -32600, message: format!("A command must {lack}") }
    }
}

impl From<LiveError> for Fault {
    fn from(error: LiveError) -> Self {
        Self::refusal(error.worded(Advice::plain))
    }
}

impl From<crate::browser::Error> for Fault {
    fn from(error: crate::browser::Error) -> Self {
        Self::refusal(error.to_string())
    }
}

/// Whom an answer goes to.
#[derive(Default)]
pub struct Asker {
    pub id: Option<i64>,
    /// As the client names it. It has no name for the one that it starts with.
    pub session: Option<String>,
    /// Its command's part of the [`Allowance`].
    _share: Option<OwnedSemaphorePermit>,
}

impl Asker {
    pub fn answer(&self, outcome: Outcome) -> String {
        let (result, error) = match outcome {
            Ok(result) => (Some(raw(&result)), None),
            Err(fault) => (None, Some(raw(&json!(fault)))),
        };
        self.pass_on(Envelope { result: result.as_deref(), error: error.as_deref(), ..Envelope::default() })
    }

    /// Chromium's answer, under the client's own id.
    pub fn pass_on(&self, answer: Envelope) -> String {
        Envelope { id: self.id, session: self.session.clone(), ..answer }.text()
    }
}

pub struct Command {
    pub asker: Asker,
    pub method: String,
    pub params: Box<RawValue>,
}

impl Command {
    pub fn domain(&self) -> &str {
        self.method.split('.').next().unwrap_or_default()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        // By way of a value, in which a repeated key counts once.
        serde_json::from_str(self.params.get()).and_then(serde_json::from_value).map_err(Fault::params)
    }
}

/// Bounds what a client can have waiting, here or in its browser.
pub struct Allowance(Arc<Semaphore>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(MAX_UNANSWERED_BYTES)))
    }
}

impl Allowance {
    /// Reads a client's frame, or else gives the answer to it.
    pub fn admit(&self, frame: &str) -> Result<Command, String> {
        let mut asker = Asker::default();
        let read = read_command(frame, &mut asker).and_then(|command| {
            let bytes = (frame.len() + COMMAND_BYTES).min(MAX_UNANSWERED_BYTES) as u32;
            let crowded =
                |_| Fault::refusal("Too many commands wait for their answers. Await some before sending more.");
            asker._share = Some(self.0.clone().try_acquire_many_owned(bytes).map_err(crowded)?);
            Ok(command)
        });
        match read {
            Ok((method, params)) => Ok(Command { asker, method, params }),
            Err(fault) => Err(asker.answer(Err(fault))),
        }
    }
}

/// Fills in as much of `asker` as the frame gives, so that even a fault finds its way back.
fn read_command(frame: &str, asker: &mut Asker) -> Result<(String, Box<RawValue>), Fault> {
    let unread = |error| Fault { code: -32700, message: format!("A command must be a JSON object: {error}") };
    let members: HashMap<String, &RawValue> = serde_json::from_str(frame).map_err(unread)?;
    let member = |name: &str| members.get(name).map_or("null", |value| value.get());
    asker.id = serde_json::from_str(member("id")).ok();
    let session: Option<String> =
        serde_json::from_str(member("sessionId")).map_err(|_| Fault::request("have a string as its `sessionId`"))?;
    asker.session = session.filter(|session| !session.is_empty());
    asker.id.ok_or_else(|| Fault::request("have an integer `id`"))?;
    let method = serde_json::from_str(member("method")).map_err(|_| Fault::request("have a string `method`"))?;
    match members.get("params").filter(|params| params.get() != "null") {
        None => Ok((method, raw(&json!({})))),
        Some(&params) if params.get().starts_with('{') => Ok((method, params.to_owned())),
        Some(_) => Err(Fault::request("have an object as its `params`")),
    }
}

/// A command, an answer or an event.
#[derive(Default, Serialize, Deserialize)]
pub struct Envelope<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<&'a str>,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub params: Option<&'a RawValue>,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub result: Option<&'a RawValue>,
    #[serde(borrow, skip_serializing_if = "Option::is_none")]
    pub error: Option<&'a RawValue>,
    #[serde(rename = "sessionId", skip_serializing_if = "Option::is_none")]
    pub session: Option<String>,
}

impl Envelope<'_> {
    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("strings, numbers and JSON can always be written")
    }
}

pub fn raw(value: &Value) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("a value can always be written")
}
