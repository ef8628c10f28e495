//! Learns the fields of a list from some of its rows, whether those are elements or records of embedded data.

use indexmap::IndexMap;

use super::example::{Given, not_found};
use super::field::{self, Case, Row, Rule};
use super::learnt::Learnt;
use super::page::{Sample, names};
use super::search::wanted::Wanted;
use super::search::{data, markup};
use super::trial::Peers;
use super::{cards, records};
use crate::dsl::Item;

/// Each rule is tried on so many rows of a page.
const MAX_PEERS: usize = 60;

/// A page's rows as one expression gives them, and which of them the examples are.
pub struct Placed<'a> {
    pub all: Vec<Item>,
    /// Each with the values that are known of it.
    pub known: Vec<(Row, IndexMap<&'a str, &'a Given>)>,
}

pub fn learn(samples: &[Sample]) -> Result<Learnt, String> {
    cards::learn(samples).or_else(|fault| records::learn(samples).ok_or(fault)).map_err(|fault| {
        let apart = "the examples are not in rows of one list. Give each name once for each row, in the same order; \
                     for one field with several values, give them as one, parted by commas";
        samples.iter().find_map(missing).or(fault).unwrap_or_else(|| apart.to_owned())
    })
}

impl<'a> Sample<'a> {
    /// What shows that a row has a value: all of it, or the first of several.
    pub fn signs(&'a self, given: &Given) -> Vec<Wanted<'a>> {
        let pieces = given.pieces();
        let texts = given
            .texts
            .first()
            .map(String::as_str)
            .into_iter()
            .chain(pieces.first().copied().filter(|_| pieces.len() > 1));
        texts.map(|text| Wanted::typed(text, true, &self.own, &self.prompt)).collect()
    }

    /// The place of the field that best tells the rows apart.
    pub fn key(&self) -> usize {
        let distinct = |rows: &Vec<Given>| {
            rows.iter()
                .map(|given| &given.texts)
                .filter(|texts| !texts.is_empty())
                .collect::<indexmap::IndexSet<_>>()
                .len()
        };
        let columns = self.example.columns.values().enumerate();
        columns.min_by_key(|(_, rows)| std::cmp::Reverse((rows.len(), distinct(rows)))).map_or(0, |(place, _)| place)
    }

    /// Finds each example among `count` rows. `cost` says how well a row has the value of a column and a place in it.
    ///
    /// A name that is given less often than there are examples belongs to whichever of them has its value.
    pub fn assign(
        &self,
        count: usize,
        cost: impl Fn(usize, usize, usize) -> Option<i32>,
    ) -> Option<Vec<(usize, IndexMap<&'a str, &'a Given>)>> {
        let (columns, examples) = (&self.example.columns, self.example.rows());
        let mut known: Vec<(usize, IndexMap<_, _>)> = Vec::new();
        for place in 0..examples {
            let full = || columns.iter().enumerate().filter(|(_, (_, rows))| rows.len() == examples);
            let total = |row| {
                let given = full().filter(|(_, (_, rows))| !rows[place].texts.is_empty());
                given.map(|(column, _)| cost(row, column, place)).sum::<Option<i32>>()
            };
            let free = (0..count).filter(|row| known.iter().all(|own| own.0 != *row));
            let (_, row) = free.filter_map(|row| Some((total(row)?, row))).min()?;
            known.push((row, full().map(|(_, (name, rows))| (name.as_str(), &rows[place])).collect()));
        }
        for (column, (name, rows)) in columns.iter().enumerate().filter(|(_, (_, rows))| rows.len() < examples) {
            for (place, given) in rows.iter().enumerate().filter(|(_, given)| !given.texts.is_empty()) {
                let free = known.iter_mut().filter(|own| !own.1.contains_key(name.as_str()));
                let (_, own) =
                    free.filter_map(|own| Some((cost(own.0, column, place)?, own))).min_by_key(|own| own.0)?;
                own.1.insert(name.as_str(), given);
            }
        }
        Some(known)
    }
}

/// The rule of each field, for the rows that are placed on each page.
pub fn fields(samples: &[Sample], pages: &[Placed]) -> Result<IndexMap<String, Rule>, String> {
    let peers = samples.iter().zip(pages).map(|(sample, placed)| Peers {
        prompt: &sample.prompt,
        rows: placed.all.iter().take(MAX_PEERS).cloned().collect(),
    });
    let peers: Vec<Peers> = peers.collect();
    let field = |name: &String| {
        let cases = samples.iter().zip(pages).flat_map(|(Sample { prompt, own, .. }, placed)| {
            let known = placed.known.iter();
            known.filter_map(move |(row, values)| {
                Some(Case { prompt, own, given: values.get(name.as_str())?, row: Some(row) })
            })
        });
        Ok((name.clone(), field::learn(name, &cases.collect::<Vec<_>>(), &peers)?))
    };
    names(samples).into_iter().map(field).collect()
}

/// The fault of the first value that is nowhere on its page.
fn missing(sample: &Sample) -> Option<String> {
    let prompt = &sample.prompt;
    let is_there = |wanted: &Wanted| {
        !markup::hits(&prompt.analysis.page, wanted, prompt.tree().ids()).is_empty()
            || !data::leads(prompt, wanted).is_empty()
    };
    sample.example.columns.iter().find_map(|(name, rows)| {
        let lost = rows.iter().find(|given| !given.texts.is_empty() && !sample.signs(given).iter().any(is_there))?;
        Some(not_found(name, &lost.texts[0], prompt))
    })
}
