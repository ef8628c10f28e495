//! The calls on a session's cookies and web storage. They work on the active tab's, and only on hosts that the
//! address policy allows.

mod cookies;
mod jar;
mod outcome;
mod state;
mod usage;
mod web;
#[cfg(feature = "awp")]
mod whole;

pub use cookies::{clear_cookies, list_cookies, set_cookie};
pub use state::{export_state, import_state, is_confidential};
pub use usage::{Share, Usage};
pub use web::{clear_items, list_items, set_item};
#[cfg(feature = "awp")]
pub use whole::{CookieFilter, remove_cookies, whole_cookies};
