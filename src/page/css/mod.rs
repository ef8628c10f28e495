//! Reads a file's `<style>` rules and inline styles, with cssparser. A browser does this for live pages.
//!
//! It knows the syntax and the order of the cascade, and nothing of what a property does.

mod cascade;
mod declaration;
#[cfg(feature = "cli")]
mod linked;
mod media;
mod missing;
mod sheet;
mod value;

pub use cascade::{Weighed, cascade};
pub use declaration::{Declaration, declarations};
#[cfg(feature = "cli")]
pub use linked::LinkedSheets;
pub use sheet::{Sheet, rules, sheets};
pub use value::{Value, fraction, pixels};
