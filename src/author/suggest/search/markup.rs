//! Proposes `meta` tags, attributes and elements.

use super::lead::Lead;
use super::selectors;
use super::wanted::Wanted;
use crate::dsl::Page;
use crate::page::NodeId;

/// A value that shows in more elements than this is too common to tell anything.
const MAX_ELEMENTS: usize = 60;
/// What a reader cannot see is less likely to be kept right.
const UNSEEN: i32 = 10;

pub fn leads(page: &Page, wanted: &Wanted) -> Vec<Lead> {
    let tree = page.document.tree;
    let at_nodes = tree.ids().filter(|&node| tree.is_element(node)).map(|node| {
        let mut leads = in_attributes(page, node, wanted);
        leads.extend(in_text(page, node, wanted));
        leads
    });
    at_nodes.filter(|leads| !leads.is_empty()).take(MAX_ELEMENTS).flatten().collect()
}

fn in_attributes(page: &Page, node: NodeId, wanted: &Wanted) -> Vec<Lead> {
    let (tree, mut leads) = (page.document.tree, Vec::new());
    // A recorded page keeps no form values, so a rule that reads one could not be tested.
    let is_data = |name: &str| match name {
        "content" | "href" | "src" | "alt" | "title" | "datetime" | "aria-label" => true,
        _ => name.starts_with("data-") && selectors::is_identifier(name),
    };
    let meta = ["property", "name"].iter().find_map(|key| tree.attr(node, key)).filter(|_| tree.tag(node) == "meta");
    for (name, value) in tree.attributes(node).filter(|(name, _)| is_data(name)) {
        for (read, cost) in wanted.readings(value) {
            if let Some(meta) = meta.filter(|meta| selectors::is_quotable(meta)) {
                leads.push(Lead { kind: "meta", expression: format!("meta('{meta}'){read}"), score: 85 - cost });
                continue;
            }
            let by_name = name.starts_with("data-").then(|| (format!("[{name}]"), 52));
            leads.extend(selectors::all(tree, node).into_iter().chain(by_name).map(|(css, score)| Lead {
                kind: "attribute",
                expression: format!("css('{css}').attr('{name}'){read}"),
                score: score - cost - UNSEEN / 2,
            }));
        }
    }
    leads
}

fn in_text(page: &Page, node: NodeId, wanted: &Wanted) -> Vec<Lead> {
    let (document, tree) = (&page.document, page.document.tree);
    let is_leaf = tree.descendants(node).len() == 1 && !matches!(tree.tag(node), "script" | "style" | "textarea");
    let text = if is_leaf { document.text(node) } else { document.readable(node).into() };
    let mut leads = Vec::new();
    for (read, cost) in wanted.readings(&text) {
        let read = if read.is_empty() { ".text()" } else { &read };
        let cost = cost + if document.is_visible(node) { 0 } else { UNSEEN };
        for (css, score) in selectors::all(tree, node) {
            let lead = |filter, cost| Lead {
                kind: "shown",
                expression: format!("css('{css}'){filter}{read}"),
                score: score - cost,
            };
            let has_twins = crate::page::Selector::parse(&css)
                .is_ok_and(|selector| selector.select(tree).iter().any(|&twin| !document.is_visible(twin)));
            leads.push(if has_twins && document.is_visible(node) {
                lead(".visible()", cost + 1)
            } else {
                lead("", cost)
            });
        }
    }
    leads
}
