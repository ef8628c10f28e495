//! Fills a shape from a page, and keeps account of what was found and what was not.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value};

use super::shape::{Field, Items, Keep, Shape, Wanted, fault, join, name};
use crate::dsl::{Item, List, Page};
use crate::engine::Analysis;
use crate::extract::{ExtractError, Extraction};
use crate::page::Sight;

/// Lists within lists multiply, so the data of one page has a limit.
const MAX_BYTES: usize = 256 << 20;
/// About what a value takes in memory besides its text.
const VALUE_BYTES: usize = 100;
/// How many values after the first are compared with it.
const RIVALS: usize = 8;

/// Gives the values of a field, or the items of a list. An error is a cause with its next step.
pub trait Reader: Sized {
    /// What it keeps while one page is read.
    type Memory: Default;

    fn read(&self, analysis: &Analysis, memory: &mut Self::Memory, it: Option<&Item>) -> Result<List, String>;

    fn source(&self) -> &str;

    /// Whether it reads the page and not the item, and so is the same for all of `items`.
    fn is_page_wide(&self, _: &Analysis, _items: &List) -> Result<bool, String> {
        Ok(false)
    }
}

struct Walk<'a, R: Reader> {
    analysis: &'a Analysis<'a>,
    memory: R::Memory,
    sources: IndexMap<&'a str, &'a str>,
    /// The path of each miss, with `*` and with its positions.
    misses: Vec<(&'a str, String)>,
    /// The lists whose fields have been held against their items.
    checked: IndexSet<&'a str>,
    notes: IndexSet<String>,
    /// For the path of each list, how many of its items gave no value.
    empty_items: IndexMap<&'a str, usize>,
    values: usize,
    bytes: usize,
}

pub fn fill<R: Reader>(shape: &Shape<R>, analysis: &Analysis) -> Result<Extraction, ExtractError> {
    analysis.page.start_afresh();
    let (memory, sources, misses, checked, notes, empty_items, values, bytes) = Default::default();
    let mut walk = Walk::<R> { analysis, memory, sources, misses, checked, notes, empty_items, values, bytes };
    let data = walk.shape(shape, None, "", "")?;
    if data.is_none() && walk.misses.is_empty() {
        walk.misses.push(("*", "*".into()));
    }
    let Walk { sources, misses, mut notes, empty_items, .. } = walk;
    // What was found under a list's path shows that the list is not missing everywhere.
    let is_found = |path: &str| {
        sources.contains_key(path)
            || sources.keys().any(|own| own.strip_prefix(path).is_some_and(|rest| rest.starts_with('.')))
    };
    let missing: IndexSet<String> =
        misses.into_iter().map(|(path, place)| if is_found(path) { place } else { path.to_owned() }).collect();
    for (path, count) in empty_items {
        let list = if path.is_empty() { "the list".into() } else { format!("`{}`", name(path)) };
        notes.insert(format!("{count} of the items of {list} gave no value, and are left out"));
    }
    if analysis.page.has_unread_data() {
        notes.insert("the page embeds more data than the limit, so some of it was not read".into());
    }
    Ok(Extraction {
        data: data.unwrap_or(Value::Array(Vec::new())),
        sources: sources.iter().map(|(&path, &source)| (path.into(), source.into())).collect(),
        missing: missing.into_iter().collect(),
        notes: notes.into_iter().collect(),
    })
}

impl<'a, R: Reader> Walk<'a, R> {
    /// `place` is `path` with the positions that lead here. Nothing, if there is no item.
    fn shape(
        &mut self,
        shape: &'a Shape<R>,
        it: Option<&Item>,
        path: &'a str,
        place: &str,
    ) -> Result<Option<Value>, ExtractError> {
        if let Some(when) = &shape.when
            && !self.read(when, it, path)?.holds()
        {
            if !path.is_empty() {
                return Ok(None);
            }
            self.misses.extend(shape.fields.iter().map(|field| (field.path.as_str(), field.path.clone())));
            self.notes.insert("this is another kind of page than the rules are for: their `when` does not hold".into());
            return Ok(matches!(shape.items, Items::Same).then(|| Map::new().into()));
        }
        let (reader, keep) = match &shape.items {
            Items::Same => return Ok(Some(self.object(shape, it, place)?.into())),
            Items::First(reader) => {
                let items = self.read(reader, it, path)?;
                return items.first().map(|item| Ok(self.object(shape, Some(item), place)?.into())).transpose();
            }
            Items::Each(reader, keep) => (reader, *keep),
        };
        let (items, mut objects) = (self.read(reader, it, path)?, Vec::new());
        if !items.is_empty() && self.checked.insert(path) {
            self.check_fields(shape, &items)?;
        }
        let mut misses_of_last = Vec::new();
        for item in items.iter() {
            let (values, misses) = (self.values, self.misses.len());
            let object = self.object(shape, Some(item), &join(place, objects.len()))?;
            if keep == Keep::All || self.values > values || keep == Keep::Filled && !object.is_empty() {
                objects.push(Value::Object(object));
            } else {
                misses_of_last = self.misses.split_off(misses);
                *self.empty_items.entry(path).or_default() += 1;
            }
        }
        // With items but no values, it is the fields that are missing.
        if objects.is_empty() && path.is_empty() {
            self.misses.append(&mut misses_of_last);
        }
        Ok((!objects.is_empty()).then(|| objects.into()))
    }

