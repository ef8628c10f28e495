//! Goes through a site, page by page.
//!
//! `dispatch` hands tasks from the `frontier` to `fetch`, as fast as each site's `lanes` allow, and `answers` hands the
//! pages on to `reading`. Fetching and reading go side by side and change nothing. `settle` takes in what they found,
//! and the `journal` makes it last.

mod address;
mod answers;
mod copies;
mod dispatch;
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
