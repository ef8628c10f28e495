//! `pagelens watch`, on pages that change under it.

mod actions;
mod output;
mod polling;
mod shop;
mod state;
mod troubles;
mod values;
