//! The tools that a page declares by WebMCP, as Chromium's `WebMCP` domain reports and calls them.

use std::collections::VecDeque;

use serde_json::{Value, json};

use crate::browser::protocol::{Connection, Event, items, text};

const KEPT_TOOLS: usize = 200;
const KEPT_RESPONSES: usize = 8;

#[derive(Clone)]
pub struct PageTool {
    pub(in crate::browser) target: String,
    pub(in crate::browser) session: String,
    pub(in crate::browser) frame: String,
    pub name: String,
    pub description: String,
    pub schema: Value,
    /// The names of the annotations that are true.
    pub hints: Vec<String>,
    /// A form that the call fills in, and leaves to be sent.
    pub awaits_submit: bool,
}

impl PageTool {
    pub fn is_in_frame(&self) -> bool {
        self.frame != self.target
    }
}

#[derive(Default)]
pub struct PageTools {
    pub(in crate::browser) declared: Vec<PageTool>,
    pub(in crate::browser) responses: VecDeque<Value>,
}

impl PageTools {
    pub(in crate::browser) fn hear(&mut self, connection: &Connection, event: &Event, target: &str) {
        let params = &event.params;
        match event.method.as_str() {
            method @ ("WebMCP.toolsAdded" | "WebMCP.toolsRemoved") => {
                for tool in items(&params["tools"]) {
                    self.declared.retain(|known| tool["frameId"] != known.frame || tool["name"] != known.name);
                    if method == "WebMCP.toolsAdded" && self.declared.len() < KEPT_TOOLS {
                        self.declared.push(declared(tool, &event.session, target));
                    }
                }
            }
            "WebMCP.toolResponded" => {
                self.responses.truncate(KEPT_RESPONSES - 1);
                self.responses.push_front(params.clone());
            }
            "Page.frameNavigated" => {
                let frame = text(&params["frame"]["id"]);
                self.declared.retain(|tool| tool.frame != frame && tool.target != frame);
                // A page that comes back from the cache declares nothing anew.
                if params["type"] == "BackForwardCacheRestore" {
                    connection.send(&event.session, "WebMCP.disable", json!({}));
                    connection.send(&event.session, "WebMCP.enable", json!({}));
                }
            }
            "Page.frameDetached" if params["reason"] != "swap" => {
                self.declared.retain(|tool| params["frameId"] != tool.frame);
            }
            _ => {}
        }
    }
}

fn declared(tool: &Value, session: &str, target: &str) -> PageTool {
    let annotations = tool["annotations"].as_object().into_iter().flatten();
    PageTool {
        target: target.into(),
        session: session.into(),
        frame: text(&tool["frameId"]).into(),
        name: text(&tool["name"]).into(),
        description: text(&tool["description"]).into(),
        schema: tool["inputSchema"].clone(),
        hints: annotations.filter(|(_, value)| **value == true).map(|(name, _)| name.clone()).collect(),
        awaits_submit: tool["backendNodeId"].is_number() && tool["annotations"]["autosubmit"] != true,
    }
}
