//! Chooses the units of text that the Info section has room for.

use std::collections::VecDeque;

use super::budget::{cost, cost_within};
use super::passages::{Shown, line, lines};
use crate::engine::{Passage, Reading, Unit};
use crate::page::BlockKind;
use crate::text::{clip_to_tokens, fold};

/// A shorter text may be found in another line by chance.
const SHORTEST_REPEAT: usize = 12;
/// A unit is a repeat if other sections say this many tenths of its text.
const REPEATED_TENTHS: usize = 8;
/// After this many units that do not fit, the shorter ones further down are not searched for.
const MOST_SKIPS: usize = 8;
/// A text is cut to fit only if this many of its tokens would remain.
const SHORTEST_CUT: usize = 12;

#[derive(Clone, Copy)]
enum Part {
    /// A unit, less what follows the first sentence of its last passage.
    Lead(usize),
    Rest(usize),
}

pub struct Info<'r> {
    reading: &'r Reading,
    waiting: VecDeque<Part>,
    /// For each unit.
    shown: Vec<Shown>,
}

impl<'r> Info<'r> {
    pub fn new(reading: &'r Reading) -> Self {
        let mut parts = Vec::new();
        for (index, unit) in reading.units.iter().enumerate() {
            let Some(rank) = unit.rank else { continue };
            parts.push((Part::Lead(index), rank.lead));
            parts.extend((!last(reading, unit).rest.is_empty()).then_some((Part::Rest(index), rank.rest)));
        }
        parts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let shown = vec![Shown::No; reading.units.len()];
        Self { reading, waiting: parts.into_iter().map(|(part, _)| part).collect(), shown }
    }

    /// Drops the units that these lines of the map already say.
    pub fn drop_repeats<'l>(&mut self, lines: impl Iterator<Item = &'l str>) {
        let said: String = lines.map(|line| format!(" {} \n", fold(line))).collect();
        let is_said = |passage: &&Passage, least: usize| {
            passage.length() <= said.len() && {
                let text = fold(&passage.text());
                text.len() >= least && said.contains(&format!(" {text} "))
            }
        };
        for (unit, shown) in self.reading.units.iter().zip(&mut self.shown) {
            let own = &self.reading.passages[unit.passages.clone()];
            let least = if own.len() == 1 { SHORTEST_REPEAT } else { 1 };
            let repeated: usize = own
                .iter()
                .filter(|passage| (own.len() == 1 || !passage.is_heading()) && is_said(passage, least))
                .map(Passage::length)
                .sum();
            let whole: usize = own.iter().filter(|passage| !passage.is_heading()).map(Passage::length).sum();
            if repeated >= SHORTEST_REPEAT && repeated * 10 >= whole * REPEATED_TENTHS {
                *shown = Shown::Elsewhere;
            }
        }
    }

    /// Takes parts, in order, while they fit both `allowance` and what is `left` of the budget.
    pub fn take(&mut self, allowance: usize, left: &mut usize) {
        let mut room = allowance.min(*left);
        while let Some(cost) = self.waiting.front().copied().and_then(|part| self.take_part(part, room)) {
            self.waiting.pop_front();
            (room, *left) = (room - cost, *left - cost);
        }
    }

    /// Uses up what is left: passes over a few parts that are too long, or takes the start of one.
    pub fn take_what_fits(&mut self, left: &mut usize) {
        for _ in 0..MOST_SKIPS {
            self.take(usize::MAX, left);
            match self.waiting.pop_front() {
                Some(Part::Rest(index)) => self.take_cut(index, left),
                Some(Part::Lead(index)) if !self.shown.iter().any(Shown::is_here) => self.take_cut(index, left),
                _ => {}
            }
        }
    }

    /// Gives what it cost, or nothing if it does not fit.
    fn take_part(&mut self, part: Part, room: usize) -> Option<usize> {
        match part {
            Part::Lead(index) if self.shown[index] == Shown::No => {
                let missing = self.with_needs(index);
                let mut spent = 0;
                for &unit in &missing {
                    spent += cost_within(&self.spelled(unit, &Shown::Lead), room - spent)?;
                }
                // Text that stands apart opens one more gap to mark.
                let stands_apart = |&unit: &usize| unit > 0 && self.shown[unit - 1] == Shown::No;
                spent += missing.iter().filter(|unit| stands_apart(unit) && !missing.contains(&(*unit - 1))).count();
                if spent > room {
                    return None;
                }
                missing.into_iter().for_each(|unit| self.shown[unit] = Shown::Lead);
                Some(spent)
            }
            Part::Rest(index) if self.shown[index] == Shown::Lead => {
                let before = cost(&self.spelled(index, &Shown::Lead));
                let spent = cost_within(&self.spelled(index, &Shown::Whole), room + before)?.saturating_sub(before);
                self.shown[index] = Shown::Whole;
                Some(spent)
            }
            _ => Some(0),
        }
    }

    fn take_cut(&mut self, index: usize, left: &mut usize) {
        if *left > SHORTEST_CUT {
            let before = if self.shown[index].is_here() { cost(&self.spelled(index, &Shown::Lead)) } else { 0 };
            let text = clip_to_tokens(&self.spelled(index, &Shown::Whole), before + *left - 2);
            (self.shown[index], *left) = (Shown::Cut(text), 0);
        }
    }

    /// A unit, and those that it needs and the map lacks.
    fn with_needs(&self, index: usize) -> Vec<usize> {
        let (mut missing, mut next) = (vec![index], 0);
        while let Some(unit) = missing.get(next).map(|&unit| &self.reading.units[unit]) {
            let opener = unit.opener.filter(|&opener| self.shown[opener] == Shown::No);
            for need in unit.needs.into_iter().chain([opener]).flatten() {
                if self.is_lacking(need) && !missing.contains(&need) {
                    missing.push(need);
                }
            }
            next += 1;
        }
        missing
    }

    /// What the page's own heading says holds for all of the map, wherever it stands.
    fn is_lacking(&self, index: usize) -> bool {
        let is_main_heading = last(self.reading, &self.reading.units[index]).kind == BlockKind::Heading(1);
        self.shown[index] == Shown::No || self.shown[index] == Shown::Elsewhere && !is_main_heading
    }

    fn spelled(&self, index: usize, shown: &Shown) -> String {
        let own = &self.reading.passages[self.reading.units[index].passages.clone()];
        own.iter().map(|passage| line(self.reading, passage, shown)).collect::<Vec<_>>().join("\n")
    }

    pub fn lines(&self) -> Vec<String> {
        lines(self.reading, &self.shown)
    }
}

fn last<'r>(reading: &'r Reading, unit: &Unit) -> &'r Passage {
    &reading.passages[unit.passages.end - 1]
}
