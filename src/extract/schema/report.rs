//! Keeps account of where values came from, and of what was left out.

use indexmap::IndexMap;
use serde_json::Value;

use super::shape::{Shape, join};
use crate::extract::Extraction;

/// So many notes of a list's items are kept.
const MOST_NOTES: usize = 10;

/// The outcome for one place. Its paths start there.
#[derive(Default)]
pub struct Filled {
    pub value: Option<Value>,
    pub sources: IndexMap<String, String>,
    pub missing: Vec<String>,
    /// Each with its path.
    pub notes: Vec<(String, String)>,
}

fn under(key: &str, path: &str) -> String {
    if path.is_empty() { key.to_owned() } else { join(key, path) }
}

impl Filled {
    pub fn found(value: Value, source: String) -> Self {
        Self { value: Some(value), sources: [(String::new(), source)].into(), ..Self::default() }
    }

    /// A list of plain values, which has one source.
    pub fn values(items: Vec<Self>, source: String) -> Self {
        Self::found(items.into_iter().filter_map(|item| item.value).collect(), source)
    }

    pub fn noted(note: Option<String>) -> Self {
        Self { notes: note.map(|note| (String::new(), note)).into_iter().collect(), ..Self::default() }
    }

    /// An object, unless none of its properties was found.
    pub fn object<'s>(properties: impl Iterator<Item = (&'s str, &'s Shape, Self)>) -> Self {
        let (mut whole, mut entries) = (Self::default(), serde_json::Map::new());
        for (key, shape, part) in properties {
            whole.notes.extend(part.notes.into_iter().map(|(path, note)| (under(key, &path), note)));
            let Some(value) = part.value else {
                whole.missing.extend(shape.paths(key));
                continue;
            };
            entries.insert(key.to_owned(), value);
            whole.sources.extend(part.sources.into_iter().map(|(path, source)| (under(key, &path), source)));
            whole.missing.extend(part.missing.iter().map(|path| under(key, path)));
        }
        Self { value: (!entries.is_empty()).then_some(entries.into()), ..whole }
    }

    /// A list of objects that were all found. What holds of every item is said once, under `*`.
    pub fn list(items: Vec<Self>) -> Self {
        let (mut whole, count) = (Self::default(), items.len());
        let mut sources: IndexMap<&str, Vec<(usize, &String)>> = IndexMap::new();
        let mut missing: IndexMap<&str, Vec<usize>> = IndexMap::new();
        for (at, item) in items.iter().enumerate() {
            item.sources.iter().for_each(|(path, source)| sources.entry(path).or_default().push((at, source)));
            item.missing.iter().for_each(|path| missing.entry(path).or_default().push(at));
            whole.notes.extend(item.notes.iter().map(|(path, note)| (under(&at.to_string(), path), note.clone())));
        }
        for (path, places) in sources {
            if places.iter().all(|(_, source)| *source == places[0].1) {
                whole.sources.insert(under("*", path), places[0].1.clone());
            } else {
                whole
                    .sources
                    .extend(places.into_iter().map(|(at, source)| (under(&at.to_string(), path), source.clone())));
            }
        }
        for (path, places) in missing {
            if places.len() == count {
                whole.missing.push(under("*", path));
            } else {
                whole.missing.extend(places.iter().map(|at| under(&at.to_string(), path)));
            }
        }
        if whole.notes.len() > MOST_NOTES {
            let more = whole.notes.drain(MOST_NOTES..).count();
            whole.notes.push((String::new(), format!("{more} more notes on its items are left out")));
        }
        Self { value: Some(items.into_iter().filter_map(|item| item.value).collect()), ..whole }
    }

    /// The result for a whole schema. `empty` stands where nothing was found.
    pub fn finish(self, shape: &Shape, empty: Value) -> Extraction {
        let whole = |path: String| if path.is_empty() { "*".to_owned() } else { path };
        Extraction {
            missing: if self.value.is_some() { self.missing } else { shape.paths("") },
            data: self.value.unwrap_or(empty),
            sources: self.sources.into_iter().map(|(path, source)| (whole(path), source)).collect(),
            notes: self.notes.into_iter().map(|(path, note)| format!("{}: {note}", whole(path))).collect(),
        }
    }
}
