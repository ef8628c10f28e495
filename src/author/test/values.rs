//! Holds what a `$name` or an expression gives against what a test expects of it.

use serde_json::Value;

use super::Cause;
use super::expect::{Miss, compare};
use crate::dsl::{Item, List, Page};
use crate::engine::Analysis;
use crate::extract::learn::search::evaluate;
use crate::pack::Names;

/// `true` and `false` ask whether it holds, `null` for no item, a list for all items, and anything else for the only one.
pub fn misses(analysis: &Analysis, names: &mut Names, expression: &str, wanted: &Value) -> Vec<Miss> {
    let (path, mut found) = (vec![expression.to_owned()], Vec::new());
    match evaluate(analysis, names, expression) {
        Ok((list, _)) => {
            let given = match wanted {
                Value::Bool(_) => list.holds().into(),
                _ => plain(&analysis.page, &list, wanted.is_array() || list.len() > 1),
            };
            compare(wanted, &given, &path, &mut found);
        }
        Err(fault) => found.push(Miss { cause: Cause::BadTest, path, message: fault.message, help: fault.help }),
    }
    found
}

/// Nodes are given as their text.
fn plain(page: &Page, list: &List, many: bool) -> Value {
    let mut items = list.iter().map(|item| match item {
        Item::Json(json) => json.into(),
        Item::Number(number) if number.fract() == 0.0 => (*number as i64).into(),
        Item::Number(number) => (*number).into(),
        Item::Bool(value) => (*value).into(),
        Item::Record(entries) => entries.iter().map(|own| (&*own.key, plain(page, &own.value, own.many))).collect(),
        _ => Value::from(page.text(item)),
    });
    if many { items.collect() } else { items.next().unwrap_or_default() }
}
