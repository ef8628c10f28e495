//! Plasmate's Semantic Object Model: the whole page as regions of typed elements, with no budget.
//!
//! The controls, their names and what counts as hidden are the map's.

mod attributes;
mod build;
mod controls;
mod hints;
mod model;
mod regions;
mod select;
mod structured;
mod texts;

pub(crate) use build::{build, hashed_id};
#[cfg(feature = "browser")]
pub(crate) use model::Unwritten;
pub use model::{Element, Meta, Region, Som};
pub(crate) use select::{matches_nothing, part};
