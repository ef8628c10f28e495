//! The DevTools protocol on its pipe or socket.

mod connection;
mod pipe;
mod socket;
mod values;

pub use connection::{BROWSER, Connection, Event, FOREIGN_IDS};
pub use pipe::Pipe;
pub use socket::Received;
#[cfg(feature = "inspect")]
pub use values::items;
pub use values::{headers, text};
