//! Extracts fields: tries each one's sources in order, and records which gave the value.

use std::cmp::Ordering;

use indexmap::IndexMap;

use crate::dsl::{Item, List};
use crate::engine::analysis::Analysis;
use crate::engine::reading::{Datum, Provenance, Section};
use crate::pack::{Field, Group, Rule, Tier};

/// A field is a fact, not a document: longer text is cut to this many characters.
const LONGEST_TEXT: usize = 2000;

/// One source of a field, with what it gave.
pub struct Attempt<'r> {
    pub name: &'r str,
    pub rule: &'r Rule,
    pub value: List,
}

/// The value of a field, and how it came about.
pub struct Found<'r> {
    pub value: List,
    /// The sources that were run, in order.
    pub attempts: Vec<Attempt<'r>>,
    /// Which of them gave the value.
    pub winner: usize,
    /// The page shows values for this field, but not this one.
    pub unconfirmed: bool,
}

impl Found<'_> {
    pub fn provenance(&self) -> Provenance {
        let Attempt { name, rule, .. } = self.attempts[self.winner];
        let passed_over = self.attempts[..self.winner].iter().find(|earlier| {
            earlier.rule.origin.tier() >= Tier::Platform && earlier.rule.origin.tier() > rule.origin.tier()
        });
        let stands_in = passed_over.map(|Attempt { name, rule, value }| {
            let cause = if value.is_empty() { "found nothing" } else { "was contradicted by the page" };
            format!("took over from `{name}` of {}, which {cause}", rule.origin.pack())
        });
        let note = stands_in.or_else(|| self.unconfirmed.then(|| "not confirmed by the visible page".to_owned()));
        Provenance { pack: rule.origin.pack().to_owned(), rule: name.to_owned(), note }
    }
}

impl Analysis<'_> {
    pub fn field<'r>(&self, field: &'r Field) -> Option<Found<'r>> {
        let one_or_all =
            |value: &List| if field.many == Some(true) { value.clone() } else { value.first().cloned().into() };
        let mut attempts = Vec::new();
        for (name, rule) in field.from.iter() {
            let value = self.source(rule);
            let witness = field.witness_for(rule).filter(|_| !value.is_empty());
            let witnesses = witness.map(|witness| self.eval(witness)).unwrap_or_default();
            let is_witnessed =
                |item: &&Item| witnesses.iter().any(|shown| self.page.compare(item, shown) == Some(Ordering::Equal));
            let accepted = match field.many {
                _ if witnesses.is_empty() => one_or_all(&value),
                Some(true) => value.iter().find(is_witnessed).map(|_| value.clone()).unwrap_or_default(),
                _ => self.bounded(rule, || value.iter().find(is_witnessed).cloned().into()),
            };
            attempts.push(Attempt { name, rule, value });
            if !accepted.is_empty() {
                return Some(Found { value: accepted, winner: attempts.len() - 1, attempts, unconfirmed: false });
            }
        }
        let winner = attempts.iter().position(|attempt| !attempt.value.is_empty())?;
        Some(Found { value: one_or_all(&attempts[winner].value), attempts, winner, unconfirmed: true })
    }

    /// Runs one source. Nodes and JSON become text, and those without any drop out.
    pub fn source(&self, rule: &Rule) -> List {
        let value = self.eval(rule);
        if !rule.expression.output.reads_as_text() {
            return value;
        }
        self.bounded(rule, || value.iter().filter_map(|item| Item::text(self.page.text(item))).collect())
    }

    /// Whether a group's fields are extracted on this page.
    pub fn applies(&self, group: &Group) -> bool {
        group.types.as_ref().is_none_or(|types| types.iter().any(|name| name == self.page_type()))
            && group.when.as_ref().is_none_or(|when| self.eval(when).holds())
    }

    /// Whether a field's group applies to the page.
    pub fn extracts(&self, field: &str) -> bool {
        let group = field.split_once('.').and_then(|(group, _)| self.rules.groups.get(group));
        group.is_some_and(|group| self.applies(group))
    }

    pub fn sections(&self) -> Vec<Section> {
        let groups = self.rules.groups.iter().filter(|(_, group)| self.applies(group));
        groups.map(|(name, group)| self.section(name, group)).filter(|section| !section.sources.is_empty()).collect()
    }

    /// The fields of one group, whether or not it applies to the page.
    pub fn section(&self, name: &str, group: &Group) -> Section {
        let (mut values, mut sources) = (IndexMap::new(), IndexMap::new());
        for (path, field) in self.rules.fields.iter() {
            let Some(key) = path.strip_prefix(name).and_then(|rest| rest.strip_prefix('.')) else { continue };
            if let Some(found) = self.field(field) {
                values.insert(key.to_owned(), datum(&found.value, field.many == Some(true)));
                sources.insert(key.to_owned(), found.provenance());
            }
        }
        Section { name: name.to_owned(), group: group.clone(), values: Datum::Record(values), sources }
    }
}

fn datum(list: &List, many: bool) -> Datum {
    let convert = |item: &Item| match item {
        Item::Text(text) => Datum::Text(crate::text::clip(text, LONGEST_TEXT)),
        Item::Number(number) => Datum::Number(*number),
        Item::Money(money) => Datum::Money(money.clone()),
        Item::Bool(value) => Datum::Bool(*value),
        Item::Node(node) | Item::Ref(node) => Datum::Control(*node),
        Item::Json(json) => Datum::Text(json.as_str().unwrap_or_default().to_owned()),
        Item::Record(entries) => Datum::Record(
            entries.iter().map(|entry| (entry.key.to_string(), datum(&entry.value, entry.many))).collect(),
        ),
    };
    match list.first() {
        Some(first) if !many => convert(first),
        _ => Datum::List(list.iter().map(convert).collect()),
    }
}
