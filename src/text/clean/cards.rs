//! Tells the numbers of payment cards from other long numbers.
//!
//! One number in ten passes the Luhn check, so the issuer's prefix and length must fit too.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;

use super::places::JOINT;

const LENGTHS: RangeInclusive<usize> = 13..=19;
const SEPARATORS: [char; 8] = [' ', '-', '.', '+', '\u{a0}', '\u{2009}', '\u{202f}', '\u{2011}'];

/// The first four digits that card networks issue, with the lengths of those numbers (ISO/IEC 7812).
const ISSUED: [(RangeInclusive<u32>, &[usize]); 14] = [
    (2200..=2720, &[16]),
    (3000..=3099, &[14, 16]),
    (3400..=3499, &[15]),
    (3528..=3589, &[16]),
    (3600..=3699, &[14, 16]),
    (3700..=3799, &[15]),
    (3800..=3999, &[14, 16]),
    (4000..=4999, &[13, 16, 19]),
    (5000..=5099, &[16, 18, 19]),
    (5100..=5599, &[16]),
    (5600..=5899, &[16, 18, 19]),
    (6000..=6999, &[16, 17, 18, 19]),
    (8100..=8299, &[16]),
    (9792..=9792, &[16]),
];

/// Whether a text is a card's number and nothing else, in any grouping.
pub fn is_card_number(value: &str) -> bool {
    let signs = value.chars().filter(|sign| !SEPARATORS.contains(sign)).take(LENGTHS.end() + 1);
    signs.map(|sign| sign.to_digit(10)).collect::<Option<Vec<_>>>().is_some_and(|digits| is_issued(&digits))
}

/// Where a text has card numbers, unbroken or in groups as cards print them.
pub fn cards_in(text: &str) -> Vec<Range<usize>> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)\b[0-9]{3,19}\b").expect("a valid pattern"));
    if text.bytes().filter(u8::is_ascii_digit).nth(LENGTHS.start() - 1).is_none() {
        return Vec::new();
    }
    let is_gap = |gap: &str| {
        let mut signs = gap.chars().filter(|&sign| !sign.is_whitespace() && sign != JOINT);
        signs.next().is_none_or(|sign| SEPARATORS.contains(&sign)) && signs.next().is_none()
    };
    let numbers: Vec<_> = NUMBER.find_iter(text).map(|number| number.range()).collect();
    let mut cards: Vec<Range<usize>> = Vec::new();
    for run in numbers.chunk_by(|earlier, later| is_gap(&text[earlier.end..later.start])) {
        for (at, first) in run.iter().enumerate() {
            // In a row of numbers of four digits, some four would pass by chance.
            let is_inside = at > 0 && first.len() == 4 && run[at - 1].len() == 4;
            let is_taken = cards.last().is_some_and(|card| card.end > first.start);
            let follows_card = at > 0 && cards.last().is_some_and(|card| card.end == run[at - 1].end);
            let is_fraction = matches!(&text.as_bytes()[..first.start], [.., b'0'..=b'9', b'.']);
            if first.len() < 4 || is_taken || is_fraction || (is_inside && !follows_card) {
                continue;
            }
            let digits = |groups: &[Range<usize>]| {
                let bytes = groups.iter().flat_map(|group| text[group.clone()].bytes());
                bytes.map(|digit| u32::from(digit - b'0')).collect::<Vec<_>>()
            };
            let last = (at..run.len().min(at + 5)).find(|&last| is_issued(&digits(&run[at..=last])));
            cards.extend(last.map(|last| first.start..run[last].end));
        }
    }
    cards
}

fn is_issued(digits: &[u32]) -> bool {
    let prefix = digits.iter().take(4).fold(0, |prefix, digit| prefix * 10 + digit);
    let checks = |weigh: fn(u32) -> u32| {
        let weighed = digits.iter().rev().zip([false, true].into_iter().cycle());
        weighed.map(|(&digit, is_odd)| if is_odd { weigh(digit) } else { digit }).sum::<u32>().is_multiple_of(10)
    };
    // An EAN has a check digit of its own, and is far commoner than a card of its length.
    let is_article = digits.len() == 13 && checks(|digit| digit * 3);
    ISSUED.iter().any(|(prefixes, lengths)| prefixes.contains(&prefix) && lengths.contains(&digits.len()))
        && checks(|digit| digit * 2 % 10 + digit / 5)
        && !is_article
}
