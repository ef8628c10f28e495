//! Chooses the list that an array stands for, and fills its items.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{Filler, contested};
use crate::extract::schema::facts::{Found, Scope};
use crate::extract::schema::lists;
use crate::extract::schema::lookup::Hit;
use crate::extract::schema::name::{ITEMS, Name};
use crate::extract::schema::report::Filled;
use crate::extract::schema::shape::{Array, Shape};
use crate::pack::Side;

/// A list is judged by so many of its items.
const SAMPLED: usize = 20;
/// In bytes. A text with a longer piece between its commas is a sentence, and no list.
const LONGEST_PIECE: usize = 48;

impl<'a> Filler<'a> {
    fn is_page(&self, scope: &Scope) -> bool {
        std::ptr::eq(scope, &self.page.scope)
    }

    /// An array of plain values: a list of that name, a column of the page's list, or a text with commas.
    pub(super) fn scalars(&self, scope: &Scope, names: &[Name], array: &'a Array) -> Filled {
        let found = self.hits(scope, names, None);
        let is_list = |hit: &Hit| matches!(hit.value, Found::List(_));
        if self.is_page(scope)
            && !found.as_ref().is_some_and(|(_, hits)| hits.iter().any(is_list))
            && let Some(column) = self.column(names, array, found.is_none())
        {
            return column;
        }
        let Some((name, hits)) = found else { return Filled::default() };
        let Some(hit) = hits.iter().filter(|hit| !hit.is_contested).min_by_key(|hit| !is_list(hit)) else {
            return Filled::noted(Some(contested(&hits[0])));
        };
        let pieces = pieces(hit);
        let values = pieces.iter().filter_map(|piece| self.first_fit(name, hit, piece, &array.item));
        let items: Vec<_> = values.map(|value| Filled { value: Some(value), ..Filled::default() }).collect();
        let unfit = pieces.len() - items.len();
        let mut filled = bounded(items, array, |items| Filled::values(items, hit.source.clone()));
        filled.notes.extend(
            (unfit > 0).then(|| (String::new(), format!("{unfit} of the values of {} do not fit `items`", hit.source))),
        );
        filled
    }

    /// One value of each of a listing's items, or perhaps of a table's rows. A word for the items asks for their names.
    fn column(&self, names: &[Name], array: &'a Array, with_tables: bool) -> Option<Filled> {
        let reader = self.page.reader;
        let is_of_items = names.is_empty() || self.key(names).is_some_and(|key| key == ITEMS || reader.is_kind(key));
        let own = [Name { words: vec![lists::NAME.to_owned()], unit: None }];
        let cells = |rows: &Vec<Scope>| {
            let cells = self.rows(rows, reader.kinds(), if is_of_items { &own } else { names }, &array.item);
            (cells.len() * 2 > rows.len()).then_some(cells)
        };
        let tables = if with_tables && !is_of_items { self.tables(&[]) } else { Vec::new() };
        let cells = [&self.page.items].into_iter().chain(&tables).find_map(cells)?;
        let source = cells.first()?.sources.first()?.1.clone();
        Some(bounded(cells, array, |cells| Filled::values(cells, source)))
    }

    fn key(&self, names: &[Name]) -> Option<&'a str> {
        names.iter().find_map(|name| self.page.reader.glossary.key(&name.words, Side::Schema))
    }

    fn tables(&self, subjects: &[String]) -> Vec<Vec<Scope>> {
        let tables = self.page.tables().iter().enumerate().filter(|(_, table)| !table.columns.is_empty());
        tables.map(|(number, table)| lists::of_table(self.page, number, table, subjects)).collect()
    }

    /// The rows of which anything was found.
    fn rows(&self, rows: &[Scope], subjects: &[String], names: &[Name], item: &'a Shape) -> Vec<Filled> {
        let fill = |row: &Scope| self.place(&Scope { subjects: subjects.to_vec(), ..row.clone() }, names, item);
        rows.iter().map(fill).filter(|row| row.value.is_some()).collect()
    }

    /// How many of an item's properties the fullest of a list's first rows has.
    fn fit(&self, rows: &[Scope], subjects: &[String], item: &'a Shape) -> usize {
        let sample = self.rows(&rows[..rows.len().min(SAMPLED)], subjects, &[], item);
        sample.iter().filter_map(|row| Some(row.value.as_ref()?.as_object()?.len())).max().unwrap_or(0)
    }

    /// An array of objects: the list of that name, or else the page's list that has the most of their properties.
    pub(super) fn objects(&self, scope: &Scope, names: &[Name], array: &'a Array) -> Filled {
        let (reader, item) = (self.page.reader, &*array.item);
        // An item may be called as its list is, or as its class is.
        let class = item.title.as_ref().map(|title| reader.name(title, Side::Schema));
        let mut subjects: Vec<_> =
            names.iter().chain(&class).map(|name| reader.meaning(&name.words, Side::Schema)).collect();
        let is_general = self.key(names).is_none_or(|key| key == ITEMS || reader.is_kind(key));
        subjects.extend(reader.kinds().iter().filter(|_| is_general).cloned());

        let named =
            self.hits(scope, names, None).into_iter().flat_map(|(_, hits)| hits).filter(|hit| !hit.is_contested);
        let named = named.map(|hit| lists::of_hit(&hit, reader)).find(|rows| self.fit(rows, &subjects, item) > 0);
        let rows = named.or_else(|| self.is_page(scope).then(|| self.fittest(names, is_general, &subjects, item))?);
        bounded(self.rows(&rows.unwrap_or_default(), &subjects, &[], item), array, Filled::list)
    }

    /// The best of a listing's items, the tables, and the page's subject as an only item. Of equals, the first.
    fn fittest(&self, names: &[Name], is_general: bool, subjects: &[String], item: &'a Shape) -> Option<Vec<Scope>> {
        let (page, key) = (self.page, self.key(names));
        let is_any = names.is_empty() || key == Some(ITEMS);
        let mut kinds = page.scope.subjects.iter().filter(|subject| page.reader.is_kind(subject));
        let is_subject = page.items.is_empty() && kinds.any(|kind| is_any || Some(&**kind) == key);
        // Each with whether it is asked for by a word for it. Then it may lack most properties.
        let listed = is_general.then(|| (page.items.clone(), is_any || key.is_some()));
        let tables = self.tables(subjects).into_iter().map(|rows| (rows, false));
        let only = is_subject.then(|| (vec![page.scope.clone()], !is_any));
        let asked = item.properties().map_or(0, <[_]>::len);
        let judged = |(rows, is_named): (Vec<Scope>, bool)| {
            let (fit, least) = (self.fit(&rows, subjects, item), asked.div_ceil(2).max(asked.min(2)));
            (fit >= if is_named { 1 } else { least }).then_some((fit, rows))
        };
        let lists = listed.into_iter().chain(tables).chain(only).filter_map(judged);
        lists.min_by_key(|(fit, _)| std::cmp::Reverse(*fit)).map(|(_, rows)| rows)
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
