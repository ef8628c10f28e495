//! What a reader is given, and how that becomes text.

use std::borrow::Cow;
use std::io::Read;

use url::Url;

use super::document::Written;
use super::error::PageError;
use super::html::Parts;
use super::limits::Limits;
use crate::page::snapshot::Snapshot;
use crate::text::{Decoded, decode_page};

/// How far into a file its charset is looked for. Browsers stop at 1,024 but re-parse on a later one.
const DECLARATION_BYTES: usize = 16 << 10;

pub fn gunzip(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, PageError> {
    let mut plain = Cow::Borrowed(bytes);
    if bytes.starts_with(&[0x1f, 0x8b]) && bytes.len() <= limit {
        let mut unpacked = Vec::with_capacity(bytes.len().saturating_mul(5).min(limit));
        let mut reader = flate2::bufread::MultiGzDecoder::new(bytes).take(limit as u64 + 1);
        reader.read_to_end(&mut unpacked).map_err(|cause| PageError::BrokenGzip(cause.to_string()))?;
        plain = unpacked.into();
    }
    if plain.len() > limit { Err(PageError::TooLarge(limit)) } else { Ok(plain) }
}

pub struct Input<'a> {
    /// After gunzip.
    pub bytes: &'a [u8],
    /// From an HTTP or MIME header. It goes before the page's own word.
    pub charset: Option<&'a str>,
    pub url: Option<Url>,
    /// Of the file, here or on its server.
    pub name: Option<String>,
    /// The style sheets that came beside it.
    pub parts: &'a Parts,
    pub limits: &'a Limits,
}

impl Input<'_> {
    /// Decodes the bytes for `parse`, and notes in its snapshot if characters were lost.
    pub fn as_text(&self, parse: impl FnOnce(&str) -> Result<Snapshot, PageError>) -> Result<Snapshot, PageError> {
        let Decoded { text, damage } = self.decoded()?;
        Ok(parse(&text)?.with_damage(damage))
    }

    /// Decodes the bytes for `write`, which makes HTML of them.
    pub fn write(&self, write: impl FnOnce(&str) -> String) -> Result<Written, PageError> {
        let Decoded { text, damage } = self.decoded()?;
        Ok(Written { html: write(&text), damage })
    }

    /// For a document that has none of its own.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_default()
    }

    pub fn decoded(&self) -> Result<Decoded<'_>, PageError> {
        let ending = self.url.as_ref().and_then(|url| url.domain()?.rsplit('.').next());
        let country = ending.filter(|ending| matches!(ending.as_bytes(), [b'a'..=b'z', b'a'..=b'z']));
        let Decoded { text, damage } = decode_page(self.bytes, self.charset.or_else(|| declared(self.bytes)), country);
        if text.trim().is_empty() {
            Err(PageError::Empty)
        } else if is_binary(&text) {
            Err(PageError::Binary)
        } else {
            Ok(Decoded { text, damage })
        }
    }
}

/// The start of a text in lower case, without white space before it: enough to know its format by.
pub fn opening(bytes: &[u8]) -> String {
    // Leaves out a byte-order mark and the zeros of UTF-16, so that nothing needs decoding.
    let ascii = bytes.iter().take(4096).filter(|byte| (1..128).contains(*byte));
    ascii.skip_while(|byte| byte.is_ascii_whitespace()).map(|byte| char::from(byte.to_ascii_lowercase())).collect()
}

/// The charset in a `<meta>` tag or an XML declaration.
fn declared(bytes: &[u8]) -> Option<&str> {
    let head = &bytes[..bytes.len().min(DECLARATION_BYTES)];
    memchr::memchr_iter(b'=', head).find_map(|at| {
        let (before, after) = (head[..at].trim_ascii_end(), head[at + 1..].trim_ascii_start());
        let is_named = |name: &[u8]| before[before.len().saturating_sub(name.len())..].eq_ignore_ascii_case(name);
        if !is_named(b"charset") && !is_named(b"encoding") {
            return None;
        }
        let tag = &before[memchr::memrchr(b'<', before)?..];
        let declares =
            [b"<meta", b"<?xml"].iter().any(|name| tag.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case(*name)));
        let label = after.split(|byte| b"\"' />;".contains(byte)).find(|label| !label.is_empty())?;
        str::from_utf8(label).ok().filter(|_| declares)
    })
}

/// Text has next to no control characters; images, archives and programs have many.
fn is_binary(text: &str) -> bool {
    let sample = &text.as_bytes()[..text.len().min(2048)];
    let controls = sample.iter().filter(|&&byte| byte < 0x20 && !b"\t\n\r\x0c\x1b".contains(&byte)).count();
    controls * 50 > sample.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_declared_charset() {
        for head in [
            "<script charset=utf-8></script><META Charset = 'koi8-r'>",
            "<meta http-equiv=content-type content=\"text/html; charset=koi8-r\">",
            "<?xml version=\"1.0\" encoding=\"koi8-r\"?>",
        ] {
            assert_eq!(declared(head.as_bytes()), Some("koi8-r"), "{head}");
        }
    }

    #[test]
    fn refuses_a_gzip_bomb() {
        use std::io::Write;
        let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        member.write_all(&vec![b'a'; 1 << 20]).unwrap();
        assert!(matches!(gunzip(&member.finish().unwrap().repeat(65), 64 << 20), Err(PageError::TooLarge(_))));
    }
}
