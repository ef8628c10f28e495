//! Remembers which terms a page's texts and class names say, so that each is scanned once.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::page::{Document, NodeId};
use crate::text::{Lexicon, Said, Term};

pub struct Sayings {
    /// For each node, its place in `scans`, or 0 before it is scanned.
    places: Vec<Cell<u32>>,
    scans: RefCell<Vec<Said>>,
    by_text: RefCell<FxHashMap<Box<str>, Said>>,
    by_part: RefCell<FxHashMap<(usize, usize), Said>>,
    /// For each term, one bit for each node whose hints say it.
    hinted: OnceCell<FxHashMap<Term, Vec<u64>>>,
}

impl Sayings {
    pub fn new(node_count: usize) -> Self {
        Self {
            places: vec![Cell::new(0); node_count],
            scans: vec![Said::new()].into(),
            by_text: RefCell::default(),
            by_part: RefCell::default(),
            hinted: OnceCell::new(),
        }
    }

    /// Whether a node says one of the terms. A `scan` that gives nothing is not remembered.
    pub fn of_node(&self, node: NodeId, terms: &[Term], scan: impl FnOnce() -> Option<Said>) -> bool {
        let place = &self.places[node as usize];
        if place.get() == 0 {
            let Some(said) = scan() else { return false };
            place.set(self.scans.borrow().len() as u32);
            self.scans.borrow_mut().push(said);
        }
        meet(&self.scans.borrow()[place.get() as usize], terms)
    }

    /// Scans a part of the page's text, once for all the nodes that hold just that.
    pub fn scan_part(&self, part: &str, lexicon: &Lexicon) -> Said {
        self.by_part
            .borrow_mut()
            .entry((part.as_ptr().addr(), part.len()))
            .or_insert_with(|| lexicon.scan(part))
            .clone()
    }

    pub fn of_text(&self, text: &str, terms: &[Term], lexicon: &Lexicon) -> bool {
        let mut by_text = self.by_text.borrow_mut();
        match by_text.get(text) {
            Some(said) => meet(said, terms),
            None => meet(by_text.entry(text.into()).or_insert(lexicon.scan(text)), terms),
        }
    }

    /// One bit for each node whose hints say the term, unless none does.
    pub fn hinted(&self, term: Term, document: &Document, lexicon: &Lexicon) -> Option<&[u64]> {
        self.hinted.get_or_init(|| scan_hints(document, lexicon)).get(&term).map(Vec::as_slice)
    }
}

fn meet(said: &[Term], terms: &[Term]) -> bool {
    said.iter().any(|term| terms.contains(term))
}

fn scan_hints(document: &Document, lexicon: &Lexicon) -> FxHashMap<Term, Vec<u64>> {
    let mut hinted: FxHashMap<Term, Vec<u64>> = FxHashMap::default();
    // Most elements have the same classes as some other.
    let mut known: FxHashMap<SmallVec<[&str; 2]>, Said> = FxHashMap::default();
    let mut words = String::new();
    for node in document.tree.ids() {
        let names: SmallVec<_> = document.author_names(node).collect();
        if names.is_empty() {
            continue;
        }
        let scan = || {
            document.write_hints(node, &mut words);
            if words.is_ascii() { lexicon.scan_folded(&words) } else { lexicon.scan(&words) }
        };
        for term in known.entry(names).or_insert_with(scan) {
            let bits = hinted.entry(*term).or_insert_with(|| vec![0; document.tree.node_count().div_ceil(64)]);
            bits[node as usize / 64] |= 1 << (node % 64);
        }
    }
    hinted
}
