//! Opens a page from bytes: HTML, MHTML or a saved snapshot, each perhaps gzipped.

use url::Url;

use super::error::PageError;
use super::limits::Limits;
use super::{bytes, html, mhtml, stored};
use crate::page::snapshot::Snapshot;
use crate::text::Decoded;

impl Snapshot {
    /// Reads a file's bytes: HTML in any encoding, MHTML or a saved snapshot, gzipped or not.
    ///
    /// `url` is the address that the page came from. Without it, the page's own word is taken.
    pub fn from_bytes(bytes: &[u8], url: Option<&str>) -> Result<Self, PageError> {
        Self::from_bytes_within(bytes, url, &Limits::default())
    }

    /// Like [`Self::from_bytes`], with limits of your own.
    pub fn from_bytes_within(bytes: &[u8], url: Option<&str>, limits: &Limits) -> Result<Self, PageError> {
        Self::from_transport(bytes, url, None, limits)
    }

    /// Like [`Self::from_bytes`], with the charset that a `Content-Type` header named.
    pub(crate) fn from_transport(
        bytes: &[u8],
        url: Option<&str>,
        charset: Option<&str>,
        limits: &Limits,
    ) -> Result<Self, PageError> {
        let bytes = bytes::gunzip(bytes, limits.bytes)?;
        if mhtml::is_mhtml(&bytes) {
            let page = mhtml::unpack(&bytes).ok_or(PageError::BrokenArchive)?;
            let location = page.location.filter(|location| Url::parse(location).is_ok());
            let decoded = bytes::decode(&page.bytes, page.charset.as_deref())?;
            let snapshot = Self::from_html_within(&decoded.text, url.or(location.as_deref()), limits)?;
            return Ok(snapshot.with_damage(decoded.damage));
        }
        let Decoded { text, damage } = bytes::decode(&bytes, charset)?;
        if !stored::is_stored(&text) {
            return Ok(Self::from_html_within(&text, url, limits)?.with_damage(damage));
        }
        let mut snapshot = stored::load(&text)?.with_damage(damage);
        if snapshot.node_count() > limits.nodes {
            return Err(PageError::TooManyNodes(limits.nodes));
        }
        if let Some(url) = url {
            snapshot.set_address(address(url)?);
        }
        Ok(snapshot)
    }

    /// Whether some bytes are a saved snapshot.
    #[cfg(feature = "cli")]
    pub(crate) fn is_saved(bytes: &[u8]) -> bool {
        let plain = bytes::gunzip(bytes, Limits::default().bytes);
        plain.is_ok_and(|plain| stored::is_stored(&crate::text::decode(&plain, None).text))
    }

    /// Parses HTML that is already text.
    pub fn from_html(text: &str, url: Option<&str>) -> Result<Self, PageError> {
        Self::from_html_within(text, url, &Limits::default())
    }

    pub(crate) fn from_html_within(text: &str, url: Option<&str>, limits: &Limits) -> Result<Self, PageError> {
        if text.trim().is_empty() {
            return Err(PageError::Empty);
        } else if text.len() > limits.bytes {
            return Err(PageError::TooLarge(limits.bytes));
        }
        let mut snapshot = html::parse(text, url.map(address).transpose()?.or_else(|| saved_from(text)), limits)?;
        if snapshot.address().is_none()
            && let Some(canonical) = canonical(&snapshot)
        {
            snapshot.set_address(canonical);
        }
        Ok(snapshot)
    }
}

fn address(url: &str) -> Result<Url, PageError> {
    Url::parse(url).map_err(|_| PageError::BadAddress(crate::text::clip(url, 200)))
}

/// The address in the comment that "Save page as" writes: `<!-- saved from url=(0020)https://example.com/ -->`.
fn saved_from(html: &str) -> Option<Url> {
    let (_, rest) = html[..html.floor_char_boundary(4096)].split_once("<!-- saved from url=(")?;
    web_address(rest.split_once(')')?.1.split_whitespace().next()?)
}

fn canonical(snapshot: &Snapshot) -> Option<Url> {
    let mut links = snapshot.index().with_tag("link").iter();
    web_address(snapshot.attr(*links.find(|&&link| snapshot.attr(link, "rel") == Some("canonical"))?, "href")?)
}

fn web_address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}
