//! A snapshot as the rules read it, with refs that stay with their controls from one look to the next.

mod counter;
mod diff;
mod find;
pub mod identity;
mod ids;
mod look;
mod memory;
mod pages;
mod refs;
mod study;

pub use counter::Counter;
pub use diff::Diff;
pub use find::Query;
pub use look::{Goal, Item, Spot, View, off_thread, parse_selector};
pub use memory::Memory;
pub use pages::{excerpt, page_among, paginate, verbatim_excerpt};
