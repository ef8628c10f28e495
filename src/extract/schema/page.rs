//! Gathers the facts about a page's own subject. The packs say what that is, and what is about something else.

use std::cell::OnceCell;
use std::rc::Rc;

use super::embedded::{Embedded, meta_tags};
use super::facts::{Fact, Found, Label, Origin, Scope};
use super::labels::{Pair, labelled};
use super::name::{ITEMS, Reader};
use crate::dsl::{Item, Variables};
use crate::engine::{Datum, Provenance};
use crate::extract::tables::{Table, tables};
use crate::pack::{Glossary, Side};
use crate::render::PageAnalysis;

/// The group of fields that only schemas read.
const GROUP: &str = "schema";
/// Public names of the packs.
const SUBJECT: &str = "subject";
const SUBJECT_KINDS: &str = "subject_kinds";
const OFF_SUBJECT: &str = "off_subject";
const CARDS: &str = "listed_cards";
/// The keys of what no rule gives: the main content, and all labels with their values.
const CONTENT: &str = "main_content";
pub const LABELS: &str = "all_labels";
/// The control by which a listing's item is tied to its card.
const CONTROL: &str = "ref";

pub struct PageFacts<'a> {
    pub reader: Reader<'a>,
    pub analysis: &'a PageAnalysis<'a>,
    pub scope: Scope,
    /// One for each item of a listing.
    pub items: Vec<Scope>,
    tables: OnceCell<Vec<Table>>,
}

impl<'a> PageFacts<'a> {
    pub fn new(analysis: &'a PageAnalysis<'a>, glossary: &'a Glossary) -> Self {
        let (engine, reader) = (&analysis.analysis, Reader { glossary, page: &analysis.analysis.page });
        let kind = |kind: &Item| reader.meaning(&Glossary::words(&reader.page.text(kind)), Side::Schema);
        let subjects: Vec<String> = engine.value(SUBJECT_KINDS).iter().map(kind).collect();
        let (mut fields, listed) = fields(analysis, reader);
        let pairs = labelled(reader, &subjects);
        let elsewhere = engine.value(OFF_SUBJECT);
        let is_elsewhere = elsewhere.cover(engine.document().tree);
        let own: Vec<&Pair> = pairs.iter().filter(|pair| !is_elsewhere(pair.node)).collect();
        let shown = |is_marked: bool| -> Rc<[Fact]> {
            own.iter().filter(|pair| pair.is_marked == is_marked).map(|pair| pair.fact.clone()).collect()
        };
        let given = |key, value, source: &str| Fact { label: Label::exact(key), value, source: source.into() };
        fields.push(given(CONTENT, Found::Content, "main content"));
        fields.push(given(LABELS, Found::Record(shown(true), None), "labels"));

        let mut layers = vec![(Origin::Data, fields.into())];
        let embedded = Embedded::new(reader);
        layers.extend(
            engine.value(SUBJECT).iter().filter_map(Item::json).map(|json| (Origin::Data, embedded.facts(json).into())),
        );
        layers.extend([
            (Origin::Shown, shown(true)),
            (Origin::Shown, shown(false)),
            (Origin::Meta, meta_tags(reader).into()),
        ]);
        pass_over_rejected(&mut layers, &subjects, glossary);
        let items =
            listed.map(|(items, source)| item_scopes(analysis, reader, &items, &source, &pairs)).unwrap_or_default();
        Self {
            reader,
            analysis,
            scope: Scope { layers, subjects, source: String::new() },
            items,
            tables: OnceCell::new(),
        }
    }

    pub fn tables(&self) -> &[Table] {
        self.tables.get_or_init(|| tables(self.analysis))
    }
}

/// Drops what a field's rules have seen and turned down, such as a site's name as an author. The fields come first.
fn pass_over_rejected(layers: &mut [(Origin, Rc<[Fact]>)], subjects: &[String], glossary: &Glossary) {
    let Some(((_, fields), others)) = layers.split_first_mut() else { return };
    let is_rejected = |key: &str| {
        glossary.property(key).is_some_and(|property| property.settled_for.iter().any(|kind| subjects.contains(kind)))
            && fields.iter().all(|field| field.label.meaning != key)
    };
    for (_, facts) in others {
        *facts = facts.iter().filter(|fact| !is_rejected(&fact.label.meaning)).cloned().collect();
    }
}

/// The JSON map's `data` with the fields for schemas, and apart from them a listing's items with their source.
fn fields(analysis: &PageAnalysis, reader: Reader) -> (Vec<Fact>, Option<(Datum, String)>) {
    let engine = &analysis.analysis;
    let mut sections = engine.sections();
    sections.extend(engine.rules.groups.get(GROUP).map(|group| engine.section(GROUP, group)));
    let source = |key: &str, Provenance { pack, rule, .. }: &Provenance| format!("field {key} ({pack}: {rule})");
    let (mut facts, mut items): (Vec<Fact>, _) = (Vec::new(), None);
    for section in &sections {
        let entries: Vec<_> = match &section.group.key {
            Some(key) => {
                section.sources.first().map(|(_, origin)| (key, &section.values, origin)).into_iter().collect()
            }
            None => section
                .sources
                .iter()
                .filter_map(|(key, origin)| Some((key, section.values.get(key)?, origin)))
                .collect(),
        };
        for (key, datum, origin) in entries {
            if key == ITEMS {
                items = Some((datum.clone(), source(key, origin)));
            } else if let Some(value) =
                Found::of(datum, reader).filter(|_| facts.iter().all(|fact| fact.label.written != *key))
            {
                // The numbers of a pager are named `total` and `current`.
                let label = if section.name == crate::render::PAGINATION {
                    Label::exact(&format!("{}_{key}", section.name))
                } else {
                    Label::new(key, Side::Schema, &[], reader)
                };
                facts.push(Fact { label, value, source: source(key, origin).into() });
            }
        }
    }
    (facts, items)
}

/// Each item with the labels on its card.
fn item_scopes(analysis: &PageAnalysis, reader: Reader, items: &Datum, source: &str, pairs: &[Pair]) -> Vec<Scope> {
    let (tree, cards) = (reader.page.document.tree, analysis.analysis.value(CARDS));
    let scope = |item: &Datum| {
        let Found::Record(facts, _) = Found::of(item, reader)? else { return None };
        let mut scope = Scope::of_record(&facts, source, Vec::new());
        if let Some(&Datum::Control(control)) = item.get(CONTROL)
            && let Some(card) = tree.lineage(control).find(|&above| cards.has_node(above))
        {
            let inside = pairs[pairs.partition_point(|pair| pair.node < card)..]
                .iter()
                .take_while(|pair| pair.node < tree.end(card));
            scope.layers.push((Origin::Shown, inside.map(|pair| pair.fact.clone()).collect()));
        }
        Some(scope)
    };
    items.items().iter().filter_map(scope).collect()
}
