//! Proposes the places on one page where a value may live. Whether a rule holds is for the caller to try.

pub mod data;
pub mod generated;
mod labels;
pub mod lead;
pub mod markup;
pub mod own;
pub mod parts;
mod prompt;
pub mod scoped;
pub mod selectors;
mod typed;
pub mod wanted;

pub use prompt::{Prompt, evaluate};
