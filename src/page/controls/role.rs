//! Says which elements are controls: by their tag or their ARIA role.

use html5ever::local_name;

use crate::page::snapshot::{NodeId, Snapshot};

/// ARIA's widget roles that one can act on.
pub const WIDGET_ROLES: [&str; 17] = [
    "button",
    "checkbox",
    "combobox",
    "link",
    "listbox",
    "menuitem",
    "menuitemcheckbox",
    "menuitemradio",
    "option",
    "radio",
    "searchbox",
    "slider",
    "spinbutton",
    "switch",
    "tab",
    "textbox",
    "treeitem",
];

/// The role that an element's markup gives it, if that is a control's.
pub fn declared(tree: &Snapshot, node: NodeId) -> Option<&'static str> {
    let has = |name: &str| tree.attr(node, name).is_some();
    let written = tree.attr_named(node, &local_name!("role")).unwrap_or_default();
    if let Some(role) = written
        .split_whitespace()
        .find_map(|role| WIDGET_ROLES.into_iter().find(|known| role.eq_ignore_ascii_case(known)))
    {
        return Some(role);
    }
    Some(match tree.tag(node) {
        "a" | "area" if has("href") => "link",
        "button" | "summary" => "button",
        "textarea" => "textbox",
        "select"
            if has("multiple")
                || tree.attr(node, "size").is_some_and(|size| size.parse().is_ok_and(|rows: u32| rows > 1)) =>
        {
            "listbox"
        }
        "select" => "combobox",
        "input" => match tree.attr(node, "type").unwrap_or_default().to_ascii_lowercase().as_str() {
            "hidden" => return None,
            "submit" | "button" | "reset" | "image" | "file" => "button",
            "checkbox" => "checkbox",
            "radio" => "radio",
            "range" => "slider",
            "number" => "spinbutton",
            _ if has("list") => "combobox",
            "search" => "searchbox",
            _ => "textbox",
        },
        _ if tree.attr_named(node, &local_name!("contenteditable")).is_some_and(|value| value != "false") => "textbox",
        // A calendar's days, unless each holds a button.
        _ if written == "gridcell"
            && has("tabindex")
            && tree.descendants(node).all(|inner| !matches!(tree.tag(inner), "button" | "a" | "input")) =>
        {
            "gridcell"
        }
        // What opens a menu may carry the menu's role, or none.
        _ if matches!(written, "" | "menu")
            && tree.attr_named(node, &local_name!("tabindex")) == Some("0")
            && (has("aria-haspopup") || has("aria-expanded")) =>
        {
            "button"
        }
        _ => return None,
    })
}
