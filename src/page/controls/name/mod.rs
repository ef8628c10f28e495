//! Names controls: as accname and HTML-AAM do, then from whatever else a person has to go by.

mod content;
mod editor;
mod icon;
mod nearby;

use self::content::{Content, has_words, start, with_shown};
use self::nearby::{Nearby, Strength};
use super::control::{Control, Controls, Gesture};
use super::label::Labels;
use super::widgets::Widgets;
use crate::page::reading::Prose;
use crate::page::snapshot::NodeId;
use crate::text::{clip, split_identifier, tidy};

pub use nearby::whereabouts;

/// A name is for telling controls apart; a link around a whole card would otherwise bring all its text.
const LONGEST_NAME: usize = 200;

pub struct Namer<'d> {
    document: &'d Prose<'d>,
    labels: &'d Labels,
    widgets: &'d Widgets,
    content: Content<'d>,
    nearby: Nearby<'d>,
}

type Source<'a> = &'a dyn Fn() -> Option<String>;

fn first(sources: &[Source]) -> Option<String> {
    sources.iter().find_map(|source| source().filter(|name| !name.is_empty()))
}

impl<'d> Namer<'d> {
    pub fn new(document: &'d Prose<'d>, controls: &'d Controls, labels: &'d Labels, widgets: &'d Widgets) -> Self {
        let (content, nearby) = (Content { document, controls }, Nearby::new(document, controls, labels));
        Self { document, labels, widgets, content, nearby }
    }

    pub fn name(&self, control: &Control) -> String {
        let name = match control.gesture {
            Some(Gesture::Drop) => self.zone(control.node),
            _ if control.is_field(self.document.tree) => self.editor(control).or_else(|| self.field(control)),
            _ => self.pressed(control),
        };
        clip(&name.unwrap_or_default(), LONGEST_NAME)
    }

    fn attr(&self, node: NodeId, name: &str) -> Option<String> {
        self.document.tree.attr(node, name).map(start).map(tidy).filter(|text| !text.is_empty())
    }

    /// The name that ARIA or a `label` gives.
    fn authored(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        // A drawn dropdown often points at its choice too, which is its value.
        let is_choice = |&label: &NodeId| {
            let text = self.document.readable(node);
            tree.attr(node, "role") == Some("combobox")
                && tree.attr(label, "aria-label").is_none()
                && (tree.contains(node, label)
                    || !text.is_empty()
                        && tree.tag(label) != "label"
                        && tree.descendants(label).len() <= 3
                        && self.document.text(label) == text)
        };
        let ids = tree.attr(node, "aria-labelledby").unwrap_or_default().split_whitespace();
        let by_ids =
            || Some(self.joined(ids.clone().filter_map(|id| tree.by_id(id, node)).filter(|label| !is_choice(label))));
        let by_labels = || Some(self.joined(self.labels.of_field(node).iter().copied()));
        first(&[&by_ids, &|| self.attr(node, "aria-label"), &by_labels])
    }

    fn joined(&self, labels: impl Iterator<Item = NodeId>) -> String {
        let text = |label| {
            let spoken = || Some(self.content.spoken(label));
            first(&[&|| self.attr(label, "aria-label"), &spoken, &|| self.content.unspoken(label)])
        };
        let mut parts: Vec<_> = labels.take(8).filter_map(text).collect();
        parts.dedup();
        tidy(&parts.join(" "))
    }

    /// A button, a link or an item, which its own text names.
    fn pressed(&self, &Control { node, role, .. }: &Control) -> Option<String> {
        let tree = self.document.tree;
        if let Some(authored) = self.authored(node) {
            return Some(with_shown(authored, &self.content.shown(node)));
        } else if tree.tag(node) == "input" {
            let attr = |name| self.attr(node, name);
            let written = attr("value").or_else(|| attr("alt"));
            return first(&[&|| written.clone(), &|| self.tooltip(node), &|| self.icon(node)]).or_else(|| attr("type"));
        }
        let spoken = self.content.spoken(node);
        if spoken.contains(char::is_alphabetic) {
            return Some(spoken);
        } else if has_words(&spoken) {
            // A bare number counts what its tooltip or its icon stands for.
            let counted = first(&[&|| self.tooltip(node), &|| icon::inside(self.document, self.widgets, node)]);
            return Some(counted.map(|counted| with_shown(counted, &spoken)).unwrap_or(spoken));
        }
        let ticks = matches!(role, "checkbox" | "radio" | "switch");
        first(&[
            &|| self.attr(node, "alt"),
            &|| self.tooltip(node),
            &|| self.content.unspoken(node).filter(|text| has_words(text)),
            &|| ticks.then(|| self.box_label(node))?,
            &|| self.nearby.drawn_over(node),
            &|| self.icon(node),
            &|| Some(spoken.clone()),
            &|| self.content.unspoken(node),
        ])
    }

