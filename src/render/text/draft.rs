//! Shares a token budget among the sections of the text map, and writes the lines that got a place.

use indexmap::IndexMap;

use super::actions::Actions;
use super::budget::{Queue, cost};
use super::facts::{fill, gathered};
use super::info::Info;
use super::table::{Table, carried_actions};
use crate::engine::{Datum, Reading};
use crate::render::lines::{Refs, barrier_line, caution_line, status_line};
use crate::text::{clip_to_tokens, inert};

/// No line of the header or of the facts takes more than this part of the budget, or else this many tokens.
const LINE_SHARE: usize = 10;
const SHORT_LINE_TOKENS: usize = 20;
/// Tokens kept back for the Meta section, and for the heading and the count of what is left out in each other one.
const META_TOKENS: usize = 22;
const SECTION_TOKENS: usize = 16;

/// A text map without its Meta section.
pub struct Draft<'r> {
    reading: &'r Reading,
    header: Vec<String>,
    facts: Queue<'r>,
    /// The section of each fact.
    fact_sections: Vec<usize>,
    tables: Vec<Table<'r>>,
    actions: Actions<'r>,
    info: Info<'r>,
    images: Queue<'r>,
}

impl<'r> Draft<'r> {
    pub fn new(reading: &'r Reading, refs: &'r Refs, budget: usize) -> Self {
        let short = move |line: &str| clip_to_tokens(line, (budget / LINE_SHARE).max(SHORT_LINE_TOKENS));
        let named = [("URL", &reading.url), ("Title", &reading.title), ("Type", &reading.page_type)];
        let header = named.iter().map(|(label, value)| short(format!("{label}: {}", inert(value)).trim_end()));
        let header = header.chain(reading.status.map(status_line));
        let header = header.chain(reading.engine.map(|name| format!("Engine: {name}")));
        let consent = reading.consent.iter().map(|account| format!("Consent: {account}"));
        let barriers = consent.chain(reading.barriers.iter().map(|barrier| barrier_line(barrier, refs)));
        let cautions = reading.cautions.iter().map(|caution| caution_line(caution, refs));
        let (fact_sections, facts) = facts(reading, refs);
        let tables = Table::all(reading, refs);
        let actions = Actions::new(reading, carried_actions(&tables, reading));
        let mut draft = Self {
            reading,
            header: header.chain(barriers).chain(cautions).collect(),
            facts: Queue::new(0..facts.len(), move |index| short(&facts[index])),
            fact_sections,
            tables,
            actions,
            info: Info::new(reading),
            images: images(reading),
        };
        draft.share_out(budget);
        draft
    }

    fn share_out(&mut self, budget: usize) {
        let reading = self.reading;
        let sections = usize::from(!reading.actions.is_empty())
            + usize::from(reading.units.iter().any(|unit| unit.rank.is_some()))
            + 2 * self.tables.len();
        let header: usize = self.header.iter().map(|line| cost(line)).sum();
        let left = &mut budget.saturating_sub(header + sections * SECTION_TOKENS + META_TOKENS);
        self.facts.take(*left * 2 / 3, left);
        let for_others = *left / 5;
        for table in self.tables.iter_mut().filter(|table| table.goes_first()) {
            table.queue.take(left.saturating_sub(for_others), left);
        }

        let (layout, pool) = (reading.layout, *left as f64);
        let share = |part: f64| (pool * part / (layout.rows + layout.actions + layout.info + layout.images)) as usize;
        let table_share = share(layout.rows) / self.tables.len().max(1);
        self.tables.iter_mut().for_each(|table| table.queue.take(table_share, left));
        self.actions.take(share(layout.actions), left);
        let rows = self.tables.iter().flat_map(|table| &table.queue.taken);
        self.info.drop_repeats(self.facts.taken.iter().chain(rows).map(|(_, line)| line.as_str()));
        self.info.take(share(layout.info), left);
        self.images.take(share(layout.images), left);
        let spare = share(layout.actions).saturating_sub(self.actions.spent());
        self.actions.take_minor(spare / if layout.favours_actions() { 2 } else { 3 }, left);

        // What a section did not need goes to the others. Minor actions never get more than the actions' share.
        if layout.rows > 0.0 {
            self.tables.iter_mut().for_each(|table| table.queue.take(usize::MAX, left));
        }
        if layout.favours_actions() {
            self.actions.take(usize::MAX, left);
        }
        self.info.take_what_fits(left);
        self.actions.take_what_fits(left);
        self.tables.iter_mut().for_each(|table| table.queue.take(usize::MAX, left));
        self.actions.take_minor(share(layout.actions).saturating_sub(self.actions.spent_on_minor()), left);
    }

    /// The indexes of the actions that have a line.
    pub fn listed_actions(&self) -> Vec<usize> {
        self.actions.listed()
    }

    pub fn text(&self) -> String {
        let reading = self.reading;
        let mut parts: IndexMap<&str, Vec<String>> = IndexMap::new();
        for (index, section) in reading.sections.iter().enumerate() {
            let lines = parts.entry(section.group.heading.as_deref().unwrap_or(&section.name)).or_default();
            let facts = self.facts.taken.iter().filter(|(fact, _)| self.fact_sections[*fact] == index);
            lines.extend(facts.map(|(_, line)| line.clone()));
            lines.extend(self.tables.iter().filter(|table| table.section == index).flat_map(Table::lines));
        }
        parts.entry("Actions").or_default().extend(self.actions.lines());
        parts.entry("Info").or_default().extend(self.info.lines());
        parts.entry("Images").or_default().extend(self.images.lines());

        let mut text = self.header.join("\n");
        for (heading, lines) in parts.iter().filter(|(_, lines)| !lines.is_empty()) {
            text += &format!("\n\n## {heading}\n{}", lines.join("\n"));
        }
        text
    }
}

/// The filled lines of every section, and the index of each one's section.
fn facts(reading: &Reading, refs: &Refs) -> (Vec<usize>, Vec<String>) {
    let lines = reading.sections.iter().enumerate().flat_map(|(index, section)| {
        let single = section.group.lines.values().filter_map(|line| Some(fill(line, &section.values, refs)?.text));
        let lists = section.group.rows.iter().filter_map(|(key, rows)| {
            Some(gathered(&rows.line, rows.under.as_ref()?, section.values.get(key)?.items(), refs))
        });
        single.chain(lists.flatten()).map(move |line| (index, line))
    });
    lines.unzip()
}

fn images(reading: &Reading) -> Queue<'_> {
    let lists = reading.sections.iter().filter_map(|section| section.values.get(section.group.images.as_ref()?));
    let items = lists.flat_map(Datum::items);
    let addresses: Vec<_> =
        items.filter_map(|item| if let Datum::Text(address) = item { Some(address) } else { None }).collect();
    Queue::new(0..addresses.len(), move |index| format!("- {}", inert(addresses[index])))
}
