//! The tree of one page, flat and in document order, so that a subtree is a range of numbers.

use std::ops::Range;

use html5ever::LocalName;
use url::Url;

use super::index::{Index, NodeId};
use super::live::{Live, Rect};
use crate::text::Damage;

/// Past this depth, Chromium's parser makes elements siblings.
pub const BROWSER_DEPTH: usize = 512;
/// Deeper elements hold nothing, which bounds every walk to the root. It leaves room for what follows unclosed tags.
const MAX_DEPTH: usize = BROWSER_DEPTH + 64;
/// The nodes that a page may have unless the user says otherwise.
pub const MAX_NODES: usize = 1_000_000;

#[derive(Debug, Clone, PartialEq)]
struct Node {
    parent: NodeId,
    /// One past the last descendant.
    end: NodeId,
    /// The sibling before, or 0.
    previous: NodeId,
    depth: u16,
    kind: Kind,
}

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    Root,
    Element { tag: LocalName, attributes: Range<u32> },
    Text(Range<u32>),
}

/// One page at one moment, from a file or from a browser.
///
/// A live snapshot also holds layout and state, with shadow trees and frames spliced in where
/// they show.
#[derive(Debug, Clone)]
pub struct Snapshot {
    url: Option<Url>,
    status: Option<u16>,
    /// Of the response, with their names in lower case.
    headers: Vec<(String, String)>,
    viewport: Option<Rect>,
    /// What was done about the page's consent banner before the snapshot was taken.
    consent: Option<String>,
    /// The engine that loaded it, where a reader should know.
    engine: Option<&'static str>,
    damage: Option<Damage>,
    /// It also bounds the values of embedded data, which is read later.
    node_limit: usize,
    /// The size of the HTML that it was parsed from.
    source_bytes: Option<usize>,
    nodes: Vec<Node>,
    attributes: Vec<(LocalName, Range<u32>)>,
    /// Every text and attribute value, end to end.
    strings: String,
    /// One entry per node, or none at all for a file.
    live: Vec<Live>,
    index: Index,
}

impl Snapshot {
    /// The page's address, if it is known.
    pub fn url(&self) -> Option<&str> {
        self.url.as_ref().map(Url::as_str)
    }

