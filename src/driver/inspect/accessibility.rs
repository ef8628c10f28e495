//! Chromium's accessibility tree as an outline, with the refs of its controls.

use std::collections::HashMap;

use serde_json::Value;

use super::element::{Subject, find_subject};
use super::guards::redactor;
use super::outcome::Sheet;
use crate::browser::inspect::{self, items, text};
use crate::driver::answer::{Cause, Result};
use crate::driver::privacy::redact::Redactor;
use crate::driver::session::Session;
use crate::driver::view::{Item, View, off_thread};
use crate::page::Handle;

const NAME_CHARS: usize = 200;
const MAX_INDENT: usize = 24;
const STATES: [&str; 11] = [
    "level", "checked", "pressed", "expanded", "selected", "disabled", "required", "invalid", "readonly", "modal",
    "focused",
];

/// The tree of each document, or the part under one element.
pub async fn accessibility(session: &mut Session, subject: Option<Subject>, page: usize) -> Result<Sheet> {
    session
        .within_deadline(async |tabs| {
            let tab = tabs.active()?;
            let (view, root) = match &subject {
                Some(subject) => find_subject(tab, subject).await.map(|(view, spot)| (view, Some(spot.handle)))?,
                None => (tab.look().await?, None),
            };
            let (trees, redactor) = (inspect::accessibility(&tab.page).await?, redactor(tabs).await?);
            off_thread(move || {
                let outlines =
                    trees.iter().filter_map(|(document, nodes)| outline(*document, nodes, root, &view, &redactor));
                match outlines.collect::<Vec<_>>().join("\n## Frame\n") {
                    none if none.is_empty() => Err(Cause::Absent
                        .says("That element is not in the accessibility tree. Try the one around it.")
                        .into()),
                    outlines => Sheet::of(&outlines, page),
                }
            })
            .await?
        })
        .await
}

fn outline(document: u32, nodes: &Value, root: Option<Handle>, view: &View, redactor: &Redactor) -> Option<String> {
    let handle = |node: &Value| node["backendDOMNodeId"].as_i64().map(|node| Handle { document, node });
    let by_id: HashMap<_, _> = items(nodes).map(|node| (text(&node["nodeId"]), node)).collect();
    let controls: HashMap<_, _> = view.controls().iter().map(|control| (view.handle(control.node), control)).collect();
    let top =
        items(nodes).find(|node| if root.is_some() { handle(node) == root } else { node["parentId"].is_null() })?;
    let (mut waiting, mut lines) = (vec![(top, 0, "")], Vec::new());
    while let Some((node, mut depth, mut above)) = waiting.pop() {
        let (role, name) = (text(&node["role"]["value"]), text(&node["name"]["value"]).trim());
        let control = handle(node).and_then(|handle| controls.get(&handle)).copied();
        let says_nothing = match role {
            "StaticText" => name.is_empty() || name == above,
            "generic" | "none" | "LabelText" | "MenuListPopup" => name.is_empty() && control.is_none(),
            _ => matches!(role, "InlineTextBox" | "LineBreak" | "ListMarker"),
        };
        if node["ignored"] != true && !says_nothing {
            lines.push(format!("{}- {}", "  ".repeat(depth.min(MAX_INDENT)), line(node, control, redactor)));
            (depth, above) = (depth + 1, name);
        }
        // The text inside a field is its value, which only the map's own reading may show.
        if property(node, "editable").is_none_or(|kind| kind != "plaintext") {
            let children: Vec<_> = items(&node["childIds"]).filter_map(|id| by_id.get(text(id))).collect();
            waiting.extend(children.into_iter().rev().map(|child| (*child, depth, above)));
        }
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn property<'a>(node: &'a Value, name: &str) -> Option<&'a Value> {
    items(&node["properties"]).find(|property| property["name"] == name).map(|property| &property["value"]["value"])
}

fn line(node: &Value, control: Option<&Item>, redactor: &Redactor) -> String {
    let mut line = control.map(|control| format!("[{}] ", control.reference)).unwrap_or_default();
    line += match text(&node["role"]["value"]) {
        "StaticText" => "text",
        "RootWebArea" => "document",
        role => role,
    };
    let name = redactor.prose(text(&node["name"]["value"]), NAME_CHARS);
    if !name.is_empty() {
        line += &format!(": {name}");
    }
    let state = |name: &str| {
        let value = property(node, name)?;
        match value.as_str().map_or_else(|| value.to_string(), str::to_owned).as_str() {
            "true" => Some(name.to_owned()),
            "false" => matches!(name, "checked" | "pressed" | "expanded").then(|| format!("not {name}")),
            other => Some(format!("{name} {}", redactor.prose(other, 20))),
        }
    };
    let states: Vec<_> = STATES.into_iter().filter_map(state).collect();
    if !states.is_empty() {
        line += &format!(" ({})", states.join(", "));
    }
    if let Some(value) = control.and_then(|control| control.state.value.as_deref()).filter(|value| !value.is_empty()) {
        line += &format!(" = {}", redactor.prose(value, NAME_CHARS));
    }
    match control.map(|control| redactor.prose(&control.name, NAME_CHARS)).filter(|ours| *ours != name) {
        Some(ours) => format!("{line} — in the map: {}", if ours.is_empty() { "unnamed" } else { &ours }),
        None => line,
    }
}
