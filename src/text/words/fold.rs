//! Brings text to the form in which it is compared.

use std::cell::OnceCell;

use rapidfuzz::distance::indel::BatchComparator;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Scripts whose words are not reliably set apart by spaces: Thai, kana, Han and Hangul.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}')
}

/// Lower case without accents, with one space for each run of anything but letters and digits,
/// and none between characters of an unspaced script. A text of symbols alone, such as `»`, keeps them.
pub fn fold(text: &str) -> String {
    let folded = fold_ascii(text).unwrap_or_else(|| fold_any(text));
    if folded.is_empty() { text.split_whitespace().collect() } else { folded }
}

/// For each ASCII byte, its lower case, or a space if it is no letter or digit.
const FOLDED: [u8; 128] = {
    let (mut table, mut byte) = ([b' '; 128], 0u8);
    while byte < 128 {
        if byte.is_ascii_alphanumeric() {
            table[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    table
};

fn fold_ascii(text: &str) -> Option<String> {
    let mut bytes = text.is_ascii().then(|| text.as_bytes().to_vec())?;
    let (mut length, mut last) = (0, b' ');
    // Without branches, since no processor can guess where words end.
    for byte in text.bytes().map(|byte| FOLDED[usize::from(byte & 127)]) {
        bytes[length] = byte;
        length += usize::from((byte != b' ') | (last != b' '));
        last = byte;
    }
    bytes.truncate(length.saturating_sub((last == b' ').into()));
    String::from_utf8(bytes).ok()
}

fn fold_any(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut gap = false;
    let mut push = |c: char| {
        if !c.is_alphanumeric() {
            gap = true;
            return;
        }
        if std::mem::take(&mut gap)
            && folded.chars().next_back().is_some_and(|last| !(is_unspaced(last) && is_unspaced(c)))
        {
            folded.push(' ');
        }
        folded.push(c);
    };
    for c in text.chars() {
        if c.is_ascii() {
            push(c.to_ascii_lowercase());
        } else if is_unspaced(c) || !(c.is_alphanumeric() || is_combining_mark(c)) {
            push(c);
        } else {
            decompose_compatible(c, |part| {
                if !is_combining_mark(part) {
                    part.to_lowercase().for_each(&mut push);
                }
            });
        }
    }
    folded
}

/// Appends the words of an identifier such as `addToCart_btn2`, each followed by a space.
pub fn split_identifier(identifier: &str, words: &mut String) {
    let mut last = ' ';
    for c in identifier.chars().chain([' ']) {
        let c = if c.is_alphanumeric() { c } else { ' ' };
        let turns = (last.is_lowercase() && c.is_uppercase()) || last.is_numeric() != c.is_numeric();
        if last != ' ' && (c == ' ' || turns) {
            words.push(' ');
        }
        if c != ' ' {
            words.push(c.to_ascii_lowercase());
        }
        last = c;
    }
}

/// How alike two texts are once folded, from 0 to 1.
pub fn similarity(a: &str, b: &str) -> f64 {
    Likeness::of(a).to(&Likeness::of(b))
}

/// A text made ready to be compared with many.
pub struct Likeness(Vec<char>, OnceCell<BatchComparator<char>>);

impl Likeness {
    pub fn of(text: &str) -> Self {
        /// The measure is quadratic, and longer texts differ within this many characters if at all.
        const COMPARED: usize = 300;
        Self(fold(text).chars().take(COMPARED).collect(), OnceCell::new())
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    /// It is quickest if `other` is the one that recurs.
    pub fn to(&self, other: &Self) -> f64 {
        if self.0.is_empty() || other.0.is_empty() {
            return 0.0;
        }
        other
            .1
            .get_or_init(|| BatchComparator::new(other.0.iter().copied()))
            .normalized_similarity(self.0.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folds_case_accents_and_punctuation() {
        assert_eq!(fold("  Crème-BRÛLÉE™! "), "creme brulee");
        assert_eq!(fold("장바구니 담기 ＯＫ"), "장바구니담기 ok");
        assert_eq!(fold(" > > "), ">>");
    }

    #[test]
    fn the_short_way_for_ascii_agrees() {
        for text in ["", " ", "A", " a-B  9! ", "--x", "x--"] {
            assert_eq!(fold_ascii(text), Some(fold_any(text)));
        }
    }

    #[test]
    fn splits_identifiers() {
        let mut words = String::new();
        split_identifier("addToCart__btn2 x", &mut words);
        assert_eq!(words, "add to cart btn 2 x ");
    }
}
