//! Searches of a whole document, each for one shape: amounts, labels, images, repeats, modal layers.

mod amount;
mod cover;
mod image;
mod label;
mod repeat;
mod spread;

pub use amount::{amounts, money_in};
pub use cover::Veil;
pub use image::image_address;
pub use label::{caption, labelled};
pub use repeat::{alike, repeats};
pub use spread::{Scope, Spread};
