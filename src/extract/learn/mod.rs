//! Learns expressions from values that pages are known to have.
//!
//! `search` proposes places generously, for `rules suggest` too. Only a rule that, when run, gives every example is
//! kept, and of those the one that is likeliest to hold on pages that were not seen.

mod cards;
mod example;
mod field;
mod guard;
mod learnt;
mod page;
mod records;
mod rows;
pub mod search;
mod trial;
mod weigh;

pub use example::Example;
pub use learnt::{Learnt, unpacked};
