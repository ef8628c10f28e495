//! Reads the CSS schemas of crawl4ai, and finds their values.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::shape::{Field, Items, Keep, Shape, Wanted, check_depth, fault, join};
use super::walk::Reader;
use crate::dsl::{Item, List, Pattern, Scope};
use crate::engine::Analysis;
use crate::extract::ExtractError;
use crate::pack::Names;
use crate::page::{Document, NodeId, Selector};

/// How many elements the selectors of one schema may look at on one page.
const MAX_VISITS: usize = 200_000_000;
const TYPES: &str = "text, attribute, html, regex, nested, list and nested_list";
/// crawl4ai gives the words of these attributes as a list.
const WORD_LISTS: [&str; 2] = ["class", "rel"];

/// The way from an item to a field's elements, and from the first of those to a value.
pub struct Reading {
    source: String,
    sibling: Option<Css>,
    inner: Option<Css>,
    /// With none, it gives the elements.
    steps: Vec<Step>,
}

struct Css {
    text: String,
    selector: Selector,
}

enum Step {
    Text,
    Html,
    Attribute(String),
    Words,
    /// A pattern, and the group that is wanted.
    Capture(Pattern, usize),
    Transform(fn(&str) -> String),
}

pub struct Memory {
    /// What each selector matches in the whole page.
    matches: FxHashMap<String, List>,
    visits: Cell<usize>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { matches: FxHashMap::default(), visits: Cell::new(MAX_VISITS) }
    }
}

pub fn is_meant(request: &Value) -> bool {
    request.get("baseSelector").is_some() || request["fields"].is_array() && request.get("each").is_none()
}

pub fn read(request: &Value) -> Result<Shape<Reading>, ExtractError> {
    let Some(base) = request["baseSelector"].as_str() else {
        return Err(fault(
            "",
            "a list under `fields` is a CSS schema of crawl4ai, which needs a `baseSelector` such as \"div.product\"",
        ));
    };
    let inner = Css::parse(base).map_err(|cause| fault("", format!("`baseSelector`: {cause}")))?;
    let items = Reading { source: base.into(), sibling: None, inner: Some(inner), steps: Vec::new() };
    let fields = fields(&[&request["baseFields"], &request["fields"]], &mut Names::default(), "*", 0)?;
    Ok(Shape { when: None, items: Items::Each(items, Keep::Filled), fields })
}

fn fields(lists: &[&Value], names: &mut Names, under: &str, depth: usize) -> Result<Vec<Field<Reading>>, ExtractError> {
    let wrong = |cause: &str| fault(if under == "*" { "" } else { under }, cause);
    check_depth(depth, under)?;
    if lists.iter().any(|list| !list.is_array() && !list.is_null()) {
        return Err(wrong(r#"`fields` must be a list, as in [{"name": "title", "selector": "h2", "type": "text"}]"#));
    }
    let mut fields = Vec::new();
    for written in lists.iter().filter_map(|list| list.as_array()).flatten() {
        let (Some(object), Some(name)) = (written.as_object(), written["name"].as_str()) else {
            return Err(wrong("each of the `fields` needs a `name`"));
        };
        fields.push(field(object, name, names, join(under, name), depth)?);
    }
    if fields.is_empty() { Err(wrong("there is nothing to extract without `fields`")) } else { Ok(fields) }
}

fn field(
    written: &Map<String, Value>,
    name: &str,
    names: &mut Names,
    path: String,
    depth: usize,
) -> Result<Field<Reading>, ExtractError> {
    let mut reading = elements(written).map_err(|cause| fault(&path, cause))?;
    let mut default = written.get("default").filter(|default| !default.is_null()).cloned();
    let inner = [written.get("fields").unwrap_or(&Value::Null)];
    let wanted = match written.get("type").and_then(Value::as_str) {
        Some("nested") => {
            default = Some(Map::new().into());
            Wanted::Nested(Shape {
                when: None,
                items: Items::First(reading),
                fields: fields(&inner, names, &path, depth + 1)?,
            })
        }
        Some("list" | "nested_list") => {
            default = Some(Value::Array(Vec::new()));
            let fields = fields(&inner, names, &join(&path, "*"), depth + 1)?;
            Wanted::Nested(Shape { when: None, items: Items::Each(reading, Keep::All), fields })
        }
        _ => {
            reading.steps = steps(written, names).map_err(|cause| fault(&path, cause))?;
            if let Some(Step::Attribute(attribute)) = reading.steps.first() {
                reading.source += &format!(" @{attribute}");
            }
            if matches!(reading.steps.last(), Some(Step::Words)) {
                Wanted::All(reading)
            } else {
                Wanted::First(reading)
            }
        }
    };
    Ok(Field { name: name.into(), path, wanted, default })
}

fn text<'w>(written: &'w Map<String, Value>, key: &str) -> Result<Option<&'w str>, String> {
    match written.get(key) {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text.as_str()).filter(|text| !text.trim().is_empty())),
        Some(_) => Err(format!("`{key}` must be a string")),
    }
}

