//! Takes arguments as clients really send them: `2.0` or `"2"` for 2, `null` for what is absent, and JSON in a string.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::schema::JsonObject;
use crate::action::Target;

/// Past this, a float no longer tells one whole number from the next.
const EXACT_LIMIT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Respells arguments as their schema has them. What cannot be respelt without a guess is left to be refused.
pub fn conform(arguments: &mut JsonObject, schema: &JsonObject) {
    arguments.retain(|name, value| match schema.get("properties").and_then(|known| known[name].as_object()) {
        _ if value.is_null() => false,
        Some(schema) if value == "" && !may_be_empty(name, schema) => false,
        Some(schema) => {
            conform_value(value, schema);
            true
        }
        None => true,
    });
}

/// Models that must fill in every argument send `""` for none. Only in free text can that mean something.
fn may_be_empty(name: &str, schema: &JsonObject) -> bool {
    kind(schema) == "string" && !schema.contains_key("enum") && !matches!(name, "ref" | "amount")
}

fn kind(schema: &JsonObject) -> &str {
    schema.get("type").and_then(Value::as_str).unwrap_or_default()
}

fn conform_value(value: &mut Value, schema: &JsonObject) {
    if kind(schema) != "string"
        && let Some(parsed) = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok())
    {
        *value = parsed;
    }
    *value = without_point(value.take());
    match (kind(schema), value) {
        ("string", scalar @ (Value::Number(_) | Value::Bool(_))) => *scalar = scalar.to_string().into(),
        ("object", Value::Object(members)) => conform(members, schema),
        ("array", Value::Array(items)) => {
            if let Some(schema) = schema.get("items").and_then(Value::as_object) {
                items.iter_mut().for_each(|item| conform_value(item, schema));
            }
        }
        _ => {}
    }
}

/// Some clients have only floats.
fn without_point(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 && number.abs() < EXACT_LIMIT => (number as i64).into(),
        _ => value,
    }
}

/// A string as it is, and anything else as its JSON.
pub fn spelled(value: Value) -> String {
    match without_point(value) {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Names and their texts, less the names that were given `null`.
pub fn pairs(members: JsonObject) -> impl Iterator<Item = (String, String)> {
    members.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name, spelled(value)))
}

// A number from a map or a semantic id. Gemini refuses a union of types, so both are offered as a string.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Ref(String);

impl Ref {
    pub fn target(&self) -> Target {
        self.0
            .strip_suffix(".0")
            .and_then(|whole| whole.parse().ok())
            .map_or_else(|| self.0.as_str().into(), Target::Ref)
    }
}

/// A value whose keys the caller chooses, as itself or as JSON in a string.
///
/// It is offered as a string: Gemini refuses an object without `properties`, and OpenAI's models leave one empty.
pub struct Json<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = match Value::deserialize(deserializer)? {
            Value::String(text) if text.is_empty() => Ok(JsonObject::new().into()),
            Value::String(text) if text.trim_start().starts_with(['{', '[']) => serde_json::from_str(&text),
            value => Ok(value),
        };
        // serde's own message would repeat the value, which may be a credential.
        let wrong = |_| D::Error::custom(r#"expected a JSON object, such as {"name": "value"}"#);
        value.and_then(serde_json::from_value).map(Self).map_err(wrong)
    }
}

impl<T> JsonSchema for Json<T> {
    fn schema_name() -> Cow<'static, str> {
        "Json".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string"})
    }
}
