//! Compares what a test expects with a JSON map.

use indexmap::IndexMap;
use serde_json::Value;

use super::Cause;
use crate::diagnostic::did_you_mean;
use crate::text::clip;

/// As the last item of an expected list, it lets the list have others.
const AND_MORE: &str = "...";
/// Values are cut to this many characters in a message.
const WIDTH: usize = 400;

/// One expectation that does not hold.
#[derive(Debug)]
pub struct Miss {
    pub cause: Cause,
    /// The keys and indexes from `expect` down to the value.
    pub path: Vec<String>,
    pub message: String,
    pub help: Option<String>,
}

/// Whether a key of `expect` is an expression, and not a key of the map.
pub fn is_expression(key: &str) -> bool {
    key.contains(['$', '('])
}

pub fn misses(expect: &IndexMap<String, Value>, map: &Value) -> Vec<Miss> {
    let mut found = Vec::new();
    for (key, wanted) in expect.iter().filter(|(key, _)| !is_expression(key)) {
        let path = [key.clone()];
        match (key.as_str(), wanted) {
            ("barriers", Value::Array(kinds)) if kinds.iter().all(Value::is_string) => {
                let given = map["barriers"].as_array().into_iter().flatten().map(|barrier| barrier["kind"].clone());
                let sorted = |mut kinds: Vec<Value>| {
                    kinds.sort_by_key(|kind| (kind == AND_MORE, kind.to_string()));
                    Value::Array(kinds)
                };
                compare(&sorted(kinds.clone()), &sorted(given.collect()), &path, &mut found);
            }
            _ => {
                compare(wanted, map["data"].get(key).filter(|_| key != "type").unwrap_or(&map[key]), &path, &mut found)
            }
        }
    }
    for miss in found.iter_mut().filter(|miss| miss.cause == Cause::Missing && miss.path.len() == 1) {
        let keys = [map, &map["data"]].into_iter().filter_map(Value::as_object).flat_map(|entries| entries.keys());
        miss.help = did_you_mean(&miss.path[0], keys.map(String::as_str).filter(|key| !expect.contains_key(*key)));
    }
    found
}

pub fn compare(wanted: &Value, given: &Value, path: &[String], found: &mut Vec<Miss>) {
    let below = |key: String| [path, &[key]].concat();
    let (name, wanted_text, given_text) = (path.join("."), brief(wanted), brief(given));
    let wrong = || format!("`{name}` is wrong: expected {wanted_text}, found {given_text}");
    let (cause, message, help) = match (wanted, given) {
        _ if holds(wanted, given) => return,
        (Value::Null, _) => (Cause::Unwanted, format!("`{name}` is unwanted: expected none, found {given_text}"), None),
        (_, Value::Null) => (Cause::Missing, format!("`{name}` is missing: expected {wanted_text}"), None),
        (Value::Object(entries), Value::Object(_)) => {
            return entries.iter().for_each(|(key, own)| compare(own, &given[key], &below(key.clone()), found));
        }
        (Value::Array(items), Value::Array(others)) if items.last().is_none_or(|last| last != AND_MORE) => {
            if items.len() == others.len() {
                let pairs = items.iter().zip(others).enumerate();
                return pairs.for_each(|(index, (own, other))| compare(own, other, &below(index.to_string()), found));
            }
            let help = format!("{} expected and {} found; a last item `...` allows others", items.len(), others.len());
            (Cause::Wrong, wrong(), Some(help))
        }
        _ => (Cause::Wrong, wrong(), None),
    };
    found.push(Miss { cause, path: path.to_vec(), message, help });
}

fn holds(wanted: &Value, given: &Value) -> bool {
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.parse().ok());
    match (wanted, given) {
        (Value::Object(entries), Value::Object(_)) => entries.iter().all(|(key, own)| holds(own, &given[key])),
        (Value::Array(items), Value::Array(others)) => match items.split_last() {
            Some((last, some)) if last == AND_MORE => {
                let mut others = others.iter();
                some.iter().all(|own| others.any(|other| holds(own, other)))
            }
            _ => items.len() == others.len() && items.iter().zip(others).all(|(own, other)| holds(own, other)),
        },
        // YAML reads an unquoted 89.00 as a number, and the map gives amounts as text.
        (Value::Number(_), _) | (_, Value::Number(_)) => number(wanted) == number(given),
        _ => wanted == given,
    }
}

fn brief(value: &Value) -> String {
    clip(&value.to_string(), WIDTH)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn messages(expect: Value) -> Vec<String> {
        let map = json!({"type": "listing", "barriers": [{"kind": "b"}, {"kind": "a"}],
            "data": {"price": "89.00", "items": [{"name": "x", "price": "1"}, {"name": "y"}]}});
        misses(&serde_json::from_value(expect).unwrap(), &map).into_iter().map(|miss| miss.message).collect()
    }

    #[test]
    fn mappings_match_in_part_and_lists_whole_unless_they_say_otherwise() {
        let met = json!({"price": 89, "barriers": ["a", "b"], "sku": null, "items": [{"name": "y"}, "..."]});
        assert_eq!(messages(met), [""; 0]);
        assert_eq!(messages(json!({"items": [{"name": "y"}]})).len(), 1);
        assert_eq!(messages(json!({"items": [{"name": "y"}, {"name": "x"}, "..."]})).len(), 1);
    }

    #[test]
    fn a_miss_is_missing_wrong_or_unwanted() {
        assert_eq!(
            messages(json!({"sku": "1", "price": null, "items": [{"price": "2"}, {}]})),
            [
                "`sku` is missing: expected \"1\"",
                "`price` is unwanted: expected none, found \"89.00\"",
                "`items.0.price` is wrong: expected \"2\", found \"1\"",
            ]
        );
    }
}
