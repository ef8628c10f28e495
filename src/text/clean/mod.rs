//! Makes text fit to print: on one line, harmless to a model, and without credentials.

mod inert;
#[cfg(feature = "mcp")]
mod scrub;
mod tidy;

pub use inert::inert;
#[cfg(feature = "mcp")]
pub use scrub::scrub;
pub use tidy::{Tidy, clip, tidy};
