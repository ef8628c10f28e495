//! Runs what the packs know how to do: answer a cookie banner, and put a product in the cart.

pub mod cart;
mod cart_state;
mod consent;
mod run;

pub use consent::{clear_late_banner, settle_consent};
