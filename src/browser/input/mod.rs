//! What a person does to a page: keys, the mouse and the wheel.

mod keyboard;
mod pointer;
mod scroll;

pub use keyboard::{Chord, erase, press, type_text};
pub use pointer::{Aim, Obstacle, drag, rest_mouse};
pub use scroll::scroll;
