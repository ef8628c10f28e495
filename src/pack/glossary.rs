//! Tells which property, value or unit some words name, from the glossaries of all packs.

use indexmap::IndexMap;
use rust_decimal::Decimal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::written::properties::Property;
use super::written::{Pack, properties};
use crate::text::{fold, split_identifier};

/// Who wrote a name, which settles a word that two languages have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// In any language, and likeliest in the base one.
    Schema,
    /// In the page's language, or else the base one.
    Page,
}

/// A unit of measure.
#[derive(Debug, Clone, PartialEq)]
pub struct Measure {
    pub symbol: String,
    pub dimension: String,
    pub size: Decimal,
}

#[derive(Debug, Default)]
pub struct Glossary {
    properties: IndexMap<String, Property>,
    measures: FxHashMap<String, Measure>,
    of_schema: Words,
    of_page: Words,
}

#[derive(Debug, Default)]
struct Words {
    /// By their words run together, and by [`Words::gist`].
    names: FxHashMap<String, String>,
    gists: FxHashMap<String, String>,
    values: FxHashMap<String, String>,
    units: FxHashMap<String, String>,
    fillers: FxHashSet<String>,
    counting: FxHashSet<String>,
    before_unit: FxHashSet<String>,
    asides: Vec<Vec<String>>,
}

impl Glossary {
    /// `packs` are those of a page, in the order of their layers.
    pub(super) fn new<'p>(packs: &[&'p Pack], locales: impl Iterator<Item = &'p Pack>) -> Self {
        let mut properties = IndexMap::new();
        for (key, property) in packs.iter().flat_map(|pack| &pack.properties) {
            match property {
                Some(property) => properties.insert(key.clone(), property.clone()),
                None => properties.shift_remove(key),
            };
        }
        let mut measures = FxHashMap::default();
        for (dimension, units) in packs.iter().flat_map(|pack| &pack.units) {
            for (symbol, size) in units.iter().filter(|(_, size)| **size > 0.0) {
                let Ok(size) = size.to_string().parse() else { continue };
                measures.insert(symbol.clone(), Measure { symbol: symbol.clone(), dimension: dimension.clone(), size });
            }
        }
        let own = || packs.iter().map(|pack| &pack.glossary);
        let any: Vec<_> = own().chain(locales.map(|pack| &pack.glossary)).collect();
        let mut of_schema = Words::new(&any, own(), &properties, &measures);
        of_schema.before_unit.extend(any.iter().flat_map(|glossary| listed(&glossary.before_unit)).map(fold));
        let of_page = Words::new(&own().rev().collect::<Vec<_>>(), own(), &properties, &measures);
        Self { properties, measures, of_schema, of_page }
    }

    /// The folded words of a name, however it joins them.
    pub fn words(name: &str) -> Vec<String> {
        let mut spaced = String::new();
        split_identifier(&unicode_normalization::UnicodeNormalization::nfc(name).collect::<String>(), &mut spaced);
        spaced.split_whitespace().map(fold).collect()
    }

    /// What a text is compared by. One of symbols alone, such as a tick, keeps them.
    pub fn spelling(text: &str) -> String {
        fold(text).replace(' ', "")
    }

    fn side(&self, side: Side) -> &Words {
        if side == Side::Schema { &self.of_schema } else { &self.of_page }
    }

    /// The key of the property that the words name.
    pub fn key(&self, words: &[String], side: Side) -> Option<&str> {
        let known = self.side(side);
        known.names.get(&words.concat()).or_else(|| known.gists.get(&known.gist(words))).map(String::as_str)
    }

    /// What is left of a name without its fillers and its order.
    pub fn gist(&self, words: &[String], side: Side) -> String {
        self.side(side).gist(words)
    }

    pub fn property(&self, key: &str) -> Option<&Property> {
        self.properties.get(key)
    }

    /// The key of the value that a whole text words.
    pub fn value(&self, text: &str, side: Side) -> Option<&str> {
        self.side(side).values.get(&Self::spelling(text)).map(String::as_str)
    }

    /// The unit that a whole text names.
    pub fn measure(&self, text: &str, side: Side) -> Option<&Measure> {
        self.measures.get(self.side(side).units.get(&Self::spelling(text))?)
    }

    pub fn is_filler(&self, word: &str, side: Side) -> bool {
        self.side(side).fillers.contains(word)
    }

    pub fn is_counting(&self, word: &str) -> bool {
        self.of_schema.counting.contains(word)
    }

    pub fn comes_before_unit(&self, word: &str) -> bool {
        self.of_schema.before_unit.contains(word)
    }

    /// Whether the words of a description open with an aside.
    pub fn opens_aside(&self, words: &[String]) -> bool {
        self.of_schema.asides.iter().any(|aside| words.starts_with(aside))
    }
}

fn listed(names: &str) -> impl Iterator<Item = &str> {
    names.split(',').map(str::trim).filter(|name| !name.is_empty())
}

impl Words {
    /// Of two meanings of a name, that of the earlier glossary holds. Only the page's `own` glossaries say what to
    /// pass over, since one language's article is another's noun.
    fn new<'g>(
        glossaries: &[&properties::Glossary],
        own: impl Iterator<Item = &'g properties::Glossary>,
        properties: &IndexMap<String, Property>,
        measures: &FxHashMap<String, Measure>,
    ) -> Self {
        let mut words = Self::default();
        for glossary in own {
            words.fillers.extend(listed(&glossary.fillers).map(fold));
            words.counting.extend(listed(&glossary.counting).map(fold));
            words.asides.extend(listed(&glossary.asides).map(Glossary::words));
        }
        let entries = |lists: fn(&properties::Glossary) -> &IndexMap<String, String>| {
            let mut entries: Vec<(&str, &str)> = Vec::new();
            for (key, names) in glossaries.iter().flat_map(|glossary| lists(glossary)) {
                entries.extend(listed(names).map(|name| (name, key.as_str())));
            }
            let keys = glossaries.iter().flat_map(|glossary| lists(glossary).keys());
            entries.extend(keys.map(|key| (key.as_str(), key.as_str())));
            entries
        };
        let spelled = |entries: &[(&str, &str)]| -> FxHashMap<String, String> {
            entries.iter().rev().map(|(name, key)| (Glossary::spelling(name), (*key).to_owned())).collect()
        };
        let mut names = entries(|glossary| &glossary.names);
        names.extend(properties.keys().map(|key| (key.as_str(), key.as_str())));
        let mut units = entries(|glossary| &glossary.units);
        units.extend(measures.keys().map(|symbol| (symbol.as_str(), symbol.as_str())));
        (words.names, words.units) = (spelled(&names), spelled(&units));
        words.values = spelled(&entries(|glossary| &glossary.values));

        // A name that needs its fillers, as "in stock" does, leaves its gist to one that has none.
        let mut names: Vec<_> = names.into_iter().map(|(name, key)| (Glossary::words(name), key)).collect();
        names.sort_by_cached_key(|(name, _)| name.iter().any(|word| words.fillers.contains(word)));
        words.gists = names.iter().rev().map(|(name, key)| (words.gist(name), (*key).to_owned())).collect();
        words.gists.remove("");
        words
    }

    fn gist(&self, words: &[String]) -> String {
        let mut kept: Vec<&str> =
            words.iter().filter(|word| !self.fillers.contains(*word)).map(String::as_str).collect();
        kept.sort_unstable();
        kept.dedup();
        kept.join(" ")
    }
}
