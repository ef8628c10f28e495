//! Reads `{each: EXPR, fields: {name: EXPR}}`.

use serde_json::Value;

use super::rule::{Compiler, Hand, Rule};
use super::shape::{Field, Items, Keep, Shape, Wanted, check_depth, check_keys, fault, join};
use crate::dsl::check_syntax;
use crate::extract::ExtractError;

const FORM: &str = r#"{"each": "css('li')", "fields": {"name": "it.css('h3')"}}"#;

/// Whether a request is meant as expressions, though it may be at fault.
pub fn is_meant(request: &Value) -> bool {
    let has = |keys: &[&str]| keys.iter().any(|&key| request.get(key).is_some());
    has(&["each", "fields"]) && !has(&["properties", "$schema"]) || has_bare_fields(request)
}

/// Fields that lack the key `fields` around them.
fn has_bare_fields(request: &Value) -> bool {
    let is_call = |value: &Value| value.as_str().is_some_and(|text| text.contains('(') && check_syntax(text).is_ok());
    let is_bare = request.get("fields").is_none() && request.get("properties").is_none();
    is_bare && request.as_object().is_some_and(|object| object.values().any(is_call))
}

pub fn read(request: &Value, compiler: &mut Compiler) -> Result<Shape<Rule>, ExtractError> {
    shape(request, compiler, Hand::Empty, "", 0)
}

fn shape(
    written: &Value,
    compiler: &mut Compiler,
    it: Hand,
    path: &str,
    depth: usize,
) -> Result<Shape<Rule>, ExtractError> {
    check_depth(depth, path)?;
    let fields = written.get("fields").and_then(Value::as_object).filter(|fields| !fields.is_empty());
    let (Some(object), Some(fields)) = (written.as_object(), fields) else {
        return Err(fault(path, format!("expected names with their expressions under `fields`, as in {FORM}")));
    };
    check_keys(object, &["when", "each", "fields", "name", "description"], path)?;
    let when = match object.get("when") {
        None | Some(Value::Null) => None,
        Some(Value::String(text)) => {
            Some(compiler.compile(text, it).map_err(|cause| fault(path, format!("`when`: {cause}")))?)
        }
        Some(_) => return Err(fault(path, "`when` must be one expression, as a string")),
    };
    let (items, it, under) = match object.get("each") {
        None | Some(Value::Null) => (Items::Same, it, path.to_owned()),
        Some(Value::String(text)) => {
            let rule = compiler.compile(text, it).map_err(|cause| fault(path, format!("`each`: {cause}")))?;
            let it = rule.gives();
            (Items::Each(rule, Keep::Found), it, join(path, "*"))
        }
        Some(_) => return Err(fault(path, format!("`each` must be one expression, as in {FORM}"))),
    };
    let field = |(name, written): (&String, &Value)| {
        let path = join(&under, name);
        let wanted = wanted(written, compiler, it, &path, depth)?;
        let is_list = matches!(wanted, Wanted::All(_) | Wanted::Nested(Shape { items: Items::Each(..), .. }));
        Ok(Field { name: name.clone(), path, wanted, default: is_list.then(|| Value::Array(Vec::new())) })
    };
    Ok(Shape { when, items, fields: fields.iter().map(field).collect::<Result<_, ExtractError>>()? })
}

fn wanted(
    written: &Value,
    compiler: &mut Compiler,
    it: Hand,
    path: &str,
    depth: usize,
) -> Result<Wanted<Rule>, ExtractError> {
    let (text, is_all) = match (written, written.as_array().map(Vec::as_slice)) {
        (Value::Object(_), _) => return Ok(Wanted::Nested(shape(written, compiler, it, path, depth + 1)?)),
        // As in a pack's records, the brackets may be part of the expression.
        (Value::String(text), _) => {
            (text, text.trim_start().starts_with('[') && text.trim_end().ends_with(']') && check_syntax(text).is_ok())
        }
        (_, Some([Value::String(text)])) => (text, true),
        _ => {
            return Err(fault(
                path,
                "expected an expression as a string, [EXPR] for all its values, or {each, fields}",
            ));
        }
    };
    let rule = compiler.compile(text, it).map_err(|cause| fault(path, cause))?;
    Ok(if is_all { Wanted::All(rule) } else { Wanted::First(rule) })
}
