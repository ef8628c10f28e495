//! What must hold of each of our parsers for any input. A check panics where it does not.
//!
//! The targets in `tests/fuzz` run these under libFuzzer, and `seeded` runs them in every test run.

mod pages;
mod rules;
#[cfg(test)]
mod seeded;
mod values;

pub use pages::{json, mhtml, page, snapshot, style, tokenizer};
pub use rules::{expression, pack, plan};
pub use values::{amounts, dates};

static PACKS: std::sync::LazyLock<crate::Packs> = std::sync::LazyLock::new(crate::Packs::embedded);
