//! Proposes `meta` tags, attributes and elements.

use std::ops::Range;

use super::labels;
use super::lead::Lead;
use super::scoped::Namer;
use super::selectors::{self, Scored};
use super::wanted::{Reading, Wanted};
use crate::dsl::Page;
use crate::page::{NodeId, image_address};

/// A value that shows in more elements than this is too common to tell anything.
const MAX_ELEMENTS: usize = 60;
/// What a reader cannot see is less likely to be kept right.
const UNSEEN: i32 = 10;
/// A link's query carries on the filters of the page, which only look like values of the row.
const IN_QUERY: i32 = 20;
/// The score of a row's own text or attribute.
const ITSELF: i32 = 45;

/// An element of a list's row, and the expression that gives it.
#[derive(Clone, Copy)]
pub struct Within<'a> {
    pub node: NodeId,
    pub expression: &'a str,
}

/// One way to read the value at an element.
pub struct Hit {
    pub node: NodeId,
    pub reading: Reading,
    pub is_text: bool,
}

/// Where among some nodes the value is, in page order.
pub fn hits(page: &Page, wanted: &Wanted, nodes: Range<NodeId>) -> Vec<Hit> {
    let elements = nodes.filter(|&node| page.document.tree.is_element(node));
    let at = |node| {
        let in_attributes = in_attributes(page, node, wanted).into_iter().map(move |reading| (reading, false));
        let all = in_attributes.chain(in_text(page, node, wanted).into_iter().map(|reading| (reading, true)));
        all.map(move |(reading, is_text)| Hit { node, reading, is_text })
    };
    elements.flat_map(at).collect()
}

pub fn leads(page: &Page, wanted: &Wanted, within: Option<Within>) -> Vec<Lead> {
    let tree = page.document.tree;
    let mut hits = hits(page, wanted, within.map_or(tree.ids(), |row| row.node..tree.end(row.node)));
    hits.sort_by_key(|hit| hit.reading.1);
    let nodes: indexmap::IndexSet<_> = hits.iter().map(|hit| hit.node).collect();
    let mut leads = Vec::new();
    for node in nodes.into_iter().take(MAX_ELEMENTS) {
        let places = places(page, wanted, node, within);
        for hit in hits.iter().filter(|hit| hit.node == node) {
            leads.extend(leads_of(page, hit, &places, within));
        }
    }
    leads
}

/// An expression that gives an element.
struct Place {
    expression: String,
    score: i32,
    is_labelled: bool,
    is_scoped: bool,
}

fn places(page: &Page, wanted: &Wanted, node: NodeId, within: Option<Within>) -> Vec<Place> {
    let (tree, row) = (page.document.tree, within.map(|row| row.node));
    if let Some(row) = within.filter(|row| row.node == node) {
        return vec![Place {
            expression: row.expression.to_owned(),
            score: ITSELF,
            is_labelled: false,
            is_scoped: false,
        }];
    }
    let namer = Namer { tree, own: &wanted.own };
    let start = within.map(|row| format!("{}.", row.expression)).unwrap_or_default();
    let place = |(calls, score): Scored, is_labelled, is_scoped| Place {
        expression: format!("{start}{calls}"),
        score,
        is_labelled,
        is_scoped,
    };
    let css = |(css, score): Scored, is_scoped| place((format!("css('{css}')"), score), false, is_scoped);
    let named = if row.is_some() { selectors::in_card(tree, node) } else { selectors::all(tree, node) };
    let named = named.into_iter().filter(|(css, _)| !wanted.own.marks(css)).map(|own| css(own, false));
    let scoped = namer.lasting(node).into_iter().chain(namer.counted(node, row)).map(|own| css(own, true));
    let labelled = labels::calls(&page.document, namer, node, row).into_iter().map(|own| place(own, true, true));
    named.chain(scoped).chain(labelled).collect()
}

