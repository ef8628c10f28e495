//! Tells the numbers that name a thing from those that count or measure it, by how they are written.

/// What the numbers in a text are for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// It has no number.
    None,
    /// `3 items`, `Cart (2)`.
    Count,
    /// `$20`, `4.5`, `12:30`.
    Measure,
    /// Nothing but a whole number, which may be anything.
    Bare,
    /// `Order 7`, `#12`, `A-17`, `2026-03-01`.
    Name,
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_digit())
}

/// The text with each number as `#`.
pub fn shape(text: &str) -> String {
    let mut shape = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '0'..='9' | '.' | ',' if shape.ends_with('#') => {}
            '0'..='9' => shape.push('#'),
            _ => shape.push(letter),
        }
    }
    shape
}

pub fn first_number(text: &str) -> Option<usize> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

pub fn purpose(text: &str) -> Purpose {
    numbers(text).map(|(_, purpose)| purpose).max().unwrap_or(Purpose::None)
}

/// Whether a number that named something in a text is in none of those that took its place.
pub fn is_renumbered(text: &str, now: &[impl AsRef<str>]) -> bool {
    let remains = |name: &str| now.iter().any(|text| numbers(text.as_ref()).any(|own| own == (name, Purpose::Name)));
    numbers(text).any(|(number, purpose)| purpose == Purpose::Name && !remains(number))
}

/// Whether a text has a number that could hardly be anything but an id.
pub fn has_plain_id(text: &str) -> bool {
    let is_plain = |number: &str| number.len() > 3 || text.contains('#');
    numbers(text).any(|(number, purpose)| purpose == Purpose::Name && is_plain(number))
}

/// Each word that has a digit, without the marks around it.
fn numbers(text: &str) -> impl Iterator<Item = (&str, Purpose)> {
    let words: Vec<_> = if has_digit(text) { text.split_whitespace().collect() } else { Vec::new() };
    (0..words.len()).filter_map(move |index| {
        let (word, before, after) = (words[index], index.checked_sub(1).map(|at| words[at]), words.get(index + 1));
        let number = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        has_digit(word).then(|| (number, judge(word, number, before, after.copied())))
    })
}

fn judge(word: &str, number: &str, before: Option<&str>, after: Option<&str>) -> Purpose {
    /// Few counts have more digits.
    const COUNT_DIGITS: usize = 3;
    let is_unit = |letter: char| matches!(letter, '$' | '%' | '°' | '¢'..='¥' | '₠'..='₿');
    let has_unit = |word: &str| word.chars().count() == 1 && word.contains(is_unit);
    let digits = number.bytes().take_while(u8::is_ascii_digit).count();
    let rest = &number[digits..];
    let is_word = |word: Option<&str>| word.is_some_and(|word| word.starts_with(char::is_alphabetic));
    match () {
        () if word.contains(is_unit) || before.into_iter().chain(after).any(has_unit) => Purpose::Measure,
        () if word.starts_with(['#', '№']) || digits == 0 => Purpose::Name,
        () if rest.starts_with(['.', ',', ':']) && rest.matches('.').count() < 2 => Purpose::Measure,
        () if rest.starts_with('/') && rest.matches('/').count() == 1 => Purpose::Measure,
        () if has_digit(rest) => Purpose::Name,
        () if !rest.is_empty() => Purpose::Measure,
        () if before.is_none() && after.is_none() => Purpose::Bare,
        () if digits > COUNT_DIGITS => Purpose::Name,
        () if word.starts_with(['(', '[']) || !is_word(before) => Purpose::Count,
        () if before.is_some_and(|label| label.ends_with(':')) => Purpose::Measure,
        () if digits < COUNT_DIGITS && is_word(after) => Purpose::Count,
        () => Purpose::Name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_judged_by_how_it_is_written() {
        for (wanted, texts) in [
            (Purpose::Count, &["3 items", "Cart (12)", "edited 5 minutes ago", "120 likes"][..]),
            (Purpose::Measure, &["$1200", "19,90 €", "4.5", "12:30", "3kg", "2/5", "Stock: 120"]),
            (Purpose::Bare, &["7", "1002", "3."]),
            (Purpose::Name, &["Order 7", "#12", "A-17", "2026-03-01", "10.0.0.1", "Order 102 paid", "ID: 1002"]),
        ] {
            texts.iter().for_each(|text| assert_eq!(purpose(text), wanted, "{text}"));
        }
        assert!(is_renumbered("Order 7, 2 items", &["Order 8, 2 items"]));
        assert!(!is_renumbered("Order 7, 2 items", &["Order 7, 3 items"]));
    }
}
