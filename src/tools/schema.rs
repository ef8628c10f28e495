//! Derives a tool's input schema, in the part of JSON Schema that every maker of models accepts.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};

pub type JsonObject = Map<String, Value>;

pub fn of<A: JsonSchema>() -> JsonObject {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = generator.into_root_schema_for::<A>();
    let schema = schema.ensure_object();
    trim(schema);
    schema.shift_remove("description");
    schema.entry("properties").or_insert_with(|| JsonObject::new().into());
    std::mem::take(schema)
}

/// Drops what tells a model nothing: every client pays for the tool list in each conversation.
fn trim(schema: &mut JsonObject) {
    const IDLE: [&str; 7] = ["$schema", "title", "format", "minimum", "maximum", "default", "additionalProperties"];
    schema.retain(|key, _| !IDLE.contains(&key.as_str()));
    for key in ["type", "enum"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| !choice.is_null() && choice != "null");
            if let ("type", [only]) = (key, &choices[..]) {
                schema[key] = only.clone();
            }
        }
    }
    for (key, value) in schema {
        match (key.as_str(), value) {
            ("items", Value::Object(items)) => trim(items),
            ("properties", Value::Object(properties)) => {
                properties.values_mut().filter_map(Value::as_object_mut).for_each(trim)
            }
            _ => {}
        }
    }
}
