//! Checks of the readers of amounts and dates, in each built-in language.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use super::PACKS;
use crate::pack::Selection;
use crate::text::{Language, MoneyReader};

static LANGUAGES: LazyLock<Vec<Arc<Language>>> = LazyLock::new(|| {
    let rules = PACKS.current();
    (0..rules.locales.len()).map(|at| rules.language(&Selection { locale: Some(at), ..Selection::default() })).collect()
});

fn assert_in_order(text: &str, spans: impl IntoIterator<Item = Range<usize>>) {
    let mut end = 0;
    for span in spans {
        assert!(end <= span.start && text.get(span.clone()).is_some_and(|part| !part.is_empty()), "{span:?}");
        end = span.end;
    }
}

/// Amounts take parts of the text that do not overlap, and each prints as the number that it is.
pub fn amounts(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    for language in LANGUAGES.iter() {
        let reader = MoneyReader { habits: &language.habits, currencies: &language.currencies, regions: &[] };
        assert_in_order(text, reader.placed(text).into_iter().map(|(span, _)| span));
        for money in reader.read(text).into_iter().chain(reader.declared(text, reader.currency("KWD"))) {
            assert_eq!(money.to_string().parse(), Ok(money.amount));
        }
        language.habits.numbers(text);
    }
}

/// A date that is read is a day of the calendar, and reads as itself. A duration is finite.
pub fn dates(input: &[u8]) {
    let text = &*String::from_utf8_lossy(input);
    for language in LANGUAGES.iter() {
        assert_in_order(text, language.calendar.spans(text));
        if let Some(date) = language.calendar.read(text) {
            assert_eq!(language.calendar.read(&date), Some(date));
        }
        assert!(language.durations.read(text, &language.habits).is_none_or(f64::is_finite));
    }
}
