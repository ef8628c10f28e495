//! Gathers a page's `structured_data`: its JSON-LD, its `meta` tags and the `link`s that say what it is.

use serde_json::{Map, Value, json};

use super::controls::address;
use crate::page::embedded::{JsonReader, LinkedData};
use crate::page::{Document, NodeId};
use crate::text::tidy;

const META_NAMES: [&str; 7] = ["author", "description", "generator", "keywords", "robots", "theme-color", "viewport"];
const RELATIONS: [&str; 12] = [
    "alternate",
    "amphtml",
    "apple-touch-icon",
    "author",
    "canonical",
    "dns-prefetch",
    "icon",
    "license",
    "manifest",
    "preconnect",
    "search",
    "shortcut icon",
];

pub fn structured_data(document: &Document) -> Option<Value> {
    let tree = document.tree;
    let own = |tag| {
        let is_in_frame = |node| tree.ancestors(node).any(|above| matches!(tree.tag(above), "iframe" | "frame"));
        tree.index().with_tag(tag).iter().copied().filter(move |&node| !is_in_frame(node))
    };
    let mut data = Map::new();
    let linked = LinkedData::of(tree, &mut JsonReader::up_to(tree.node_limit()));
    if !linked.outermost().is_empty() {
        data.insert("json_ld".into(), linked.outermost().iter().map(Value::from).collect());
    }
    for (group, name, content) in own("meta").filter_map(|node| meta(document, node)) {
        let entry = &mut data.entry(group).or_insert_with(|| json!({}))[name];
        if entry.is_null() {
            *entry = content.into();
        }
    }
    let links: Vec<_> = own("link").filter_map(|node| link(document, node)).collect();
    if !links.is_empty() {
        data.insert("links".into(), links.into());
    }
    (!data.is_empty()).then(|| data.into())
}

/// The group, name and content of a `meta` that SOM keeps.
fn meta(document: &Document, node: NodeId) -> Option<(&'static str, String, String)> {
    let attr = |name| document.tree.attr(node, name).map(tidy);
    if let Some(charset) = attr("charset") {
        return Some(("meta", "charset".into(), charset));
    }
    let name = attr("property").or_else(|| attr("name"))?.to_ascii_lowercase();
    let group = match name.split_once(':') {
        Some(("og", _)) => "open_graph",
        Some(("twitter", _)) => "twitter_card",
        _ => META_NAMES.contains(&&*name).then_some("meta")?,
    };
    Some((group, name, attr("content")?))
}

fn link(document: &Document, node: NodeId) -> Option<Value> {
    let attr = |name| document.tree.attr(node, name);
    let rel = Some(tidy(attr("rel")?).to_ascii_lowercase()).filter(|rel| RELATIONS.contains(&&**rel))?;
    let mut link = json!({"rel": rel, "href": address(document, attr("href")?)?});
    for name in ["type", "hreflang"] {
        attr(name).into_iter().for_each(|value| link[name] = value.into());
    }
    Some(link)
}
