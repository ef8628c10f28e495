//! Cuts an extraction into pages that each fit an answer, and are each JSON of the same shape.

use serde_json::{Map, Value};

use crate::driver::answer::{Cause, Result};
use crate::text::count_tokens;

/// With more than one page, each says which it is.
pub fn split(extraction: Value, tokens: usize) -> Result<Vec<Value>> {
    let too_long = || {
        let what = format!(
            "One value is longer than the {tokens} tokens of an answer. Shorten it with `.clip(2000)`, or read the page instead."
        );
        Cause::Limit.says(what)
    };
    let mut pages = pieces(extraction, tokens).ok_or_else(too_long)?;
    let count = pages.len();
    for (page, number) in pages.iter_mut().zip(1..).filter(|_| count > 1) {
        (page["page"], page["pages"]) = (Value::from(number), count.into());
    }
    Ok(pages)
}

fn size(value: &Value) -> usize {
    count_tokens(&value.to_string())
}

/// Nothing, if a text alone is too long.
fn pieces(value: Value, room: usize) -> Option<Vec<Value>> {
    match value {
        _ if size(&value) <= room => Some(vec![value]),
        Value::Array(items) => {
            let (mut runs, mut used) = (Vec::<Vec<Value>>::new(), room);
            for piece in
                items.into_iter().map(|item| pieces(item, room)).collect::<Option<Vec<_>>>()?.into_iter().flatten()
            {
                let own = size(&piece);
                if used + own > room {
                    runs.push(Vec::new());
                    used = 0;
                }
                used += own;
                runs.last_mut()?.push(piece);
            }
            Some(runs.into_iter().map(Value::from).collect())
        }
        Value::Object(members) => object_pieces(members, room),
        _ => None,
    }
}

/// Small members, such as a table's columns, are in every piece. The others follow one another.
fn object_pieces(members: Map<String, Value>, room: usize) -> Option<Vec<Value>> {
    let (mut small, mut large, mut left) = (Map::new(), Vec::new(), room);
    for (key, value) in members {
        match left.checked_sub(count_tokens(&key) + size(&value)).filter(|&rest| rest > room * 3 / 4) {
            Some(rest) => (left, _) = (rest, small.insert(key, value)),
            None => large.push((key, value)),
        }
    }
    let (mut all, mut used) = (Vec::<Value>::new(), room);
    for (key, value) in large {
        for piece in pieces(value, left)? {
            let own = count_tokens(&key) + size(&piece);
            if used + own > left || all.last().is_none_or(|last| last.get(&key).is_some()) {
                all.push(small.clone().into());
                used = 0;
            }
            used += own;
            all.last_mut()?[&key] = piece;
        }
    }
    Some(if all.is_empty() { vec![small.into()] } else { all })
}
