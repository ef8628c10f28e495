//! What a page says: its readable text, cut into blocks and grouped under headings.
//!
//! `parts` finds formulas, code and emoji, `text` joins all that is readable, and `block` cuts it up. Rules read
//! those. `model` gives a block's structure, from which the map, Markdown and plain text are all written.

mod block;
mod grid;
mod joint;
mod model;
mod outline;
mod parts;
mod prose;
mod text;

pub use block::{Block, BlockKind};
pub use grid::{Layout, Slot, all_cells, is_table_row, table_of};
pub use model::{Container, Content, Detail, Gap, Inline, Label, Weight, pictures_among};
pub use outline::{Outline, section};
pub use prose::Prose;
