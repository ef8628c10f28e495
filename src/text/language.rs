//! Everything needed to read the text of one page.

use super::{Calendar, Currencies, Durations, Lexicon, NumberHabits};

#[derive(Debug, Default)]
pub struct Language {
    pub lexicon: Lexicon,
    pub habits: NumberHabits,
    pub calendar: Calendar,
    pub durations: Durations,
    pub currencies: Currencies,
}
