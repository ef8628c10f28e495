//! What expressions give. Every value is a list of items of one type, and a miss is the empty list.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use crate::page::embedded::Json;
use crate::page::{Document, NodeId, Snapshot, Spread};
use crate::text::Money;

/// No list grows longer. The largest real pages have a third as many elements.
pub const MAX_ITEMS: usize = 200_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Node,
    Json,
    Text,
    Number,
    Money,
    Bool,
    /// A control, which a map shows as its number.
    Ref,
    Record,
}

impl Type {
    pub const ALL: [Self; 8] =
        [Self::Node, Self::Json, Self::Text, Self::Number, Self::Money, Self::Bool, Self::Ref, Self::Record];

    /// Whether items of this type are read as text where text is wanted.
    pub fn reads_as_text(self) -> bool {
        matches!(self, Self::Node | Self::Json | Self::Text)
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, f)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Node(NodeId),
    Json(Json),
    Text(Rc<str>),
    Number(f64),
    Money(Money),
    Bool(bool),
    Ref(NodeId),
    Record(Rc<[Entry]>),
}

/// One key of a record. Keys without a value are left out.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub key: Arc<str>,
    pub value: List,
    /// Written as `key: [...]`, and so shown as a list; otherwise only the first item counts.
    pub many: bool,
}

impl Item {
    /// A text item, unless the text is empty: an empty text is a miss.
    pub fn text(text: impl AsRef<str>) -> Option<Self> {
        Some(text.as_ref()).filter(|text| !text.is_empty()).map(|text| Self::Text(text.into()))
    }

    /// Whether it is anything but `false` or zero.
    pub fn holds(&self) -> bool {
        match self {
            Self::Bool(value) | Self::Json(Json::Bool(value)) => *value,
            Self::Number(_) | Self::Money(_) | Self::Json(Json::Number(_)) => self.number() != Some(0.0),
            _ => true,
        }
    }

    #[inline]
    pub fn node(&self) -> Option<NodeId> {
        if let Self::Node(node) | Self::Ref(node) = self { Some(*node) } else { None }
    }

    pub fn json(&self) -> Option<&Json> {
        if let Self::Json(json) = self { Some(json) } else { None }
    }

    #[inline]
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Money(money) => money.amount.try_into().ok(),
            Self::Bool(value) => Some(f64::from(*value)),
            Self::Json(json) => json.as_str()?.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }
}

/// Cheap to clone. Most lists have one item or none, and those allocate nothing.
#[derive(Debug, Clone, Default)]
pub enum List {
    #[default]
    Empty,
    One(Item),
    Many(Rc<Many>),
}

#[derive(Debug)]
pub struct Many {
    items: Vec<Item>,
    /// Kept with the list, so that a shared list is indexed once.
    nodes: OnceCell<NodeSet>,
    /// One bit for each node that is one of these or lies inside one.
    covered: OnceCell<Vec<u64>>,
    spread: OnceCell<Spread>,
}

#[derive(Debug)]
struct NodeSet {
    sorted: Vec<NodeId>,
    bits: Vec<u64>,
}

impl Many {
    fn node_set(&self) -> &NodeSet {
        self.nodes.get_or_init(|| {
            let mut sorted: Vec<NodeId> = self.items.iter().filter_map(Item::node).collect();
            sorted.sort_unstable();
            sorted.dedup();
            let mut bits = vec![0; sorted.last().map_or(0, |last| *last as usize / 64 + 1)];
            sorted.iter().for_each(|&node| bits[node as usize / 64] |= 1 << (node % 64));
            NodeSet { sorted, bits }
        })
    }
}

impl List {
    pub fn of_nodes(nodes: impl IntoIterator<Item = NodeId>) -> Self {
        nodes.into_iter().map(Item::Node).collect()
    }

    /// True if any item is there that is neither `false` nor zero.
    pub fn holds(&self) -> bool {
        self.iter().any(Item::holds)
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.iter().filter_map(Item::node)
    }

    pub fn has_node(&self, node: NodeId) -> bool {
        match self {
            Self::Many(many) => has_bit(&many.node_set().bits, node),
            _ => self.sorted_nodes().first() == Some(&node),
        }
    }

