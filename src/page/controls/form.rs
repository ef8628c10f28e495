//! Finds which fields belong to which form.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use crate::page::snapshot::{NodeId, Snapshot};

/// Fields with no `form` count as one only if they share this many nodes, at most, with a button.
const LARGEST_IMPLIED: usize = 300;

/// Every form with its fields and buttons, in document order. Inputs of type `hidden` are left out.
///
/// A form is given as the element that holds its fields. That is the `form` itself, unless the parser left it empty
/// or the page's scripts do without one.
pub fn forms(tree: &Snapshot) -> IndexMap<NodeId, Vec<NodeId>> {
    let mut owned: BTreeMap<_, _> = tree.index().with_tag("form").iter().map(|&form| (form, Vec::new())).collect();
    let mut loose = Vec::new();
    for field in fields(tree) {
        owner(tree, field).and_then(|form| owned.get_mut(&form)).unwrap_or(&mut loose).push(field);
    }
    let written = owned.into_iter().map(|(form, fields)| (holder(tree, form, &fields), fields));
    written.chain(implied(tree, &loose)).collect::<BTreeMap<_, _>>().into_iter().collect()
}

fn fields(tree: &Snapshot) -> Vec<NodeId> {
    let all = ["input", "select", "textarea", "button"].iter().flat_map(|tag| tree.index().with_tag(tag));
    let mut fields: Vec<NodeId> = all.copied().filter(|&field| !has_type(tree, field, &["hidden"])).collect();
    fields.sort_unstable();
    fields
}

fn has_type(tree: &Snapshot, field: NodeId, types: &[&str]) -> bool {
    tree.attr(field, "type").is_some_and(|own| types.iter().any(|name| own.eq_ignore_ascii_case(name)))
}

fn owner(tree: &Snapshot, field: NodeId) -> Option<NodeId> {
    let named = tree.attr(field, "form").and_then(|id| tree.by_id(id, field));
    named.or_else(|| tree.ancestors(field).find(|&above| tree.tag(above) == "form")).or_else(|| {
        // The parser leaves a form that opens between table rows empty, yet browsers give it the fields that follow.
        let forms = tree.index().with_tag("form");
        let form = *forms[..forms.partition_point(|&form| form < field)].last()?;
        let table = tree.ancestors(form).take(3).find(|&above| tree.tag(above) == "table")?;
        (tree.descendants(form).is_empty() && tree.contains(table, field)).then_some(form)
    })
}

/// The part of a sorted list that lies in a node's subtree.
fn inside<'n>(tree: &Snapshot, holder: NodeId, sorted: &'n [NodeId]) -> &'n [NodeId] {
    let place = |bound: NodeId| sorted.partition_point(|&node| node < bound);
    &sorted[place(holder)..place(tree.end(holder))]
}

fn holder(tree: &Snapshot, form: NodeId, fields: &[NodeId]) -> NodeId {
    let around = fields.last().filter(|_| tree.descendants(form).is_empty());
    let around = around.map(|&last| tree.common_ancestor(form, last));
    around.filter(|&around| inside(tree, around, tree.index().with_tag("form")) == [form]).unwrap_or(form)
}

/// The smallest elements in which a field to type in meets a button, where no `form` joins them.
fn implied(tree: &Snapshot, loose: &[NodeId]) -> Vec<(NodeId, Vec<NodeId>)> {
    let is_button = |node| tree.tag(node) == "button" || has_type(tree, node, &["submit", "button", "image"]);
    let is_typed = |&node: &NodeId| {
        !is_button(node) && tree.tag(node) != "select" && !has_type(tree, node, &["checkbox", "radio"])
    };
    let buttons: Vec<NodeId> = loose.iter().copied().filter(|&node| is_button(node)).collect();
    let meeting = |field| {
        let mut small = tree.ancestors(field).take_while(|&above| tree.descendants(above).len() <= LARGEST_IMPLIED);
        let holder = small.find(|&above| !inside(tree, above, &buttons).is_empty())?;
        inside(tree, holder, tree.index().with_tag("form")).is_empty().then_some(holder)
    };
    let mut holders: Vec<NodeId> = loose.iter().copied().filter(is_typed).filter_map(meeting).collect();
    holders.sort_unstable();
    holders.dedup_by(|inner, outer| tree.contains(*outer, *inner));
    holders.into_iter().map(|holder| (holder, inside(tree, holder, loose).to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each form as its tag and the names of its fields.
    fn outline(html: &str) -> Vec<String> {
        let tree = Snapshot::from_html(html, None).unwrap();
        let line = |(form, fields): (NodeId, Vec<NodeId>)| {
            let names: Vec<_> = fields.into_iter().filter_map(|field| tree.attr(field, "name")).collect();
            format!("{}: {}", tree.tag(form), names.join(" "))
        };
        forms(&tree).into_iter().map(line).collect()
    }

    #[test]
    fn a_form_owns_what_it_holds_and_what_names_it() {
        let html = "<form id=f><input name=a><input type=HIDDEN name=b></form><input form=f name=c>";
        assert_eq!(outline(html), ["form: a c"]);
    }

    #[test]
    fn a_form_between_table_rows_is_given_as_the_table() {
        assert_eq!(outline("<table><form><tr><td><input name=a></td></tr></form></table>"), ["table: a"]);
    }

    #[test]
    fn loose_fields_with_a_button_are_one_form() {
        let html =
            "<section><p><input name=a></p><p><input name=b><button name=eye></button></p><button name=go></button>";
        assert_eq!(outline(html), ["section: a b eye go"]);
    }

    #[test]
    fn loose_fields_need_a_button_nearby_and_something_to_type() {
        assert!(outline("<p><input type=checkbox name=a><button></button></p>").is_empty());
        assert!(outline(&format!("<input name=a>{}<button></button>", "<br>".repeat(LARGEST_IMPLIED))).is_empty());
    }
}
