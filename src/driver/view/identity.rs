//! What makes a control the one it is, apart from its node: its name, its row and the heading above it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::page::{Control, Document, Handle, NodeId, Snapshot};
use crate::text::{clip, fold, similarity};

/// A row is known by its first pieces of text.
const MAX_PIECES: usize = 12;
const MAX_PIECE_CHARS: usize = 80;
/// How far into a row to look for them.
const MAX_ROW_NODES: usize = 300;

/// How alike a reworded name must stay.
const NAME_SIMILARITY: f64 = 0.8;
/// How alike a heading must stay for the controls under it to keep their meaning.
const HEADING_SIMILARITY: f64 = 0.75;

#[derive(Debug, Clone)]
pub struct Identity {
    pub handle: Handle,
    pub role: &'static str,
    pub name: String,
    /// The folded name with its counts masked, which `Cart (2)` and `Cart (3)` share.
    pub stem: String,
    /// Where a link leads, or a field's `name`.
    pub purpose: String,
    /// The nearest heading before it, as a stem.
    pub heading: Arc<str>,
    /// The pieces of text in its row, card or dialog.
    pub row: Vec<String>,
    /// It has look-alikes, or stands where it may get some.
    pub listed: bool,
}

impl Identity {
    /// Whether the names differ only by a count, or by words added to the same ones.
    pub fn is_named_like(&self, other: &Self) -> bool {
        let within = |few: &str, many: &str| {
            // One more letter at the end is a plural.
            let alike = |a: &str, b: &str| {
                a.strip_prefix(b).is_some_and(|rest| rest.is_empty() || rest.len() == 1 && b.len() > 2 && !has_digit(a))
            };
            few.split(' ').all(|word| many.split(' ').any(|theirs| alike(word, theirs) || alike(theirs, word)))
        };
        (within(&self.stem, &other.stem) || within(&other.stem, &self.stem))
            && (self.stem == other.stem || similarity(&self.stem, &other.stem) >= NAME_SIMILARITY)
    }

