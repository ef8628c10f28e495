//! Spells single lines of the text map.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::{exact, exact_value, inert_label};
use crate::engine::{Action, Barrier, Caution, Reading};
use crate::page::{Gesture, NodeId};
use crate::text::clip;

pub(super) const LONGEST_NAME: usize = 80;
const LONGEST_VALUE: usize = 80;
const LONGEST_MESSAGE: usize = 120;
/// Options are cut to the first of these lengths at which they still differ.
const OPTION_LENGTHS: [usize; 3] = [30, 60, 120];
/// Long options are listed up to about this many bytes.
const OPTION_BYTES: usize = 400;
const MOST_OPTIONS: usize = 12;

/// The number of each control.
pub struct Refs(FxHashMap<NodeId, u32>);

impl Refs {
    pub fn of(reading: &Reading) -> Self {
        Self::among(&reading.actions)
    }

    pub fn among<'a>(actions: impl IntoIterator<Item = &'a Action>) -> Self {
        Self(actions.into_iter().map(|action| (action.node, action.reference)).collect())
    }

    pub fn get(&self, node: NodeId) -> Option<u32> {
        self.0.get(&node).copied()
    }
}

pub fn status_line(status: u16) -> String {
    format!("Status: {status}")
}

pub fn hint(barrier: &Barrier, refs: &Refs) -> String {
    let number = barrier.control.and_then(|node| refs.get(node));
    number.map_or_else(|| barrier.hint.clone(), |number| barrier.hint.replace("{ref}", &format!("[{number}]")))
}

pub fn barrier_line(barrier: &Barrier, refs: &Refs) -> String {
    let provider = barrier.provider.as_ref().map(|provider| format!(" ({provider})")).unwrap_or_default();
    format!("Barrier: {}{provider} — {}", barrier.kind, hint(barrier, refs))
}

pub fn caution_hint(caution: &Caution, refs: &Refs) -> String {
    let number = caution.nodes.iter().find_map(|&node| refs.get(node));
    caution.hint.replace("{ref}", &number.map(|number| format!("[{number}]")).unwrap_or_default())
}

pub fn caution_line(caution: &Caution, refs: &Refs) -> String {
    format!("Caution: {} — {}", caution.kind, caution_hint(caution, refs))
}

/// What `execute_action` would usually do with a control of this role.
pub fn verb(action: &Action) -> &'static str {
    match action.role {
        _ if action.state.takes_files => "upload",
        "textbox" | "searchbox" | "spinbutton" | "slider" => "type",
        "combobox" | "listbox" => "select",
        "listitem" | "row" | "group" => match action.state.gesture {
            Some(Gesture::Hover) => "hover",
            Some(Gesture::Drag | Gesture::Drop) => "drag",
            None => "click",
        },
        _ => "click",
    }
}

pub(super) fn name_of(action: &Action, longest: usize) -> String {
    clip(&inert_label(&action.name), longest)
}

pub fn action_line(action: &Action) -> String {
    action_line_in(action, action.context.as_deref().map(inert_label).as_deref())
}

/// The one line of a run of `count` like controls.
pub(super) fn fold_line(first: &Action, count: usize, last: &Action) -> String {
    let name = if last.name == first.name { String::new() } else { format!(" {}", name_of(last, LONGEST_NAME)) };
    action_line_in(first, Some(&format!("first of {count} alike, up to [{}]{name}: use find", last.reference)))
}

/// `context` must be inert.
pub(super) fn action_line_in(action: &Action, context: Option<&str>) -> String {
    let state = &action.state;
    let invalid = state.invalid.as_ref().map(|message| match message.as_str() {
        "" => "invalid".to_owned(),
        message => format!("invalid: {}", inert_label(&clip(message, LONGEST_MESSAGE))),
    });
    let flags = [
        // Links are many, and there is only one thing to do with them.
        Some(verb(action)).filter(|_| action.role != "link" && state.gesture != Some(Gesture::Drop)),
        (state.gesture == Some(Gesture::Drag) && verb(action) != "drag").then_some("drag"),
        (state.gesture == Some(Gesture::Drop)).then_some("drop here"),
        state.mixed.then_some("mixed"),
        state.checked.map(|checked| if checked { "checked" } else { "unchecked" }),
        state.expanded.map(|expanded| if expanded { "expanded" } else { "collapsed" }),
        state.disabled.then_some("disabled"),
        state.required.then_some("required"),
        state.selected.then_some("selected"),
        action.covered.then_some("covered"),
        invalid.as_deref(),
    ];
    let flags: Vec<&str> = flags.into_iter().flatten().collect();
    let name = if action.name.is_empty() { "unnamed".into() } else { name_of(action, LONGEST_NAME) };
    let mut line = format!("[{}] {}: {name}", action.reference, action.role);
    if !flags.is_empty() {
        line += &format!(" ({})", flags.join(", "));
    }
    if let Some(value) = &state.value {
        line += &format!(" = {}", exact_value(value, LONGEST_VALUE));
    }
    if !state.options.is_empty() {
        let list = option_list(&state.options);
        // A lone number in brackets would read as a ref.
        let quote = if list.bytes().all(|byte| byte.is_ascii_digit()) { "\"" } else { "" };
        line += &format!(" [{quote}{list}{quote}]");
    }
    if let Some(context) = context.filter(|context| !context.is_empty()) {
        line += &format!(" — {context}");
    }
    line
}

/// The first options, each as short as it can be without looking like another.
fn option_list(options: &[String]) -> String {
    let distinct = options.iter().collect::<FxHashSet<_>>().len();
    let keeps_apart =
        |&length: &usize| options.iter().map(|option| clip(option, length)).collect::<FxHashSet<_>>().len() == distinct;
    let length = OPTION_LENGTHS.into_iter().find(keeps_apart);
    let short = |option: &String| match length {
        Some(length) => exact(option, length),
        // They differ only far into the text, so its end is kept too.
        None => exact(&without_middle(option, OPTION_LENGTHS[1]), usize::MAX),
    };
    let (mut shown, mut bytes) = (Vec::new(), 0);
    for option in options.iter().take(MOST_OPTIONS).map(short) {
        if bytes > OPTION_BYTES && length != Some(OPTION_LENGTHS[0]) {
            break;
        }
        bytes += option.len();
        shown.push(option);
    }
    shown.extend((options.len() > shown.len()).then(|| format!("+{} more", options.len() - shown.len())));
    shown.join(", ")
}

fn without_middle(text: &str, kept: usize) -> String {
    match text.char_indices().rev().nth(kept).filter(|&(end, _)| end > kept) {
        Some((end, _)) => format!("{}{}", clip(&text[..end], kept / 2), &text[end..]),
        None => text.to_owned(),
    }
}

/// Page text that opens a line must not pass for one of the map's own.
pub fn defused(text: String) -> String {
    const OWN_STARTS: [&str; 14] = [
        "[", "#", "+ ", "```", "URL:", "Title:", "Type:", "Status:", "Barrier:", "Caution:", "Consent:", "Tokens:",
        "Columns:", "Canvas:",
    ];
    if OWN_STARTS.iter().any(|start| text.starts_with(start)) { format!("\\{text}") } else { text }
}
