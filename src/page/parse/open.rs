//! Opens a page from bytes or from HTML.

use url::Url;

use super::error::PageError;
use super::html::{self, Syntax};
use super::input::{Input, gunzip};
use super::limits::Limits;
use super::readers;
use crate::page::snapshot::Snapshot;

impl Snapshot {
    /// Reads a file's bytes: HTML or plain text in any encoding, MHTML or a saved snapshot, gzipped or not.
    ///
    /// `url` is the address that the page came from. Without it, the page's own word is taken.
    pub fn from_bytes(bytes: &[u8], url: Option<&str>) -> Result<Self, PageError> {
        Self::from_bytes_within(bytes, url, &Limits::default())
    }

    /// Like [`Self::from_bytes`], with limits of your own.
    pub fn from_bytes_within(bytes: &[u8], url: Option<&str>, limits: &Limits) -> Result<Self, PageError> {
        Self::from_transport(bytes, url, None, limits)
    }

    /// Like [`Self::from_bytes_within`], for bytes that came with this `Content-Type`.
    pub(crate) fn from_transport(
        bytes: &[u8],
        url: Option<&str>,
        content_type: Option<&str>,
        limits: &Limits,
    ) -> Result<Self, PageError> {
        let media_type = content_type.and_then(readers::media_type);
        let charset = media_type.as_ref().and_then(|kind| kind.get_param(mime::CHARSET)).map(|name| name.as_str());
        let bytes = &gunzip(bytes, limits.bytes)?;
        let read = readers::choose(bytes, media_type.as_ref())?;
        read(&Input { bytes, charset, url: url.map(address).transpose()?, limits })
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

fn address(url: &str) -> Result<Url, PageError> {
    Url::parse(url).map_err(|_| PageError::BadAddress(crate::text::clip(url, 200)))
}
