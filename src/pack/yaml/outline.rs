//! The mappings and sequences of a YAML text, each with its bytes.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

pub struct Node {
    /// A block's bytes end with its last value.
    pub span: Range<usize>,
    pub kind: Kind,
    /// Written in brackets.
    pub is_flow: bool,
    /// A sequence's items, or a mapping's keys and values in turn.
    pub children: Vec<Node>,
}

#[derive(PartialEq)]
pub enum Kind {
    Scalar(String),
    Mapping,
    Sequence,
}

impl Node {
    /// The top node, which a text of comments lacks. The text must have passed the screen.
    pub fn of(text: &str) -> Option<Self> {
        // The parser counts characters.
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let byte = |index: usize| offsets.get(index).copied().unwrap_or(text.len());
        let mut open: Vec<Self> = Vec::new();
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let span = byte(span.start.index())..byte(span.end.index());
            let node = |kind| Self { span: span.clone(), kind, is_flow: false, children: Vec::new() };
            let starts_with = |bracket| !span.is_empty() && text[span.start..].starts_with(bracket);
            let after_last = open.last().and_then(|parent| parent.children.last()).map_or(0, |last| last.span.end);
            let done = match event {
                Event::MappingStart(..) => {
                    open.push(Self { is_flow: starts_with('{'), ..node(Kind::Mapping) });
                    continue;
                }
                Event::SequenceStart(..) => {
                    open.push(Self { is_flow: starts_with('['), ..node(Kind::Sequence) });
                    continue;
                }
                Event::MappingEnd | Event::SequenceEnd => {
                    let closed = open.pop()?;
                    let end = if closed.is_flow { past_bracket(text, span.start)? } else { after_last };
                    Self { span: closed.span.start..end, ..closed }
                }
                // A value that is left out is placed at whatever follows it.
                Event::Scalar(value, ..) if is_left_out(&value, &text[span.clone()]) => {
                    Self { span: after_last..after_last, ..node(Kind::Scalar(String::new())) }
                }
                Event::Scalar(value, style, ..) => {
                    let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
                    let quoted =
                        past_quote(&text[span.clone()]).filter(|_| is_quoted).map(|length| span.start + length);
                    let end = quoted.unwrap_or_else(|| text[..span.end].trim_end().len());
                    Self { span: span.start.min(end)..end, ..node(Kind::Scalar(value.into_owned())) }
                }
                Event::Alias(_) => node(Kind::Scalar(String::new())),
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => parent.children.push(done),
                None => return Some(done).filter(|top| top.kind == Kind::Mapping),
            }
        }
        None
    }

    /// A mapping's key and value.
    pub fn entry(&self, name: &str) -> Option<(&Self, &Self)> {
        let is_named = |[key, _]: &&[Self; 2]| matches!(&key.kind, Kind::Scalar(own) if own == name);
        self.children.as_chunks().0.iter().find(is_named).map(|[key, value]| (key, value))
    }
}

/// The length of a quoted text, whose span the parser lets run on over a comment.
fn past_quote(written: &str) -> Option<usize> {
    let bytes = written.as_bytes();
    let (quote, mut at) = (*bytes.first().filter(|first| b"'\"".contains(first))?, 1);
    loop {
        match (quote, bytes.get(at..)?) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => at += 2,
            (_, [own, ..]) if *own == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// The parser puts the end of `[a,]` at the comma, and comments may follow that.
fn past_bracket(text: &str, from: usize) -> Option<usize> {
    let mut at = from + text[from..].find([']', '}', '#'])?;
    while text[at..].starts_with('#') {
        at = next_line(text, at);
        at += text[at..].find([']', '}', '#'])?;
    }
    Some(at + 1)
}

fn is_left_out(value: &str, written: &str) -> bool {
    matches!(value, "" | "~") && !written.starts_with(['~', '\'', '"'])
}

pub fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

pub fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |end| at + end + 1)
}

pub fn column(text: &str, at: usize) -> usize {
    at - line_start(text, at)
}

/// The start of the line after a block's end, and after the comments that are indented as part of the block.
pub fn past_comments(text: &str, end: usize, indent: usize) -> usize {
    let is_inside = |line: &&str| line.trim_start().starts_with('#') && line.find('#') >= Some(indent);
    let start = next_line(text, end);
    start + text[start..].split_inclusive('\n').take_while(is_inside).map(str::len).sum::<usize>()
}
