//! One page under one choice of packs: evaluates rules, and gives them their variables.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::costs::Costs;
use super::findings::{content, forms};
use super::locale;
use super::options::Options;
use super::reading::Reading;
use crate::dsl::{Eval, Item, List, Page, Variables};
use crate::pack::{Layer, Rule, RuleSet, Selection};
use crate::page::{Document, Snapshot};

/// The type of a page on which no type reaches its threshold.
pub const UNKNOWN: &str = "unknown";
/// The layout of the types that have none of their own.
const DEFAULT_LAYOUT: &str = "default";

pub struct Analysis<'s> {
    pub page: Page<'s>,
    /// The merged rules of the packs that apply.
    pub rules: Arc<Layer>,
    pub selection: Selection,
    pub locale: String,
    options: Options,
    warnings: RefCell<Vec<String>>,
    /// Absent unless asked for.
    costs: Option<Costs>,
    page_type: OnceCell<String>,
    pub(super) barrier_kinds: OnceCell<Vec<String>>,
    pub(super) forms: forms::Memory,
    pub(super) content: OnceCell<Vec<content::Judged>>,
}

/// Like `get_or_init`, but safe if two packs together form a cycle that comes back to this cell.
pub(super) fn once<T>(cell: &OnceCell<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}

impl<'s> Analysis<'s> {
    /// Chooses the site, locale and platform packs for a page.
    pub fn new(snapshot: &'s Snapshot, set: &RuleSet, options: &Options) -> Self {
        let site = snapshot.address().and_then(|url| set.site_for(url.host_str()?));
        let mut selection = Selection { site, ..Selection::default() };
        let first_rules = set.layer(&selection);
        let document = Document::new(snapshot, &first_rules.marks);
        let detected = locale::detect(&document, set, site);
        selection.locale = detected.pack;
        // Each further layer may by marks of its own change what is hidden.
        let marked = |document: Document<'s>, before: &Layer, selection: &Selection| match set.layer(selection) {
            rules if rules.marks.count() == before.marks.count() => document.with_widgets(rules.widgets.as_ref()),
            rules => Document::new(snapshot, &rules.marks).with_widgets(rules.widgets.as_ref()),
        };
        let document = marked(document, &first_rules, &selection);
        let analysis = Self::with(document, set, selection.clone(), detected.clone(), options);

