//! The arguments of the `inspect` tools. Their doc comments are what a model reads.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::driver::inspect::{Exceptions, Level};
use crate::tools::lenient::{Json, Ref};
use crate::tools::schema::JsonObject;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LogAction {
    Console,
    Network,
    Request,
    Clear,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Logs {
    pub action: LogAction,
    /// A text that the line must hold
    pub filter: Option<String>,
    /// console: the least level
    pub level: Option<Level>,
    /// network: document, fetch, xhr, script, stylesheet, image... clear: console or network; default both
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// network: only failures and statuses from 400
    #[serde(default)]
    pub failed: bool,
    /// Only entries after this #number
    pub after: Option<u64>,
    /// The latest so many; default 50
    pub limit: Option<usize>,
    /// request: its #number
    pub id: Option<u64>,
    /// request: also show what was sent and received
    #[serde(default)]
    pub bodies: bool,
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NetworkAction {
    Replay,
    Block,
    Mock,
    Modify,
    Routes,
    Unroute,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Network {
    pub action: NetworkAction,
    /// replay: the request's #number. unroute: the route's, or none for all
    pub id: Option<u32>,
    /// block, mock, modify: a part of the URL, or all of it with * for anything
    pub pattern: Option<String>,
    /// replay: another URL, absolute or relative
    pub url: Option<String>,
    /// replay: the method to send. block, mock, modify: the only one to match
    pub method: Option<String>,
    /// block, mock, modify: the only ones to match, such as ["image", "fetch"]
    #[serde(default)]
    pub types: Vec<String>,
    /// modify: the method to send
    pub new_method: Option<String>,
    /// JSON object to send, or to answer with. In a request, "" removes one
    pub headers: Option<Json<JsonObject>>,
    /// To send, or to answer with
    #[schemars(with = "Option<String>")]
    pub body: Option<Value>,
    /// modify: set the keys of body in the request's own JSON
    #[serde(default)]
    pub merge: bool,
    /// mock: default 200
    pub status: Option<u16>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PageAction {
    Performance,
    Resources,
    Accessibility,
    Links,
    Robots,
    Status,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InspectPage {
    pub action: PageAction,
    /// resources, links: a text that the line must hold
    pub filter: Option<String>,
    /// accessibility: only what is under this CSS selector's first match
    pub selector: Option<String>,
    /// robots: default is the current page
    pub url: Option<String>,
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ElementAction {
    Html,
    Styles,
    Hover,
    Highlight,
    Unhighlight,
    SetCss,
    SetHtml,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct InspectElement {
    pub action: ElementAction,
    #[serde(rename = "ref")]
    pub control: Option<Ref>,
    /// In place of ref: a CSS selector's first match
    pub selector: Option<String>,
    /// styles: such as ["color", "grid-*"]; default is the usual ones
    #[serde(default)]
    pub properties: Vec<String>,
    /// set_css: declarations. set_html: the markup that replaces the element
    pub value: Option<String>,
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Evaluate {
    /// JavaScript; await works. With ref or selector: one expression, in which `element` is that element
    pub expression: String,
    #[serde(rename = "ref")]
    pub control: Option<Ref>,
    pub selector: Option<String>,
    /// While paused: the stack frame; default 0
    pub frame: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DebuggerAction {
    Status,
    Scripts,
    Source,
    SetBreakpoint,
    RemoveBreakpoint,
    PauseOnExceptions,
    Pause,
    Resume,
    StepOver,
    StepInto,
    StepOut,
    Variables,
    Stop,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Debugger {
    pub action: DebuggerAction,
    /// scripts, source, set_breakpoint: a part of the script's URL, before any ?
    pub url: Option<String>,
    /// From 1
    pub line: Option<u32>,
    pub column: Option<u32>,
    /// set_breakpoint: pause only if this expression is true
    pub condition: Option<String>,
    /// remove_breakpoint: its number
    pub id: Option<u32>,
    /// pause_on_exceptions: default uncaught
    pub exceptions: Option<Exceptions>,
    /// variables: the stack frame; default 0
    pub frame: Option<usize>,
    /// variables: an object to open, such as cart.items.0
    pub path: Option<String>,
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToolAction {
    List,
    Call,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PageTools {
    pub action: ToolAction,
    pub name: Option<String>,
    /// JSON object, as the tool's schema asks
    pub input: Option<Json<JsonObject>>,
    pub page: Option<usize>,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum HumanAction {
    Point,
    Finish,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AskHuman {
    pub action: HumanAction,
    /// One sentence, shown in the window
    pub message: String,
    /// Seconds; default 120
    pub timeout: Option<u64>,
}