    /// Whether both stand under one heading. `Order 1001` and `Order 1002` are two, however alike.
    pub fn has_heading_of(&self, other: &Self) -> bool {
        let numbers = |heading| str::split(heading, ' ').filter(|word| has_digit(word));
        self.heading == other.heading
            || numbers(&self.heading).eq(numbers(&other.heading))
                && similarity(&self.heading, &other.heading) >= HEADING_SIMILARITY
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

/// Folds a text and masks numbers of up to two digits. Those count things; longer ones name them.
pub fn stem(text: &str) -> String {
    let is_count = |word: &str| word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    fold(text).split_whitespace().map(|word| if is_count(word) { "#" } else { word }).collect::<Vec<_>>().join(" ")
}

/// The identity of each of `controls`, which are in document order.
pub fn identify(document: &Document, controls: &[&Control]) -> Vec<Identity> {
    let tree = document.tree;
    let stems: Vec<_> = controls.iter().map(|control| stem(&control.name)).collect();
    let mut twins: FxHashMap<_, Vec<NodeId>> = FxHashMap::default();
    for (control, stem) in controls.iter().zip(&stems) {
        twins.entry((control.role, stem)).or_default().push(control.node);
    }
    let headings = Headings::of(document);
    let identity = |(control, stem): (&&Control, &String)| {
        let twins = &twins[&(control.role, stem)];
        let row = row(document, control.node, twins);
        let link = tree.attr(control.node, "href").filter(|_| control.role == "link");
        Identity {
            handle: tree.live(control.node).map(|live| live.handle).unwrap_or_default(),
            role: control.role,
            name: control.name.clone(),
            stem: stem.clone(),
            purpose: link.or_else(|| tree.attr(control.node, "name")).unwrap_or_default().to_owned(),
            heading: headings.above(tree, control.node, row),
            row: row.map(|row| pieces(document, row, control)).unwrap_or_default(),
            listed: twins.len() > 1 || row.is_some_and(|row| !is_dialog(tree, row)),
        }
    };
    controls.iter().zip(&stems).map(identity).collect()
}

fn is_dialog(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "dialog" || matches!(tree.attr(node, "role"), Some("dialog" | "alertdialog"))
}

/// The element that tells a control from its twins; without twins, the list item or dialog around it.
fn row(document: &Document, node: NodeId, twins: &[NodeId]) -> Option<NodeId> {
    let tree = document.tree;
    let says_more = |&above: &NodeId| document.readable(above).len() > document.readable(node).len();
    let is_item = |&above: &NodeId| {
        matches!(tree.tag(above), "tr" | "li")
            || matches!(tree.attr(above, "role"), Some("row" | "listitem"))
            || is_card(tree, above)
    };
    let item = || tree.lineage(node).take(8).filter(is_item).find(says_more);
    if twins.len() == 1 {
        let own_item = || tree.lineage(node).take(2).find(is_item);
        return item().or_else(own_item).or_else(|| tree.ancestors(node).find(|&above| is_dialog(tree, above)));
    }
    let place = twins.partition_point(|&twin| twin < node);
    let neighbours = [place.checked_sub(1), Some(place + 1)].map(|place| twins.get(place?).copied());
    let alone =
        tree.lineage(node).take_while(|&above| !neighbours.iter().flatten().any(|&twin| tree.contains(above, twin)));
    // A row may hold the same control twice, so the item around both counts too.
    alone.last().filter(says_more).or_else(item)
}

/// Whether an element has a sibling of the same make.
fn is_card(tree: &Snapshot, node: NodeId) -> bool {
    let make = |node| (tree.tag(node), tree.attr(node, "class"));
    let shape = |node| tree.child_elements(node).take(4).map(|child| tree.tag(child));
    let beside = [tree.previous_element(node), tree.next_element(node)];
    tree.child_elements(node).next().is_some()
        && beside.into_iter().flatten().any(|other| make(other) == make(node) && shape(other).eq(shape(node)))
}

/// What a row says besides the control itself. Text comes before what fields hold, which changes more.
fn pieces(document: &Document, row: NodeId, control: &Control) -> Vec<String> {
    let tree = document.tree;
    let others = || {
        let outside = |&node: &NodeId| !tree.contains(control.node, node) && document.is_visible(node);
        tree.descendants(row).take(MAX_ROW_NODES).filter(outside)
    };
    let texts = others()
        .filter_map(|node| tree.own_text(node).or_else(|| tree.attr(node, "alt")))
        .map(|text| text.trim().to_owned());
    let values = others().filter_map(|node| document.controls().get(node)?.state(document).value);
    let said = texts.chain(values).filter(|piece| piece.contains(char::is_alphanumeric));
    said.take(MAX_PIECES).map(|piece| clip(&piece, MAX_PIECE_CHARS)).collect()
}

struct Headings(Vec<(NodeId, Arc<str>)>);

impl Headings {
    fn of(document: &Document) -> Self {
        let tags = ["h1", "h2", "h3", "h4"].into_iter().flat_map(|tag| document.tree.index().with_tag(tag));
        let mut shown: Vec<_> = tags
            .filter(|&&node| document.is_visible(node))
            .map(|&node| (node, stem(document.readable(node)).into()))
            .collect();
        shown.sort_unstable_by_key(|&(node, _)| node);
        Self(shown)
    }

    /// The last heading before a node that speaks for it: one whose section holds the node, and that is no row's own.
    fn above(&self, tree: &Snapshot, node: NodeId, row: Option<NodeId>) -> Arc<str> {
        let before = &self.0[..self.0.partition_point(|&(heading, _)| heading < row.unwrap_or(node))];
        let section = |heading: NodeId| {
            let mut around = tree.ancestors(heading);
            around.find(|&above| {
                !matches!(tree.tag(above), "header" | "hgroup") && tree.child_elements(above).nth(1).is_some()
            })
        };
        let is_frame = |above: NodeId| matches!(tree.tag(above), "nav" | "footer");
        let speaks =
            |&&(heading, _): &&(NodeId, Arc<str>)| section(heading).is_some_and(|section| tree.contains(section, node));
        let found = before.iter().rev().take(8).find(speaks).filter(|_| !tree.ancestors(node).any(is_frame));
        found.map(|(_, text)| text.clone()).unwrap_or_default()
    }
}
