//! Writes the chosen text of the Info section in page order, and marks each gap where it is.

use super::rows::undrawn_line;
use crate::engine::{Canvas, Passage, Reading};
use crate::page::BlockKind;
use crate::render::lines::defused;
use crate::text::{clip, inert};

const LONGEST_LABEL: usize = 120;
const GAP: char = '…';

/// How much of a unit the map has.
#[derive(Clone, PartialEq)]
pub enum Shown {
    No,
    /// Another section says it.
    Elsewhere,
    Lead,
    /// Its lines as far as they fit.
    Cut(String),
    Whole,
}

impl Shown {
    pub fn is_here(&self) -> bool {
        !matches!(self, Self::No | Self::Elsewhere)
    }
}

/// `shown` has an entry for each unit.
pub fn lines(reading: &Reading, shown: &[Shown]) -> Vec<String> {
    let (mut lines, mut gap, mut unread): (Vec<String>, Vec<&Passage>, _) = (Vec::new(), Vec::new(), 0);
    let mut last: Option<&Passage> = None;
    for (unit, shown) in reading.units.iter().zip(shown) {
        let own = &reading.passages[unit.passages.clone()];
        if *shown == Shown::Elsewhere {
            // The rows that remain of a list would pass for all of it.
            gap.extend(own.iter().filter(|passage| last.is_some() && (own.len() > 1 || passage.series.is_some())));
            continue;
        } else if *shown == Shown::No {
            gap.extend(own.iter().filter(|_| last.is_some() || unit.rank.is_some()));
            unread += own.iter().filter(|passage| passage.rank.is_some() && unit.rank.is_some()).count();
            continue;
        }
        mark_gap(&mut lines, last, &gap);
        gap.clear();
        if let Shown::Cut(text) = shown {
            lines.push(text.clone());
            (last, unread) = (own.last(), unread + 1);
            continue;
        }
        for passage in own {
            lines.extend(last.is_some_and(|last| are_set_apart(last, passage)).then(String::new));
            lines.push(line(reading, passage, shown));
            lines.extend(undrawn_line(passage.undrawn));
            unread += usize::from(*shown == Shown::Lead && !passage.rest.is_empty());
            last = Some(passage);
        }
    }
    // The count marks the last gap, but for the rest of a list. Text that merely follows the content is no gap.
    if let Some(last) = last {
        gap.retain(|passage| {
            last.is_heading() && unread == 0 || last.series.is_some() && passage.series == last.series
        });
        mark_gap(&mut lines, Some(last), &gap);
    }
    lines.extend((unread > 0).then(|| format!("+ {unread} more blocks: use read_page")));
    lines
}

/// The rest of a list or a table is counted, since its shown rows would otherwise read as all that it has.
fn mark_gap(lines: &mut Vec<String>, last: Option<&Passage>, gap: &[&Passage]) {
    let series = last.and_then(|last| last.series);
    let in_series = |passage: &&&Passage| series.is_some() && passage.series == series;
    let count = |kind| gap.iter().filter(in_series).filter(|passage| passage.kind == kind).count();
    let counts = [(count(BlockKind::Row), "row"), (count(BlockKind::Item), "item")];
    let counted = counts.into_iter().find(|(count, _)| *count > 0);
    lines
        .extend(counted.map(|(count, noun)| format!("+ {count} {noun}{} left out", if count == 1 { "" } else { "s" })));
    let is_marked = gap.last().is_none_or(|end| counted.is_some() && in_series(&end));
    lines.extend((!is_marked).then(|| GAP.to_string()));
}

/// An empty line shows where a card ends, unless a heading does.
fn are_set_apart(last: &Passage, next: &Passage) -> bool {
    let are_rows = last.kind == BlockKind::Row && next.kind == BlockKind::Row;
    last.card != next.card && !last.is_title() && !last.is_heading() && !next.is_heading() && !are_rows
}

pub fn line(reading: &Reading, passage: &Passage, shown: &Shown) -> String {
    let whole = match shown {
        Shown::Whole => passage.text(),
        _ if passage.rest.is_empty() || passage.lead.ends_with(GAP) => passage.lead.clone(),
        _ => format!("{}{}{GAP}", passage.lead, if passage.kind == BlockKind::Code { '\n' } else { ' ' }),
    };
    let is_suspect = reading.cautions.iter().any(|caution| caution.is_about(&passage.nodes));
    let caution = if is_suspect { "(caution) " } else { "" };
    if passage.kind == BlockKind::Code {
        // Indented, no line of code can pass for one of the map's own.
        let lines = whole.lines().map(|line| format!("    {caution}{}", inert(line)).trim_end().to_owned());
        return lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    }
    let text = inert(&whole);
    match passage.kind {
        _ if is_suspect => format!("{caution}{text}"),
        _ if let Some(canvas) = &passage.canvas => format!("{} {text}", mention(canvas)).trim_end().to_owned(),
        BlockKind::Heading(_) => format!("### {text}"),
        _ if !passage.marker.is_empty() => format!("{}{text}", passage.marker),
        _ => defused(text.into()),
    }
}

fn mention(canvas: &Canvas) -> String {
    let label = canvas.label.as_ref().map_or("a drawing".into(), |label| clip(&inert(label), LONGEST_LABEL));
    let fallback = if canvas.has_fallback { " Its fallback text:" } else { "" };
    format!("Canvas: {label} (take_screenshot shows it).{fallback}")
}
