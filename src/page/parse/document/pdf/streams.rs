//! Looks into a PDF's own objects for what the text extractor passes over in silence.

use std::io::{ErrorKind, Read};

use lopdf::{Document, LoadOptions, Object, ObjectId, Stream};

use super::extract::Fault;

pub fn load(bytes: &[u8], limit: usize) -> Option<Document> {
    Document::load_mem_with_options(bytes, LoadOptions::with_max_decompressed_size(limit)).ok()
}

/// How many pages the document says that it has.
pub fn declared_pages(document: &Document) -> Option<u32> {
    let pages = document.catalog().ok()?.get_deref(b"Pages", document).ok()?.as_dict().ok()?;
    pages.get_deref(b"Count", document).ok()?.as_i64().ok()?.try_into().ok()
}

/// Whether all that draws a page is there and unpacks. More than `limit` bytes of it are a fault.
pub fn is_whole(document: &Document, page: ObjectId, limit: usize) -> Result<bool, Fault> {
    let (mut room, mut is_whole) = (limit, true);
    for id in document.get_page_contents(page) {
        let Ok(stream) = document.get_object(id).and_then(Object::as_stream) else { return Ok(false) };
        match stream.get_plain_content_with_limit(room) {
            Ok(content) => room = room.saturating_sub(content.len()),
            Err(lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. })) => {
                return Err(Fault::TooLarge);
            }
            Err(_) => is_whole = false,
        }
        is_whole &= !is_corrupt(stream, limit);
    }
    Ok(is_whole)
}

/// lopdf gives the sound start of a corrupt stream as if it were all.
fn is_corrupt(stream: &Stream, limit: usize) -> bool {
    let is_deflated = stream.filters().is_ok_and(|filters| filters.first().is_some_and(|name| *name == b"FlateDecode"));
    let mut content = flate2::bufread::ZlibDecoder::new(&stream.content[..]).take(limit as u64);
    // Some producers leave out the checksum at the end.
    is_deflated
        && std::io::copy(&mut content, &mut std::io::sink()).is_err_and(|e| e.kind() != ErrorKind::UnexpectedEof)
}

/// The text that a scanner has recognised and laid unseen over a page's picture.
pub fn recognised_text(document: &Document, page: u32, limit: usize) -> Option<String> {
    let text = document.extract_text_with_limit(&[page], limit).ok()?;
    text.contains(char::is_alphanumeric).then(|| crate::text::tidy(&text))
}
