//! What a page shows, as a snapshot or as a picture.

mod cut_end;
mod lacks;
mod listeners;
mod pulse;
mod screenshot;
mod stamp;
mod tree;
mod unmarked;

pub(super) use pulse::pulse;
pub use pulse::{Attention, Pulse};
pub use screenshot::{Picture, Screenshot, screenshot};
pub use stamp::{Stamp, capture, stamp};
