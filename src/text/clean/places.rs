//! Replaces the places of a text at which something was found.

use std::ops::Range;

/// Stands between the texts of a page's nodes when they are searched as one.
pub const JOINT: char = '\u{1f}';

/// Puts `mask` at each of some places of a text. They may overlap, and be in any order.
pub fn replace_places(text: &str, places: Vec<Range<usize>>, mask: &str) -> String {
    let (mut replaced, mut copied) = (String::new(), 0);
    for place in merged(places) {
        replaced.extend([&text[copied..place.start], mask]);
        copied = place.end;
    }
    replaced + &text[copied..]
}

/// In order, with those that overlap as one.
pub fn merged(mut places: Vec<Range<usize>>) -> Vec<Range<usize>> {
    places.sort_by_key(|place| place.start);
    places.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        earlier.end = if overlaps { earlier.end.max(later.end) } else { earlier.end };
        overlaps
    });
    places
}
