//! Turns bytes into a snapshot, within limits. `readers` has the table of formats.

mod error;
mod html;
mod input;
mod limits;
mod mhtml;
mod open;
mod plain;
mod readers;
mod stored;

pub use error::PageError;
pub use limits::Limits;
#[cfg(feature = "http")]
pub use readers::media_type;
