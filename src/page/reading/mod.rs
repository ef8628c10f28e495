//! What a page says: its readable text, cut into blocks and grouped under headings.

mod block;
mod outline;
mod prose;
mod text;

pub use block::{Block, BlockKind, is_table_row, table_of};
pub use outline::{Outline, section};
pub use prose::Prose;
