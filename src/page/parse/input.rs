//! What a reader is given, and how that becomes text.

use std::borrow::Cow;
use std::io::Read;

use url::Url;

use super::error::PageError;
use super::limits::Limits;
use crate::page::snapshot::Snapshot;
use crate::text::{Decoded, decode};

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
    pub url: Option<Url>,
    pub limits: &'a Limits,
}

impl Input<'_> {
    /// Decodes the bytes for `parse`, and notes in its snapshot if characters were lost.
    pub fn as_text(&self, parse: impl FnOnce(&str) -> Result<Snapshot, PageError>) -> Result<Snapshot, PageError> {
        let Decoded { text, damage } = decode(self.bytes);
        if text.trim().is_empty() {
            Err(PageError::Empty)
        } else if is_binary(&text) {
            Err(PageError::Binary)
        } else {
            Ok(parse(&text)?.with_damage(damage))
        }
    }
}

/// The start of a text in lower case, without white space before it: enough to know its format by.
pub fn opening(bytes: &[u8]) -> String {
    // Leaves out a byte-order mark and the zeros of UTF-16, so that nothing needs decoding.
    let ascii = bytes.iter().take(4096).filter(|byte| (1..128).contains(*byte));
    ascii.skip_while(|byte| byte.is_ascii_whitespace()).map(|byte| char::from(byte.to_ascii_lowercase())).collect()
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
    fn refuses_a_gzip_bomb() {
        use std::io::Write;
        let mut member = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        member.write_all(&vec![b'a'; 1 << 20]).unwrap();
        assert!(matches!(gunzip(&member.finish().unwrap().repeat(65), 64 << 20), Err(PageError::TooLarge(_))));
    }
}
