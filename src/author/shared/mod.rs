//! What several `rules` commands need: the packs in hand, their rules, a page to ask, and words for its values.

mod eval;
pub mod inventory;
pub mod show;
pub mod workspace;
