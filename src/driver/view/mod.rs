//! A snapshot as the rules read it, with refs that stay with their controls from one look to the next.

mod appearance;
mod attention;
mod counter;
mod diff;
mod edit;
mod evidence;
mod excerpts;
mod find;
mod formats;
pub mod identity;
mod ids;
mod known;
mod look;
mod memory;
mod numbers;
mod order;
mod pages;
mod pairing;
mod refs;
#[cfg(test)]
mod refs_tests;
mod row;
mod scene;
mod setting;
mod study;
mod tallies;

pub use counter::Counter;
pub use diff::Diff;
pub use find::Query;
pub use look::{Goal, Item, Spot, View, off_thread, parse_selector};
pub use memory::Memory;
pub use pages::{page_among, paginate, verbatim_excerpt};
pub use refs::Absent;
