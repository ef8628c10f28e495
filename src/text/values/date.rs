//! Reads a calendar date out of text.

use jiff::civil::Date;

use crate::text::words::{fold, split_identifier};

/// A date is looked for only this far into a text.
const SEARCHED_BYTES: usize = 200;

/// How a language writes dates.
#[derive(Debug, Clone, Default)]
pub struct Calendar {
    /// Folded month names and abbreviations, each with its number.
    pub months: Vec<(String, i8)>,
    /// Whether `01/02/2024` is in February. Without it such a date is not read.
    pub day_first: Option<bool>,
}

#[derive(Clone, Copy)]
enum Part {
    Year(i16),
    Small(i8),
    Month(i8),
}

impl Calendar {
    /// The first whole date in the text, as `YYYY-MM-DD`.
    pub fn read(&self, text: &str) -> Option<String> {
        let mut words = String::new();
        split_identifier(&fold(&text[..text.floor_char_boundary(SEARCHED_BYTES)]), &mut words);
        let parts: Vec<Part> = words.split(' ').filter_map(|word| self.part(word)).collect();
        parts.windows(3).find_map(|parts| self.date(parts)).map(|date| date.to_string())
    }

    fn part(&self, word: &str) -> Option<Part> {
        match word.len() {
            4 if let Ok(year @ 1000..=2999) = word.parse() => Some(Part::Year(year)),
            1 | 2 if let Ok(small) = word.parse() => Some(Part::Small(small)),
            _ => self.months.iter().find(|(name, _)| name == word).map(|(_, month)| Part::Month(*month)),
        }
    }

    fn date(&self, parts: &[Part]) -> Option<Date> {
        use Part::{Month, Small, Year};
        let (year, month, day) = match *parts {
            [Year(y), Small(m) | Month(m), Small(d)]
            | [Small(d), Month(m), Year(y)]
            | [Month(m), Small(d), Year(y)] => (y, m, d),
            [Small(a), Small(b), Year(y)] if a > 12 || a == b => (y, b, a),
            [Small(a), Small(b), Year(y)] if b > 12 || !self.day_first? => (y, a, b),
            [Small(d), Small(m), Year(y)] => (y, m, d),
            _ => return None,
        };
        Date::new(year, month, day).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_and_leaves_doubtful_ones() {
        let calendar = Calendar { months: vec![("marz".into(), 3)], day_first: None };
        for text in ["2024-03-14T10:00:00Z", "am 14. März 2024", "2024年3月14日", "14/03/2024", "03/14/2024"] {
            assert_eq!(calendar.read(text).as_deref(), Some("2024-03-14"), "{text}");
        }
        assert_eq!(calendar.read("01/02/2024"), None);
        assert_eq!(calendar.read("2024-02-31"), None);
        assert_eq!(Calendar { day_first: Some(true), ..calendar }.read("01/02/2024").as_deref(), Some("2024-02-01"));
    }
}
