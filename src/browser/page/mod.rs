//! What one tab shows, as the protocol has it: its commands, its events and its frames.

mod commands;
mod documents;
mod events;
mod frames;
mod host;

pub use commands::Page;
pub(super) use commands::hindrance;
pub use documents::{Document, decode};
pub use events::{Dialog, Notice};
#[cfg(feature = "inspect")]
pub use events::{Observer, Shared, State};
pub use frames::OBJECTS;
pub use host::Host;
