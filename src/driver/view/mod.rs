//! A snapshot as the rules read it, with refs that stay with their controls from one look to the next.

mod appearance;
mod attention;
mod counter;
mod diff;
mod edit;
mod evidence;
mod excerpts;
mod formats;
pub mod identity;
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
mod setting;
mod study;
mod tallies;

use crate::page::{row, scene};

pub use crate::render::Query;
pub use counter::Counter;
pub use diff::Diff;
pub use look::{Goal, Item, Spot, View, off_thread, parse_selector};
pub use memory::Memory;
pub use pages::{page_among, paginate, verbatim_excerpt};
pub use refs::Absent;
