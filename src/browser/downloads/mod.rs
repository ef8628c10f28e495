//! Keeps what pages download, and follows each download to its end.
//!
//! Chromium writes a download under its id, straight into the folder. Only a whole one is then given its name.

mod folder;
mod ledger;
mod name;
mod saver;

pub use folder::Folder;
pub use ledger::{Charge, Download, Downloads, Stage};
pub use saver::{Saver, Savers};
