//! The page that expressions run on, with what has been worked out about it so far.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::said::Sayings;
use crate::dsl::value::{Item, List, MAX_ITEMS};
use crate::page::embedded::{self, Json, JsonReader, LinkedData};
use crate::page::{Cover, Document, NodeId, Series};
use crate::text::{Language, MoneyReader, Term};

/// The steps that one rule may take: a few passes over the largest page.
pub const RULE_STEPS: u64 = 8_000_000;
/// The steps that all rules together may take on one page.
const PAGE_STEPS: u64 = 200_000_000;
/// The shared parts that the built-in rules work out on even a small page.
const USUAL_SHARED: usize = 1500;
/// Text costs one step for this many bytes.
const BYTES_PER_STEP: usize = 8;

/// Why a result would not be whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Overrun {
    #[error("ran past the limit of steps for one rule")]
    Steps,
    #[error("made a list longer than the limit of {MAX_ITEMS} items")]
    Items,
}

pub struct Page<'s> {
    pub document: Document<'s>,
    pub language: Arc<Language>,
    regions: Vec<String>,
    pub(in crate::dsl) shared: RefCell<FxHashMap<u64, List>>,
    steps: Cell<u64>,
    /// The step at which the running rule is cut off.
    limit: Cell<u64>,
    overruns: Cell<u32>,
    /// How many lists have been cut for their length.
    pub(super) cuts: Cell<u32>,
    has_unread_data: Cell<bool>,
    linked_data: OnceCell<LinkedData>,
    microdata: OnceCell<Vec<(NodeId, Json)>>,
    rdfa: OnceCell<Vec<(NodeId, Json)>>,
    repeats: OnceCell<Vec<u32>>,
    series: OnceCell<Vec<Series>>,
    cover: OnceCell<Cover>,
    sayings: Sayings,
}

impl<'s> Page<'s> {
    /// `regions` are those that the page may be meant for, likeliest first.
    pub fn new(document: Document<'s>, language: Arc<Language>, regions: Vec<String>) -> Self {
        Self {
            sayings: Sayings::new(document.tree.node_count()),
            document,
            language,
            regions,
            shared: FxHashMap::with_capacity_and_hasher(USUAL_SHARED, Default::default()).into(),
            steps: Cell::new(0),
            limit: Cell::new(PAGE_STEPS),
            overruns: Cell::new(0),
            cuts: Cell::new(0),
            has_unread_data: Cell::new(false),
            linked_data: OnceCell::new(),
            microdata: OnceCell::new(),
            rdfa: OnceCell::new(),
            repeats: OnceCell::new(),
            series: OnceCell::new(),
            cover: OnceCell::new(),
        }
    }

