//! What is watched on each page, and its values there.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::names::{self, BESIDE_DATA};
use super::paths::{at_path, first_key, remove_path, visit};
use crate::diagnostic::did_you_mean;
use crate::render::PAGINATION;
use crate::{ExtractError, Extraction, Extractor, Packs, PageAnalysis};

const USUAL_FIELDS: [&str; 3] = ["price", "currency", "availability"];
/// The names of extractions that are lists.
const ITEMS: &str = "items";
const TABLES: &str = "tables";

/// By the name of each field; null where the page has none.
pub type Values = IndexMap<String, Value>;
pub type Ways = IndexMap<String, Way>;

/// How a field was read. What was read in two ways cannot be compared.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Way {
    kind: String,
    /// The user's own expression, if it found something.
    rule: Option<String>,
    /// The same for each path that was asked for inside it.
    inside: IndexMap<String, Option<String>>,
}

impl Way {
    pub fn agrees_with(&self, other: &Self) -> bool {
        self.kind == other.kind && may_be_same(&self.rule, &other.rule)
    }

    /// A value that was read this way, less the parts that the other way reads differently or not at all.
    pub fn shared_with(&self, other: &Self, value: &Value) -> Value {
        let mut value = value.clone();
        for (path, rule) in &self.inside {
            if !other.inside.get(path).is_some_and(|other| may_be_same(rule, other)) {
                remove_path(&mut value, path);
            }
        }
        value
    }
}

fn may_be_same(rule: &Option<String>, other: &Option<String>) -> bool {
    rule.is_none() || other.is_none() || rule == other
}

pub struct Watched {
    /// In the extraction if there is one, and otherwise in the map.
    paths: IndexSet<String>,
    extractor: Option<Extractor>,
    sections: IndexSet<String>,
}

impl Watched {
    /// With an extractor, `fields` choose among its keys. Fails for a field that no page can have.
    pub fn new(
        fields: &[String],
        sections: &[String],
        extractor: Option<Extractor>,
        packs: &Packs,
    ) -> Result<Self, String> {
        let sections: IndexSet<_> = sections.iter().map(|section| section.trim().to_owned()).collect();
        let fields: Vec<_> = fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty()).collect();
        let paths: IndexSet<String> = match &extractor {
            None if fields.is_empty() && sections.is_empty() => USUAL_FIELDS.map(String::from).into(),
            None => fields.iter().map(|field| names::checked(field, &packs.current())).collect::<Result<_, _>>()?,
            Some(extractor) if fields.is_empty() => {
                paths_of(extractor).iter().map(|path| first_key(path).into()).collect()
            }
            Some(extractor) => fields.iter().map(|field| extracted(field, extractor)).collect::<Result<_, _>>()?,
        };
        match sections.intersection(&paths).next() {
            Some(both) => {
                Err(format!("`{both}` names a field and a section; give the section by its #id or a selector"))
            }
            None => Ok(Self { paths, extractor, sections }),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.paths.iter().chain(&self.sections)
    }

    pub fn sections(&self) -> &IndexSet<String> {
        &self.sections
    }

    /// The paths that an extraction has inside a field, as `*.price`.
    pub fn paths_inside(&self, name: &str) -> Vec<String> {
        let paths = self.extractor.iter().flat_map(paths_of);
        paths.filter_map(|path| Some(path.strip_prefix(name)?.strip_prefix('.')?.to_owned())).collect()
    }