fn elements(written: &Map<String, Value>) -> Result<Reading, String> {
    let (source, selector) = (text(written, "source")?, text(written, "selector")?);
    let sibling = source.map(|source| {
        Css::parse(source.trim().strip_prefix('+').ok_or("`source` names a later sibling, as in \"+ tr\"")?)
    });
    Ok(Reading {
        source: [source, selector]
            .into_iter()
            .flatten()
            .map(String::from)
            .reduce(|a, b| a + " " + &b)
            .unwrap_or(":scope".into()),
        sibling: sibling.transpose()?,
        inner: selector.map(Css::parse).transpose()?,
        steps: Vec::new(),
    })
}

/// A `type` may be a list, of which each step takes what the one before gave.
fn steps(written: &Map<String, Value>, names: &mut Names) -> Result<Vec<Step>, String> {
    let needed = |key: &str, kind: &str| text(written, key)?.ok_or_else(|| format!("the type `{kind}` needs `{key}`"));
    let kinds = match written.get("type") {
        Some(Value::Array(kinds)) if !kinds.is_empty() => kinds.as_slice(),
        Some(kind) => std::slice::from_ref(kind),
        None => return Err(format!("it needs a `type`; the types are {TYPES}")),
    };
    let mut steps = Vec::new();
    for kind in kinds {
        match (kind.as_str().unwrap_or_default(), steps.is_empty()) {
            ("text", true) => steps.push(Step::Text),
            ("html", true) => steps.push(Step::Html),
            ("attribute", true) => steps.push(Step::Attribute(needed("attribute", "attribute")?.to_owned())),
            ("text" | "html" | "attribute", false) => return Err(format!("{kind} can only be the first of the types")),
            ("regex", is_first) => {
                steps.extend(is_first.then_some(Step::Text));
                steps.push(capture(names.pattern(needed("pattern", "regex")?)?, written.get("group"))?);
            }
            ("computed", _) => {
                return Err(
                    "a `computed` field is Python, which is not run; write {each, fields} with expressions".into()
                );
            }
            _ => return Err(format!("{kind} is no type; the types are {TYPES}")),
        }
    }
    let is_list = matches!(&steps[..], [Step::Attribute(name)] if WORD_LISTS.contains(&name.as_str()));
    steps.extend(match text(written, "transform")? {
        None => None,
        Some("lowercase") => Some(Step::Transform(str::to_lowercase)),
        Some("uppercase") => Some(Step::Transform(str::to_uppercase)),
        Some("strip") => Some(Step::Transform(|text| text.trim().to_owned())),
        Some(other) => return Err(format!("`{other}` is no transform; choose lowercase, uppercase or strip")),
    });
    steps.extend(is_list.then_some(Step::Words));
    Ok(steps)
}

fn capture(pattern: Pattern, group: Option<&Value>) -> Result<Step, String> {
    let groups = pattern.regex().map_or(0, |regex| regex.captures_len() - 1);
    let group = match group {
        None => groups.min(1),
        Some(group) => (group.as_u64().map(|group| group as usize).filter(|&group| group <= groups))
            .ok_or_else(|| format!("`group` must be a number from 0 to {groups}"))?,
    };
    Ok(Step::Capture(pattern, group))
}

