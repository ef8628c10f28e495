//! Works out which controls a form's names and values mean, and what to do to each. It sends no input.

mod fields;
mod lookup;
mod steps;
mod submit;

pub use lookup::Lookup;
pub use steps::is_suggested;
