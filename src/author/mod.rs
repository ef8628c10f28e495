//! The pack author's tools: the work behind each `rules` command. Flags and printing are in `cli`.
//!
//! A pack is started by `new`, given rules by `suggest` and `fit`, and given tests by `record`; `edit` changes its file.
//! `check`, `test`, `explain` and `drift` judge it, and `installed` keeps it in the config folder.

mod check;
mod drift;
pub mod edit;
mod explain;
mod fit;
pub mod installed;
pub mod learnt;
pub mod new;
pub mod record;
mod reference;
mod shared;
mod suggest;
pub mod test;

pub use crate::extract::learn::search::Prompt;
pub use check::check;
pub use drift::Drift;
pub use explain::{Detail, Explanation};
pub use fit::{Request as FitRequest, fit};
pub use reference::{reference, schema};
pub use shared::workspace::{Workspace, root_of, shown};
pub use suggest::{Sample, Suggestions, suggest};
