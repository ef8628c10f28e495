//! Moves a page on, and waits until it has come to rest.

mod allowance;
mod navigation;
mod pixels;
mod rest;
mod settle;
mod work;

pub use allowance::{allowing, time_left};
pub use navigation::{Health, clear, navigate, reload, revive, travel};
pub use pixels::were_redrawn;
pub use rest::{await_rest, unfinished};
pub use settle::{Patience, arrive, await_first_page, follow_up, settle_load, watch};
pub use work::{LOADING_LIMIT, STARTING_LIMIT};
