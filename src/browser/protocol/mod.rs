//! The DevTools protocol on its pipe or socket.

mod connection;
mod pipe;
mod socket;
mod values;

pub use connection::{BROWSER, Connection, Event, FOREIGN_IDS};
pub use pipe::Pipe;
pub use socket::Received;
pub use values::{headers, items, text};
