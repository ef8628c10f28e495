//! Writes what is no control as elements: headings, paragraphs, lists, tables, pictures, rules and named groups.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::controls::{address, gives_its_text};
use super::model::Element;
use super::regions::{Regions, label};
use crate::engine::Action;
use crate::page::{Block, BlockKind, Container, Detail, Document, MASK, NodeId, Sight, image_address, table_of};
use crate::render::part::Part;
use crate::text::tidy;

pub fn texts(document: &Document, actions: &[&Action], regions: &Regions) -> Vec<Element> {
    let tree = document.tree;
    let mut elements: Vec<_> = tree.ids().filter_map(|node| wordless(document, node)).collect();
    let masked = actions.iter().filter(|action| action.state.value.as_deref() == Some(MASK));
    let mut writer = Writer {
        document,
        regions,
        given: Part::of(tree, given(document, actions, &elements)),
        private: Part::of(tree, masked.map(|action| tree.descendants(action.node))),
        elements: Vec::new(),
        open: None,
    };
    document.blocks().all().iter().for_each(|block| writer.block(block));
    writer.close();
    elements.extend(writer.elements);
    elements
}

fn wordless(document: &Document, node: NodeId) -> Option<Element> {
    let tree = document.tree;
    if !tree.is_element(node) || document.sight(node) == Sight::Hidden {
        return None;
    }
    let (tag, role) = (tree.tag(node), tree.attr(node, "role").unwrap_or_default());
    let new = |role| Element::new(role, node, node..tree.end(node));
    if tag == "hr" || role == "separator" {
        return Some(new("separator"));
    } else if tag == "img" || role == "img" {
        let alt = tree.attr(node, "alt").map(tidy).or_else(|| label(document, node));
        let is_decoration = alt.as_deref() == Some("") || matches!(role, "presentation" | "none");
        let mut image = new("image");
        image.set("alt", alt);
        let shown = image_address(document, node);
        let written = tree.attr(node, "src").filter(|src| document.resolve(src) == shown);
        image.set("src", written.or(shown.as_deref()).and_then(|src| address(document, src)));
        return (!is_decoration && !image.attrs.is_empty()).then_some(image);
    }
    let mut part = new(match (tag, role) {
        ("fieldset", _) | (_, "group" | "radiogroup") => "group",
        ("iframe" | "frame", _) => "iframe",
        ("section" | "article", _) | (_, "region") => "section",
        _ => return None,
    });
    let legend = legend(document, node).map(|legend| document.readable(legend).to_owned());
    let legend = legend.filter(|legend| !legend.is_empty());
    part.label = legend.clone().or_else(|| label(document, node));
    part.set("legend", legend);
    part.set("section_label", part.label.clone().filter(|_| part.role == "section"));
    part.set("src", tree.attr(node, "src").and_then(|src| address(document, src)));
    let is_worth_it = part.label.is_some() || !part.attrs.is_empty();
    part.set("disabled", (tag == "fieldset" && tree.attr(node, "disabled").is_some()).then_some(true));
    is_worth_it.then_some(part)
}

fn legend(document: &Document, set: NodeId) -> Option<NodeId> {
    document.tree.child_elements(set).find(|&child| document.tree.tag(child) == "legend")
}

/// The nodes whose text is already that of a control, or the label of one or of a group.
fn given(document: &Document, actions: &[&Action], groups: &[Element]) -> Vec<Range<NodeId>> {
    let tree = document.tree;
    let names: FxHashMap<_, _> = actions.iter().map(|action| (action.node, &*action.name)).collect();
    let names_its_field = |&label: &NodeId| {
        let name = match tree.attr(label, "for") {
            Some(id) => tree.by_id(id, label).and_then(|field| names.get(&field)),
            None => tree.descendants(label).find_map(|inner| names.get(&inner)),
        };
        name.is_some_and(|name| name.contains(document.readable(label)))
    };
    let labels = tree.index().with_tag("label").iter().copied().filter(names_its_field);
    let controls = actions.iter().filter(|action| gives_its_text(document, action)).map(|action| action.node);
    let legends = groups.iter().filter_map(|group| legend(document, group.source.0.node));
    labels.chain(controls).chain(legends).map(|node| node..tree.end(node)).collect()
}

struct Writer<'d> {
    document: &'d Document<'d>,
    regions: &'d Regions,
    given: Part,
    /// What editors hold whose value is never shown.
    private: Part,
    elements: Vec<Element>,
    open: Option<Series>,
}

/// A list or a table that further blocks may join.
struct Series {
    element: Element,
    region: usize,
    /// An item's node and text, or a row's node and cells.
    entries: Vec<(NodeId, Vec<String>)>,
    /// Some of its text is no control's.
    says_more: bool,
}

