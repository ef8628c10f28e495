//! Serves shadow-web's users: a new selector for a broken one, a page with its controls marked, and a model's help.
//!
//! The choosing is done by the matcher of plans. Nothing here starts a browser, or fetches what a page names.

mod clues;
mod compress;
mod flags;
mod fragment;
mod label;
mod model;
mod repair;
mod reply;
mod selector;

pub use compress::compress;
pub use flags::ModelFlags;
pub use model::Endpoint;
pub use repair::{Case, Request, Unhealed};