        let applies = |&index: &usize| set.platforms[index].when().is_some_and(|when| analysis.eval(when).holds());
        selection.platforms = (0..set.platforms.len()).filter(applies).collect();
        if selection.platforms.is_empty() {
            return analysis;
        }
        // A platform may change what any variable means, so nothing that was worked out is kept.
        let document = marked(analysis.page.document, &analysis.rules, &selection);
        Self::with(document, set, selection, detected, options)
    }

    fn with(
        document: Document<'s>,
        set: &RuleSet,
        selection: Selection,
        locale: locale::Detected,
        options: &Options,
    ) -> Self {
        Self {
            page: Page::new(document, set.language(&selection), locale.regions),
            rules: set.layer(&selection),
            selection,
            locale: locale.language,
            options: options.clone(),
            warnings: RefCell::default(),
            costs: None,
            page_type: OnceCell::new(),
            barrier_kinds: OnceCell::new(),
            forms: forms::Memory::default(),
            content: OnceCell::new(),
        }
    }

    pub fn document(&self) -> &Document<'s> {
        &self.page.document
    }

    pub fn evaluator(&self) -> Eval<'_> {
        Eval { page: &self.page, variables: self }
    }

    /// Runs a rule that has no `it`.
    pub fn eval(&self, rule: &Rule) -> List {
        self.bounded(rule, || self.evaluator().run(&rule.expression, None))
    }

    /// Runs a rule's work within its steps. If they run out, it gives nothing and the map says so.
    pub(super) fn bounded<T: Default>(&self, rule: &Rule, work: impl FnOnce() -> T) -> T {
        /// After the page's steps are spent, every further rule would add one.
        const MAX_WARNINGS: usize = 5;
        let (overruns, warned) = (self.page.overruns(), self.warnings.borrow().len());
        let result = match &self.costs {
            Some(costs) => costs.charge(rule, &self.page, || self.page.bounded(work)),
            None => self.page.bounded(work),
        };
        let mut warnings = self.warnings.borrow_mut();
        if self.page.overruns() > overruns && warnings.len() == warned && warned < MAX_WARNINGS {
            warnings.push(format!(
                "{} in {} ran out of steps and gave nothing",
                rule.origin.path(),
                rule.origin.pack()
            ));
        }
        result.unwrap_or_default()
    }

    pub fn page_type(&self) -> &str {
        once::<String>(&self.page_type, || {
            self.best_labels(&self.rules.types, &[None])[0].unwrap_or(UNKNOWN).to_owned()
        })
    }

    /// Reads the page, and gives the steps of each run of a rule.
    #[cfg(feature = "cli")]
    pub fn costs_of_reading(mut self) -> Vec<(crate::pack::Origin, u64)> {
        self.costs = Some(Costs::default());
        self.read();
        self.costs.unwrap_or_default().into_runs()
    }

    pub fn read(&self) -> Reading {
        let layouts = &self.rules.layouts;
        let (actions, listings) = self.actions_and_listings();
        let (passages, units) = self.passages(&listings);
        let mut reading = Reading {
            url: self.document().tree.url().unwrap_or_default().to_owned(),
            title: self.document().title(),
            // A 304 only says that the copy in the cache still holds.
            status: self.document().tree.status().filter(|&status| status >= 300 && status != 304),
            engine: self.document().tree.engine(),
            locale: self.locale.clone(),
            page_type: self.page_type().to_owned(),
            barriers: self.barriers(),
            cautions: self.cautions(),
            consent: self.document().tree.consent().map(str::to_owned),
            sections: self.sections(),
            forms: self.forms(),
            passages,
            units,
            actions,
            listings,
            layout: layouts.get(self.page_type()).or(layouts.get(DEFAULT_LAYOUT)).copied().unwrap_or_default(),
            warnings: self.warnings.borrow().clone(),
        };
        // Only now is it known what the rules ran into.
        reading.cautions.extend(self.limits_reached(&reading.warnings));
        reading
    }
}

impl Variables for Analysis<'_> {
    fn value(&self, name: &str) -> List {
        let text = |text: &Option<String>| text.as_ref().and_then(Item::text).into();
        match name.split_once(':').unwrap_or(("", name)) {
            ("", "type") => Item::text(self.page_type()).into(),
            ("", "barriers") => self.barrier_kinds().iter().filter_map(Item::text).collect(),
            ("", "locale") => Item::text(&self.locale).into(),
            ("", "content") => List::of_nodes(self.main_blocks().map(|block| block.node)),
            ("", "task") => Item::text(self.options.task.name()).into(),
            ("", "target_product") => text(&self.options.target_product),
            ("", "target_brand") => text(&self.options.target_brand),
            ("", "target_max_price") => self.options.target_max_price.map(Item::Number).into(),
            ("", "value") => text(&self.options.value),
            ("forms", kind) => self.forms_of_kind(kind),
            ("inputs", purpose) => self.fields_with_purpose(purpose),
            ("purpose", node) => node.parse().ok().and_then(|node| self.purpose_of(node)).and_then(Item::text).into(),
            ("intent", name) => self.rules.intents.get(name).map(|rule| self.eval(rule)).unwrap_or_default(),
            ("field", name) => self
                .rules
                .fields
                .get(name)
                .and_then(|field| self.field(field))
                .map(|found| found.value)
                .unwrap_or_default(),
            _ => match (self.rules.lets.get(name), self.rules.picks.get(name)) {
                (Some(rule), _) => self.eval(rule),
                (None, Some(pick)) => self.pick(pick),
                (None, None) => List::Empty,
            },
        }
    }
}
