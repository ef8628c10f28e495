//! Tells one kind of XML from another.

use quick_xml::Reader;
use quick_xml::events::Event;

/// The lower-case name of the first element, without its prefix.
pub fn root(opening: &str) -> Option<String> {
    let mut reader = Reader::from_str(opening);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().as_ref().to_ascii_lowercase()),
            Event::Text(text) if !text.trim().is_empty() => return None,
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// How deep the elements nest, if each of them is closed.
pub fn depth(text: &str) -> Option<usize> {
    let (mut reader, mut open, mut deepest) = (Reader::from_str(text), 0usize, 0);
    loop {
        match reader.read_event().ok()? {
            Event::Start(_) => open += 1,
            Event::End(_) => open = open.checked_sub(1)?,
            Event::Eof => return (open == 0).then_some(deepest),
            _ => {}
        }
        deepest = deepest.max(open);
    }
}

pub fn is_well_formed(bytes: &[u8]) -> bool {
    depth(&crate::text::decode(bytes).text).is_some()
}
