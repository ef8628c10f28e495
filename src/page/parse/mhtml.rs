//! Takes the page out of an MHTML archive.

use mail_parser::{MessageParser, MimeHeaders};

use super::error::PageError;
use super::html;
use super::input::Input;
use crate::page::snapshot::Snapshot;

/// The first HTML part of an archive.
struct Archived {
    /// Freed of its transfer encoding, but still in its own charset.
    bytes: Vec<u8>,
    charset: Option<String>,
    location: Option<String>,
}

pub fn is_mhtml(bytes: &[u8]) -> bool {
    let head = bytes[..bytes.len().min(2048)].to_ascii_lowercase();
    let has = |needle: &[u8]| memchr::memmem::find(&head, needle).is_some();
    head.first().is_some_and(u8::is_ascii_alphabetic) && has(b"mime-version:") && has(b"multipart/related")
}

pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    let page = unpack(input.bytes).ok_or(PageError::BrokenArchive)?;
    let url = input.url.clone().or_else(|| page.location?.parse().ok());
    html::read(&Input { bytes: &page.bytes, charset: page.charset.as_deref(), url, limits: input.limits })
}

fn unpack(bytes: &[u8]) -> Option<Archived> {
    use mail_parser::Encoding;
    use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};

    let message = MessageParser::default().parse(bytes)?;
    let part = message.parts.iter().find(|part| part.is_content_type("text", "html"))?;
    // The parser's own text is lossy where the part names no charset, as in Chromium's archives.
    let raw = bytes.get(part.offset_body as usize..part.offset_end as usize)?;
    Some(Archived {
        bytes: match part.encoding {
            Encoding::QuotedPrintable => quoted_printable_decode(raw).unwrap_or_else(|| part.contents().to_vec()),
            Encoding::Base64 => base64_decode(raw)?,
            Encoding::None => raw.to_vec(),
        },
        charset: part.content_type().and_then(|kind| kind.attribute("charset")).map(String::from),
        location: part.content_location().map(String::from),
    })
}