    /// The HTTP status that the page came with, if it is known.
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// The headers that the page came with, each name in lower case. `set-cookie` is left out, and a file has none.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.iter().map(|(name, value)| (&**name, &**value))
    }

    #[cfg(feature = "browser")]
    pub(crate) fn set_headers(&mut self, headers: impl IntoIterator<Item = (String, String)>) {
        let lowered = headers.into_iter().map(|(name, value)| (name.to_ascii_lowercase(), value));
        self.headers = lowered.filter(|(name, _)| name != "set-cookie").collect();
    }

    pub(crate) fn address(&self) -> Option<&Url> {
        self.url.as_ref()
    }

    pub(crate) fn set_address(&mut self, url: Url) {
        self.url = Some(url);
    }

    #[cfg(feature = "browser")]
    pub(crate) fn set_status(&mut self, status: Option<u16>) {
        self.status = status;
    }

    /// What to tell a reader, if the page's bytes did not decode cleanly.
    pub(crate) fn damage(&self) -> Option<String> {
        self.damage.map(|damage| format!("{damage}, so some characters are lost and show as \u{fffd}"))
    }

    pub(crate) fn with_damage(self, damage: Option<Damage>) -> Self {
        Self { damage, ..self }
    }

    pub(crate) fn node_limit(&self) -> usize {
        self.node_limit
    }

    pub(crate) fn with_node_limit(self, node_limit: usize) -> Self {
        Self { node_limit, ..self }
    }

    pub(crate) fn source_bytes(&self) -> Option<usize> {
        self.source_bytes
    }

    pub(crate) fn with_source_bytes(self, bytes: usize) -> Self {
        Self { source_bytes: Some(bytes), ..self }
    }

    pub(crate) fn consent(&self) -> Option<&str> {
        self.consent.as_deref()
    }

    #[cfg(feature = "browser")]
    pub(crate) fn set_consent(&mut self, account: Option<String>) {
        self.consent = account;
    }

    pub(crate) fn engine(&self) -> Option<&'static str> {
        self.engine
    }

    #[cfg(feature = "cli")]
    pub(crate) fn with_engine(self, name: &'static str) -> Self {
        Self { engine: Some(name), ..self }
    }

    /// Whether rules would find the same in both, though they may come from different loads of the page.
    #[cfg(feature = "browser")]
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        let alike =
            |(a, b): (&Live, &Live)| (a.rect, a.layer, &a.style, &a.state) == (b.rect, b.layer, &b.style, &b.state);
        (&self.url, self.status, self.viewport, &self.consent)
            == (&other.url, other.status, other.viewport, &other.consent)
            && (&self.strings, &self.nodes, &self.attributes) == (&other.strings, &other.nodes, &other.attributes)
            && self.live.iter().zip(&other.live).all(alike)
    }

    /// The part of the page that the window shows.
    pub(crate) fn viewport(&self) -> Option<Rect> {
        self.viewport
    }

    pub(crate) fn index(&self) -> &Index {
        &self.index
    }

    /// Every node but the root.
    pub(crate) fn ids(&self) -> Range<NodeId> {
        self.descendants(0)
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn is_live(&self) -> bool {
        !self.live.is_empty()
    }

    pub(crate) fn live(&self, node: NodeId) -> Option<&Live> {
        self.live.get(node as usize)
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node as usize]
    }

    fn string(&self, range: &Range<u32>) -> &str {
        &self.strings[range.start as usize..range.end as usize]
    }

    pub(crate) fn local_name(&self, node: NodeId) -> Option<&LocalName> {
        match &self.node(node).kind {
            Kind::Element { tag, .. } => Some(tag),
            _ => None,
        }
    }

    /// The lower-case tag, or the empty string for text and the root.
    pub(crate) fn tag(&self, node: NodeId) -> &str {
        self.local_name(node).map_or("", |tag| tag)
    }

    pub(crate) fn is_element(&self, node: NodeId) -> bool {
        self.local_name(node).is_some()
    }

    /// The characters of a text node, as written.
    pub(crate) fn own_text(&self, node: NodeId) -> Option<&str> {
        match &self.node(node).kind {
            Kind::Text(range) => Some(self.string(range)),
            _ => None,
        }
    }

    /// Whether a node is text of nothing but white space.
    pub(crate) fn is_blank(&self, node: NodeId) -> bool {
        self.own_text(node).is_some_and(|text| text.trim().is_empty())
    }

    /// All text under a node, as written: the source of a script or a style sheet.
    pub(crate) fn source_text(&self, node: NodeId) -> std::borrow::Cow<'_, str> {
        match self.own_text(self.end(node) - 1) {
            Some(only) if self.descendants(node).len() == 1 => only.into(),
            _ => self.descendants(node).filter_map(|id| self.own_text(id)).collect(),
        }
    }

    pub(crate) fn attributes(&self, node: NodeId) -> impl Iterator<Item = (&LocalName, &str)> {
        let range = match &self.node(node).kind {
            Kind::Element { attributes, .. } => attributes.start as usize..attributes.end as usize,
            _ => 0..0,
        };
        self.attributes[range].iter().map(|(name, value)| (name, self.string(value)))
    }

    pub(crate) fn attr(&self, node: NodeId, name: &str) -> Option<&str> {
        self.attributes(node).find(|(key, _)| &***key == name).map(|(_, value)| value)
    }

    /// Like [`Self::attr`], but compares interned names: for code that visits every node.
    pub(crate) fn attr_named(&self, node: NodeId, name: &LocalName) -> Option<&str> {
        self.attributes(node).find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// The parent element. The top elements have none.
    pub(crate) fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.node(node).parent).filter(|&parent| parent != 0)
    }

    /// The elements above a node, nearest first.
    pub(crate) fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.parent(node), |&id| self.parent(id))
    }

    /// The node, then its ancestors.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::once(node).chain(self.ancestors(node))
    }

    pub(crate) fn depth(&self, node: NodeId) -> usize {
        self.node(node).depth.into()
    }

    /// One past the node's last descendant.
    pub(crate) fn end(&self, node: NodeId) -> NodeId {
        self.node(node).end
    }

    pub(crate) fn descendants(&self, node: NodeId) -> Range<NodeId> {
        node + 1..self.end(node)
    }

    /// Whether `inner` is `outer` or lies under it.
    pub(crate) fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        (outer..self.end(outer)).contains(&inner)
    }

    pub(crate) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        let Node { end, parent, .. } = *self.node(node);
        (node != 0 && end < self.end(parent)).then_some(end)
    }

    pub(crate) fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        Some(self.node(node).previous).filter(|&previous| previous != 0)
    }

    pub(crate) fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.descendants(node).next(), |&id| self.next_sibling(id))
    }

    pub(crate) fn non_blank_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(node).filter(|&child| !self.is_blank(child))
    }

    pub(crate) fn child_elements(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.children(node).filter(|&id| self.is_element(id))
    }

    pub(crate) fn next_element(&self, node: NodeId) -> Option<NodeId> {
        std::iter::successors(self.next_sibling(node), |&id| self.next_sibling(id)).find(|&id| self.is_element(id))
    }

    pub(crate) fn previous_element(&self, node: NodeId) -> Option<NodeId> {
        std::iter::successors(self.previous_sibling(node), |&id| self.previous_sibling(id))
            .find(|&id| self.is_element(id))
    }

    /// The nearest node that holds both; the root if no element does.
    pub(crate) fn common_ancestor(&self, a: NodeId, b: NodeId) -> NodeId {
        self.lineage(a).find(|&id| self.contains(id, b)).unwrap_or(0)
    }

    /// The elements whose `role` is just this one, in page order.
    pub(crate) fn with_role(&self, role: &str) -> impl Iterator<Item = NodeId> {
        self.index().with_attribute("role").iter().copied().filter(move |&node| self.attr(node, "role") == Some(role))
    }

    /// The element with this id. Frames and shadow trees may each have one, so the nearest wins.
    pub(crate) fn by_id(&self, id: &str, near: NodeId) -> Option<NodeId> {
        // Templates leave `id=""` behind, and a missing reference must not find it.
        if id.is_empty() {
            return None;
        }
        let bearers = self.index.with_id(id);
        let after = bearers.partition_point(|&node| node < near);
        // In document order, the nearest in the tree is next to `near` on one side or the other.
        bearers[after.saturating_sub(1)..bearers.len().min(after + 1)]
            .iter()
            .copied()
            .filter(|&node| self.attr(node, "id") == Some(id))
            .min_by_key(|&node| std::cmp::Reverse(self.depth(self.common_ancestor(near, node))))
    }
}

