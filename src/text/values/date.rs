//! Reads a calendar date out of text.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

use crate::text::is_unspaced;
use crate::text::words::fold;

/// A date must start this far into a text, and is no longer than so many bytes.
const SEARCHED_BYTES: usize = 200;
const LONGEST_DATE: usize = 100;
/// The letters that may stand between a day and its month, as an ordinal's ending and a preposition do.
const LETTERS_BESIDE_DAY: usize = 2;
/// Before the year there may also be the name of a time zone.
const LETTERS_BEFORE_YEAR: usize = 4;
/// A year of two digits from this one on is of the last century.
const PIVOT_YEAR: i16 = 70;

/// A clock time, a run of digits, or a word.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"([0-9]{1,2}(?::[0-9]{2}){1,2}(?: ?[+-][0-9]{4})?)|([0-9]+)|[^\x00-@\[-`{-¿\u2000-\u206f\u3000-\u303f]+",
    )
    .expect("the pattern is valid")
});

/// How a language writes dates.
#[derive(Debug, Clone, Default)]
pub struct Calendar {
    /// Folded month names and abbreviations, each with its number.
    pub months: Vec<(String, i8)>,
    /// Whether `01/02/2024` is in February. Without it such a date is not read.
    pub day_first: Option<bool>,
}

#[derive(Clone, Copy)]
enum Kind {
    Year(i16),
    Small(i8),
    Month(i8),
    /// Eight digits or more, as in `20240314`.
    Packed,
    Clock,
    OtherNumber,
}

struct Part {
    kind: Kind,
    span: Range<usize>,
}

impl Calendar {
    /// The first whole date in the text, as `YYYY-MM-DD`.
    pub fn read(&self, text: &str) -> Option<String> {
        let text = text.trim();
        let parts = self.parts(text);
        let packed = parts.first().filter(|part| matches!(part.kind, Kind::Packed) && part.span.start == 0);
        let date = packed.and_then(|part| packed_date(text, part.span.end));
        date.or_else(|| Some(self.dates(text, &parts).into_iter().next()?.0)).map(|date| date.to_string())
    }

