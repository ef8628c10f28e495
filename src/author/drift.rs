//! `rules drift`: runs site and platform packs over pages, and finds the rules that no longer hold.

use std::fmt;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use super::shared::inventory::{self, Role};
use super::shared::show::count;
use super::suggest::{Sample, suggest};
use crate::dsl::Item;
use crate::engine::{Analysis, Options};
use crate::pack::{Field, Origin, Rule, RuleSet, Tier};
use crate::page::Snapshot;

/// A replacement must hold on so many of the pages on which a rule failed.
const SAMPLES: usize = 3;
const REPLACEMENTS: usize = 3;

/// The tally over the pages seen so far.
pub struct Drift<'a> {
    set: &'a RuleSet,
    pages: usize,
    /// The pages to which no site or platform pack applies.
    unclaimed: usize,
    packs: IndexSet<String>,
    rules: IndexMap<(String, String), Tally>,
}

struct Tally {
    origin: Origin,
    /// The field, if the rule is a source of one.
    field: Option<String>,
    tried: usize,
    held: usize,
    /// The pages on which a rule of a more general pack took over, by name.
    taken_over: Vec<String>,
    contradicted: usize,
    /// Some of those pages, each with the value that was taken instead.
    samples: Vec<(Rc<Snapshot>, String)>,
}

impl<'a> Drift<'a> {
    pub fn new(set: &'a RuleSet) -> Self {
        Self { set, pages: 0, unclaimed: 0, packs: IndexSet::new(), rules: IndexMap::new() }
    }

    pub fn add(&mut self, name: &str, page: Snapshot) {
        let page = Rc::new(page);
        let analysis = Analysis::new(&page, self.set, &Options::default());
        let files = self.set.units(&analysis.selection).flat_map(|unit| &unit.files);
        let packs: Vec<_> = files
            .filter(|file| file.origin.tier() >= Tier::Platform)
            .map(|file| file.origin.pack().to_owned())
            .collect();
        self.pages += 1;
        self.unclaimed += usize::from(packs.is_empty());
        self.packs.extend(packs);
        for (field_name, field) in analysis.rules.fields.iter() {
            if analysis.extracts(field_name) && field.from.values().any(|rule| is_specific(rule)) {
                self.add_field(&analysis, field_name, field, (name, &page));
            }
        }
        for (rule, role) in inventory::rules(&analysis.rules).into_iter().filter(|(rule, _)| is_specific(rule)) {
            if matches!(role, Role::Plain) {
                let tally = self.tally(rule, None);
                tally.tried += 1;
                tally.held += usize::from(analysis.eval(rule).holds());
            }
        }
    }

    fn add_field(&mut self, analysis: &Analysis, name: &str, field: &Field, page: (&str, &Rc<Snapshot>)) {
        let found = analysis.field(field);
        let winner = found.as_ref().map(|found| found.attempts[found.winner].rule);
        let tried = found.as_ref().map_or(usize::MAX, |found| found.winner + 1);
        for rule in field.from.values().take(tried).filter(|rule| is_specific(rule)) {
            let tally = self.tally(rule, Some(name));
            tally.tried += 1;
            match winner {
                Some(winner) if std::ptr::eq(winner, &**rule) => tally.held += 1,
                Some(winner) if winner.origin.tier() < rule.origin.tier() => {
                    tally.taken_over.push(page.0.to_owned());
                    tally.contradicted += usize::from(!analysis.source(rule).is_empty());
                    let value = found
                        .as_ref()
                        .and_then(|found| found.value.first())
                        .filter(|item| !matches!(item, Item::Record(_)));
                    let value = value.filter(|_| tally.samples.len() < SAMPLES);
                    tally.samples.extend(value.map(|item| (page.1.clone(), analysis.page.text(item).into_owned())));
                }
                _ => {}
            }
        }
    }

