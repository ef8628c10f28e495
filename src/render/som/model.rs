//! A SOM document, with its fields named as the schema's keys.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::page::NodeId;

const VERSION: &str = "0.1";

/// A page in the Semantic Object Model. Its texts are the page's, and untrusted.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Som {
    /// The version of the format.
    pub som_version: &'static str,
    /// Empty if the page's address is not known.
    pub url: String,
    /// The text of the page's `title`.
    pub title: String,
    /// The language that the page declares, or else the one that it is written in.
    pub lang: String,
    /// In the order in which they start. None is empty, and none holds another.
    pub regions: Vec<Region>,
    /// Sizes and counts.
    pub meta: Meta,
    /// Any of `json_ld`, `open_graph`, `twitter_card`, `meta` and `links`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub structured_data: Option<Value>,
    /// The nodes of the HTML elements that bear each `id`.
    #[serde(skip)]
    pub(crate) anchors: Unwritten<Arc<FxHashMap<String, Vec<Range<NodeId>>>>>,
}

/// The sizes and counts of a [`Som`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Meta {
    /// Of the source in UTF-8, or for a live page of its tree written as HTML.
    pub html_bytes: usize,
    /// Of the document as compact JSON.
    pub som_bytes: usize,
    /// All elements.
    pub element_count: usize,
    /// Those that have actions.
    pub interactive_count: usize,
}

/// A landmark or a form of a [`Som`].
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Region {
    /// Such as `r_main` or `r_navigation_1`.
    pub id: String,
    /// `navigation`, `main`, `aside`, `header`, `footer`, `form`, `dialog`, or `content` for what is in none of those.
    pub role: &'static str,
    /// Its accessible name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Where a form is sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
    /// How a form is sent, in upper case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// In page order. The controls in a paragraph, list or table follow it.
    pub elements: Vec<Element>,
}

/// A control, or a piece of content, of a [`Som`].
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Element {
    /// Unique in its document.
    pub id: String,
    /// The `id` that it has in the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub html_id: Option<String>,
    /// Such as `link`, `text_input` or `paragraph`.
    pub role: &'static str,
    /// What it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Its name if that is not its text, with the words that tell it from a twin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Of `click`, `type`, `clear`, `select` and `toggle`. Only a control has any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<&'static str>,
    /// By role, such as `href`, `value`, `level`, `items` or `rows`.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub attrs: Map<String, Value>,
    /// What its state and its class names say, such as `expanded` or `primary`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<&'static str>,
    /// For a control its number in the map, which in a session is the ref to act on.
    #[serde(skip)]
    pub reference: Option<u32>,
    #[serde(skip)]
    pub(crate) source: Unwritten<Source>,
}

/// What an element was made from.
#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    pub node: NodeId,
    pub nodes: Range<NodeId>,
}

/// Kept for selectors. It is no part of the document, so it makes no two unequal.
#[derive(Debug, Clone, Default)]
pub(crate) struct Unwritten<T>(pub T);

impl<T> PartialEq for Unwritten<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Som {
    pub(crate) fn new(url: String, title: String, lang: String, regions: Vec<Region>) -> Self {
        let (meta, structured_data, anchors) = Default::default();
        Self { som_version: VERSION, url, title, lang, regions, meta, structured_data, anchors }
    }

    /// Every element, region by region.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.regions.iter().flat_map(|region| &region.elements)
    }

    /// The controls, region by region.
    pub fn interactive_elements(&self) -> Vec<&Element> {
        self.elements().filter(|element| !element.actions.is_empty()).collect()
    }

    /// Drops empty regions, and brings `meta` up to date.
    pub(crate) fn counted(mut self) -> Self {
        self.regions.retain(|region| !region.elements.is_empty());
        self.meta.element_count = self.elements().count();
        self.meta.interactive_count = self.interactive_elements().len();
        self.meta.som_bytes = 0;
        // The size counts its own digits.
        let rest = serde_json::to_vec(&self).map_or(0, |json| json.len() - 1);
        let digits = |size: usize| size.to_string().len();
        self.meta.som_bytes = rest + digits(rest + digits(rest));
        self
    }
}

impl Element {
    pub(super) fn new(role: &'static str, node: NodeId, nodes: Range<NodeId>) -> Self {
        Self { role, source: Unwritten(Source { node, nodes }), ..Self::default() }
    }

    pub(super) fn set(&mut self, name: &str, value: Option<impl Into<Value>>) {
        self.attrs.extend(value.map(|value| (name.to_owned(), value.into())));
    }
}
