//! The calls behind the `inspect` toolset.
//!
//! These show what a map leaves out, so each piece of a page passes a redactor before it is cut or searched.

mod accessibility;
mod debugger;
mod element;
mod guards;
mod har;
mod logs;
mod markup;
mod outcome;
mod page;
mod page_tools;
mod person;
mod route_checks;
mod routes;
mod script;
mod traffic;

pub use accessibility::accessibility;
pub use debugger::{Debugging, debug};
pub use element::{Examination, Subject, examine};
pub use logs::{Filter, LoggedRequest, Logs, Requested, console_log, logged_request, network_log};
pub use page::{links, performance, resources, robots, status};
pub use page_tools::{call_page_tool, page_tools};
pub use person::{Request, ask_person};
pub use routes::{ListedRoute, RouteList};
pub use script::evaluate;
#[cfg(feature = "plasmate")]
pub use script::evaluate_to_value;
pub use traffic::{Changes, replay};

pub use crate::browser::inspect::{Amendment, Breakpoint, Exceptions, Level, Mock, Rewrite, Route, RouteEffect, Step};
