//! Turns the bytes of a file into text: gzip, then the character encoding.

use std::borrow::Cow;
use std::io::Read;

use super::error::PageError;
use crate::text::Decoded;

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

/// `transport` is the charset of an HTTP or MIME header, which goes before the page's own word.
pub fn decode<'b>(bytes: &'b [u8], transport: Option<&str>) -> Result<Decoded<'b>, PageError> {
    let decoded = crate::text::decode(bytes, transport.or_else(|| declared(bytes)));
    if decoded.text.trim().is_empty() {
        Err(PageError::Empty)
    } else if is_binary(&decoded.text) {
        Err(PageError::Binary)
    } else {
        Ok(decoded)
    }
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
    controls * 50 > sample.len() || text.starts_with("%PDF-")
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
