//! Finds numbers in text, whichever way their digits are grouped.

use std::ops::Range;

use rust_decimal::Decimal;

/// How a language writes numbers.
#[derive(Debug, Clone, Default)]
pub struct NumberHabits {
    /// The decimal mark, consulted only where the digits leave doubt, as in `1.299`.
    pub decimal: Option<char>,
    /// Words and signs that scale the number before them, longest first.
    pub multipliers: Vec<(String, Decimal)>,
}

/// A number as it stands in a text.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Written {
    pub span: Range<usize>,
    /// The value, with a doubtful mark read as grouping.
    pub value: Decimal,
    /// A doubtful mark, and the value if it is a decimal mark after all.
    pub doubt: Option<(char, Decimal)>,
}

impl NumberHabits {
    /// Every number in the text, in order.
    pub fn numbers(&self, text: &str) -> Vec<Decimal> {
        self.placed(text).into_iter().map(|(_, number)| number).collect()
    }

    /// Every number in the text, with the bytes that it takes.
    pub fn placed(&self, text: &str) -> Vec<(Range<usize>, Decimal)> {
        let settle = |number: Written| match number.doubt {
            Some((mark, fraction)) if Some(mark) == self.decimal => (number.span, fraction),
            _ => (number.span, number.value),
        };
        self.scan(text).into_iter().map(settle).collect()
    }

    pub(super) fn scan(&self, text: &str) -> Vec<Written> {
        let mut found = Vec::new();
        let mut from = 0;
        while let Some(offset) = text[from..].find(|c| digit(c).is_some()) {
            let (end, number) = read_digits(text, from + offset);
            from = end;
            if let Some(number) = number.map(|number| self.scaled(text, number)) {
                from = number.span.end;
                found.push(number);
            }
        }
        found
    }

    /// Applies multipliers, also in falling series such as `3만 9천 500`.
    fn scaled(&self, text: &str, first: Written) -> Written {
        let Some((mut factor, mut end)) = self.multiplier_at(text, first.span.end) else { return first };
        let Some(mut total) = first.value.checked_mul(factor) else { return first };
        let in_series = !text[..end].ends_with(|c: char| c.is_ascii());
        loop {
            let start = end + usize::from(text[end..].starts_with(' '));
            if !in_series || !text[start..].starts_with(|c| digit(c).is_some()) {
                break;
            }
            let (digits_end, Some(part)) = read_digits(text, start) else { break };
            let (scale, part_end) = self.multiplier_at(text, digits_end).unwrap_or((Decimal::ONE, digits_end));
            let Some(value) = part.value.checked_mul(scale).filter(|value| *value < factor) else { break };
            (total, factor, end) = (total.saturating_add(value), scale, part_end);
        }
        Written { span: first.span.start..end, value: total.normalize(), doubt: None }
    }

    fn multiplier_at(&self, text: &str, at: usize) -> Option<(Decimal, usize)> {
        let rest = text[at..].strip_prefix(' ').unwrap_or(&text[at..]);
        self.multipliers.iter().find_map(|(word, factor)| {
            let after = rest.strip_prefix(word.as_str())?;
            let runs_on = word.is_ascii() && after.starts_with(char::is_alphanumeric);
            (!runs_on).then_some((*factor, text.len() - after.len()))
        })
    }
}

/// The ASCII form of a digit: Latin, full-width, Arabic, Persian or Devanagari.
pub(super) fn digit(c: char) -> Option<char> {
    ['0', '０', '٠', '۰', '०'].iter().find_map(|&zero| char::from_digit((c as u32).checked_sub(zero as u32)?, 10))
}

