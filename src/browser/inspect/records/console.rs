//! The latest console messages, uncaught errors and browser warnings.

use std::collections::VecDeque;

use serde_json::Value;

use super::values::{describe, thrown};
use crate::browser::protocol::{Event, items, text};

const KEPT_MESSAGES: usize = 1000;
/// Far more than an answer shows, so that this cut never splits a secret in sight.
const KEPT_BYTES: usize = 16 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Debug,
    Info,
    Warning,
    Error,
}

#[derive(Clone)]
pub struct Message {
    pub number: u64,
    pub level: Level,
    pub text: String,
    /// The script's address and line, counted from 1.
    pub place: Option<(String, u64)>,
}

#[derive(Default)]
pub struct Console {
    pub messages: VecDeque<Message>,
    /// Those that were dropped count too.
    pub total: u64,
    /// Up to this number they are listed no more.
    pub cleared: u64,
}

impl Console {
    pub(in crate::browser) fn hear(&mut self, event: &Event, target: &str) {
        let params = &event.params;
        let (level, mut said, source) = match event.method.as_str() {
            "Runtime.consoleAPICalled" => {
                (level(&params["type"]), formatted(&params["args"]), &params["stackTrace"]["callFrames"][0])
            }
            "Runtime.exceptionThrown" => {
                (Level::Error, format!("Uncaught {}", thrown(&params["exceptionDetails"])), &params["exceptionDetails"])
            }
            "Log.entryAdded" => {
                (level(&params["entry"]["level"]), text(&params["entry"]["text"]).to_owned(), &params["entry"])
            }
            "Page.frameNavigated" if params["frame"]["id"] == target => {
                (Level::Info, format!("Navigated to {}", text(&params["frame"]["url"])), &Value::Null)
            }
            _ => return,
        };
        said.truncate(said.floor_char_boundary(KEPT_BYTES));
        said.shrink_to_fit();
        let url = source["url"].as_str().filter(|url| (1..KEPT_BYTES).contains(&url.len()));
        let place = url.map(|url| (url.to_owned(), source["lineNumber"].as_u64().map_or(0, |line| line + 1)));
        if self.messages.len() == KEPT_MESSAGES {
            self.messages.pop_front();
        }
        self.total += 1;
        self.messages.push_back(Message { number: self.total, level, text: said, place });
    }
}

fn level(name: &Value) -> Level {
    match text(name) {
        "error" | "assert" => Level::Error,
        "warning" => Level::Warning,
        "debug" | "verbose" => Level::Debug,
        _ => Level::Info,
    }
}

/// Joins a call's arguments, filling in the `%s` marks of the first as the Console Standard says.
fn formatted(arguments: &Value) -> String {
    let mut rest = items(arguments).map(|value| value["value"].as_str().map_or_else(|| describe(value), str::to_owned));
    let first = rest.next().unwrap_or_default();
    let mut pieces = first.split('%');
    let mut line = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.starts_with(['s', 'd', 'i', 'f', 'o', 'O', 'c']).then(|| rest.next()).flatten() {
            Some(_style) if piece.starts_with('c') => line += &piece[1..],
            Some(value) => line.extend([&value, &piece[1..]]),
            None => line.extend(["%", piece]),
        }
    }
    rest.fold(line, |line, value| line + " " + &value)
}
