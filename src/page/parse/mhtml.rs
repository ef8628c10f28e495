//! Takes the page out of an MHTML archive, with the style sheets and frames that it holds.

use std::borrow::Cow;
use std::collections::HashMap;

use mail_parser::{MessageParser, MessagePart, MimeHeaders};

use super::error::PageError;
use super::html::{self, Part, Parts};
use super::input::Input;
use crate::page::snapshot::Snapshot;
use crate::text::{decode, decode_page};

/// The archive's own headers hold the page's address, which may be very long.
const MAX_HEADER_BYTES: usize = 4 << 20;

/// Without a byte-order mark or blank lines before it, and in UTF-8 if it was in UTF-16.
fn unmarked(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => decode(bytes).text.trim_start().as_bytes().to_vec().into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest.trim_ascii_start().into(),
    }
}

pub fn is_mhtml(bytes: &[u8]) -> bool {
    let start = unmarked(&bytes[..bytes.len().min(MAX_HEADER_BYTES)]);
    let name = start.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'-').count();
    if name == 0 || start.get(name) != Some(&b':') {
        return false;
    }
    let headers = MessageParser::default().parse_headers(&start[..]);
    headers.is_some_and(|headers| headers.is_content_type("multipart", "related"))
}

pub fn read(input: &Input) -> Result<Snapshot, PageError> {
    let bytes = unmarked(input.bytes);
    let message = MessageParser::default().parse(&bytes[..]).ok_or(PageError::BrokenArchive)?;
    let is_page = |part: &&MessagePart| part.is_content_type("text", "html") || is_xhtml(part);
    let start = message.content_type().and_then(|kind| kind.attribute("start")).map(|id| id.trim_matches(['<', '>']));
    let mut pages = message.parts.iter().filter(is_page);
    let named = pages.clone().find(|part| start.is_some() && part.content_id() == start);
    let page = named.or_else(|| pages.next()).ok_or(PageError::BrokenArchive)?;

    let address = location(page).and_then(|location| location.parse::<url::Url>().ok());
    let mut parts = HashMap::new();
    for part in message.parts.iter().filter(|part| is_page(part) || part.is_content_type("text", "css")) {
        let Some(content) = body(part, &bytes).filter(|_| !std::ptr::eq(part, page)) else { continue };
        let text: std::sync::Arc<str> = decode_page(&content, charset(part), None).text.into();
        let located = location(part).and_then(|location| html::resolve(address.as_ref(), &location));
        let base = located.clone().filter(|url| !url.cannot_be_a_base()).or_else(|| address.clone());
        let by_id = part.content_id().and_then(|id| html::resolve(None, &format!("cid:{id}")));
        for name in located.into_iter().chain(by_id) {
            parts.entry(name).or_insert_with(|| Part {
                text: text.clone(),
                base: base.clone(),
                is_page: is_page(&part),
            });
        }
    }

    let content = body(page, &bytes).ok_or(PageError::BrokenArchive)?;
    let url = input.url.clone().or_else(|| address.clone());
    let parts = Parts { base: address.or_else(|| url.clone()), by_address: parts };
    let syntax = if is_xhtml(page) { html::Syntax::Xhtml } else { html::Syntax::Html };
    let page = Input { bytes: &content, charset: charset(page), url, name: None, parts: &parts, limits: input.limits };
    page.as_text(|text| html::parse_with(text, syntax, page.url.clone(), page.parts, input.limits))
}

fn is_xhtml(part: &MessagePart) -> bool {
    part.is_content_type("application", "xhtml+xml")
}

fn charset<'p>(part: &'p MessagePart) -> Option<&'p str> {
    part.content_type()?.attribute("charset")
}

/// A long address is folded over several lines.
fn location(part: &MessagePart) -> Option<String> {
    Some(part.content_location()?.split_whitespace().collect())
}

/// Freed of its transfer encoding, but still in its own charset.
fn body(part: &MessagePart, archive: &[u8]) -> Option<Vec<u8>> {
    use mail_parser::Encoding;
    use mail_parser::decoders::{base64::base64_decode, quoted_printable::quoted_printable_decode};

    // The parser's own text is lossy where the part names no charset, as in Chromium's archives.
    let raw = archive.get(part.offset_body as usize..part.offset_end as usize)?;
    match part.encoding {
        Encoding::QuotedPrintable => quoted_printable_decode(raw).or_else(|| Some(part.contents().to_vec())),
        Encoding::Base64 => base64_decode(raw),
        Encoding::None => Some(raw.to_vec()),
    }
}
