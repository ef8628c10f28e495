//! The calls of a session, the deadline that each has, and how its answer is put together.

mod address;
mod batch;
mod calls;
mod deadline;
mod doing;
mod downloads;
mod emulating;
mod extracting;
mod form;
mod guest;
#[cfg(feature = "awp")]
mod landing;
mod leaving;
mod looking;
mod pictures;
#[cfg(feature = "cli")]
mod rendering;
mod sending;
#[cfg(feature = "som")]
mod som;
pub(super) mod telling;
#[cfg(test)]
mod tests;
mod traces;
mod unread;
mod values;
mod waiting;

pub use address::address;
pub use calls::{OnTab, Session};
pub use pictures::{Extent, Image, Shot};
#[cfg(feature = "som")]
pub use som::SomRefs;
