//! Parses HTML into a snapshot.

mod gathered;
mod tokenize;

use ego_tree::iter::Edge;
use html5ever::{LocalName, local_name};
use scraper::Node;
use url::Url;

use super::error::PageError;
use super::input::{Input, opening};
use super::limits::Limits;
use crate::page::snapshot::{Builder, Room, Snapshot};

pub use tokenize::Syntax;

pub fn is_html(bytes: &[u8]) -> bool {
    let opening = opening(bytes);
    let declared = opening.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let markup = declared.map_or(&*opening, |(_, rest)| rest.trim_start());
    markup.starts_with("<!doctype html") || markup.starts_with("<html")
}

pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| parse(text, Syntax::Html, input.url.clone(), input.limits))
}

pub fn read_xhtml(input: &Input) -> Result<Snapshot, PageError> {
    input.as_text(|text| parse(text, Syntax::Xhtml, input.url.clone(), input.limits))
}

/// Without a `url`, the page's own word is taken.
pub fn parse(html: &str, syntax: Syntax, url: Option<Url>, limits: &Limits) -> Result<Snapshot, PageError> {
    if html.trim().is_empty() {
        return Err(PageError::Empty);
    } else if html.len() > limits.bytes {
        return Err(PageError::TooLarge(limits.bytes));
    }
    let mut snapshot = build(html, syntax, url.or_else(|| saved_from(html)), limits)?;
    if snapshot.address().is_none()
        && let Some(canonical) = canonical(&snapshot)
    {
        snapshot.set_address(canonical);
    }
    Ok(snapshot)
}

fn build(html: &str, syntax: Syntax, url: Option<Url>, limits: &Limits) -> Result<Snapshot, PageError> {
    let parsed = tokenize::tree_of(html, syntax, limits)?;
    let mut depth = 0;
    let mut builder = Builder::new(url, None, None);
    let nodes = parsed.tree.nodes().len();
    builder.reserve(Room { nodes, attributes: nodes, bytes: html.len() });
    let mut inert_template = None;
    for edge in parsed.tree.root().traverse() {
        depth = match edge {
            Edge::Open(node) if node.value().is_element() => depth + 1,
            Edge::Close(node) if node.value().is_element() => depth - 1,
            _ => depth,
        };
        if depth > limits.depth {
            return Err(PageError::TooDeep(limits.depth));
        }
        match edge {
            Edge::Open(node) if inert_template.is_none() => match node.value() {
                Node::Text(text) => builder.text(text, None),
                Node::Element(element) => {
                    let attributes = element.attrs.iter().map(|(name, value)| (lower_case(&name.local), &**value));
                    builder.open(lower_case(&element.name.local), attributes, None);
                    if element.name.local == local_name!("template") && element.attr("shadowrootmode").is_none() {
                        inert_template = Some(node.id());
                    }
                }
                _ => {}
            },
            Edge::Close(node) if node.value().is_element() && inert_template.is_none_or(|id| id == node.id()) => {
                inert_template = None;
                builder.close();
            }
            _ => {}
        }
    }
    Ok(builder.finish())
}

/// The parser restores the mixed case of SVG names such as `viewBox`.
fn lower_case(name: &LocalName) -> LocalName {
    if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase() } else { name.clone() }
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
