//! Writes a run of text as Markdown, with its links, emphasis and code.

use std::ops::Range;

use crate::page::{Document, NodeId};
use crate::text::Tidy;

/// The page's own brackets and stars are escaped.
pub fn inline(document: &Document, nodes: Range<NodeId>) -> String {
    let tree = document.tree;
    let mut line = Tidy::default();
    // The open marks, each with the end of its element and the text that closes it.
    let mut open: Vec<(NodeId, String)> = Vec::new();
    // Marks wait for the next text, so that they hug their words and twin neighbours become one.
    let (mut opening, mut closing) = (String::new(), String::new());
    if let Some((start, close)) = enclosing_link(document, &nodes).and_then(|link| marks(document, link)) {
        opening += start;
        open.push((nodes.end, close));
    }
    let mut node = nodes.start;
    while node < nodes.end {
        while let Some((_, close)) = open.pop_if(|(end, _)| *end <= node) {
            closing += &close;
        }
        let text = document.text_of(node..tree.end(node));
        let is_code = tree.tag(node) == "code";
        if text.is_empty() || is_permalink(document, node) {
            node = tree.end(node);
            continue;
        } else if tree.is_element(node) && !is_code {
            if let Some((start, close)) =
                marks(document, node).filter(|(_, close)| open.iter().all(|(_, own)| own != close))
            {
                opening += start;
                open.push((tree.end(node), close));
            }
            node += 1;
            continue;
        }
        let spaced = document.whole_text()[document.text_before(node)..].starts_with(' ');
        let (close, start) = (std::mem::take(&mut closing), std::mem::take(&mut opening));
        if spaced || close != start {
            line.push(&close);
            line.push(if spaced { " " } else { "" });
            line.push(&start);
        }
        line.push(&if is_code { code_span(text) } else { escaped(text) });
        node = tree.end(node);
    }
    line.push(&closing);
    open.iter().rev().for_each(|(_, close)| line.push(close));
    line.finish()
}

/// The link around a whole card. Its headings bear it, and so does its first text.
fn enclosing_link(document: &Document, nodes: &Range<NodeId>) -> Option<NodeId> {
    let tree = document.tree;
    let link = tree.ancestors(nodes.start).find(|&above| tree.tag(above) == "a")?;
    let is_heading = matches!(tree.tag(nodes.start).as_bytes(), [b'h', b'1'..=b'6']);
    (is_heading || document.text_before(link) == document.text_before(nodes.start)).then_some(link)
}

/// A lone sign that links to its own heading.
fn is_permalink(document: &Document, node: NodeId) -> bool {
    document.tree.attr(node, "href").is_some_and(|href| href.starts_with('#'))
        && matches!(document.readable(node), "#" | "¶" | "§" | "🔗")
}

fn marks(document: &Document, element: NodeId) -> Option<(&'static str, String)> {
    match document.tree.tag(element) {
        "b" | "strong" => Some(("**", "**".into())),
        "i" | "em" => Some(("*", "*".into())),
        "del" | "s" => Some(("~~", "~~".into())),
        "a" => {
            let address =
                document.resolve(document.tree.attr(element, "href").filter(|href| !href.starts_with('#'))?)?;
            Some(("[", format!("]({})", address.replace('(', "%28").replace(')', "%29").replace(' ', "%20"))))
        }
        _ => None,
    }
}

fn code_span(text: &str) -> String {
    let ticks = "`".repeat(longest_backticks(text) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        // Only an underscore at the start of a word can open emphasis.
        let opens = c == '_' && !text[..at].trim_end_matches('_').ends_with(char::is_alphanumeric);
        if opens || matches!(c, '\\' | '[' | ']' | '*' | '`' | '<') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
