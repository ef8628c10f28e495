//! `rules record`: turns a page into a small fixture that is safe to publish, and into a test of it.
//!
//! [`scrub`] takes out form values and secrets, and [`trim`] then all that the page's map does not need.

mod rebuild;
mod scrub;
mod test_entry;
mod trim;

pub use scrub::scrub;
pub use test_entry::TestEntry;
pub use trim::trim;