    /// A test of whether a node is one of these or lies inside one.
    pub fn cover<'a>(&'a self, tree: &'a Snapshot) -> impl Fn(NodeId) -> bool {
        let (bits, only) = match self {
            Self::Many(many) => (&**many.covered.get_or_init(|| covered(tree, self.sorted_nodes())), 0..0),
            _ => (&[][..], self.nodes().next().map_or(0..0, |node| node..tree.end(node))),
        };
        move |node| has_bit(bits, node) || only.contains(&node)
    }

    /// Whether any of the nodes lies within a range of numbers.
    pub fn has_node_in(&self, range: std::ops::Range<NodeId>) -> bool {
        let sorted = self.sorted_nodes();
        sorted.get(sorted.partition_point(|&node| node < range.start)).is_some_and(|&node| node < range.end)
    }

    /// The nodes in document order, each once.
    pub fn sorted_nodes(&self) -> &[NodeId] {
        match self {
            Self::Many(many) => &many.node_set().sorted,
            Self::One(Item::Node(node) | Item::Ref(node)) => std::slice::from_ref(node),
            _ => &[],
        }
    }

    /// The text that the nodes hold.
    pub fn spread(&self, document: &Document) -> Cow<'_, Spread> {
        let measured = || Spread::of(document, self.sorted_nodes());
        if let Self::Many(many) = self {
            Cow::Borrowed(many.spread.get_or_init(measured))
        } else {
            Cow::Owned(measured())
        }
    }

    /// Whether [`Self::spread`] gives one that was made before.
    pub fn keeps_spread(&self) -> bool {
        matches!(self, Self::Many(many) if many.spread.get().is_some())
    }

    /// The nodes within a range of numbers, in document order.
    pub fn nodes_in(&self, range: std::ops::Range<NodeId>) -> &[NodeId] {
        let sorted = self.sorted_nodes();
        let rest = &sorted[sorted.partition_point(|&node| node < range.start)..];
        &rest[..rest.partition_point(|&node| node < range.end)]
    }
}

#[inline]
pub fn has_bit(bits: &[u64], node: NodeId) -> bool {
    bits.get(node as usize / 64).is_some_and(|bits| bits >> (node % 64) & 1 == 1)
}

fn covered(tree: &Snapshot, sorted: &[NodeId]) -> Vec<u64> {
    let (mut bits, mut done) = (vec![0; tree.node_count().div_ceil(64)], 0);
    for &holder in sorted {
        let (mut node, end) = (holder.max(done), tree.end(holder));
        while node < end {
            let count = (64 - node % 64).min(end - node);
            bits[node as usize / 64] |= (u64::MAX >> (64 - count)) << (node % 64);
            node += count;
        }
        done = done.max(end);
    }
    bits
}

impl Deref for List {
    type Target = [Item];

    #[inline]
    fn deref(&self) -> &[Item] {
        match self {
            Self::Empty => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(many) => &many.items,
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl From<Option<Item>> for List {
    fn from(item: Option<Item>) -> Self {
        item.map_or(Self::Empty, Self::One)
    }
}

impl FromIterator<Item> for List {
    fn from_iter<I: IntoIterator<Item = Item>>(items: I) -> Self {
        let mut items = items.into_iter().take(MAX_ITEMS);
        let Some(first) = items.next() else { return Self::Empty };
        let Some(second) = items.next() else { return Self::One(first) };
        let mut all = Vec::with_capacity((items.size_hint().0 + 2).max(8));
        all.extend([first, second]);
        items.for_each(|item| all.push(item));
        all.into()
    }
}

impl From<Vec<Item>> for List {
    fn from(mut items: Vec<Item>) -> Self {
        if items.len() < 2 {
            return items.pop().into();
        }
        // A few items out of a long list would keep all its room.
        if items.capacity() > 4 * items.len() + 64 {
            items.shrink_to_fit();
        }
        Self::Many(Rc::new(Many { items, nodes: OnceCell::new(), covered: OnceCell::new(), spread: OnceCell::new() }))
    }
}
