//! Turns bytes into a snapshot, within limits.

mod bytes;
mod error;
mod gathered;
mod html;
mod limits;
mod mhtml;
mod open;
mod stored;
mod tokenize;

pub use error::PageError;
pub use limits::Limits;
