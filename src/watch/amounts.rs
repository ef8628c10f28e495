//! Knows a text that is an amount and nothing else.

use std::sync::LazyLock;

use regex::Regex;
use rust_decimal::Decimal;

use crate::text::{Money, MoneyReader};

/// As `12.00`, `1.299,50` or `£12`. Digits after a leading zero are a code.
pub fn amount(text: &str, reader: &MoneyReader) -> Option<Money> {
    const LONGEST: usize = 40;
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:(-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?)|(?:0|[1-9][0-9]*(?:[.,\s][0-9]{3})*)(?:[.,][0-9]{1,2})?)$")
            .expect("the pattern is valid")
    });
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    match NUMBER.captures(text).map(|number| number.get(1).is_some()) {
        Some(true) => Some(Money { amount: Decimal::from_str_exact(text).ok()?, currency: None }),
        // With points alone it may be a version or a date.
        Some(false) => reader.read(text).pop().filter(|_| text.contains(',') || !text.contains('.')),
        None => reader.placed(text).pop().filter(|(place, _)| place.len() == text.len()).map(|(_, money)| money),
    }
}