    /// Where the text has dates and clock times, in order. They do not overlap.
    pub fn spans(&self, text: &str) -> Vec<Range<usize>> {
        let parts = self.parts(text);
        let mut spans: Vec<_> = self.dates(text, &parts).into_iter().map(|(_, span)| span).collect();
        let clocks = parts.into_iter().filter(|part| matches!(part.kind, Kind::Clock));
        spans.extend(clocks.map(|part| part.span));
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|inner, outer| inner.start < outer.end);
        spans
    }

    fn parts(&self, text: &str) -> Vec<Part> {
        let searched = &text[..text.floor_char_boundary(SEARCHED_BYTES + LONGEST_DATE)];
        let part = |token: regex::Captures| {
            let word = &token[0];
            let kind = match word.len() {
                _ if token.get(1).is_some() => Kind::Clock,
                _ if token.get(2).is_none() => {
                    let folded = fold(word);
                    Kind::Month(self.months.iter().find(|(name, _)| *name == folded)?.1)
                }
                4 if let Ok(year @ 1000..=2999) = word.parse() => Kind::Year(year),
                1 | 2 => Kind::Small(word.parse().ok()?),
                8 | 12 | 14 => Kind::Packed,
                _ => Kind::OtherNumber,
            };
            Some(Part { kind, span: token.get(0)?.range() })
        };
        TOKEN.captures_iter(searched).filter_map(part).collect()
    }

    fn dates(&self, text: &str, parts: &[Part]) -> Vec<(Date, Range<usize>)> {
        let mut dates: Vec<(Date, Range<usize>)> = Vec::new();
        for (index, first) in parts.iter().enumerate().take_while(|(_, part)| part.span.start < SEARCHED_BYTES) {
            let gap = |before: &Part, after: &Part| &text[before.span.end..after.span.start];
            let found = match &parts[index + 1..] {
                _ if dates.last().is_some_and(|(_, span)| span.end > first.span.start) => None,
                // `Mar 14 09:15:00 2024`
                [second, clock @ Part { kind: Kind::Clock, .. }, year, ..]
                    if matches!(first.kind, Kind::Month(_)) && gap(second, clock).trim().is_empty() =>
                {
                    self.date([first, second, year], [gap(first, second), gap(clock, year)], text).zip(Some(year))
                }
                [second, third, ..] => {
                    self.date([first, second, third], [gap(first, second), gap(second, third)], text).zip(Some(third))
                }
                _ => None,
            };
            dates.extend(found.map(|(date, last)| (date, first.span.start..last.span.end)));
        }
        dates
    }

    /// The date of three parts, if what lies between them binds them into one.
    fn date(&self, parts: [&Part; 3], gaps: [&str; 2], text: &str) -> Option<Date> {
        use Kind::{Month, Small, Year};
        let marks = gaps.map(str::trim);
        let in_figures = marks[0] == marks[1] && matches!(marks[0], "." | "/" | "-" | "–");
        let after = &text[parts[2].span.end..];
        let (year, month, day) = match parts.map(|part| part.kind) {
            [Year(y), Small(m), Small(d)] if in_figures || has_units(gaps, after) => (y, m, d),
            [Year(y), Month(m), Small(d)] if in_figures || marks == [".", ""] || marks == ["", ""] => (y, m, d),
            [Small(d), Month(m), Year(y)] | [Month(m), Small(d), Year(y)]
                if in_figures || (binds_day(gaps[0]) && binds_year(gaps[1])) =>
            {
                (y, m, d)
            }
            [Small(a), Small(b), Year(y)] if in_figures => self.in_order(a, b, marks[0]).map(|(m, d)| (y, m, d))?,
            // Versions and phone numbers look much the same, and some languages put the year first.
            [Small(a), Small(b), Small(y)]
                if in_figures
                    && matches!(gaps[0], "." | "/")
                    && parts.iter().all(|part| part.span.len() == 2)
                    && self.day_first.is_some()
                    && !goes_on(text[..parts[0].span.start].chars().rev())
                    && !goes_on(after.chars()) =>
            {
                let year = i16::from(y) + if i16::from(y) < PIVOT_YEAR { 2000 } else { 1900 };
                if self.day_first? { (year, b, a) } else { (year, a, b) }
            }
            _ => return None,
        };
        Date::new(year, month, day).ok()
    }

    /// The month and the day. With full stops between them the day is first, unless the language says otherwise.
    fn in_order(&self, a: i8, b: i8, mark: &str) -> Option<(i8, i8)> {
        let day_first = a > 12 || a == b || (b <= 12 && self.day_first.or((mark == ".").then_some(true))?);
        Some(if day_first { (b, a) } else { (a, b) })
    }
}

/// Whether the words of a gap are as short as those inside a date, with no other signs than these.
fn is_slight(gap: &str, letters: usize, signs: &[char]) -> bool {
    let mut words = gap.split(|c: char| c.is_whitespace() || signs.contains(&c)).filter(|word| !word.is_empty());
    let is_short = |word: &str| word.chars().all(char::is_alphabetic) && word.chars().count() <= letters;
    words.clone().count() <= 2 && words.all(is_short)
}

fn binds_day(gap: &str) -> bool {
    // A dash with space beside it parts two things.
    let signs: &[char] = if gap.starts_with('-') { &['.', '-'] } else { &['.', 'º', '°'] };
    is_slight(gap, LETTERS_BESIDE_DAY, signs) && !gap.contains(is_unspaced)
}

fn binds_year(gap: &str) -> bool {
    is_slight(gap, LETTERS_BEFORE_YEAR, &['.', ',', '-', '/'])
}

/// Whether each number has one sign for its unit, as in `2024年3月14日`. A count after the month is spaced otherwise.
fn has_units(gaps: [&str; 2], after: &str) -> bool {
    let is_unit = |gap: &str| gap.trim().chars().count() == 1 && gap.contains(is_unspaced);
    let unit_of_day = after.trim_start().chars().take_while(|&c| is_unspaced(c)).count();
    let is_spaced = gaps.map(|gap| gap.ends_with(' '));
    gaps.into_iter().all(is_unit) && (unit_of_day == 1 || (unit_of_day > 1 && is_spaced == [false; 2]))
}

