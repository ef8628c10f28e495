//! Turns JSON-LD, microdata, RDFa and `meta` tags into facts.

use std::cell::Cell;

use super::facts::{Fact, Found, Label};
use super::name::Reader;
use crate::pack::Side;
use crate::page::embedded::{Json, untagged};
use crate::text::tidy;

/// References may lead in a circle, and to one object many times.
const MAX_DEPTH: usize = 4;
const MAX_VALUES: usize = 20_000;
const VOCABULARY: [&str; 2] = ["https://schema.org/", "http://schema.org/"];
const ADDRESS: [&str; 5] = ["streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"];

pub struct Embedded<'a> {
    reader: Reader<'a>,
    values: Cell<usize>,
}

impl<'a> Embedded<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        Self { reader, values: Cell::new(0) }
    }

    /// The facts of an object that describes the page's subject.
    pub fn facts(&self, object: &Json) -> Vec<Fact> {
        let kind = self.text(object, "@type").map(|kind| kind + ".").unwrap_or_default();
        let placed = |fact: Fact| Fact { source: format!("embedded {kind}{}", fact.source).into(), ..fact };
        self.entries(object, 0).into_iter().map(placed).collect()
    }

    fn entries(&self, object: &Json, depth: usize) -> Vec<Fact> {
        let mut facts = Vec::new();
        for (key, value) in object.entries().iter().filter(|(key, _)| !key.starts_with('@')) {
            if &**key != "additionalProperty" {
                facts.extend(self.value(value, depth).map(|found| Fact::keyed(key, found, self.reader)));
                continue;
            }
            value.each_item(&mut |pair| {
                if let Some((name, value)) = self.text(pair, "name").zip(self.quantity(pair)) {
                    let label = Label::new(&name, Side::Page, &[], self.reader);
                    facts.push(Fact {
                        label,
                        value: Found::Declared(value),
                        source: format!("{key} \"{name}\"").into(),
                    });
                }
            });
        }
        facts
    }

    fn value(&self, json: &Json, depth: usize) -> Option<Found> {
        let mut items = Vec::new();
        json.each_item(&mut |item| items.extend(self.item(self.reader.page.linked_data().resolve(item), depth)));
        if items.len() < 2 { items.pop() } else { Some(Found::List(items)) }
    }

    fn item(&self, json: &Json, depth: usize) -> Option<Found> {
        self.values.set(self.values.get() + 1);
        match json {
            _ if self.values.get() > MAX_VALUES => None,
            Json::Bool(flag) => Some(Found::Bool(*flag)),
            Json::Object(_) if depth < MAX_DEPTH => {
                Some(Found::Record(self.entries(json, depth + 1).into(), self.summary(json)))
            }
            _ => plain(json).map(Found::Declared),
        }
    }

    /// The text that stands for an object.
    fn summary(&self, object: &Json) -> Option<String> {
        let address = || {
            let holder = object.key("address").map_or(object, |address| self.first(address));
            let parts: Vec<_> = ADDRESS.iter().filter_map(|key| self.text(holder, key)).collect();
            (!parts.is_empty()).then(|| parts.join(", ")).or_else(|| plain(holder))
        };
        if object.has_type("ImageObject") {
            return self.text(object, "url").or_else(|| self.text(object, "contentUrl"));
        }
        let said = || ["reviewBody", "text", "name", "@value"].iter().find_map(|key| self.text(object, key));
        self.quantity(object).or_else(said).or_else(address)
    }

    /// A value or a range, with its unit or currency.
    fn quantity(&self, object: &Json) -> Option<String> {
        let range = || Some(format!("{}–{}", self.text(object, "minValue")?, self.text(object, "maxValue")?));
        let value = self.text(object, "value").or_else(range)?;
        let unit = ["unitText", "unitCode", "currency"].iter().find_map(|key| self.text(object, key));
        let symbol =
            |unit: String| self.reader.glossary.measure(&unit, Side::Page).map_or(unit, |known| known.symbol.clone());
        Some(unit.map_or_else(|| value.clone(), |unit| format!("{value} {}", symbol(unit))))
    }

    fn first<'j>(&'j self, json: &'j Json) -> &'j Json {
        let mut first = None;
        json.each_item(&mut |item| first = first.or(Some(item)));
        self.reader.page.linked_data().resolve(first.unwrap_or(json))
    }

    fn text(&self, object: &Json, key: &str) -> Option<String> {
        plain(self.first(object.key(key)?))
    }
}

/// A scalar without tags. A member of one of schema.org's enumerations is its short name.
fn plain(json: &Json) -> Option<String> {
    let text = json.as_str()?;
    let text = untagged(VOCABULARY.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text));
    (!text.is_empty()).then_some(text)
}

pub fn meta_tags(reader: Reader) -> Vec<Fact> {
    let tree = reader.page.document.tree;
    let fact = |&tag: &_| {
        let name = tree.attr(tag, "property").or_else(|| tree.attr(tag, "name"))?.to_lowercase();
        let content = Some(tidy(tree.attr(tag, "content")?)).filter(|content| !content.is_empty())?;
        Some(Fact {
            label: Label::exact(&name),
            value: Found::Declared(content),
            source: format!("meta {name}").into(),
        })
    };
    tree.index().with_tag("meta").iter().filter_map(fact).collect()
}
