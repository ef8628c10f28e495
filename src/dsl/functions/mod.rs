//! The function table. Add an entry for a new format, or when three packs need it; try a `let` first.
//!
//! Each example runs as a test on `sample.html`.

mod context;
mod data;
mod lists;
mod measures;
mod nodes;
mod page;
mod parts;
mod prices;
mod text;

use super::signature::Function;

/// The functions under the headings of the reference.
pub static GROUPS: [(&str, &[Function]); 9] = [
    ("The page", page::FUNCTIONS),
    ("Embedded data", data::FUNCTIONS),
    ("From node to node", nodes::FUNCTIONS),
    ("From node to value", measures::FUNCTIONS),
    ("Text in its context", context::FUNCTIONS),
    ("Text", text::FUNCTIONS),
    ("Text in parts", parts::FUNCTIONS),
    ("Prices", prices::FUNCTIONS),
    ("Lists and numbers", lists::FUNCTIONS),
];

/// The page on which the examples run.
#[cfg(feature = "cli")]
pub const SAMPLE: &str = include_str!("sample.html");

pub fn functions() -> impl Iterator<Item = &'static Function> {
    GROUPS.iter().flat_map(|(_, functions)| *functions)
}