#[cfg(feature = "browser")]
impl Snapshot {
    pub(crate) fn set_value(&mut self, field: NodeId, value: &str) {
        self.live[field as usize].state.value = Some(value.into());
    }

    pub(crate) fn live_mut(&mut self, node: NodeId) -> &mut Live {
        &mut self.live[node as usize]
    }

    /// Gives a text node another text.
    pub(crate) fn set_text(&mut self, node: NodeId, text: &str) {
        if let Kind::Text(range) = &mut self.nodes[node as usize].kind {
            *range = self.strings.len() as u32..(self.strings.len() + text.len()) as u32;
            self.strings += text;
        }
    }

    /// Replaces the values for which `change` gives another. It gets an element, and an attribute's name and value.
    pub(crate) fn rewrite_attributes(&mut self, change: impl Fn(NodeId, &str, &str) -> Option<String>) {
        for node in self.ids() {
            let Kind::Element { attributes, .. } = &self.nodes[node as usize].kind else { continue };
            for (name, range) in &mut self.attributes[attributes.start as usize..attributes.end as usize] {
                if let Some(changed) = change(node, name, &self.strings[range.start as usize..range.end as usize]) {
                    *range = self.strings.len() as u32..(self.strings.len() + changed.len()) as u32;
                    self.strings += &changed;
                }
            }
        }
    }

    /// Passes every text and attribute value through `change`.
    pub(crate) fn rewrite(&mut self, change: impl Fn(&str) -> std::borrow::Cow<'_, str>) {
        let texts = self
            .nodes
            .iter_mut()
            .filter_map(|node| if let Kind::Text(range) = &mut node.kind { Some(range) } else { None });
        for range in texts.chain(self.attributes.iter_mut().map(|(_, range)| range)) {
            if let std::borrow::Cow::Owned(changed) = change(&self.strings[range.start as usize..range.end as usize]) {
                *range = self.strings.len() as u32..(self.strings.len() + changed.len()) as u32;
                self.strings += &changed;
            }
        }
    }
}

