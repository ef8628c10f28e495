//! Searches of a whole document, each for one shape: amounts, labels, images, repeats, rows, modal layers.

mod amount;
mod cover;
mod image;
mod label;
mod pairs;
mod phrase;
mod repeat;
pub mod row;
pub mod scene;
mod series;
mod spread;
mod tabs;
mod undrawn;

pub use amount::{amounts, money_in};
pub use cover::Cover;
pub use image::image_address;
pub use label::{caption, labelled};
pub use pairs::pairs;
pub use phrase::phrases;
pub use repeat::{alike, has_twin, repeats};
pub use series::{Series, runs, series, takes_entry};
pub use spread::{Scope, Spread};
pub use tabs::tab_panels;
pub use undrawn::undrawn_rows;
