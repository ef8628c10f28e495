//! Walks a schema, and fills each place from the facts that its name means.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::convert::{Conversion, Refusal};
use super::facts::{Found, Scope};
use super::lists;
use super::lookup::{Hit, Lookup};
use super::name::{ITEMS, Name};
use super::page::PageFacts;
use super::report::Filled;
use super::shape::{Array, Form, Scalar, Shape};
use crate::extract::Extraction;
use crate::pack::Side;
use crate::render::PageAnalysis;
use crate::text::clip;

/// The characters of a value that a note quotes.
const QUOTED: usize = 60;
/// A list is judged by so many of its items.
const SAMPLED: usize = 20;
/// In bytes. A text with a longer piece between its commas is a sentence, and no list.
const LONGEST_PIECE: usize = 48;

pub fn fill(shape: &Shape, analysis: &PageAnalysis) -> Extraction {
    let glossary = analysis.set.glossary(&analysis.analysis.selection);
    let page = PageFacts::new(analysis, &glossary);
    let filler = Filler { page: &page, names: RefCell::default() };
    let empty = if matches!(shape.forms[0], Form::Array(_)) {
        Value::Array(Vec::new())
    } else {
        Value::Object(Default::default())
    };
    filler.place(&page.scope, &[], shape).finish(shape, empty)
}

struct Filler<'a> {
    page: &'a PageFacts<'a>,
    /// Those of each property, which every item of a list asks for again.
    names: RefCell<FxHashMap<*const Shape, Rc<[Name]>>>,
}

impl<'a> Filler<'a> {
    /// The first of a place's forms that can be filled. The root and a list's items have no names.
    fn place(&self, scope: &Scope, names: &[Name], shape: &'a Shape) -> Filled {
        let mut failure = Filled::default();
        for form in &shape.forms {
            let filled = match form {
                Form::Scalar(scalar) => self.scalar(scope, names, scalar),
                Form::Object(properties) => self.object(scope, names, properties),
                Form::Map(value) => self.map(scope, names, value),
                Form::Array(array) if array.item.properties().is_some() => self.objects(scope, names, array),
                Form::Array(array) => self.scalars(scope, names, array),
            };
            if filled.value.is_some() {
                return filled;
            } else if failure.notes.is_empty() {
                failure = filled;
            }
        }
        failure
    }

    fn lookup(&self, wanted: Option<&'a Scalar>) -> Lookup<'a> {
        Lookup { reader: self.page.reader, wanted }
    }

    /// The facts of the first name that has any.
    fn hits<'n>(
        &self,
        scope: &Scope,
        names: &'n [Name],
        wanted: Option<&'a Scalar>,
    ) -> Option<(&'n Name, Vec<Hit<'a>>)> {
        names.iter().map(|name| (name, self.lookup(wanted).find(scope, &name.words))).find(|(_, hits)| !hits.is_empty())
    }

    fn convert(&self, name: &Name, hit: &Hit, found: &Found, wanted: &'a Scalar) -> Result<Value, Refusal> {
        Conversion { page: self.page, hit, unit: name.unit.as_ref(), wanted }.value(found)
    }

    fn scalar(&self, scope: &Scope, names: &[Name], wanted: &'a Scalar) -> Filled {
        let Some((name, hits)) = self.hits(scope, names, Some(wanted)) else { return Filled::default() };
        let mut note = None;
        for hit in hits {
            if hit.is_contested {
                return Filled::noted(note.or(Some(format!("the page has several values for {}", hit.source))));
            }
            match self.convert(name, &hit, &hit.value, wanted) {
                Ok(value) => return Filled::found(value, hit.source),
                Err(Refusal::Range(cause)) => return Filled::noted(Some(left_out(&hit.value, &hit.source, &cause))),
                Err(Refusal::Type(cause)) => note = note.or_else(|| Some(left_out(&hit.value, &hit.source, &cause))),
            }
        }
        Filled::noted(note)
    }

    /// A property of a nested object is asked for under both names, as `seller: {name}` is by "seller name".
    fn object(&self, scope: &Scope, outer: &[Name], properties: &'a [(String, Shape)]) -> Filled {
        Filled::object(properties.iter().map(|(key, shape)| {
            let read = || self.page.reader.names(key, shape.title.as_deref(), shape.description.as_deref()).into();
            let names = self.names.borrow_mut().entry(std::ptr::from_ref(shape)).or_insert_with(read).clone();
            let Some(outer) = outer.first() else { return (&**key, shape, self.place(scope, &names, shape)) };
            let is_number = shape.forms.iter().any(|form| matches!(form, Form::Scalar(scalar) if scalar.is_number()));
            let nested = |name: &Name| {
                let words =
                    outer.words.iter().filter(|word| !name.words.contains(word)).chain(&name.words).cloned().collect();
                Name { words, unit: name.unit.clone().or(outer.unit.clone().filter(|_| is_number)) }
            };
            (&**key, shape, self.place(scope, &names.iter().map(nested).collect::<Vec<_>>(), shape))
        }))
    }

