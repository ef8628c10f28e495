//! The DevTools protocol on its socket.

mod connection;
mod socket;
mod values;

pub use connection::{BROWSER, Connection, Event};
#[cfg(feature = "inspect")]
pub use values::items;
pub use values::{headers, text};
