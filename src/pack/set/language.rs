//! Gathers the words, numbers, dates and currencies of several packs into one language.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::pack::written::Pack;
use crate::text::{Calendar, Currencies, Currency, Durations, Language, Lexicon, NumberHabits, fold};

pub fn has_language(pack: &Pack) -> bool {
    !pack.words.is_empty() || !pack.currencies.is_empty() || pack.numbers.is_some() || pack.dates.is_some()
}

/// Lists add up. Where only one value can hold, the last pack's does. All `locales` lend their words for the terms
/// under `any_language`.
pub fn language<'p>(packs: &[&'p Pack], locales: impl Iterator<Item = &'p Pack>) -> Language {
    let shared: Vec<&String> = packs.iter().flat_map(|pack| &pack.any_language).collect();
    let lent = locales.flat_map(|pack| &pack.words).filter(|(term, _)| shared.contains(term));
    let words = packs.iter().flat_map(|&pack| &pack.words).chain(lent);
    let phrases = words.flat_map(|(term, phrases)| phrases.iter().map(|phrase| (term.as_str(), phrase.as_str())));
    Language {
        lexicon: Lexicon::new(phrases),
        habits: habits(packs),
        calendar: calendar(packs),
        durations: durations(packs),
        currencies: currencies(packs),
    }
}

fn habits(packs: &[&Pack]) -> NumberHabits {
    let numbers = || packs.iter().rev().filter_map(|pack| pack.numbers.as_ref());
    let words = numbers().flat_map(|numbers| &numbers.multipliers).filter(|(word, _)| !word.is_empty());
    let mut multipliers: Vec<_> = words.map(|(word, factor)| (word.clone(), (*factor).into())).collect();
    multipliers.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    NumberHabits { decimal: numbers().find_map(|numbers| numbers.decimal), multipliers }
}

fn calendar(packs: &[&Pack]) -> Calendar {
    let dates = || packs.iter().rev().filter_map(|pack| pack.dates.as_ref());
    let months = dates().flat_map(|dates| dates.months.iter().zip(1..=12));
    Calendar {
        months: months.flat_map(|(names, number)| names.iter().map(move |name| (fold(name), number))).collect(),
        day_first: dates().find_map(|dates| dates.day_first),
    }
}

fn durations(packs: &[&Pack]) -> Durations {
    let words = packs.iter().rev().filter_map(|pack| pack.dates.as_ref()).flat_map(|dates| &dates.units);
    let words = words.filter(|(word, _)| !word.is_empty());
    let mut units: Vec<_> = words.map(|(word, seconds)| (word.to_lowercase(), *seconds)).collect();
    units.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    Durations { units }
}

fn currencies(packs: &[&Pack]) -> Currencies {
    let mut merged: IndexMap<&str, Currency> = IndexMap::new();
    for (code, written) in packs.iter().flat_map(|pack| &pack.currencies) {
        let currency = merged.entry(code).or_insert_with(|| Currency {
            code: code.clone(),
            decimals: 2,
            decimal_mark: None,
            signs: Vec::new(),
            local_signs: Vec::new(),
            regions: Vec::new(),
        });
        currency.decimals = written.decimals.unwrap_or(currency.decimals);
        currency.decimal_mark = written.decimal_mark.or(currency.decimal_mark);
        currency.signs.extend_from_slice(&written.signs);
        currency.local_signs.extend_from_slice(&written.local);
        currency.regions.extend_from_slice(&written.regions);
    }
    Currencies::new(merged.into_values().map(Arc::new))
}
