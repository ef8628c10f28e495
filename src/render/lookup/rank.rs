//! Ranks a page's blocks for a query, as BM25 does, with each block read under its titles.

use std::ops::Range;

use super::error::LookupError;
use super::naming::Fit;
use super::reader::Reader;
use super::terms::{Kind, Searched, Term, terms};
use crate::text::{self, fold, is_unspaced};

/// The word list of the locale packs for the words that only make a query a question.
const FILLER: &str = "query_filler";

/// What a term counts for where it is not in the block itself.
const IN_TITLE: f64 = 0.8;
const IN_OUTER_TITLE: f64 = 0.5;
const IN_NEIGHBOUR: f64 = 0.3;
/// What a filler counts for, and a pair of characters, of which a word has several.
const FILLER_WEIGHT: f64 = 0.1;
const PAIR_WEIGHT: f64 = 0.7;
/// What a block counts for outside the main content, and if it is all links, as in a table of contents.
const OUTSIDE: f64 = 0.75;
const LINKED: f64 = 0.4;
/// What a title that the query names counts for.
const NAMED: f64 = 4.0;
/// BM25's constants. They are low, since having all terms says more than having one often.
const SATURATION: f64 = 0.4;
const LENGTH_EFFECT: f64 = 0.5;
const USUAL_BYTES: f64 = 200.0;

#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub place: usize,
    pub score: f64,
    /// Whether each term is in the block or in what it stands under.
    pub has_all: bool,
    /// Whether it is a title, and the query is its name or id.
    pub is_named: bool,
}

pub struct Ranking {
    /// The best first.
    pub hits: Vec<Hit>,
    /// The words of the query that no searched block has.
    pub missing: Vec<String>,
    pub terms: Vec<Term>,
}

/// What the terms so far add up to for one block.
#[derive(Clone, Copy, Default)]
struct Tally {
    score: f64,
    /// The weight of the terms that it has, itself or around it.
    covered: f64,
    /// The bytes of the terms that it has itself.
    own_bytes: usize,
    lacks_one: bool,
}

