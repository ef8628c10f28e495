//! Cuts a long text into pages that each fit an answer.

use crate::driver::answer::{Excerpt, LiveError, Result};
use crate::text::count_tokens;

pub const PAGE_TOKENS: usize = 4000;

pub fn excerpt(markdown: &str, page: usize) -> Result<Excerpt> {
    let pages = paginate(markdown, PAGE_TOKENS);
    Ok(Excerpt { markdown: page_among(&pages, page)?.trim().into(), page, pages: pages.len() })
}

/// A page of a text whose spaces matter, in a fence that none of its lines can close.
pub fn verbatim_excerpt(text: &str, page: usize) -> Result<Excerpt> {
    let pages = paginate(text, PAGE_TOKENS);
    let text = page_among(&pages, page)?;
    let fence = "`".repeat(text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    Ok(Excerpt { markdown: format!("{fence}\n{text}\n{fence}"), page, pages: pages.len() })
}

/// Counted from 1.
pub fn page_among(pages: &[String], number: usize) -> Result<&String> {
    let page = number.checked_sub(1).and_then(|index| pages.get(index));
    page.ok_or_else(|| LiveError::invalid(format!("Give a `page` from 1 to {}.", pages.len())))
}

/// Cuts a text between lines, and inside a line only if that alone is too long. Nothing is lost.
pub fn paginate(text: &str, tokens: usize) -> Vec<String> {
    let (mut pages, mut page, mut used) = (Vec::new(), String::new(), 0);
    for line in text.split_inclusive('\n') {
        let mut rest = line;
        while !rest.is_empty() {
            // No token is shorter than a byte, so such a piece always fits a page.
            let most = &rest[..rest.floor_char_boundary(tokens)];
            let piece =
                if most.len() < rest.len() { most.rfind(' ').map_or(most, |space| &most[..=space]) } else { most };
            let size = count_tokens(piece);
            if used + size > tokens {
                pages.push(std::mem::take(&mut page));
                used = 0;
            }
            page.push_str(piece);
            (used, rest) = (used + size, &rest[piece.len()..]);
        }
    }
    pages.push(page);
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_hold_the_whole_text_and_fit_their_size() {
        let text = format!("{}\n{}\n{}", "A short line.\n".repeat(90), "word ".repeat(700), "漢".repeat(500));
        let pages = paginate(&text, 100);
        assert_eq!(pages.concat(), text);
        assert!(pages.iter().all(|page| count_tokens(page) <= 100));
    }
}
