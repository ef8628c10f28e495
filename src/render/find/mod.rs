//! Searches a page's controls by words and filters, and its text by words. A file and a live page share it.

mod filters;
mod groups;
mod ids;
mod matches;
mod query;
mod search;
mod words;

pub use ids::{Ids, Listed};
pub use matches::{Match, Matches};
pub use query::Query;
