//! Reads a name from what stands beside, above or around a control.

use super::content::{has_words, start};
use crate::page::controls::control::{Control, Controls, Gesture};
use crate::page::controls::label::Labels;
use crate::page::controls::shape::{drawn_box, is_heading, is_row};
use crate::page::reading::Prose;
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::{clip, tidy};

/// Text beside a field is taken for its label only up to this many bytes.
const LONGEST_NEIGHBOUR: usize = 60;
/// How many nodes away a label, and a heading or a row's title, may lie.
const LABEL_REACH: usize = 24;
const HEADING_REACH: usize = 300;
/// How many elements a library wraps around the field that it draws.
const MOST_WRAPPERS: usize = 9;

/// How surely a text beside a field is its label.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Strength {
    Possible,
    /// Surely enough to beat a placeholder.
    Likely,
}

pub struct Nearby<'d> {
    document: &'d Prose<'d>,
    controls: &'d Controls,
    labels: &'d Labels,
}

/// Where a control without a name is: its row's title, or the heading before it.
pub fn whereabouts(document: &Prose, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let heading =
        || before(node, HEADING_REACH).filter(|&other| is_heading(tree, other)).find_map(|other| said(document, other));
    let label = |above| {
        let by_id =
            || -> Option<&str> { document.readable(tree.by_id(tree.attr(above, "aria-labelledby")?, above)?).into() };
        by_id().or_else(|| tree.attr(above, "aria-label")).filter(|text| has_words(text))
    };
    let is_part = |above| !matches!(tree.tag(above), "html" | "body" | "main");
    let short_text = |above| said(document, above).filter(|text| is_part(above) && text.len() <= LONGEST_NEIGHBOUR / 2);
    let around = || tree.ancestors(node).take(6).find_map(|above| label(above).or_else(|| short_text(above)));
    let region = || tree.ancestors(node).find_map(label);
    row_title(document, node)
        .or_else(around)
        .or_else(heading)
        .or_else(region)
        .map(|text| clip(&tidy(start(text)), LONGEST_NEIGHBOUR))
}

fn before(node: NodeId, reach: usize) -> impl Iterator<Item = NodeId> + Clone {
    (1..node).rev().take(reach)
}

/// The words of an element or of one text node, if they show.
fn said<'d>(document: &'d Prose, node: NodeId) -> Option<&'d str> {
    Some(start(document.text_of(node..document.tree.end(node))))
        .filter(|text| document.is_visible(node) && text.contains(char::is_alphabetic))
}

/// The heading of the row around a node, or else its first link or cell with words.
fn row_title<'d>(document: &'d Prose, node: NodeId) -> Option<&'d str> {
    let tree = document.tree;
    let row = tree.ancestors(node).take(5).find(|&above| is_row(tree, above))?;
    let parts = || tree.descendants(row).take(HEADING_REACH).filter(|&part| !tree.contains(part, node));
    let with =
        |wanted: &dyn Fn(NodeId) -> bool| parts().filter(|&part| wanted(part)).find_map(|part| said(document, part));
    let is_cell = |part| tree.tag(part) == "td" || matches!(tree.attr(part, "role"), Some("cell" | "gridcell"));
    // The headers of the other columns say nothing of a box that ticks all rows.
    let is_header = tree
        .ancestors(node)
        .take(6)
        .any(|above| tree.tag(above) == "thead" || tree.attr(above, "role") == Some("columnheader"))
        || tree.tag(row) == "tr" && !tree.child_elements(row).any(is_cell);
    let title =
        with(&|part| is_heading(tree, part) || tree.tag(part) == "th" || tree.attr(part, "role") == Some("rowheader"));
    let first = || with(&|part| is_cell(part) || tree.tag(part) == "a" || !tree.is_element(part));
    title.or_else(first).filter(|_| !is_header)
}

fn as_label(text: &str) -> String {
    text.trim_end_matches([':', '：', '*', ' ']).to_owned()
}

impl<'d> Nearby<'d> {
    pub fn new(document: &'d Prose<'d>, controls: &'d Controls, labels: &'d Labels) -> Self {
        Self { document, controls, labels }
    }

    /// The controls among some nodes that are in sight as much as `node` is.
    fn peers(&self, node: NodeId, nodes: std::ops::Range<NodeId>) -> impl Iterator<Item = &Control> {
        let shows = self.document.is_visible(self.controls.get(node).map_or(node, |own| own.face));
        let others = self.controls.among(nodes).iter().take(HEADING_REACH);
        others.filter(move |other| {
            !self.document.tree.contains(node, other.node) && (!shows || self.document.is_visible(other.face))
        })
    }

