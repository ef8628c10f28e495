//! Screens untrusted YAML in one cheap pass, before anything expands or recurses into it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Parser, ScanError};

use crate::diagnostic::{Diagnostic, Place, Source};

/// A pack's own keys go six deep, and a test's expectations a few more.
const MAX_NESTING: usize = 32;
/// What all aliases together may stand for, in bytes of text.
const MAX_ALIAS_BYTES: usize = 256 << 10;
/// More are not read anyway.
const MAX_DUPLICATES: usize = 20;

/// An open mapping or sequence.
struct Open {
    anchor: usize,
    /// The expanded size of the document where it began.
    start: usize,
    /// For a mapping, the line of each key so far.
    keys: Option<FxHashMap<String, usize>>,
    children: usize,
}

struct Screen<'a> {
    source: &'a Arc<Source>,
    open: Vec<Open>,
    /// The expanded size of each finished anchor.
    anchors: FxHashMap<usize, usize>,
    size: usize,
    aliased: usize,
    duplicates: Vec<Diagnostic>,
}

/// Finds bad syntax, duplicate keys, deep nesting and aliases that blow up.
pub fn screen(source: &Arc<Source>) -> Vec<Diagnostic> {
    let mut screen =
        Screen { source, open: Vec::new(), anchors: FxHashMap::default(), size: 0, aliased: 0, duplicates: Vec::new() };
    let fatal = Parser::new_from_str(&source.text).try_for_each(|step| match step {
        Ok((event, span)) => screen.take(event, span.start.line(), span.start.index()..span.end.index()),
        Err(error) => Err(screen.syntax_fault(&error)),
    });
    screen.duplicates.into_iter().chain(fatal.err()).collect()
}

impl Screen<'_> {
    fn take(&mut self, event: Event, line: usize, at: Range<usize>) -> Result<(), Diagnostic> {
        match event {
            Event::Scalar(text, _, anchor, _) => {
                self.note_key(&text, line, at);
                self.finish(anchor, 1 + text.len());
            }
            Event::Alias(anchor) => {
                // An anchor that is still open holds its own alias, and so has no end.
                let size = self.anchors.get(&anchor).copied().unwrap_or(MAX_ALIAS_BYTES + 1);
                self.aliased += size;
                if self.aliased > MAX_ALIAS_BYTES {
                    let message = format!("aliases expand to more than the limit of {} KB", MAX_ALIAS_BYTES >> 10);
                    return Err(self.fault(message, at).help("share an expression with `let`".to_owned()));
                }
                self.finish(0, size);
            }
            Event::MappingStart(anchor, _) | Event::SequenceStart(anchor, _) => {
                if self.open.len() == MAX_NESTING {
                    return Err(self.too_deep(at));
                }
                let keys = matches!(event, Event::MappingStart(..)).then(FxHashMap::default);
                self.open.push(Open { anchor, start: self.size, keys, children: 0 });
            }
            Event::MappingEnd | Event::SequenceEnd => {
                if let Some(Open { anchor, start, .. }) = self.open.pop() {
                    let inner = std::mem::replace(&mut self.size, start) - start;
                    self.finish(anchor, 1 + inner);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Counts a whole node.
    fn finish(&mut self, anchor: usize, size: usize) {
        self.size += size;
        self.anchors.insert(anchor, size);
        if let Some(parent) = self.open.last_mut() {
            parent.children += 1;
        }
    }

    fn note_key(&mut self, text: &str, line: usize, at: Range<usize>) {
        if let Some(Open { keys: Some(keys), children, .. }) = self.open.last_mut()
            && children.is_multiple_of(2)
            && let Some(first) = keys.insert(text.to_owned(), line)
            && self.duplicates.len() < MAX_DUPLICATES
        {
            let help = format!("it is already on line {first}: join the two, or rename one");
            self.duplicates.push(self.fault(format!("duplicate key `{text}`"), at).help(help));
        }
    }

    fn syntax_fault(&self, error: &ScanError) -> Diagnostic {
        let at = error.marker().index()..error.marker().index() + 1;
        // The scanner reads ahead, and may meet its own limit before any bracket is reported.
        if error.info().contains("recursion limit") {
            return self.too_deep(at);
        }
        super::syntax_fault(error.info(), self.place(at))
    }

    fn too_deep(&self, at: Range<usize>) -> Diagnostic {
        self.fault(format!("the YAML nests deeper than the limit of {MAX_NESTING}"), at)
    }

    fn fault(&self, message: String, at: Range<usize>) -> Diagnostic {
        Diagnostic::error(message).at(self.place(at))
    }

    /// The parser counts characters.
    fn place(&self, at: Range<usize>) -> Place {
        let text = &self.source.text;
        let byte = |index| text.char_indices().nth(index).map_or(text.len(), |(byte, _)| byte);
        Place::new(self.source.clone(), byte(at.start)..byte(at.end))
    }
}
