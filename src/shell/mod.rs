//! The front end for shells and scripts: the table of tools, one JSON line each way.
//!
//! A daemon keeps a session between commands, and each command reaches it by a [`Link`]. `serve --protocol json` speaks
//! the same lines on standard input and output.

mod daemon;
mod exchange;
mod lines;
mod link;
mod place;
mod wording;

pub use daemon::{Daemon, EMULATE, Greeting};
pub use exchange::{Order, Reply};
pub use lines::serve_stdio;
pub use link::Link;
pub use place::{Place, SessionError};
pub use wording::with_command_names;
