//! The pack author's tools: the work behind each `rules` command. Flags and printing are in `cli`.

mod check;
mod drift;
pub mod edit;
mod eval;
mod explain;
mod fit;
mod generated;
pub mod installed;
mod inventory;
pub mod new;
pub mod record;
mod reference;
pub mod schema;
mod show;
mod suggest;
pub mod test;
mod workspace;

pub use check::check;
pub use drift::Drift;
pub use eval::Prompt;
pub use explain::{Detail, Explanation};
pub use fit::{Request as FitRequest, fit};
pub use reference::reference;
pub use suggest::{Sample, Suggestions, suggest};
pub use workspace::{Workspace, root_of, shown};
