//! Makes text fit to print: on one line, harmless to a model, and without credentials.

mod inert;
mod script;
#[cfg(feature = "browser")]
mod scrub;
#[cfg(feature = "browser")]
pub mod secret_names;
mod tidy;

pub use inert::inert;
pub use script::Shift;
#[cfg(feature = "browser")]
pub use scrub::scrub;
pub use tidy::{Tidy, clip, tidy};
