//! What changed between two SOMs, in the shape of Plasmate's diffs.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::render::som::{Element, Region, Som};

/// A page at one moment.
pub struct Sighting {
    pub som: Som,
    /// The sums of money that it shows, which only the packs can tell.
    pub amounts: Vec<String>,
}

#[derive(Default, Serialize)]
struct Summary {
    total_changes: usize,
    elements_added: usize,
    elements_removed: usize,
    elements_modified: usize,
    regions_added: usize,
    regions_removed: usize,
    has_price_changes: bool,
    has_content_changes: bool,
    has_structural_changes: bool,
}

pub fn diff(before: &Sighting, after: &Sighting) -> Value {
    let (old, new) = (&before.som, &after.som);
    let mut summary = Summary { has_price_changes: before.amounts != after.amounts, ..Summary::default() };
    let paired = pairs(&old.regions, &new.regions, |region| &region.id);
    let regions: Vec<_> = paired.into_iter().filter_map(|(old, new)| region(old, new, &mut summary)).collect();
    let structural =
        summary.regions_added + summary.regions_removed + summary.elements_added + summary.elements_removed;
    summary.has_structural_changes = structural > 0;
    summary.total_changes = structural + summary.elements_modified;
    let delta = |old: usize, new: usize| (old != new).then(|| json!(new as i64 - old as i64));
    let page = present([
        ("title_change", change(&old.title, &new.title)),
        ("url_change", change(&old.url, &new.url)),
        ("lang_change", change(&old.lang, &new.lang)),
        ("element_count_delta", delta(old.meta.element_count, new.meta.element_count)),
        ("interactive_count_delta", delta(old.meta.interactive_count, new.meta.interactive_count)),
    ]);
    json!({"page": page, "regions": regions, "summary": summary})
}

/// Each id with what bore it before and what bears it now.
fn pairs<'a, T>(old: &'a [T], new: &'a [T], id: impl Fn(&T) -> &String) -> Vec<(Option<&'a T>, Option<&'a T>)> {
    let mut pairs: IndexMap<_, _> = old.iter().map(|old| (id(old), (Some(old), None))).collect();
    new.iter().for_each(|new| pairs.entry(id(new)).or_default().1 = Some(new));
    pairs.into_values().collect()
}

fn region(old: Option<&Region>, new: Option<&Region>, summary: &mut Summary) -> Option<Value> {
    let (either, kind) = (new.or(old)?, kind(old.is_some(), new.is_some()));
    let [before, after] = [old, new].map(|region| region.map_or(&[][..], |region| &region.elements));
    let paired = pairs(before, after, |element| &element.id);
    let elements: Vec<_> = paired.into_iter().filter_map(|(old, new)| element(old, new, summary)).collect();
    summary.regions_added += usize::from(old.is_none());
    summary.regions_removed += usize::from(new.is_none());
    summary.has_content_changes |= !elements.is_empty() && matches!(either.role, "main" | "content");
    let label = old.zip(new).and_then(|(old, new)| change(or_empty(&old.label), or_empty(&new.label)));
    let changes =
        present([("label_change", label), ("element_changes", (!elements.is_empty()).then(|| elements.into()))]);
    (!changes.is_empty()).then(|| headed(&either.id, kind, changes))
}

fn element(old: Option<&Element>, new: Option<&Element>, summary: &mut Summary) -> Option<Value> {
    let (either, kind) = (new.or(old)?, kind(old.is_some(), new.is_some()));
    let Some((old, new)) = old.zip(new) else {
        *(if old.is_none() { &mut summary.elements_added } else { &mut summary.elements_removed }) += 1;
        let Value::Object(whole) = json!(either) else { return None };
        return Some(headed(&either.id, kind, whole));
    };
    let keys: IndexSet<_> = old.attrs.keys().chain(new.attrs.keys()).collect();
    let attr = |key: &String| {
        let (old, new) = (old.attrs.get(key), new.attrs.get(key));
        (old != new).then(|| present([("key", Some(json!(key))), ("old", old.cloned()), ("new", new.cloned())]))
    };
    let attrs: Vec<_> = keys.into_iter().filter_map(attr).collect();
    let changes = present([
        ("text_change", change(or_empty(&old.text), or_empty(&new.text))),
        ("label_change", change(or_empty(&old.label), or_empty(&new.label))),
        ("role_change", change(old.role, new.role)),
        ("attr_changes", (!attrs.is_empty()).then(|| json!(attrs))),
        ("actions_change", change(&old.actions.join(","), &new.actions.join(","))),
        ("hints_change", change(&old.hints.join(","), &new.hints.join(","))),
    ]);
    summary.elements_modified += usize::from(!changes.is_empty());
    (!changes.is_empty()).then(|| headed(&new.id, kind, changes))
}

fn kind(was_there: bool, is_there: bool) -> &'static str {
    match (was_there, is_there) {
        (false, _) => "added",
        (_, false) => "removed",
        _ => "modified",
    }
}

fn headed(id: &str, kind: &str, rest: Map<String, Value>) -> Value {
    let head = present([("id", Some(id.into())), ("change_type", Some(kind.into()))]);
    head.into_iter().chain(rest).collect::<Map<_, _>>().into()
}

fn change(old: &str, new: &str) -> Option<Value> {
    (old != new).then(|| json!({"old": old, "new": new}))
}

fn or_empty(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}

fn present<const N: usize>(members: [(&str, Option<Value>); N]) -> Map<String, Value> {
    members.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}
