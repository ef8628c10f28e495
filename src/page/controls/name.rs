//! Names controls: as ARIA does, then from whatever else the page offers.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::page::reading::Prose;
use crate::page::snapshot::NodeId;
use crate::text::{Tidy, clip, split_identifier, tidy};

/// A name is for telling controls apart; a link around a whole card would otherwise bring all its text.
const LONGEST_NAME: usize = 200;
/// Text beside a field is taken for its label only up to this many bytes.
const LONGEST_NEIGHBOUR: usize = 60;

pub struct Namer<'d> {
    document: &'d Prose<'d>,
    labels: FxHashMap<NodeId, SmallVec<[NodeId; 1]>>,
}

impl<'d> Namer<'d> {
    pub fn new(document: &'d Prose<'d>) -> Self {
        let tree = document.tree;
        let mut labels: FxHashMap<_, SmallVec<_>> = FxHashMap::default();
        for &label in tree.index().with_tag("label") {
            let is_field = |&inner: &NodeId| {
                matches!(tree.tag(inner), "input" | "select" | "textarea") && tree.attr(inner, "type") != Some("hidden")
            };
            let named = tree.attr(label, "for").and_then(|id| tree.by_id(id, label));
            if let Some(field) = named.or_else(|| tree.descendants(label).find(is_field)) {
                labels.entry(field).or_default().push(label);
            }
        }
        Self { document, labels }
    }

    pub fn label(&self, field: NodeId) -> Option<NodeId> {
        self.labels.get(&field)?.first().copied()
    }

    /// Every label that has a field, in document order.
    pub fn all_labels(&self) -> Vec<NodeId> {
        let mut labels: Vec<_> = self.labels.values().flatten().copied().collect();
        labels.sort_unstable();
        labels
    }

    pub fn name(&self, node: NodeId, role: &str) -> String {
        let tree = self.document.tree;
        let attr = |name: &str| tree.attr(node, name).map(tidy);
        let is_field = matches!(tree.tag(node), "input" | "select" | "textarea") && role != "button";
        let shows_value = is_field || matches!(role, "textbox" | "searchbox" | "combobox" | "listbox");
        let sources: [&dyn Fn() -> Option<String>; 9] = [
            &|| self.labelled_by(node),
            &|| attr("aria-label"),
            &|| Some(self.joined(self.labels.get(&node)?.iter().copied())),
            &|| (tree.tag(node) == "input" && !is_field).then(|| attr("value").or_else(|| attr("alt")))?,
            &|| (!shows_value).then(|| self.content(node)),
            &|| attr("alt").or_else(|| attr("title")),
            &|| attr("placeholder").or_else(|| attr("aria-placeholder")).or_else(|| attr("data-placeholder")),
            &|| shows_value.then(|| self.neighbour(node, role))?,
            &|| self.identifier(node),
        ];
        let name = sources.iter().find_map(|source| source().filter(|name| !name.is_empty()));
        clip(&name.unwrap_or_default(), LONGEST_NAME)
    }

    fn labelled_by(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let labels = tree.attr(node, "aria-labelledby")?.split_whitespace().filter_map(|id| tree.by_id(id, node));
        Some(self.joined(labels))
    }

    fn joined(&self, labels: impl Iterator<Item = NodeId>) -> String {
        tidy(&labels.take(8).map(|label| self.content(label)).collect::<Vec<_>>().join(" "))
    }

    /// The text that shows, without the parts that are no part of a name: icon glyphs, and a menu's submenu.
    fn spoken(&self, node: NodeId) -> String {
        /// Beyond these, the name is too long anyway.
        const MOST_NODES: usize = 400;
        let (tree, mut text, mut from) = (self.document.tree, Tidy::default(), node);
        for inner in tree.descendants(node).take(MOST_NODES) {
            let is_glyph = tree.attr(inner, "aria-hidden") == Some("true");
            if inner >= from && (is_glyph || matches!(tree.attr(inner, "role"), Some("group" | "menu" | "listbox"))) {
                text.push(self.document.text_of(from..inner));
                text.gap();
                from = tree.end(inner);
            }
        }
        let rest = self.document.text_of(from..tree.end(node));
        text.push(&rest[..rest.floor_char_boundary(8 * LONGEST_NAME)]);
        text.finish()
    }

    /// The text that shows; failing that, the text for screen readers or the name of an icon.
    fn content(&self, node: NodeId) -> String {
        let tree = self.document.tree;
        let spoken = self.spoken(node);
        if !spoken.is_empty() {
            return clip(&spoken, LONGEST_NAME);
        }
        let described = tree.descendants(node).find_map(|inner| {
            ["alt", "aria-label", "title"]
                .iter()
                .find_map(|name| tree.attr(inner, name).filter(|text| !text.trim().is_empty()))
        });
        let is_glyph =
            |text: NodeId| tree.ancestors(text).take(3).any(|above| tree.attr(above, "aria-hidden") == Some("true"));
        let unseen = || {
            let texts = tree.descendants(node).filter(|&inner| !tree.is_element(inner) && !is_glyph(inner));
            let prose = texts.filter(|&text| {
                tree.parent(text)
                    .is_some_and(|parent| !matches!(tree.tag(parent), "script" | "style" | "option" | "textarea"))
            });
            Some(tidy(&prose.filter_map(|text| tree.own_text(text)).take(20).collect::<Vec<_>>().join(" ")))
                .filter(|text| !text.is_empty())
        };
        described.map(tidy).or_else(unseen).unwrap_or_else(|| self.document.readable(node).to_owned())
    }

    /// The short text just before a field, or just after a box to tick.
    fn neighbour(&self, field: NodeId, role: &str) -> Option<String> {
        const NODES_AWAY: NodeId = 12;
        let tree = self.document.tree;
        let near: Vec<NodeId> = if matches!(role, "checkbox" | "radio") {
            (tree.end(field)..(tree.end(field) + NODES_AWAY).min(tree.ids().end)).collect()
        } else {
            (field.saturating_sub(NODES_AWAY)..field).rev().collect()
        };
        let is_control =
            |node: NodeId| matches!(tree.tag(node), "input" | "select" | "textarea" | "button" | "form" | "a");
        let mut between = near.into_iter().take_while(|&node| !is_control(node));
        let text = between.find(|&node| self.document.text_of(node..node + 1).contains(char::is_alphabetic))?;
        let in_control = tree.ancestors(text).take(3).any(|above| matches!(tree.tag(above), "a" | "button"));
        let words = self.document.text_of(text..text + 1);
        (!in_control && words.len() <= LONGEST_NEIGHBOUR).then(|| words.trim_end_matches([':', '*', ' ']).to_owned())
    }

    /// The last resort: the words of the name, id or class of the control or its icon.
    fn identifier(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let own = ["name", "id"].iter().find_map(|name| tree.attr(node, name));
        let class =
            || (node..tree.end(node)).rev().find_map(|inner| tree.attr(inner, "class")?.split_whitespace().last());
        let mut words = String::new();
        split_identifier(own.or_else(class).or_else(|| tree.attr(node, "type"))?, &mut words);
        Some(clip(words.trim_end(), 40))
    }
}
