//! Reads a page's JSON-LD blocks, and follows `@id` references between them.

use rustc_hash::FxHashMap;

use super::json::Json;
use super::lenient::JsonReader;
use crate::page::snapshot::Snapshot;

#[derive(Debug, Default)]
pub struct LinkedData {
    /// Every object with a `@type`, at any depth, in the order of the page.
    typed: Vec<Json>,
    /// The objects that the blocks are, or list.
    outermost: Vec<Json>,
    by_id: FxHashMap<String, Json>,
}

impl LinkedData {
    pub fn of(tree: &Snapshot, reader: &mut JsonReader) -> Self {
        let mut data = Self::default();
        for &script in tree.index().with_tag("script") {
            if tree.attr(script, "type").is_some_and(|kind| kind.to_ascii_lowercase().contains("ld+json")) {
                data.add_block(&tree.source_text(script), reader);
            }
        }
        data
    }

    /// A block may be wrapped in a comment or CDATA, be HTML-escaped whole, or hold several values in a row.
    fn add_block(&mut self, source: &str, reader: &mut JsonReader) {
        let escaped = !source.contains('"') && source.contains("&quot;");
        let source = if escaped { html_escape::decode_html_entities(source) } else { source.into() };
        let mut rest =
            source.split_once("CDATA[").filter(|(before, _)| !before.contains('{')).map_or(&*source, |s| s.1);
        while let Some((value, after)) = rest.find(['{', '[']).and_then(|start| reader.parse(&rest[start..])) {
            value.each_object(&mut |object| self.add_object(object));
            value.each_item(&mut |item| self.outermost.extend((!item.entries().is_empty()).then(|| item.clone())));
            rest = after;
        }
    }

    fn add_object(&mut self, object: &Json) {
        if object.key("@type").is_some() && !is_reference(object) {
            self.typed.push(object.clone());
        }
        if let Some(id) = object.key("@id").and_then(Json::as_str) {
            let fullest = self.by_id.entry(id.to_owned()).or_insert_with(|| object.clone());
            if object.entries().len() > fullest.entries().len() {
                *fullest = object.clone();
            }
        }
    }

    pub fn outermost(&self) -> &[Json] {
        &self.outermost
    }

    pub fn typed(&self) -> &[Json] {
        &self.typed
    }

    /// The object that a reference points at; any other value as it is.
    pub fn resolve<'j>(&'j self, value: &'j Json) -> &'j Json {
        let id = value.key("@id").filter(|_| is_reference(value)).and_then(Json::as_str);
        id.and_then(|id| self.by_id.get(id)).unwrap_or(value)
    }
}

fn is_reference(object: &Json) -> bool {
    object.key("@id").is_some() && object.entries().iter().all(|(key, _)| matches!(&**key, "@id" | "@type"))
}
