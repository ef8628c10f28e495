//! Compiled rules, and how one layer of them is laid over another.

pub(super) mod template;

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::origin::{Origin, Tier};
use super::written::Layout;
use crate::diagnostic::Place;
use crate::dsl::Expression;
use crate::page::{Marks, Widgets};
use template::Template;

/// One compiled expression.
#[derive(Debug)]
pub struct Rule {
    pub expression: Expression,
    /// The YAML value, in which the expression starts at `offset`. A list or record is spelt out as one expression.
    pub written: String,
    pub offset: usize,
    pub origin: Origin,
    pub(super) parts: Parts,
}

/// The YAML values that an expression is made of, each with its range in the whole.
pub(super) type Parts = Vec<(Range<usize>, Origin)>;

impl Rule {
    /// Where a span of the expression is written.
    pub fn place(&self, span: &Range<usize>) -> Place {
        place_among(&self.parts, &self.written, span.start + self.offset..span.end + self.offset)
            .unwrap_or_else(|| self.origin.key_place())
    }
}

pub(super) fn place_among(parts: &Parts, written: &str, span: Range<usize>) -> Option<Place> {
    let (part, origin) = parts.iter().find(|(part, _)| (part.start..=part.end).contains(&span.start))?;
    Some(origin.place_within(&written[part.clone()], span.start - part.start..span.end.min(part.end) - part.start))
}

/// Laying a later pack's rule over an earlier one of the same name.
pub trait Overlay: Clone {
    fn overlay(&mut self, later: &Self) {
        self.clone_from(later);
    }
}

impl Overlay for Arc<Rule> {}
impl Overlay for Arc<Template> {}
impl Overlay for Arc<Rows> {}
impl Overlay for Remedy {}
impl Overlay for Caution {}
impl Overlay for Layout {}

/// Keeps the earlier value where the later pack is silent.
fn set<T: Clone>(earlier: &mut Option<T>, later: &Option<T>) {
    if later.is_some() {
        earlier.clone_from(later);
    }
}

