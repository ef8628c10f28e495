//! Makes text fit to print: on one line, harmless to a model, and without credentials.

mod inert;
#[cfg(feature = "browser")]
mod printable;
mod script;
#[cfg(feature = "browser")]
mod scrub;
#[cfg(feature = "browser")]
pub mod secret_names;
mod tidy;

pub use inert::{inert, inert_literal};
#[cfg(feature = "browser")]
pub use printable::printable;
pub use script::Shift;
#[cfg(feature = "browser")]
pub use scrub::scrub;
pub use tidy::{Tidy, clip, tidy};
