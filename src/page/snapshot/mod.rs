//! The tree of a page, the same for a file and a live page, and the ways to find a node in it.

mod colour;
mod index;
mod lacks;
mod live;
mod outer;
mod private;
mod scope;
mod selector;
mod tree;

pub use colour::{Colour, Paint};
pub use index::{Key, NodeId};
#[cfg(feature = "browser")]
pub use lacks::Lack;
#[cfg(feature = "browser")]
pub use live::{Handle, State, Style, WRITTEN_HREF};
pub use live::{Live, Rect};
#[cfg(feature = "browser")]
pub use outer::VOID_TAGS;
pub use private::{MASK, is_password, is_private};
pub use scope::{FILLED_SLOT, SHADOW_ROOT, Scopes};
pub use selector::Selector;
pub use tree::{BROWSER_DEPTH, Builder, MAX_NODES, Room, Snapshot};
