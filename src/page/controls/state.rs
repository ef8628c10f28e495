//! Reads the state of a control: what it holds, and whether it is on, open, usable and valid.

use super::control::{Control, Gesture};
use super::editor::DrawnEditor;
use super::shape::is_popup;
use crate::page::reading::Prose;
use crate::page::snapshot::{MASK, NodeId, Snapshot, is_password, is_private};
use crate::text::{cards_in, replace_places, tidy};

/// The state of a control.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ControlState {
    /// Never the text of a password or a card number.
    pub value: Option<String>,
    /// The packs say that its value is never shown.
    pub private: bool,
    pub options: Vec<String>,
    /// Absent while it is `mixed`.
    pub checked: Option<bool>,
    pub mixed: bool,
    pub expanded: Option<bool>,
    pub selected: bool,
    pub disabled: bool,
    pub required: bool,
    /// The message on a refused value; empty if the page gives none.
    pub invalid: Option<String>,
    pub takes_files: bool,
    pub gesture: Option<Gesture>,
}

impl ControlState {
    /// Whether any of its value is withheld, which no attribute may then give away.
    pub fn is_masked(&self) -> bool {
        self.private || self.value.as_ref().is_some_and(|value| value.contains(MASK))
    }
}

/// An `option` of a `select`.
pub struct Choice {
    pub value: String,
    pub text: String,
    pub is_chosen: bool,
}

impl Prose<'_> {
    pub fn options(&self, select: NodeId) -> Vec<Choice> {
        let tree = self.tree;
        let choice = |option| {
            let text = self.held_text(option);
            let value = tree.attr(option, "value").unwrap_or(&text).to_owned();
            Choice { value, text, is_chosen: is_on(tree, option, "selected") }
        };
        tree.descendants(select).filter(|&inner| tree.tag(inner) == "option").map(choice).collect()
    }
}

impl Control {
    pub fn state(&self, document: &Prose) -> ControlState {
        let (tree, node) = (document.tree, self.node);
        let has = |name: &str| tree.attr(node, name).is_some();
        let aria = |name: &str| tree.attr(node, name).map(|value| value == "true");
        let options: Vec<NodeId> = match tree.tag(node) {
            "select" => tree.descendants(node).filter(|&inner| tree.tag(inner) == "option").collect(),
            _ => Vec::new(),
        };
        let ticks = is_input(tree, node, "checkbox") || is_input(tree, node, "radio");
        let details = tree.parent(node).filter(|_| tree.tag(node) == "summary");
        let mixed = tree.live(node).is_some_and(|live| live.state.mixed)
            || ["aria-checked", "aria-pressed"].into_iter().any(|name| tree.attr(node, name) == Some("mixed"));
        ControlState {
            value: self.value(document, &options).filter(|value| !value.is_empty()),
            options: options.iter().map(|&option| document.held_text(option)).filter(|text| !text.is_empty()).collect(),
            private: false,
            mixed,
            gesture: self.gesture,
            checked: if mixed {
                None
            } else if ticks {
                Some(is_on(tree, node, "checked"))
            } else {
                aria("aria-checked").or(aria("aria-pressed"))
            },
            expanded: details.map(|details| tree.attr(details, "open").is_some()).or(aria("aria-expanded")),
            selected: aria("aria-selected") == Some(true),
            disabled: has("disabled") || aria("aria-disabled") == Some(true) || is_in_disabled_set(tree, node),
            required: has("required") || aria("aria-required") == Some(true),
            invalid: refusal(document, node),
            takes_files: is_input(tree, node, "file"),
        }
    }

    fn value(&self, document: &Prose, options: &[NodeId]) -> Option<String> {
        let (tree, node) = (document.tree, self.node);
        let drawn = DrawnEditor::of(tree, node).map(|editor| editor.text(tree));
        let current = drawn.as_deref().or_else(|| tree.live(node)?.state.value.as_deref());
        if !options.is_empty() {
            let mut chosen: Vec<_> = options.iter().filter(|&&option| is_on(tree, option, "selected")).collect();
            chosen.extend(options.first().filter(|_| chosen.is_empty() && self.role == "combobox" && !tree.is_live()));
            return Some(chosen.into_iter().map(|&option| document.held_text(option)).collect::<Vec<_>>().join(", "));
        } else if is_input(tree, node, "file") {
            return current?.rsplit('\\').next().map(tidy);
        } else if !matches!(self.role, "textbox" | "searchbox" | "spinbutton" | "slider" | "combobox") {
            return None;
        }
        let written =
            || ["aria-valuetext", "value", "aria-valuenow"].into_iter().find_map(|name| tree.attr(node, name));
        // The search field of a dropdown is empty while the box around it shows the choice.
        let has_shell = self.role == "combobox" && self.face != node && current.is_none_or(str::is_empty);
        let value = current.or_else(written).filter(|_| !has_shell).map_or_else(|| self.shown_value(document), tidy);
        let is_secret = is_password(tree, node) || is_private(tree, node, &value);
        Some(if is_secret && !value.is_empty() { MASK.into() } else { replace_places(&value, cards_in(&value), MASK) })
    }

    /// A drawn dropdown's text is its choice, unless that is all that names it. Its open list is no part of either.
    fn shown_value(&self, document: &Prose) -> String {
        if self.role != "combobox" {
            return document.text(self.node).into_owned();
        }
        let (tree, node) = (document.tree, self.face);
        let list = tree.descendants(node).find(|&inner| is_popup(tree, inner)).unwrap_or(tree.end(node));
        Some(document.text_of(node..list)).filter(|&choice| choice != self.name).unwrap_or_default().to_owned()
    }
}

fn is_input(tree: &Snapshot, node: NodeId, kind: &str) -> bool {
    tree.tag(node) == "input" && tree.attr(node, "type").is_some_and(|own| own.eq_ignore_ascii_case(kind))
}

/// The browser's word on a ticked box or chosen option, or in a file the attribute.
fn is_on(tree: &Snapshot, node: NodeId, attribute: &str) -> bool {
    tree.live(node).map_or_else(|| tree.attr(node, attribute).is_some(), |live| live.state.checked)
}

fn is_in_disabled_set(tree: &Snapshot, node: NodeId) -> bool {
    let mut around = tree.ancestors(node).take_while(|&above| tree.tag(above) != "legend");
    matches!(tree.tag(node), "input" | "select" | "textarea" | "button")
        && around.any(|above| tree.tag(above) == "fieldset" && tree.attr(above, "disabled").is_some())
}

/// The page's own message if it marks the field as invalid, and otherwise the browser's.
fn refusal(document: &Prose, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let browsers = tree.live(node).and_then(|live| live.state.refusal.as_deref()).map(tidy);
    if tree.attr(node, "aria-invalid").is_none_or(|value| matches!(value, "" | "false")) {
        return browsers;
    }
    let message = |attribute| {
        let parts = tree.attr(node, attribute)?.split_whitespace().take(4).filter_map(|id| tree.by_id(id, node));
        Some(tidy(&parts.map(|part| document.readable(part)).collect::<Vec<_>>().join(" ")))
            .filter(|text| !text.is_empty())
    };
    Some(message("aria-errormessage").or_else(|| message("aria-describedby")).or(browsers).unwrap_or_default())
}
