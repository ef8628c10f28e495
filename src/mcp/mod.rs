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
#[cfg(feature = "plasmate")]
pub(crate) use stream::InOrder;
#[cfg(any(feature = "http", feature = "plasmate"))]
pub(crate) use {admission::Admission, line::Line};
#[cfg(feature = "http")]
pub(crate) use {handles::ARGUMENT as HANDLE, stream::NEEDS_INITIALIZE};
