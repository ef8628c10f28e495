//! What one tab shows, as the protocol has it: its commands, its events and its frames.

mod access;
mod commands;
mod delivery;
mod documents;
mod emulator;
mod events;
mod files;
mod frames;
mod host;
mod interception;
mod leaving;
mod overrides;
mod reaction;
mod request;
mod tenure;
mod traffic;
mod vetting;

pub use commands::Page;
pub(super) use commands::hindrance;
pub use documents::{Document, decode};
pub use emulator::Emulator;
pub use events::{Dialog, Notice, State};
#[cfg(feature = "inspect")]
pub use events::{Observer, Shared};
pub use files::FilePolicy;
#[cfg(feature = "inspect")]
pub use files::{Held, held_responses, is_response};
pub use frames::OBJECTS;
pub use host::Host;
pub use reaction::{Message, Pixels, Reaction, Unfinished};
pub use request::{Fate, OpenRequest, RequestReport, Resource, is_write};
pub use tenure::Tenure;
pub use traffic::{Break, OVERDUE, Traffic, is_answer_without_page};
