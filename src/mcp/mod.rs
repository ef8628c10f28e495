//! The MCP front end: one [`Server`] for each client, offering the table of tools.

mod server;
mod wording;

pub use server::Server;
