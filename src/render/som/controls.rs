//! Writes a control of the map as an element.

use serde_json::{Value, json};

use super::attributes::copy_attributes;
use super::model::Element;
use crate::engine::Action;
use crate::page::Document;
use crate::render::address::harmless;

/// A control with more bytes of text is a card. It goes by its name, and its text is given apart.
const LONGEST_TEXT: usize = 200;
/// A browser makes a text field of any other that is typed into.
const INPUT_TYPES: &str = "color date datetime-local email file month number password range search tel time url week";

pub fn control(document: &Document, action: &Action) -> Element {
    let (tree, node, state) = (document.tree, action.node, &action.state);
    let (role, actions) = role(document, action);
    let mut element = Element::new(role, node, node..tree.end(node));
    (element.actions, element.reference) = (actions.to_vec(), Some(action.reference));

    let shown = match document.readable(node) {
        _ if holds_value(role) => "",
        text if text.len() > LONGEST_TEXT || tree.tag(node) == "input" && role == "button" => &action.name,
        text => text,
    };
    let name = match &action.context {
        Some(context) if action.name.is_empty() => context.clone(),
        Some(context) => format!("{} — {context}", action.name),
        None => action.name.clone(),
    };
    element.label = Some(name).filter(|name| !name.is_empty() && name != shown);
    element.text = Some(shown.to_owned()).filter(|text| !text.is_empty());

    let attr = |name| tree.attr(node, name);
    element.set("href", attr("href").and_then(|href| address(document, href)));
    let kind = INPUT_TYPES.split(' ').find(|kind| attr("type").is_some_and(|own| own.eq_ignore_ascii_case(kind)));
    let kind = kind.unwrap_or("text");
    element.set("input_type", (tree.tag(node) == "input" && role == "text_input" || state.takes_files).then_some(kind));
    let sent = attr("value").filter(|_| matches!(role, "checkbox" | "radio"));
    element.set("value", state.value.as_deref().or(sent));
    element.set("placeholder", attr("placeholder").or(attr("aria-placeholder")));
    element.set("group", attr("name").filter(|_| role == "radio"));
    for (name, holds) in [
        ("required", state.required),
        ("disabled", state.disabled),
        ("checked", state.checked == Some(true)),
        ("multiple", role == "select" && (attr("multiple").is_some() || attr("aria-multiselectable") == Some("true"))),
    ] {
        element.set(name, holds.then_some(true));
    }
    if tree.tag(node) == "select" {
        let options = document.options(node).into_iter().map(|option| match option.is_chosen && !state.private {
            true => json!({"value": option.value, "text": option.text, "selected": true}),
            false => json!({"value": option.value, "text": option.text}),
        });
        element.set("options", Some(options.collect::<Value>()));
    }
    if role == "details" {
        element.set("open", state.expanded);
        element.set("summary", element.text.clone());
    }
    copy_attributes(tree, node, state.is_masked(), &mut element);
    // A page need not use ARIA for these, and the Python SDK's types have no place for it.
    element.hints.extend(state.expanded.map(|is_open| if is_open { "expanded" } else { "collapsed" }));
    element.hints.extend(state.selected.then_some("selected"));
    element.hints.extend(state.invalid.is_some().then_some("error"));
    element.hints.extend(attr("aria-current").filter(|value| !matches!(*value, "" | "false")).map(|_| "active"));
    element
}

/// Whether a control's element already gives all the text in it.
pub fn gives_its_text(document: &Document, action: &Action) -> bool {
    match role(document, action).0 {
        _ if action.role == "listbox" => false,
        role => holds_value(role) || document.readable(action.node).len() <= LONGEST_TEXT,
    }
}

fn holds_value(role: &str) -> bool {
    matches!(role, "text_input" | "textarea" | "select")
}

fn role(document: &Document, action: &Action) -> (&'static str, &'static [&'static str]) {
    let is_multiline = document.tree.attr(action.node, "aria-multiline") == Some("true");
    match (document.tree.tag(action.node), action.role) {
        ("select", _) => ("select", &["select"]),
        ("textarea", _) => ("textarea", &["type", "clear"]),
        (_, "textbox") if is_multiline => ("textarea", &["type", "clear"]),
        ("input", "combobox") => ("text_input", &["type", "clear", "select"]),
        (_, "combobox" | "listbox") => ("select", &["select", "click"]),
        (_, "textbox" | "searchbox" | "spinbutton" | "slider") => ("text_input", &["type", "clear"]),
        (_, "checkbox" | "switch" | "menuitemcheckbox") => ("checkbox", &["toggle"]),
        (_, "radio" | "menuitemradio") => ("radio", &["select"]),
        (_, "link") => ("link", &["click"]),
        ("summary", _) => ("details", &["toggle", "click"]),
        _ => ("button", &["click"]),
    }
}

/// As it is written, unless the document's `url` would make another address of that, as under a `base`.
pub fn address(document: &Document, written: &str) -> Option<String> {
    let (absolute, written) = (harmless(document, written)?, written.trim());
    let joined = document.tree.address().and_then(|url| url.join(written).ok());
    Some(if joined.is_some_and(|joined| joined.as_str() == absolute) { written.into() } else { absolute })
}
