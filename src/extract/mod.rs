//! Turns a page into the data that a caller asks for, with no model.

mod expressions;
mod extraction;
mod extractor;
pub mod learn;
mod schema;
mod tables;

pub use expressions::Expressions;
pub use extraction::{ExtractError, Extraction};
pub use extractor::Extractor;
pub use learn::{Example, Learnt};
