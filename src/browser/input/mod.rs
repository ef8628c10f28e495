//! What a person does to a page: keys, the mouse and the wheel.

mod chord;
mod clipboard;
mod drag;
mod keyboard;
mod layout;
mod list;
mod pointer;
mod scroll;

pub use chord::{Chord, Transfer};
pub use clipboard::Clipboard;
pub use drag::Grip;
pub use keyboard::{MAX_KEYSTROKES, erase, press, type_text};
pub use pointer::{Aim, Click, Obstacle, click_window, rest_mouse, window_size};
pub use scroll::scroll;
