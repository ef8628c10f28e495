//! The lines of a watch as rows of CSV.

use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::Packs;
use crate::cli::Failure;
use crate::diagnostic::did_you_mean;
use crate::records::{Column, Columns};
use crate::watch::{Line, Watched, is_field};

const BEFORE: [&str; 3] = ["time", "url", "status"];
const AFTER: [&str; 2] = ["changes", "detail"];
const OTHERS: [&str; 3] = ["first", "matched", "engine"];

/// The fields of the map that some columns show.
pub fn fields_among(chosen: &[String], packs: &Packs) -> Vec<String> {
    let is_own = |name: &str| [&BEFORE[..], &AFTER, &OTHERS].concat().iter().any(|own| own.eq_ignore_ascii_case(name));
    let names = chosen.iter().filter(|name| !is_own(name)).map(|name| name.strip_prefix("old_").unwrap_or(name));
    names.filter(|name| is_field(name, &packs.current())).map(String::from).collect()
}

/// With none chosen: when, where and how, the watched fields, and what changed.
pub fn columns(chosen: &[String], watched: &Watched) -> Result<Columns, Failure> {
    let own = BEFORE.into_iter().chain(AFTER).chain(OTHERS);
    // By name, each with its path in a record. There a field goes by its place, since its name may be any text.
    let mut paths: IndexMap<String, String> = own.map(|key| (key.into(), key.into())).collect();
    let mut usual = Vec::from(BEFORE.map(String::from));
    for (place, field) in watched.names().enumerate() {
        let mut offer = |short: String, long: String, path: String| {
            let name = if paths.contains_key(&short) { long } else { short };
            paths.insert(name.clone(), path);
            name
        };
        let whole = offer(field.clone(), format!("values.{field}"), format!("values.{place}"));
        offer(format!("old_{field}"), format!("old.{field}"), format!("old.{place}"));
        let inside = watched.paths_inside(field);
        usual.extend(inside.is_empty().then_some(whole));
        for path in inside {
            let bare = path.replace("*.", "");
            let long = format!("{field}.{bare}");
            let short = if path.starts_with("*.") { bare } else { long.clone() };
            usual.push(offer(short, long, format!("values.{place}.{path}")));
        }
    }
    usual.extend(AFTER.map(String::from));
    let column = |name: &String| {
        let alike = || paths.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, path)| path);
        let path = paths.get(name).or_else(alike).ok_or_else(|| {
            let known: Vec<_> = paths.keys().map(String::as_str).collect();
            let guess = did_you_mean(name, known.iter().copied()).map(|guess| guess + " ").unwrap_or_default();
            let known = known.join(", ");
            Failure::Usage(format!("there is no column `{name}`; {guess}--columns can name: {known}"))
        })?;
        Ok(Column::new(name, path))
    };
    let names = if chosen.is_empty() { &usual[..] } else { chosen };
    Ok(Columns::new(names.iter().map(column).collect::<Result<_, Failure>>()?, false))
}

pub fn record(line: &Line) -> Value {
    let earlier =
        |(name, value): (&String, &Value)| line.changes.get(name).map_or(value, |change| &change.from).clone();
    let mut record = json!(line);
    record["changes"] = line.summary().into();
    record["values"] = line.values.values().cloned().collect();
    record["old"] = line.values.iter().map(earlier).collect();
    record
}
