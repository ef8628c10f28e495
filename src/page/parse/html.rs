//! Parses HTML into a snapshot.

use ego_tree::iter::Edge;
use html5ever::{LocalName, local_name};
use scraper::Node;
use url::Url;

use super::error::PageError;
use super::limits::Limits;
use super::tokenize::tree_of;
use crate::page::snapshot::{Builder, Room, Snapshot};

pub fn parse(html: &str, url: Option<Url>, limits: &Limits) -> Result<Snapshot, PageError> {
    let parsed = tree_of(html, limits)?;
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
