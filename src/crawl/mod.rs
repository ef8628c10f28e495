//! Goes through a site, page by page.
//!
//! `run` hands tasks from the `frontier` to `fetch` and then to `reading`, as fast as each site's `lanes` allow. Those
//! two work side by side and change nothing. `settle` takes in what they found, and the `journal` makes it last.

mod address;
mod copies;
mod error;
mod fetch;
mod frontier;
mod journal;
mod lanes;
mod links;
mod lore;
mod outcome;
mod pattern;
mod plan;
mod reading;
mod record;
mod run;
mod scope;
mod settle;
mod sink;
mod sitemaps;
mod store;
mod task;
mod traps;
mod way;

pub use error::CrawlError;
pub use journal::{Files, Journal};
pub use outcome::{Outcome, Tally};
pub use pattern::AddressPattern;
pub use plan::{Follow, Plan, Reader, Sitemaps};
pub use record::Form;
pub use run::{Ending, News, crawl};
