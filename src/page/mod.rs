//! A page as data.
//!
//! A [`Snapshot`] is the tree, the same for a file and a live page. A [`Document`] is that tree as a reader
//! meets it: sight, text, blocks and controls. [`embedded`] reads the data that is meant for machines.
//! This module knows formats, and nothing of what pages mean.
//!
//! Each part uses only those before it: `snapshot`, `markup`, `parse`, `css`, `sight`, `reading`, `controls`, `document`,
//! `finders`, `embedded`.

mod controls;
mod css;
mod document;
pub mod embedded;
mod finders;
mod markup;
mod parse;
mod reading;
mod sight;
mod snapshot;

#[cfg(feature = "browser")]
pub use controls::DrawnEditor;
pub use controls::{Control, ControlState, Gesture, WIDGET_ROLES, Widgets, forms, whereabouts};
#[cfg(feature = "cli")]
pub use css::LinkedSheets;
pub use document::Document;
pub use finders::{
    Cover, Scope, Series, Spread, alike, amounts, caption, has_twin, image_address, labelled, money_in, pairs, phrases,
    repeats, row, runs, scene, series, tab_panels, takes_entry, undrawn_rows,
};
pub use markup::{Markup, Markups};
#[cfg(any(test, fuzzing))]
pub use parse::assert_parses_like_html5ever;
#[cfg(feature = "pdf")]
pub use parse::isolate_pdfs;
#[cfg(feature = "http")]
pub use parse::media_type;
pub use parse::{Arrival, FileLabel, Limits, PageError, refusal_page};
pub use reading::{
    Block, BlockKind, Container, Content, Detail, Gap, Inline, Label, Layout, Slot, Weight, all_cells, is_table_row,
    pictures_among, section, table_of,
};
pub use sight::{Marks, Sight};
#[cfg(feature = "browser")]
pub use snapshot::{
    Builder, Handle, Lack, Live, Paint, Rect, Room, State, Style, VOID_TAGS, WRITTEN_HREF, is_password, is_private,
};
pub use snapshot::{MASK, NodeId, Selector, Snapshot};
