//! Finds where each key and value stands in a YAML text, which serde_yaml does not keep.

use std::ops::Range;

use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Parser};

/// The bytes of an entry's key and value. An item of a sequence is its own key.
#[derive(Debug, Clone)]
pub struct Position {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// Positions by the path of keys and indexes that leads to them.
#[derive(Debug, Default)]
pub struct Positions(FxHashMap<Vec<String>, Position>);

enum Open {
    /// With the key whose value comes next.
    Mapping(Option<(String, Range<usize>)>),
    /// With the number of items so far.
    Sequence(usize),
}

impl Positions {
    /// Reads as far as the text is sound.
    pub fn of(text: &str) -> Self {
        // The parser counts characters.
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let byte = |index: usize| offsets.get(index).copied().unwrap_or(text.len());
        let (mut positions, mut open, mut path) = (Self::default(), Vec::new(), Vec::new());
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let value = byte(span.start.index())..byte(span.end.index());
            let opened = match event {
                Event::MappingEnd | Event::SequenceEnd => {
                    open.pop();
                    path.pop();
                    continue;
                }
                Event::Scalar(key, ..) if let Some(Open::Mapping(next @ None)) = open.last_mut() => {
                    *next = Some((key.into_owned(), value));
                    continue;
                }
                Event::MappingStart(..) => Some(Open::Mapping(None)),
                Event::SequenceStart(..) => Some(Open::Sequence(0)),
                Event::Scalar(..) | Event::Alias(_) => None,
                _ => continue,
            };
            if let Some(parent) = open.last_mut() {
                let (name, key) = match parent {
                    Open::Mapping(next) => next.take().unwrap_or_default(),
                    Open::Sequence(count) => (std::mem::replace(count, *count + 1).to_string(), value.clone()),
                };
                path.push(name);
                positions.0.insert(path.clone(), Position { key, value });
                path.pop_if(|_| opened.is_none());
            }
            open.extend(opened);
        }
        positions
    }

    /// The position at a path, or at the longest part of it that is there.
    pub fn nearest(&self, path: &[String]) -> Option<&Position> {
        (1..=path.len()).rev().find_map(|length| self.0.get(&path[..length]))
    }
}
