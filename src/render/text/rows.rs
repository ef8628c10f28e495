//! Spells the rows of tables and lists: the line of a row's leading control, with the row's text and its other refs.

use crate::engine::{Action, Mark, Row};
use crate::page::NodeId;
use crate::render::labels::inert_label;
use crate::render::lines::{LONGEST_NAME, action_line, action_line_in, defused, name_of};
use crate::text::clip;

/// In a row's text, the leading control's words and the name of a control that shows none are cut to this.
const LONGEST_MENTION: usize = 30;
const LONGEST_HEADING: usize = 300;

/// What a row needs to know of the controls in it.
pub trait Controls {
    fn action(&self, node: NodeId) -> &Action;
    fn has_line(&self, node: NodeId) -> bool;
    /// Whether a caution is about some of a row.
    fn is_suspect(&self, row: &Row) -> bool;
}

pub fn heading_line(row: &Row, controls: &impl Controls) -> Option<String> {
    let is_worded = row.text.contains(char::is_alphanumeric);
    is_worded.then(|| clip(&format!("Columns: {}", marked_text(row, controls)), LONGEST_HEADING))
}

pub fn gap_line(count: usize) -> String {
    format!("+ {count} more {}: use find or read_page", if count == 1 { "row" } else { "rows" })
}

pub fn undrawn_line(count: usize) -> Option<String> {
    (count > 0).then(|| format!("+ {count} more of this table, not drawn yet: scroll it"))
}

pub fn row_line(row: &Row, controls: &impl Controls) -> String {
    let Some(lead) = row.lead.map(|node| controls.action(node)) else { return defused(marked_text(row, controls)) };
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>();
    let is_named_in_full = letters(&clip(&lead.name, LONGEST_NAME)).contains(&letters(&row.text));
    if is_named_in_full
        && !controls.is_suspect(row)
        && row.others().all(|node| controls.has_line(node) || controls.action(node).repeat)
    {
        return action_line(lead);
    }
    action_line_in(lead, Some(&marked_text(row, controls)))
}

/// The text with each control's ref in its place.
fn marked_text(row: &Row, controls: &impl Controls) -> String {
    let (mut line, mut plain, mut done) = (String::new(), String::new(), 0);
    for (place, mark) in row.marks.iter().enumerate() {
        let action = controls.action(mark.control);
        plain += &row.text[done..mark.text.start];
        done = mark.text.start;
        if Some(mark.control) == row.lead {
            let own = &row.text[mark.text.clone()];
            let holds_none = row.marks.get(place + 1).is_none_or(|next| next.text.start >= mark.text.end);
            if holds_none && own.trim() == action.name && own.len() <= LONGEST_NAME {
                let opens_the_row = !row.has_columns && row.text[..done].trim().is_empty();
                plain += &if opens_the_row { String::new() } else { clip(own, LONGEST_MENTION) };
                done = mark.text.end;
            }
        } else if !action.repeat {
            // Two harmless parts may together spell one of our marks, so they are made inert as one.
            line += &inert_label(&std::mem::take(&mut plain));
            line += &format!(" {} ", mention(mark, action, controls.has_line(mark.control)));
        }
    }
    line += &inert_label(&(plain + &row.text[done..]));
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let line = line.trim_end_matches([' ', '|']);
    let line = if row.has_columns { line } else { line.trim_start_matches([' ', '|']) };
    if controls.is_suspect(row) { format!("(caution) {line}") } else { line.to_owned() }
}

/// A control's ref, with what neither the row's text nor a line of its own says.
fn mention(mark: &Mark, action: &Action, has_line: bool) -> String {
    let mut words = vec![format!("[{}]", action.reference)];
    // A box is mostly named after its row.
    let goes_by_role =
        action.role != "button" && action.state.checked.is_some() || has_line && action.name.len() > LONGEST_MENTION;
    let name = if goes_by_role { action.role.into() } else { name_of(action, LONGEST_MENTION) };
    words.extend(mark.text.is_empty().then_some(name));
    if !has_line {
        words.extend((action.state.checked == Some(true)).then(|| "(checked)".into()));
        words.extend(action.state.disabled.then(|| "(disabled)".into()));
    }
    words.join(" ")
}
