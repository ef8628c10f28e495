//! Makes text fit to print: on one line, harmless to a model, and without credentials.

mod cards;
#[cfg(feature = "browser")]
mod code;
mod inert;
mod places;
#[cfg(feature = "browser")]
mod printable;
mod quote;
mod script;
#[cfg(feature = "browser")]
mod scrub;
#[cfg(feature = "browser")]
pub mod secret_names;
mod tidy;

pub use cards::{cards_in, is_card_number};
#[cfg(feature = "browser")]
pub use code::{Pair, Redaction};
pub use inert::{inert, inert_literal};
pub use places::{JOINT, merged, replace_places};
#[cfg(feature = "browser")]
pub use printable::printable;
pub use quote::quote;
pub use script::Shift;
#[cfg(feature = "browser")]
pub use scrub::{keys_in, scrub, scrub_sparingly, scrub_with};
pub use tidy::{Tidy, clip, tidy};
