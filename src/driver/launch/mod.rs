//! The browser that sessions share, and what it may do.

mod attaching;
mod browser;
mod emulation;
#[cfg(feature = "inspect")]
mod har_file;
mod options;

pub use browser::Browser;
pub use options::{BrowserOptions, Consent, Recycling};
