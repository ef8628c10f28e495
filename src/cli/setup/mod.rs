//! The commands that help to set pagelens up on a machine.

pub mod completions;
pub mod config;
pub mod doctor;
pub mod lasting;