impl Reader<'_> {
    /// `scope` says of each block whether to search it.
    pub(super) fn rank(&self, query: &str, scope: &[bool]) -> Result<Ranking, LookupError> {
        let filler = text::Term::new(FILLER);
        let is_filler = |word: &str| self.analysis.page.language.lexicon.scan(word).contains(&filler);
        let texts: Vec<_> = (0..self.blocks.len()).map(|place| Searched::of(self.text(place))).collect();
        let is_there = |term: &Term| texts.iter().zip(scope).any(|(text, &is_in)| is_in && term.in_text(text).1 > 0);
        let asked: Vec<_> = terms(query, &is_filler)?.into_iter().map(|term| (is_there(&term), term)).collect();
        let mut terms: Vec<Term> = Vec::new();
        for (is_there, term) in &asked {
            let is_parted = term.kind == Kind::Literal && !is_there && !term.is_filler;
            let parts = if is_parted { term.words(&is_filler) } else { Vec::new() };
            for term in if parts.is_empty() { vec![term.clone()] } else { parts } {
                terms.extend((!terms.contains(&term)).then_some(term));
            }
        }

        let (mut tallies, mut total) = (vec![Tally::default(); texts.len()], 0.0);
        let headers: Vec<_> = (0..texts.len()).map(|place| self.header_of(place)).collect();
        for term in &terms {
            total += self.tally(term, &texts, &headers, &mut tallies);
        }
        let named = self.named(query.trim_matches(|c: char| c.is_whitespace() || "`\"?".contains(c)));
        let phrase = Some(fold(query)).filter(|_| terms.len() > 1);
        let hit = |(place, tally): (usize, &Tally)| {
            let is_named = named.binary_search(&place).is_ok();
            if !scope[place] || tally.own_bytes == 0 && !is_named {
                return None;
            }
            let has_phrase = phrase.as_ref().is_some_and(|phrase| texts[place].has_phrase(phrase));
            let fullness = (tally.own_bytes as f64 / texts[place].length().max(1) as f64).min(1.0);
            let as_title = self.sections.titled_by(place).map_or(0.0, |_| 0.2 + fullness / 2.0);
            let score = match is_named {
                true => NAMED * total * (SATURATION + 1.0),
                false => tally.score * (0.5 + tally.covered / total) * (1.0 + as_title + f64::from(has_phrase) / 2.0),
            };
            Some(Hit { place, score: score * self.standing(place), has_all: is_named || !tally.lacks_one, is_named })
        };
        let mut hits: Vec<_> = tallies.iter().enumerate().filter_map(hit).collect();
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        let missing = if hits.iter().any(|hit| hit.is_named) { Vec::new() } else { missing(&asked) };
        Ok(Ranking { hits, missing, terms })
    }

    /// Adds what one term gives each block, and gives the term's weight.
    fn tally(&self, term: &Term, texts: &[Searched], headers: &[Option<usize>], tallies: &mut [Tally]) -> f64 {
        let found: Vec<_> = texts.iter().map(|text| term.in_text(text)).collect();
        let (all, having) = (texts.len() as f64, found.iter().map(|(fit, _)| fit).sum::<f64>());
        let share = match term.kind {
            _ if term.is_filler => FILLER_WEIGHT,
            Kind::Pair => PAIR_WEIGHT,
            Kind::Word | Kind::Literal => 1.0,
        };
        let weight = share * (1.0 + (all - having + 0.5) / (having + 0.5)).ln();
        let best_in = |places: Range<usize>| found[places].iter().map(|(fit, _)| *fit).fold(0.0, f64::max);
        // For each section, how well its own title has the term, and how well any around it.
        let mut titles: Vec<(f64, f64)> = Vec::with_capacity(self.sections.all.len());
        for section in &self.sections.all {
            let outer = section.parent.map_or(0.0, |parent| titles[parent].0.max(titles[parent].1));
            titles.push((best_in(section.title.clone()), outer));
        }
        for (place, (tally, &(fit, count))) in tallies.iter_mut().zip(&found).enumerate() {
            let home = self.sections.home(place);
            let (title, outer) = home.map_or((0.0, 0.0), |home| titles[home]);
            let header = headers[place].map_or(0.0, |header| found[header].0);
            let above = (IN_TITLE * title.max(header)).max(IN_OUTER_TITLE * outer);
            let neighbours = [place.wrapping_sub(1), place + 1].into_iter();
            let neighbours = neighbours.filter(|&other| other < found.len() && self.sections.home(other) == home);
            let around = neighbours.map(|other| IN_NEIGHBOUR * found[other].0).fold(above, f64::max);
            let length = 1.0 - LENGTH_EFFECT + LENGTH_EFFECT * texts[place].length() as f64 / USUAL_BYTES;
            let own = fit * count as f64 * (SATURATION + 1.0) / (count as f64 + SATURATION * length);
            tally.score += weight * (own.max(around) + own.min(around) / 4.0);
            tally.covered += weight * fit.max(around);
            tally.own_bytes += if count > 0 && !term.is_filler { term.written.len() } else { 0 };
            tally.lacks_one |= !term.is_filler && count == 0 && above == 0.0;
        }
        weight
    }

    /// The first block of each title that has the query as its name or id, in page order.
    fn named(&self, query: &str) -> Vec<usize> {
        let id = query.trim_start_matches('#').trim_end_matches("()");
        let has_id = |&section: &usize| self.ids_at(section).any(|own| own == id);
        let by_id = (0..self.sections.all.len()).filter(has_id).filter(|_| !id.chars().all(char::is_alphanumeric));
        let sections = self.titled(query, Fit::Same).into_iter().chain(by_id);
        let has_body = |&section: &usize| self.sections.all[section].blocks != self.sections.all[section].title;
        let mut places: Vec<_> =
            sections.filter(has_body).map(|section| self.sections.all[section].title.start).collect();
        places.sort_unstable();
        places
    }

    /// How likely a block is to hold an answer, whatever the query.
    fn standing(&self, place: usize) -> f64 {
        let titled = self.sections.titled_by(place);
        let places = titled.map_or(place..place + 1, |section| self.sections.all[section].blocks.clone());
        let blocks = &self.blocks[places.clone()];
        let few = &blocks[..blocks.len().min(5)];
        let linked: usize = few.iter().map(|block| self.document.linked_length(block.node)).sum();
        let length: usize = few.iter().map(|block| self.document.span(block.node).len()).sum();
        let link_share = (linked as f64 / length.max(1) as f64).min(1.0);
        (1.0 - (1.0 - LINKED) * link_share.powi(2)) * if self.has_main(places) { 1.0 } else { OUTSIDE }
    }
}

/// The terms that are not there. Of a script without spaces, the stretches that no pair covers.
fn missing(asked: &[(bool, Term)]) -> Vec<String> {
    let goes_on = |(_, a): &(bool, Term), (_, b): &(bool, Term)| {
        a.kind == Kind::Pair && b.kind == Kind::Pair && a.written.chars().nth(1) == b.written.chars().next()
    };
    let mut missing = Vec::new();
    for run in asked.chunk_by(goes_on) {
        let is_met = |(is_there, term): &(bool, Term)| *is_there || term.is_filler;
        if !run[0].1.written.starts_with(is_unspaced) || run.len() == 1 {
            missing.extend(run.iter().filter(|asked| !is_met(asked)).map(|(_, term)| term.written.clone()));
            continue;
        }
        let last = run[run.len() - 1].1.written.chars().skip(1);
        let letters = run.iter().filter_map(|(_, pair)| pair.written.chars().next()).chain(last);
        let is_covered = |at: usize| run[at.saturating_sub(1)..run.len().min(at + 1)].iter().any(is_met);
        let left: String = letters.enumerate().map(|(at, letter)| if is_covered(at) { ' ' } else { letter }).collect();
        missing.extend(left.split(' ').filter(|stretch| stretch.chars().count() > 1).map(str::to_owned));
    }
    missing.dedup();
    missing
}
