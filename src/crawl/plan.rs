//! What a crawl is asked to do.

use std::time::Duration;

use serde_json::Value;
use url::Url;

use super::{AddressPattern, Form};
use crate::{PageAnalysis, Snapshot};

#[derive(Debug, Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Follow {
    /// Every link that stays on the site
    #[default]
    Links,
    /// A list through its pages to each item. Only the items are written
    Items,
    /// Only the way to each next page
    Pages,
}

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Sitemaps {
    /// Their pages, and those that links lead to
    #[value(alias = "include")]
    Use,
    /// Their pages, and no link
    Only,
    /// Read none
    Skip,
}

/// Makes of a page what its record holds.
pub trait Reader: Send + Sync {
    fn analyse<'p>(&self, page: &'p Snapshot) -> PageAnalysis<'p>;
    /// The output and a warning, or why there is none.
    fn output(&self, page: &PageAnalysis) -> Result<(Value, Option<String>), String>;
}

pub struct Plan {
    pub starts: Vec<Url>,
    pub follow: Follow,
    pub sitemaps: Sitemaps,
    /// Of the records, over all runs.
    pub limit: Option<u64>,
    pub depth: Option<u32>,
    pub include: Vec<AddressPattern>,
    pub exclude: Vec<AddressPattern>,
    /// If not empty, the only types of page that are written.
    pub types: Vec<String>,
    /// Requests at once to one site.
    pub concurrency: usize,
    /// The pause after each page of a site, in place of the usual pace.
    pub delay: Option<Duration>,
    pub form: Form,
    pub reader: Box<dyn Reader>,
    /// The output is an extraction.
    pub extracts: bool,
    /// That extraction is of a list's rows.
    pub takes_rows: bool,
    /// It is of one kind of page, and gives nothing on any other.
    pub knows_items: bool,
    /// Records name their page's type, which not every output needs worked out.
    pub tells_type: bool,
}

impl Plan {
    /// Whether the sitemaps' word is all that is wanted, so that their pages need not be opened.
    pub fn only_lists(&self) -> bool {
        self.sitemaps == Sitemaps::Only && matches!(self.form, Form::Addresses) && self.types.is_empty()
    }
}
