//! What links lead to besides web pages: PDFs, Markdown, feeds, data and archives, by every way in.

mod archives;
mod fetching;
mod formats;
#[cfg(feature = "pdf")]
mod in_tabs;
#[cfg(feature = "pdf")]
mod pdfs;
#[cfg(feature = "pdf")]
mod samples;
pub mod server;
