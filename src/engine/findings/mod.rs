//! One module for each part of a reading.

mod actions;
mod barriers;
mod cautions;
pub mod content;
mod fields;
pub mod forms;
mod twins;
