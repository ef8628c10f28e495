//! Finds the lines of a page that end by intent. The extractor joins them, so that an address or a list runs together.

use pdf_inspector::TextItem;
use pdf_inspector::extractor::{ItemType, TextLine, group_into_lines};

/// Stands for a line break within a paragraph.
pub const BREAK: char = '\u{2028}';
/// So many lines on each side tell how wide a column is.
const NEAR: usize = 4;

/// Puts the breaks into a page's text.
pub fn restored(text: &str, items: &[TextItem]) -> String {
    let is_text = |item: &&TextItem| matches!(item.item_type, ItemType::Text) && !item.text.trim().is_empty();
    let lines = group_into_lines(items.iter().filter(is_text).cloned().collect());
    let (mut restored, mut rest) = (String::new(), text);
    for place in (1..lines.len()).filter(|&place| starts_afresh(&lines, place)) {
        let (before, after) = (lines[place - 1].text(), lines[place].text());
        let before = before.split_whitespace().collect::<Vec<_>>().join(" ");
        let Some(first_word) = after.split_whitespace().next() else { continue };
        let Some(start) = rest.find(&format!("{before} {first_word}")) else { continue };
        restored += &rest[..start + before.len()];
        restored.push(BREAK);
        rest = &rest[start + before.len() + 1..];
    }
    restored + rest
}

fn extent(line: &TextLine) -> (f32, f32) {
    let widen = |(left, right): (f32, f32), item: &TextItem| (left.min(item.x), right.max(item.x + item.width));
    line.items.iter().fold((f32::MAX, f32::MIN), widen)
}

/// Whether a line's first word would have fitted on the line before, with room to spare.
fn starts_afresh(lines: &[TextLine], place: usize) -> bool {
    let ((left, right), text) = (extent(&lines[place - 1]), lines[place].text());
    let near = lines[place.saturating_sub(NEAR)..lines.len().min(place + NEAR)].iter().map(extent);
    let margin = near.filter(|&(start, end)| start < right && end > left).map(|(_, end)| end).fold(right, f32::max);
    let (start, end) = extent(&lines[place]);
    let letter = (end - start) / text.chars().count() as f32;
    let word = text.split_whitespace().next().map_or(0, |word| word.chars().count());
    margin - right > letter * (word + 8) as f32
}
