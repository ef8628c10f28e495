//! Gives one part of a long page: a section by its id or heading, the passages that answer a query, or an outline.
//!
//! Each file uses only those before it: `error`, `sections`, `reader`, `anchors`, `terms`, `naming`, `rank`,
//! `context`, `passages`, `mentions`, `outline`. A block is known by its place among the page's blocks.

mod anchors;
mod context;
mod error;
mod mentions;
mod naming;
mod outline;
mod passages;
mod rank;
mod reader;
mod sections;
mod terms;

pub use error::LookupError;
pub use mentions::Mention;
pub use outline::{Outline, OutlineEntry};
pub use passages::{Found, Passage};
pub use reader::Reader;
