//! Puts a page's controls and texts into their regions, and gives each its id.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use super::controls::control;
use super::hints::Hints;
use super::model::{Element, Som, Unwritten};
use super::regions::Regions;
use super::structured::structured_data;
use super::texts::texts;
use crate::engine::{Action, Analysis};
use crate::page::{NodeId, Snapshot};

/// An id goes by this many characters of a name.
const NAME_IN_ID: usize = 100;

/// `actions` are the controls of the page's map, with the refs that it gives them.
pub fn build(analysis: &Analysis, actions: &[&Action]) -> Som {
    let (document, tree) = (analysis.document(), analysis.document().tree);
    let (regions, hints) = (Regions::of(analysis), Hints::of(analysis));
    let mut elements = texts(document, actions, &regions);
    elements.extend(actions.iter().map(|action| control(document, action)));
    elements.sort_by_key(|element| element.source.0.nodes.start);

    let (mut ids, mut filled) = (Ids::of(tree), regions.all.clone());
    for mut element in elements {
        element.id = ids.next(&element);
        element.html_id = own_id(tree, &element).map(String::from);
        hints.add(tree, &mut element);
        filled[regions.place(element.source.0.node)].elements.push(element);
    }
    filled.retain(|region| !region.elements.is_empty());
    filled.sort_by_key(|region| region.elements[0].source.0.nodes.start);
    let mut counts = FxHashMap::<&str, usize>::default();
    for region in &mut filled {
        let count = counts.entry(region.role).or_default();
        region.id = if *count == 0 { format!("r_{}", region.role) } else { format!("r_{}_{count}", region.role) };
        *count += 1;
    }

    let mut anchors = FxHashMap::<String, Vec<_>>::default();
    for &node in tree.index().with_attribute("id") {
        anchors.entry(tree.attr(node, "id").unwrap_or_default().into()).or_default().push(node..tree.end(node));
    }
    let declared = tree.index().with_tag("html").first().and_then(|&root| tree.attr(root, "lang")).map(str::trim);
    let lang = declared.filter(|lang| !lang.is_empty()).unwrap_or(&analysis.locale);
    let mut som = Som::new(tree.url().unwrap_or_default().into(), document.title(), lang.into(), filled);
    (som.structured_data, som.anchors) = (structured_data(document), Unwritten(Arc::new(anchors)));
    som.meta.html_bytes = tree.source_bytes().unwrap_or_else(|| size_as_html(tree));
    som.counted()
}

/// Loose text is put to the element around it, whose id is not its own.
fn own_id<'t>(tree: &'t Snapshot, element: &Element) -> Option<&'t str> {
    let node = element.source.0.node;
    let is_own = element.role != "paragraph" || tree.tag(node) == "p";
    tree.attr(node, "id").filter(|id| is_own && (1..=NAME_IN_ID).contains(&id.len()))
}

fn size_as_html(tree: &Snapshot) -> usize {
    let size = |node| {
        let attributes = tree.attributes(node).map(|(name, value)| name.len() + value.len() + " =\"\"".len());
        tree.own_text(node)
            .map_or_else(|| 2 * tree.tag(node).len() + "<></>".len() + attributes.sum::<usize>(), str::len)
    };
    tree.ids().map(size).sum()
}

pub fn hashed_id(key: &str) -> String {
    Sha256::digest(key).iter().take(6).fold("e_".to_owned(), |id, byte| format!("{id}{byte:02x}"))
}

/// Hashes an element's origin, role, name and path, and numbers those that come out alike.
struct Ids<'t> {
    tree: &'t Snapshot,
    origin: String,
    body: Option<NodeId>,
    /// For each node, how many elements come before it in its parent.
    places: Vec<u32>,
    given: FxHashMap<String, usize>,
}

impl<'t> Ids<'t> {
    fn of(tree: &'t Snapshot) -> Self {
        let mut places = vec![0; tree.node_count()];
        for node in tree.ids() {
            let after = |before: NodeId| places[before as usize] + u32::from(tree.is_element(before));
            places[node as usize] = tree.previous_sibling(node).map_or(0, after);
        }
        let origin = tree.address().map(|url| url.origin().ascii_serialization()).unwrap_or_default();
        Self { tree, origin, body: tree.index().with_tag("body").first().copied(), places, given: FxHashMap::default() }
    }

    fn next(&mut self, element: &Element) -> String {
        let name = element.label.as_ref().or(element.text.as_ref()).map_or("", |name| name.trim());
        let name = name.chars().take(NAME_IN_ID).collect::<String>().to_lowercase();
        let lineage: Vec<_> =
            self.tree.lineage(element.source.0.node).take_while(|&node| Some(node) != self.body).collect();
        let mut key = format!("{}|{}|{name}|", self.origin, element.role);
        for &node in lineage.iter().rev() {
            let _ = write!(key, "{}/", self.places[node as usize]);
        }
        let id = hashed_id(key.strip_suffix('/').unwrap_or(&key));
        match *self.given.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => id,
            count => format!("{id}_{count}"),
        }
    }
}
