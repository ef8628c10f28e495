//! What a page says, in one form whatever its origin.

use std::rc::Rc;

use rust_decimal::Decimal;

use super::name::{Reader, Unit};
use crate::engine::Datum;
use crate::pack::{Glossary, Side};
use crate::text::Money;

#[derive(Clone)]
pub enum Found {
    /// As a reader sees it.
    Text(String),
    /// As data declares it, where a point is the decimal mark in any language.
    Declared(String),
    Number(Decimal),
    Money(Money),
    Bool(bool),
    List(Vec<Found>),
    /// With the text that stands for it, such as a person's name.
    Record(Rc<[Fact]>, Option<String>),
    /// The main content, which is only worked out if it is asked for.
    Content,
}

/// The name of a fact. A table's rows share those of its columns.
pub struct Label {
    pub written: String,
    pub spelling: String,
    pub meaning: String,
    pub unit: Option<Unit>,
}

#[derive(Clone)]
pub struct Fact {
    pub label: Rc<Label>,
    pub value: Found,
    /// Where it was read. Inside a record, only its key there.
    pub source: Rc<str>,
}

/// How the facts of one origin are found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// Fields and embedded data: by a property's paths, and by its names.
    Data,
    /// Labels, headings and columns: by names.
    Shown,
    /// `meta` tags, whose names mean something else too often: only as a property lists them.
    Meta,
}

/// All that is known of one thing: the page's subject, or an item of a list.
#[derive(Clone, Default)]
pub struct Scope {
    /// The more trusted first.
    pub layers: Vec<(Origin, Rc<[Fact]>)>,
    /// The meanings of the words for the thing itself.
    pub subjects: Vec<String>,
    /// What stands before the source of each fact.
    pub source: String,
}

impl Label {
    /// A label that a page shows, or a key of its data.
    pub fn new(written: &str, side: Side, subjects: &[String], reader: Reader) -> Rc<Self> {
        let name = reader.name(written, side);
        let is_known = |words: &Vec<String>| reader.glossary.key(words, side).is_some();
        let shorter = reader.without_subject(&name.words, subjects, side).filter(|_| !is_known(&name.words));
        let meaning = reader.meaning(shorter.as_ref().unwrap_or(&name.words), side);
        Rc::new(Self { written: written.to_owned(), spelling: name.words.concat(), meaning, unit: name.unit })
    }

    /// A key that only a path leads to.
    pub fn exact(key: &str) -> Rc<Self> {
        Rc::new(Self { written: key.to_owned(), spelling: Glossary::spelling(key), meaning: String::new(), unit: None })
    }
}

impl Fact {
    /// An entry of data. Its keys are in the base language, as those of schemas mostly are.
    pub fn keyed(key: &str, value: Found, reader: Reader) -> Self {
        Self { label: Label::new(key, Side::Schema, &[], reader), value, source: key.into() }
    }
}

impl Found {
    /// A field's value. A control is no data.
    pub fn of(datum: &Datum, reader: Reader) -> Option<Self> {
        Some(match datum {
            Datum::Text(text) => Self::Text(text.clone()),
            Datum::Number(number) => Self::Number(number.to_string().parse().ok()?),
            Datum::Money(money) => Self::Money(money.clone()),
            Datum::Bool(flag) => Self::Bool(*flag),
            Datum::Control(_) => return None,
            Datum::List(items) => Self::List(items.iter().filter_map(|item| Self::of(item, reader)).collect()),
            Datum::Record(entries) => {
                let facts =
                    entries.iter().filter_map(|(key, datum)| Some(Fact::keyed(key, Self::of(datum, reader)?, reader)));
                let has_value = entries.contains_key("value");
                let name = entries
                    .get(if has_value { "value" } else { "name" })
                    .and_then(|name| Self::of(name, reader)?.text());
                Self::Record(facts.collect(), name)
            }
        })
    }

    /// The items of a list; any other value is its own only item.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// A single value as text.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) | Self::Declared(text) => Some(text.clone()),
            Self::Number(number) => Some(number.normalize().to_string()),
            Self::Money(money) => Some(money.to_string()),
            Self::Bool(flag) => Some(flag.to_string()),
            Self::Record(_, text) => text.clone(),
            Self::List(_) | Self::Content => None,
        }
    }
}

impl Scope {
    pub fn of_record(facts: &Rc<[Fact]>, source: &str, subjects: Vec<String>) -> Self {
        Self { layers: vec![(Origin::Data, facts.clone())], subjects, source: format!("{source}, ") }
    }
}
