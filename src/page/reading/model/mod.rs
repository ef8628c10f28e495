//! The structure of a block: its inlines, cells or lines of code, and the lists, quotes and tabs that it stands in.
//!
//! Every output is written from this, so none reads the tree on its own.

mod code;
mod icon;
mod inline;
mod line;
mod list;
mod picture;
mod script;
mod tab;
mod table;
mod tex;

pub use inline::{Content, Gap, Inline, Weight};
pub use line::Detail;
pub use list::{Container, Label};
pub use picture::pictures_among;
pub(super) use {list::Lists, tab::Tabs, table::Tables};
