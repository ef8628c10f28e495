//! The lists that an array may be filled from: a field or embedded list, a listing's items, or a table.

use std::rc::Rc;

use super::facts::{Fact, Found, Label, Origin, Scope};
use super::lookup::Hit;
use super::name::Reader;
use super::page::PageFacts;
use crate::extract::tables::{Cell, Table};
use crate::pack::Side;

/// The keys of a label and its value as an item, and of a plain value as one.
pub const NAME: &str = "name";
const VALUE: &str = "value";

/// The items of a list that was found by its name.
pub fn of_hit(hit: &Hit, reader: Reader) -> Vec<Scope> {
    let scope = |facts: &Rc<[Fact]>| Scope::of_record(facts, &hit.source, Vec::new());
    let entry = |key, value: &Found| Fact::keyed(key, value.clone(), reader);
    if let Found::Record(facts, None) = &hit.value
        && hit.property.is_some_and(|property| property.at.iter().any(|path| path == super::page::LABELS))
    {
        let pair = |fact: &&Fact| [entry(NAME, &Found::Text(fact.label.written.clone())), entry(VALUE, &fact.value)];
        return distinct(facts).iter().map(|fact| scope(&pair(fact).into())).collect();
    }
    let item = |item: &Found| match item {
        Found::Record(facts, _) => scope(facts),
        _ => scope(&[entry(VALUE, item)].into()),
    };
    hit.value.items().iter().map(item).collect()
}

/// The first fact of each label, where all of that label agree.
pub fn distinct(facts: &[Fact]) -> Vec<&Fact> {
    let mut by_label: indexmap::IndexMap<&str, Option<&Fact>> = indexmap::IndexMap::new();
    for fact in facts {
        let first = by_label.entry(&fact.label.written).or_insert(Some(fact));
        *first = first.filter(|first| first.value.text() == fact.value.text());
    }
    by_label.into_values().flatten().collect()
}

/// The rows of a table, whose facts are its cells under the names of their columns.
pub fn of_table(page: &PageFacts, number: usize, table: &Table, subjects: &[String]) -> Vec<Scope> {
    let source = match &table.caption {
        Some(caption) => format!("table \"{caption}\", "),
        None => format!("table {}, ", number + 1),
    };
    let column =
        |name: &String| (Label::new(name, Side::Page, subjects, page.reader), Rc::from(format!("column \"{name}\"")));
    let columns: Vec<(Rc<Label>, Rc<str>)> = table.columns.iter().map(column).collect();
    let row = |cells: &Vec<Cell>| {
        let filled = columns.iter().zip(cells).filter(|(_, cell)| !cell.text.is_empty());
        let facts = filled.map(|((label, source), cell)| Fact {
            label: label.clone(),
            value: Found::Text(cell.text.clone()),
            source: source.clone(),
        });
        Scope { layers: vec![(Origin::Shown, facts.collect())], subjects: Vec::new(), source: source.clone() }
    };
    // A cell across the whole table heads a group of rows.
    let is_heading = |cells: &&Vec<Cell>| cells.len() > 1 && cells.iter().all(|cell| cell.node == cells[0].node);
    table.rows.iter().filter(|cells| !is_heading(cells)).map(row).collect()
}
