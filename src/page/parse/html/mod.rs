//! Parses HTML into a snapshot.

mod compose;
mod gathered;
mod parts;
#[cfg(any(test, fuzzing))]
mod reference;
mod tokenize;
mod unnest;

use url::Url;

use super::error::PageError;
use super::input::{Input, opening};
use super::limits::Limits;
use super::xml;
use crate::page::snapshot::Snapshot;

pub use parts::{Part, Parts, imports, linked_sheet, resolve};
#[cfg(any(test, fuzzing))]
pub use reference::assert_parses_like_html5ever;
pub use tokenize::Syntax;

/// Much HTML claims to be XHTML, so the claim must be borne out.
pub fn is_xhtml(bytes: &[u8]) -> bool {
    let opening = opening(bytes);
    (opening.starts_with("<?xml") || opening.contains("http://www.w3.org/1999/xhtml"))
        && xml::root(&opening).is_some_and(|root| root == "html")
        && xml::is_well_formed(bytes)
}

/// Whether a text has a tag anywhere. `a < b` and `<ada@example.com>` are none.
pub fn has_tag(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b'<', bytes).any(|at| {
        // The zeros are those of UTF-16.
        let mut rest = bytes[at + 1..].iter().take(100).filter(|byte| **byte != 0);
        rest.next().is_some_and(|first| first.is_ascii_alphabetic() || b"!/".contains(first))
            && rest.find(|byte| !byte.is_ascii_alphanumeric() && **byte != b'-').is_none_or(|end| !b"@.:".contains(end))
    })
}

pub fn is_html(bytes: &[u8]) -> bool {
    let opening = opening(bytes);
    let declared = opening.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let markup = declared.map_or(&*opening, |(_, rest)| rest.trim_start());
    markup.starts_with("<!doctype html") || markup.starts_with("<html")
}

pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| parse_with(text, Syntax::Html, input.url.clone(), input.parts, input.limits))
}

pub fn read_xhtml(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| parse_with(text, Syntax::Xhtml, input.url.clone(), input.parts, input.limits))
}

/// Without a `url`, the page's own word is taken.
pub fn parse(html: &str, syntax: Syntax, url: Option<Url>, limits: &Limits) -> Result<Snapshot, PageError> {
    parse_with(html, syntax, url, &Parts::default(), limits)
}

pub fn parse_with(
    html: &str,
    syntax: Syntax,
    url: Option<Url>,
    parts: &Parts,
    limits: &Limits,
) -> Result<Snapshot, PageError> {
    if html.trim().is_empty() {
        return Err(PageError::Empty);
    } else if html.len() > limits.bytes {
        return Err(PageError::TooLarge(limits.bytes));
    }
    let mut snapshot = compose::compose(html, syntax, url.or_else(|| saved_from(html)), parts, limits)?;
    if snapshot.address().is_none()
        && let Some(canonical) = canonical(&snapshot)
    {
        snapshot.set_address(canonical);
    }
    Ok(snapshot.with_source_bytes(html.len()))
}

/// The address in the comment that "Save page as" writes: `<!-- saved from url=(0020)https://example.com/ -->`.
fn saved_from(html: &str) -> Option<Url> {
    let (_, rest) = html[..html.floor_char_boundary(4096)].split_once("<!-- saved from url=(")?;
    web_address(rest.split_once(')')?.1.split_whitespace().next()?)
}

fn canonical(snapshot: &Snapshot) -> Option<Url> {
    let mut links = snapshot.index().with_tag("link").iter();
    web_address(snapshot.attr(*links.find(|&&link| snapshot.attr(link, "rel") == Some("canonical"))?, "href")?)
}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}
