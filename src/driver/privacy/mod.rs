//! Keeps secrets, and what was typed in confidence, from coming back.

mod confidence;
mod confidences;
mod gate;
mod markup;
#[cfg(feature = "inspect")]
pub mod redact;
mod secrets;
#[cfg(feature = "inspect")]
pub mod sent;
mod spelling;
mod typed;

pub use confidence::{TELLING_CHARS, UNIQUE_CHARS, is_distinctive};
pub use confidences::{BLANK, Confidences};
pub use gate::Gate;
#[cfg(feature = "inspect")]
pub use markup::is_confidential;
pub use markup::mask_values;
pub use secrets::Secrets;
pub use spelling::spellings;
pub use typed::Privacy;
