//! The addresses that an output may pass on.

use url::Url;

use crate::page::Document;

/// An address made absolute where the page has a base, unless to follow it would run a script.
pub fn harmless(document: &Document, written: &str) -> Option<String> {
    // Without a base the first pass only drops unseen characters, which may have hidden a scheme.
    let address = document.resolve(&document.resolve(written)?)?;
    Url::parse(&address).ok().is_none_or(|url| url.scheme() != "vbscript").then_some(address)
}
