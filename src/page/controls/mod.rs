//! What a person can do on a page: its controls with their roles, names and states, and its forms.

mod control;
mod drag;
mod dropdown;
mod editor;
mod face;
mod find;
mod form;
mod hover;
mod implied;
mod label;
mod name;
mod role;
mod shape;
mod state;
mod widgets;

pub use control::{Control, Controls, Gesture};
pub use editor::DrawnEditor;
pub use form::forms;
pub use name::whereabouts;
pub use role::WIDGET_ROLES;
pub use state::ControlState;
pub use widgets::Widgets;
