//! Tells the texts whose numbers run on by themselves, as counters and ages do, with the help of the page's language.

use super::numbers::{Purpose, has_digit, purpose};
use crate::text::{Language, Term, fold, is_unspaced};

/// `5 likes`, `3m`, `edited 5 minutes ago` or `Qty 2`, but not `11 March`, `11 High St` or `Order 11 shipped`.
pub fn is_tally(language: &Language, piece: &str) -> bool {
    let words: Vec<_> = piece.split_whitespace().collect();
    let Some(at) = words.iter().position(|word| has_digit(word)) else { return false };
    let (before, after) = (&words[..at], &words[at + 1..]);
    let is_capital = |word: &&str| word.starts_with(char::is_uppercase);
    let is_address = after.len() > 1 && after[..2].iter().all(is_capital);
    let is_labelled = before.last().is_some_and(is_capital) && after.len() < 2;
    // In a script without spaces, the word for what is counted touches its number.
    let digits = words[at].bytes().take_while(u8::is_ascii_digit).count();
    let has_counter = (1..4).contains(&digits) && words[at][digits..].starts_with(is_unspaced);
    let is_counted = purpose(piece) == Purpose::Count || has_counter && purpose(piece) == Purpose::Measure;
    let is_count = is_counted && !is_address && !is_labelled && !is_date(language, piece);
    is_count || is_age(language, piece) || is_quantity(language, piece)
}

/// A length of time in words, and no id beside it.
pub fn is_age(language: &Language, piece: &str) -> bool {
    purpose(piece) != Purpose::Name
        && piece.contains(char::is_alphabetic)
        && language.calendar.spans(piece).is_empty()
        && language.durations.read(piece, &language.habits).is_some()
}

/// One number with the word for a quantity, which reads like `Order 2` without the language.
pub fn is_quantity(language: &Language, piece: &str) -> bool {
    piece.split_whitespace().filter(|word| has_digit(word)).count() == 1
        && language.lexicon.scan(piece).contains(&Term::new("quantity"))
}

/// A whole date, or a number beside the name of a month.
pub fn is_date(language: &Language, piece: &str) -> bool {
    let is_month = |word: &str| language.calendar.months.iter().any(|(name, _)| name == word);
    has_digit(piece) && (language.calendar.read(piece).is_some() || fold(piece).split(' ').any(is_month))
}
