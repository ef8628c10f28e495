//! What a page shows, as a snapshot or as a picture.

mod listeners;
mod screenshot;
mod stamp;
mod tree;
mod unmarked;

pub use screenshot::{Picture, Screenshot, screenshot};
pub(super) use stamp::pulse;
pub use stamp::{Pulse, Stamp, capture, stamp};
