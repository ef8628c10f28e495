//! All packs, compiled, and the choice among them that applies to one page.

mod language;

use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::PackFile;
use super::glossary::Glossary;
use super::hosts::Hosts;
use super::layer::Layer;
use super::migrate;
use super::names::Names;
use super::origin::Tier;
use super::unit::Unit;
use crate::diagnostic::Diagnostics;
use crate::text::Language;

/// Merged layers are kept for this many choices of packs; a long crawl meets few.
const MAX_CACHED: usize = 256;

/// The packs that apply to one page besides the generic ones, by their place in the [`RuleSet`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    pub locale: Option<usize>,
    pub platforms: Vec<usize>,
    pub site: Option<usize>,
}

#[derive(Debug, Default)]
pub struct RuleSet {
    pub generic: Arc<Unit>,
    generic_names: Arc<Names>,
    pub locales: Vec<Arc<Unit>>,
    pub platforms: Vec<Arc<Unit>>,
    pub sites: Vec<Arc<Unit>>,
    hosts: Hosts,
    layers: Mutex<FxHashMap<Selection, Arc<Layer>>>,
    languages: Mutex<FxHashMap<Selection, Arc<Language>>>,
    glossaries: Mutex<FxHashMap<Selection, Arc<Glossary>>>,
}

impl RuleSet {
    /// Reads and compiles texts.
    #[cfg(any(test, fuzzing))]
    pub fn compile(sources: impl IntoIterator<Item = Arc<crate::diagnostic::Source>>) -> Result<Self, Diagnostics> {
        Self::new(PackFile::read_all(sources)?)
    }

    /// Compiles pack files, of which later ones are laid over earlier ones.
    #[cfg(any(feature = "cli", test, fuzzing))]
    pub fn new(files: Vec<PackFile>) -> Result<Self, Diagnostics> {
        Self::default().revised(files)
    }

    /// Like [`Self::new`], but keeps the units whose files are the same, unless the generic rules under them differ.
    pub(super) fn revised(&self, files: Vec<PackFile>) -> Result<Self, Diagnostics> {
        let (files, mut faults) = (migrate::all(files)?, Vec::new());
        let mut units: IndexMap<(Tier, String), Vec<PackFile>> = IndexMap::new();
        for file in files {
            units.entry((file.origin.tier(), file.unit_name().to_owned())).or_default().push(file);
        }
        let generic = units.shift_remove(&(Tier::Generic, String::new())).unwrap_or_default();
        let mut kept = FxHashMap::default();
        let (generic, generic_names) = if self.generic.is_made_of(&generic) {
            let tiers = [(Tier::Locale, &self.locales), (Tier::Platform, &self.platforms), (Tier::Site, &self.sites)];
            for (tier, units) in tiers {
                kept.extend(units.iter().map(|unit| ((tier, unit.name.as_str()), unit)));
            }
            (self.generic.clone(), self.generic_names.clone())
        } else {
            let (unit, names) = Unit::generic(generic, &mut faults);
            (Arc::new(unit), names)
        };
        let mut set = Self { generic, generic_names, ..Self::default() };
        for ((tier, name), files) in units {
            let unit = match kept.get(&(tier, name.as_str())).filter(|unit| unit.is_made_of(&files)) {
                Some(&unit) => unit.clone(),
                None => Arc::new(Unit::over(&set.generic, set.generic_names.clone(), name, files, &mut faults)),
            };
            match tier {
                Tier::Locale => set.locales.push(unit),
                Tier::Platform => set.platforms.push(unit),
                _ => {
                    unit.written().flat_map(|pack| &pack.hosts).for_each(|host| set.hosts.claim(host, set.sites.len()));
                    set.sites.push(unit);
                }
            }
        }
        // Word lists cost more to build than all the rest, and hold for as long as their units do.
        let languages = self.languages.lock().unwrap_or_else(PoisonError::into_inner);
        // Any locale may lend words to any page.
        let has_same_locales = self.locales.iter().map(Arc::as_ptr).eq(set.locales.iter().map(Arc::as_ptr));
        let is_same = |selection: &Selection| {
            has_same_locales
                && set.has(selection)
                && self.units(selection).map(std::ptr::from_ref).eq(set.units(selection).map(std::ptr::from_ref))
        };
        let languages = languages.iter().filter(|(selection, _)| is_same(selection));
        set.languages =
            Mutex::new(languages.map(|(selection, language)| (selection.clone(), language.clone())).collect());
        if faults.is_empty() { Ok(set) } else { Err(Diagnostics(faults)) }
    }

    /// How many units were not taken over from an earlier set.
    pub(super) fn units_not_in(&self, earlier: &Self) -> usize {
        let kept: FxHashSet<_> = earlier.all_units().map(std::ptr::from_ref).collect();
        self.all_units().filter(|&unit| !kept.contains(&std::ptr::from_ref(unit))).count()
    }

