//! Writes what the engine found: the map, as text or JSON under a token budget, and the main content as prose.

mod address;
mod analysis;
mod find;
#[cfg(feature = "cli")]
mod format;
mod hindrance;
mod html;
mod json;
mod labels;
mod lines;
mod links;
mod lookup;
mod map;
mod part;
mod parts;
mod prose;
#[cfg(feature = "som")]
pub mod som;
mod text;

pub use analysis::PageAnalysis;
pub use find::{Ids, Listed, Match, Matches, Query};
#[cfg(feature = "cli")]
pub use format::{Format, SMALLEST_BUDGET};
#[cfg(feature = "cli")]
pub use hindrance::why_no_content;
#[cfg(feature = "heal")]
pub use html::marked_html;
#[cfg(feature = "browser")]
pub use json::JsonMap;
pub use json::PAGINATION;
#[cfg(feature = "browser")]
pub use lines::{Refs, action_line, barrier_line, caution_line, status_line};
#[cfg(feature = "browser")]
pub use lookup::Reader;
pub use lookup::{Found, LookupError, Mention, Outline, OutlineEntry, Passage};
pub use map::Map;
pub use parts::{Barrier, Caution, Control, Form, FormField, Pagination};
#[cfg(feature = "browser")]
pub use prose::markdown;
