//! Lists and calls the tools that a page declares.

use std::time::Duration;

use serde_json::{Value, json};

use super::probe::{await_record, probe_of, records};
use super::records::page_tools::PageTool;
use super::records::values::{Outcome, describe};
use crate::browser::page::{Page, hindrance};
use crate::browser::protocol::{items, text};
use crate::browser::{Result, lock};

/// Those of the top document come first.
pub fn page_tools(page: &Page) -> Vec<PageTool> {
    let Some(probe) = probe_of(page) else { return Vec::new() };
    let mut tools = lock(&probe.records).tools.declared.clone();
    tools.retain(|tool| tool.target == page.target);
    tools.sort_by_key(PageTool::is_in_frame);
    tools
}

/// None if no answer has come when `limit` is up, or when the page is blocked or left.
pub async fn call_page_tool(page: &Page, tool: &PageTool, input: Value, limit: Duration) -> Result<Option<Outcome>> {
    let commits = page.state(|state| state.commits);
    let params = json!({"frameId": tool.frame, "toolName": tool.name, "input": input});
    let id = page.call_in(&tool.session, "WebMCP.invokeTool", params).await?["invocationId"].take();
    let response = await_record(page, limit, |records| {
        records.tools.responses.iter().find(|response| response["invocationId"] == id).cloned()
    });
    let gone = page.until(|state| (state.commits != commits || hindrance(state).is_some()).then_some(()));
    let response = tokio::select! {
        response = response => response,
        () = gone => records(page).tools.responses.iter().find(|response| response["invocationId"] == id).cloned(),
    };
    Ok(response.map(|response| match (text(&response["status"]), response.get("exception")) {
        ("Completed", _) => Ok(output(&response["output"])),
        (_, Some(exception)) => Err(describe(exception)),
        (status, None) => Err(format!("{status}. {}", text(&response["errorText"]))),
    }))
}

/// Tools return any value, and many return MCP's list of texts.
fn output(value: &Value) -> String {
    let texts: Option<Vec<_>> = items(&value["content"]).map(|part| part["text"].as_str()).collect();
    match (value.as_str(), texts) {
        (Some(plain), _) => plain.into(),
        (_, Some(texts)) if !texts.is_empty() && value["isError"] != true => texts.join("\n"),
        _ => value.to_string(),
    }
}
