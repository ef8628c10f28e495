//! Sessions for MCP from 2026-07-28 on, which has none of its own: a tool gives a handle, and every call names it.

use rmcp::model::{JsonObject, Tool, ToolAnnotations, object};
use rmcp::transport::common::server_side_http::session_id;
use serde_json::{Value, json};

use super::line::Turn;
use super::sessions::{Denial, Owner, Seat, Sessions};
use crate::driver::LiveError;

pub const OPEN: &str = "open_session";
pub const CLOSE: &str = "close_session";
pub const ARGUMENT: &str = "session";

/// The same tools, each with the handle among its arguments, and the two that give and end one.
pub fn offer(tools: Vec<Tool>, sessions: &Sessions) -> Vec<Tool> {
    let tool = |name: &'static str, description: String, destroys| {
        let hints = ToolAnnotations::new().read_only(false).destructive(destroys);
        Tool::new(name, description, object(json!({"type": "object", "properties": {}}))).with_annotations(hints)
    };
    let opening = format!(
        "Call this first, once. Gives the `{ARGUMENT}` that every other tool needs, which holds your tabs, cookies \
         and refs. It ends after {} s without a call.",
        sessions.quotas.idle.as_secs()
    );
    let closing = tool(CLOSE, "End a session, with its tabs and cookies.".into(), true);
    [tool(OPEN, opening, false)].into_iter().chain(tools.into_iter().chain([closing]).map(with_handle)).collect()
}

fn with_handle(mut tool: Tool) -> Tool {
    let mut schema = tool.schema_as_json_value();
    schema["properties"][ARGUMENT] = json!({"type": "string"});
    let required = schema["required"].as_array().into_iter().flatten().cloned();
    schema["required"] = required.chain([ARGUMENT.into()]).collect();
    tool.input_schema = object(schema).into();
    tool
}

pub fn open(sessions: &Sessions, owner: Owner) -> Result<String, LiveError> {
    let handle = session_id();
    sessions.reserve(owner).map_err(refusal)?.fill(&handle);
    Ok(format!("Give this as `{ARGUMENT}` in every call: {handle}"))
}

pub fn close(sessions: &Sessions, owner: Owner, arguments: &mut JsonObject) -> Result<String, LiveError> {
    sessions.end(&take_handle(arguments)?, owner).map_err(refusal)?;
    Ok("The session has ended.".into())
}

/// Lets a call into the session that it names, and takes the handle out of its arguments.
pub fn admit(sessions: &Sessions, owner: Owner, arguments: &mut JsonObject) -> Result<(Turn, Seat), LiveError> {
    let handle = take_handle(arguments)?;
    let line = sessions.enter(&handle, owner).map_err(refusal)?;
    Ok((line.join(), sessions.begin_call(&handle, owner).map_err(refusal)?))
}

fn take_handle(arguments: &mut JsonObject) -> Result<String, LiveError> {
    match arguments.shift_remove(ARGUMENT) {
        Some(Value::String(handle)) if !handle.is_empty() => Ok(handle),
        _ => Err(LiveError::invalid(format!("Give `{ARGUMENT}`: the handle from {OPEN}."))),
    }
}

fn refusal(denial: Denial) -> LiveError {
    LiveError::invalid(denial.to_string())
}
