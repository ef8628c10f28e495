//! Writes what the engine found: the map, as text or JSON under a token budget, and the main content as prose.

mod analysis;
#[cfg(feature = "cli")]
mod format;
mod json;
mod lines;
mod map;
mod parts;
mod prose;
mod text;

pub use analysis::PageAnalysis;
#[cfg(feature = "cli")]
pub use format::{Format, SMALLEST_BUDGET};
#[cfg(feature = "cli")]
pub use json::{JsonMap, PAGINATION};
#[cfg(feature = "browser")]
pub use lines::{Refs, action_line, barrier_line, caution_line};
pub use map::Map;
pub use parts::{Barrier, Caution, Control, Form, FormField, Pagination};
#[cfg(feature = "browser")]
pub use prose::markdown;