impl Writer<'_> {
    fn block(&mut self, block: &Block) {
        let (document, tree) = (self.document, self.document.tree);
        let says_more = self.says_more(block);
        let item = || {
            document
                .containers(block.node)
                .iter()
                .rev()
                .find(|own| matches!(own, Container::Item { .. }))
                .map(Container::node)
        };
        match (block.kind, item()) {
            (BlockKind::Row, _) => {
                let cells = block
                    .cell_texts(document, Detail::Brief)
                    .into_iter()
                    .map(|cell| self.masked(block, cell))
                    .collect();
                let table = table_of(tree, block.node).unwrap_or(block.node);
                let series = self.series("table", table, block);
                series.says_more = true;
                if series.entries.is_empty()
                    && block.column_names(document).is_some_and(|names| names.node == block.node)
                {
                    series.element.set("headers", Some::<Vec<String>>(cells));
                } else {
                    series.entries.push((block.node, cells));
                }
            }
            _ if !says_more && self.private.meets(&block.nodes) => {}
            (BlockKind::Item | BlockKind::Paragraph, Some(item)) => {
                let text = self.text(block);
                let series = self.series("list", tree.parent(item).unwrap_or(item), block);
                series.says_more |= says_more;
                match series.entries.last_mut().filter(|(node, _)| *node == item) {
                    Some((_, texts)) => texts.push(text),
                    None => series.entries.push((item, vec![text])),
                }
            }
            (BlockKind::Heading(level), _) => self.single("heading", block, Some(level)),
            _ if says_more => self.single("paragraph", block, None),
            _ => {}
        }
    }

    /// Whether a block has text that no other element gives. The signs between links are none.
    fn says_more(&self, block: &Block) -> bool {
        let worded = block.nodes.clone().map(|node| (node, self.document.text_of(node..node + 1)));
        let (given, own): (Vec<_>, Vec<_>) =
            worded.filter(|(_, text)| !text.is_empty()).partition(|(node, _)| self.given.has(*node));
        given.is_empty() || own.iter().any(|(_, text)| text.contains(char::is_alphanumeric))
    }

    fn text(&self, block: &Block) -> String {
        self.masked(block, block.text(self.document, Detail::Words))
    }

    fn masked(&self, block: &Block, text: String) -> String {
        if !self.private.meets(&block.nodes) {
            return text;
        }
        let private = block.nodes.clone().filter(|&node| self.private.has(node));
        let values = private.map(|node| self.document.text_of(node..node + 1)).filter(|value| !value.is_empty());
        values.fold(text, |text, value| text.replace(value, MASK))
    }

    fn single(&mut self, role: &'static str, block: &Block, level: Option<u8>) {
        self.close();
        let mut element = Element::new(role, block.node, block.nodes.clone());
        element.text = Some(self.text(block)).filter(|text| !text.is_empty());
        element.set("level", level);
        self.elements.extend(element.text.is_some().then_some(element));
    }

    /// The open series if a block belongs to it, and else a new one. A nested list goes on in the outer one.
    fn series(&mut self, role: &'static str, holder: NodeId, block: &Block) -> &mut Series {
        let (tree, region) = (self.document.tree, self.regions.place(block.node));
        let goes_on = self.open.as_ref().is_some_and(|Series { element, region: own, .. }| {
            let open = element.source.0.node;
            (element.role, *own) == (role, region) && (open == holder || role == "list" && tree.contains(open, holder))
        });
        if !goes_on {
            self.close();
        }
        let series = self.open.get_or_insert_with(|| {
            let element = Element::new(role, holder, block.nodes.clone());
            Series { element, region, entries: Vec::new(), says_more: false }
        });
        series.element.source.0.nodes.end = block.nodes.end;
        series
    }

    fn close(&mut self) {
        let Some(Series { mut element, region, entries, says_more: true }) = self.open.take() else { return };
        let (holder, entries) = (element.source.0.node, entries.into_iter().map(|(_, texts)| texts));
        if element.role == "list" {
            element.set("ordered", Some(self.document.tree.tag(holder) == "ol"));
            element.set("items", Some(entries.map(|texts| json!({"text": texts.join(" ")})).collect::<Value>()));
        } else {
            element.set("rows", Some(entries.collect::<Value>()));
        }
        if self.regions.place(holder) != region {
            let nodes = element.source.0.nodes.clone();
            element.source.0.node = self.document.blocks().first_from(nodes.start).map_or(holder, |block| block.node);
        }
        self.elements.push(element);
    }
}
