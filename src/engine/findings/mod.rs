//! One module for each part of a reading.

mod actions;
mod barriers;
mod cautions;
pub mod content;
mod fields;
mod folds;
pub mod forms;
pub mod groups;
mod limits;
mod passages;
mod repeats;
pub mod retry;
mod rows;
mod titles;
mod twins;
mod units;
