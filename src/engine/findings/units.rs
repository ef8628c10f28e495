//! Groups passages into units of meaning, and notes which earlier units each cannot be read without.

use std::ops::Range;

use crate::engine::reading::{Passage, Rank, Unit};
use crate::page::{BlockKind, Document, NodeId, has_twin};
use crate::text::{COLONS, ends_sentence};

// In bytes.
/// All that an element of up to this much text holds is one unit, and so is a list or table of up to the next.
const SMALL_BOX: usize = 320;
const SHORT_LIST: usize = 800;
/// A line this short that is no sentence names what follows.
const LONGEST_LABEL: usize = 60;
const LONGEST_LEAD_IN: usize = 500;
const LONGEST_UNIT: usize = 900;

/// `titled` holds the parts that have a title, in page order.
pub fn units(document: &Document, passages: &mut [Passage], titled: &[NodeId]) -> Vec<Unit> {
    let places = places(document, passages, titled);
    let mut units: Vec<Unit> = Vec::new();
    let mut unit_of = Vec::with_capacity(passages.len());
    for own in runs(document, passages, &places) {
        unit_of.resize(own.end, units.len());
        let start = places[own.start].part_start.map(|first| unit_of[first]);
        let is_boxed = own.len() > 1 && places[own.end - 1].holder == places[own.end - 2].holder;
        for passage in &mut passages[own.start..own.end - usize::from(!is_boxed)] {
            passage.lead += &std::mem::take(&mut passage.rest);
        }
        let rank = passages[own.clone()].iter().map(|passage| passage.rank).fold(None, Rank::best);
        units.push(Unit { passages: own, rank, needs: [None, start], opener: None });
    }
    put_under_headings(document, passages, &mut units);
    units
}

/// Where a passage stands in the tree.
struct Place {
    /// The largest element around it that is small enough to be one unit.
    holder: NodeId,
    /// The first passage of the innermost part that began before it.
    part_start: Option<usize>,
    /// The end of the innermost part that it is in.
    part_end: NodeId,
    in_term: bool,
}

/// An element whose text is read from its start: a card, a list, a table, an entry or a panel.
struct Part {
    end: NodeId,
    first: usize,
    series: Option<NodeId>,
    card: Option<NodeId>,
}

fn is_series(document: &Document, node: NodeId) -> bool {
    matches!(document.tree.tag(node), "ul" | "ol" | "table")
        || matches!(document.tree.attr(node, "role"), Some("list" | "table" | "grid" | "treegrid"))
}

/// Also gives each passage its series and its card.
fn places(document: &Document, passages: &mut [Passage], titled: &[NodeId]) -> Vec<Place> {
    let tree = document.tree;
    let (mut places, mut open, mut last): (Vec<Place>, Vec<Part>, _) = (Vec::new(), Vec::new(), None);
    for index in 0..passages.len() {
        let node = passages[index].nodes.start;
        while open.pop_if(|part| part.end <= node).is_some() {}
        let part_start = open.last().map(|part| part.first);
        let is_new = |&above: &NodeId| last.is_none_or(|last| !tree.contains(above, last));
        let next = passages.get(index + 1).map(|next| next.nodes.start);
        let entered: Vec<NodeId> = tree.lineage(node).take_while(is_new).collect();
        for &part in entered.iter().rev().filter(|&&part| next.is_some_and(|next| tree.contains(part, next))) {
            let (tag, is_series) = (tree.tag(part), is_series(document, part));
            let is_card = titled.binary_search(&part).is_ok()
                || !is_series && !matches!(tag, "li" | "dd" | "tbody" | "tr" | "td") && has_twin(tree, part);
            if is_card || is_series || matches!(tag, "li" | "dd" | "tr" | "details" | "fieldset") {
                let (series, card) = open.last().map_or((None, None), |outer| (outer.series, outer.card));
                let (series, card) = (is_series.then_some(part).or(series), is_card.then_some(part).or(card));
                open.push(Part { end: tree.end(part), first: index, series, card });
            }
        }
        (passages[index].series, passages[index].card) = open.last().map_or((None, None), |own| (own.series, own.card));
        let length = |above: NodeId| document.text_of(above..tree.end(above)).len();
        let near = || tree.lineage(node).take_while(|&above| length(above) <= SHORT_LIST);
        let is_small = |&above: &NodeId| length(above) <= SMALL_BOX || is_series(document, above);
        places.push(Place {
            holder: near().filter(is_small).last().unwrap_or(node),
            part_start,
            part_end: open.last().map_or(NodeId::MAX, |part| part.end),
            in_term: near().any(|above| matches!(tree.tag(above), "dt" | "summary" | "legend" | "caption")),
        });
        last = Some(node);
    }
    places
}