    /// The first plain form that a value can have.
    fn first_fit(&self, name: &Name, hit: &Hit, found: &Found, shape: &'a Shape) -> Option<Value> {
        shape.forms.iter().find_map(|form| {
            if let Form::Scalar(scalar) = form { self.convert(name, hit, found, scalar).ok() } else { None }
        })
    }

    fn map(&self, scope: &Scope, names: &[Name], shape: &'a Shape) -> Filled {
        let Some((name, hits)) = self.hits(scope, names, None) else { return Filled::default() };
        let filled = |hit: Hit| {
            let Found::Record(facts, _) = &hit.value else { return None };
            let plain = Hit { property: None, asked: None, ..hit.clone() };
            let entries = lists::distinct(facts).into_iter();
            let entries = entries.filter_map(|fact| {
                Some((fact.label.written.clone(), self.first_fit(name, &plain, &fact.value, shape)?))
            });
            let entries: serde_json::Map<_, _> = entries.collect();
            (!entries.is_empty()).then(|| Filled::found(entries.into(), hit.source.clone()))
        };
        hits.into_iter().find_map(filled).unwrap_or_default()
    }

    fn is_page(&self, scope: &Scope) -> bool {
        std::ptr::eq(scope, &self.page.scope)
    }

    /// An array of plain values: a list of that name, a column of the page's list, or a text with commas.
    fn scalars(&self, scope: &Scope, names: &[Name], array: &'a Array) -> Filled {
        let own = [Name { words: vec![ITEMS.to_owned()], unit: None }];
        let names = if names.is_empty() { &own } else { names };
        let found = self.hits(scope, names, None);
        let is_list = |hit: &Hit| matches!(hit.value, Found::List(_));
        if self.is_page(scope) && !found.as_ref().is_some_and(|(_, hits)| hits.iter().any(is_list)) {
            let is_of_items = self.page.reader.glossary.key(&names[0].words, Side::Schema) == Some(ITEMS);
            let of_item = [Name { words: vec![lists::NAME.to_owned()], unit: None }];
            let column = |rows: &Vec<Scope>| {
                let cells =
                    rows.iter().map(|row| self.place(row, if is_of_items { &of_item } else { names }, &array.item));
                Some(cells.filter(|cell| cell.value.is_some()).collect::<Vec<_>>())
                    .filter(|cells| cells.len() * 2 > rows.len())
            };
            let tables = if found.is_none() { self.tables(&[]) } else { Vec::new() };
            if let Some(cells) = [&self.page.items].into_iter().chain(&tables).find_map(column) {
                let source = cells[0].sources[0].clone();
                return bounded(cells, array, |cells| {
                    Filled::found(cells.into_iter().filter_map(|cell| cell.value).collect(), source)
                });
            }
        }
        let Some((name, hits)) = found else { return Filled::default() };
        let Some(hit) = hits.iter().filter(|hit| !hit.is_contested).min_by_key(|hit| !is_list(hit)) else {
            return Filled::noted(Some(format!("the page has several values for {}", hits[0].source)));
        };
        let pieces = pieces(hit);
        let values = pieces.iter().filter_map(|piece| self.first_fit(name, hit, piece, &array.item));
        let items: Vec<_> = values.map(|value| Filled { value: Some(value), ..Filled::default() }).collect();
        let unfit = pieces.len() - items.len();
        let mut filled = bounded(items, array, |items| {
            Filled::found(items.into_iter().filter_map(|item| item.value).collect(), hit.source.clone())
        });
        filled.notes.extend(
            (unfit > 0).then(|| (String::new(), format!("{unfit} of the values of {} do not fit `items`", hit.source))),
        );
        filled
    }

    fn tables(&self, subjects: &[String]) -> Vec<Vec<Scope>> {
        let tables = self.page.tables().iter().enumerate().filter(|(_, table)| !table.columns.is_empty());
        tables.map(|(number, table)| lists::of_table(self.page, number, table, subjects)).collect()
    }

