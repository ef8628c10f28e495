//! Makes a piece of a page's text fit to stand in an answer.

use super::{clip, inert, tidy};

/// On one line, unable to pass for our own marks, and at most `limit` characters long.
pub fn quote(text: &str, limit: usize) -> String {
    clip(&inert(&tidy(text)), limit)
}
