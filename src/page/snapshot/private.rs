//! Tells by HTML's own marks which fields hold what must never be repeated, and masks it in texts.

use std::ops::Range;

use super::index::NodeId;
use super::tree::Snapshot;
use crate::text::{JOINT, is_card_number, merged};

/// Stands for a value that is there but is not shown. Its length says nothing.
pub const MASK: &str = "••••";

const PRIVATE_AUTOCOMPLETE: [&str; 8] = [
    "current-password",
    "new-password",
    "one-time-code",
    "cc-number",
    "cc-csc",
    "cc-exp",
    "cc-exp-month",
    "cc-exp-year",
];

pub fn is_password(tree: &Snapshot, node: NodeId) -> bool {
    tree.attr(node, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("password"))
}

/// Whether a field is for a password or a card, or holds a card's number whatever it is for.
pub fn is_private(tree: &Snapshot, node: NodeId, value: &str) -> bool {
    let mut purposes = tree.attr(node, "autocomplete").unwrap_or_default().split_whitespace();
    is_password(tree, node)
        || purposes.any(|purpose| PRIVATE_AUTOCOMPLETE.iter().any(|private| purpose.eq_ignore_ascii_case(private)))
        || is_card_number(value)
}

#[cfg(feature = "browser")]
impl Snapshot {
    /// All texts, shown or not, each followed by [`JOINT`]. A value that is spread over several elements is whole in it.
    pub(crate) fn joined_text(&self) -> String {
        let mut joined = String::new();
        for text in self.ids().filter_map(|node| self.own_text(node)) {
            joined += text;
            joined.push(JOINT);
        }
        joined
    }

    /// Replaces places of [`Self::joined_text`]. `mask` gets each node's piece of a place, and whether that starts it.
    pub(crate) fn replace_in_text(&mut self, places: Vec<Range<usize>>, mask: impl Fn(&str, bool) -> String) {
        let (places, mut start) = (merged(places), 0);
        for node in self.ids() {
            let Some(text) = self.own_text(node) else { continue };
            let (end, mut replaced, mut copied) = (start + text.len(), String::new(), 0);
            let ahead = &places[places.partition_point(|place| place.end <= start)..];
            for place in ahead.iter().take_while(|place| place.start < end) {
                let (from, to) = (place.start.saturating_sub(start), place.end.min(end) - start);
                replaced += &text[copied..from];
                replaced += &mask(&text[from..to], place.start >= start);
                copied = to;
            }
            if copied > 0 {
                replaced += &text[copied..];
                self.set_text(node, &replaced);
            }
            start = end + JOINT.len_utf8();
        }
    }
}
