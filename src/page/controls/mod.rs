//! What a person can do on a page: its controls with their roles, names and states, and its forms.

mod control;
mod editor;
mod form;
mod name;
mod role;
mod state;

pub use control::{Control, Controls};
pub use editor::DrawnEditor;
pub use form::forms;
#[cfg(all(test, feature = "browser"))]
pub use role::WIDGET_ROLES;
pub use state::ControlState;
