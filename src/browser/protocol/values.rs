//! Reads the JSON of answers and events. What is missing reads as empty.

use serde_json::Value;

/// A JSON string's text, or nothing.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a JSON array, or none.
pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Names are in lower case. The protocol joins the values of a repeated header with line breaks.
pub fn headers(object: &Value) -> Vec<(String, String)> {
    let pairs = object.as_object().into_iter().flatten();
    pairs.flat_map(|(name, values)| text(values).split('\n').map(|value| (name.to_lowercase(), value.into()))).collect()
}
