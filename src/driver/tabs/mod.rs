//! The tabs of a session: which one a call works in, popups coming and going, and what is left after a failure.

pub mod borrowing;
pub mod downloads;
mod guest;
mod home;
mod list;
mod popups;
#[cfg(feature = "inspect")]
mod recording;
mod recovery;
mod recycle;
#[cfg(feature = "storage")]
pub mod seed;
mod witness;

pub use guest::Guest;
pub use list::{Tabs, Terms, no_page};
pub use popups::catch_up;
#[cfg(feature = "inspect")]
pub use recording::Recording;
pub use recovery::recover;
pub use recycle::recycle_if_due;
pub use witness::{Deed, Recorder};
