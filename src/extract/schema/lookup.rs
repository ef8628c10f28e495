//! Finds the facts that a name means. A name matches whole, so `shipping_price` never finds a price.

use super::facts::{Fact, Found, Origin, Scope};
use super::name::{Reader, Unit};
use super::shape::{Scalar, Type};
use crate::pack::Side;
use crate::pack::written::properties::Property;

/// A fact that may be what is asked for.
#[derive(Clone)]
pub struct Hit<'g> {
    pub value: Found,
    pub source: String,
    /// What the packs say of the property that it was found as.
    pub property: Option<&'g Property>,
    /// The property that was asked for, for which that one may stand in.
    pub asked: Option<&'g Property>,
    /// That of its label.
    pub unit: Option<Unit>,
    /// The page has other values under the same label, and does not say which is its subject's.
    pub is_contested: bool,
}

pub struct Lookup<'a> {
    pub reader: Reader<'a>,
    /// The plain value that is wanted, by which `stock` is a count or a state.
    pub wanted: Option<&'a Scalar>,
}

impl<'a> Lookup<'a> {
    /// The best first.
    pub fn find(&self, scope: &Scope, words: &[String]) -> Vec<Hit<'a>> {
        let found = |hits: Vec<Hit<'a>>| Some(hits).filter(|hits| !hits.is_empty());
        let whole = || found(self.whole(scope, words));
        let of_subject =
            || found(self.find(scope, &self.reader.without_subject(words, &scope.subjects, Side::Schema)?));
        let hits = match self.reader.glossary.key(words, Side::Schema) {
            Some(_) => whole().or_else(of_subject),
            None => {
                of_subject().or_else(whole).or_else(|| self.nested(scope, words)).or_else(|| self.counted(scope, words))
            }
        };
        hits.unwrap_or_default()
    }

    /// "How many are in stock" and `num_doors` ask for `stock` and `doors` as numbers.
    fn counted(&self, scope: &Scope, words: &[String]) -> Option<Vec<Hit<'a>>> {
        let rest: Vec<_> = words.iter().filter(|word| !self.reader.glossary.is_counting(word)).cloned().collect();
        (rest.len() < words.len() && self.wanted?.is_number()).then(|| self.whole(scope, &rest))
    }

    /// The property that a name means where a value of the wanted type is asked for.
    fn key(&self, words: &[String]) -> String {
        let key = self.reader.meaning(words, Side::Schema);
        let meant =
            self.reader.glossary.property(&key).zip(self.wanted).and_then(|(property, wanted)| match wanted.kind {
                Type::Number | Type::Integer => property.as_number.clone(),
                kind if kind == Type::Boolean || wanted.choices.is_some() => property.as_choice.clone(),
                _ => None,
            });
        meant.unwrap_or(key)
    }

    fn whole(&self, scope: &Scope, words: &[String]) -> Vec<Hit<'a>> {
        let (key, spelling) = (self.key(words), words.concat());
        let is_meant = key == self.reader.meaning(words, Side::Schema);
        let mut hits = self.of_key(scope, &key, Some(&*spelling).filter(|_| is_meant));
        let asked = self.reader.glossary.property(&key);
        for other in asked.into_iter().flat_map(|property| &property.otherwise) {
            if hits.is_empty() {
                hits.extend(self.of_key(scope, other, None).into_iter().map(|hit| Hit { asked, ..hit }));
            }
        }
        hits
    }

    fn of_key(&self, scope: &Scope, key: &str, spelling: Option<&str>) -> Vec<Hit<'a>> {
        let property = self.reader.glossary.property(key);
        let mut hits = Vec::new();
        let mut add = |facts: &[&Fact], origin: Origin| {
            let Some(first) = facts.first() else { return };
            let texts = |fact: &Fact| {
                fact.value.items().iter().map(|item| item.text().map(|text| text.to_lowercase())).collect::<Vec<_>>()
            };
            let value = match facts {
                [_, _, ..] if origin == Origin::Meta => {
                    Found::List(facts.iter().map(|fact| fact.value.clone()).collect())
                }
                _ => first.value.clone(),
            };
            let is_contested = origin == Origin::Shown && facts[1..].iter().any(|other| texts(other) != texts(first));
            let source = format!("{}{}", scope.source, first.source);
            hits.push(Hit { value, source, property, asked: property, unit: first.label.unit.clone(), is_contested });
        };
        for (origin, facts) in &scope.layers {
            let all = |is_it: &dyn Fn(&Fact) -> bool| facts.iter().filter(|fact| is_it(fact)).collect::<Vec<_>>();
            let is_spelled = |fact: &Fact| Some(&*fact.label.spelling) == spelling;
            if *origin == Origin::Meta {
                for name in property.into_iter().flat_map(|property| &property.meta) {
                    add(&all(&|fact| fact.label.written == *name), *origin);
                }
                add(&all(&|fact| property.is_none() && is_spelled(fact)), *origin);
                continue;
            }
            for path in property.into_iter().flat_map(|property| &property.at).filter(|_| *origin == Origin::Data) {
                add(&at_path(facts, path).iter().collect::<Vec<_>>(), *origin);
            }
            // The very word comes before its synonyms, unless the page's language means something else by it.
            let is_synonym = |fact: &Fact| !key.is_empty() && fact.label.meaning == key;
            let same = all(&|fact| is_spelled(fact) && (is_synonym(fact) || property.is_none()));
            let named = if same.is_empty() { all(&is_synonym) } else { same };
            // One measure in two units is no contest.
            for facts in named.chunk_by(|a, b| a.label.unit == b.label.unit) {
                add(facts, *origin);
            }
        }
        hits
    }

    /// Reads a name as that of a thing and of its part, in either order: `author_email`, "the name of the seller".
    fn nested(&self, scope: &Scope, words: &[String]) -> Option<Vec<Hit<'a>>> {
        let splits = (1..words.len()).map(|at| words.split_at(at));
        let splits = splits.clone().chain(splits.map(|(part, thing)| (thing, part)));
        splits.map(|(thing, part)| self.part(scope, thing, part)).find(|hits| !hits.is_empty())
    }

    fn part(&self, scope: &Scope, thing: &[String], part: &[String]) -> Vec<Hit<'a>> {
        let property = |words| self.reader.glossary.property(&self.reader.meaning(words, Side::Schema));
        if property(thing).is_some_and(|thing| thing.parts.contains(&self.reader.meaning(part, Side::Schema))) {
            return self.whole(scope, part);
        } else if property(part).is_some_and(|part| part.itself) {
            return self.whole(scope, thing);
        }
        let inside = |hit: Hit| match &hit.value {
            Found::Record(facts, _) => self.find(&Scope::of_record(facts, &hit.source, Vec::new()), part),
            _ => Vec::new(),
        };
        Lookup { wanted: None, ..*self }.whole(scope, thing).into_iter().flat_map(inside).collect()
    }
}

/// What a dotted path leads to, through lists too.
fn at_path(facts: &[Fact], path: &str) -> Option<Fact> {
    let (key, rest) = path.split_once('.').map_or((path, None), |(key, rest)| (key, Some(rest)));
    let fact = facts.iter().find(|fact| fact.label.written == key)?;
    let Some(rest) = rest else { return Some(fact.clone()) };
    let inner = |item: &Found| if let Found::Record(facts, _) = item { at_path(facts, rest) } else { None };
    let found: Vec<Fact> = fact.value.items().iter().filter_map(inner).collect();
    let first = found.first()?;
    let value = match &fact.value {
        Found::List(_) => Found::List(found.iter().flat_map(|fact| fact.value.items()).cloned().collect()),
        _ => first.value.clone(),
    };
    Some(Fact { label: first.label.clone(), value, source: format!("{}, {}", fact.source, first.source).into() })
}