/// How much a snapshot is likely to hold.
#[derive(Debug, Clone, Copy, Default)]
pub struct Room {
    pub nodes: usize,
    pub attributes: usize,
    /// Of texts and attribute values.
    pub bytes: usize,
}

/// Builds a [`Snapshot`] from nodes given in document order.
pub struct Builder {
    snapshot: Snapshot,
    /// The open elements, each with its latest child.
    open: Vec<(NodeId, NodeId)>,
    /// Elements opened past [`MAX_DEPTH`] and not closed yet.
    flattened: usize,
}

impl Builder {
    /// Starts a snapshot. With a `viewport` it is a live one.
    pub fn new(url: Option<Url>, status: Option<u16>, viewport: Option<Rect>) -> Self {
        let root = Node { parent: 0, end: 1, previous: 0, depth: 0, kind: Kind::Root };
        let snapshot = Snapshot {
            url,
            status,
            headers: Vec::new(),
            viewport,
            consent: None,
            engine: None,
            damage: None,
            node_limit: MAX_NODES,
            source_bytes: None,
            nodes: vec![root],
            attributes: Vec::new(),
            strings: String::new(),
            live: viewport.iter().map(|_| Live::default()).collect(),
            index: Index::default(),
        };
        Self { snapshot, open: vec![(0, 0)], flattened: 0 }
    }

    pub fn reserve(&mut self, room: Room) {
        self.snapshot.nodes.reserve_exact(room.nodes);
        self.snapshot.attributes.reserve_exact(room.attributes);
        self.snapshot.strings.reserve_exact(room.bytes);
        if self.snapshot.is_live() {
            self.snapshot.live.reserve_exact(room.nodes);
        }
    }

    /// Opens an element, whose tag and attribute names are in lower case. Pair it with [`Self::close`].
    pub fn open<'a>(
        &mut self,
        tag: LocalName,
        attributes: impl IntoIterator<Item = (LocalName, &'a str)>,
        live: Option<Live>,
    ) {
        let first = self.snapshot.attributes.len() as u32;
        for (name, value) in attributes {
            let value = self.store(value);
            self.snapshot.attributes.push((name, value));
        }
        let attributes = first..self.snapshot.attributes.len() as u32;
        let id = self.push(Kind::Element { tag, attributes }, live);
        if self.open.len() > MAX_DEPTH {
            self.flattened += 1;
        } else {
            self.open.push((id, 0));
        }
    }

    pub fn text(&mut self, text: &str, live: Option<Live>) {
        let text = self.store(text);
        self.push(Kind::Text(text), live);
    }

    pub fn close(&mut self) {
        if self.flattened > 0 {
            self.flattened -= 1;
        } else if self.open.len() > 1
            && let Some((id, _)) = self.open.pop()
        {
            self.snapshot.nodes[id as usize].end = self.snapshot.nodes.len() as NodeId;
        }
    }

    /// Closes what is still open and indexes the tree.
    pub fn finish(mut self) -> Snapshot {
        let end = self.snapshot.nodes.len() as NodeId;
        for (id, _) in self.open {
            self.snapshot.nodes[id as usize].end = end;
        }
        let tree = &self.snapshot;
        let elements = tree.ids().filter_map(|node| Some((node, &**tree.local_name(node)?, tree.attributes(node))));
        self.snapshot.index = Index::of(tree.node_count(), elements);
        self.snapshot
    }

    fn store(&mut self, text: &str) -> Range<u32> {
        let start = self.snapshot.strings.len() as u32;
        self.snapshot.strings.push_str(text);
        start..self.snapshot.strings.len() as u32
    }

    fn push(&mut self, kind: Kind, live: Option<Live>) -> NodeId {
        let id = self.snapshot.nodes.len() as NodeId;
        let depth = self.open.len();
        let (parent, latest) = &mut self.open[depth - 1];
        let previous = std::mem::replace(latest, id);
        self.snapshot.nodes.push(Node { parent: *parent, end: id + 1, previous, depth: depth as u16, kind });
        if self.snapshot.is_live() {
            self.snapshot.live.push(live.unwrap_or_default());
        }
        id
    }
}
