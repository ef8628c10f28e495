//! Turns pack files into a checked [`RuleSet`]. Never looks at a page.
//!
//! Each rule has two types: as [`written`] in YAML, and compiled into a [`Layer`]. For one page the generic,
//! locale, platform and site layers are merged by name. [`Packs`] is the handle that programs hold.

#[cfg(test)]
mod built_in_tests;
mod file;
mod glossary;
mod hosts;
mod layer;
mod migrate;
mod names;
mod origin;
mod set;
mod store;
mod unit;
pub mod written;
pub mod yaml;

pub use glossary::{Glossary, Measure, Side};
pub use layer::template::{Piece, Template};
pub use layer::{Barrier, Field, Group, Layer, Named, Rows, Rule, Scorer, Signal, Step};
pub use names::Names;
pub use names::slot::SAID_ONCE;
pub use origin::{Origin, Tier};
pub use set::{RuleSet, Selection};
pub use store::{PackError, Packs, files};
pub use unit::Unit;
pub use yaml::screen;
#[cfg(feature = "cli")]
pub use {
    file::PackFile,
    hosts::Hosts,
    names::slot::spelled,
    store::{Found, Loaded, Plan},
};
