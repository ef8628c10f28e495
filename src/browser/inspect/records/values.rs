//! Writes the protocol's description of a JavaScript value as a console would, without running any script.

use serde_json::Value;

use crate::browser::protocol::{items, text};

/// Chromium cuts a string of this length in a preview.
const PREVIEW_CHARS: usize = 100;

/// A script's value as text, or what it threw.
pub type Outcome = std::result::Result<String, String>;

/// A `Runtime.RemoteObject` in short.
pub fn describe(object: &Value) -> String {
    match (text(&object["type"]), object.get("preview")) {
        ("undefined", _) => "undefined".into(),
        ("function", _) => text(&object["description"]).lines().next().unwrap_or_default().into(),
        (_, Some(preview)) => previewed(preview),
        _ => object["description"].as_str().map_or_else(|| object["value"].to_string(), str::to_owned),
    }
}

fn previewed(preview: &Value) -> String {
    let (name, subtype) = (text(&preview["description"]), text(&preview["subtype"]));
    if preview["type"] == "string" {
        return string(name);
    } else if preview["type"] != "object" || matches!(subtype, "node" | "error" | "date" | "regexp" | "null") {
        return name.into();
    }
    let is_list = matches!(subtype, "array" | "typedarray");
    let property = |property: &Value| {
        let value = match text(&property["type"]) {
            "string" => string(text(&property["value"])),
            kind @ ("function" | "accessor") => kind.into(),
            _ => text(&property["value"]).into(),
        };
        if is_list { value } else { format!("{}: {value}", text(&property["name"])) }
    };
    let entry = |entry: &Value| match entry.get("key") {
        Some(key) => format!("{}: {}", previewed(key), previewed(&entry["value"])),
        None => previewed(&entry["value"]),
    };
    let mut parts: Vec<_> = match preview.get("entries") {
        Some(entries) => items(entries).map(entry).collect(),
        None => items(&preview["properties"]).map(property).collect(),
    };
    parts.extend((preview["overflow"] == true).then(|| "…".to_owned()));
    match (is_list, name) {
        (true, _) => format!("[{}]", parts.join(", ")),
        (_, "Object") => format!("{{{}}}", parts.join(", ")),
        _ => format!("{name} {{{}}}", parts.join(", ")),
    }
}

/// A string that was cut could hold half of a secret, which nothing would recognise.
fn string(value: &str) -> String {
    let is_cut = value.encode_utf16().count() >= PREVIEW_CHARS;
    if is_cut { "(long string)".into() } else { Value::from(value).to_string() }
}

/// What a `Runtime.ExceptionDetails` says was thrown.
pub fn thrown(details: &Value) -> String {
    details.get("exception").map_or_else(|| text(&details["text"]).to_owned(), describe)
}
