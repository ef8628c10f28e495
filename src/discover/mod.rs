//! What a site publishes for programs: ARD catalogs, `llms.txt`, sitemaps and robots.txt. No browser takes part.
//!
//! `probe` fetches within the limits, `catalog`, `llms` and `sitemap` each read one format, `ard` and `sitemaps` know
//! where to look, and `site` and `policy` make the two reports.

mod ard;
mod catalog;
mod check;
mod llms;
mod policy;
mod probe;
mod site;
pub mod sitemap;
mod sitemaps;

pub use policy::{CrawlPolicy, crawl_policy};
pub use probe::Errand;
pub use site::{Discovery, discover};
