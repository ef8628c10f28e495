//! Reads values out of a SOM, each with the id of its element.

use indexmap::IndexMap;
use regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::message::{Code, Outcome};
use crate::Session;
use crate::render::som::{Element, Som};
use crate::text::clip;

#[derive(Deserialize)]
pub struct Extraction {
    fields: Option<IndexMap<String, Query>>,
    #[serde(default)]
    structured_data: bool,
    #[serde(default)]
    interactive_elements: bool,
}

/// An element must fit every key that is given.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Query {
    #[serde(rename = "ref")]
    id: Option<String>,
    role: Option<String>,
    level: Option<u64>,
    text_match: Option<String>,
    #[serde(default)]
    all: bool,
    #[serde(default)]
    props: Vec<String>,
}

pub async fn extract(session: &mut Session, asked: Extraction) -> Outcome {
    if asked.fields.is_none() && !asked.structured_data && !asked.interactive_elements {
        return Err(
            Code::InvalidRequest.says("Give `fields`, `structured_data: true` or `interactive_elements: true`.")
        );
    }
    let (som, mut result) = (session.som().await?, json!({}));
    if asked.structured_data {
        (result["structured_data"], result["url"]) = (json!(som.structured_data), json!(som.url));
    }
    if asked.interactive_elements {
        let controls = som.interactive_elements();
        (result["interactive_elements"], result["count"]) = (json!(controls), controls.len().into());
    }
    if let Some(fields) = asked.fields {
        (result["data"], result["provenance"]) = (json!({}), json!({}));
        for (name, query) in fields {
            let found = query.run(&som).map_err(|why| Code::InvalidRequest.says(format!("Field {name:?} {why}.")))?;
            (result["data"][&name], result["provenance"][&name]) = found;
        }
    }
    Ok(result)
}

impl Query {
    /// The value, and the id or ids behind it.
    fn run(&self, som: &Som) -> Result<(Value, Value), String> {
        if self.id.is_none() && self.role.is_none() && self.text_match.is_none() {
            return Err("needs `ref`, `role` or `text_match`".into());
        }
        let pattern = self.text_match.as_deref().map(Regex::new).transpose();
        let pattern = pattern.map_err(|cause| format!("has a bad `text_match`: {}", clip(&cause.to_string(), 300)))?;
        let fits = |element: &&Element| {
            self.id.as_ref().is_none_or(|id| *id == element.id)
                && self.role.as_ref().is_none_or(|role| role.eq_ignore_ascii_case(element.role))
                && self.level.is_none_or(|level| element.attrs.get("level").and_then(Value::as_u64) == Some(level))
        };
        let mut found = som.elements().filter(fits).flat_map(|element| {
            let texts = match &pattern {
                Some(pattern) => texts(element).into_iter().filter(|text| pattern.is_match(text)).map(Some).collect(),
                None => vec![name(element)],
            };
            texts.into_iter().map(move |text| (self.value(element, text), json!(element.id)))
        });
        if self.all {
            let (values, ids): (Vec<_>, Vec<_>) = found.unzip();
            return Ok((values.into(), ids.into()));
        }
        Ok(found.next().unwrap_or_default())
    }

    fn value(&self, element: &Element, text: Option<&str>) -> Value {
        if self.props.is_empty() {
            return json!(text);
        }
        let own = json!(element);
        let prop = |name: &String| {
            let value =
                if name == "text" { Some(json!(text?)) } else { element.attrs.get(name).or(own.get(name)).cloned() };
            Some((name.clone(), value?))
        };
        self.props.iter().filter_map(prop).collect::<Map<_, _>>().into()
    }
}

fn name(element: &Element) -> Option<&str> {
    element.text.as_deref().or(element.label.as_deref())
}

/// A list's and a table's text is in its items and cells.
fn texts(element: &Element) -> Vec<&str> {
    let mut waiting: Vec<_> = ["items", "rows", "headers"].iter().filter_map(|key| element.attrs.get(*key)).collect();
    let mut texts = Vec::from_iter(name(element));
    while let Some(value) = waiting.pop() {
        match value {
            Value::String(text) => texts.push(text),
            Value::Array(values) => waiting.extend(values.iter().rev()),
            _ => waiting.extend(value.get("text")),
        }
    }
    texts
}