    fn tally(&mut self, rule: &Rule, field: Option<&str>) -> &mut Tally {
        self.rules.entry((rule.origin.pack().to_owned(), rule.origin.path())).or_insert_with(|| Tally {
            origin: rule.origin.clone(),
            field: field.map(String::from),
            tried: 0,
            held: 0,
            taken_over: Vec::new(),
            contradicted: 0,
            samples: Vec::new(),
        })
    }

    /// Whether some pack was put to the test, and no rule of it is dead.
    pub fn passed(&self) -> bool {
        !self.packs.is_empty() && !self.rules.values().any(Tally::is_dead)
    }

    fn write_failure(&self, f: &mut fmt::Formatter<'_>, tally: &Tally) -> fmt::Result {
        let how = match tally.contradicted {
            0 => "found nothing".to_owned(),
            all if all == tally.taken_over.len() => "was contradicted by the page".to_owned(),
            some => format!("was contradicted on {some} and found nothing on the rest"),
        };
        let (state, failed, tried) =
            (if tally.is_dead() { "dead" } else { "failing" }, tally.taken_over.len(), count(tally.tried, "page"));
        writeln!(f, "{state} {}", tally.label())?;
        writeln!(
            f,
            "  on {failed} of {tried} it {how}, and a more general rule took over; first on {}",
            tally.taken_over[0]
        )
    }

    fn write_replacements(&self, f: &mut fmt::Formatter<'_>, tally: &Tally) -> fmt::Result {
        let field = tally.field.clone().unwrap_or_default();
        let samples =
            tally.samples.iter().map(|(page, value)| Sample { page, values: vec![(field.clone(), value.clone())] });
        let suggestions = suggest(&samples.collect::<Vec<_>>(), self.set, REPLACEMENTS).ok();
        let replacements: Vec<&str> = suggestions.iter().flat_map(|found| found.expressions()).collect();
        match tally.samples.first().filter(|_| !replacements.is_empty()) {
            Some((_, value)) => writeln!(
                f,
                "  if {} is right there, try:\n    {}",
                super::shared::show::quoted(value, 80),
                replacements.join("\n    ")
            ),
            None => writeln!(f, "  no replacement was found; `rules suggest` takes the right value from you"),
        }
    }
}

fn is_specific(rule: &Rule) -> bool {
    rule.origin.tier() >= Tier::Platform
}

impl Tally {
    fn is_dead(&self) -> bool {
        self.held == 0 && !self.taken_over.is_empty()
    }

    fn label(&self) -> String {
        format!("{}:{} {}", self.origin.pack(), self.origin.key_place().line(), self.origin.path())
    }
}

impl fmt::Display for Drift<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tallies: Vec<&Tally> = self.rules.values().collect();
        tallies
            .sort_by_cached_key(|tally| (!tally.is_dead(), tally.origin.pack(), tally.origin.key_place().span.start));
        let (failed, rest): (Vec<&Tally>, Vec<_>) = tallies.into_iter().partition(|tally| !tally.taken_over.is_empty());
        for sources in failed.chunk_by(|a, b| a.field == b.field && a.origin.shares_file(&b.origin)) {
            sources.iter().try_for_each(|tally| self.write_failure(f, tally))?;
            self.write_replacements(f, sources[0])?;
        }
        let idle: Vec<_> = rest.into_iter().filter(|tally| tally.held == 0).collect();
        idle.iter()
            .try_for_each(|tally| writeln!(f, "idle {}: nothing on {}", tally.label(), count(tally.tried, "page")))?;
        let dead = failed.iter().filter(|tally| tally.is_dead()).count();
        let (pages, packs) = (count(self.pages, "page"), count(self.packs.len(), "pack"));
        write!(f, "{pages}, {packs}: {dead} dead, {} failing, {} idle", failed.len() - dead, idle.len())?;
        match self.unclaimed {
            0 => Ok(()),
            pages => write!(
                f,
                "\nno site or platform pack applies to {}; --url gives a file's address",
                count(pages, "page")
            ),
        }
    }
}