/// Rules by name, in order. An entry without a value removes the name from the layers below.
#[derive(Debug, Clone)]
pub struct Named<T>(pub(super) IndexMap<Arc<str>, Option<T>, FxBuildHasher>);

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().filter_map(|(name, rule)| Some((&**name, rule.as_ref()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.values().flatten()
    }
}

impl<T: Overlay> Named<T> {
    /// New names go last.
    fn overlay(&mut self, later: &Self) {
        for (name, rule) in &later.0 {
            match (self.0.entry(name.clone()).or_insert(None), rule) {
                (Some(earlier), Some(rule)) => earlier.overlay(rule),
                (earlier, _) => earlier.clone_from(rule),
            }
        }
    }

    /// For lists in which the first match wins: what the later pack names goes first.
    fn overlay_in_front(&mut self, later: &Self) {
        self.overlay(later);
        self.0.sort_by_cached_key(|name, _| later.0.get_index_of(name).unwrap_or(usize::MAX));
    }
}

#[derive(Debug, Clone)]
pub struct Signal {
    pub weight: f64,
    /// Absent if the signal only re-weighs an inherited one.
    pub test: Option<Arc<Rule>>,
    /// `times` rather than `if`.
    pub graded: bool,
    /// Where the weight was written.
    pub origin: Origin,
}

impl Overlay for Signal {
    fn overlay(&mut self, later: &Self) {
        match later.test {
            Some(_) => self.clone_from(later),
            None => (self.weight, self.origin) = (later.weight, later.origin.clone()),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Scorer {
    pub among: Option<Arc<Rule>>,
    pub(super) threshold: Option<f64>,
    pub signals: Named<Signal>,
}

impl Scorer {
    pub fn threshold(&self) -> f64 {
        self.threshold.unwrap_or_default()
    }

    pub fn rules(&self) -> impl Iterator<Item = &Arc<Rule>> {
        self.among.iter().chain(self.signals.values().filter_map(|signal| signal.test.as_ref()))
    }
}

impl Overlay for Scorer {
    fn overlay(&mut self, later: &Self) {
        set(&mut self.among, &later.among);
        set(&mut self.threshold, &later.threshold);
        self.signals.overlay(&later.signals);
    }
}

#[derive(Debug, Clone)]
pub struct Barrier {
    pub types: Option<Vec<String>>,
    pub unless: Option<Vec<String>>,
    pub scorer: Scorer,
    pub providers: Named<Arc<Rule>>,
    pub remedies: Named<Remedy>,
    pub hint: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Remedy {
    pub control: Option<Arc<Rule>>,
    pub when: Option<Arc<Rule>>,
    pub hint: String,
}

#[derive(Debug, Clone)]
pub struct Caution {
    pub find: Arc<Rule>,
    pub hint: String,
}

impl Overlay for Barrier {
    fn overlay(&mut self, later: &Self) {
        set(&mut self.types, &later.types);
        set(&mut self.unless, &later.unless);
        self.scorer.overlay(&later.scorer);
        self.providers.overlay_in_front(&later.providers);
        self.remedies.overlay_in_front(&later.remedies);
        set(&mut self.hint, &later.hint);
    }
}

#[derive(Debug, Clone)]
pub struct Group {
    pub types: Option<Vec<String>>,
    pub when: Option<Arc<Rule>>,
    pub key: Option<String>,
    pub heading: Option<String>,
    pub lines: Named<Arc<Template>>,
    pub rows: Named<Arc<Rows>>,
    pub images: Option<String>,
}

impl Group {
    /// Whether it serves the program, so that no map shows its fields.
    pub fn is_hidden(&self) -> bool {
        self.when.as_ref().is_some_and(|when| when.written == "false")
    }
}

#[derive(Debug)]
pub struct Rows {
    pub line: Template,
    pub under: Option<Template>,
    pub details: Option<Template>,
    pub heading: Option<Template>,
    pub amount: Option<String>,
    pub keep: Option<String>,
    pub title: Option<String>,
    pub numbered: bool,
    pub unless_shown: bool,
    pub whole: bool,
}

impl Overlay for Group {
    fn overlay(&mut self, later: &Self) {
        set(&mut self.types, &later.types);
        set(&mut self.when, &later.when);
        set(&mut self.key, &later.key);
        set(&mut self.heading, &later.heading);
        set(&mut self.images, &later.images);
        self.lines.overlay(&later.lines);
        self.rows.overlay(&later.rows);
    }
}

#[derive(Debug, Clone)]
pub struct Field {
    pub from: Named<Arc<Rule>>,
    pub confirm: Option<Arc<Rule>>,
    pub allow: Option<Arc<Rule>>,
    pub many: Option<bool>,
}

impl Field {
    /// The rule whose values one of the field's sources must be among.
    pub fn witness_for(&self, source: &Rule) -> Option<&Arc<Rule>> {
        let is_special = |rule: &Rule| rule.origin.tier() >= Tier::Platform;
        match &self.confirm {
            Some(confirm) if is_special(confirm) || !is_special(source) => Some(confirm),
            _ => self.allow.as_ref().filter(|_| is_special(source)),
        }
    }
}

impl Overlay for Field {
    fn overlay(&mut self, later: &Self) {
        self.from.overlay_in_front(&later.from);
        set(&mut self.confirm, &later.confirm);
        set(&mut self.allow, &later.allow);
        set(&mut self.many, &later.many);
    }
}

#[derive(Debug, Clone)]
pub struct Flow {
    pub when: Option<Arc<Rule>>,
    pub steps: Option<Vec<Step>>,
    pub done: Option<Arc<Rule>>,
}

#[derive(Debug, Clone)]
pub struct Step {
    pub verb: crate::action::Verb,
    /// The control to act on, or the condition to wait for.
    pub target: Arc<Rule>,
    pub value: Option<Arc<Rule>>,
    pub optional: bool,
}

impl Overlay for Flow {
    fn overlay(&mut self, later: &Self) {
        set(&mut self.when, &later.when);
        set(&mut self.steps, &later.steps);
        set(&mut self.done, &later.done);
    }
}

/// The rules of one pack, or of several merged.
#[derive(Debug, Clone, Default)]
pub struct Layer {
    pub marks: Marks,
    pub widgets: Option<Arc<Widgets>>,
    /// Lets and picks go by their slots. Of a let and a pick in one slot, the let counts.
    pub lets: Named<Arc<Rule>>,
    pub picks: Named<Scorer>,
    pub intents: Named<Arc<Rule>>,
    pub types: Named<Scorer>,
    pub barriers: Named<Barrier>,
    pub cautions: Named<Caution>,
    pub private: Named<Arc<Rule>>,
    pub forms: Named<Scorer>,
    pub purposes: Named<Scorer>,
    pub groups: Named<Group>,
    pub fields: Named<Field>,
    pub content: Scorer,
    pub content_by_type: Named<Scorer>,
    pub passages: Scorer,
    pub passage_rests: Scorer,
    pub context: Option<Arc<Rule>>,
    pub titled: Option<Arc<Rule>>,
    pub titles: Option<Arc<Rule>>,
    pub paired: Option<Arc<Rule>>,
    pub controls: Scorer,
    pub rows: Scorer,
    pub areas: Named<Arc<Rule>>,
    pub control_groups: Named<Arc<Rule>>,
    pub layouts: Named<Layout>,
    pub flows: Named<Flow>,
}

impl Layer {
    pub(super) fn overlay(&mut self, later: &Self) {
        self.marks.hidden.extend_from_slice(&later.marks.hidden);
        self.marks.shown.extend_from_slice(&later.marks.shown);
        self.marks.revealable.extend_from_slice(&later.marks.revealable);
        self.marks.struck.extend_from_slice(&later.marks.struck);
        self.marks.markup.0.extend_from_slice(&later.marks.markup.0);
        match (&mut self.widgets, &later.widgets) {
            (Some(own), Some(more)) => Arc::make_mut(own).extend(more),
            (own, more) => set(own, more),
        }
        self.lets.overlay(&later.lets);
        self.picks.overlay(&later.picks);
        self.intents.overlay(&later.intents);
        self.types.overlay(&later.types);
        self.barriers.overlay(&later.barriers);
        self.cautions.overlay(&later.cautions);
        self.private.overlay(&later.private);
        self.forms.overlay(&later.forms);
        self.purposes.overlay(&later.purposes);
        self.groups.overlay(&later.groups);
        self.fields.overlay(&later.fields);
        self.content.overlay(&later.content);
        self.content_by_type.overlay(&later.content_by_type);
        self.passages.overlay(&later.passages);
        self.passage_rests.overlay(&later.passage_rests);
        set(&mut self.context, &later.context);
        set(&mut self.titled, &later.titled);
        set(&mut self.titles, &later.titles);
        set(&mut self.paired, &later.paired);
        self.controls.overlay(&later.controls);
        self.rows.overlay(&later.rows);
        self.areas.overlay_in_front(&later.areas);
        self.control_groups.overlay_in_front(&later.control_groups);
        self.layouts.overlay(&later.layouts);
        self.flows.overlay(&later.flows);
    }

    /// The scorer of text blocks on a page of this type.
    pub fn content_for(&self, page_type: &str) -> Scorer {
        let mut scorer = self.content.clone();
        if let Some(changes) = self.content_by_type.get(page_type) {
            scorer.overlay(changes);
        }
        scorer
    }
}
