//! Opens a page from bytes or from HTML.

use super::arrival::{Arrival, address};
use super::error::PageError;
use super::html::{self, Syntax};
use super::input::gunzip;
use super::limits::Limits;
use crate::page::snapshot::Snapshot;

impl Snapshot {
    /// Reads a file's bytes: HTML, MHTML, a PDF, Markdown, a feed, JSON, plain text or a saved snapshot. They may be
    /// in any encoding, and gzipped.
    ///
    /// `url` is the address that the page came from. Without it, the page's own word is taken.
    pub fn from_bytes(bytes: &[u8], url: Option<&str>) -> Result<Self, PageError> {
        Self::from_bytes_within(bytes, url, &Limits::default())
    }

    /// Like [`Self::from_bytes`], with limits of your own.
    pub fn from_bytes_within(bytes: &[u8], url: Option<&str>, limits: &Limits) -> Result<Self, PageError> {
        Arrival { url, ..Arrival::default() }.read(bytes, limits)
    }

    /// Whether some bytes are a saved snapshot.
    #[cfg(feature = "cli")]
    pub(crate) fn is_saved(bytes: &[u8]) -> bool {
        gunzip(bytes, Limits::default().bytes).is_ok_and(|plain| super::stored::is_stored(&plain))
    }

    /// Parses HTML that is already text.
    pub fn from_html(text: &str, url: Option<&str>) -> Result<Self, PageError> {
        Self::from_html_within(text, url, &Limits::default())
    }

    pub(crate) fn from_html_within(text: &str, url: Option<&str>, limits: &Limits) -> Result<Self, PageError> {
        html::parse(text, Syntax::Html, url.map(address).transpose()?, limits)
    }
}