    /// Runs one rule's work on a fresh allowance of steps. Gives nothing if the work runs out.
    pub fn bounded<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let start = self.steps.get();
        let outer = self.limit.replace((start + RULE_STEPS).min(PAGE_STEPS));
        let result = Some(work()).filter(|_| self.spend(0));
        self.overruns.set(self.overruns.get() + u32::from(result.is_none()));
        // What a shared part costs is not charged to the rule that happened to ask first.
        self.limit.set((outer + (self.steps.get() - start)).min(PAGE_STEPS));
        result
    }

    /// Gives the page all its steps again, for a tool that asks more of one page than a map does.
    pub fn renew_steps(&self) {
        self.steps.set(0);
        self.limit.set(PAGE_STEPS);
    }

    /// Renews the steps, and forgets the shared results if any may be cut short. Call it before [`Self::whole`].
    pub fn start_afresh(&self) {
        self.renew_steps();
        if self.overruns() > 0 || self.cuts.get() > 0 {
            self.shared.borrow_mut().clear();
        }
    }

    /// Like [`Self::bounded`], but fails if any part of the work was cut short.
    pub fn whole<T>(&self, work: impl FnOnce() -> T) -> Result<T, Overrun> {
        let (overruns, cuts) = (self.overruns(), self.cuts.get());
        let result = self.bounded(work).filter(|_| self.overruns() == overruns).ok_or(Overrun::Steps)?;
        if self.cuts.get() == cuts { Ok(result) } else { Err(Overrun::Items) }
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    /// How often work has run out of steps so far.
    pub fn overruns(&self) -> u32 {
        self.overruns.get()
    }

    /// Counts steps, and tells whether the running rule may go on.
    #[inline]
    pub(in crate::dsl) fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get() + steps as u64);
        self.steps.get() <= self.limit.get()
    }

    /// Charges for reading a text, and gives it back if the running rule may go on.
    pub(in crate::dsl) fn afford<T: AsRef<str>>(&self, text: T) -> Option<T> {
        self.spend(1 + text.as_ref().len() / BYTES_PER_STEP).then_some(text)
    }

    pub fn money_reader(&self) -> MoneyReader<'_> {
        MoneyReader { habits: &self.language.habits, currencies: &self.language.currencies, regions: &self.regions }
    }

    /// Runs a job that reads embedded JSON, of which it may keep as many values as the page may have nodes.
    pub(in crate::dsl) fn read_json<T>(&self, job: impl FnOnce(&mut JsonReader) -> T) -> T {
        let mut reader = JsonReader::up_to(self.document.tree.node_limit());
        let read = job(&mut reader);
        self.has_unread_data.set(self.has_unread_data.get() || reader.overflowed());
        read
    }

    /// Whether embedded JSON has been left unread for its size.
    pub fn has_unread_data(&self) -> bool {
        self.has_unread_data.get()
    }

    pub fn linked_data(&self) -> &LinkedData {
        self.linked_data.get_or_init(|| self.read_json(|reader| LinkedData::of(self.document.tree, reader)))
    }

    pub fn microdata(&self) -> &[(NodeId, Json)] {
        self.microdata.get_or_init(|| embedded::items(&self.document, &embedded::MICRODATA))
    }

    pub fn rdfa(&self) -> &[(NodeId, Json)] {
        self.rdfa.get_or_init(|| embedded::items(&self.document, &embedded::RDFA))
    }

    pub(in crate::dsl) fn repeats(&self) -> &[u32] {
        self.repeats.get_or_init(|| crate::page::repeats(&self.document))
    }

    pub fn series(&self) -> &[Series] {
        self.series.get_or_init(|| crate::page::series(&self.document))
    }

    /// Whether a node is inert or lies under a modal layer. A control is judged by its face.
    pub fn is_covered(&self, node: NodeId) -> bool {
        let face = self.document.controls().get(node).map_or(node, |control| control.face);
        self.cover.get_or_init(|| Cover::of(&self.document)).covers(self.document.tree, face)
    }

    /// An item as text; empty if it has none. A control that shows no text gives its name.
    pub fn text<'a>(&'a self, item: &'a Item) -> Cow<'a, str> {
        let text = match item {
            Item::Node(node) | Item::Ref(node) => match self.document.readable(*node) {
                "" if let Some(control) = self.document.controls().get(*node) => control.name.as_str().into(),
                _ => self.document.text(*node),
            },
            Item::Json(json) => {
                json.as_str().and_then(|text| self.afford(text)).map(embedded::untagged).unwrap_or_default().into()
            }
            Item::Text(text) => (**text).into(),
            Item::Number(number) => number.to_string().into(),
            Item::Money(money) => money.to_string().into(),
            Item::Bool(value) => value.to_string().into(),
            Item::Record(_) => "".into(),
        };
        // Finding a hidden node's text walks its subtree.
        if let (Cow::Owned(_), Some(node)) = (&text, item.node()) {
            self.spend(self.document.tree.descendants(node).len());
        }
        self.afford(text).unwrap_or_default()
    }

    /// Whether an item's text, or a control's name, says one of the terms.
    pub fn says(&self, item: &Item, terms: &[Term]) -> bool {
        let lexicon = &self.language.lexicon;
        let Item::Node(node) = *item else { return self.sayings.of_text(&self.text(item), terms, lexicon) };
        self.sayings.of_node(node, terms, || {
            let text = self.text(item);
            let mut said = match text {
                Cow::Borrowed(part) => self.sayings.scan_part(part, lexicon),
                Cow::Owned(ref own) => lexicon.scan(own),
            };
            if let Some(control) = self.document.controls().get(node).filter(|control| control.name != text) {
                said.extend(lexicon.scan(&control.name));
            }
            // A scan that ran out of steps saw no text, and must not speak for other rules.
            self.spend(1).then_some(said)
        })
    }

    /// One bit for each node whose id, classes or name say a term, unless none does.
    pub(in crate::dsl) fn hinted(&self, term: Term) -> Option<&[u64]> {
        self.sayings.hinted(term, &self.document, &self.language.lexicon)
    }
}
