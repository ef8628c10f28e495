//! Reads microdata and RDFa into the shape of JSON-LD, so that one path serves all three.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::json::{Json, short_name};
use crate::page::document::Document;
use crate::page::snapshot::NodeId;

/// Items nested deeper are not linked to their parents, which bounds recursion over the result.
const MAX_NESTING: usize = 30;
/// A property that wraps more text than this is cut, so that nested ones cannot copy a page many times over.
const LONGEST_VALUE: usize = 2000;

/// The attributes of one syntax.
pub struct Syntax {
    scope: &'static str,
    kind: &'static str,
    property: &'static str,
}

pub const MICRODATA: Syntax = Syntax { scope: "itemscope", kind: "itemtype", property: "itemprop" };
pub const RDFA: Syntax = Syntax { scope: "typeof", kind: "typeof", property: "property" };

/// Every item with its element, nested ones too, in document order.
pub fn items(document: &Document, syntax: &Syntax) -> Vec<(NodeId, Json)> {
    let tree = document.tree;
    let is_scope = |node: &NodeId| tree.attr(*node, syntax.scope).or_else(|| tree.attr(*node, syntax.kind)).is_some();
    let mut scopes = [tree.index().with_attribute(syntax.scope), tree.index().with_attribute(syntax.kind)].concat();
    scopes.sort_unstable();
    scopes.dedup();
    if scopes.is_empty() {
        return Vec::new();
    }
    let mut properties: FxHashMap<NodeId, Vec<NodeId>> = FxHashMap::default();
    for &property in tree.index().with_attribute(syntax.property) {
        let mut above = tree.ancestors(property).filter(is_scope);
        if let Some(scope) = above.next().filter(|_| above.nth(MAX_NESTING).is_none()) {
            properties.entry(scope).or_default().push(property);
        }
    }
    // Backwards, so that an item is ready before the one that holds it.
    let mut built: IndexMap<NodeId, Json> = IndexMap::new();
    for &scope in scopes.iter().rev() {
        let kinds = tree.attr(scope, syntax.kind).unwrap_or_default().split_whitespace();
        let mut values = IndexMap::from([("@type", kinds.map(|kind| Json::Text(short_name(kind).into())).collect())]);
        for &property in properties.get(&scope).into_iter().flatten() {
            let value = built.get(&property).cloned().unwrap_or_else(|| value_of(document, property));
            // One name only for a nested item: sharing it under several would double the walk at each level.
            let names = tree.attr(property, syntax.property).unwrap_or_default().split_whitespace();
            for name in names.take(if built.contains_key(&property) { 1 } else { 4 }) {
                values.entry(short_name(name)).or_insert_with(Vec::new).push(value.clone());
            }
        }
        let entries = values.into_iter().map(|(name, values)| (name.into(), Json::Array(values.into())));
        built.insert(scope, Json::Object(entries.collect()));
    }
    built.into_iter().rev().collect()
}

fn value_of(document: &Document, node: NodeId) -> Json {
    let tree = document.tree;
    let by_tag = match tree.tag(node) {
        "link" => tree.attr(node, "href"),
        // The standard gives a link's address for every property, but for a name pages mean its text.
        "a" if tree
            .attr(node, "itemprop")
            .is_some_and(|name| matches!(name, "url" | "item" | "image" | "availability")) =>
        {
            tree.attr(node, "href")
        }
        "img" | "source" | "iframe" | "video" => tree.attr(node, "src"),
        "time" => tree.attr(node, "datetime"),
        "data" | "meter" | "input" => tree.attr(node, "value"),
        _ => None,
    };
    let given = tree.attr(node, "content").filter(|content| !content.trim().is_empty());
    match given.or(by_tag).or_else(|| tree.attr(node, "resource")) {
        Some(number) if number.len() < 20 && number.parse::<f64>().is_ok_and(f64::is_finite) => {
            Json::Number(number.into())
        }
        Some(value) => Json::Text(value.into()),
        None => Json::Text(crate::text::clip(&document.text(node), LONGEST_VALUE).into()),
    }
}
