//! Where packs are kept, and the handle that loads and reloads them.

pub mod files;
mod folders;
mod packs;
mod triage;

pub use packs::{PackError, Packs};
#[cfg(feature = "cli")]
pub use {folders::Found, packs::Plan, triage::Loaded};
