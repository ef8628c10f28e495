//! Reads a JSON Schema as people, pydantic and zod write it, and says what is wrong with one.

use std::ops::Bound::{Excluded, Included, Unbounded};

use fancy_regex::Regex;
use serde_json::{Map, Value};

use super::shape::{Array, Form, Scalar, Shape, Type, join};

const MAX_DEPTH: usize = 32;
/// Each use of a reference counts, since a few of them can stand for millions.
const MAX_PARTS: usize = 2000;
/// The keys under which Firecrawl's and OpenAI's requests hold a schema.
const WRAPPERS: [&str; 4] = ["schema", "json_schema", "jsonOptions", "extract"];
/// A result could break these without our knowing.
const UNSUPPORTED: [&str; 12] = [
    "not",
    "if",
    "contains",
    "prefixItems",
    "patternProperties",
    "dependencies",
    "dependentRequired",
    "dependentSchemas",
    "minProperties",
    "maxProperties",
    "$dynamicRef",
    "$recursiveRef",
];
const EXPECTED: &str = r#"give a JSON Schema such as {"type": "object", "properties": {"price": {"type": "number"}}}, or expressions such as {"fields": {"name": "css('h1')"}}"#;

type Keywords = Map<String, Value>;

pub fn shape(request: &Value) -> Result<Shape, String> {
    let inner = |outer: &&'_ Value| outer.get("properties").is_none() && outer.get("items").is_none();
    let mut root = request;
    while let Some(wrapped) = Some(root).filter(inner).and_then(|outer| WRAPPERS.iter().find_map(|key| outer.get(key)))
    {
        root = wrapped;
    }
    let is_schema =
        ["properties", "items", "$ref", "anyOf", "oneOf", "allOf"].iter().any(|key| root.get(key).is_some());
    if !is_schema {
        let lack = if root.get("prompt").is_some() {
            "a prompt needs a model, and none is used"
        } else {
            "this names no properties"
        };
        return Err(format!("{lack}: {EXPECTED}"));
    }
    let mut shape = Reader { root, open: Vec::new(), parts: 0 }.shape(root, "", 0)?;
    shape.forms.retain(|form| matches!(form, Form::Object(_) | Form::Array(_)));
    if shape.forms.is_empty() { Err(format!("the schema names no properties: {EXPECTED}")) } else { Ok(shape) }
}

struct Reader<'s> {
    root: &'s Value,
    /// The references that are being read.
    open: Vec<String>,
    parts: usize,
}

fn fault(path: &str, cause: impl std::fmt::Display) -> String {
    if path.is_empty() { format!("in the schema, {cause}") } else { format!("in the schema of `{path}`, {cause}") }
}

