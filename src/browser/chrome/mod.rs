//! A whole browser: its process, and its cookie jars.

mod context;
mod log;
mod process;
mod running;
mod trust;

pub use context::{Context, Cookie};
pub use process::Launch;
pub use running::Chrome;
