//! One call of a tool and its reply, as they travel. These comments are also the descriptions in the reply's schema.

use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::driver::answer::{Answer, Cause, Excerpt, Fault, LiveError, Matches, Wording};
use crate::text::printable;
use crate::tools::{Mapped, Part, Request, Response, SavedFile, Toolbox, boundary};

/// A call of a tool.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub tool: String,
    #[serde(default)]
    pub arguments: Map<String, Value>,
    /// Where a tool that saves a file puts it.
    pub file: Option<PathBuf>,
    /// Seconds, in place of the browser's time limit.
    pub timeout: Option<u32>,
    /// Leaves `result` out, which saves making it.
    #[serde(default)]
    pub text_only: bool,
}

impl Order {
    /// `arguments` is an object, in which null is the same as nothing.
    pub fn of(tool: &str, arguments: Value) -> Self {
        let arguments = if let Value::Object(arguments) = arguments { arguments } else { Map::new() };
        Self { tool: tool.into(), arguments, ..Self::default() }
    }
}

/// What came of one call.
#[derive(Serialize, JsonSchema)]
pub struct Reply {
    /// Whether the call did what was asked.
    pub(super) ok: bool,
    /// The tool that was called.
    tool: String,
    /// The answer for a model to read, with page text between `<untrusted-N>` marks.
    text: String,
    /// The answer for a program to read. It holds page text, which is not marked.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Outcome>")]
    result: Option<Value>,
    /// The pictures that the tool took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<Picture>,
    /// Why it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
    #[serde(skip)]
    pub(super) is_failed_start: bool,
}

/// A picture of the page.
#[derive(Serialize, JsonSchema)]
struct Picture {
    /// Such as `image/png`.
    media_type: &'static str,
    /// Its bytes.
    base64: String,
}

/// `find` gives matches, `read_page` an excerpt, `batch_get_page_map` a list, and the other core tools an answer.
/// The `files` set gives a saved file.
#[derive(JsonSchema)]
#[serde(untagged)]
#[allow(dead_code, reason = "it gives the schema of what the tools serialise")]
enum Outcome {
    Answer(Box<Answer>),
    Matches(Matches),
    Excerpt(Excerpt),
    Batch(Vec<Mapped<'static>>),
    File(SavedFile),
    Other(Map<String, Value>),
}

impl Reply {
    /// A success that is all in pagelens's own words.
    pub fn saying(tool: &str, text: String) -> Self {
        Self {
            ok: true,
            tool: tool.into(),
            text,
            result: None,
            pictures: Vec::new(),
            error: None,
            is_failed_start: false,
        }
    }

    pub fn failed(tool: &str, error: &LiveError, wording: Wording) -> Self {
        let result =
            if let LiveError::Stopped(stopped) = error { Some(serde_json::json!(stopped.answer)) } else { None };
        let text = boundary::failure(error, wording);
        Self {
            ok: false,
            result,
            error: Some(error.fault(wording)),
            is_failed_start: error.is_failed_start(),
            ..Self::saying(tool, text)
        }
    }

    /// For a command that no session answered.
    pub fn unanswered(cause: Option<Cause>, why: String) -> Self {
        Self { ok: false, error: Some(Fault::before_a_call(cause, why.clone())), ..Self::saying("", why) }
    }

    pub fn of(tool: &str, Response { parts, data }: Response) -> Self {
        let (mut texts, mut pictures) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Ours(text) => texts.push(printable(&text).into_owned()),
                Part::Page(text) => texts.push(boundary::enclose(&text)),
                Part::Picture(taken) => pictures.push(Picture { media_type: taken.media_type, base64: taken.base64 }),
            }
        }
        Self { result: data, pictures, ..Self::saying(tool, texts.join("\n")) }
    }
}

/// Dropping the future cancels the call.
pub async fn answer(toolbox: &Toolbox, order: Order) -> Reply {
    let Order { tool: name, arguments, file, timeout, text_only } = order;
    let request = Request {
        arguments,
        timeout: timeout.map(|seconds| Duration::from_secs(seconds.into())),
        destination: file.as_deref(),
        typed: !text_only,
        ..Request::default()
    };
    let response = match toolbox.tool(&name) {
        Some(tool) => toolbox.call(tool, request).await,
        None => Err(LiveError::invalid(format!(
            "No tool is named {name:?}. `pagelens tools` lists them, and `--tools` says which sets are on."
        ))),
    };
    match response {
        Ok(response) => Reply::of(&name, response),
        Err(error) => Reply::failed(&name, &error, toolbox.wording()),
    }
}

/// The open page, for a command that reads it by itself.
pub async fn open_page(toolbox: &Toolbox) -> Reply {
    let mut session = toolbox.session().await;
    session.set_terms(Default::default());
    match session.page_to_extract().await {
        Ok((page, cautions)) => {
            let result = serde_json::json!({"snapshot": page.written(true), "cautions": cautions});
            Reply { result: Some(result), ..Reply::saying("", String::new()) }
        }
        Err(error) => Reply::failed("", &error, toolbox.wording()),
    }
}
