//! The Info section: the best passages in page order, some of them by their first sentence alone.

use std::ops::Range;

use super::budget::Queue;
use super::rows::undrawn_line;
use crate::engine::{Canvas, Passage, Reading};
use crate::page::BlockKind;
use crate::render::lines::defused;
use crate::text::{clip, fold, inert};

/// A shorter text may be found in another line by chance.
const SHORTEST_REPEAT: usize = 12;
const LONGEST_LABEL: usize = 120;

/// Passage `n` waits in the queue twice: its first sentence as `2n`, and the rest as `2n + 1`.
pub struct Info<'r> {
    reading: &'r Reading,
    pub queue: Queue<'r>,
    /// For each passage, whether another section says it.
    repeats: Vec<bool>,
}

impl<'r> Info<'r> {
    pub fn new(reading: &'r Reading) -> Self {
        let passages = &reading.passages;
        let mut order: Vec<usize> =
            (0..passages.len() * 2).filter(|part| part % 2 == 0 || !passages[part / 2].rest.is_empty()).collect();
        let priority = |part: usize| [passages[part / 2].priority, passages[part / 2].rest_priority][part % 2];
        order.sort_by(|&a, &b| priority(b).total_cmp(&priority(a)));
        let spell = move |part: usize| match part % 2 {
            0 => opening(reading, &passages[part / 2]),
            _ => inert(&passages[part / 2].rest).into_owned(),
        };
        Self { reading, queue: Queue::new(order, spell), repeats: vec![false; passages.len()] }
    }

    /// Drops the passages that these lines of the map already say.
    pub fn drop_repeats<'l>(&mut self, lines: impl Iterator<Item = &'l str>) {
        let said: String = lines.map(|line| format!(" {} \n", fold(line))).collect();
        let is_said = |passage: &Passage| {
            let text = fold(&format!("{}{}", passage.lead, passage.rest));
            text.len() >= SHORTEST_REPEAT && said.contains(&format!(" {text} "))
        };
        let could_be_said = |passage: &Passage| passage.lead.len() + passage.rest.len() <= said.len();
        self.repeats = self.reading.passages.iter().map(|passage| could_be_said(passage) && is_said(passage)).collect();
        self.queue.drop_waiting(|part| self.repeats[part / 2]);
    }

    pub fn lines(&self) -> Vec<String> {
        let mut taken: Vec<_> = self.queue.taken.iter().collect();
        taken.sort_by_key(|(part, _)| *part);
        let mut unread = self.repeats.iter().filter(|repeat| !**repeat).count();
        let (mut lines, mut next) = (Vec::new(), 0);
        for parts in taken.chunk_by(|a, b| a.0 / 2 == b.0 / 2) {
            let index = parts[0].0 / 2;
            lines.extend(self.rows_left_out(next..index).filter(|_| self.reading.layout.favours_actions()));
            next = index + 1;
            // Two harmless parts may together spell one of our marks.
            let mut line = inert(&parts.iter().map(|(_, text)| text.as_str()).collect::<String>()).into_owned();
            if parts.len() == 2 || self.reading.passages[index].rest.is_empty() {
                unread -= 1;
            } else if !line.ends_with('…') {
                line += " …";
            }
            lines.push(line);
            lines.extend(undrawn_line(self.reading.passages[index].undrawn));
        }
        lines.extend((unread > 0).then(|| format!("+ {unread} more blocks: use read_page")));
        lines
    }

    /// Marks a gap that lies within a table, whose rows would otherwise read as all that it has.
    fn rows_left_out(&self, gap: Range<usize>) -> Option<String> {
        let passages = &self.reading.passages;
        let is_row = |index: &usize| passages[*index].kind == BlockKind::Row;
        let is_missing = |index: &usize| !self.repeats[*index];
        let goes_on = gap.start.checked_sub(1).is_some_and(|before| is_row(&before));
        let ending = gap.clone().take_while(|index| goes_on && is_row(index)).count();
        let opening = (gap.start + ending..gap.end).rev().take_while(|index| is_row(&gap.end) && is_row(index));
        let count = gap.clone().take(ending).chain(opening).filter(is_missing).count();
        (count > 0).then(|| format!("+ {count} {} left out", if count == 1 { "row" } else { "rows" }))
    }
}

fn opening(reading: &Reading, passage: &Passage) -> String {
    let text = inert(&passage.lead);
    match passage.kind {
        _ if reading.cautions.iter().any(|caution| caution.is_about(&passage.nodes)) => format!("(caution) {text}"),
        _ if let Some(canvas) = &passage.canvas => format!("{} {text}", mention(canvas)).trim_end().to_owned(),
        BlockKind::Heading(_) => format!("### {text}"),
        BlockKind::Item => format!("- {text}"),
        _ => defused(text.into()),
    }
}

fn mention(canvas: &Canvas) -> String {
    let label = canvas.label.as_ref().map_or("a drawing".into(), |label| clip(&inert(label), LONGEST_LABEL));
    let fallback = if canvas.has_fallback { " Its fallback text:" } else { "" };
    format!("Canvas: {label} (take_screenshot shows it).{fallback}")
}
