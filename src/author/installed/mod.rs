//! `rules add`, `list` and `remove`: the packs in the user's config folder, which every `pagelens` command loads.

mod add;
mod ledger;
mod listing;
mod offer;
mod remove;

pub use add::add;
pub use listing::list;
pub use remove::remove;