    fn has_field_in(&self, node: NodeId, nodes: std::ops::Range<NodeId>) -> bool {
        let tree = self.document.tree;
        self.peers(node, nodes).any(|other| other.is_field(tree) && !tree.contains(other.node, node))
    }

    /// Whether a text is some other control's: inside it, or in its label.
    fn is_taken(&self, text: NodeId, node: NodeId) -> bool {
        let tree = self.document.tree;
        // A heading that folds its section on a click is still that section's title.
        let is_pressed = |above| {
            self.controls.get(above).is_some_and(|control| control.gesture.is_none()) && !is_heading(tree, above)
        };
        let labels_other = |above| {
            self.labels
                .field(above)
                .and_then(|field| self.controls.get(field))
                .is_some_and(|other| self.document.is_visible(other.face))
        };
        tree.ancestors(text)
            .take_while(|&above| !tree.contains(above, node))
            .any(|above| is_pressed(above) || labels_other(above))
    }

    /// The whole of the short text that a text node is part of, as far as it lies apart from `node`.
    fn phrase(&self, text: NodeId, node: NodeId) -> NodeId {
        let tree = self.document.tree;
        let mut whole = text;
        for above in tree.ancestors(text).take_while(|&above| !tree.contains(above, node)).take(4) {
            if self.document.readable(above).len() > LONGEST_NEIGHBOUR
                || self.peers(node, tree.descendants(above)).next().is_some()
            {
                break;
            }
            whole = above;
            if self.document.is_block(above) && tree.parent(above).is_none_or(|parent| tree.tag(parent) != "label") {
                break;
            }
        }
        whole
    }