fn leads_of(page: &Page, Hit { node, reading, is_text }: &Hit, places: &[Place], within: Option<Within>) -> Vec<Lead> {
    let (document, tree, node) = (&page.document, page.document.tree, *node);
    let lead = |kind, place: &Place, filter: &str, cost: i32| {
        let kind = if place.is_labelled { "labelled" } else { kind };
        Lead::new(kind, format!("{}{filter}", place.expression), reading, place.score - cost).at(node, place.is_scoped)
    };
    if *is_text && document.is_visible(node) {
        let has_twins = |place: &Place| {
            let css = place.expression.split('\'').nth(1).filter(|_| !place.is_labelled);
            css.is_some_and(|css| selectors::select(tree, css).iter().any(|&twin| !document.is_visible(twin)))
        };
        let shown =
            |place| if has_twins(place) { lead("shown", place, ".visible()", 1) } else { lead("shown", place, "", 0) };
        return places.iter().map(shown).collect();
    } else if *is_text {
        return places.iter().map(|place| lead("shown", place, "", UNSEEN)).collect();
    }
    let meta = ["property", "name"].iter().find_map(|key| tree.attr(node, key)).filter(|_| tree.tag(node) == "meta");
    if let Some(meta) = meta.filter(|meta| selectors::is_quotable(meta) && within.is_none())
        && let Some(read) = reading.0.strip_prefix(".attr('content')")
    {
        return vec![Lead::new("meta", format!("meta('{meta}')"), &(read.to_owned(), reading.1), 85)];
    }
    let by_name = reading.0.split('\'').nth(1).filter(|name| name.starts_with("data-") && within.is_none());
    let by_name = by_name.map(|name| Place {
        expression: format!("css('[{name}]')"),
        score: 52,
        is_labelled: false,
        is_scoped: false,
    });
    places.iter().chain(&by_name).map(|place| lead("attribute", place, "", UNSEEN / 2)).collect()
}

fn in_attributes(page: &Page, node: NodeId, wanted: &Wanted) -> Vec<Reading> {
    let (tree, mut found) = (page.document.tree, Vec::new());
    for (name, value) in tree.attributes(node) {
        let readings = match &**name {
            "href" | "src" if value.contains('?') => {
                let costly = |(read, cost): Reading| (read, if cost > 0 { cost + IN_QUERY } else { cost });
                wanted.readings(value).into_iter().map(costly).collect()
            }
            "content" | "href" | "src" | "alt" | "title" | "datetime" | "aria-label" => wanted.readings(value),
            "class" => wanted.class_readings(value),
            name if name.starts_with("data-") && selectors::is_identifier(name) => wanted.readings(value),
            _ => continue,
        };
        found.extend(readings.into_iter().map(|(read, cost)| (format!(".attr('{name}'){read}"), cost)));
    }
    let field = page.document.controls().get(node).filter(|_| wanted.may_be_in_field());
    let held = field.and_then(|field| field.state(&page.document).value).unwrap_or_default();
    found.extend(wanted.readings(&held).into_iter().map(|(read, cost)| (format!(".value(){read}"), cost)));
    // Another page may load the same picture lazily.
    let picture = (tree.tag(node) == "img").then(|| image_address(&page.document, node)).flatten();
    if picture.is_some_and(|address| wanted.readings(&address).iter().any(|(read, _)| read.is_empty())) {
        found.push((".image()".to_owned(), 0));
    }
    found
}

fn in_text(page: &Page, node: NodeId, wanted: &Wanted) -> Vec<Reading> {
    let (document, tree) = (&page.document, page.document.tree);
    let is_leaf = tree.descendants(node).len() == 1 && !matches!(tree.tag(node), "script" | "style" | "textarea");
    let text = if is_leaf { document.text(node) } else { document.readable(node).into() };
    let readings = wanted.readings(&text).into_iter().filter(|(read, _)| read != ".link()");
    readings.map(|(read, cost)| (if read.is_empty() { ".text()".to_owned() } else { read }, cost)).collect()
}
