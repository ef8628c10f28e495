//! Turns pack files into a checked [`RuleSet`]. Never looks at a page.
//!
//! Each rule has two types: as [`written`] in YAML, and compiled into a [`Layer`]. For one page the generic,
//! locale, platform and site layers are merged by name. [`Packs`] is the handle that programs hold.

#[cfg(test)]
mod built_in_tests;
mod chains;
mod compile;
mod definition;
mod file;
pub mod files;
mod folders;
mod hosts;
mod language;
mod layer;
mod migrate;
mod names;
mod origin;
mod packs;
mod set;
mod template;
mod triage;
mod unit;
pub mod written;
pub mod yaml;

pub use layer::{Barrier, Field, Group, Layer, Named, Rows, Rule, Scorer, Signal, Step};
pub use origin::{Origin, Tier};
pub use packs::{PackError, Packs};
pub use set::{RuleSet, Selection};
pub use template::{Piece, Template};
pub use unit::Unit;
pub use yaml::screen;
#[cfg(feature = "cli")]
pub use {
    file::PackFile, folders::Found, hosts::Hosts, names::Names, names::slot::spelled, packs::Plan, triage::Loaded,
};
