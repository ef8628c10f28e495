//! Sends input to a page as a person would: wait until the control can be reached, act once, watch the reaction.

mod dialog;
mod fit;
mod keyboard;
mod mouse;
mod perform;
mod ready;
mod select;
mod upload;

pub use dialog::{act_in_dialog, answer_dialog, dismiss_dialogs};
pub use keyboard::{chord, leave, press_anywhere, writes};
pub use mouse::scroll;
pub use perform::perform;
pub use ready::READY_LIMIT;
pub use upload::uploadable;
