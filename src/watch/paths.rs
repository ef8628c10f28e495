//! Paths in JSON, such as `items.0.price`. `*` stands for every item of a list.

use serde_json::Value;

pub fn first_key(path: &str) -> &str {
    path.split('.').next().unwrap_or_default()
}

/// Null where there is nothing.
pub fn at_path(data: &Value, path: &str) -> Value {
    if let Some(value) = data.get(path) {
        return value.clone();
    }
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let follow = |value: &Value| rest.map_or_else(|| value.clone(), |rest| at_path(value, rest));
    match (data, step.parse::<usize>()) {
        (Value::Array(items), _) if step == "*" => items.iter().map(follow).filter(|value| !value.is_null()).collect(),
        (Value::Array(items), Ok(place)) => items.get(place).map(follow).unwrap_or_default(),
        _ => data.get(step).map(follow).unwrap_or_default(),
    }
}

pub fn remove_path(data: &mut Value, path: &str) {
    match (data, path.split_once('.')) {
        (Value::Array(items), Some(("*", rest))) => items.iter_mut().for_each(|item| remove_path(item, rest)),
        (Value::Object(record), Some((key, rest))) if !record.contains_key(path) => {
            record.get_mut(key).into_iter().for_each(|value| remove_path(value, rest))
        }
        (Value::Object(record), _) => drop(record.shift_remove(path)),
        _ => {}
    }
}

/// Hands over a value and all its parts.
pub fn visit(value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    change(value);
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, change)),
        Value::Object(record) => record.values_mut().for_each(|item| visit(item, change)),
        _ => {}
    }
}
