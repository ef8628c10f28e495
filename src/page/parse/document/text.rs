//! Writes plain text and data as they stand.

use serde::de::IgnoredAny;

use super::html::{self, Written};
use crate::page::parse::error::PageError;
use crate::page::parse::input::{Input, opening};
use crate::page::parse::stored::is_stored;

/// Text is cut into blocks of about this size, so that a map or a query can take a part of it.
const BLOCK_BYTES: usize = 1500;

pub fn write(input: &Input) -> Result<Written, PageError> {
    input.write(|text| {
        let body: String = if is_running_text(text) {
            text.lines().filter(|line| !is_blank(line)).map(|line| html::element("p", line)).collect()
        } else {
            blocks(text).into_iter().map(|block| html::code(None, block)).collect()
        };
        html::page("text", &input.title(), &body)
    })
}

pub fn is_json(bytes: &[u8]) -> bool {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    opening(bytes).starts_with(['{', '['])
        && serde_json::from_slice::<IgnoredAny>(unmarked).is_ok()
        && !is_stored(bytes)
}

/// One block, so that it can be parsed again.
pub fn write_json(input: &Input) -> Result<Written, PageError> {
    input.write(|text| html::page("JSON", &input.title(), &html::code(Some("json"), text)))
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether each paragraph is one line of words, so that white space lays nothing out.
fn is_running_text(text: &str) -> bool {
    let is_laid_out = |line: &str| line.starts_with(' ') || line.contains('\t') || line.trim_end().contains("   ");
    let mut neighbours = text.lines().zip(text.lines().skip(1));
    neighbours.all(|(line, next)| is_blank(line) || is_blank(next))
        && text.lines().all(|line| is_blank(line) || !is_laid_out(line))
}

/// Cuts at a blank line, or at any line's end where none comes.
fn blocks(text: &str) -> Vec<&str> {
    let (mut blocks, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        end += line.len();
        if end - start >= if is_blank(line) { BLOCK_BYTES } else { 2 * BLOCK_BYTES } || end == text.len() {
            blocks.push(text[start..end].trim_start_matches(['\r', '\n']).trim_end());
            start = end;
        }
    }
    blocks
}
