//! The fields of a page, and the names that each goes by.

use indexmap::IndexMap;

use crate::driver::answer::quote;
use crate::driver::view::{Item, View};
use crate::page::{NodeId, Snapshot, forms};
use crate::text::{fold, tidy};

/// These tell `C++` from `C#`, where other signs only part or adorn words.
const TELLING_SIGNS: &str = "+#$€£¥%<>";
/// The types of `input` that say what a field is for.
const TELLING_TYPES: [&str; 5] = ["email", "password", "search", "tel", "url"];
const NAME_CHARS: usize = 60;

/// One control, or a group of radio buttons or checkboxes.
pub struct Field<'v> {
    pub items: Vec<&'v Item>,
    pub is_group: bool,
    /// The element that holds its form.
    pub form: Option<NodeId>,
    /// As [`bare`] gives them, the surest first.
    pub names: [Vec<String>; 4],
    /// How a refusal offers it.
    pub line: String,
}

impl Field<'_> {
    pub fn is_box(&self) -> bool {
        !self.is_group && is_box(self.items[0])
    }
}

/// The forms of a page, written or implied.
pub struct Forms<'v> {
    view: &'v View,
    pub owned: IndexMap<NodeId, Vec<NodeId>>,
}

impl<'v> Forms<'v> {
    pub fn of(view: &'v View) -> Self {
        Self { view, owned: forms(&view.snapshot) }
    }

    /// The element that holds a node's form.
    pub fn around(&self, node: NodeId) -> Option<NodeId> {
        let owner = self.owned.iter().find(|(_, fields)| fields.binary_search(&node).is_ok()).map(|(form, _)| *form);
        owner.or_else(|| self.view.snapshot.ancestors(node).find(|above| self.owned.contains_key(above)))
    }

