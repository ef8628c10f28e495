//! Reads a length of time out of text.

use std::sync::LazyLock;

use jiff::{Span, SpanRelativeTo, Unit};
use regex::Regex;

use super::number::NumberHabits;
use crate::text::is_unspaced;

/// A length of time is looked for only this far into a text.
const SEARCHED_BYTES: usize = 200;
/// The parts of one length stand at most so many bytes apart, which has room for a word such as "and".
const LONGEST_JOINT: usize = 6;

/// How a language writes lengths of time.
#[derive(Debug, Clone, Default)]
pub struct Durations {
    /// Lower-case words with the seconds that each stands for, longest first.
    pub units: Vec<(String, u64)>,
}

impl Durations {
    /// The seconds of the first length of time in the text.
    pub fn read(&self, text: &str, habits: &NumberHabits) -> Option<f64> {
        let text = text[..text.floor_char_boundary(SEARCHED_BYTES)].trim();
        match text.starts_with('P').then(|| text.parse::<Span>()) {
            Some(Ok(span)) => span.total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok(),
            _ => on_a_clock(text).or_else(|| self.in_words(&text.to_lowercase(), habits.decimal)),
        }
    }

    /// Sums a run of numbers with falling units. A last number without one, as in `1h30`, has the next smaller.
    fn in_words(&self, text: &str, decimal: Option<char>) -> Option<f64> {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?:([0-9]+) )?([0-9])/([1-9])|([0-9]*) ?([¼½¾])|[0-9]+(?:[.,][0-9]+)?")
                .expect("the pattern is valid")
        });
        // The seconds so far, the last unit, and where it ended.
        let mut run: Option<(f64, u64, usize)> = None;
        for hit in NUMBER.captures_iter(text) {
            let (span, count) = (hit.get(0)?.range(), count(&hit, decimal)?);
            run = match (run, self.unit_at(text, span.end)) {
                (None, unit) => unit.map(|(unit, end)| (count * unit as f64, unit, end)),
                (Some((sum, last, at)), Some((unit, end))) if unit < last && span.start <= at + LONGEST_JOINT => {
                    Some((sum + count * unit as f64, unit, end))
                }
                (Some((sum, last @ (60 | 3600), at)), None)
                    if span.start <= at + 1 && span.len() == 2 && count < 60.0 =>
                {
                    let is_last = !text[span.end..].trim_start().starts_with(char::is_alphabetic);
                    return Some(if is_last { sum + count * (last / 60) as f64 } else { sum });
                }
                _ => break,
            };
        }
        run.map(|(sum, ..)| sum)
    }

    /// The seconds of the unit that follows a number, and where its word ends.
    fn unit_at(&self, text: &str, at: usize) -> Option<(u64, usize)> {
        let rest = text[at..].trim_start_matches([' ', '-', '\u{a0}']);
        self.units.iter().find_map(|(word, seconds)| {
            let after = rest.strip_prefix(word.as_str())?;
            let is_whole = word.ends_with(is_unspaced) || !after.starts_with(char::is_alphabetic);
            is_whole.then_some((*seconds, text.len() - after.len()))
        })
    }
}

/// The value of a number, which may have a fraction as in `1 1/2` or `1½`.
fn count(hit: &regex::Captures, decimal: Option<char>) -> Option<f64> {
    let part = |group| hit.get(group).and_then(|digits| digits.as_str().parse::<f64>().ok());
    let whole = part(1).or(part(4)).unwrap_or_default();
    match (hit.get(5).map(|sign| sign.as_str()), part(2).zip(part(3))) {
        (Some(sign), _) => Some(whole + (["¼", "½", "¾"].iter().position(|own| *own == sign)? + 1) as f64 / 4.0),
        (_, Some((above, below))) => Some(whole + above / below),
        _ => NumberHabits { decimal, multipliers: Vec::new() }.numbers(&hit[0]).first()?.to_owned().try_into().ok(),
    }
}

/// `4:05` or `1:30:00`, unless it is a part of a timestamp.
fn on_a_clock(text: &str) -> Option<f64> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|[ (\[])([0-9]{1,3}(?::[0-5][0-9]){1,2})(?:$|[ )\]])").expect("the pattern is valid")
    });
    CLOCK.captures(text)?[1].split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_iso_clocks_and_words() {
        let units = [("時間", 3600), ("hours", 3600), ("mins", 60), ("day", 86400), ("分", 60), ("h", 3600)];
        let durations = Durations { units: units.map(|(word, seconds)| (word.to_owned(), seconds)).into() };
        for (text, seconds) in [
            ("PT1H2M30.5S", Some(3750.5)),
            ("P0Y0M1DT0H35M", Some(88500.0)),
            ("PT90M", Some(5400.0)),
            ("1:02:03", Some(3723.0)),
            ("Length (4:05)", Some(245.0)),
            ("Prep 2 hours and 5 mins, then 10 mins", Some(7500.0)),
            ("Serves 4, 20 mins", Some(1200.0)),
            ("1 1/2 hours", Some(5400.0)),
            ("1½ hours", Some(5400.0)),
            ("1,5 h", Some(5400.0)),
            ("1h30", Some(5400.0)),
            ("2 hours 12 servings", Some(7200.0)),
            ("1時間30分", Some(5400.0)),
            ("3 hens", None),
            ("P1M", None),
            ("2024-03-14T10:00:00Z", None),
        ] {
            assert_eq!(durations.read(text, &NumberHabits::default()), seconds, "{text}");
        }
    }
}
