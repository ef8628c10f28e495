//! Validates a pack against its JSON Schema. Unlike the loader, that goes on after the first fault.

use std::sync::{Arc, LazyLock};

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{ValidationError, Validator};
use serde_json::Value;

use crate::author::schema;
use crate::diagnostic::{Diagnostic, Source, did_you_mean};
use crate::pack::screen::screen;
use crate::pack::{Origin, PackFile, Tier, yaml};

static SCHEMA: LazyLock<Value> = LazyLock::new(schema::pack);
static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| jsonschema::validator_for(&SCHEMA).expect("a derived schema is valid"));

/// A fault, and the path of the entry without which the rest can be read.
type Misfit = (Vec<String>, Diagnostic);

/// Reads a pack. Entries that do not fit the schema are reported and left out, so that the rest is still compiled.
pub fn read(source: &Arc<Source>, faults: &mut Vec<Diagnostic>) -> Option<PackFile> {
    let screened = screen(source);
    if !screened.is_empty() {
        faults.extend(screened);
        return None;
    } else if let Some(fault) = PackFile::newer_format(source) {
        faults.push(fault);
        return None;
    }
    let (mut value, mut misfits) = (yaml::read::<Value>(source).unwrap_or_default(), Vec::new());
    let top = Origin::new(source.clone(), Tier::Generic);
    VALIDATOR.iter_errors(&value).for_each(|error| explain(&error, &top, &mut misfits));
    if misfits.is_empty() {
        return PackFile::read(source.clone()).map_err(|fault| faults.push(fault)).ok();
    }
    for (path, fault) in misfits.into_iter().rev() {
        remove(&mut value, &path);
        faults.push(fault);
    }
    let rest = Arc::new(Source { name: source.name.clone(), text: value.to_string() });
    PackFile::new(yaml::read(&rest).ok()?, source.clone()).ok()
}

fn remove(value: &mut Value, path: &[String]) {
    match (value, path) {
        (Value::Object(entries), [key]) => drop(entries.shift_remove(key)),
        (Value::Object(entries), [key, rest @ ..]) => entries.get_mut(key).into_iter().for_each(|v| remove(v, rest)),
        (Value::Array(items), [index, rest @ ..]) => match index.parse().ok().filter(|&index| index < items.len()) {
            Some(index) if rest.is_empty() => drop(items.remove(index)),
            Some(index) => remove(&mut items[index], rest),
            None => {}
        },
        _ => {}
    }
}

fn explain(error: &ValidationError, top: &Origin, misfits: &mut Vec<Misfit>) {
    let path: Vec<String> = error.instance_path().segments().map(|segment| segment.to_string()).collect();
    let origin = path.iter().fold(top.clone(), |origin, key| origin.join(key));
    let key = path.last().map_or("a pack".to_owned(), |key| match key.parse::<usize>() {
        Ok(_) => "this item".to_owned(),
        Err(_) => format!("`{key}`"),
    });
    let fault = match error.kind() {
        // The loader takes a key without a value as empty, and reports the rest.
        _ if error.instance().is_null() => return,
        // Of the shapes that a value may have, the one that it comes nearest is of interest.
        Kind::AnyOf { context } => {
            let explained = context.iter().map(|errors| {
                let mut found = Vec::new();
                errors.iter().for_each(|inner| explain(inner, top, &mut found));
                found
            });
            let nearest = explained.min_by_key(|found| (found.iter().all(|(own, _)| *own == path), found.len()));
            return misfits.extend(nearest.into_iter().flatten());
        }
        Kind::AdditionalProperties { unexpected } => {
            let known = beside(error, "properties").as_object().into_iter().flat_map(|keys| keys.keys());
            let known: Vec<&str> = known.map(String::as_str).collect();
            let misfit = |key: &String| {
                (
                    [&path[..], std::slice::from_ref(key)].concat(),
                    yaml::unknown_key(key, &known).at(origin.join(key).key_place()),
                )
            };
            return misfits.extend(unexpected.iter().map(misfit));
        }
        Kind::OneOfNotValid { .. } => {
            let choices = beside(error, "oneOf").as_array().into_iter().flatten();
            let choices: Vec<&str> = choices.filter_map(|choice| choice["const"].as_str()).collect();
            let help = did_you_mean(error.instance().as_str().unwrap_or_default(), choices.iter().copied());
            let message = format!("{key} must be one of {}", choices.join(", "));
            Diagnostic::error(message).at(origin.value_place()).help(help)
        }
        Kind::Required { property } => origin.error(format!("{key} lacks `{}`", property.as_str().unwrap_or_default())),
        Kind::Type { .. } => wrong_type(error, &key, &origin),
        _ => Diagnostic::error(format!("{key}: {error}")).at(origin.value_place()),
    };
    misfits.push((path, fault));
}

fn wrong_type(error: &ValidationError, key: &str, origin: &Origin) -> Diagnostic {
    let types = beside(error, "type");
    let (wanted, help) = match types.as_str().or(types[0].as_str()).unwrap_or_default() {
        "string" => ("text", Some("put an expression that starts with a bracket, or holds `: `, in double quotes")),
        "array" => ("a list", Some("write it as `[a, b]`")),
        "object" => ("a mapping", Some("write it as `name: value` lines")),
        "boolean" => ("`true` or `false`", None),
        "integer" => ("a whole number", None),
        _ => ("a number", None),
    };
    origin.error(format!("{key} must be {wanted}")).help(help.map(String::from))
}

/// A keyword of the schema that an error comes from.
fn beside(error: &ValidationError, keyword: &str) -> &'static Value {
    let holder = error.schema_path().as_str().rsplit_once('/').map_or("", |(holder, _)| holder);
    &SCHEMA.pointer(holder).unwrap_or(&Value::Null)[keyword]
}
