//! Writes what is no web page as one: a PDF, Markdown, a feed, data or plain text.
//!
//! The HTML is parsed like any other, or shown by the browser, so every way to a document reads it alike. Packs know it
//! by `data-pagelens-document` on its root, and what could not be read by `data-unread`.

pub mod feed;
mod html;
pub mod markdown;
#[cfg(feature = "pdf")]
pub mod pdf;
pub mod text;

pub use html::{Written, refusal};