    /// An array of objects: the list of that name, or else the list that has the most of their properties.
    fn objects(&self, scope: &Scope, names: &[Name], array: &'a Array) -> Filled {
        let reader = self.page.reader;
        let key = names.iter().find_map(|name| reader.glossary.key(&name.words, Side::Schema));
        // An item may be called as its list is, or as its class is.
        let mut subjects: Vec<String> = names.iter().map(|name| reader.meaning(&name.words, Side::Schema)).collect();
        subjects.extend(
            array.item.title.iter().map(|title| reader.meaning(&reader.name(title, Side::Schema).words, Side::Schema)),
        );

        let is_general = key.is_none_or(|key| key == ITEMS || reader.is_kind(key));
        subjects.extend(reader.kinds().iter().filter(|_| is_general).cloned());

        let filled = |rows: &[Scope], most: usize| -> Vec<Filled> {
            let row = |row: &Scope| self.place(&Scope { subjects: subjects.clone(), ..row.clone() }, &[], &array.item);
            rows.iter().take(most).map(row).filter(|row| row.value.is_some()).collect()
        };
        let fit = |rows: &[Scope]| {
            filled(rows, SAMPLED)
                .iter()
                .filter_map(|row| row.value.as_ref()?.as_object())
                .map(|row| row.len())
                .max()
                .unwrap_or(0)
        };
        let named =
            self.hits(scope, names, None).into_iter().flat_map(|(_, hits)| hits).filter(|hit| !hit.is_contested);
        let mut chosen = named.map(|hit| lists::of_hit(&hit, reader)).find(|rows| fit(rows) > 0);
        if chosen.is_none() && self.is_page(scope) {
            let asked = array.item.properties().map_or(0, <[_]>::len);
            let is_own = |key: &str| key == ITEMS || scope.subjects.iter().any(|subject| subject == key);
            let mut candidates: Vec<(usize, Vec<Scope>)> = Vec::new();
            // A list that is asked for by a word for it may lack most properties. Any other must have half.
            let mut offer = |rows: Vec<Scope>, is_named: bool| {
                let fit = fit(&rows);
                candidates
                    .extend((fit > 0 && (is_named || fit * 2 >= asked && fit >= asked.min(2))).then_some((fit, rows)));
            };
            if is_general {
                offer(self.page.items.clone(), key.is_some() || names.is_empty());
            }
            if self.page.items.is_empty()
                && key.map_or(names.is_empty(), is_own)
                && scope.subjects.iter().any(|subject| reader.is_kind(subject))
            {
                offer(vec![scope.clone()], key.is_some_and(|key| key != ITEMS));
            }
            self.tables(&subjects).into_iter().for_each(|rows| offer(rows, false));
            // Of lists that fit alike, the listing's comes first, and a table before the page itself.
            chosen = candidates
                .into_iter()
                .rev()
                .max_by_key(|(fit, rows)| (*fit, !self.page.items.is_empty() || rows.len() > 1))
                .map(|(_, rows)| rows);
        }
        bounded(filled(&chosen.unwrap_or_default(), usize::MAX), array, Filled::list)
    }
}

fn left_out(value: &Found, source: &str, cause: &str) -> String {
    match value.text() {
        Some(text) => format!("\"{}\" from {source} {cause}", clip(&text, QUOTED)),
        None => format!("the value from {source} {cause}"),
    }
}

/// The items of a list, or the pieces of a text between its commas.
fn pieces(hit: &Hit) -> Vec<Found> {
    let (Found::Text(text) | Found::Declared(text)) = &hit.value else { return hit.value.items().to_vec() };
    let is_decimal = |at: usize| text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric);
    let marked: String = text
        .char_indices()
        .map(|(at, c)| if c == ',' && !is_decimal(at) || [';', '、', '，'].contains(&c) { '\n' } else { c })
        .collect();
    let pieces: Vec<&str> = marked.lines().map(str::trim).filter(|piece| !piece.is_empty()).collect();
    if pieces.len() < 2 || text.contains("://") || pieces.iter().any(|piece| piece.len() > LONGEST_PIECE) {
        return vec![hit.value.clone()];
    }
    pieces.into_iter().map(|piece| Found::Text(piece.to_owned())).collect()
}

/// Holds items to an array's bounds, and joins them.
fn bounded(mut items: Vec<Filled>, array: &Array, join: impl FnOnce(Vec<Filled>) -> Filled) -> Filled {
    let mut seen = FxHashSet::default();
    items.retain(|item| !array.is_unique || seen.insert(item.value.as_ref().map(Value::to_string)));
    let count = items.len();
    if count < array.fewest.max(1) {
        return Filled::noted((count > 0).then(|| format!("the page has {count} items, fewer than `minItems`")));
    }
    items.truncate(array.most);
    let mut filled = join(items);
    filled.notes.extend(
        (count > array.most)
            .then(|| (String::new(), format!("`maxItems` keeps the first {} of {count} items", array.most))),
    );
    filled
}