fn runs(document: &Document, passages: &[Passage], places: &[Place]) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut bytes) = (Vec::new(), 0, 0);
    for index in 0..passages.len() {
        bytes += passages[index].length();
        // Labels and values that take turns are parted after a value.
        let is_full = bytes > LONGEST_UNIT && (index - start) % 2 == 1;
        let goes_on = index + 1 < passages.len()
            && passages[index..index + 2].iter().all(|passage| passage.kind != BlockKind::Heading(1))
            && (places[index].holder == places[index + 1].holder
                || !is_full && leads_on(document, passages, places, index));
        if !goes_on {
            runs.push(start..index + 1);
            (start, bytes) = (index + 1, 0);
        }
    }
    runs
}

/// Whether a passage is there to introduce the next.
fn leads_on(document: &Document, passages: &[Passage], places: &[Place], index: usize) -> bool {
    let (own, next, place) = (&passages[index], &passages[index + 1], &places[index]);
    let text = if own.rest.is_empty() { &own.lead } else { &own.rest };
    let is_alone = index == 0 || places[index - 1].holder != place.holder;
    let is_label = own.kind == BlockKind::Paragraph && own.length() <= LONGEST_LABEL && !ends_sentence(text);
    // A link that is no content, such as one to share the page, names nothing.
    let is_stray = || own.rank.is_none() && document.linked_length(own.nodes.start) > 0;
    let introduces = matches!(own.kind, BlockKind::Paragraph | BlockKind::Item)
        && own.length() <= LONGEST_LEAD_IN
        && (text.ends_with(COLONS) || next.kind == BlockKind::Code && own.rank.is_some());
    !own.is_heading()
        && !next.is_heading()
        && next.nodes.start < place.part_end
        && (own.is_title() || place.in_term || introduces || is_label && is_alone && !is_stray())
}

/// A heading that is still in force.
struct Section {
    level: u8,
    /// A card's heading ends with its card.
    end: NodeId,
    unit: usize,
    opener: Option<usize>,
}

/// A heading hands its rank to the first text under it, and so never stands without that.
fn put_under_headings(document: &Document, passages: &[Passage], units: &mut [Unit]) {
    let mut open: Vec<Section> = Vec::new();
    for index in 0..units.len() {
        let own = &passages[units[index].passages.clone()];
        let mut headings = own.iter().filter_map(|passage| match passage.kind {
            BlockKind::Heading(level) => Some((level, passage.card)),
            _ => None,
        });
        let first = headings.clone().next().filter(|_| own[0].is_heading());
        let is_over = |section: &mut Section| {
            section.end <= own[0].nodes.start || first.is_some_and(|(level, _)| level <= section.level)
        };
        while open.pop_if(is_over).is_some() {}
        let follows_heading = open.last().is_some_and(|last| last.unit + 1 == index && last.opener.is_none());
        let has_text = !own.iter().all(Passage::is_heading)
            && (units[index].rank.is_some() || first.is_none() && follows_heading && units[index - 1].rank.is_some());
        if let Some(section) = open.last_mut() {
            units[index].needs[0] = Some(section.unit);
            if first.is_none() {
                units[index].opener = section.opener;
                section.opener = section.opener.or(has_text.then_some(index));
            }
        }
        for section in open.iter().filter(|_| has_text) {
            if passages[units[section.unit].passages.clone()].iter().all(Passage::is_heading)
                && let Some(rank) = units[section.unit].rank.take()
            {
                let own = units[index].rank.unwrap_or(Rank { rest: 0.0, ..rank });
                units[index].rank = Some(Rank { lead: own.lead.max(rank.lead), ..own });
            }
        }
        if let Some((level, card)) = headings.next_back() {
            while open.pop_if(|section| level <= section.level && card.is_none()).is_some() {}
            let end = card.map_or(NodeId::MAX, |card| document.tree.end(card));
            open.push(Section { level, end, unit: index, opener: has_text.then_some(index) });
        }
    }
}
