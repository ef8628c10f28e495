//! The MCP front end: one [`Server`] for each client, offering the table of tools.

mod admission;
#[cfg(feature = "http")]
mod handles;
mod line;
mod progress;
mod server;
#[cfg(feature = "http")]
pub(crate) mod sessions;
mod stream;
mod wording;

pub use server::Server;
#[cfg(feature = "http")]
pub(crate) use {admission::Admission, handles::ARGUMENT as HANDLE, line::Line, stream::NEEDS_INITIALIZE};
