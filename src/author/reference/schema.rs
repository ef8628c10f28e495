//! `rules schema`: the JSON Schemas of a pack, the JSON map and a plan, derived from the Rust types.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::pack::written::Pack;
use crate::render::JsonMap;

/// Each schema's file name and text.
pub fn files() -> Vec<(&'static str, String)> {
    vec![
        file("pack.json", &pack()),
        of_output::<JsonMap>("map.json", "pagelens map"),
        #[cfg(feature = "plans")]
        file("plan.json", &derive::<crate::plan::Plan>(for_yaml(), "pagelens plan")),
    ]
}

/// The file for something that pagelens writes.
pub fn of_output<T: JsonSchema>(name: &'static str, title: &str) -> (&'static str, String) {
    file(name, &derive::<T>(SchemaSettings::draft07().for_serialize(), title))
}

fn file(name: &'static str, schema: &Value) -> (&'static str, String) {
    (name, format!("{schema:#}\n"))
}

/// Whether a text is one of [`files`], of any release.
pub fn is_ours(text: &str) -> bool {
    let schema: Value = serde_json::from_str(text).unwrap_or_default();
    schema["$schema"].is_string() && schema["title"].as_str().is_some_and(|title| title.starts_with("pagelens "))
}

pub fn pack() -> Value {
    derive::<Pack>(for_yaml(), "pagelens pack")
}

fn for_yaml() -> SchemaSettings {
    // Draft 7 is the newest that every YAML editor knows.
    SchemaSettings::draft07().with_transform(RecursiveTransform(as_yaml_reads))
}

fn derive<T: JsonSchema>(settings: SchemaSettings, title: &str) -> Value {
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    schema.to_value()
}

/// Makes a schema take what the loader takes. Where text is wanted, YAML's `+3` and `404` are text.
fn as_yaml_reads(schema: &mut Schema) {
    // Editors would offer Rust's empty defaults as values.
    schema.remove("default");
    let mut types = match schema.get("type") {
        Some(Value::Array(types)) => types.clone(),
        only => only.cloned().into_iter().collect(),
    };
    if types.contains(&json!("string")) && ["const", "enum", "maxLength"].iter().all(|key| schema.get(*key).is_none()) {
        types.extend([json!("number"), json!("boolean")]);
        schema.insert("type".into(), types.into());
    }
}
