//! What the `inspect` toolset needs of the browser: logs, routes, the debugger, page tools and a person's input.
//!
//! A page has none of it until [`start_recording`] is called. Its popups then share its [`records`], since they often
//! share its process, and so its pauses.

mod archive;
pub mod debugger;
mod examine;
mod page_tools;
mod person;
mod probe;
mod records;
mod script;
mod traffic;

pub use archive::Archive;
pub use examine::{accessibility, examine, metrics};
pub use page_tools::{call_page_tool, page_tools};
pub use person::{Picker, Reply, has_window};
pub use probe::{records, start_recording};
pub use records::amendment::Amendment;
pub use records::console::Level;
pub use records::debugger::{Breakpoint, Exceptions, Frame, Pause, Script, Step};
pub use records::requests::{Body, Exchange, Headers, is_binary};
pub use records::rewrite::Rewrite;
pub use records::routes::{Kept, Mock, Route, RouteEffect, Routes};
pub use records::timing::PageLoad;
pub use records::values::Outcome;
pub use script::{evaluate, evaluate_paused};
pub use traffic::{apply_routes, cookie_header, is_of, response_body, send_routes};

pub use crate::browser::protocol::{items, text};
