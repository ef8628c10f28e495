//! Gathers the pieces of a text or an attribute's value, without a copy while they stand in the page as they are.

use std::ops::Range;

use html5ever::tendril::StrTendril;

/// The page that is being parsed.
pub struct Source<'a> {
    html: &'a [u8],
    /// The same text, in a form whose parts share its memory.
    shared: StrTendril,
}

impl<'a> Source<'a> {
    pub fn new(html: &'a str) -> Self {
        Self { html: html.as_bytes(), shared: html.into() }
    }
}

/// At most one of the two holds anything.
#[derive(Default)]
pub struct Gathered {
    verbatim: Range<usize>,
    copied: Vec<u8>,
}

impl Gathered {
    pub fn is_empty(&self) -> bool {
        self.verbatim.is_empty() && self.copied.is_empty()
    }

    pub fn push(&mut self, piece: &[u8], source: &Source) {
        let start = piece.as_ptr().addr().wrapping_sub(source.html.as_ptr().addr());
        if self.is_empty() && start < source.html.len() {
            self.verbatim = start..start + piece.len();
        } else if !self.verbatim.is_empty()
            && (start == self.verbatim.end || source.html[self.verbatim.end..].starts_with(piece))
        {
            self.verbatim.end += piece.len();
        } else {
            self.copied.extend_from_slice(&source.html[std::mem::take(&mut self.verbatim)]);
            self.copied.extend_from_slice(piece);
        }
    }

    pub fn take(&mut self, source: &Source) -> StrTendril {
        let verbatim = std::mem::take(&mut self.verbatim);
        if self.copied.is_empty() {
            return source.shared.try_subtendril(verbatim.start as u32, verbatim.len() as u32).unwrap_or_default();
        }
        let text = tendril(&self.copied);
        self.copied.clear();
        text
    }
}

pub fn tendril(bytes: &[u8]) -> StrTendril {
    // The input is a `str`, and the tokenizer cuts it only at ASCII.
    std::str::from_utf8(bytes).unwrap_or_default().into()
}