impl Reader<'_> {
    fn shape(&mut self, schema: &Value, path: &str, depth: usize) -> Result<Shape, String> {
        let mut shape = Shape { title: None, description: None, forms: Vec::new() };
        self.add(&mut shape, Keywords::new(), schema, path, depth)?;
        // Of a number and its text, as pydantic allows for a Decimal, the number is the more useful.
        shape.forms.sort_by_key(|form| matches!(form, Form::Scalar(Scalar { kind: Type::String, choices: None, .. })));
        Ok(shape)
    }

    /// Adds the forms that meet both a schema and the keywords around it.
    fn add(
        &mut self,
        shape: &mut Shape,
        around: Keywords,
        schema: &Value,
        path: &str,
        depth: usize,
    ) -> Result<(), String> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(format!("the schema has more than {MAX_PARTS} parts: ask for fewer properties"));
        } else if depth > MAX_DEPTH {
            return Err(fault(path, format!("parts are nested more than {MAX_DEPTH} deep: flatten it")));
        }
        let mut own = match schema {
            Value::Object(own) => merged(around, own, path)?,
            Value::Bool(true) => around,
            Value::Bool(false) => return Ok(()),
            _ => return Err(fault(path, r#"an object is expected, such as {"type": "string"}"#)),
        };
        if let Some(reference) = own.remove("$ref") {
            let reference = reference.as_str().unwrap_or_default().to_owned();
            let Some(target) = reference.strip_prefix('#').and_then(|pointer| self.root.pointer(pointer)) else {
                return Err(fault(
                    path,
                    format!("`$ref` to \"{reference}\" finds nothing: define it under `$defs` in this schema"),
                ));
            };
            if self.open.contains(&reference) {
                return Err(fault(path, format!("\"{reference}\" holds itself: write out as many levels as you want")));
            }
            self.open.push(reference);
            self.add(shape, own, target, path, depth + 1)?;
            self.open.pop();
            return Ok(());
        }
        if let Some(all) = own.remove("allOf") {
            let Some((first, rest)) = list(&all, "allOf", path)?.split_first() else { return Ok(()) };
            own.extend((!rest.is_empty()).then(|| ("allOf".to_owned(), rest.into())));
            return self.add(shape, own, first, path, depth + 1);
        }
        if let Some((keyword, any)) = ["anyOf", "oneOf"].into_iter().find_map(|key| Some((key, own.remove(key)?))) {
            // Zod writes "may be absent" as a choice that nothing meets.
            let mut choices =
                list(&any, keyword, path)?.iter().filter(|choice| choice.get("not") != Some(&Keywords::new().into()));
            return choices.try_for_each(|choice| self.add(shape, own.clone(), choice, path, depth + 1));
        }
        if let Some(keyword) = UNSUPPORTED.iter().find(|keyword| own.contains_key(**keyword)) {
            return Err(fault(path, format!("`{keyword}` is not supported: leave it out")));
        }
        if own
            .get("propertyNames")
            .and_then(Value::as_object)
            .is_some_and(|names| names.keys().any(|key| key != "type"))
        {
            return Err(fault(path, "`propertyNames` is not supported: leave it out"));
        }
        let text = |keyword: &str| own.get(keyword).and_then(Value::as_str).map(str::to_owned);
        shape.title = shape.title.take().or(text("title"));
        shape.description = shape.description.take().or(text("description"));
        for name in types(&own, path)? {
            shape.forms.extend(self.form(&name.to_lowercase(), &own, path, depth + 1)?);
        }
        Ok(())
    }

    fn form(&mut self, name: &str, own: &Keywords, path: &str, depth: usize) -> Result<Option<Form>, String> {
        let inner = |keyword: &str| own.get(keyword).unwrap_or(&Value::Bool(true));
        let kind = match name {
            "null" => return Ok(None),
            "object" => {
                return Ok(Some(match own.get("properties") {
                    Some(Value::Object(properties)) if !properties.is_empty() => {
                        let read = |(key, schema): (&String, _)| {
                            Ok((key.clone(), self.shape(schema, &join(path, key), depth)?))
                        };
                        Form::Object(properties.iter().map(read).collect::<Result<_, String>>()?)
                    }
                    Some(Value::Object(_)) | None => {
                        Form::Map(self.shape(inner("additionalProperties"), path, depth)?.into())
                    }
                    Some(_) => return Err(fault(path, "`properties` must be an object, with a schema for each name")),
                }));
            }
            "array" => {
                return Ok(Some(Form::Array(Array {
                    item: self.shape(inner("items"), &join(path, '*'), depth)?.into(),
                    fewest: number(own, "minItems", path)?.map_or(0, |count| count as usize),
                    most: number(own, "maxItems", path)?.map_or(usize::MAX, |count| count as usize),
                    is_unique: own.get("uniqueItems") == Some(&Value::Bool(true)),
                })));
            }
            "" => Type::Any,
            "string" => Type::String,
            "number" => Type::Number,
            "integer" => Type::Integer,
            "boolean" => Type::Boolean,
            _ => {
                return Err(fault(
                    path,
                    format!("\"{name}\" is no type: use string, number, integer, boolean, array or object"),
                ));
            }
        };
        scalar(kind, own, path).map(|scalar| Some(Form::Scalar(scalar)))
    }
}