    fn has(&self, selection: &Selection) -> bool {
        selection.locale.is_none_or(|index| index < self.locales.len())
            && selection.platforms.iter().all(|&index| index < self.platforms.len())
            && selection.site.is_none_or(|index| index < self.sites.len())
    }

    /// The generic unit, then the locales, platforms and sites.
    pub fn all_units(&self) -> impl Iterator<Item = &Unit> {
        [&self.generic].into_iter().chain(&self.locales).chain(&self.platforms).chain(&self.sites).map(Arc::as_ref)
    }

    /// The path in the JSON map's `data` of each field that any pack has, and whether it is a list.
    #[cfg(feature = "cli")]
    pub fn data_fields(&self) -> impl Iterator<Item = (String, bool)> {
        self.all_units().map(Unit::layer).flat_map(move |layer| {
            layer.fields.iter().filter_map(move |(name, field)| {
                let (group, own) = name.split_once('.')?;
                let groups = || [layer, self.generic.layer()].into_iter().filter_map(|layer| layer.groups.get(group));
                if groups().find(|group| group.when.is_some()).is_some_and(|group| group.is_hidden()) {
                    return None;
                }
                let key = groups().find_map(|group| group.key.as_ref());
                Some((key.map_or_else(|| own.to_owned(), |key| format!("{key}.{own}")), field.many == Some(true)))
            })
        })
    }

    pub fn site_for(&self, host: &str) -> Option<usize> {
        self.hosts.find(host)
    }

    /// The locale whose words apply to every page.
    pub fn base_locale(&self) -> Option<usize> {
        self.locales.iter().position(|locale| locale.written().any(|pack| pack.base))
    }

    /// The units of a selection, in the order in which they are laid over one another.
    pub fn units(&self, selection: &Selection) -> impl Iterator<Item = &Unit> {
        let base = self.base_locale().filter(|&base| Some(base) != selection.locale);
        let locales = base.into_iter().chain(selection.locale).map(|index| &self.locales[index]);
        let platforms = selection.platforms.iter().map(|&index| &self.platforms[index]);
        [&self.generic]
            .into_iter()
            .chain(locales)
            .chain(platforms)
            .chain(selection.site.map(|index| &self.sites[index]))
            .map(Arc::as_ref)
    }

    /// All that an expression could read on a page with this selection.
    pub fn names(&self, selection: &Selection) -> Names {
        let mut names = Names::clone(&self.generic_names);
        self.units(selection).skip(1).for_each(|unit| names.declare(&unit.files, &mut Vec::new()));
        names.enter(None);
        names
    }

    /// All that an expression in one of a unit's files can read.
    #[cfg(any(feature = "cli", test))]
    pub fn names_in(&self, unit: &Unit, file: &PackFile) -> Names {
        let mut names = Names::clone(&self.generic_names);
        if file.origin.tier() != Tier::Generic {
            names.declare(&unit.files, &mut Vec::new());
        }
        names.enter(Some(file));
        names
    }

    pub fn layer(&self, selection: &Selection) -> Arc<Layer> {
        cached(&self.layers, selection, || {
            let mut merged = Layer::default();
            self.units(selection).for_each(|unit| merged.overlay(unit.layer()));
            merged
        })
    }

    pub fn language(&self, selection: &Selection) -> Arc<Language> {
        // Most sites and platforms add no words, and share their locale's automaton.
        let speaks = |unit: &Unit| unit.written().any(language::has_language);
        let platforms = selection.platforms.iter().copied().filter(|&index| speaks(&self.platforms[index])).collect();
        let speaking =
            Selection { platforms, site: selection.site.filter(|&index| speaks(&self.sites[index])), ..*selection };
        cached(&self.languages, &speaking, || {
            let locales = self.locales.iter().flat_map(|locale| locale.written());
            language::language(&self.units(&speaking).flat_map(Unit::written).collect::<Vec<_>>(), locales)
        })
    }

    /// Only a schema needs it, so no other work waits for it.
    pub fn glossary(&self, selection: &Selection) -> Arc<Glossary> {
        cached(&self.glossaries, selection, || {
            let locales = self.locales.iter().flat_map(|locale| locale.written());
            Glossary::new(&self.units(selection).flat_map(Unit::written).collect::<Vec<_>>(), locales)
        })
    }
}

fn cached<T>(cache: &Mutex<FxHashMap<Selection, Arc<T>>>, key: &Selection, make: impl FnOnce() -> T) -> Arc<T> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.len() >= MAX_CACHED && !cache.contains_key(key) {
        cache.clear();
    }
    cache.entry(key.clone()).or_insert_with(|| Arc::new(make())).clone()
}
