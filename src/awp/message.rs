//! Requests, answers and their error codes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::mcp::sessions::Denial;
use crate::text::clip;
use crate::{Advice, Cause, LiveError, NetError};

const FORM: &str = r#"{"id": "1", "type": "request", "method": "awp.hello", "params": {}}"#;
const QUOTED_CHARS: usize = 300;

pub type Outcome<T = Value> = Result<T, Fault>;

pub struct Request {
    pub id: Value,
    pub method: String,
    pub params: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidRequest,
    NotFound,
    Timeout,
    NavigationFailed,
    Internal,
}

#[derive(Debug, Serialize)]
pub struct Fault {
    code: Code,
    message: String,
    #[serde(skip_serializing_if = "Map::is_empty")]
    details: Map<String, Value>,
}

impl Request {
    /// What is no request gives its answer.
    pub fn read(frame: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Written {
            #[serde(rename = "type")]
            kind: Option<String>,
            method: String,
            params: Option<Map<String, Value>>,
        }
        let refused = |id: &Value, cause: &dyn ToString| {
            let cause = clip(&cause.to_string(), QUOTED_CHARS).to_string();
            answer(
                id,
                Err(Code::InvalidRequest.says(format!("That is no request ({cause}). Send one such as {FORM}."))),
            )
        };
        let mut frame: Value = serde_json::from_slice(frame).map_err(|cause| refused(&json!(""), &cause))?;
        let id = frame.get_mut("id").map(Value::take).filter(|id| id.is_string() || id.is_number());
        let id = id.ok_or_else(|| refused(&json!(""), &"it has no `id`"))?;
        let Written { kind, method, params } = serde_json::from_value(frame).map_err(|cause| refused(&id, &cause))?;
        if kind.is_some_and(|kind| kind != "request") {
            return Err(refused(&id, &"its `type` is another"));
        }
        // Clients write null for what they leave out.
        let params = params.into_iter().flatten().filter(|(_, value)| !value.is_null()).collect();
        Ok(Self { id, method, params })
    }

    pub fn params<T: DeserializeOwned>(&self) -> Outcome<T> {
        serde_json::from_value(self.params.clone().into()).map_err(|cause| {
            let cause = cause.to_string();
            Code::InvalidRequest.says(format!("Check the `params` of {}: {}.", self.method, clip(&cause, QUOTED_CHARS)))
        })
    }
}

pub fn answer(id: &Value, outcome: Outcome) -> String {
    match outcome {
        Ok(result) => json!({"id": id, "type": "response", "result": result}),
        Err(error) => json!({"id": id, "type": "response", "error": error}),
    }
    .to_string()
}

impl Code {
    pub fn says(self, message: impl Into<String>) -> Fault {
        Fault { code: self, message: message.into(), details: Map::new() }
    }
}

impl Fault {
    pub fn with(mut self, name: &str, detail: impl Serialize) -> Self {
        self.details.insert(name.into(), json!(detail));
        self
    }

    /// While a page is opened, whatever is refused is a failure to get there.
    pub fn of_navigation(error: LiveError) -> Self {
        let is_refusal = matches!(error, LiveError::Refused(_) | LiveError::Browser(_)) && !error.is_failed_start();
        let fault = Self::from(error);
        Self { code: if is_refusal { Code::NavigationFailed } else { fault.code }, ..fault }
    }
}

impl From<LiveError> for Fault {
    fn from(error: LiveError) -> Self {
        let cause = error.refusal().map(|refusal| refusal.cause);
        let code = match (&error, cause) {
            (LiveError::Timeout(_) | LiveError::Net(NetError::Late { .. }), _) => Code::Timeout,
            (LiveError::Net(_), _) => Code::NavigationFailed,
            (LiveError::Lost(_) | LiveError::Browser(_), _) => Code::Internal,
            (_, Some(Cause::NoPage | Cause::UnknownControl | Cause::Gone | Cause::Absent)) => Code::NotFound,
            _ => Code::InvalidRequest,
        };
        let (message, quoted) = error.parts(Advice::plain);
        let details =
            [cause.map(|cause| ("cause", json!(cause))), (!quoted.is_empty()).then(|| ("about", json!(quoted)))];
        details.into_iter().flatten().fold(code.says(message), |fault, (name, detail)| fault.with(name, detail))
    }
}

impl From<Denial> for Fault {
    fn from(denial: Denial) -> Self {
        let code = if matches!(denial, Denial::Unknown | Denial::Spent(_)) { Code::NotFound } else { Code::Internal };
        code.says(denial.to_string())
    }
}