    /// The words of a phrase, with those that go on with it on its line, as far as the next control.
    fn run(&self, phrase: NodeId, node: NodeId) -> &'d str {
        let (document, tree) = (self.document, self.document.tree);
        let goes_on = |&other: &NodeId| {
            let is_control =
                || self.controls.among(other..tree.end(other)).iter().any(|control| control.role != "link");
            !document.is_block(phrase)
                && !document.is_block(other)
                && !matches!(tree.tag(other), "br" | "label")
                && !tree.contains(other, node)
                && !is_control()
        };
        let edge = |step: fn(&Snapshot, NodeId) -> Option<NodeId>| {
            std::iter::successors(step(tree, phrase), |&other| step(tree, other))
                .take(4)
                .take_while(goes_on)
                .last()
                .unwrap_or(phrase)
        };
        let whole = document.text_of(edge(Snapshot::previous_sibling)..tree.end(edge(Snapshot::next_sibling)));
        let is_whole = tree.tag(phrase) != "label" && whole.len() <= LONGEST_NEIGHBOUR;
        if is_whole { whole } else { document.text_of(phrase..tree.end(phrase)) }
    }

    /// The short text just before a field, or the label that floats over it.
    pub fn of_field(&self, field: NodeId) -> Option<(String, Strength)> {
        let tree = self.document.tree;
        let floating = || {
            let label = tree
                .next_element(field)
                .filter(|&next| tree.tag(next) == "label" && self.labels.field(next).is_none())?;
            let is_last = !self.has_field_in(field, label..tree.end(tree.parent(field)?));
            Some((as_label(said(self.document, label).filter(|_| is_last)?), Strength::Likely))
        };
        match self.before_field(field) {
            Some((text, Strength::Likely)) => Some((text, Strength::Likely)),
            other => floating().or(other),
        }
    }

    fn before_field(&self, field: NodeId) -> Option<(String, Strength)> {
        let (document, tree) = (self.document, self.document.tree);
        let text = before(field, LABEL_REACH).find(|&node| !tree.is_element(node) && said(document, node).is_some())?;
        let phrase = self.phrase(text, field);
        let words = Some(self.run(phrase, field)).filter(|words| words.len() <= LONGEST_NEIGHBOUR)?;
        // The page's title and its price stand before many a field.
        let is_other = tree.ancestors(text).take(3).any(|above| tree.tag(above) == "h1")
            || words.starts_with(char::is_numeric) && words.chars().filter(|c| c.is_alphabetic()).count() < 4;
        if is_other || self.is_taken(text, field) || self.has_field_in(field, text..field) {
            return None;
        }
        let meeting = tree.common_ancestor(text, field);
        let around = || tree.ancestors(text).take_while(|&above| above != meeting);
        let is_marked = words.ends_with([':', '：', '*'])
            || around().any(|above| matches!(tree.tag(above), "label" | "dt"))
            || tree.tag(meeting) == "tr" && tree.child_elements(meeting).nth(2).is_none();
        // Plain words are a label where they and the field have an element to themselves, or such pairs follow each other.
        let is_paired = || {
            let is_alone =
                document.readable(meeting).starts_with(words) && !self.has_field_in(field, tree.descendants(meeting));
            let is_among_fields =
                tree.parent(field) == Some(meeting) && self.has_field_in(field, tree.descendants(meeting));
            let has_command = || {
                self.peers(field, tree.descendants(meeting)).any(|other| {
                    !other.is_field(tree)
                        && other.role != "option"
                        && said(document, other.node).is_some()
                        && !tree.contains(field, other.node)
                })
            };
            (is_alone && !has_command() || is_among_fields)
                && words.len() <= LONGEST_NEIGHBOUR / 2
                && !words.ends_with(['.', '!'])
                && !matches!(tree.tag(meeting), "header" | "nav" | "tr")
                && !around().any(|above| is_heading(tree, above))
        };
        let crosses_form =
            tree.ancestors(field).take_while(|&above| above != meeting).any(|above| tree.tag(above) == "form");
        match is_marked || !crosses_form && is_paired() {
            true => Some((as_label(words), Strength::Likely)),
            false => Some((as_label(words), Strength::Possible))
                .filter(|_| !crosses_form || around().any(|above| is_heading(tree, above))),
        }
    }

    /// For a box to tick: the words that share an element with it alone, or else its row's title.
    pub fn of_box(&self, node: NodeId) -> Option<String> {
        let (document, tree) = (self.document, self.document.tree);
        let near = |text: NodeId, between| {
            let meeting = tree.common_ancestor(text, node);
            let is_free = tree.tag(meeting) != "tr"
                && tree.attr(meeting, "role") != Some("row")
                && tree.ancestors(node).take(3).any(|above| above == meeting)
                && !self.is_taken(text, node)
                && !self.has_field_in(node, between);
            is_free.then(|| (tree.depth(meeting), self.run(self.phrase(text, node), node)))
        };
        let is_text = |&other: &NodeId| !tree.is_element(other) && said(document, other).is_some();
        let next =
            (tree.end(node)..tree.ids().end).take(LABEL_REACH).find(is_text).and_then(|text| near(text, node..text));
        let previous = before(node, LABEL_REACH).find(is_text).and_then(|text| near(text, text..node));
        let closest = previous.into_iter().chain(next).max_by_key(|&(depth, _)| depth).map(|(_, words)| words);
        let row = tree.ancestors(node).take(5).find(|&above| is_row(tree, above));
        let is_in_row = |&(depth, _): &(usize, &str)| row.is_none_or(|row| depth >= tree.depth(row));
        let closest = closest.filter(|_| previous.iter().chain(&next).any(is_in_row));
        // A row made of bare elements has its title in a link.
        let linked = || {
            let holder = tree.ancestors(node).take(4).find(|&above| said(document, above).is_some())?;
            let link = self
                .peers(node, tree.descendants(holder))
                .find(|other| other.role == "link" && said(document, other.node).is_some())?;
            said(document, link.node).filter(|_| row.is_none() && !self.has_field_in(node, tree.descendants(holder)))
        };
        closest
            .or_else(|| row_title(document, node))
            .or_else(linked)
            .map(|words| clip(&as_label(words), 2 * LONGEST_NEIGHBOUR))
    }

    /// The hidden field, just before or inside a drawn one, whose place that one takes.
    pub fn replaced_field(&self, node: NodeId) -> Option<NodeId> {
        let tree = self.document.tree;
        let is_replaced = |&other: &NodeId| {
            other != node
                && matches!(tree.tag(other), "select" | "textarea" | "input")
                && !self.document.is_visible(self.controls.get(other).map_or(other, |control| control.face))
                && (!self.labels.of_field(other).is_empty() || tree.attr(other, "aria-label").is_some())
        };
        let wrappers =
            tree.lineage(node).take(MOST_WRAPPERS).take_while(|&above| !matches!(tree.tag(above), "form" | "body"));
        let earlier = wrappers.flat_map(|above| {
            std::iter::successors(tree.previous_element(above), |&other| tree.previous_element(other)).take(2)
        });
        let field = tree.child_elements(node).take(2).chain(earlier).find(is_replaced)?;
        (tree.is_live() && self.document.is_visible(node) && !self.has_field_in(node, field..node)).then_some(field)
    }

    /// The header over a field: that of its column in a table, or one of several headings side by side.
    pub fn column(&self, field: NodeId) -> Option<String> {
        let (document, tree) = (self.document, self.document.tree);
        let in_table = || {
            let cell = tree.ancestors(field).take(4).find(|&above| tree.tag(above) == "td")?;
            let place = std::iter::successors(tree.previous_element(cell), |&other| tree.previous_element(other))
                .take(LABEL_REACH)
                .count();
            let table = tree.ancestors(cell).find(|&above| tree.tag(above) == "table")?;
            let head = tree.descendants(table).take(HEADING_REACH).find(|&inner| tree.tag(inner) == "tr")?;
            tree.child_elements(head).nth(place).filter(|&header| tree.tag(header) == "th" && place < LABEL_REACH)
        };
        let in_grid = || {
            let own = drawn_box(tree, field)?;
            before(field, 2 * HEADING_REACH).filter(|&other| is_heading(tree, other)).find(|&heading| {
                let beside = [tree.previous_element(heading), tree.next_element(heading)].into_iter().flatten();
                let mut beside =
                    beside.filter(|&other| is_heading(tree, other)).filter_map(|other| drawn_box(tree, other));
                drawn_box(tree, heading).is_some_and(|over| {
                    (over.x..over.x + over.width).contains(&(own.x + own.width / 2.0))
                        && beside.any(|other| other.y == over.y)
                })
            })
        };
        said(document, in_table().or_else(in_grid)?).filter(|words| words.len() <= LONGEST_NEIGHBOUR).map(as_label)
    }

    /// The heading of a section in which a field comes first. That of the whole page names nothing in it.
    pub fn heading(&self, field: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let heading = before(field, HEADING_REACH)
            .find(|&other| is_heading(tree, other) && said(self.document, other).is_some())?;
        let section = tree.common_ancestor(heading, field);
        let is_its_own = tree.tag(heading) != "h1"
            && !matches!(tree.tag(section), "body" | "html" | "main")
            && !self.has_field_in(field, heading..field);
        said(self.document, heading).filter(|words| is_its_own && words.len() <= LONGEST_NEIGHBOUR).map(as_label)
    }

    /// The label or heading before an editor, whose toolbar and line numbers may lie between.
    pub fn over_editor(&self, editor: NodeId) -> Option<String> {
        let (document, tree) = (self.document, self.document.tree);
        let is_free =
            |&node: &NodeId| !tree.is_element(node) && said(document, node).is_some() && !self.is_taken(node, editor);
        let text =
            before(editor, 3 * HEADING_REACH).find(is_free).filter(|&text| !self.has_field_in(editor, text..editor))?;
        let is_title =
            |above| is_heading(tree, above) && tree.tag(above) != "h1" || matches!(tree.tag(above), "label" | "legend");
        let title = tree.ancestors(text).take(3).find(|&above| is_title(above) && !tree.contains(above, editor))?;
        said(document, title).filter(|words| words.len() <= LONGEST_NEIGHBOUR).map(as_label)
    }

    /// A drop zone's title: its first words outside what it holds, or else the last ones before it in its column.
    pub fn of_zone(&self, zone: NodeId) -> Option<String> {
        let (document, tree) = (self.document, self.document.tree);
        let is_text = |&node: &NodeId| !tree.is_element(node) && said(document, node).is_some();
        let is_held = |&text: &NodeId| {
            tree.ancestors(text).take_while(|&above| above != zone).any(|above| self.controls.get(above).is_some())
        };
        let heading = |nodes: std::ops::Range<NodeId>| {
            nodes
                .take(LABEL_REACH * 2)
                .find(|&node| is_heading(tree, node) && said(document, node).is_some() && !is_held(&node))
        };
        let column = tree.ancestors(zone).take(2).find(|&above| has_words(document.text_of(above..zone)));
        let column = column.filter(|&column| {
            !self.peers(zone, column..zone).any(|other| other.gesture == Some(Gesture::Drop))
                && !matches!(tree.tag(column), "body" | "main")
        });
        let inside = || tree.descendants(zone).take(LABEL_REACH).find(is_text).filter(|text| !is_held(text));
        let above = || (column?..zone).take(HEADING_REACH).find(is_text).filter(|&text| !self.is_taken(text, zone));
        let previous = || tree.previous_element(zone).filter(|&other| is_heading(tree, other));
        let is_titled = || tree.descendants(zone).take(LABEL_REACH).any(|node| self.controls.get(node).is_some());
        let title = heading(tree.descendants(zone))
            .or_else(previous)
            .or_else(|| inside().filter(|_| is_titled()))
            .or_else(above)
            .or_else(inside)?;
        said(document, title).map(|words| clip(words, LONGEST_NEIGHBOUR))
    }

    /// The text that a drawing lays over one of its shapes.
    pub fn drawn_over(&self, shape: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let group = tree.parent(shape).filter(|&parent| matches!(tree.tag(parent), "g" | "svg"))?;
        let own = drawn_box(tree, shape)?;
        let later = (tree.end(shape)..tree.end(group)).take(LABEL_REACH).filter(|&node| tree.tag(node) == "text");
        let over = later.filter(|&text| drawn_box(tree, text).and_then(|rect| own.share_of(rect)) > Some(0.5));
        Some(over.map(|text| self.document.readable(text)).collect::<Vec<_>>().join(" ").trim().to_owned())
    }
}