/// Whether more figures follow, after one mark.
fn goes_on(mut rest: impl Iterator<Item = char>) -> bool {
    matches!(rest.next(), Some('.' | '/' | '-')) && rest.next().is_some_and(|c| c.is_ascii_digit())
}

/// ISO 8601's basic form, which only counts as a whole text.
fn packed_date(text: &str, end: usize) -> Option<Date> {
    let is_whole = (end == text.len() || text[end..].starts_with('T')) && matches!(&text[..2], "19" | "20");
    text[..8].parse().ok().filter(|_| is_whole)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn calendar(day_first: Option<bool>) -> Calendar {
        let months = [("marz", 3), ("march", 3), ("mar", 3), ("marzo", 3), ("марта", 3), ("may", 5), ("mai", 5)];
        Calendar { months: months.map(|(name, number)| (name.to_owned(), number)).into(), day_first }
    }

    #[test]
    fn reads_many_spellings() {
        for text in [
            "2024-03-14T10:00:00Z",
            "am 14. März 2024",
            "14.März.2024",
            "the 14th of March, 2024",
            "March 14th, 2024 at 9:15",
            "Thu Mar 14 09:15:00 CET 2024",
            "14 de marzo del 2024",
            "14-го марта 2024 г.",
            "14-Mar-2024",
            "2024年3月14日星期四",
            "2024년 3월 14일 오전",
            "2024. 3. 14.",
            "14/03/2024",
            "03/14/2024",
            "20240314",
            "20240314T091500",
        ] {
            assert_eq!(calendar(None).read(text).as_deref(), Some("2024-03-14"), "{text}");
        }
    }

    #[test]
    fn times_and_counts_are_no_part_of_a_date() {
        let calendar = calendar(Some(true));
        for text in ["09:15 2024-03-14", "09.11 2024-03-14", "9h05 2024/03/14", "09:11, 14.03.2024", "3 | 14 Mar 2024"]
        {
            assert_eq!(calendar.read(text).as_deref(), Some("2024-03-14"), "{text}");
        }
        for text in [
            "12 comments, May 2024",
            "12 Kommentare · Mai 2024",
            "Comments: 12, May 2024",
            "12 ♥ May 2024",
            "12 - May 2024",
            "5 min May 2024",
            "10:12 May 2024",
            "2024年5月 12件のコメント",
            "2024년 5월 12개의 댓글",
            "2024-05 12 comments",
            "1,012 May 2024",
        ] {
            assert_eq!(calendar.read(text), None, "{text}");
        }
    }

    #[test]
    fn leaves_doubtful_dates() {
        for text in ["01/02/2024", "2024-02-31", "14.03.24", "order 20240314", "12345678"] {
            assert_eq!(calendar(None).read(text), None, "{text}");
        }
        let day_first = calendar(Some(true));
        assert_eq!(day_first.read("01/02/2024").as_deref(), Some("2024-02-01"));
        assert_eq!(calendar(None).read("01.02.2024").as_deref(), Some("2024-02-01"));
        assert_eq!(day_first.read("14.03.24").as_deref(), Some("2024-03-14"));
        assert_eq!(day_first.read("01.02.03.04.05").or(day_first.read("version 1.10.12")), None);
    }

    #[test]
    fn a_date_at_the_end_of_the_search_is_not_cut() {
        let text = format!("{} 2024-03-14", "x".repeat(SEARCHED_BYTES - 10));
        assert_eq!(calendar(None).read(&text).as_deref(), Some("2024-03-14"));
    }

    #[test]
    fn finds_where_dates_and_times_are() {
        let text = "Ann May, May 3, 2024 9:15";
        let found: Vec<_> = calendar(None).spans(text).into_iter().map(|span| &text[span]).collect();
        assert_eq!(found, ["May 3, 2024", "9:15"]);
    }
}