/// Reads the run of digits and marks at `start`. Gives its end, and its value unless it is too long to have one.
fn read_digits(text: &str, start: usize) -> (usize, Option<Written>) {
    let mut groups: Vec<(char, String)> = Vec::new();
    let (mut mark, mut end) = (' ', start);
    loop {
        end += if groups.is_empty() { 0 } else { text[end..].chars().next().map_or(0, char::len_utf8) };
        let run = text[end..].find(|c| digit(c).is_none()).unwrap_or(text.len() - end);
        groups.push((mark, text[end..end + run].chars().filter_map(digit).collect()));
        end += run;
        match joining_mark(&text[end..], &groups) {
            Some(next) => mark = next,
            None => break,
        }
    }
    let bare_fraction = text[..start].strip_suffix('.').is_some_and(|before| {
        groups.len() == 1 && !before.ends_with(|c: char| c.is_alphanumeric() || c == '.') && groups[0].1.len() <= 2
    });
    if bare_fraction {
        groups = vec![(' ', "0".into()), ('.', groups.remove(0).1)];
    }
    let span = start - usize::from(bare_fraction)..end;
    (end, evaluate(&groups).map(|(value, doubt)| Written { span, value, doubt }))
}

/// The mark at the start of `rest`, if digits of the same number follow it.
fn joining_mark(rest: &str, groups: &[(char, String)]) -> Option<char> {
    let mut chars = rest.chars();
    let mark = chars.next()?;
    let following = chars.take_while(|&c| digit(c).is_some()).take(4).count();
    let (last_mark, last_digits) = groups.last()?;
    match mark {
        '.' | '．' | '٫' if following > 0 => Some('.'),
        ',' | '，' | '٬' if following > 0 => Some(','),
        ' ' | '\u{a0}' | '\u{202f}' | '\u{2009}' | '\'' | '’' if following == 3 => {
            (*last_mark == ' ' && last_digits.len() <= 3).then_some(' ')
        }
        _ => None,
    }
}

fn evaluate(groups: &[(char, String)]) -> Option<(Decimal, Option<(char, Decimal)>)> {
    let ((mark, tail), head) = groups.split_last()?;
    let whole: String = head.iter().map(|(_, digits)| digits.as_str()).collect();
    let grouped = || format!("{whole}{tail}").parse::<Decimal>().ok();
    let fraction = || format!("{whole}.{tail}").parse::<Decimal>().ok();
    let (value, doubt) = match head {
        _ if *mark == ' ' => (grouped(), None),
        _ if tail.len() != 3 => (fraction(), None),
        [_] if whole.len() > 3 || whole.starts_with('0') => (fraction(), None),
        [_] => (grouped(), fraction().map(|value| (*mark, value))),
        [.., (before, _)] if before == mark => (grouped(), None),
        _ => (fraction(), None),
    };
    Some((value?, doubt))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, decimal: char) -> String {
        let multipliers = [("만", 10_000), ("천", 1000), ("万", 10_000), ("K", 1000)];
        let multipliers = multipliers.map(|(word, factor)| (word.to_owned(), Decimal::from(factor))).into();
        let numbers = NumberHabits { decimal: Some(decimal), multipliers }.numbers(text);
        numbers.iter().map(Decimal::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn reads_every_way_of_grouping() {
        for (text, value) in [
            ("1.299,00", "1299.00"),
            ("1'299.–", "1299"),
            ("1,29,999", "129999"),
            ("3 291,5", "3291.5"),
            ("8.000.000", "8000000"),
            (".75", "0.75"),
            ("Rs.75", "75"),
            ("4.5 of 5 120", "4.5 5120"),
            ("１２，８００", "12800"),
        ] {
            assert_eq!(read(text, '.'), value, "{text}");
        }
    }

    #[test]
    fn the_language_settles_doubt() {
        assert_eq!(read("1.299", '.'), "1.299");
        assert_eq!(read("1.299", ','), "1299");
    }

    #[test]
    fn applies_multipliers() {
        assert_eq!(read("1.2万 and 3만 9천원 and 2.5K 7 Kč", '.'), "12000 39000 2500 7");
    }

    #[test]
    fn skips_a_number_too_long_to_hold() {
        assert_eq!(read(&format!("{} 12", "9".repeat(60)), '.'), "12");
    }
}