    fn check_fields(&mut self, shape: &Shape<R>, items: &List) -> Result<(), ExtractError> {
        for field in &shape.fields {
            let reader = match &field.wanted {
                Wanted::Nested(inner @ Shape { items: Items::Same, .. }) => {
                    self.check_fields(inner, items)?;
                    continue;
                }
                Wanted::Nested(Shape { items: Items::First(reader) | Items::Each(reader, _), .. }) => reader,
                Wanted::First(reader) | Wanted::All(reader) => reader,
            };
            if reader.is_page_wide(self.analysis, items).map_err(|cause| fault(&field.path, cause))? {
                self.notes.insert(format!("`{}` reads the page and not `it`, alike for each item", name(&field.path)));
            }
        }
        Ok(())
    }

    fn object(
        &mut self,
        shape: &'a Shape<R>,
        it: Option<&Item>,
        place: &str,
    ) -> Result<Map<String, Value>, ExtractError> {
        let mut object = Map::new();
        for field in &shape.fields {
            let found = match &field.wanted {
                Wanted::Nested(inner) => self.shape(inner, it, &field.path, &join(place, &field.name))?,
                Wanted::First(reader) | Wanted::All(reader) => self.value(field, reader, it)?,
            };
            self.charge(field.name.len() + VALUE_BYTES / 2, field)?;
            let value = match found {
                Some(value) => value,
                None => {
                    self.misses.push((&field.path, join(place, &field.name)));
                    self.charge(place.len() + field.default.as_ref().map_or(0, size), field)?;
                    let Some(default) = &field.default else { continue };
                    default.clone()
                }
            };
            object.insert(field.name.clone(), value);
        }
        Ok(object)
    }

    fn value(&mut self, field: &'a Field<R>, reader: &'a R, it: Option<&Item>) -> Result<Option<Value>, ExtractError> {
        let (list, page) = (self.read(reader, it, &field.path)?, &self.analysis.page);
        let is_all = matches!(field.wanted, Wanted::All(_));
        let most = if is_all { usize::MAX } else { 1 + RIVALS };
        let mut values = Vec::new();
        for item in list.iter() {
            let value =
                page.whole(|| json(page, item)).map_err(|overrun| fault(&field.path, format!("it {overrun}")))?;
            let kept = value.as_ref().filter(|_| is_all || values.is_empty());
            self.charge(kept.map_or(0, |value| VALUE_BYTES + size(value)), field)?;
            if kept.is_some() && item.node().is_some_and(|node| page.document.sight(node) == Sight::Hidden) {
                let name = name(&field.path);
                self.notes
                    .insert(format!("`{name}` has the text of a hidden element, which `.readable()` would pass over"));
            }
            values.extend(value);
            if values.len() == most {
                break;
            }
        }
        let Some(first) = values.first() else { return Ok(None) };
        self.values += 1;
        self.sources.insert(&field.path, reader.source());
        if !is_all && values.iter().any(|other| other != first) {
            let name = name(&field.path);
            self.notes.insert(format!(
                "`{name}` has the first of several values; write [EXPR] for all, or end it with `.first()`"
            ));
        }
        Ok(Some(if is_all { values.into() } else { values.swap_remove(0) }))
    }

    fn read(&mut self, reader: &R, it: Option<&Item>, path: &str) -> Result<List, ExtractError> {
        reader.read(self.analysis, &mut self.memory, it).map_err(|cause| fault(path, cause))
    }

    fn charge(&mut self, bytes: usize, field: &Field<R>) -> Result<(), ExtractError> {
        self.bytes += bytes;
        if self.bytes <= MAX_BYTES {
            return Ok(());
        }
        Err(fault(&field.path, format!("the data grows past the limit of {} MB; ask for fewer items", MAX_BYTES >> 20)))
    }
}

/// Nothing for an element without text.
fn json(page: &Page, item: &Item) -> Option<Value> {
    Some(match item {
        Item::Text(text) => (**text).into(),
        Item::Number(whole) if *whole == *whole as i64 as f64 => (*whole as i64).into(),
        Item::Number(number) => (*number).into(),
        Item::Bool(value) => (*value).into(),
        Item::Json(json) if json.as_str().is_none() => Some(Value::from(json)).filter(|value| !value.is_null())?,
        Item::Record(entries) => {
            let values = entries.iter().filter_map(|entry| {
                let mut values = entry.value.iter().filter_map(|item| json(page, item));
                Some((&*entry.key, if entry.many { values.collect() } else { values.next()? }))
            });
            values.collect()
        }
        _ => Some(page.text(item)).filter(|text| !text.is_empty())?.into(),
    })
}

fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| VALUE_BYTES + size(item)).sum(),
        Value::Object(entries) => entries.iter().map(|(key, own)| VALUE_BYTES + key.len() + size(own)).sum(),
        _ => 0,
    }
}
