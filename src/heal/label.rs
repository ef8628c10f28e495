//! A control's kind and label, as shadow-web writes them.

use crate::driver::plans::offline::{Item, is_akin};
use crate::page::{NodeId, Snapshot, is_password};
use crate::text::{clip, tidy};

pub const MAX_LABEL_CHARS: usize = 100;

/// It differs from a control's name where a field has a `label` element, or a button both a text and an ARIA label.
pub fn label_of(tree: &Snapshot, node: NodeId) -> String {
    let text: String = tree.descendants(node).filter_map(|inner| tree.own_text(inner)).collect();
    let attr = |name| tree.attr(node, name).unwrap_or_default();
    let sources = [attr("aria-label"), attr("placeholder"), text.as_str(), attr("name"), attr("alt"), attr("value")];
    let label = sources.into_iter().map(tidy).find(|label| !label.is_empty()).unwrap_or_default();
    label.chars().take(MAX_LABEL_CHARS).collect()
}

pub fn kind_of(tree: &Snapshot, node: NodeId) -> String {
    match tree.tag(node) {
        "input" => format!("input[{}]", clip(tree.attr(node, "type").unwrap_or("text"), MAX_LABEL_CHARS)),
        tag => tag.into(),
    }
}

/// A tag, with an input's type as in `input[email]`. A role will do for the tag.
pub struct Kind {
    tag: String,
    input_type: Option<String>,
}

impl Kind {
    pub fn parse(written: &str) -> Self {
        let written = written.to_lowercase();
        let (tag, rest) = written.split_once('[').unzip();
        let input_type = rest.map(|rest| rest.replace("type=", "").replace(['"', '\'', ']', ' '], ""));
        Self { tag: tag.unwrap_or(written.as_str()).trim().into(), input_type }
    }

    pub fn role(&self) -> &str {
        match (self.tag.as_str(), self.input_type.as_deref()) {
            ("a", _) => "link",
            ("select", _) => "combobox",
            ("input", Some("submit" | "button" | "reset" | "image" | "file")) => "button",
            ("input", Some(role @ ("checkbox" | "radio"))) => role,
            ("input", Some("range")) => "slider",
            ("input", Some("number")) => "spinbutton",
            ("input" | "textarea", _) => "textbox",
            // Other elements are in its maps only as buttons.
            ("div" | "span" | "li" | "img" | "summary", _) => "button",
            (role, _) => role,
        }
    }

    pub fn is_of(&self, tree: &Snapshot, item: &Item) -> bool {
        let own_type = tree.attr(item.node, "type").unwrap_or("text");
        let has_tag = tree.tag(item.node) == self.tag
            && self.input_type.as_ref().is_none_or(|wanted| wanted.eq_ignore_ascii_case(own_type));
        has_tag || self.may_become(tree, item) && (item.role == self.role() || self.role() == "textbox")
    }

    /// Whether a redesign may have made this of such a control. A password's field stays one, and a list a list.
    pub fn may_become(&self, tree: &Snapshot, item: &Item) -> bool {
        is_akin(item.role, self.role())
            && is_password(tree, item.node) == (self.input_type.as_deref() == Some("password"))
            && match self.tag.as_str() {
                "input" | "textarea" => tree.tag(item.node) != "select",
                "select" => item.role == "combobox",
                _ => true,
            }
    }
}
