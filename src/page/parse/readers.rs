//! The formats that a page may come in. A new one is a file with its `read` or `write`, and a row here.

use mime::Mime;

use super::document::{Written, feed, markdown, text};
use super::error::PageError;
use super::input::{Input, opening};
use super::limits::Limits;
use super::{html, mhtml, stored};
use crate::page::snapshot::Snapshot;
use crate::text::{clip, fits};

#[derive(Clone, Copy)]
pub enum Read {
    Page(fn(&Input) -> Result<Snapshot, PageError>),
    /// What is no web page is written as one.
    Document(fn(&Input) -> Result<Written, PageError>),
}

impl Read {
    pub fn snapshot(self, input: &Input) -> Result<Snapshot, PageError> {
        match self {
            Self::Page(read) => read(input),
            Self::Document(write) => {
                let Written { html, damage } = write(input)?;
                // The limit is on the bytes that came. Escapes and tags add to them.
                let limits =
                    Limits { bytes: input.limits.bytes.saturating_mul(8).clamp(1 << 20, 1 << 30), ..*input.limits };
                Ok(html::parse(&html, html::Syntax::Html, input.url.clone(), &limits)?.with_damage(damage))
            }
        }
    }
}

struct Reader {
    /// `*+json` and `text/*` stand for types that no row names. The first row that fits is taken.
    media_types: &'static [&'static str],
    /// Whether some bytes are plainly of this format. That goes before a media type, which is often wrong.
    recognises: fn(&[u8]) -> bool,
    read: Read,
}

impl Reader {
    fn takes(&self, kind: &Mime) -> bool {
        self.media_types.iter().any(|pattern| fits(pattern, kind.essence_str()))
    }
}

const READERS: &[Reader] = &[
    Reader { media_types: &["application/xhtml+xml"], recognises: html::is_xhtml, read: Read::Page(html::read_xhtml) },
    Reader { media_types: &["text/html"], recognises: html::is_html, read: Read::Page(html::read) },
    Reader {
        media_types: &["multipart/related", "application/x-mimearchive", "message/rfc822"],
        recognises: mhtml::is_mhtml,
        read: Read::Page(mhtml::read),
    },
    Reader { media_types: &[], recognises: stored::is_stored, read: Read::Page(stored::read) },
    Reader {
        media_types: &["application/pdf", "application/x-pdf"],
        recognises: |bytes| opening(bytes).starts_with("%pdf-"),
        #[cfg(feature = "pdf")]
        read: Read::Document(super::document::pdf::write),
        #[cfg(not(feature = "pdf"))]
        read: Read::Document(|_| Err(PageError::Unsupported("application/pdf".into()))),
    },
    Reader {
        media_types: &["text/markdown", "text/x-markdown"],
        recognises: |_| false,
        read: Read::Document(markdown::write),
    },
    Reader { media_types: &["*/json", "*+json"], recognises: text::is_json, read: Read::Document(text::write_json) },
    Reader { media_types: &["*/xml", "*+xml"], recognises: feed::is_xml, read: Read::Document(feed::write) },
    Reader {
        media_types: &[
            "text/*",
            "application/*javascript",
            "application/*yaml",
            "application/toml",
            "application/*ndjson",
        ],
        recognises: |_| false,
        read: Read::Document(text::write),
    },
];

/// The media type in a `Content-Type` header. Broken parameters do not void it.
pub fn media_type(header: &str) -> Option<Mime> {
    header.trim().parse().ok().or_else(|| header.split([';', ',']).next()?.trim().parse().ok())
}

fn named(kind: &Mime) -> Option<&'static Reader> {
    READERS.iter().find(|reader| reader.takes(kind))
}

pub fn is_document(kind: &Mime) -> bool {
    named(kind).is_some_and(|reader| matches!(reader.read, Read::Document(_)))
}

pub fn choose(bytes: &[u8], media_type: Option<&Mime>) -> Result<Read, PageError> {
    let named = media_type.and_then(named);
    // XHTML that is not well formed still closes its own tags.
    if media_type.is_some_and(|kind| kind.subtype() == "xhtml") && html::is_html(bytes) {
        return Ok(Read::Page(html::read_xhtml));
    }
    let recognised = named.into_iter().chain(READERS).find(|reader| (reader.recognises)(bytes));
    match (recognised.or(named), media_type) {
        (Some(reader), _) => Ok(reader.read),
        (None, Some(kind)) => Err(PageError::Unsupported(clip(kind.essence_str(), 100))),
        (None, None) if markdown::looks_like_markdown(bytes) => Ok(Read::Document(markdown::write)),
        (None, None) if html::has_tag(bytes) => Ok(Read::Page(html::read)),
        (None, None) => Ok(Read::Document(text::write)),
    }
}

#[cfg(test)]
mod tests {
    use crate::page::{Arrival, Limits, PageError};

    /// The text of each element with this tag.
    fn read(bytes: &[u8], content_type: &str, tag: &str) -> Result<Vec<String>, PageError> {
        let page =
            Arrival { content_type: Some(content_type), ..Arrival::default() }.read(bytes, &Limits::default())?;
        Ok(page.index().with_tag(tag).iter().map(|&node| page.source_text(node).into_owned()).collect())
    }

    #[test]
    fn each_media_type_has_its_reader() {
        for (bytes, content_type, tag, wanted) in [
            (&b"<p>89 \xa4"[..], "Text/HTML; Charset=\"ISO-8859-15\"", "p", &["89 €"][..]),
            (b"<p>one", "text/html;;", "p", &["one"]),
            (b"<p>one", "application/octet-stream", "p", &["one"]),
            (b"<!DOCTYPE html><p>one", "text/plain", "p", &["one"]),
            (b"<html><script src='a'/><p/><p>one<br/>two</p></html>", "application/xhtml+xml", "p", &["", "onetwo"]),
            (b"a <b> &amp;\r\n \r\n\r\ntwo", "text/plain", "p", &["a <b> &amp;", "two"]),
            (b"<urlset>one</urlset>", "application/xml", "pre", &["<urlset>one</urlset>"]),
            (b"<rss version='2.0'><channel><item>cut", "text/html", "pre", &["<rss version='2.0'><channel><item>cut"]),
            (b"<?xml version='1.0'?><!-- a --><html><title/><p><![CDATA[a<b]]></p></html>", "", "p", &["a<b"]),
            (b"<html xmlns='http://www.w3.org/1999/xhtml'><p/>one<p>two", "", "p", &["one", "two"]),
            (b"# one\n\n`<b>`", "", "h1", &["one"]),
            (b"write to <ada@example.com> if a < b", "", "p", &["write to <ada@example.com> if a < b"]),
            (b"[\"<p>\"]", "text/html", "pre", &["[\"<p>\"]"]),
            (b"a,b\n1,2", "text/csv", "pre", &["a,b\n1,2"]),
            (b"one\n\ntwo", "", "p", &["one", "two"]),
            (b"{\"a\": \"<p>\"}", "application/json", "pre", &["{\"a\": \"<p>\"}"]),
        ] {
            assert_eq!(read(bytes, content_type, tag).unwrap(), wanted, "{content_type}");
        }
    }

    #[test]
    fn any_other_is_refused_by_name() {
        assert_eq!(read(b"GIF89a", "image/gif", "p"), Err(PageError::Unsupported("image/gif".into())));
        assert!(read(b"%PDF-1.7 <<", "text/html", "p").unwrap_err().to_string().to_lowercase().contains("pdf"));
    }
}
