//! Finds the groups that controls stand in: forms, dialogs, fieldsets and landmarks, each with its kinds and names.

use rustc_hash::FxHashMap;

use crate::engine::analysis::Analysis;
use crate::page::row::is_dialog;
use crate::page::{Document, NodeId, Snapshot};
use crate::text::{clip, fold, tidy};

const FORM: &str = "form";
const LONGEST_NAME: usize = 80;
/// A heading further in than this many nodes is about a part of its group.
const HEADING_REACH: usize = 60;
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

#[derive(Debug, Default)]
pub struct Group {
    /// Folded, as in `login form`. The first is the most telling.
    pub kinds: Vec<String>,
    /// What the page calls it: first in words, then in attributes.
    pub names: Vec<String>,
    /// Its one name. A fieldset or a section has none, as it is a part of what holds it.
    pub title: Option<String>,
}

/// The groups of one page.
pub struct Groups<'s> {
    tree: &'s Snapshot,
    forms: FxHashMap<NodeId, Group>,
    parts: FxHashMap<NodeId, Group>,
    /// The form of each field, which need not hold it.
    owners: FxHashMap<NodeId, NodeId>,
}

impl<'s> Analysis<'s> {
    pub fn control_groups(&self) -> Groups<'s> {
        let document = self.document();
        let fields = self.form_fields();
        let owners = fields.iter().flat_map(|(&form, fields)| fields.iter().map(move |&field| (field, form))).collect();
        let mut groups =
            Groups { tree: document.tree, forms: FxHashMap::default(), parts: FxHashMap::default(), owners };
        for (kind, rule) in self.rules.control_groups.iter() {
            let kind = fold(kind);
            for node in self.eval(rule).nodes() {
                // A form without a `form` element may share its node with a landmark.
                let is_form = kind.ends_with(FORM) && fields.contains_key(&node);
                let among = if is_form { &mut groups.forms } else { &mut groups.parts };
                among.entry(node).or_default().kinds.push(kind.clone());
            }
        }
        for (kind, _) in self.rules.forms.iter() {
            for form in self.forms_of_kind(kind).nodes() {
                groups.forms.entry(form).or_default().kinds.extend([format!("{} {FORM}", fold(kind)), fold(kind)]);
            }
        }
        for &node in fields.keys() {
            let form = groups.forms.entry(node).or_default();
            form.kinds.push(FORM.into());
            form.name_form(document, node);
        }
        groups.parts.iter_mut().for_each(|(&node, part)| part.name_part(document, node));
        groups
    }

    /// Every kind that a group may have under these packs, folded.
    pub fn kinds_of_group(&self) -> Vec<String> {
        let forms = self.rules.forms.iter().flat_map(|(kind, _)| [format!("{} {FORM}", fold(kind)), fold(kind)]);
        let others = self.rules.control_groups.iter().chain(self.rules.areas.iter()).map(|(kind, _)| fold(kind));
        forms.chain(others).chain([FORM.into(), fold(Groups::NONE)]).collect()
    }
}

impl Groups<'_> {
    /// What stands for the group of a control that is in none.
    pub const NONE: &'static str = "Page";

    /// The groups of a control, innermost first.
    pub fn around(&self, control: NodeId) -> Vec<&Group> {
        let (tree, owner) = (self.tree, self.owners.get(&control).copied());
        let afar = owner.filter(|&form| !tree.contains(form, control));
        let mut found: Vec<_> = afar.and_then(|form| self.forms.get(&form)).into_iter().collect();
        for above in tree.ancestors(control) {
            let part = self.parts.get(&above);
            // What only happens to hold a form's fields has the links beside them, unless it has a job of its own.
            let is_box = || found.is_empty() && tree.tag(above) != "body" && (part.is_none() || is_dialog(tree, above));
            if owner.map_or_else(|| tree.tag(above) == FORM || is_box(), |form| form == above) {
                found.extend(self.forms.get(&above));
            }
            found.extend(part);
        }
        found
    }

    /// The name of a control's form, dialog or landmark, such as `Login Form`, `Navigation` or what the page calls it.
    pub fn name_of(&self, control: NodeId) -> &str {
        self.around(control).into_iter().find_map(|group| group.title.as_deref()).unwrap_or(Self::NONE)
    }
}

impl Group {
    fn name_form(&mut self, document: &Document, node: NodeId) {
        let tree = document.tree;
        if tree.tag(node) == FORM {
            let before = tree.previous_element(node).filter(|&before| HEADINGS.contains(&tree.tag(before)));
            let heading = heading(document, node).or_else(|| text(document, before?));
            let legend = || text(document, only(tree, node, "legend")?);
            self.title = label(document, node).or_else(|| handles(tree, node).next()).or_else(legend);
            self.names = label(document, node).into_iter().chain(heading).chain(handles(tree, node)).collect();
        }
        self.title.get_or_insert_with(|| capitalised(&self.kinds[0]));
    }

    fn name_part(&mut self, document: &Document, node: NodeId) {
        let tree = document.tree;
        let legend = tree.child_elements(node).find(|&child| tree.tag(child) == "legend");
        let words = legend.and_then(|legend| text(document, legend)).or_else(|| heading(document, node));
        self.names = label(document, node).into_iter().chain(words).chain(handles(tree, node)).collect();
        let is_minor = !is_dialog(tree, node)
            && (matches!(tree.tag(node), "fieldset" | "section") && tree.attr(node, "role").is_none()
                || matches!(tree.attr(node, "role"), Some("group" | "radiogroup" | "region")));
        let own = label(document, node).filter(|_| is_dialog(tree, node));
        self.title = (!is_minor).then(|| own.unwrap_or_else(|| capitalised(&self.kinds[0])));
    }
}

fn name(text: &str) -> Option<String> {
    Some(clip(&tidy(text), LONGEST_NAME)).filter(|name| !name.is_empty())
}

fn text(document: &Document, node: NodeId) -> Option<String> {
    name(&document.text(node))
}

fn label(document: &Document, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let ids = tree.attr(node, "aria-labelledby").unwrap_or_default().split_whitespace();
    let texts: Vec<_> = ids.filter_map(|id| text(document, tree.by_id(id, node)?)).collect();
    name(&texts.join(" ")).or_else(|| name(tree.attr(node, "aria-label")?))
}

fn handles(tree: &Snapshot, node: NodeId) -> impl Iterator<Item = String> {
    ["name", "id"].into_iter().filter_map(move |key| name(tree.attr(node, key)?))
}

/// The heading that opens a group and speaks for all of it. That of a page's landmark is about the page.
fn heading(document: &Document, node: NodeId) -> Option<String> {
    let tree = document.tree;
    let first = tree.descendants(node).take(HEADING_REACH).find(|&inner| HEADINGS.contains(&tree.tag(inner)))?;
    let mut between = tree.ancestors(first).take_while(|&above| above != node);
    let is_own = !matches!(tree.tag(node), "main" | "header" | "footer")
        && only(tree, node, tree.tag(first)).is_some()
        && !between.any(|above| tree.tag(above) == "fieldset");
    text(document, first).filter(|_| is_own)
}

/// The element of a tag inside a node, if there is just one.
fn only(tree: &Snapshot, node: NodeId, tag: &str) -> Option<NodeId> {
    let all = tree.index().with_tag(tag);
    let mut inside = all[all.partition_point(|&one| one <= node)..].iter().take_while(|&&one| one < tree.end(node));
    inside.next().copied().filter(|_| inside.next().is_none())
}

fn capitalised(kind: &str) -> String {
    let word = |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    kind.split(' ').map(word).collect::<Vec<String>>().join(" ")
}