    fn field(&self, &Control { node, role, face, .. }: &Control) -> Option<String> {
        let tree = self.document.tree;
        let attr = |name| self.attr(node, name);
        let is_native = matches!(tree.tag(node), "input" | "select" | "textarea");
        let ticks = matches!(role, "checkbox" | "radio" | "switch");
        let replaced = || self.authored(self.nearby.replaced_field(node)?);
        let seen_label =
            || self.labels.of_field(node).first().map(|&label| self.content.shown(label)).unwrap_or_default();
        if let Some(authored) = self.authored(node) {
            // A library may copy a dropdown's tooltip into its label, though its own text is what names it.
            let is_tooltip = !is_native && role == "combobox" && self.own_tooltip(node).as_ref() == Some(&authored);
            return Some(with_shown(authored, &if is_tooltip { self.content.shown(node) } else { seen_label() }));
        }
        let whole = if tree.contains(face, node) { face } else { node };
        let beside = if ticks { None } else { self.nearby.of_field(whole) };
        let is_drawn =
            !is_native || tree.ancestors(node).take(4).any(|above| tree.attr(above, "role") == Some("combobox"));
        let beside =
            |least: Strength| beside.as_ref().filter(|(_, strength)| *strength >= least).map(|(text, _)| text.clone());
        first(&[
            &|| is_drawn.then(replaced)?,
            &|| attr("title"),
            &|| ticks.then(|| self.box_label(node))?,
            &|| beside(Strength::Likely),
            &|| attr("placeholder").or_else(|| attr("aria-placeholder")).or_else(|| attr("data-placeholder")),
            &|| (!is_drawn).then(replaced)?,
            &|| self.own_tooltip(node),
            &|| (role == "combobox" && !is_native).then(|| self.content.spoken(node)),
            &|| self.nearby.column(node),
            &|| beside(Strength::Possible),
            &|| self.nearby.heading(node).filter(|_| !ticks),
            &|| self.icon(node).filter(|_| ticks),
            &|| self.form_name(node),
            &|| self.icon(node),
        ])
    }

    /// A form may set the label of a box or a switch in a column of its own, as it does a field's.
    fn box_label(&self, node: NodeId) -> Option<String> {
        let in_column = || self.nearby.of_field(node).filter(|(_, strength)| *strength == Strength::Likely);
        self.nearby.of_box(node).or_else(|| Some(in_column()?.0))
    }

    fn zone(&self, node: NodeId) -> Option<String> {
        first(&[&|| self.authored(node), &|| self.nearby.of_zone(node), &|| self.own_tooltip(node)])
    }

    fn own_tooltip(&self, node: NodeId) -> Option<String> {
        let names = std::iter::once("title").chain(self.widgets.tooltips.iter().map(String::as_str));
        // The same attributes switch a tooltip on, or hold its markup.
        let is_text = |text: &String| {
            has_words(text) && !matches!(text.as_str(), "true" | "false") && !text.starts_with(['<', '{', '#'])
        };
        names.filter_map(|name| self.attr(node, name)).find(is_text)
    }

    /// The tooltip of a control, of its icon, or of a wrapper that holds nothing else.
    fn tooltip(&self, node: NodeId) -> Option<String> {
        let tree = self.document.tree;
        let wrapper = tree.parent(node).filter(|&parent| tree.child_elements(parent).nth(1).is_none());
        let parts = (node..tree.end(node))
            .take(12)
            .filter(|&part| tree.is_element(part) && self.document.sight(part) == self.document.sight(node));
        let is_bare =
            |&wrapper: &NodeId| tree.attr(wrapper, "role").is_none() && matches!(tree.tag(wrapper), "span" | "div");
        let wrapped = || self.attr(wrapper.filter(is_bare)?, "aria-label");
        parts.chain(wrapper).find_map(|part| self.own_tooltip(part)).or_else(wrapped)
    }

    fn icon(&self, node: NodeId) -> Option<String> {
        icon::of(self.document, self.widgets, node)
    }

    /// The words of the name under which a form sends a field, unless that is a code.
    fn form_name(&self, node: NodeId) -> Option<String> {
        let (name, mut words) = (self.document.tree.attr(node, "name")?, String::new());
        let is_code = |part: &str| part.trim_end_matches(char::is_numeric).contains(char::is_numeric);
        split_identifier(name, &mut words);
        (!name.split(|c: char| !c.is_alphanumeric()).any(is_code)).then(|| clip(words.trim_end(), 40))
    }
}
