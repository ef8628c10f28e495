//! The lists that an array may be filled from: a field or embedded list, a listing's items, or a table.

use std::rc::Rc;

use super::facts::{Fact, Found, Label, Origin, Scope};
use super::lookup::Hit;
use super::name::Reader;
use super::page::PageFacts;
use crate::extract::tables::{Cell, Table};
use crate::pack::Side;

/// The keys of the properties that items get from their place, and not from a name of their own.
pub const NAME: &str = "name";
const TITLE: &str = "title";
const URL: &str = "url";
const VALUE: &str = "value";
/// In characters.
const SHORTEST_STEM: usize = 3;
const LONGEST_ENDING: usize = 3;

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
    let means = |key: &str| columns.iter().position(|(label, _)| label.meaning == key);
    // In a list of `plans`, the column "Plan" has their names.
    let is_subject = |(label, _): &(Rc<Label>, _)| subjects.iter().any(|subject| is_form_of(subject, &label.meaning));
    let named = means(NAME).or_else(|| means(TITLE)).or_else(|| columns.iter().position(is_subject));
    let [name, url] =
        [NAME, URL].map(|key| means(key).is_none().then(|| Label::new(key, Side::Schema, &[], page.reader)));
    let row = |cells: &Vec<Cell>| {
        let fact = |at: usize, label: &Rc<Label>, text: String| Fact {
            label: label.clone(),
            value: Found::Text(text),
            source: columns[at].1.clone(),
        };
        let texts = cells.iter().take(columns.len()).enumerate().filter(|(_, cell)| !cell.text.is_empty());
        let mut facts = Vec::new();
        for (at, cell) in texts {
            facts.push(fact(at, &columns[at].0, cell.text.clone()));
            if Some(at) == named {
                facts.extend(name.as_ref().map(|label| fact(at, label, cell.text.clone())));
                facts.extend(url.as_ref().and_then(|label| Some(fact(at, label, only_link(page, cell)?))));
            }
        }
        Scope { layers: vec![(Origin::Shown, facts.into())], subjects: Vec::new(), source: source.clone() }
    };
    // A cell across the whole table heads a group of rows.
    let is_heading = |cells: &&Vec<Cell>| cells.len() > 1 && cells.iter().all(|cell| cell.node == cells[0].node);
    table.rows.iter().filter(|cells| !is_heading(cells)).map(row).collect()
}

/// Whether two words differ only in their endings, as a plural does from its singular.
fn is_form_of(a: &str, b: &str) -> bool {
    let stem = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let (a, b) = (a.chars().count(), b.chars().count());
    stem >= SHORTEST_STEM && a.min(b) - stem <= 1 && a.max(b) - stem <= LONGEST_ENDING
}

/// Where a cell leads, if all its text is one link.
fn only_link(page: &PageFacts, cell: &Cell) -> Option<String> {
    let document = &page.reader.page.document;
    let mut links = document.tree.descendants(cell.node?).filter(|&node| document.readable(node) == cell.text);
    document.resolve(links.find_map(|node| document.tree.attr(node, "href"))?)
}