impl Css {
    fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.trim_start_matches(['.', '(']).starts_with('/') || text == "." {
            return Err(format!("`{text}` is XPath, which is not read; write a CSS selector"));
        }
        let selector = Selector::parse(text).map_err(|cause| match text.contains("contains(") {
            true => {
                format!("`{text}` tests for text, which CSS cannot; write {{each, fields}} with `.mentions('text')`")
            }
            false => format!("bad selector `{text}`: {cause}"),
        })?;
        Ok(Self { text: text.into(), selector })
    }

    fn in_page(&self, document: &Document, memory: &mut Memory) -> Option<List> {
        if let Some(known) = memory.matches.get(&self.text) {
            return Some(known.clone());
        }
        let found = elements_of(self.selector.select_within(document.tree, &memory.visits)?);
        memory.matches.insert(self.text.clone(), found.clone());
        Some(found)
    }

    fn under(&self, document: &Document, memory: &mut Memory, node: NodeId) -> Option<List> {
        if self.text.contains(":scope") {
            return self.selector.select_under(document.tree, node, &memory.visits).map(elements_of);
        }
        let all = self.in_page(document, memory)?;
        let found = all.nodes_in(document.tree.descendants(node));
        memory.visits.set(memory.visits.get().checked_sub(found.len())?);
        Some(elements_of(found.to_vec()))
    }

    /// The first later sibling that matches.
    fn after(&self, document: &Document, memory: &mut Memory, node: NodeId) -> Option<List> {
        let (all, tree) = (self.in_page(document, memory)?, document.tree);
        let later = all.nodes_in(tree.end(node)..tree.end(tree.parent(node).unwrap_or(node)));
        let place = later.iter().position(|&other| tree.parent(other) == tree.parent(node));
        memory.visits.set(memory.visits.get().checked_sub(place.unwrap_or(later.len()))?);
        Some(place.map(|place| Item::Node(later[place])).into())
    }
}

/// However many they are.
fn elements_of(nodes: Vec<NodeId>) -> List {
    Vec::from_iter(nodes.into_iter().map(Item::Node)).into()
}

impl Reading {
    /// Nothing, if the visits run out.
    fn elements(&self, document: &Document, memory: &mut Memory, it: Option<NodeId>) -> Option<List> {
        let Some(it) = it else { return self.inner.as_ref()?.in_page(document, memory) };
        let start = match &self.sibling {
            Some(sibling) => sibling.after(document, memory, it)?,
            None => List::One(Item::Node(it)),
        };
        match (&self.inner, start.first().and_then(Item::node)) {
            (Some(inner), Some(node)) => inner.under(document, memory, node),
            _ => Some(start),
        }
    }

    fn value(&self, document: &Document, node: NodeId) -> Option<List> {
        let mut value = String::new();
        for step in &self.steps {
            value = match step {
                Step::Text if document.readable(node).is_empty() => document.held_text(node),
                Step::Text => document.readable(node).into(),
                Step::Html => document.tree.outer_html(node),
                Step::Attribute(name) => document.tree.attr(node, name)?.into(),
                Step::Words => return Some(value.split_whitespace().filter_map(Item::text).collect()),
                Step::Capture(pattern, group) => pattern.regex()?.captures(&value)?.get(*group)?.as_str().into(),
                Step::Transform(transform) => transform(&value),
            };
        }
        Some(List::One(Item::Text(value.into())))
    }
}

impl Reader for Reading {
    type Memory = Memory;

    fn read(&self, analysis: &Analysis, memory: &mut Memory, it: Option<&Item>) -> Result<List, String> {
        let document = analysis.document();
        let elements = self.elements(document, memory, it.and_then(Item::node));
        let elements = elements.ok_or_else(|| format!("`{}` ran past the limit of steps; simplify it", self.source))?;
        if self.steps.is_empty() {
            return Ok(elements);
        }
        Ok(elements.first().and_then(|first| self.value(document, first.node()?)).unwrap_or_default())
    }

    fn source(&self) -> &str {
        &self.source
    }
}
