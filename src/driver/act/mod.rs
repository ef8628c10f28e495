//! Sends input to a page as a person would: wait until the control can be reached, act, watch the reaction, read back.

mod choices;
mod clear;
mod dialog;
mod drag;
mod dropdown;
mod field;
mod fit;
mod keyboard;
mod likeness;
mod mouse;
mod named;
mod perform;
mod reading;
mod ready;
mod select;
mod slider;
mod tick;
mod typing;
mod upload;

pub use dialog::{act_in_dialog, answer_dialog, dismiss_dialogs};
pub use keyboard::{chord, leave, writes};
pub use mouse::scroll;
pub use named::{Lookup, is_suggested};
pub use perform::{Performed, perform, perform_anywhere};
pub use reading::whole_text;
pub use ready::READY_LIMIT;
pub use tick::position;
pub use typing::mind_typing;
pub use upload::uploadable;
