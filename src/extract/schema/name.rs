//! Reads what a name means: that of a schema's property with its title and description, or a page's label.

use crate::dsl::Page;
use crate::pack::{Glossary, Measure, Side};

/// A longer name is a sentence.
const MOST_WORDS: usize = 16;
/// As in "fl oz" or "km 2".
const MOST_UNIT_WORDS: usize = 2;

/// The words of one page, and of the schemas that ask about it.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub glossary: &'a Glossary,
    pub page: &'a Page<'a>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Unit {
    Measure(Measure),
    /// By its ISO 4217 code.
    Currency(String),
}

/// A name, with the unit that it ends in set apart.
#[derive(Debug, Clone, Default)]
pub struct Name {
    pub words: Vec<String>,
    pub unit: Option<Unit>,
}

impl Reader<'_> {
    /// A unit may stand in brackets, or be the last words.
    pub fn name(&self, text: &str, side: Side) -> Name {
        let words = Glossary::words(text);
        if words.len() > MOST_WORDS {
            return Name::default();
        } else if self.glossary.key(&words, side).is_some() && !text.contains(['(', '[']) {
            return Name { words, unit: None };
        }
        let bracketed =
            text.trim_end().strip_suffix([')', ']', '）']).and_then(|rest| rest.rsplit_once(['(', '[', '（']));
        if let Some((name, unit)) = bracketed.and_then(|(name, unit)| Some((name, self.unit(unit, side)?))) {
            return Name { words: Glossary::words(name), unit: Some(unit) };
        }
        let ending = |count: usize| {
            let (name, unit) = words.split_at(words.len().checked_sub(count).filter(|&rest| rest > 0)?);
            Some(Name { words: name.to_vec(), unit: Some(self.unit(&unit.join(" "), side)?) })
        };
        (1..=MOST_UNIT_WORDS).rev().find_map(ending).unwrap_or(Name { words, unit: None })
    }

    fn unit(&self, text: &str, side: Side) -> Option<Unit> {
        let measure = self.glossary.measure(text, side).cloned().map(Unit::Measure);
        measure
            .or_else(|| self.page.money_reader().currency(text).map(|currency| Unit::Currency(currency.code.clone())))
    }

    /// The name that a description's first sentence comes to, and the unit that it asks for anywhere.
    fn described(&self, description: &str) -> Name {
        let all = Glossary::words(description);
        let unit_at = |at: usize| {
            let rest = all.get(at + 1..).filter(|_| self.glossary.comes_before_unit(&all[at]))?;
            (1..=MOST_UNIT_WORDS).rev().find_map(|count| self.unit(&rest.get(..count)?.join(" "), Side::Schema))
        };
        let unit = (0..all.len()).find_map(|at| Some((at, unit_at(at)?)));
        let aside = (1..all.len()).find(|&at| self.glossary.opens_aside(&all[at..]));
        let sentence = description.split(". ").next().unwrap_or_default().trim_end_matches('.');
        let mut name = self.name(sentence, Side::Schema);
        if let Some(end) = aside.into_iter().chain(unit.as_ref().map(|(at, _)| *at)).min() {
            name.words = all[..end.min(Glossary::words(sentence).len()).min(MOST_WORDS)].to_vec();
        }
        Name { words: name.words, unit: unit.map(|(_, unit)| unit).or(name.unit) }
    }

    /// The names by which a property is looked for, best first. All have the unit that any of them gives.
    pub fn names(&self, key: &str, title: Option<&str>, description: Option<&str>) -> Vec<Name> {
        let own = self.name(key, Side::Schema);
        let others = title.map(|title| self.name(title, Side::Schema)).into_iter();
        let others: Vec<Name> = others.chain(description.map(|text| self.described(text))).collect();
        let unit = own.unit.clone().or_else(|| others.iter().find_map(|name| name.unit.clone()));
        let meaning = |name: &Name| self.glossary.key(&name.words, Side::Schema);
        // A description may narrow a name, as "price before discount" does `price`. It never widens one.
        let narrows = |other: &&Name| {
            meaning(other).is_some_and(|key| Some(key) != meaning(&own))
                && own.words.iter().all(|word| other.words.contains(word))
        };
        let names = match others.iter().find(narrows) {
            Some(narrower) => vec![narrower.clone()],
            None if meaning(&own).is_some() => vec![own],
            None => [vec![own], others].concat(),
        };
        names
            .into_iter()
            .filter(|name| !name.words.is_empty())
            .map(|name| Name { unit: unit.clone(), ..name })
            .collect()
    }

    /// What two names that mean the same share: a property's key, or else their words.
    pub fn meaning(&self, words: &[String], side: Side) -> String {
        self.glossary.key(words, side).map_or_else(|| self.glossary.gist(words, side), str::to_owned)
    }

    /// A name without the words for one of these subjects, as `product_weight` is on a product's page.
    pub fn without_subject(&self, words: &[String], subjects: &[String], side: Side) -> Option<Vec<String>> {
        let is_subject = |word: &String| subjects.contains(&self.meaning(std::slice::from_ref(word), side));
        let mut rest = words.to_vec();
        rest.remove(words.iter().position(is_subject)?);
        rest.iter().any(|word| !self.glossary.is_filler(word, side)).then_some(rest)
    }
}