    /// `conceal` masks each text.
    pub fn read(&self, page: &PageAnalysis, conceal: &dyn Fn(&str) -> String) -> Result<(Values, Ways), String> {
        let mut rules = IndexMap::new();
        let data = match &self.extractor {
            None if self.paths.is_empty() => Value::Null,
            None => data_of_map(page),
            Some(extractor) => match extractor.extract(page) {
                Ok(Extraction { data, sources, .. }) => {
                    let sources = sources.into_iter().filter(|_| extractor.has_fixed_sources());
                    rules.extend(sources.map(|(path, rule)| (from_the_top(path), conceal(&rule))));
                    let name = if extractor.takes_tables() { TABLES } else { ITEMS };
                    if data.is_object() { data } else { Value::from_iter([(name, data)]) }
                }
                Err(ExtractError::Page(_)) => Value::Null,
                Err(cause) => return Err(cause.to_string()),
            },
        };
        let fields = self.paths.iter().map(|path| at_path(&data, path));
        let sections = self.sections.iter().map(|name| page.section(name).map(Value::from).unwrap_or_default());
        let mut values: Values = self.names().cloned().zip(fields.chain(sections)).collect();
        for value in values.values_mut() {
            visit(value, &mut |value| {
                if let Value::String(text) = value {
                    *text = conceal(text);
                }
            });
            if value.as_array().is_some_and(Vec::is_empty) {
                *value = Value::Null;
            }
        }
        Ok((values, self.names().map(|name| (name.clone(), self.way(name, &rules))).collect()))
    }

    fn way(&self, name: &str, rules: &IndexMap<String, String>) -> Way {
        let kind = match &self.extractor {
            _ if self.sections.contains(name) => "section",
            Some(_) => "extraction",
            None => "map",
        };
        let with_rule = |path: String| (path.clone(), rules.get(&format!("{name}.{path}")).cloned());
        let inside = self.paths_inside(name).into_iter().map(with_rule).collect();
        Way { kind: kind.into(), rule: rules.get(name).cloned(), inside }
    }

    /// Why a page that gave no value is not likely to give one. Nothing, if pages of its kind can have a watched field.
    pub fn misfit(&self, page: &PageAnalysis) -> Option<String> {
        let names = self.names().map(String::as_str).collect::<Vec<_>>().join(", ");
        let lacks = format!("the page, of type {}, has none of: {names}", page.analysis.page_type());
        if self.extractor.is_some() {
            return Some(format!("{lacks}; try the extraction with `pagelens extract`"));
        } else if self.paths.is_empty() {
            let headings: Vec<_> = page.outline().entries.into_iter().take(20).map(|entry| entry.title).collect();
            return Some(format!(
                "{lacks}; --section can name an #id, a selector or a heading: {}",
                headings.join(", ")
            ));
        }
        let fits = |key| self.paths.iter().any(|path| first_key(path) == key);
        (!names::of_its_type(&page.analysis).any(fits)).then(|| {
            let has = data_of_map(page);
            let has: Vec<_> = has.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect();
            format!("{lacks}; --field can name: {}", has.join(", "))
        })
    }
}

fn paths_of(extractor: &Extractor) -> Vec<String> {
    if extractor.takes_tables() {
        vec![TABLES.into()]
    } else {
        extractor.paths().into_iter().map(from_the_top).collect()
    }
}

fn from_the_top(path: String) -> String {
    if first_key(&path) == "*" { format!("{ITEMS}.{path}") } else { path }
}

fn extracted(field: &str, extractor: &Extractor) -> Result<String, String> {
    let paths = paths_of(extractor);
    let leads_along = |path: &String| {
        let mut steps = path.split('.').zip(field.split('.'));
        steps.all(|(known, given)| known == given || known == "*" && given.parse::<usize>().is_ok())
    };
    if paths.iter().any(leads_along) {
        return Ok(field.to_owned());
    }
    let guess = did_you_mean(field, paths.iter().map(String::as_str)).map(|guess| guess + " ").unwrap_or_default();
    Err(format!("the extraction has no field `{field}`; {guess}--field can name: {}", paths.join(", ")))
}

fn data_of_map(page: &PageAnalysis) -> Value {
    let mut map = page.map().json();
    let mut data = map["data"].take();
    // Controls are numbered anew whenever one is added above them.
    visit(&mut data, &mut |value| drop(value.as_object_mut().map(|record| record.shift_remove("ref"))));
    let beside = BESIDE_DATA.into_iter().map(|key| (key, &map[key]));
    let pagination = map[PAGINATION].as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value));
    for (key, value) in beside.chain(pagination).filter(|(_, value)| !value.is_null()) {
        if data[key].is_null() {
            data[key] = value.clone();
        }
    }
    data
}
