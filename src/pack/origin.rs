//! Where a rule was written: its pack, and the path of keys to it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::yaml::positions::{Position, Positions};
use crate::diagnostic::{Diagnostic, Place, Source};

/// The kinds of pack, each of which is laid over those before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tier {
    Generic,
    Locale,
    Platform,
    Site,
}

#[derive(Debug)]
struct File {
    source: Arc<Source>,
    tier: Tier,
    /// Only faults and explanations need positions, so a sound pack is parsed once.
    positions: OnceLock<Positions>,
    moves: Vec<Move>,
}

/// An entry that migration gave another section and key, and the section and key at which its file has it.
pub type Move = ([String; 2], [String; 2]);

#[derive(Debug, Clone)]
pub struct Origin {
    file: Arc<File>,
    path: Arc<[Arc<str>]>,
}

impl Origin {
    /// The top of a pack.
    pub fn new(source: Arc<Source>, tier: Tier) -> Self {
        Self::migrated(source, tier, Vec::new())
    }

    /// The top of a pack that is read in another shape than its file has. Places are still those in the file.
    pub(super) fn migrated(source: Arc<Source>, tier: Tier, moves: Vec<Move>) -> Self {
        Self { file: Arc::new(File { source, tier, positions: OnceLock::new(), moves }), path: Arc::default() }
    }

    /// The origin of what stands under a key or an index.
    pub fn join(&self, key: impl ToString) -> Self {
        Self { file: self.file.clone(), path: self.path.iter().cloned().chain([key.to_string().into()]).collect() }
    }

    pub fn pack(&self) -> &str {
        &self.file.source.name
    }

    /// Whether both are in the same file.
    pub fn shares_file(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.file, &other.file)
    }

    pub(super) fn lies_under(&self, other: &Self) -> bool {
        self.shares_file(other) && self.path.starts_with(&other.path)
    }

    /// A number that only the origins in this file have.
    pub(super) fn file_number(&self) -> usize {
        Arc::as_ptr(&self.file).addr()
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.file.source
    }

    pub fn tier(&self) -> Tier {
        self.file.tier
    }

    /// The path of keys, as in `fields/product.sku/from/reference`.
    pub fn path(&self) -> String {
        self.path.join("/")
    }

    fn position(&self) -> Position {
        let positions = self.file.positions.get_or_init(|| Positions::of(&self.file.source.text));
        let mut path: Vec<String> = self.path.iter().map(ToString::to_string).collect();
        if let Some((_, written)) = self.file.moves.iter().find(|(read, _)| path.starts_with(read)) {
            path.splice(..written.len(), written.clone());
        }
        positions.nearest(&path).cloned().unwrap_or(Position { key: 0..0, value: 0..0 })
    }

    pub fn key_place(&self) -> Place {
        Place::new(self.file.source.clone(), self.position().key)
    }

    pub fn value_place(&self) -> Place {
        Place::new(self.file.source.clone(), self.position().value)
    }

    /// The place of a part of this origin's value, which YAML may have quoted, escaped or folded.
    pub fn place_within(&self, value: &str, part: Range<usize>) -> Place {
        let start = self.position().value.start;
        let source = &self.file.source.text;
        let mut written = source[start..].char_indices().map(|(at, c)| (start + at, c));
        let mut span = None;
        for (at, c) in value.char_indices().take_while(|(at, _)| *at < part.end.max(part.start + 1)) {
            let found = (!c.is_whitespace()).then(|| written.find(|(_, own)| *own == c)).flatten();
            if let Some((offset, _)) = found {
                let end = offset + c.len_utf8();
                span = Some(match span {
                    Some(Range { start, .. }) if at > part.start => start..end,
                    _ if at >= part.start => offset..end,
                    // Before the part: a fault at the very end points just past the last character.
                    _ => end..end,
                });
            }
        }
        Place::new(self.file.source.clone(), span.unwrap_or(start..start))
    }

    /// An error at this origin's key.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.key_place())
    }
}
