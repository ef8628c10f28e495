//! Says which region each node is in: by ARIA's landmarks, HTML's, and the names that packs know.

use rustc_hash::FxHashMap;

use super::controls::address;
use super::model::Region;
use crate::engine::Analysis;
use crate::page::{Document, NodeId};
use crate::text::{clip, split_identifier, tidy};

const LONGEST_LABEL: usize = 200;

pub struct Regions {
    /// Without ids or elements. The first is for what is in no other.
    pub all: Vec<Region>,
    places: Vec<u32>,
}

impl Regions {
    pub fn of(analysis: &Analysis) -> Self {
        let (document, tree) = (analysis.document(), analysis.document().tree);
        let guesser = Guesser::of(analysis);
        let mut all = vec![Region { role: "content", ..Region::default() }];
        let mut places = vec![0; tree.node_count()];
        // Within these, a header or a footer is their own and not the page's.
        let mut content_end = 0;
        for node in tree.ids() {
            let outer = places[tree.parent(node).unwrap_or(0) as usize];
            places[node as usize] = outer;
            if !tree.is_element(node) {
                continue;
            }
            let (around, is_in_content) = (all[outer as usize].role, node < content_end);
            let guessed = || guesser.role(node).filter(|&role| role != around && around != "dialog");
            let role = by_aria(document, node).or_else(|| {
                let role = by_tag(tree.tag(node)).or_else(guessed);
                role.filter(|role| !is_in_content || !matches!(*role, "header" | "footer"))
            });
            if tree.tag(node) == "article" || matches!(role, Some("main" | "aside" | "navigation" | "dialog")) {
                content_end = tree.end(node).max(content_end);
            }
            if let Some(role) = role {
                places[node as usize] = all.len() as u32;
                all.push(region(document, node, role));
            }
        }
        Self { all, places }
    }

    pub fn place(&self, node: NodeId) -> usize {
        self.places[node as usize] as usize
    }
}

fn region(document: &Document, node: NodeId, role: &'static str) -> Region {
    let attr = |name| document.tree.attr(node, name).map(tidy).filter(|value| !value.is_empty());
    let mut region = Region { role, label: label(document, node), ..Region::default() };
    if role == "form" {
        region.label = region.label.or_else(|| attr("name")).or_else(|| attr("id"));
        region.action = attr("action").and_then(|action| address(document, &action));
        region.method = attr("method").map(|method| method.to_ascii_uppercase());
    }
    region
}

/// The name that ARIA or a title gives to what is no control.
pub fn label(document: &Document, node: NodeId) -> Option<String> {
    let attr = |name| document.tree.attr(node, name);
    let named = attr("aria-labelledby").and_then(|ids| document.tree.by_id(ids.split_whitespace().next()?, node));
    let sources = [named.map(|named| document.readable(named)), attr("aria-label"), attr("title")];
    sources.into_iter().flatten().map(|text| tidy(&clip(text, LONGEST_LABEL))).find(|text| !text.is_empty())
}

fn by_aria(document: &Document, node: NodeId) -> Option<&'static str> {
    document.tree.attr(node, "role")?.split_whitespace().find_map(|role| match &*role.to_ascii_lowercase() {
        "search" if document.tree.tag(node) == "form" => Some("form"),
        "navigation" | "search" => Some("navigation"),
        "main" => Some("main"),
        "complementary" => Some("aside"),
        "banner" => Some("header"),
        "contentinfo" => Some("footer"),
        "form" => Some("form"),
        "dialog" | "alertdialog" => Some("dialog"),
        _ => None,
    })
}

fn by_tag(tag: &str) -> Option<&'static str> {
    match tag {
        "nav" => Some("navigation"),
        tag => ["main", "aside", "header", "footer", "form", "dialog"].into_iter().find(|role| *role == tag),
    }
}

/// Knows a region by its id or one of its classes.
struct Guesser<'d> {
    document: &'d Document<'d>,
    roles: FxHashMap<String, &'static str>,
    declared_main: Option<NodeId>,
}

impl<'d> Guesser<'d> {
    fn of(analysis: &'d Analysis) -> Self {
        let (document, tree) = (analysis.document(), analysis.document().tree);
        let named = analysis.rules.marks.markup.0.iter().flat_map(|markup| &markup.regions);
        let roles = named.map(|(role, name)| (words(name), *role)).collect();
        let declared_main = tree.index().with_tag("main").first().copied().or_else(|| tree.with_role("main").next());
        Self { document, roles, declared_main }
    }

    fn role(&self, node: NodeId) -> Option<&'static str> {
        let (document, tree) = (self.document, self.document.tree);
        if !matches!(tree.tag(node), "div" | "section" | "article" | "ul" | "ol") {
            return None;
        }
        let fits = |role: &&str| match *role {
            "main" => self.declared_main.is_none(),
            _ if self.declared_main.is_some_and(|main| tree.contains(node, main)) => false,
            // A restaurant's menu is content.
            "navigation" => 2 * document.linked_length(node) >= document.readable(node).len(),
            _ => true,
        };
        let names =
            ["id", "class"].into_iter().filter_map(|name| tree.attr(node, name)).flat_map(str::split_whitespace);
        names.filter_map(|name| self.roles.get(&words(name)).copied()).find(fits)
    }
}

/// The same for `site-header`, `site_header` and `siteHeader`.
fn words(name: &str) -> String {
    let mut words = String::new();
    split_identifier(name, &mut words);
    words
}
