//! Moves a page on, and waits until it has come to rest.

mod navigation;
mod settle;

pub use navigation::{Health, clear, navigate, reload, revive, travel};
pub use settle::{Patience, arrive, await_first_page, settle_load, watch};
