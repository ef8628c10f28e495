//! A whole browser: its process, and its cookie jars.

mod borrowing;
mod confinement;
mod context;
mod loan;
mod log;
mod process;
mod remote;
mod running;
mod trust;

pub use borrowing::PersonsTab;
pub use context::{Context, Cookie};
pub use loan::Loan;
pub use process::Launch;
#[cfg(feature = "lightpanda")]
pub use process::Sweeper;
pub use remote::{CdpHeader, Remote};
pub use running::Chrome;
