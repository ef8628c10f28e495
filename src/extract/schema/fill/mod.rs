//! Walks a schema, and fills each place from the facts that its name means.

mod arrays;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::convert::{Conversion, Refusal};
use super::facts::{Found, Scope};
use super::lists;
use super::lookup::{Hit, Lookup};
use super::name::Name;
use super::page::PageFacts;
use super::report::Filled;
use super::shape::{Form, Scalar, Shape};
use crate::extract::Extraction;
use crate::render::PageAnalysis;
use crate::text::clip;

/// The characters of a value that a note quotes.
const QUOTED: usize = 60;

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
                return Filled::noted(note.or(Some(contested(&hit))));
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
}

fn contested(hit: &Hit) -> String {
    format!("the page has several values for {}", hit.source)
}

fn left_out(value: &Found, source: &str, cause: &str) -> String {
    match value.text() {
        Some(text) => format!("\"{}\" from {source} {cause}", clip(&text, QUOTED)),
        None => format!("the value from {source} {cause}"),
    }
}
