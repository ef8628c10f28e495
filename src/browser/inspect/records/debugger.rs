//! The JavaScript debugger: breakpoints, pauses, steps and variables. It is off until it is first used.

use futures::future::join_all;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::values::describe;
use crate::browser::protocol::{Connection, Event, items, text};

const KEPT_SCRIPTS: usize = 5000;

#[derive(Clone, Copy, Default, PartialEq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Exceptions {
    #[default]
    None,
    Uncaught,
    All,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Resume,
    Over,
    Into,
    Out,
}

/// Lines and columns are counted from 1.
#[derive(Clone)]
pub struct Breakpoint {
    pub number: u32,
    /// A part of the script's address.
    pub url: String,
    pub line: u64,
    pub column: Option<u64>,
    pub condition: Option<String>,
    /// The protocol makes it from the place, so it is the same in each process.
    pub(in crate::browser) id: String,
}

impl Breakpoint {
    pub fn new(url: String, line: u64, column: Option<u64>, condition: Option<String>) -> Self {
        Self { number: 0, url, line, column, condition, id: String::new() }
    }

    pub(in crate::browser) fn command(&self) -> (&'static str, Value) {
        let params = json!({
            // The query is left out of the match, since it may hold a secret to be guessed at.
            "urlRegex": format!("^[^?]*{}", regex::escape(&self.url)),
            "lineNumber": self.line - 1,
            "columnNumber": self.column.map_or(0, |column| column - 1),
            "condition": self.condition.as_deref().unwrap_or_default(),
        });
        ("Debugger.setBreakpointByUrl", params)
    }
}

#[derive(Clone)]
pub struct Script {
    pub(in crate::browser) session: String,
    pub(in crate::browser) id: String,
    pub url: String,
    /// Counted from 1. An inline script has the lines of its page.
    pub lines: (u64, u64),
}

#[derive(Clone)]
pub struct Frame {
    pub(in crate::browser) id: Value,
    pub function: String,
    pub script: Option<Script>,
    pub line: u64,
    pub column: u64,
    /// Each scope's kind and object, innermost first.
    pub scopes: Vec<(String, Value)>,
    pub this: Value,
}

#[derive(Clone)]
pub struct Pause {
    pub(in crate::browser) serial: u64,
    pub(in crate::browser) session: String,
    pub breakpoint: Option<u32>,
    pub exception: Option<String>,
    /// Innermost first.
    pub frames: Vec<Frame>,
}

#[derive(Default)]
pub struct Debugger {
    pub is_on: bool,
    pub breakpoints: Vec<Breakpoint>,
    pub exceptions: Exceptions,
    pub pause: Option<Pause>,
    scripts: IndexMap<(String, String), Script>,
    pub(in crate::browser) breakpoints_given: u32,
    pauses: u64,
}

impl Debugger {
    pub fn scripts(&self) -> Vec<Script> {
        self.scripts.values().cloned().collect()
    }

    /// Brings a new frame or popup up to date.
    pub(in crate::browser) fn attach(&self, connection: &Connection, session: &str) {
        if !self.is_on {
            return;
        }
        let started =
            join_all(self.setup().into_iter().map(|(method, params)| connection.call(session, method, params)));
        let breakpoints: Vec<_> = self.breakpoints.iter().map(Breakpoint::command).collect();
        let (connection, session) = (connection.clone(), session.to_owned());
        // Chromium lets a breakpoint overtake other commands, and then refuses it since the debugger is still off.
        tokio::spawn(async move {
            started.await;
            breakpoints.into_iter().for_each(|(method, params)| connection.send(&session, method, params));
        });
    }

    pub(in crate::browser) fn setup(&self) -> Vec<(&'static str, Value)> {
        // Our own scripts have no address, and a step must not end in them.
        let skip = ("Debugger.setBlackboxPatterns", json!({"patterns": [], "skipAnonymous": true}));
        let enable = ("Debugger.enable", json!({"maxScriptsCacheSize": 16 << 20}));
        vec![enable, skip, self.exceptions_command()]
    }

    pub(in crate::browser) fn exceptions_command(&self) -> (&'static str, Value) {
        ("Debugger.setPauseOnExceptions", json!({"state": self.exceptions.name()}))
    }

    pub(in crate::browser) fn forget(&mut self, session: &str) {
        self.scripts.retain(|_, script| script.session != session);
        self.pause.take_if(|pause| pause.session == session);
    }

    /// Says whether a pause may have begun or ended.
    pub(in crate::browser) fn hear(&mut self, event: &Event) -> bool {
        let params = &event.params;
        match event.method.as_str() {
            "Debugger.scriptParsed" if self.is_on && params["url"] != "" && self.scripts.len() < KEPT_SCRIPTS => {
                let (session, id) = (event.session.clone(), text(&params["scriptId"]).to_owned());
                let lines = (from_one(&params["startLine"]), from_one(&params["endLine"]));
                let script = Script { session, id, url: text(&params["url"]).into(), lines };
                self.scripts.insert((script.session.clone(), script.id.clone()), script);
                return false;
            }
            "Debugger.paused" if self.is_on => self.pause = Some(self.paused(event)),
            "Debugger.resumed" => drop(self.pause.take_if(|pause| pause.session == event.session)),
            "Runtime.executionContextsCleared" => self.forget(&event.session),
            _ => return false,
        }
        true
    }

    fn paused(&mut self, event: &Event) -> Pause {
        let params = &event.params;
        let frame = |frame: &Value| Frame {
            id: frame["callFrameId"].clone(),
            function: text(&frame["functionName"]).into(),
            script: self.scripts.get(&(event.session.clone(), text(&frame["location"]["scriptId"]).into())).cloned(),
            line: from_one(&frame["location"]["lineNumber"]),
            column: from_one(&frame["location"]["columnNumber"]),
            scopes: items(&frame["scopeChain"])
                .map(|scope| (text(&scope["type"]).to_owned(), scope["object"].clone()))
                .collect(),
            this: frame["this"].clone(),
        };
        let frames = items(&params["callFrames"]).map(frame).collect();
        let hit = self.breakpoints.iter().find(|point| items(&params["hitBreakpoints"]).any(|id| *id == point.id));
        let threw = matches!(text(&params["reason"]), "exception" | "promiseRejection");
        self.pauses += 1;
        Pause {
            serial: self.pauses,
            session: event.session.clone(),
            breakpoint: hit.map(|point| point.number),
            exception: threw.then(|| describe(&params["data"])),
            frames,
        }
    }
}

impl Exceptions {
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Uncaught => "uncaught",
            Self::All => "all",
        }
    }
}

pub fn from_one(from_zero: &Value) -> u64 {
    from_zero.as_u64().unwrap_or_default() + 1
}