    /// In page order, the groups last.
    pub fn fields(&self) -> Vec<Field<'v>> {
        let tree = &self.view.snapshot;
        let mut items: Vec<_> = self.view.controls().iter().filter(|item| takes_value(tree, item)).collect();
        items.sort_by_key(|item| item.node);
        let (mut by_name, mut by_section) = (IndexMap::<_, Vec<_>>::new(), IndexMap::<_, Vec<_>>::new());
        for &item in items.iter().filter(|item| is_box(item)) {
            let (is_radio, name) = (item.role == "radio", tree.attr(item.node, "name"));
            if let Some(name) = name {
                by_name.entry((is_radio, self.around(item.node), name)).or_default().push(item);
            }
            if let Some(section) = sections(tree, item.node).next().filter(|_| !is_radio || name.is_none()) {
                by_section.entry((is_radio, section)).or_default().push(item);
            }
        }
        by_name.retain(|(is_radio, ..), members| *is_radio || members.len() > 1);
        let nodes = |members: &[&Item]| members.iter().map(|item| item.node).collect::<Vec<_>>();
        by_section.retain(|_, members| members.len() > 1 && by_name.values().all(|same| nodes(same) != nodes(members)));
        let is_in_group = |item: &Item| by_name.values().flatten().any(|member| member.node == item.node);
        let mut fields: Vec<_> = items.iter().map(|item| self.single(item, is_in_group(item))).collect();
        fields.extend(by_name.into_iter().map(|((.., name), members)| self.group(members, Some(name))));
        fields.extend(by_section.into_values().map(|members| self.group(members, None)));
        fields
    }

    /// In a group, its `name` is the group's.
    fn single(&self, item: &'v Item, is_in_group: bool) -> Field<'v> {
        let (tree, label) = (&self.view.snapshot, item.name.as_str());
        let attr = |name| tree.attr(item.node, name).unwrap_or_default();
        let (name, id) = (if is_in_group { "" } else { attr("name") }, attr("id"));
        let mut known = self.view.study.reading.forms.iter().flat_map(|form| &form.fields);
        let kind = known.find(|field| field.node == item.node).and_then(|field| field.purpose.as_deref());
        let declared = Some(attr("type")).filter(|kind| TELLING_TYPES.contains(kind)).unwrap_or_default();
        let filled_as = attr("autocomplete").split_whitespace().last().filter(|token| !matches!(*token, "on" | "off"));
        let places = sections(tree, item.node).map(|section| title(tree, section)).chain(item.context.clone());
        let placed = places.flat_map(|place| [format!("{place} {label}"), format!("{label} {place}")]);
        let unremarked = label.split_once('(').map_or("", |(start, _)| start);
        let names = [
            all_bare([label, name, id, &if id.is_empty() { String::new() } else { format!("#{id}") }]),
            all_bare([attr("placeholder"), unremarked]),
            all_bare(kind.into_iter().chain([declared]).chain(filled_as)),
            all_bare(placed.chain([item.reference.to_string()])),
        ];
        let line = format!("{}{}", item.label(), key_of(name, id));
        Field { items: vec![item], is_group: false, form: self.around(item.node), names, line }
    }

    fn group(&self, items: Vec<&'v Item>, name: Option<&str>) -> Field<'v> {
        let (tree, name) = (&self.view.snapshot, name.unwrap_or_default());
        let holds_all = |section: &NodeId| items.iter().all(|item| tree.contains(*section, item.node));
        let section = sections(tree, items[0].node).find(holds_all);
        let title = section.map(|section| title(tree, section)).unwrap_or_default();
        let id = section.and_then(|section| tree.attr(section, "id")).unwrap_or_default();
        let options: Vec<_> = items.iter().map(|item| item.name.as_str()).collect();
        let (shown, options) = (quote(&title, NAME_CHARS), quote(&options.join(", "), 2 * NAME_CHARS));
        let line = format!("{} group: {shown}{} [{options}]", items[0].role, key_of(name, id));
        let names = [all_bare([name]), all_bare([title.as_str(), id]), Vec::new(), Vec::new()];
        Field { form: self.around(items[0].node), items, is_group: true, names, line }
    }
}

fn key_of(name: &str, id: &str) -> String {
    match (name, id) {
        ("", "") => String::new(),
        ("", id) => format!(" (id {})", quote(id, NAME_CHARS)),
        (name, _) => format!(" (name {})", quote(name, NAME_CHARS)),
    }
}

/// A name without its case, accents and separators: `First name`, `first_name` and `firstName` are one.
pub fn bare(name: &str) -> String {
    let signs = name.chars().filter(|&sign| TELLING_SIGNS.contains(sign));
    fold(name).chars().filter(|&letter| letter != ' ' && !TELLING_SIGNS.contains(letter)).chain(signs).collect()
}

fn all_bare(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    names.into_iter().map(|name| bare(name.as_ref())).filter(|name| !name.is_empty()).collect()
}

fn is_box(item: &Item) -> bool {
    matches!(item.role, "checkbox" | "radio" | "switch") || item.state.checked.is_some()
}

fn takes_value(tree: &Snapshot, item: &Item) -> bool {
    matches!(item.role, "textbox" | "searchbox" | "spinbutton" | "slider" | "combobox" | "listbox")
        || item.state.takes_files
        || is_box(item)
        || tree.attr(item.node, "aria-haspopup") == Some("listbox")
}

pub fn is_section(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "fieldset" || matches!(tree.attr(node, "role"), Some("group" | "radiogroup"))
}

/// The groups around a node, nearest first.
fn sections(tree: &Snapshot, node: NodeId) -> impl Iterator<Item = NodeId> {
    tree.ancestors(node).filter(|&above| is_section(tree, above))
}

/// What a group or a form is called.
pub fn title(tree: &Snapshot, node: NodeId) -> String {
    let pointed = tree.attr(node, "aria-labelledby").and_then(|ids| tree.by_id(ids.split_whitespace().next()?, node));
    let is_heading = |&inner: &NodeId| matches!(tree.tag(inner), "h1" | "h2" | "h3" | "h4" | "h5" | "h6");
    let legend = || tree.children(node).find(|&child| tree.tag(child) == "legend");
    match tree.attr(node, "aria-label").filter(|_| pointed.is_none()) {
        Some(label) => tidy(label),
        None => (pointed.or_else(legend).or_else(|| tree.descendants(node).find(is_heading)))
            .map_or_else(String::new, |title| tidy(&tree.source_text(title))),
    }
}
