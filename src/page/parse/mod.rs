//! Turns bytes into a snapshot, within limits. `readers` has the table of formats.

mod arrival;
mod document;
mod error;
mod html;
mod input;
mod limits;
mod mhtml;
mod open;
mod readers;
#[cfg(feature = "cli")]
mod refresh;
mod stored;
mod xml;

pub use arrival::{Arrival, FileLabel};
#[cfg(feature = "pdf")]
pub use document::pdf::isolate_pdfs;
pub use document::refusal as refusal_page;
pub use error::PageError;
#[cfg(any(test, fuzzing))]
pub use html::assert_parses_like_html5ever;
#[cfg(feature = "cli")]
pub(super) use html::{Part, Parts, resolve};
pub(super) use html::{imports, linked_sheet};
pub use limits::Limits;
#[cfg(feature = "http")]
pub use readers::media_type;
