//! Keeps secrets, and what was typed in confidence, from coming back.

mod gate;
#[cfg(feature = "inspect")]
pub mod redact;
mod secrets;
mod typed;

pub use gate::Gate;
pub use secrets::{Secrets, spellings};
pub use typed::{BLANK, Privacy, TELLING_CHARS, UNIQUE_CHARS};
