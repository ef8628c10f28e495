//! Finds elements by tag, id, class or attribute name without a scan.

use std::hash::BuildHasher;

use html5ever::{LocalName, local_name};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

/// A node's place in document order. Node 0 is the root, which has no tag.
pub type NodeId = u32;

/// What an element is filed under. Keys are hashes of 64 bits, so only a page that forges one gets a stranger into a bucket.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

impl Key {
    fn new(kind: u8, name: &str) -> Self {
        Self(FxBuildHasher.hash_one((kind, name)))
    }

    fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    pub fn tag(name: &str) -> Self {
        Self::new(0, name)
    }

    pub fn id(name: &str) -> Self {
        Self::new(1, name)
    }

    pub fn class(name: &str) -> Self {
        Self::new(2, name)
    }

    pub fn attribute(name: &str) -> Self {
        Self::new(3, name)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Index {
    buckets: FxHashMap<Key, SmallVec<[NodeId; 4]>>,
    /// For each node, the bits of its classes' keys.
    classes: Vec<u64>,
    /// Every `class` attribute in lower case, end to end.
    class_text: String,
    /// Where each of them ends, and its element.
    class_ends: Vec<(u32, NodeId)>,
}

impl Index {
    /// Files elements, each given with its tag and attributes, in document order.
    pub fn of<'s>(
        node_count: usize,
        elements: impl Iterator<Item = (NodeId, &'s str, impl Iterator<Item = (&'s LocalName, &'s str)>)>,
    ) -> Self {
        let mut index = Self { classes: vec![0; node_count], ..Self::default() };
        index.buckets.reserve(node_count / 4);
        for (node, tag, attributes) in elements {
            index.file(Key::tag(tag), node);
            for (name, value) in attributes {
                index.file(Key::attribute(name), node);
                if *name == local_name!("id") {
                    index.file(Key::id(value), node);
                } else if *name == local_name!("class") {
                    for key in value.split_ascii_whitespace().map(Key::class) {
                        index.file(key, node);
                        index.classes[node as usize] |= key.bit();
                    }
                    index.class_text += value;
                    index.class_ends.push((index.class_text.len() as u32, node));
                }
            }
        }
        index.class_text.make_ascii_lowercase();
        index
    }

    fn file(&mut self, key: Key, node: NodeId) {
        let bucket = self.buckets.entry(key).or_default();
        if bucket.last() != Some(&node) {
            bucket.push(node);
        }
    }

    /// The elements under a key, in document order.
    pub fn get(&self, key: Key) -> &[NodeId] {
        self.buckets.get(&key).map_or(&[], |bucket| bucket)
    }

    /// False only if the node lacks the class.
    pub fn may_have_class(&self, node: NodeId, class: &str) -> bool {
        let bits = self.classes[node as usize];
        bits != 0 && bits & Key::class(class).bit() != 0
    }

    /// The elements whose `class` may spell a lower-case text somewhere, in document order.
    pub fn with_class_part<'a>(&'a self, part: &'a str) -> impl Iterator<Item = NodeId> {
        let (finder, mut from) = (memchr::memmem::Finder::new(part), 0);
        std::iter::from_fn(move || {
            let at = from + finder.find(&self.class_text.as_bytes()[from..])?;
            let &(end, node) = self.class_ends.get(self.class_ends.partition_point(|&(end, _)| end as usize <= at))?;
            from = end as usize;
            Some(node)
        })
    }

    pub fn with_tag(&self, tag: &str) -> &[NodeId] {
        self.get(Key::tag(tag))
    }

    pub fn with_id(&self, id: &str) -> &[NodeId] {
        self.get(Key::id(id))
    }

    pub fn with_attribute(&self, name: &str) -> &[NodeId] {
        self.get(Key::attribute(name))
    }
}
