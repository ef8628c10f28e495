//! Reads what a name means: that of a schema's property with its title and description, or a page's label.

use crate::dsl::Page;
use crate::pack::{Glossary, Measure, Side};

/// The field and the property of a listing's items.
pub const ITEMS: &str = "items";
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
        }
        let bracketed =
            text.trim_end().strip_suffix([')', ']', '）']).and_then(|rest| rest.rsplit_once(['(', '[', '（']));
        if let Some((name, inside)) = bracketed {
            let led = inside.split_once(' ').filter(|(lead, _)| self.glossary.comes_before_unit(lead));
            if let Some(unit) = self.unit(led.map_or(inside, |(_, unit)| unit), side) {
                return Name { words: Glossary::words(name), unit: Some(unit) };
            }
        }
        let whole = self.glossary.key(&words, side);
        let ending = |count: usize| {
            let (name, unit) = words.split_at(words.len().checked_sub(count).filter(|&rest| rest > 0)?);
            let name = match name {
                [name @ .., lead] if !name.is_empty() && self.glossary.comes_before_unit(lead) => name,
                _ => name,
            };
            // The last word of "total minutes" is a part of its name, but that of `length_in` is more than a filler.
            let unit = self
                .unit(&unit.join(" "), side)
                .filter(|_| whole.is_none() || whole == self.glossary.key(name, side))?;
            Some(Name { words: name.to_vec(), unit: Some(unit) })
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
        let sentence = description.split(". ").next().unwrap_or_default().trim_end_matches('.');
        let all = Glossary::words(description);
        let unit_at = |at: usize| {
            let rest = all.get(at + 1..).filter(|_| self.glossary.comes_before_unit(&all[at]))?;
            let unit = |count| Some((at..=at + count, self.unit(&rest.get(..count)?.join(" "), Side::Schema)?));
            (1..=MOST_UNIT_WORDS).rev().find_map(unit)
        };
        let (places, unit) = (0..all.len()).find_map(unit_at).unzip();
        let aside = (1..all.len()).find(|&at| self.glossary.opens_aside(&all[at..]));
        if places.is_none() && aside.is_none() {
            return self.name(sentence, Side::Schema);
        }
        let said = all.iter().enumerate().take(Glossary::words(sentence).len().min(aside.unwrap_or(usize::MAX)));
        let kept = said.filter(|(at, _)| places.as_ref().is_none_or(|places| !places.contains(at)));
        let name = self.name(&kept.map(|(_, word)| &**word).collect::<Vec<_>>().join(" "), Side::Schema);
        Name { unit: unit.or(name.unit), ..name }
    }

    /// The names by which a property is looked for, best first. All have the unit that any of them gives.
    pub fn names(&self, key: &str, title: Option<&str>, description: Option<&str>) -> Vec<Name> {
        let own = self.name(key, Side::Schema);
        let others = title.map(|title| self.name(title, Side::Schema)).into_iter();
        let mut others: Vec<Name> = others.chain(description.map(|text| self.described(text))).collect();
        let unit = own.unit.clone().or_else(|| others.iter().find_map(|name| name.unit.clone()));
        let key = |words: &[String]| self.glossary.key(words, Side::Schema);
        let beyond = |name: &Name, other: &Name| -> Vec<String> {
            let is_more = |word: &&String| !other.words.contains(word) && !self.glossary.is_filler(word, Side::Schema);
            name.words.iter().filter(is_more).cloned().collect()
        };
        // A description never widens a name, as "the author" would `author_email`.
        others.retain(|other| !beyond(other, &own).is_empty());
        let is_vague =
            key(&own.words).and_then(|key| self.glossary.property(key)).is_some_and(|property| property.vague);
        // It may narrow one, as "price before discount" does `price`, and "the seller's name" `name`.
        let narrows = |other: &&Name| {
            let is_of_part = || {
                key(&beyond(other, &own)).is_some_and(|thing| {
                    !self.is_kind(thing) && self.glossary.property(thing).is_none_or(|thing| !thing.vague)
                })
            };
            let is_other =
                key(&other.words).map_or_else(|| is_vague && is_of_part(), |meant| Some(meant) != key(&own.words));
            is_other && beyond(&own, other).is_empty()
        };
        let names = match others.iter().find(narrows) {
            Some(narrower) => vec![narrower.clone()],
            None if is_vague => {
                let (known, unknown) = others.into_iter().partition(|other| key(&other.words).is_some());
                [known, vec![own], unknown].concat()
            }
            None if key(&own.words).is_some() => vec![own],
            None => [vec![own], others].concat(),
        };
        names
            .into_iter()
            .filter(|name| !name.words.is_empty())
            .map(|name| Name { unit: unit.clone(), ..name })
            .collect()
    }

    /// The keys of the things that a page may be about, or a listing may list.
    pub fn kinds(&self) -> &[String] {
        self.glossary.property(ITEMS).map_or(&[], |items| &items.parts)
    }

    pub fn is_kind(&self, key: &str) -> bool {
        self.kinds().iter().any(|kind| kind == key)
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
