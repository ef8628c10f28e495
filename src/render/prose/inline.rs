//! Writes inlines as Markdown, in which no text of the page's becomes markup.

use super::escape::{self, longest_backticks};
use crate::page::{Content, Document, Gap, Inline, NodeId, Weight, image_address};
use crate::text::{clip, tidy};

const LONGEST_ALT: usize = 200;
const STRIKE: &str = "~~";

/// Finished Markdown, and the mark that is still to be put around it.
struct Piece {
    gap: Gap,
    text: String,
    mark: &'static str,
}

/// Lines are parted by a bare line break.
pub fn inline(document: &Document, inlines: &[Inline]) -> String {
    // One tilde alone strikes nothing.
    let tildes = |inline: &Inline| match &inline.content {
        _ if inline.struck => 2,
        Content::Text(text) | Content::Formula { tex: text, .. } => text.matches('~').count(),
        _ => 0,
    };
    let has_tildes = inlines.iter().map(tildes).sum::<usize>() > 1;
    let (mut pieces, mut lost) = (Vec::new(), Gap::None);
    for (place, inline) in inlines.iter().enumerate() {
        let goes_on = inlines.get(place + 1).is_some_and(|next| next.gap == Gap::None);
        let text = match &inline.content {
            Content::Text(text) => escape::text(text, has_tildes, goes_on),
            Content::Code(code) => code_span(code),
            Content::Formula { tex, display } => {
                let fence = if *display { "$$" } else { "$" };
                format!("{fence}{}{fence}", escape::tex(tex))
            }
            Content::Note(label) => format!("[^{label}]"),
            Content::Picture(node) => picture(document, *node).unwrap_or_default(),
        };
        lost = lost.max(inline.gap);
        if !text.is_empty() {
            // A bracket of a formula or a note would end the link's text.
            let link = inline
                .link
                .as_deref()
                .filter(|_| !matches!(inline.content, Content::Formula { .. } | Content::Note(_)));
            pieces.push((link, Piece { gap: std::mem::take(&mut lost), text, mark: mark(inline) }));
        }
    }
    let mut linked = Vec::new();
    let mut pieces = pieces.into_iter().peekable();
    while let Some((link, first)) = pieces.next() {
        let Some(address) = link else {
            linked.push(first);
            continue;
        };
        let mut inner = vec![first];
        inner.extend(std::iter::from_fn(|| pieces.next_if(|(own, _)| *own == link)).map(|(_, piece)| piece));
        let mark = if inner.iter().all(|piece| piece.mark == inner[0].mark) { inner[0].mark } else { "" };
        inner.iter_mut().filter(|piece| piece.mark == mark).for_each(|piece| piece.mark = "");
        linked.push(Piece {
            gap: inner[0].gap,
            text: format!("[{}]({})", marked(&inner), escape::address(address)),
            mark,
        });
    }
    marked(&linked)
}

/// Marks do not nest, so that no run of stars can be read in two ways.
fn mark(inline: &Inline) -> &'static str {
    match inline.weight {
        _ if inline.struck => STRIKE,
        Weight { strong: true, emphasis: true } => "***",
        Weight { strong: true, .. } => "**",
        Weight { emphasis: true, .. } => "*",
        _ => "",
    }
}

/// Joins pieces, with each mark where CommonMark would read it as one. Emphasis that it would not is dropped.
fn marked(pieces: &[Piece]) -> String {
    let (mut line, mut last_mark) = (String::new(), "");
    let mut runs = pieces.chunk_by(|a, b| a.mark == b.mark).peekable();
    while let Some(run) = runs.next() {
        let mut text = String::new();
        run.iter().for_each(|piece| append(&mut text, piece.gap, &piece.text));
        let Piece { gap, mark, .. } = run[0];
        let before = line.chars().next_back().filter(|_| gap == Gap::None);
        let after = runs.peek().filter(|next| next[0].gap == Gap::None).and_then(|next| next[0].text.chars().next());
        let flanks = |outer: Option<char>, inner: Option<char>| {
            outer.is_none_or(escape::is_punctuation) || inner.is_some_and(|inner| !escape::is_punctuation(inner))
        };
        let fits = flanks(before, text.chars().next()) && flanks(after, text.chars().next_back());
        let touches = before.is_some() && !last_mark.is_empty();
        let (open, close) = match mark {
            _ if fits && !touches => (mark, mark),
            STRIKE => ("<del>", "</del>"),
            _ => ("", ""),
        };
        append(&mut line, gap, &format!("{open}{text}{close}"));
        last_mark = close;
    }
    line
}

/// Two harmless pieces may together spell a picture, a link or a definition.
fn append(line: &mut String, gap: Gap, text: &str) {
    if gap != Gap::None && !line.is_empty() {
        *line += gap.as_str();
    } else if line.ends_with('!') && text.starts_with('[') {
        line.insert(line.len() - 1, '\\');
    } else if line.ends_with(']') && !line.ends_with("\\]") && text.starts_with(['(', ':']) {
        line.push('\\');
    }
    *line += text;
}

pub fn picture(document: &Document, image: NodeId) -> Option<String> {
    let alt = clip(&tidy(document.tree.attr(image, "alt").unwrap_or_default()), LONGEST_ALT);
    Some(format!("![{}]({})", escape::text(&alt, true, false), escape::address(&image_address(document, image)?)))
}

fn code_span(text: &str) -> String {
    let ticks = "`".repeat(longest_backticks(text) + 1);
    let pad = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}
