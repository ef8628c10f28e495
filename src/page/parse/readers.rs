//! The formats that a page may come in. A new one is a file with its `read`, and a row here.

use mime::Mime;

use super::error::PageError;
use super::input::Input;
use super::{html, mhtml, plain, stored};
use crate::page::snapshot::Snapshot;
use crate::text::{clip, fits};

type Read = fn(&Input) -> Result<Snapshot, PageError>;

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
    Reader { media_types: &["text/html"], recognises: html::is_html, read: html::read },
    Reader { media_types: &["application/xhtml+xml"], recognises: html::is_html, read: html::read_xhtml },
    Reader {
        media_types: &["multipart/related", "application/x-mimearchive", "message/rfc822"],
        recognises: mhtml::is_mhtml,
        read: mhtml::read,
    },
    Reader { media_types: &[], recognises: stored::is_stored, read: stored::read },
    Reader { media_types: &["text/plain", "text/markdown"], recognises: |_| false, read: plain::read },
    Reader {
        media_types: &["application/json", "application/xml", "*+json", "*+xml", "text/*"],
        recognises: |_| false,
        read: plain::read_verbatim,
    },
    Reader {
        media_types: &["application/pdf"],
        recognises: |bytes| bytes.starts_with(b"%PDF-"),
        read: |_| Err(PageError::Unsupported("application/pdf".into())),
    },
];

/// The media type in a `Content-Type` header. Broken parameters do not void it.
pub fn media_type(header: &str) -> Option<Mime> {
    header.trim().parse().ok().or_else(|| header.split([';', ',']).next()?.trim().parse().ok())
}

pub fn choose(bytes: &[u8], media_type: Option<&Mime>) -> Result<Read, PageError> {
    let media_type = media_type.filter(|kind| kind.essence_str() != mime::APPLICATION_OCTET_STREAM.essence_str());
    let named = media_type.and_then(|kind| READERS.iter().find(|reader| reader.takes(kind)));
    let recognised = named.into_iter().chain(READERS).find(|reader| (reader.recognises)(bytes));
    match (recognised.or(named), media_type) {
        (Some(reader), _) => Ok(reader.read),
        (None, Some(kind)) => Err(PageError::Unsupported(clip(kind.essence_str(), 100))),
        (None, None) if bytes.contains(&b'<') => Ok(html::read),
        (None, None) => Ok(plain::read),
    }
}

#[cfg(test)]
mod tests {
    use crate::page::{Limits, PageError, Snapshot};

    /// The text of each element with this tag.
    fn read(bytes: &[u8], content_type: &str, tag: &str) -> Result<Vec<String>, PageError> {
        let page = Snapshot::from_transport(bytes, None, Some(content_type), &Limits::default())?;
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
            (b"<rss>one</rss>", "application/rss+xml", "pre", &["<rss>one</rss>"]),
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
        assert_eq!(read(b"%PDF-1.7 <<", "text/html", "p"), Err(PageError::Unsupported("application/pdf".into())));
    }
}
