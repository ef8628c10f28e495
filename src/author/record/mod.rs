//! `rules record`: turns a page into a small fixture that is safe to publish, and into a test of it.
//!
//! [`scrub`] takes out form values and secrets, [`for_publishing`] also what is personal, and [`trim`] then all that
//! the page's map does not need.

mod publish;
mod rebuild;
mod scrub;
mod test_entry;
mod trim;

pub use publish::for_publishing;
pub use scrub::scrub;
pub use test_entry::TestEntry;
pub use trim::trim;
