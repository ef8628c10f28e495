//! Tells what changed on pages since they were last read.
//!
//! Each file uses only those before it: `amounts`, `compare`, `paths`, `names`, `watched`, `subject`, `signs`, `line`,
//! `condition`, `command`, `actions`, `state`, `judge`, `poll`, `rounds`.

mod actions;
mod amounts;
mod command;
mod compare;
mod condition;
mod judge;
mod line;
mod names;
mod paths;
mod poll;
mod rounds;
mod signs;
mod state;
mod subject;
mod watched;

pub use actions::{Actions, Webhook};
pub use command::Command;
pub use condition::Condition;
pub use judge::Judge;
pub use line::Line;
pub use names::is_field;
pub use rounds::{Halt, Watch};
pub use state::Store;
pub use watched::Watched;
