//! A session's side of plans: it records what it does as steps, and takes the steps of a plan.

mod matching;
mod recording;
mod taking;
mod trace;

pub use recording::Recording;
pub use taking::{Taken, last_page, look_again, take_step, vet_step};