/// The keywords of two schemas that must both hold. The outer one's words about the value win.
fn merged(mut outer: Keywords, inner: &Keywords, path: &str) -> Result<Keywords, String> {
    const CONSTRAINTS: [&str; 8] = ["type", "enum", "const", "format", "pattern", "items", "multipleOf", "$ref"];
    for (keyword, value) in inner.iter().filter(|(keyword, _)| !matches!(keyword.as_str(), "$defs" | "definitions")) {
        let is_bound = |side: &str| keyword.to_lowercase().contains(side);
        match (outer.get_mut(keyword), value) {
            (None, _) => drop(outer.insert(keyword.clone(), value.clone())),
            (Some(Value::Array(known)), Value::Array(more)) if keyword == "allOf" => known.extend_from_slice(more),
            (Some(Value::Object(known)), Value::Object(more)) if keyword == "properties" => {
                for (key, schema) in more {
                    let both = known.get(key).map(|first| serde_json::json!({"allOf": [first, schema]}));
                    known.insert(key.clone(), both.unwrap_or_else(|| schema.clone()));
                }
            }
            (Some(known), _) if is_bound("min") && value.as_f64() > known.as_f64() => *known = value.clone(),
            (Some(known), _) if is_bound("max") && value.as_f64() < known.as_f64() => *known = value.clone(),
            (Some(known), _) if known != value && CONSTRAINTS.contains(&keyword.as_str()) => {
                return Err(fault(path, format!("`{keyword}` is given twice, with different values: keep one")));
            }
            _ => {}
        }
    }
    Ok(outer)
}

/// The names of the types. An empty one stands for any plain value.
fn types<'k>(own: &'k Keywords, path: &str) -> Result<Vec<&'k str>, String> {
    let names = match own.get("type") {
        Some(Value::Array(names)) => names.iter().map(Value::as_str).collect(),
        Some(name) => name.as_str().map(|name| vec![name]),
        None if own.contains_key("properties") => Some(vec!["object"]),
        None if own.contains_key("items") => Some(vec!["array"]),
        None => Some(vec![""]),
    };
    names.ok_or_else(|| fault(path, r#"`type` must be a name such as "string", or a list of names"#))
}

fn list<'v>(value: &'v Value, keyword: &str, path: &str) -> Result<&'v [Value], String> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| fault(path, format!("`{keyword}` must be a list")))
}

fn number(own: &Keywords, keyword: &str, path: &str) -> Result<Option<f64>, String> {
    let read = |value: &Value| value.as_f64().ok_or_else(|| fault(path, format!("`{keyword}` must be a number")));
    own.get(keyword).map(read).transpose()
}

fn scalar(kind: Type, own: &Keywords, path: &str) -> Result<Scalar, String> {
    // Draft 4 and OpenAPI 3.0 make a bound exclusive by a flag.
    let bounds = |closed: &str, open: &str| -> Result<_, String> {
        let limit = number(own, closed, path)?;
        Ok(match own.get(open) {
            Some(Value::Bool(is_open)) => [limit.map(if *is_open { Excluded } else { Included }), None],
            _ => [limit.map(Included), number(own, open, path)?.map(Excluded)],
        })
    };
    let lower = bounds("minimum", "exclusiveMinimum")?.into_iter().flatten().map(|bound| (bound, Unbounded));
    let upper = bounds("maximum", "exclusiveMaximum")?.into_iter().flatten().map(|bound| (Unbounded, bound));
    let choices = match (own.get("const"), own.get("enum")) {
        (Some(only), _) => Some(vec![only.clone()]),
        (_, Some(choices)) => Some(list(choices, "enum", path)?.to_vec()),
        _ => None,
    };
    let pattern = own.get("pattern").and_then(Value::as_str).map(Regex::new).transpose();
    Ok(Scalar {
        kind,
        choices,
        format: own.get("format").and_then(Value::as_str).map(str::to_owned),
        pattern: pattern.map_err(|cause| fault(path, format!("`pattern` is no regular expression: {cause}")))?,
        shortest: number(own, "minLength", path)?.map_or(0, |count| count as usize),
        longest: number(own, "maxLength", path)?.map_or(usize::MAX, |count| count as usize),
        bounds: lower.chain(upper).collect(),
        multiple_of: number(own, "multipleOf", path)?.and_then(|step| step.to_string().parse().ok()),
    })
}
