//! Which addresses belong to a crawl.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;
use url::Url;

use super::address::{Address, site_of};
use super::lore::Lore;
use super::{AddressPattern, Outcome, Plan};

/// The number of a site among those of the start addresses.
pub type LaneId = u32;

pub struct Scope {
    pub lore: Lore,
    /// A start address that redirects adds a name for its site.
    sites: RwLock<FxHashMap<String, LaneId>>,
    include: Vec<AddressPattern>,
    exclude: Vec<AddressPattern>,
}

impl Scope {
    pub fn new(plan: &Plan, lore: Lore) -> Self {
        let mut sites = FxHashMap::default();
        for start in &plan.starts {
            let next = sites.len() as LaneId;
            sites.entry(site_of(start).to_owned()).or_insert(next);
        }
        Self { lore, sites: sites.into(), include: plan.include.clone(), exclude: plan.exclude.clone() }
    }

    pub fn adopt(&self, site: &str, lane: LaneId) {
        self.sites.write().unwrap_or_else(PoisonError::into_inner).entry(site.to_owned()).or_insert(lane);
    }

    /// None for an address of another site.
    pub fn lane_of(&self, url: &Url) -> Option<LaneId> {
        self.sites.read().unwrap_or_else(PoisonError::into_inner).get(site_of(url)).copied()
    }

    /// Why an address of the site is never opened.
    pub fn bar(&self, address: &Address) -> Option<Outcome> {
        if self.lore.acting.is_match(address.target()) {
            Some(Outcome::Acting)
        } else if self.excludes(&address.url) {
            Some(Outcome::Excluded)
        } else {
            self.lore.file.is_match(address.url.path()).then_some(Outcome::File)
        }
    }

    pub fn may_open(&self, url: &Url) -> bool {
        let is_barred = || Address::new(url.clone(), &self.lore, true).is_none_or(|own| self.bar(&own).is_some());
        self.lane_of(url).is_some() && !is_barred()
    }

    /// Whether the patterns ask for its record.
    pub fn wants(&self, url: &Url) -> bool {
        (self.include.is_empty() || self.include.iter().any(|pattern| pattern.matches(url))) && !self.excludes(url)
    }

    fn excludes(&self, url: &Url) -> bool {
        self.exclude.iter().any(|pattern| pattern.matches(url))
    }
}
